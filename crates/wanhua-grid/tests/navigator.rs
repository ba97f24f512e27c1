//! The navigator, held to plain Dijkstra through every mix of edit, repair and query.

use rand::RngExt;
use wanhua_grid::{Algorithm, Engine, Moves, Navigator, Query, Repair};

use crate::common::{Oracle, seeded};

fn prepared(map: &Oracle) -> Navigator {
    let mut navigator = Navigator::new(map.grid());
    navigator.prepare();
    assert!(navigator.index_bytes() > 0);
    navigator
}

/// Plays one seeded game, and returns how many operations it made.
fn play(seed: u64) -> u64 {
    let random = &mut seeded(seed);
    let longest = [14, 30, 30, 60, 150][seed as usize % 5];
    let mut map = Oracle::random(random, longest, Moves::ALL[seed as usize % 4]);
    let mut navigator = prepared(&map);
    navigator.set_repair_steps([None, Some(0), Some(300)][seed as usize % 3]);
    let mut operations = 0;
    for _ in 0..if longest > 60 { 8 } else { 30 } {
        let from = map.likely_free_cell(random);
        let distances = map.dijkstra(from);
        for to in (0..12).map(|_| map.likely_free_cell(random)) {
            let path = navigator.path(from, to).unwrap();
            distances.assert_shortest(&path, to);
            assert!(path.engine == Engine::Index || navigator.is_repair_pending());
            assert_eq!(navigator.distance(to, from).unwrap(), path.cost);
            assert_eq!(navigator.is_reachable(from, to).unwrap(), path.is_found());
            let next = path.waypoints.get(1).or(path.waypoints.first());
            assert_eq!(navigator.next_waypoint(from, to).unwrap().as_ref(), next);
            operations += 1;
        }
        for _ in 0..random.random_range(1..8) {
            navigator.edit(map.edit(random)).unwrap();
            navigator.repair(1 << random.random_range(0..20));
            operations += 2;
        }
    }
    operations
}

#[test]
fn every_mix_of_edit_repair_and_query_is_shortest() {
    (0..420).for_each(|seed| _ = play(seed));
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_operations_are_shortest() {
    let (mut operations, mut seed) = (0, 1000);
    while operations < 10_000_000 {
        operations += play(seed);
        seed += 1;
    }
}

#[test]
fn queries_and_threads_change_no_later_path() {
    for seed in 0..24 {
        let random = &mut seeded(seed);
        let mut map = Oracle::random(random, 80, Moves::ALL[seed as usize % 4]);
        let (mut quiet, mut busy) = (prepared(&map), prepared(&map));
        let queries: Vec<_> =
            (0..40).map(|_| Query::new(map.cell(random), map.cell(random))).collect();
        for _ in 0..20 {
            let edits = map.edit(random);
            quiet.edit(edits.clone()).unwrap();
            busy.edit(edits).unwrap();
            busy.path(map.cell(random), map.cell(random)).unwrap();
        }
        let alone: Vec<_> = queries.iter().map(|query| quiet.find(query).unwrap()).collect();
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| assert_eq!(busy.find_all(&queries).unwrap(), alone));
            }
        });
    }
}

#[test]
fn a_capped_edit_leaves_work_that_repair_finishes() {
    let mut navigator = prepared(&Oracle::drawn(&vec![".".repeat(60); 60].join("/"), Moves::Eight));
    let pillars = (1..20).flat_map(|x| (1..20).map(move |y| (3 * x, 3 * y)));
    navigator.set_repair_steps(Some(50));
    assert_eq!(navigator.block(pillars), Ok(Repair::Pending));
    let waiting = navigator.path((0, 1), (59, 57)).unwrap();
    assert_eq!(
        waiting,
        navigator.find(&Query::new((0, 1), (59, 57)).algorithm(Algorithm::Jps)).unwrap()
    );

    let slices = std::iter::repeat_with(|| navigator.repair(1000))
        .take_while(|&repair| repair == Repair::Pending);
    assert!((5..1000).contains(&slices.take(1000).count()));
    let repaired = navigator.path((0, 1), (59, 57)).unwrap();
    assert!(repaired.cost == waiting.cost && repaired.engine == Engine::Index);
}

#[test]
fn an_index_that_passes_its_cap_gives_way_to_jump_points() {
    let random = &mut seeded(1);
    let mut map = Oracle::drawn(&vec![".".repeat(100); 100].join("/"), Moves::Eight);
    let mut navigator = Navigator::new(map.grid());
    navigator.set_memory_cap(400_000);
    navigator.prepare();
    assert!(navigator.index_bytes() > 0);
    for cell in std::iter::repeat_with(|| map.cell(random)).take(1000).collect::<Vec<_>>() {
        map.set(cell, false);
        navigator.block([cell]).unwrap();
        assert!(navigator.index_bytes() <= 400_000);
    }
    navigator.prepare();
    assert_eq!(navigator.index_bytes(), 0);
    let [from, to] = [(); 2].map(|()| map.likely_free_cell(random));
    let path = navigator.find(&Query::new(from, to).algorithm(Algorithm::Navigator)).unwrap();
    map.dijkstra(from).assert_shortest(&path, to);
}
