//! Hexagons, rules on steps, paths that look right, and where a query stops.

use rand::RngExt;
use wanhua_grid::{
    Algorithm, Cell, Engine, Grid, GridError, Lattice, Moves, Navigator, Query, Route, StepEdit,
    Unit,
};
use wanhua_search::{Budget, Limit, Promise, Status, Strategy};

use crate::common;
use crate::common::questions::{Ask, Further, answered, in_many_worlds};
use crate::common::seeded;
use crate::common::world::{World, as_cost, square};

fn drawn(rows: &str, moves: Moves) -> Navigator {
    Navigator::new(common::Oracle::drawn(rows, moves).grid())
}

/// Returns the queries that it has asked, and those of them that an index answered on hexagons and
/// among rules on steps.
fn mix_all_options(seeds: std::ops::Range<u64>) -> [u64; 3] {
    let mut counts = [0; 3];
    for seed in seeds {
        let random = &mut seeded(seed);
        let mut world = World::random(random, if seed % 25 == 0 { 60 } else { 16 });
        for _ in 0..25 {
            let mut ask = Ask::random(&world, random);
            if random.random() {
                ask.further = Further::random(random);
            }
            let question = answered(&world, &ask);
            let path = world.navigator.find(&question.query).unwrap();
            assert_eq!(path.promise, Promise::Shortest);
            question.assert_answered(&path);
            assert_eq!(world.navigator.reaches(&question.query), Ok(path.is_found()));
            let is_indexed = path.engine == Engine::Index && path.is_found();
            counts[0] += 1;
            counts[1] += u64::from(is_indexed && world.map.is_hexagonal());
            counts[2] += u64::from(is_indexed && world.navigator.grid().has_step_rules());
            if random.random_bool(0.3) {
                world.edit_lightly(random);
            }
        }
    }
    counts
}

#[test]
fn every_mix_of_options_and_edits_is_exact() {
    let counts = mix_all_options(0..250);
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}

#[test]
#[ignore = "takes minutes"]
fn a_million_mixes_are_exact() {
    assert_eq!(mix_all_options(1000..41_000)[0], 1_000_000);
}

#[test]
fn a_budget_leaves_a_partial_query_the_best_path_so_far() {
    let mut stopped = 0;
    in_many_worlds(200, |world, random| {
        let mut ask = Ask { partial: true, ..Ask::random(world, random) };
        ask.further.max_cost = f64::INFINITY;
        let (question, budget) = (answered(world, &ask), Budget::steps(random.random_range(1..20)));
        let gap = |cell: Cell| ask.goals.iter().map(|&goal| world.map.squared(goal, cell)).min();
        let query = question.query.clone().budget(budget);
        for query in
            [Algorithm::Auto, Strategy::Dfs.into(), Strategy::Bfs.into(), Strategy::Dijkstra.into()]
                .map(|algorithm| query.clone().algorithm(algorithm))
        {
            let path = world.navigator.find(&query).unwrap();
            if path.limit() == Some(Limit::Steps) {
                assert_eq!((path.waypoints[0], path.promise), (ask.from, Promise::AnyPath));
                assert_eq!(path.cost, Some(as_cost(question.walker.walk(&path))));
                let end = *path.waypoints.last().unwrap();
                assert!(gap(end) <= gap(ask.from));
                stopped += u32::from(gap(end) < gap(ask.from));
            }
        }
    });
    assert!(stopped > 100, "{stopped}");
}

#[test]
fn a_route_with_a_small_budget_searches_on_from_where_it_comes_to() {
    let mut map = Navigator::new(Grid::new(60, 3, Moves::HexOddR).unwrap());
    map.set_costs([((30, 1), 4.0)]).unwrap();
    let query = Query::new((0, 1), (59, 1)).partial(true).budget(Budget::steps(8));
    let mut route = Route::new(&map, query).unwrap();
    while route.step(&map).unwrap().is_some() {}
    assert_eq!((route.position(), route.status()), (Cell::new(59, 1), Status::Found));
    assert!(route.renewals() > 4);
}

#[test]
fn a_range_stops_in_zones_and_has_the_path_to_each_cell() {
    in_many_worlds(150, |world, random| {
        let (from, budget) = (world.map.likely_free_cell(random), random.random_range(0.0..12.0));
        let (walker, zone) = (world.walker(random, &[from]), world.map.rectangle(random, 5));
        let is_stop =
            |&at: &Cell| at != from && square(at, walker.size).any(|cell| zone.contains(&cell));
        let stops = Vec::from_iter(world.navigator.grid().cells().filter(is_stop));
        let lengths = world.navigator.grid().cells().zip(walker.lengths_stopping(from, &stops));
        let costs = lengths.filter_map(|(cell, length)| Some((cell, as_cost(length?))));
        let mut range =
            world.navigator.range_with_parents(from, budget, &walker.unit, &zone).unwrap();
        range.sort_by_key(|one| (one.cell.y, one.cell.x));
        assert!(
            range.iter().map(|one| (one.cell, one.cost)).eq(costs.filter(|one| one.1 <= budget))
        );
        for one in range.iter().filter(|one| one.cell != from) {
            let parent = range.iter().find(|other| Some(other.cell) == one.parent).unwrap();
            let is_last_move =
                |(to, length, _)| to == one.cell && parent.cost + as_cost(length) == one.cost;
            assert!(!stops.contains(&parent.cell) && walker.moves(parent.cell).any(is_last_move));
        }
    });
}

#[test]
fn the_nearest_free_cell_is_the_first_of_the_nearest() {
    in_many_worlds(200, |world, random| {
        let (at, walker) = (world.map.cell(random), world.walker(random, &[]));
        let free = world.navigator.grid().cells().filter(|&cell| walker.stands.is_free(cell));
        let nearest = free.min_by_key(|&cell| world.map.squared(at, cell));
        assert_eq!(world.navigator.nearest_free(at, &walker.unit), Ok(nearest));
    });
}

#[test]
fn a_path_that_follows_its_line_stays_within_a_cell_of_it() {
    let mut found = 0;
    for (seed, moves) in (0..).zip(Moves::ALL.repeat(12)) {
        let (random, mut grid) = (&mut seeded(seed), Grid::new(60, 60, moves).unwrap());
        let mut cell = || Cell::new(random.random_range(0..56), random.random_range(0..56));
        grid.block([(); 14].map(|()| cell()).into_iter().flat_map(|corner| square(corner, 4)))
            .unwrap();
        let (query, map) = (Query::new(cell(), cell()).follow_line(true), Navigator::new(grid));
        let path = map.find(&query).unwrap();
        found += u32::from(path.is_found());
        let centre = |cell: &Cell| moves.lattice().to_pixel(cell, [1.0; 2]);
        let line = Vec::from_iter(map.smooth(&query, &path).unwrap().iter().map(centre));
        for [x, y] in path.cells().skip(1).map(|cell| centre(&cell)) {
            let distance = |leg: &[[f64; 2]]| {
                let ([dx, dy], [u, v]) = (
                    [0, 1].map(|axis| leg[1][axis] - leg[0][axis]),
                    [x - leg[0][0], y - leg[0][1]],
                );
                let along = ((u * dx + v * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                (u - along * dx).hypot(v - along * dy)
            };
            assert!(line.windows(2).any(|leg| distance(leg) <= 1.0), "{moves} {x},{y} {line:?}");
        }
    }
    assert!(found > 70, "{found}");
}

#[test]
fn on_open_ground_the_index_turns_once_and_with_four_moves_cuts_staircases() {
    for moves in Moves::ALL {
        let (random, mut map) = (&mut seeded(1), Navigator::new(Grid::new(70, 70, moves).unwrap()));
        map.prepare();
        for _ in 0..30 {
            let [from, to] =
                [(); 2].map(|()| (random.random_range(20..50), random.random_range(20..50)));
            let path = map.path(from, to).unwrap();
            assert!(path.engine == Engine::Index && path.turns() <= 1, "{moves} {path:?}");
        }
    }
    let is_free = |Cell { x, y }| (x - 30).abs() + (y - 30).abs() > 20;
    let mut map = Navigator::new(Grid::from_fn(61, 61, Moves::Four, is_free).unwrap());
    map.prepare();
    assert!(map.path((9, 31), (51, 29)).unwrap().turns() <= 6);
}

#[test]
fn a_limit_on_cost_keeps_a_search_near_its_start() {
    for (moves, partial) in [(Moves::Eight, false), (Moves::Eight, true), (Moves::HexEvenQ, false)]
    {
        let mut map = Navigator::new(Grid::new(2000, 2000, moves).unwrap());
        map.block((1..2000).map(|y| (1003, y))).unwrap();
        let query = Query::new((1000, 1000), (1006, 1000)).max_cost(10.0).partial(partial);
        let path = map.find(&query).unwrap();
        assert_eq!((path.limit(), path.cost), (Some(Limit::Cost), partial.then_some(2.0)));
        assert!(path.counts.expanded < 700, "{path:?}");
    }
}

#[test]
fn the_small_cases_of_games() {
    let archer = drawn("S.#G./..#../..#../.....", Moves::Four);
    let in_range = Query::new((0, 0), (3, 0)).within(2.0);
    assert_eq!(archer.find(&in_range).unwrap().cost, Some(1.0));
    assert_eq!(archer.find(&in_range.in_sight(true)).unwrap().cost, Some(7.0));

    let site = drawn("..#./.#../#.../....", Moves::Eight);
    let beside = |from| site.find(&Query::new(from, (2, 1)).beside(true)).unwrap();
    assert_eq!((beside((0, 0)).status, beside((2, 1)).cost), (Status::Unreachable, Some(1.0)));

    let hexagons = drawn(".../.../...", Moves::HexOddR).path((0, 0), (1, 2)).unwrap();
    assert_eq!(
        (hexagons.cost, hexagons.waypoints.len(), hexagons.cells().count()),
        (Some(2.0), 2, 3)
    );
}

#[test]
fn what_cannot_be_served_is_refused_by_name_and_changes_nothing() {
    let mut map = drawn(".../.../...", Moves::HexOddR);
    for (unit, name) in [(Unit::new().size(2), "size"), (Unit::new().diagonal(1.5), "diagonal")] {
        let error = map.find(&Query::new((0, 0), (1, 1)).unit(unit)).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("hexagons"), "{error}");
    }
    let edits = [((0, 1), (1, 2), StepEdit::Block), ((0, 0), (1, 1), StepEdit::Block)];
    let no_side = |from: (i32, i32), to: (i32, i32)| {
        Err(GridError::NoSide { from: from.into(), to: to.into() })
    };
    assert_eq!(map.edit_steps(edits), no_side((0, 0), (1, 1)));
    assert!(!map.grid().has_step_rules());
    map.edit_steps([edits[0]]).unwrap();
    assert_eq!(map.grid().check_moves(Moves::Eight), no_side((0, 1), (1, 2)));
}

#[test]
fn steep_steps_are_those_that_rise_or_fall_too_far() {
    let grid = Grid::new(3, 1, Moves::Eight).unwrap();
    let steep = |drop| {
        grid.steep_steps(&[0.0, 1.0, 3.0], 1.0, drop)
            .unwrap()
            .into_iter()
            .map(|(from, to)| (from.x, to.x))
    };
    assert!(steep(f64::INFINITY).eq([(1, 2)]) && steep(1.0).eq([(1, 2), (2, 1)]));
}

#[test]
fn axial_coordinates_and_pixels_lead_back_to_their_cells() {
    let (random, size) = (&mut seeded(0), [24.0, 30.0]);
    for lattice in Moves::ALL.map(Moves::lattice).repeat(200) {
        let cell = Cell::new(random.random_range(-9..9), random.random_range(-9..9));
        assert_eq!(lattice.from_axial(lattice.to_axial(cell)), cell);
        assert_eq!(
            lattice.neighbours(cell).count(),
            if lattice == Lattice::Square { 4 } else { 6 }
        );
        for next in lattice.neighbours(cell) {
            assert_eq!(lattice.steps(cell, next), 1);
            let [from, to] = [cell, next].map(|cell| lattice.to_pixel(cell, size));
            let at = |share: f64| {
                lattice.from_pixel(
                    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])),
                    size,
                )
            };
            assert_eq!([at(0.0), at(0.49), at(0.51)], [cell, cell, next]);
        }
    }
}

#[test]
fn a_tile_of_arcs_is_what_its_cells_are() {
    in_many_worlds(80, |world, random| {
        let (unit, map) = (world.rules(random, &[]).0.unit(), &world.navigator);
        for arcs in [map.arcs(&unit).unwrap(), map.grid().arcs(&unit).unwrap()] {
            for corner in map.grid().cells().filter(|cell| cell.x % 8 == 0 && cell.y % 8 == 0) {
                let (free, steps) = arcs.tile(corner);
                for (place, steps) in (0..).zip(steps) {
                    let cell = corner + (place % 8, place / 8);
                    let expected = arcs.can_stand(cell).then(|| arcs.steps(cell));
                    assert_eq!(
                        (free >> place & 1 != 0, steps),
                        (expected.is_some(), expected.unwrap_or(0))
                    );
                }
            }
        }
    });
}
