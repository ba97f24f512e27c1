//! Searches with no index, held to plain Dijkstra.

mod common;

use common::{Oracle, seeded};
use rand::RngExt;
use wanhua_grid::{Algorithm, Moves, Query, Repair, Searcher};
use wanhua_search::{Status, Strategy};

const TUNED: [Algorithm; 2] = [Algorithm::Strategy(Strategy::Astar), Algorithm::Jps];

#[test]
fn tuned_searches_are_shortest() {
    let mut searcher = Searcher::new();
    for seed in 0..1200 {
        let random = &mut seeded(seed);
        let longest = if seed % 25 == 0 { 200 } else { 30 };
        let map = Oracle::random(random, longest, Moves::ALL[seed as usize % 4]);
        let (grid, from) = (map.grid(), map.likely_free_cell(random));
        let distances = map.dijkstra(from);
        for to in (0..20).map(|_| map.likely_free_cell(random)) {
            for algorithm in TUNED {
                let query = Query::new(from, to).algorithm(algorithm);
                distances.assert_shortest(&searcher.find(&grid, &query).unwrap(), to);
            }
        }
    }
}

#[test]
fn labels_follow_edits_and_spare_the_search_once_repaired() {
    let mut searcher = Searcher::new();
    for seed in 0..240 {
        let random = &mut seeded(seed);
        let mut map = Oracle::random(random, 45, Moves::ALL[seed as usize % 4]);
        let mut grid = map.grid();
        grid.set_repair_steps([None, Some(0), Some(7)][seed as usize % 3]);
        for _ in 0..60 {
            let mut repair = grid.edit(map.edit(random)).unwrap();
            if random.random_bool(0.3) {
                repair = grid.repair(random.random_range(0..200));
            }
            assert_eq!(grid.free_count(), grid.cells().filter(|&cell| map.is_free(cell)).count());
            let from = map.likely_free_cell(random);
            let distances = map.dijkstra(from);
            for to in (0..8).map(|_| map.likely_free_cell(random)) {
                let path = searcher.find(&grid, &Query::new(from, to)).unwrap();
                distances.assert_shortest(&path, to);
                if repair == Repair::Done && path.status == Status::Unreachable {
                    assert_eq!(path.counts.expanded, 0, "{from} to {to}\n{map}");
                }
            }
        }
    }
}
