//! Limits, sight and lattices together with batches, routes and sliced searches.

use rand::RngExt;
use wanhua_grid::{
    Batch, Cell, Grid, Moves, Navigator, Planner, Query, Route, Searcher, SlicedSearch, StepEdit,
    Unit,
};
use wanhua_search::{Budget, Limit, Strategy};

use crate::common::questions::{Ask, Further, answered};
use crate::common::seeded;
use crate::common::world::World;

fn open(width: usize, height: usize, moves: Moves) -> Navigator {
    Navigator::new(Grid::new(width, height, moves).unwrap())
}

#[test]
fn shared_searches_are_exact_with_any_mix_of_options() {
    for seed in 0..60 {
        let random = &mut seeded(seed);
        let mut world = World::random(random, 45);
        world.navigator.repair(u64::MAX);
        let mut planner = Planner::default();
        let mut model = Ask::random(&world, random);
        model.goals.truncate(1 + seed as usize % 2);
        model.rules.1.clear();
        for _ in 0..2 {
            let asks = Vec::from_iter((0..12).map(|n| {
                let mut ask = model.clone();
                let cell = world.map.likely_free_cell(random);
                if seed % 4 == 0 {
                    ask.goals = vec![cell]
                } else {
                    ask.from = cell
                }
                ask.partial = random.random();
                ask.further = if n % 4 == 3 {
                    Further::random(random)
                } else {
                    Further { follow_line: random.random(), ..Further::NONE }
                };
                ask
            }));
            let questions = Vec::from_iter(asks.iter().map(|ask| answered(&world, ask)));
            let queries = Vec::from_iter(questions.iter().map(|question| question.query.clone()));
            let batch = Batch { share: true, threads: 1, ..Batch::default() };
            let paths = world
                .navigator
                .find_batch(12, |at| queries[at].clone(), batch, || true)
                .unwrap()
                .unwrap();
            for (question, path) in questions.iter().zip(paths) {
                question.assert_answered(&path);
                let cap = [1, 40, 3000, u64::MAX][random.random_range(0..4)];
                let path = (0..200_000).find_map(|_| {
                    planner
                        .find(&world.navigator, &question.query, 1, &mut { cap }, || true)
                        .unwrap()
                });
                question.assert_answered(&path.expect("it ends"));
            }
            world.edit_lightly(random);
        }
    }
}

#[test]
fn a_sliced_search_with_a_limit_sees_a_door_open_at_any_time() {
    let mut wrong = vec![];
    for when in 0..400 {
        let mut map = open(30, 30, Moves::Four);
        map.set_costs([((29, 29), 2.0)]).unwrap();
        map.block((1..30).map(|y| (18, y))).unwrap();
        let query = Query::new((10, 15), (20, 15)).max_cost(12.0).partial(true);
        let mut search = SlicedSearch::new(query.clone());
        for tick in 0.. {
            if tick == when {
                map.open([(18, 15)]).unwrap();
            }
            let path = search.advance(&map, 1).unwrap();
            if path.limit() != Some(Limit::Steps) {
                if path.status != map.find(&query).unwrap().status {
                    wrong.push((when, path.status, path.cost, path.waypoints.last().copied()))
                }
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{} {:?}", wrong.len(), wrong[0]);
}

#[test]
fn a_routes_max_cost_is_for_its_whole_walk() {
    let mut map = open(40, 9, Moves::Four);
    let mut route =
        Route::new(&map, Query::new((0, 0), (39, 0)).max_cost(5.0).partial(true)).unwrap();
    while route.step(&map).unwrap().is_some() {}
    let end = route.position();
    map.block([(30, 8)]).unwrap();
    while route.step(&map).unwrap().is_some() {}
    assert_eq!([route.position(), end], [Cell::new(5, 0); 2]);
}

#[test]
fn a_route_wakes_when_its_goal_comes_into_sight_over_water() {
    let mut map = open(5, 1, Moves::Four);
    map.set_kinds([((2, 0), 1)]).unwrap();
    map.block([(2, 0)]).unwrap();
    let query = Query::new((0, 0), (4, 0))
        .within(3.0)
        .in_sight(true)
        .unit(Unit::new().price(1, f64::INFINITY));
    let mut route = Route::new(&map, query.clone()).unwrap();
    map.open([(2, 0)]).unwrap();
    route.refresh(&map).unwrap();
    assert_eq!(route.status(), map.find(&query).unwrap().status);
}

#[test]
fn a_route_takes_only_legal_steps_on_another_lattice() {
    let map = open(9, 9, Moves::Eight);
    let mut route = Route::new(&map, Query::new((0, 0), (8, 8))).unwrap();
    let map = Navigator::new(map.grid().clone().with_moves(Moves::HexOddR));
    let mut at = route.position();
    while let Some(to) = route.step(&map).unwrap() {
        assert!(map.grid().can_step(at, to), "{at} {to}");
        at = to;
    }
    assert_eq!(at, Cell::new(8, 8));
}

#[test]
fn a_named_strategy_stops_at_max_cost() {
    let map = open(500, 500, Moves::Eight);
    let query = Query::new((250, 250), (0, 0)).max_cost(3.0).algorithm(Strategy::Dijkstra);
    let path = map.find(&query).unwrap();
    let other = map.find(&query.budget(Budget::steps(10_000))).unwrap();
    assert!(
        path.counts.expanded < 1000 && other.limit() == Some(Limit::Cost),
        "{path:?} {other:?}"
    );
}

#[test]
fn a_watched_search_follows_its_line() {
    let map = open(30, 30, Moves::Eight);
    let query = Query::new((0, 0), (20, 7)).follow_line(true);
    let path = Searcher::new().start(map.grid(), &query).unwrap().run(Budget::UNLIMITED).unwrap();
    assert_eq!(path.waypoints, map.find(&query).unwrap().waypoints);
}

#[test]
fn a_climb_of_just_the_limit_is_no_cliff() {
    assert_eq!(
        Grid::new(2, 1, Moves::Four).unwrap().steep_steps(&[0.1, 0.4], 0.3, 0.3).unwrap(),
        []
    );
}

#[test]
fn an_index_that_gives_way_does_not_spend_the_whole_cap() {
    let mut map = open(200, 200, Moves::Four);
    map.set_costs([((5, 5), 2.0)]).unwrap();
    map.edit_steps((0..200).map(|y| ((99, y), (100, y), StepEdit::Block))).unwrap();
    map.set_memory_cap(1 << 30);
    map.prepare_unit(&Unit::new()).unwrap();
    let (query, mut steps) = (Query::new((0, 0), (199, 199)).partial(true), 1_u64 << 40);
    let path = Planner::default().find(&map, &query, 1, &mut steps, || true).unwrap();
    assert!(path.is_some(), "steps left {steps}");
}
