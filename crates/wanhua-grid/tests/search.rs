//! Searches with no index, held to plain Dijkstra.

use rand::RngExt;
use wanhua_grid::{Algorithm, Cell, Grid, Moves, Query, Repair, Searcher};
use wanhua_search::{Budget, Status, Strategy};

use crate::common::{Oracle, seeded};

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
fn a_sweep_that_leaves_the_goal_among_scattered_walls_pauses_at_once() {
    // Pillars in every odd row, at every third column. The start has a free column.
    let is_free = |cell: Cell| cell.y % 2 == 0 || cell.x % 3 != 0;
    let grid = Grid::from_fn(60, 21, Moves::Four, is_free).unwrap();
    let query = Query::new((1, 10), (58, 20)).algorithm(Algorithm::Jps);
    let (mut searcher, mut behind) = (Searcher::new(), Vec::new());
    let mut search = searcher.start(&grid, &query).unwrap();
    let path = search.run_watched(Budget::UNLIMITED, |event| {
        behind.extend((event.cell.y < 10 && event.cell.x < 20).then_some(event.cell));
    });
    assert_eq!((path.unwrap().cost, behind), (Some(67.0), vec![Cell::new(1, 9)]));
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
