//! What lasts from frame to frame while the map changes: sliced searches, live fields and routes.

use rand::RngExt;
use wanhua_grid::{
    Algorithm, Batch, Cell, Engine, Grid, LiveField, Moves, Navigator, Path, Planner, Query,
    Repair, Route, SlicedSearch, Unit,
};
use wanhua_search::{Limit, Promise, Status, Strategy};

use crate::common::questions::{Ask, answered, in_many_worlds};
use crate::common::seeded;
use crate::common::world::{World, as_cost, rounded};

fn seeds(usual: u64) -> u64 {
    std::env::var("WANHUA_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn a_sliced_search_ends_with_a_true_answer_while_edits_go_on() {
    let (mut proved, mut settled, mut jumped) = (0, 0, 0);
    in_many_worlds(seeds(400), |world, random| {
        let mut ask = Ask::random(world, random);
        // These would be answered by the index, or by A*.
        world.navigator.unprepare(&ask.rules.0.unit());
        ask.rules.2.retain(|_| world.has_costs);
        let algorithm = if random.random() { Algorithm::Auto } else { Strategy::Astar.into() };
        let mut search = SlicedSearch::new(answered(world, &ask).query.algorithm(algorithm));
        let (door, steps) = (world.map.cell(random), random.random_range(1..12));
        for slice in 0.. {
            assert!(slice < 5000, "it does not end");
            let path = search.advance(&world.navigator, steps).unwrap();
            if path.limit() != Some(Limit::Steps) {
                answered(world, &ask).assert_answered(&path);
                let was_edited = slice > 1 && search.restarts() == 0;
                proved += u32::from(was_edited && path.promise == Promise::Shortest);
                jumped += u32::from(was_edited && path.engine == Engine::Jps);
                settled += u32::from(path.promise == Promise::AnyPath);
                break;
            }
            world.edit_cell(random, door);
            if random.random_bool(0.3) {
                world.edit_lightly(random);
            }
        }
    });
    assert!(proved > 50 && settled > 20 && jumped > 5, "{proved} {settled} {jumped}");
}

#[test]
fn one_edit_leaves_a_sliced_search_its_shortest_path() {
    let mut search = SlicedSearch::new(Query::new((0, 0), (0, 0)));
    in_many_worlds(seeds(150), |world, random| {
        let ask = Ask::random(world, random);
        search.set_query(answered(world, &ask).query);
        search.advance(&world.navigator, 3).unwrap();
        world.edit(random);
        let mut slices = std::iter::repeat_with(|| search.advance(&world.navigator, 3).unwrap());
        let path = slices.find(|path| path.limit() != Some(Limit::Steps)).unwrap();
        assert_eq!(path.promise, Promise::Shortest);
        answered(world, &ask).assert_answered(&path);
    });
}

/// Walls across the map at every tenth column, with a gap at the top and the bottom by turns.
fn winding(side: i32) -> Navigator {
    let is_free = |Cell { x, y }| x % 10 != 9 || y == if x % 20 == 9 { side - 1 } else { 0 };
    Navigator::new(Grid::from_fn(side as usize, side as usize, Moves::Eight, is_free).unwrap())
}

/// The answer, the slices and the restarts of a search while a door toggles after every slice.
fn search_by_door(
    mut map: Navigator,
    query: &Query,
    door: Option<(i32, i32)>,
    steps: u64,
) -> (Path, u32, u64) {
    let mut search = SlicedSearch::new(query.clone());
    for slice in 1..10_000 {
        let path = search.advance(&map, steps).unwrap();
        if path.limit().is_none() {
            assert!(path.cells().all(|cell| map.grid().is_free(cell)));
            return (path, slice, search.restarts());
        }
        map.edit(door.map(|door| (door, !map.grid().is_free(door)))).unwrap();
    }
    panic!("it does not end");
}

#[test]
fn a_far_door_costs_a_sliced_search_nothing_and_a_near_one_little() {
    for (algorithm, steps) in [(Algorithm::Jps, 1), (Strategy::Astar.into(), 50)] {
        let query = Query::new((0, 0), (45, 30)).algorithm(algorithm);
        let (alone, slices, _) = search_by_door(winding(300), &query, None, steps);
        assert!(slices > 8);
        let mut far = winding(3000);
        far.block((0..3000).map(|x| (x, 300))).unwrap();
        let far_query = Query::new((0, 0), (5, 290)).algorithm(algorithm);
        let (path, _, restarts) = search_by_door(far, &far_query, Some((2990, 2990)), 1);
        assert_eq!((path.promise, restarts), (Promise::Shortest, 0));
        for door in [(9, 5), (19, 200), (5, 100), (39, 150)] {
            let (path, taken, _) = search_by_door(winding(300), &query, Some(door), steps);
            assert!(path.is_found() && taken <= 2 * slices, "{door:?}: {taken} for {slices}");
            assert!(path.promise == Promise::AnyPath || path.cost <= alone.cost);
        }
    }
}

#[test]
fn a_link_that_comes_and_goes_does_not_lengthen_a_search_or_its_slices() {
    let query = Query::new((0, 0), (45, 30)).algorithm(Strategy::Astar);
    let (mut map, mut search) = (winding(150), SlicedSearch::new(query.clone()));
    let slices = search_by_door(winding(150), &query, None, 100).1;
    for slice in 1..slices {
        assert_eq!(search.advance(&map, 100).unwrap().counts.expanded, u64::from(100 * slice));
        if !map.unlink((148, 148), (147, 147)).unwrap() {
            map.link((148, 148), (147, 147), 1.0).unwrap();
        }
    }
    let path = search.advance(&map, 100).unwrap();
    assert!(path.is_found() && path.promise == Promise::AnyPath);
}

#[test]
fn a_live_field_is_mended_to_what_a_new_one_would_be() {
    let (mut mending, mut filling) = (0, 0);
    in_many_worlds(seeds(120), |world, random| {
        let cells: Vec<Cell> =
            (0..random.random_range(1..4)).map(|_| world.map.cell(random)).collect();
        let sources: Vec<_> =
            cells.iter().map(|&cell| (cell, f64::from(random.random_range(-9..9)))).collect();
        let (class, avoid, surcharged) = world.rules(random, &cells);
        let unit = world.walker_of(&class, &avoid, &surcharged, &cells).unit;
        let most = if random.random_bool(0.3) { 6.25 } else { f64::INFINITY };
        let mut live =
            LiveField::new(&world.navigator, sources.clone(), unit.clone(), most).unwrap();
        for round in 0..6 {
            while random.random_bool(0.4) {
                live.advance(&world.navigator, random.random_range(0..40)).unwrap();
                world.edit_lightly(random);
            }
            let walker = world.walker_of(&class, &avoid, &surcharged, &cells);
            let check_moves = |live: &LiveField, is_exact: bool| {
                let mut cells = world.navigator.grid().cells();
                let visit = |cost: Option<f64>, next: Option<Cell>| {
                    let (from, Some(next)) = (cells.next().unwrap(), next) else { return };
                    let step = is_exact.then(|| rounded(cost.unwrap() - live.cost(next).unwrap()));
                    let is_move =
                        |(to, length, _)| to == next && step.is_none_or(|step| step == length);
                    assert!(walker.stands.is_free(from) && walker.moves(from).any(is_move));
                };
                live.read(&world.navigator, world.navigator.grid().cells(), visit).unwrap();
            };
            check_moves(&live, false);
            let slices = std::iter::repeat_with(|| live.advance(&world.navigator, 10).unwrap());
            *(if round == 0 { &mut filling } else { &mut mending }) +=
                slices.take_while(|&repair| repair == Repair::Pending).count();
            check_moves(&live, true);
            let fresh = world.navigator.field(sources.clone(), &unit).unwrap();
            let frozen = live.clone().freeze();
            for (cell, cost) in world.navigator.grid().cells().zip(frozen.costs()) {
                assert_eq!([cost, frozen.cost(cell)], [live.cost(cell); 2]);
                assert!(cost.is_some() || frozen.next(cell).is_none());
                assert_eq!(
                    live.cost(cell),
                    fresh.cost(cell).filter(|&cost| cost <= most + 1e-6),
                    "{cell}"
                );
            }
            let cell = world.map.cell(random);
            world.edit_cell(random, cell);
        }
    });
    assert!(mending < 5 * filling, "{mending} slices of five mendings, {filling} of a filling");
}

#[test]
fn mending_a_field_behind_a_far_pillar_takes_few_steps() {
    let mut map = Navigator::new(Grid::new(300, 300, Moves::Eight).unwrap());
    let mut field = LiveField::new(&map, [((0, 0), 0.0)], Unit::new(), f64::INFINITY).unwrap();
    assert_eq!(field.clone().freeze().costs().flatten().count(), 0);
    assert_eq!(field.advance(&map, 45_000), Ok(Repair::Pending));
    assert_eq!(field.advance(&map, 46_000), Ok(Repair::Done));
    map.block([(280, 0)]).unwrap();
    assert!(field.is_pending(&map));
    assert_eq!(field.advance(&map, 2000), Ok(Repair::Done));
    assert_eq!(field.cost((299, 0)), map.distance((299, 0), (0, 0)).unwrap());
}

#[test]
fn a_route_is_woken_just_when_an_edit_affects_it() {
    let (mut kept, mut renewed, mut left_short) = (0, 0, 0);
    in_many_worlds(seeds(300), |world, random| {
        let mut ask = Ask::random(world, random);
        // The cells that a unit does not avoid would change as it moves, and so would its limit.
        ask.rules.1.clear();
        ask.further.max_cost = f64::INFINITY;
        let mut route = Route::new(&world.navigator, answered(world, &ask).query).unwrap();
        for _ in 0..8 {
            let old = route.path();
            let cost = |world: &_| {
                (!old.waypoints.is_empty()).then(|| answered(world, &ask).walker.walk(&old))
            };
            let old_cost = cost(world);
            (0..random.random_range(1..3)).for_each(|_| world.edit_lightly(random));
            let (question, is_woken) =
                (answered(world, &ask), route.review(&world.navigator).unwrap());
            if !is_woken {
                assert!(
                    cost(world) <= old_cost && route.status() == question.expected.0,
                    "{route:?}\n{}",
                    world.map
                );
                let end = old.waypoints.last().filter(|_| route.status() == Status::Partial);
                assert!(end.is_none_or(|end| question.expected.2.contains(end)));
                *(if route.status() == Status::Found { &mut kept } else { &mut left_short }) += 1;
            } else if random.random() {
                route.refresh(&world.navigator).unwrap();
                assert_eq!(route.status(), question.expected.0);
                renewed += 1;
            }
            assert!(route.cells().eq(route.path().cells().skip(1)));
            if let Some(next) = route.step_if_open(&world.navigator).unwrap() {
                assert!(question.walker.moves(ask.from).any(|(to, ..)| to == next));
                ask.from = next;
            }
            route.refresh(&world.navigator).unwrap();
        }
    });
    assert!(
        kept > 2 * renewed && renewed > 100 && left_short > 500,
        "{kept} {renewed} {left_short}"
    );
}

#[test]
fn a_route_at_a_forbidden_door_sleeps_through_far_edits() {
    let mut map = winding(60);
    map.set_kinds([((29, 59), 1)]).unwrap();
    let query =
        Query::new((0, 0), (55, 30)).partial(true).unit(Unit::new().price(1, f64::INFINITY));
    let mut route = Route::new(&map, query).unwrap();
    while route.step(&map).unwrap().is_some() {}
    for free in [false, true] {
        map.edit([((3, 40), free)]).unwrap();
        map.set_costs([((14, 7), if free { 0.5 } else { 3.0 })]).unwrap();
        assert_eq!(route.review(&map), Ok(false));
    }
    map.set_kinds([((29, 59), 0)]).unwrap();
    assert!(route.refresh(&map).unwrap() && route.status() == Status::Found);
}

#[test]
fn a_route_is_not_confused_by_a_clone_with_other_edits() {
    let mut map = Navigator::new(Grid::new(5, 2, Moves::Four).unwrap());
    let mut twin = map.clone();
    map.block([(4, 1)]).unwrap();
    twin.block([(1, 0)]).unwrap();
    let mut route = Route::new(&map, Query::new((0, 0), (4, 0))).unwrap();
    assert_eq!(route.step(&twin), Ok(Some(Cell::new(0, 1))));
}

#[test]
fn a_planner_is_exact_in_any_slices_with_or_without_a_field() {
    let mut shared = 0;
    in_many_worlds(seeds(150), |world, random| {
        let (mut ask, mut planner) = (Ask::random(world, random), Planner::default());
        for _ in 0..6 {
            ask.from = world.map.likely_free_cell(random);
            let (question, others) = (answered(world, &ask), random.random_range(0..2) * 1000);
            let steps = if random.random() { u64::MAX } else { 8 };
            let find =
                || planner.find(&world.navigator, &question.query, others, &mut { steps }, || true);
            let path = std::iter::repeat_with(find).find_map(Result::unwrap).unwrap();
            assert_eq!(path.promise, Promise::Shortest);
            question.assert_answered(&path);
            shared += u32::from(path.engine == Engine::Flood && path.counts.expanded == 0);
            world.edit_lightly(random);
        }
    });
    assert!(shared > 500, "{shared}");
}

#[test]
fn queries_for_one_goal_learn_from_each_other_and_stay_exact() {
    let mut expanded = [0; 2];
    for seed in 0..seeds(60) {
        let random = &mut seeded(seed);
        let mut world = World::random(random, 110);
        world.set_costs(vec![(Cell::new(0, 0), 2.0)]);
        let (mut ask, mut planner) = (Ask::random(&world, random), Planner::default());
        ask.rules.1.clear();
        world.navigator.set_repair_steps(None);
        world.prepare(ask.rules.0.clone());
        for round in 0..24 {
            ask.from = world.map.likely_free_cell(random);
            let (question, navigator) = (answered(&world, &ask), &world.navigator);
            let path = planner.find(navigator, &question.query, 1, &mut { u64::MAX }, || true);
            let path = path.unwrap().unwrap();
            question.assert_answered(&path);
            expanded[0] += path.counts.expanded;
            expanded[1] += navigator.find(&question.query).unwrap().counts.expanded;
            match round {
                11 => world.edit(random),
                // A new index has other numbers for its gates.
                17 => world.prepare(ask.rules.0.clone()),
                _ => {}
            }
        }
    }
    assert!(expanded[0] < expanded[1] / 10 * 9, "{expanded:?}");
}

#[test]
fn a_batch_that_shares_gives_paths_as_short() {
    let mut shared = [0; 2];
    in_many_worlds(seeds(40), |world, random| {
        let (ask, is_by_start) = (Ask::random(world, random), random.random());
        let cells = std::iter::repeat_with(|| world.map.likely_free_cell(random)).take(70);
        let ends = cells.map(|cell| if is_by_start { (ask.from, cell) } else { (cell, ask.from) });
        let questions = Vec::from_iter(
            ends.map(|(from, to)| answered(world, &Ask { from, goals: vec![to], ..ask.clone() })),
        );
        let queries = Vec::from_iter(questions.iter().map(|question| question.query.clone()));
        let apart = world.navigator.find_all(&queries).unwrap();
        let batch = Batch { share: true, ..Batch::default() };
        let together = world.navigator.find_batch(70, |at| queries[at].clone(), batch, || true);
        for ((question, apart), together) in
            questions.iter().zip(apart).zip(together.unwrap().unwrap())
        {
            assert_eq!(apart, world.navigator.find(&question.query).unwrap());
            assert_eq!(together.cost, question.expected.1.map(as_cost));
            question.assert_answered(&together);
            shared[usize::from(is_by_start)] += u32::from(together != apart);
        }
    });
    assert!(shared.iter().all(|&count| count > 200), "{shared:?}");
}

#[test]
fn edits_keep_a_digest_as_a_fresh_look_would_find_it() {
    in_many_worlds(30, |world, random| {
        let (grid, before) = (world.navigator.grid(), world.navigator.grid().digest());
        let mut fresh =
            Grid::from_fn(grid.width(), grid.height(), grid.moves(), |cell| grid.is_free(cell))
                .unwrap();
        fresh.set_costs(grid.cells().map(|cell| (cell, grid.cost(cell).unwrap()))).unwrap();
        fresh.set_kinds(grid.cells().map(|cell| (cell, grid.kind(cell).unwrap()))).unwrap();
        grid.links().for_each(|(from, to, cost)| fresh.link(from, to, cost).unwrap());
        fresh.set_step_rules(grid.step_rules()).unwrap();
        assert_eq!(fresh.digest(), before);
        let cell = world.map.cell(random);
        for is_same in [false, true] {
            world.set_free(&[cell], !world.map.is_free(cell));
            assert_eq!(world.navigator.grid().digest() == before, is_same);
        }
    });
}
