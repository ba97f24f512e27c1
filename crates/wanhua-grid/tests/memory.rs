//! What the crate takes from the allocator.

use allocation_counter::measure;
use wanhua_grid::{Algorithm, Grid, Moves, Navigator, Query, Unit};
use wanhua_search::Strategy;

use crate::common::{Oracle, seeded};

#[test]
fn a_warm_query_allocates_only_its_answer() {
    for seed in 0..12 {
        let random = &mut seeded(seed);
        let map = Oracle::random(random, 120, Moves::ALL[seed as usize % 4]);
        let mut navigator = Navigator::new(map.grid());
        let mut algorithms = vec![Strategy::Astar.into(), Algorithm::Navigator];
        if seed % 3 == 0 {
            navigator.set_costs([((0, 0), 0.5)]).unwrap();
        } else {
            algorithms.push(Algorithm::Jps);
        }
        navigator.prepare();
        for algorithm in algorithms {
            let query = Query::new(map.likely_free_cell(random), map.likely_free_cell(random))
                .algorithm(algorithm);
            let is_found = navigator.find(&query).unwrap().is_found();
            assert_eq!(measure(|| drop(navigator.find(&query))).count_total, u64::from(is_found));
        }
    }
}

#[test]
fn grid_and_index_report_the_memory_that_they_hold() {
    for seed in 0..12 {
        let random = &mut seeded(seed);
        let mut map = std::iter::repeat_with(|| Oracle::random(random, 300, Moves::Eight))
            .find(|map| map.width.min(map.height) > 200)
            .unwrap();
        let mut grid = None::<Grid>;
        let held = measure(|| grid = Some(map.grid())).bytes_current as usize;
        let mut navigator = Navigator::new(grid.unwrap());
        assert!(held.abs_diff(navigator.grid().bytes()) < held / 10);
        assert!(held <= 5 * (map.width * map.height) as usize);

        let held = measure(|| {
            if seed % 2 == 1 {
                navigator.set_costs([((0, 0), 0.5)]).unwrap();
            }
            navigator.prepare();
            (0..50).for_each(|_| _ = navigator.edit(map.edit(random)));
        });
        // It does not report its tables' spare room, nor the scratch memory of repair and queries.
        let costs = 8 * (seed % 2) as usize * (map.width * map.height) as usize;
        let (held, reported) = (held.bytes_current as usize - costs, navigator.index_bytes());
        let allowed = reported / 10 * 9..reported / 4 * 5 + 300_000;
        assert!(allowed.contains(&held), "{held} held, {reported} reported");
    }
}

#[test]
fn scratch_memory_goes_with_its_navigator() {
    let play = || {
        let mut navigator = Navigator::new(Grid::new(300, 300, Moves::Eight).unwrap());
        navigator.block((0..290).map(|y| (150, y))).unwrap();
        let query = Query::new((0, 0), (299, 0)).unit(Unit::new().avoid([(150, 290)]));
        for round in 0..4 {
            assert!(navigator.find(&query).unwrap().is_found());
            navigator.set_costs([((9, 9), 0.5 + f64::from(round % 2) / 2.0)]).unwrap();
            if round == 1 {
                navigator.prepare();
            }
        }
    };
    // The tables of a movement rule are made once, and kept.
    std::thread::spawn(play).join().unwrap();
    assert_eq!(measure(play).bytes_current, 0);
}

#[test]
fn a_short_search_of_a_vast_map_takes_little_memory() {
    let mut navigator = Navigator::new(Grid::new(4096, 4096, Moves::Eight).unwrap());
    navigator.block([(50, 50)]).unwrap();
    let query = Query::new((0, 0), (99, 99)).algorithm(Strategy::Astar);
    assert!(measure(|| drop(navigator.find(&query))).bytes_max < 4096 * 4096 / 4);
}
