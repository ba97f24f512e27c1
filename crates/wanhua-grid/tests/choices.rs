//! A heuristic and ties of the user's choice, against the default search.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{CellEvent, Choices, Grid, Metric, Moves, Navigator, Query, Searcher};
use wanhua_search::{Budget, Promise, Strategy, Ties};

use crate::common::questions::{Ask, Further, answered, in_many_worlds};

#[test]
fn only_an_admissible_distance_promises_the_shortest_path() {
    use Metric::*;
    let (mut random, mut misled) = (ChaCha8Rng::seed_from_u64(1), 0);
    for moves in [Moves::Four, Moves::Eight].repeat(40) {
        let mut grid = Grid::new(14, 14, moves).unwrap();
        for _ in 0..45 {
            grid.block([(random.random_range(1..13), random.random_range(0..14))]).unwrap();
        }
        let (map, query) = (Navigator::new(grid), Query::new((0, 2), (13, 11)));
        let best = map.find(&query).unwrap();
        for distance in [Manhattan, Octile, Euclidean, Chebyshev, Zero] {
            for ties in [None, Some(Ties::Oldest), Some(Ties::LeastH), Some(Ties::ByName)] {
                let choices = Choices { heuristic: Some(distance), ties };
                let path =
                    map.find(&query.clone().strategy_with(Strategy::Astar, choices)).unwrap();
                assert_eq!(path.status, best.status);
                let overestimates = distance == Manhattan && moves == Moves::Eight;
                assert_eq!(path.promise == Promise::Shortest, !overestimates, "{choices:?}");
                assert!(overestimates || path.cost == best.cost, "{choices:?}");
                misled += usize::from(path.cost != best.cost);
            }
        }
    }
    assert!(misled > 0);
}

#[test]
fn on_open_ground_ties_decide_between_one_path_and_the_whole_rectangle() {
    let map = Navigator::new(Grid::new(10, 10, Moves::Four).unwrap());
    let expanded = |ties| {
        let choices = Choices { heuristic: None, ties: Some(ties) };
        map.find(&Query::new((0, 0), (9, 9)).strategy_with(Strategy::Astar, choices))
            .unwrap()
            .counts
            .expanded
    };
    assert_eq!([Ties::LeastH, Ties::Oldest].map(expanded), [18, 99]);
}

/// With no choice given they run over the flat store, and with one over the general search's own.
#[test]
fn the_blind_strategies_do_the_same_with_their_own_tie_rule_named() {
    let (mut searcher, mut allocated) = (Searcher::new(), [0; 2]);
    in_many_worlds(120, |world, random| {
        let ask = Ask { further: Further::NONE, partial: false, ..Ask::random(world, random) };
        let (query, grid) = (answered(world, &ask).query, world.navigator.grid());
        for strategy in [Strategy::Bfs, Strategy::Dijkstra] {
            let [flat, general] = [None, Some(strategy.default_ties())].map(|ties| {
                let query =
                    query.clone().strategy_with(strategy, Choices { heuristic: None, ties });
                let (mut search, mut events) = (searcher.start(grid, &query).unwrap(), Vec::new());
                let mut slice = |steps| {
                    let watch = |event: CellEvent| {
                        events.push((event.kind, event.cell, event.g, event.h, event.way.to_vec()))
                    };
                    search.run_watched(Budget::steps(steps), watch).unwrap()
                };
                slice(3);
                let path = slice(u64::MAX);
                let again = allocation_counter::measure(|| _ = searcher.find(grid, &query));
                allocated[usize::from(ties.is_some())] += again.bytes_total;
                // Only with no choice is a shortest path straightened.
                let moves = (strategy == Strategy::Bfs).then_some((path.waypoints, path.links));
                (events, moves, path.status, path.cost, path.counts, path.promise)
            });
            assert_eq!(flat, general, "{strategy}\n{}", world.map);
        }
    });
    assert!(20 * allocated[0] < allocated[1], "the flat store did not run: {allocated:?}");
}
