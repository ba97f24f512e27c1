//! What the crate takes from the allocator.

mod common;

use allocation_counter::measure;
use common::{Oracle, seeded};
use wanhua_grid::{Algorithm, Grid, Moves, Navigator, Query};
use wanhua_search::Strategy;

#[test]
fn a_warm_query_allocates_only_its_answer() {
    for seed in 0..12 {
        let random = &mut seeded(seed);
        let map = Oracle::random(random, 120, Moves::ALL[seed as usize % 4]);
        let mut navigator = Navigator::new(map.grid());
        navigator.prepare();
        for algorithm in [Strategy::Astar.into(), Algorithm::Jps, Algorithm::Navigator] {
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
            navigator.prepare();
            (0..50).for_each(|_| _ = navigator.edit(map.edit(random)));
        });
        let (held, reported) = (held.bytes_current as usize, navigator.index_bytes());
        assert!(held.abs_diff(reported) < held / 10, "{held} held, {reported} reported");
    }
}
