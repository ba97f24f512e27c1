use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_search::{Budget, RadixQueue, Status, Strategy};

use super::*;
use crate::map::Map;
use crate::map::tiling::Tiling;
use crate::profile::{Overlay, Profile};
use crate::search::Workspace;
use crate::search::flood::Flood;
use crate::{Cell, Engine, Moves, Query, Unit};

fn encoded(field: &impl Field) -> Vec<u8> {
    let mut bytes = Vec::new();
    field.encode(&mut bytes).unwrap();
    bytes
}

#[test]
fn an_array_may_outgrow_its_first_room() {
    let items: Vec<u64> = (0..FIRST_ROOM as u64 / 8 + 3).collect();
    let copy: Vec<u64> = decode(&mut &encoded(&items)[..]).unwrap();
    assert!(copy == items && copy.capacity() == items.len());
}

#[test]
fn a_false_length_takes_little_memory() {
    let mut bytes = encoded(&vec![7_u32; 10_000]);
    bytes[3] = 0x7f;
    let taken = allocation_counter::measure(|| {
        let error = decode::<Vec<u32>>(&mut &bytes[..]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEof);
    });
    assert!(taken.bytes_max <= FIRST_ROOM as u64);
}

#[test]
fn a_flag_is_zero_or_one() {
    assert_eq!(decode::<Vec<bool>>(&mut &encoded(&vec![1_u8, 0])[..]).unwrap(), [true, false]);
    assert!(decode::<Vec<bool>>(&mut &encoded(&vec![1_u8, 2])[..]).is_err());
}

/// Asserts that two values have the same bytes, and replaces the second by what is read from them.
fn renew<T: Encode + Decode>(original: &T, twin: &mut T) {
    let bytes = borsh::to_vec(twin).unwrap();
    assert!(bytes == borsh::to_vec(original).unwrap());
    *twin = borsh::from_slice(&bytes).unwrap();
}

const SIDE: i32 = 40;

fn some_cell(random: &mut ChaCha8Rng) -> Cell {
    Cell::new(random.random_range(0..SIDE), random.random_range(0..SIDE))
}

fn some_map(random: &mut ChaCha8Rng, has_terrain: bool) -> Map {
    let tiling = Tiling::from_tiles(SIDE as usize, SIDE as usize, |_| u64::MAX);
    let mut map = Map::new(&tiling, Moves::ALL[random.random_range(0..4)]);
    map.set_free((0..400).map(|_| (some_cell(random), false))).unwrap();
    for cost in [0.5, 3.0, 500.0].repeat(if has_terrain { 8 } else { 0 }) {
        map.set_costs((0..20).map(|_| (some_cell(random), cost))).unwrap();
        map.set_link(some_cell(random), some_cell(random), Some(cost)).unwrap();
    }
    map
}

#[test]
fn a_queue_keeps_its_order() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let [mut queue, mut twin] = [(); 2].map(|()| RadixQueue::default());
    for item in 0..600 {
        let key = u64::from(item / 8) + random.random_range(0..6);
        queue.push(key, item);
        twin.push(key, item);
        renew(&queue, &mut twin);
        for _ in 0..random.random_range(0..3) {
            assert_eq!(queue.pop(), twin.pop());
        }
    }
}

#[test]
fn a_search_goes_on_where_it_was() {
    let mut slices = [0; 2];
    for seed in 0..40 {
        let (random, kind) = (&mut ChaCha8Rng::seed_from_u64(seed), seed as usize % 2);
        let (map, mut unit) = (some_map(random, kind == 1), Unit::new());
        unit = unit.avoid([(); 9].map(|()| some_cell(random)));
        if kind == 1 {
            unit = unit.surcharge([(); 30].map(|()| some_cell(random)), 2.0);
        }
        let query = Query::new(some_cell(random), some_cell(random)).unit(unit);
        let profile = Profile::new(&map, &query.unit.class);
        let [mut workspace, mut twin] = [(); 2].map(|()| {
            let mut workspace = Workspace::default();
            workspace.plan(profile, None, &query).unwrap();
            workspace.start(profile, [Engine::Jps, Strategy::Astar.into()][kind]).unwrap();
            workspace
        });
        loop {
            renew(&workspace, &mut twin);
            let path = workspace.resume(profile).run(Budget::steps([2, 9][kind])).unwrap();
            assert_eq!(twin.resume(profile).run(Budget::steps([2, 9][kind])).unwrap(), path);
            if !matches!(path.status, Status::Stopped(_)) {
                break;
            }
            slices[kind] += 1;
        }
    }
    assert!(slices.iter().all(|&count| count > 40), "{slices:?}");
}

#[test]
fn a_flood_goes_on_where_it_was() {
    let (mut waves, unit, overlay) = (0, Unit::new(), Overlay::default());
    for seed in 0..6 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (map, source) = (some_map(random, true), some_cell(random));
        let view = overlay.on(Profile::new(&map, &unit.class));
        let mut floods = [(); 2].map(|()| Flood::default());
        for flood in &mut floods {
            flood.begin(&view, view.profile.least_pace().straight).unwrap();
            flood.add_source(source, 0, 0);
        }
        while floods.each_mut().map(|flood| flood.next_wave(u64::MAX)) != [false; 2] {
            for flood in &mut floods {
                flood.spread(&view).unwrap();
                flood.follow(&view);
            }
            let [flood, twin] = &mut floods;
            renew(flood, twin);
            assert_eq!(flood.tree, twin.tree);
            waves += 1;
        }
    }
    assert!(waves > 100, "{waves}");
}
