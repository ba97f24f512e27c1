//! Random mixes of all the options, with edits between, held to plain Dijkstra.

use std::collections::BTreeMap;

use rand::RngExt;
use wanhua_grid::{Algorithm, Cell, Engine, GridError, Moves, Navigator, Query, Unit};
use wanhua_search::Strategy;

use crate::common::questions::{Question, in_many_worlds, question};
use crate::common::world::{World, as_cost, rounded};
use crate::common::{Oracle, seeded, sight};

#[test]
fn every_engine_is_exact_or_refuses_by_name() {
    let strategies = [Strategy::Astar, Strategy::Dijkstra, Strategy::Bfs, Strategy::Greedy];
    let named =
        strategies.map(Algorithm::from).into_iter().chain([Algorithm::Jps, Algorithm::Navigator]);
    let mut answers = BTreeMap::new();
    in_many_worlds(700, |world, random| {
        let question = question(world, random);
        question.assert_answered(&world.navigator.find(&question.query).unwrap());
        for algorithm in named.clone() {
            match world.navigator.find(&question.query.clone().algorithm(algorithm)) {
                Ok(path) => {
                    question.assert_answered(&path);
                    *answers.entry(algorithm.name()).or_insert(0) += 1;
                }
                Err(GridError::Combination { algorithm, option }) => {
                    assert!(
                        algorithm == "jps"
                            || (algorithm, option) == ("navigator", "`turn_cost`")
                            || option == "`max_cost`" && algorithm != "astar"
                    )
                }
                Err(error) => assert_eq!(error, GridError::Unprepared),
            }
        }
    });
    assert!(answers.len() == 6 && answers.values().all(|&count| count > 50), "{answers:?}");
}

#[test]
fn a_flood_over_terrain_is_as_short_as_astar() {
    let mut flooded = 0;
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let map = Oracle::random(random, 70, Moves::ALL[seed as usize % 4]);
        let mut navigator = Navigator::new(map.grid());
        let (least, spread) =
            (random.random_range(0.001..2.0), [1.01, 3.0, 500.0][seed as usize % 3]);
        let costs =
            navigator.grid().cells().map(|cell| (cell, random.random_range(least..least * spread)));
        navigator.set_costs(costs).unwrap();
        for diagonal in [1.0, 1.5, 2.0] {
            let [from, one, other] = [(); 3].map(|()| map.likely_free_cell(random));
            let query = Query::nearest(from, [one, other]).unit(Unit::new().diagonal(diagonal));
            let path = navigator.find(&query).unwrap();
            let astar = navigator.find(&query.algorithm(Strategy::Astar)).unwrap();
            assert_eq!((path.status, path.cost), (astar.status, astar.cost));
            flooded += u32::from(path.engine == Engine::Flood);
        }
    }
    assert!(flooded > 100, "only {flooded} queries were flooded");
}

#[test]
fn a_range_is_every_cell_within_the_budget() {
    in_many_worlds(150, |world, random| {
        let (from, budget) = (world.map.likely_free_cell(random), random.random_range(0.0..12.0));
        let walker = world.walker(random, &[from]);
        let lengths =
            walker.dijkstra(from).into_iter().map(|(cell, length)| (cell, as_cost(length)));
        let mut range = world.navigator.range(from, budget, &walker.unit).unwrap();
        assert!(range.is_sorted_by_key(|&(_, cost)| cost));
        range.sort_by_key(|&(cell, _)| cell);
        assert_eq!(range, lengths.filter(|&(_, cost)| cost <= budget).collect::<Vec<_>>());
    });
}

#[test]
fn a_field_is_the_cost_to_its_sources_and_flows_there() {
    in_many_worlds(150, |world, random| {
        let cells: Vec<Cell> =
            (0..random.random_range(1..5)).map(|_| world.map.cell(random)).collect();
        let sources: Vec<_> =
            cells.iter().map(|&cell| (cell, f64::from(random.random_range(-9..9)))).collect();
        let walker = world.walker(random, &cells);
        let field = world.navigator.field(sources.clone(), &walker.unit).unwrap();
        for from in (0..4).map(|_| world.map.likely_free_cell(random)) {
            let lengths = walker.dijkstra(from);
            let costs = sources
                .iter()
                .filter_map(|(cell, value)| Some(value + as_cost(*lengths.get(cell)?)));
            assert_eq!(field.cost(from), costs.reduce(f64::min), "from {from}\n{}", walker.stands);
            let Some(cost) = field.cost(from) else { continue };
            match field.next(from) {
                None => assert!(sources.contains(&(from, cost))),
                Some(next) => {
                    let step = rounded(cost - field.cost(next).unwrap());
                    assert!(walker.moves(from).any(|(to, length, _)| (to, length) == (next, step)));
                }
            }
        }
    });
}

fn is_clear(world: &World, from: Cell, to: Cell, accepts: impl Fn(Cell) -> bool) -> bool {
    sight::lines(world, from, to).any(|cells| cells.into_iter().all(&accepts))
}

#[test]
fn sight_is_mutual_and_never_passes_through_a_wall() {
    in_many_worlds(200, |world, random| {
        let [from, to] = [(); 2].map(|()| world.map.likely_free_cell(random));
        let walker = world.walker(random, &[from, to]);
        let sees = world.navigator.line_of_sight(from, to, &walker.unit).unwrap();
        assert_eq!(sees, world.navigator.line_of_sight(to, from, &walker.unit).unwrap());
        assert!(!sees || is_clear(world, from, to, |cell| walker.stands.is_free(cell)));
        let are_free = world.map.is_free(from) && world.map.is_free(to);
        let plainly = world.navigator.line_of_sight(from, to, &Unit::new());
        assert_eq!(
            plainly,
            Ok(are_free && sight::sees(world, from, to)),
            "{from} {to}\n{}",
            world.map
        );
    });
}

#[test]
fn smoothing_clips_no_wall_and_crosses_no_costlier_ground() {
    let mut saved = 0;
    in_many_worlds(200, |world, random| {
        let Question { query, walker, .. } = question(world, random);
        // Such a path may come to a cell twice, by links.
        let query = query.turn_cost(0.0);
        let path = world.navigator.find(&query).unwrap();
        let line = world.navigator.smooth(&query, &path).unwrap();
        assert_eq!((line.first(), line.last()), (path.waypoints.first(), path.waypoints.last()));
        let cells: Vec<Cell> = path.cells().collect();
        for leg in line.windows(2) {
            if path.links.iter().any(|&place| path.waypoints[place..place + 2] == *leg) {
                continue;
            }
            let [first, last] =
                [leg[0], leg[1]].map(|end| cells.iter().position(|&cell| cell == end).unwrap());
            let replaced = &cells[first..=last];
            let cheapest =
                replaced[1..].iter().map(|&cell| walker.cost(cell)).fold(f64::MAX, f64::min);
            let is_cheap =
                |cell: Cell| walker.stands.is_free(cell) && walker.cost(cell) <= cheapest;
            assert!(
                is_clear(world, leg[0], leg[1], |cell| replaced.contains(&cell) || is_cheap(cell)),
                "{line:?}"
            );
            let has_no_rule = |cells: &[Cell]| {
                cells.windows(2).all(|step| world.step_rule(step[0], step[1]) == (false, 0))
            };
            assert!(
                sight::lines(world, leg[0], leg[1])
                    .any(|cells| cells == replaced || has_no_rule(&cells))
            );
        }
        saved += path.waypoints.len().saturating_sub(line.len());
    });
    assert!(saved > 100, "smoothing saved only {saved} waypoints");
}
