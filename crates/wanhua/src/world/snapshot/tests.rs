use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_formats::{Map, Object, Place};
use wanhua_grid::generate::{Layout, Recipe};
use wanhua_grid::{Cell, Moves};

use super::*;
use crate::Options;
use crate::world::{AgentGoal, Code, CrowdId, CrowdRules, Handle, Location, Newcomer};

const SIDE: i32 = 40;

fn level(seed: u64) -> World {
    let (layout, side) = (Layout::Noise { density: 0.15 }, SIDE as usize);
    let grid =
        Recipe { layout, width: side, height: side, seed }.generate(Moves::ALL[seed as usize % 6]);
    let mut map = Map::with_far_ends(grid.unwrap());
    let mut door = Object::default();
    (door.name, door.cells) = ("door".into(), vec![Cell::new(3, 3)]);
    (map.places, map.objects) = (vec![Place::new("door", [(3, 3)])], vec![door]);
    map.frame.origin = Cell::new(-5, 7);
    let mut world = World::new(map);
    world.set_repair_steps(seed.is_multiple_of(2).then_some(60));
    // It is refused where the cells have another shape.
    _ = world.crowd_clear(CrowdId::MAIN, crowd_rules(seed));
    world
}

fn crowd_rules(seed: u64) -> CrowdRules {
    let moves = Moves::ALL[..4].get(seed as usize % 5).copied();
    CrowdRules { moves, steps: (seed % 3 == 1).then_some(200) }
}

/// Makes any call, and tells all that came of it.
fn play(world: &mut World, random: &mut ChaCha8Rng) -> String {
    let mut cell =
        || Location::from((random.random_range(-5..SIDE - 5), random.random_range(7..SIDE + 7)));
    let [from, to] = [cell(), cell()];
    let units =
        [Options::new(), Options::new().size(2), Options::new().prices([(1, f64::INFINITY)])];
    let unit = units[random.random_range(0..3)].clone();
    let (id, steps) = (random.random_range(0..6_i64), random.random_range(0..200));
    let (route, crowd) = (world.route_named(id), CrowdId::MAIN);
    let named = unit.clone().id(id);
    let further =
        named.clone().turn_cost(0.5).beside(steps % 2 == 0).max_cost(45.0).follow_line(true);
    let x = steps as i32 % 30;
    let fence = (9..25).map(|y| [(x, y), (x + 1, y)]);
    match random.random_range(0..52) {
        0 => told(world.prepare(&unit)),
        1..=3 => told(world.block([from])),
        4..=5 => told(world.open([from, to])),
        6 => {
            let door = world.crowd_agents(crowd).unwrap().map(|one| one.1).nth(1);
            told(world.block_when_clear(door))
        }
        7 if steps < 40 => told(world.set_cost([from, to], vec![0.5, 4.0])),
        8 if steps < 20 => told(world.link(from, to, 2.0)),
        7..=9 => told(world.set_kind([from, to], 1)),
        10..=11 => told(world.repair(10 * steps)),
        12..=13 => {
            told(world.start_route(from, to, &named.partial(steps < 80).defer(steps % 2 == 0)))
        }
        14 => told(world.start_route(from, Location::Omitted, &named.smooth(true))),
        15..=22 => {
            told(route.and_then(|route| Ok((world.step_route(route)?, world.route_ahead(route)?))))
        }
        23 => told(world.start_search(
            from,
            to,
            &if steps < 100 { named.algo("astar") } else { named },
        )),
        24..=26 => {
            told(world.search_named(id).and_then(|search| world.advance_search(search, steps / 8)))
        }
        27 => told(world.start_field([from, to], &named)),
        28..=29 => {
            told(world.field_named(id).and_then(|field| world.advance_field(field, 4 * steps)))
        }
        30 => {
            told(world.field_named(id).and_then(|field| world.read_field(field, Some(&[from, to]))))
        }
        31..=32 | 40 => {
            let goal = if steps < 150 { AgentGoal::Stay(to) } else { AgentGoal::Chase(0) };
            let options = if id < 3 { unit } else { unit.speed(0.3 * id as f64 - 0.6) };
            told(world.crowd_join(crowd, &[Newcomer { at: from, goal, options }]))
        }
        33..=35 | 41..=44 => told(world.crowd_tick(crowd)),
        45 => told(world.crowd_set_speed(crowd, &[id as usize], steps as f64 / 100.0)),
        46 if steps < 20 => told(world.crowd_clear(crowd, crowd_rules(steps))),
        46 if steps < 30 => told(world.set_moves(Moves::ALL[id as usize])),
        46 => told(world.crowd_set_goal(crowd, &[(id as usize, AgentGoal::Exit(to))])),
        47 => told(world.crowd_motion(crowd)),
        36 => told(route.map(|route| world.drop(route))),
        37 if steps < 100 => told(world.block_steps(fence)),
        37 => told(world.set_step_cost(fence, 0.1)),
        38 => told(world.start_route(from, to, &further)),
        39 => told(world.start_search(from, to, &further)),
        _ => told(world.path(from, to, &unit)),
    }
}

fn told(outcome: impl std::fmt::Debug) -> String {
    format!("{outcome:?}")
}

fn played(seed: u64, calls: usize) -> World {
    let (mut world, random) = (level(seed), &mut ChaCha8Rng::seed_from_u64(seed));
    (0..calls).for_each(|_| _ = play(&mut world, random));
    world
}

#[test]
fn a_restored_world_gives_the_very_replies_of_its_original() {
    let (mut pending, mut indexed, mut waiting) = (0, 0, 0);
    for seed in 0..24 {
        let (mut world, mut twin) = (level(seed), level(seed));
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for call in 0..600 {
            if call % 37 == 36 {
                let snapshot = world.snapshot().unwrap();
                assert!(snapshot == twin.snapshot().unwrap(), "seed {seed}, call {call}");
                twin = World::from_snapshot(&snapshot).unwrap();
                pending += u32::from(twin.is_repair_pending());
            }
            let (before, reply) = (world.checksum(), play(&mut twin, &mut random.clone()));
            assert_eq!(play(&mut world, &mut random), reply, "seed {seed}, call {call}");
            assert_eq!(world.checksum(), twin.checksum());
            assert!(!reply.starts_with("Err") || world.checksum() == before, "{reply}");
            assert!(!reply.contains("moved: true") || world.checksum() != before);
            indexed += u32::from(reply.contains("engine: Index"));
            waiting += u32::from(reply.contains("waiting: true"));
        }
    }
    assert!(pending > 10 && indexed > 300 && waiting > 10, "{pending} {indexed} {waiting}");
}

#[test]
fn a_refused_call_leaves_no_trace() {
    for seed in 0..12 {
        let (mut world, mut spared) = (level(seed), level(seed));
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for call in 0..400 {
            let mut same = random.clone();
            let reply = play(&mut world, &mut random);
            if !reply.starts_with("Err") {
                assert_eq!(play(&mut spared, &mut same), reply, "seed {seed}, call {call}");
            }
            assert_eq!(world.checksum(), spared.checksum(), "seed {seed}, call {call}");
        }
    }
}

/// All that a user can see without making the world work.
fn seen(world: &World) -> String {
    let routes = world.handles().filter_map(|(handle, _)| match handle {
        Handle::Route(route) => {
            Some(world.route(route).map(|route| (route.position, route.renewals)))
        }
        _ => None,
    });
    let routes = (
        Vec::from_iter(routes),
        Vec::from_iter(world.routes.held.entries.values().map(|held| held.item.route.query())),
    );
    let (info, crowd) =
        (world.info(), world.crowd(CrowdId::MAIN).unwrap().map(|crowd| crowd.state()));
    let units = Vec::from_iter(info.indexes.iter().map(|index| (index.size, &index.prices)));
    let held = (Vec::from_iter(world.handles()), routes, crowd);
    told((
        world.grid().digest(),
        &info.places,
        info.bounds,
        info.start,
        units,
        world.objects(),
        held,
    ))
}

#[test]
fn the_state_alone_keeps_all_that_a_user_can_see() {
    let (mut large, mut under_way) = (0, 0);
    for seed in 0..12 {
        let (world, mut twin) = (played(seed, 500), level(99));
        for one in world.crowds.all().flat_map(|crowd| crowd.state().agents) {
            large += u32::from(one.agent.unit.side() > 1);
            under_way += u32::from(one.ready.1 > 0);
        }
        twin.restore_state(&world.snapshot().unwrap()).unwrap();
        assert_eq!(seen(&twin), seen(&world));
        assert_eq!(
            seen(&World::from_snapshot(&world.snapshot_state().unwrap()).unwrap()),
            seen(&world)
        );
    }
    assert!(large > 5 && under_way > 5, "{large} {under_way}");
}

/// The bytes, with a hash that fits them.
fn signed(mut snapshot: Vec<u8>) -> Vec<u8> {
    snapshot.truncate(snapshot.len().saturating_sub(8));
    snapshot.extend(XxHash3_64::oneshot(&snapshot).to_le_bytes());
    snapshot
}

#[test]
fn another_engine_builds_its_derived_data_anew_and_a_later_format_is_refused() {
    let world = played(1, 300);
    let mut snapshot = world.snapshot().unwrap();
    let derived = world.snapshot_state().unwrap().len();
    snapshot[12] ^= 2;
    snapshot[derived..].fill(0xff);
    assert_eq!(seen(&World::from_snapshot(&signed(snapshot.clone())).unwrap()), seen(&world));
    snapshot[8] = 4;
    let error = World::from_snapshot(&signed(snapshot)).unwrap_err();
    assert!(error.to_string().contains("version 4"), "{error}");
}

#[test]
fn a_damaged_snapshot_is_refused_and_changes_nothing() {
    let (mut world, random) = (played(2, 300), &mut ChaCha8Rng::seed_from_u64(0));
    let (snapshot, state) = (world.snapshot().unwrap(), played(4, 400).snapshot_state().unwrap());
    for _ in 0..300 {
        let (mut damaged, at) = (snapshot.clone(), random.random_range(0..snapshot.len()));
        if random.random() {
            damaged.truncate(at)
        } else {
            damaged[at] ^= 1 << random.random_range(0..8)
        }
        assert_eq!(world.restore(&damaged).map_err(|error| error.code()), Err(Code::BadData));
    }
    assert!(world.snapshot().unwrap() == snapshot);

    // With its hash made to fit, a state is refused or else is a world that works.
    let mut opened = 0;
    for _ in 0..400 {
        let mut forged = state.clone();
        let at = forged.len() - random.random_range(1..forged.len().min(4000));
        forged[at] = [0, 1, 3, 0x7f, 0x80, 0xff][random.random_range(0..6)];
        if world.restore_state(&signed(forged)).is_ok() {
            (0..40).for_each(|_| _ = play(&mut world, random));
            opened += 1;
        }
    }
    assert!((50..350).contains(&opened), "{opened}");
}

#[test]
fn the_stamp_stands_for_the_derived_data() {
    let derived = |seed| {
        let world = played(seed, 700);
        world.snapshot().unwrap()[world.snapshot_state().unwrap().len() - 8..]
            .split_last_chunk::<8>()
            .unwrap()
            .0
            .to_vec()
    };
    let stamp = hash_of(&Vec::from_iter((0..8).map(derived)));
    assert!(
        STAMP == stamp || cfg!(target_endian = "big"),
        "the engine has changed; set STAMP to {stamp:#x}"
    );
}
