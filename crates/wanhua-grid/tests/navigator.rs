//! The navigator, held to plain Dijkstra through every mix of edit, repair and query.

mod common;

use common::{Oracle, seeded};
use rand::RngExt;
use wanhua_grid::{Moves, Navigator};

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
