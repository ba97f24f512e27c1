//! What is written as bytes and read back goes on as the original does.

use borsh::{BorshDeserialize, BorshSerialize};
use rand::RngExt;
use wanhua_grid::{Engine, Grid, IndexState, Moves, Navigator, Query, Repair, Unit};
use wanhua_search::Budget;

use crate::common::world::World;
use crate::common::{Oracle, seeded};

fn bytes(value: &impl BorshSerialize) -> Vec<u8> {
    let len = borsh::object_length(value).unwrap();
    let mut bytes = wanhua_grid::bytes::output(len).unwrap();
    value.serialize(&mut bytes).unwrap();
    assert_eq!((bytes.len(), bytes.capacity()), (len, len));
    bytes
}

fn copy<T: BorshSerialize + BorshDeserialize>(value: &T) -> T {
    borsh::from_slice(&bytes(value)).unwrap()
}

#[test]
fn a_navigator_that_is_read_back_stays_in_step() {
    let (mut while_pending, mut while_refining, mut by_index) = (0, 0, [0; 2]);
    for seed in 0..60 {
        // Two equal worlds, of which the second is now and then replaced by its copy.
        let mut randoms = [seeded(seed), seeded(seed)];
        let longest = if seed % 5 == 0 { 130 } else { 50 };
        let mut worlds = randoms.each_mut().map(|random| World::random(random, longest));
        let random = &mut seeded(!seed);
        for round in 0..40 {
            let (edits, cap) = (random.random_bool(0.3), 1 << random.random_range(2..17));
            let repairs = [0, 1].map(|twin| {
                worlds[twin].navigator.set_repair_steps(Some(cap / 8));
                if edits {
                    worlds[twin].edit(&mut randoms[twin]);
                }
                worlds[twin].navigator.repair(cap)
            });
            assert_eq!(repairs[0], repairs[1], "seed {seed}, round {round}");
            if random.random_bool(0.5) {
                let navigator = &mut worlds[1].navigator;
                *navigator = copy(navigator);
                let is_ready = navigator.indexes().all(|index| index.state == IndexState::Ready);
                while_pending += usize::from(!is_ready);
                while_refining += usize::from(is_ready && repairs[0] == Repair::Pending);
            }
            let [world, twin] = &worlds;
            for _ in 0..4 {
                let ends = [0; 2].map(|_| world.map.likely_free_cell(random));
                let query = Query::new(ends[0], ends[1]).unit(world.walker(random, &ends).unit);
                let path = world.navigator.find(&query).unwrap();
                assert_eq!(twin.navigator.find(&copy(&query)).unwrap(), path, "seed {seed}");
                assert_eq!(copy(&path), path);
                by_index[usize::from(world.has_costs)] += usize::from(path.engine == Engine::Index);
            }
            assert!(world.navigator.indexes().eq(twin.navigator.indexes()));
            assert!(bytes(&world.navigator) == bytes(&twin.navigator), "seed {seed}, {round}");
        }
    }
    assert!(while_pending > 50 && while_refining > 20, "{while_pending}, {while_refining}");
    assert!(by_index.iter().all(|&count| count > 200), "{by_index:?}");
}

#[test]
fn a_query_leaves_no_mark_on_the_bytes() {
    for seed in 0..40 {
        let random = &mut seeded(seed);
        let map = Oracle::random(random, 40, Moves::ALL[seed as usize % 4]);
        let [mut fresh, mut asked] = [0; 2].map(|_| Navigator::new(map.grid()));
        asked = copy(&asked);
        for _ in 0..6 {
            let query = Query::new(map.cell(random), map.cell(random));
            assert_eq!(fresh.clone().find(&query), asked.find(&query), "seed {seed}");
        }
        for _ in 0..4 {
            let (from, to) = (map.cell(random), map.cell(random));
            for navigator in [&mut fresh, &mut asked] {
                navigator.set_repair_steps(Some(0));
                navigator.link(from, to, 2.0).unwrap();
            }
            assert!(bytes(&fresh.clone()) == bytes(&asked), "seed {seed}");
        }
    }
}

#[test]
fn limits_are_written_alike_on_every_machine() {
    assert_eq!(bytes(&Budget::nodes(usize::MAX)), bytes(&Budget::UNLIMITED));
    let mut navigator = Navigator::new(Grid::new(3, 3, Moves::Four).unwrap());
    navigator.set_memory_cap(usize::MAX);
    assert!(bytes(&navigator).ends_with(&u64::MAX.to_le_bytes()));
    assert_eq!(copy(&navigator).memory_cap(), usize::MAX);
}

#[test]
fn bytes_that_are_cut_short_are_refused() {
    let mut navigator = Navigator::new(Oracle::random(&mut seeded(1), 30, Moves::Eight).grid());
    navigator.prepare();
    navigator.prepare_unit(&Unit::new().size(2).diagonal(1.5)).unwrap();
    let bytes = bytes(&navigator);
    for len in (0..bytes.len()).step_by(211) {
        assert!(borsh::from_slice::<Navigator>(&bytes[..len]).is_err());
    }
}

#[test]
fn walls_without_their_spare_bytes_are_refused() {
    let mut bytes = bytes(&Grid::new(3, 3, Moves::Four).unwrap());
    // After the size and four rotations come the length of the walls, and the walls.
    let start = 8 + 4 * 20 + 8;
    let len = u64::from_le_bytes(bytes[start - 8..start].try_into().unwrap());
    bytes[start - 8..start].copy_from_slice(&100_u64.to_le_bytes());
    bytes.drain(start + 100..start + len as usize);
    let error = borsh::from_slice::<Grid>(&bytes).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::InvalidData);
}
