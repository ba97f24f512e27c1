//! What games have a right to expect, beside the right cost.

use rand::RngExt;
use wanhua_grid::generate::{Layout, Recipe, far_ends};
use wanhua_grid::{Algorithm, Cell, Grid, Moves, Navigator, Query, Route, SlicedSearch, Unit};
use wanhua_search::{Budget, Limit, Strategy};

use crate::common::seeded;

fn open(width: usize, height: usize, moves: Moves) -> Navigator {
    Navigator::new(Grid::new(width, height, moves).unwrap())
}

fn maze() -> (Navigator, Query) {
    let recipe = Recipe { layout: Layout::Perfect, width: 401, height: 401, seed: 1 };
    let grid = recipe.generate(Moves::Eight).unwrap();
    let (from, to) = far_ends(&grid).unwrap();
    (Navigator::new(grid), Query::new(from, to))
}

#[test]
fn reachability_is_exact_under_any_budget_and_algorithm() {
    let query = Query::new((0, 0), (40, 30)).unit(Unit::new().size(2));
    let map = open(50, 50, Moves::Eight);
    assert_eq!(map.reaches(&query.clone().budget(Budget::steps(1))), Ok(true));
    assert_eq!(map.reaches(&query.algorithm(Strategy::BoundedDfs { depth: 3 })), Ok(true));
}

#[test]
fn a_budget_of_nodes_stops_every_search() {
    let (mut map, query) = maze();
    let assert_stops = |map: &Navigator, algorithm: Algorithm| {
        let path = map.find(&query.clone().algorithm(algorithm).budget(Budget::nodes(10))).unwrap();
        assert!(path.limit() == Some(Limit::Nodes) && path.counts.expanded <= 10, "{path:?}");
    };
    for algorithm in [Algorithm::Auto, Algorithm::Jps, Strategy::Astar.into()] {
        assert_stops(&map, algorithm);
    }
    map.set_costs([(query.from, 2.0)]).unwrap();
    assert_stops(&map, Algorithm::Auto);
}

#[test]
fn on_open_ground_nothing_leaves_the_box_of_its_ends() {
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let mut map = open(48, 48, Moves::ALL[seed as usize % 4]);
        // The last row and column are out of the way, and only decide which engine answers.
        match seed % 5 {
            0 => map.set_costs([((47, 47), 3.0)]).unwrap(),
            1 => map.set_costs([((47, 47), 0.5)]).unwrap(),
            2 => map.set_costs(map.grid().cells().map(|cell| (cell, 0.7))).unwrap(),
            3 => map.link((47, 47), (47, 0), 1.0e3).unwrap(),
            _ => {}
        }
        let unit =
            Unit::new().diagonal([1.0, 1.0, 1.0, 2_f64.sqrt(), 2.0][random.random_range(0..5)]);
        if seed % 3 == 0 {
            map.prepare();
        }
        let [from, to] =
            [(); 2].map(|()| Cell::new(random.random_range(0..40), random.random_range(0..40)));
        let assert_inside = |cells: &mut dyn Iterator<Item = Cell>| {
            let between = |one: i32, other: i32, n| (one.min(other)..=one.max(other)).contains(&n);
            let cells: Vec<Cell> = cells.collect();
            let is_inside = |at: &Cell| between(from.x, to.x, at.x) && between(from.y, to.y, at.y);
            assert!(cells.iter().all(is_inside), "seed {seed}: {cells:?}");
            assert_eq!(cells.last().unwrap_or(&from), &to);
        };
        let query = Query::new(from, to).unit(unit.clone());
        for algorithm in [Algorithm::Auto, Strategy::Astar.into(), Strategy::Dijkstra.into()] {
            assert_inside(&mut map.find(&query.clone().algorithm(algorithm)).unwrap().cells());
        }
        assert_inside(&mut SlicedSearch::new(query.clone()).advance(&map, 9999).unwrap().cells());
        assert_inside(&mut Route::new(&map, query).unwrap().cells());
        let field = map.field([(to, 0.0)], &unit).unwrap();
        assert_inside(&mut std::iter::successors(Some(from), |&cell| field.next(cell)));
    }
}

#[test]
fn a_big_unit_measures_from_its_nearest_cell() {
    let mut map = open(31, 31, Moves::Eight);
    let building: Vec<Cell> = (0..9).map(|n| Cell::new(14 + n % 3, 14 + n / 3)).collect();
    map.block(&building).unwrap();
    for from in [(4, 14), (24, 14), (14, 4), (14, 24)] {
        let query = Query::nearest(from, &building).within(1.5).unit(Unit::new().size(3));
        assert_eq!(map.find(&query).unwrap().cost, Some(7.0), "from {from:?}");
    }
}

#[test]
fn a_big_unit_pays_for_its_costliest_cell() {
    let mut map = open(6, 3, Moves::Four);
    let lava: Vec<Cell> = map.grid().cells().filter(|cell| cell.y > 0).collect();
    map.set_kinds(lava.iter().map(|cell| (cell, 1))).unwrap();
    let cost = |unit: Unit| map.find(&Query::new((0, 0), (3, 0)).unit(unit.size(3))).unwrap().cost;
    assert_eq!(cost(Unit::new().price(1, 100.0)), Some(300.0));
    assert_eq!(cost(Unit::new().surcharge(&lava, 10.0)), Some(33.0));
}

#[test]
fn every_engine_holds_as_great_a_total() {
    let mut map = open(9000, 2, Moves::Four);
    map.set_costs(map.grid().cells().skip(1).map(|cell| (cell, 1e6))).unwrap();
    for _ in 0..2 {
        assert_eq!(map.distance((0, 0), (8899, 1)), Ok(Some(8.9e9)));
        map.prepare();
    }
}

#[test]
fn a_callback_may_ask_the_navigator() {
    let (map, query) = maze();
    let mut asked = 0;
    let ask = || {
        asked += map.range(query.from, 3.0, &Unit::new()).unwrap().len();
        true
    };
    let query = query.clone().algorithm(Strategy::Astar);
    assert_eq!(map.find_while(&query, ask), map.find(&query));
    assert!(asked > 0);
}
