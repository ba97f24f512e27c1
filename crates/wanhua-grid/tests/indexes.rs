//! The indexes, held to plain Dijkstra through every mix of unit, option, edit and capped repair.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{
    Cell, Engine, Grid, GridError, IndexState, Moves, Navigator, Query, SlicedSearch, Unit,
};
use wanhua_search::Budget;

use crate::common::world::{Class, World, as_cost, square};
use crate::common::{Oracle, seeded};

/// The queries that were checked, those that an index could have answered, and those that it did.
#[derive(Default)]
struct Tally {
    checked: u64,
    ready: u64,
    indexed: u64,
}

/// Asks many queries from one cell, for a walker who avoids, or pays more for, cells on its paths.
fn ask(world: &World, random: &mut ChaCha8Rng, tally: &mut Tally) {
    let (map, class) = (&world.map, world.prepared.choose(random).unwrap());
    let ends: Vec<Cell> = (0..24).map(|_| map.likely_free_cell(random)).collect();
    let path_to = |&to: &Cell| world.navigator.find(&Query::new(ends[0], to).unit(class.unit()));
    let beaten: Vec<Cell> =
        ends.iter().flat_map(|to| Vec::from_iter(path_to(to).unwrap().cells())).collect();
    let [avoid, surcharged] = [0.4, 0.25].map(|share| {
        let mut cells = Vec::new();
        for _ in 0..if random.random_bool(share) { random.random_range(1..12) } else { 0 } {
            let (first, (dx, dy)) = (
                *beaten.choose(random).unwrap_or(&ends[1]),
                *[(1, 0), (0, 1), (1, 1)].choose(random).unwrap(),
            );
            let line =
                (0..*[1, 1, 1, 2, 6].choose(random).unwrap()).map(|n| first + (n * dx, n * dy));
            cells.extend(line.filter(|&cell| map.is_free(cell)));
        }
        // A query spares its own ends, so no walker for all of them may avoid any.
        let is_near = |cell: &Cell, end: &Cell| {
            (0..4).contains(&(cell.x - end.x)) && (0..4).contains(&(cell.y - end.y))
        };
        cells.retain(|cell| share < 0.3 || !ends.iter().any(|end| is_near(cell, end)));
        cells
    });
    let walker = world.walker_of(class, &avoid, &surcharged, &[]);
    let lengths = walker.lengths(ends[0]);
    let is_ready = world.navigator.indexes().all(|index| index.state == IndexState::Ready);
    for place in 0..ends.len() {
        let goals = &ends[place..ends.len().min(place + [1, 1, 3, 1, 20, 1][(place + 3) % 6])];
        let query = Query::nearest(ends[0], goals).unit(walker.unit.clone());
        let path = world.navigator.find(&query).unwrap();
        let length =
            goals.iter().filter_map(|goal| lengths[(goal.y * map.width + goal.x) as usize]).min();
        assert_eq!(path.cost, length.map(as_cost), "{query:?}\n{path:?}\n{map}");
        assert_eq!(world.navigator.reaches(&query), Ok(path.is_found()));
        if path.is_found() {
            assert_eq!(Some(walker.walk(&path)), length, "{query:?}\n{path:?}\n{map}");
            assert!(path.waypoints[0] == ends[0] && goals.contains(path.waypoints.last().unwrap()));
        }
        tally.checked += 1;
        tally.ready += u64::from(is_ready);
        tally.indexed += u64::from(is_ready && path.engine == Engine::Index);
    }
}

/// A third of the worlds are plain or nearly so, and a third have a cost in every cell.
fn play(seed: u64, tally: &mut Tally) {
    let random = &mut seeded(seed);
    let longest = [20, 45, 45, 70, 130][seed as usize % 5];
    let mut world = World::new(Oracle::random(random, longest, Moves::ALL[seed as usize % 4]));
    world.navigator.set_memory_cap(1 << 30);
    if seed % 3 == 1 {
        let (least, spread) =
            (random.random_range(0.01..2.0), *[1.01, 4.0, 300.0].choose(random).unwrap());
        let costs = world
            .navigator
            .grid()
            .cells()
            .map(|cell| (cell, random.random_range(least..least * spread)));
        world.set_costs(costs.collect());
    }
    if !seed.is_multiple_of(3) {
        (world.has_costs, world.has_links) = (random.random_bool(0.7), random.random_bool(0.5));
    }
    world.prepare(Class::PLAIN);
    (0..random.random_range(0..3)).for_each(|_| world.prepare(Class::random(random, &world.map)));
    world.navigator.set_repair_steps(*[None, None, Some(0), Some(300)].choose(random).unwrap());
    for _ in 0..if longest > 60 { 6 } else { 14 } {
        ask(&world, random, tally);
        for _ in 0..random.random_range(1..6) {
            match random.random_range(0..20) {
                0 => world.set_free(&world.map.rectangle(random, 40), random.random_bool(0.8)),
                1 => world
                    .set_costs(vec![(world.map.cell(random), *[1.0, 3.0].choose(random).unwrap())]),
                _ => world.edit(random),
            }
            world.navigator.repair(1 << random.random_range(0..20));
        }
    }
}

fn play_until(queries: u64, first_seed: u64) {
    let (mut tally, mut seeds) = (Tally::default(), first_seed..);
    while tally.checked < queries {
        play(seeds.next().unwrap(), &mut tally);
    }
    let Tally { checked, ready, indexed } = tally;
    assert!(2 * ready > checked && 100 * indexed > 99 * ready, "{indexed} of {ready} of {checked}");
}

#[test]
fn every_mix_is_shortest_and_the_index_answers() {
    play_until(40_000, 0);
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_queries_are_shortest() {
    play_until(10_000_000, 1000);
}

fn open(side: usize) -> World {
    World::new(Oracle::drawn(&vec![".".repeat(side); side].join("/"), Moves::Eight))
}

#[test]
fn regions_full_of_links_are_split() {
    let (mut world, random, tally) = (open(40), &mut seeded(1), &mut Tally::default());
    world.navigator.set_memory_cap(1 << 30);
    for round in 0..2 {
        (0..500).for_each(|_| world.link(world.map.cell(random), world.map.cell(random), 9.0));
        if round == 0 {
            world.prepare(Class::PLAIN);
        }
        (0..10).for_each(|_| ask(&world, random, tally));
    }
    assert_eq!(tally.indexed, tally.checked);
}

#[test]
fn paths_longer_than_landmarks_can_hold_stay_shortest() {
    let random = &mut seeded(2);
    let mut map = Oracle::drawn(&vec![".".repeat(1500); 420].join("/"), Moves::Eight);
    for cell in map.grid().cells() {
        let is_gap = (cell.x < 10 && cell.y % 24 == 11) || (cell.x > 1490 && cell.y % 24 == 23);
        map.set(cell, is_gap || cell.y % 12 != 11 && random.random_bool(0.9));
    }
    let mut navigator = Navigator::new(map.grid());
    navigator.prepare();
    let from = (0..).map(|x| Cell::new(x, 5)).find(|&cell| map.is_free(cell)).unwrap();
    let (distances, mut longest) = (map.dijkstra(from), 0.0);
    for to in (0..40).map(|_| map.likely_free_cell(random)) {
        let path = navigator.path(from, to).unwrap();
        distances.assert_shortest(&path, to);
        assert_eq!(path.engine, Engine::Index);
        longest = path.cost.unwrap_or(0.0).max(longest);
    }
    assert!(longest > 45_000.0, "{longest}");
}

#[test]
fn a_prepared_map_carries_on_through_its_first_cost_and_link_within_the_cap() {
    let mut map = open(200).navigator;
    map.prepare();
    map.set_repair_steps(Some(1000));
    let answer =
        |map: &Navigator| map.path((0, 0), (199, 0)).map(|path| (path.cost.unwrap(), path.engine));
    let state = |map: &Navigator| map.indexes().next().unwrap().state;

    map.set_costs([((100, 0), 0.5)]).unwrap();
    assert_eq!((state(&map), answer(&map)), (IndexState::Pending, Ok((198.5, Engine::Flood))));
    let slices = (0..).take_while(|_| map.repair(1000) == wanhua_grid::Repair::Pending).count();
    assert!(slices > 50, "{slices}");
    assert_eq!((state(&map), answer(&map)), (IndexState::Ready, Ok((198.5, Engine::Index))));

    map.set_repair_steps(None);
    map.link((1, 0), (198, 0), 3.0).unwrap();
    assert_eq!(answer(&map), Ok((5.0, Engine::Index)));
    map.unlink((1, 0), (198, 0)).unwrap();
    map.set_costs([((100, 0), 1.0)]).unwrap();
    assert_eq!(answer(&map), Ok((199.0, Engine::Index)));
}

#[test]
fn a_total_too_great_for_the_index_goes_to_a_search() {
    let mut map = open(60).navigator;
    map.set_costs(map.grid().cells().filter(|cell| cell.x > 10).map(|cell| (cell, 1e6))).unwrap();
    map.prepare();
    let answer = |x| map.path((0, 0), (x, 0)).map(|path| (path.cost.unwrap(), path.engine));
    assert_eq!(answer(13), Ok((3e6 + 10.0, Engine::Index)));
    assert_eq!(answer(59), Ok((49e6 + 10.0, Engine::Flood)));
}

/// A room whose only door is of kind 1, and a link far from it.
fn with_locked_room() -> (Navigator, Unit) {
    let mut map = open(300).navigator;
    map.block((0..=8).flat_map(|along| [(along, 8), (8, along)]).filter(|&at| at != (8, 4)))
        .unwrap();
    map.set_kinds([((8, 4), 1)]).unwrap();
    map.link((200, 200), (250, 20), 1.0).unwrap();
    (map, Unit::new().price(1, f64::INFINITY))
}

#[test]
fn a_prepared_unit_knows_what_it_cannot_reach_with_no_search() {
    let (mut map, unit) = with_locked_room();
    map.prepare_unit(&unit).unwrap();
    let ask = |map: &Navigator, from, to| {
        let path = map.find(&Query::new(from, to).unit(unit.clone())).unwrap();
        (path.is_found(), path.counts.expanded > 0)
    };
    assert_eq!([ask(&map, (2, 2), (150, 99)), ask(&map, (150, 99), (2, 2))], [(false, false); 2]);
    map.link((3, 3), (40, 40), 1.0).unwrap();
    assert_eq!(
        [ask(&map, (2, 2), (150, 99)), ask(&map, (150, 99), (2, 2))],
        [(true, true), (false, false)]
    );
    map.block([(3, 3)]).unwrap();
    assert_eq!(ask(&map, (2, 2), (150, 99)), (false, false));
}

#[test]
fn any_other_unit_stops_once_either_end_is_shut_in() {
    let (mut map, unit) = with_locked_room();
    for round in 0..2 {
        for (from, to) in [((2, 2), (150, 99)), ((150, 99), (2, 2))] {
            for query in [Query::new(from, to), Query::new(from, to).partial(true)] {
                let path = map.find(&query.unit(unit.clone())).unwrap();
                assert!(!path.is_found() && path.counts.expanded < 8000, "{round}: {path:?}");
            }
        }
        // With no link, the flood answers.
        map.unlink((200, 200), (250, 20)).unwrap();
    }
}

#[test]
fn units_share_what_they_can_and_give_it_back() {
    let mut map = open(200).navigator;
    let (big, priced) = (Unit::new().size(2), Unit::new().size(2).price(7, 3.0));
    map.prepare_unit(&big).unwrap();
    let alone = map.index_bytes();
    map.prepare_unit(&priced).unwrap();
    assert_eq!((map.index_bytes(), map.indexes().count(), map.is_prepared()), (alone, 2, false));
    assert!(map.unprepare(&big) && !map.unprepare(&big) && map.unprepare(&priced));
    assert_eq!(map.index_bytes(), 0);

    let mut small = open(4).navigator;
    let refusal =
        (1..).find_map(|cost| small.prepare_unit(&Unit::new().price(1, cost.into())).err());
    small.prepare();
    assert_eq!(
        (refusal, small.indexes().count()),
        (Some(GridError::TooManyPrepared), Navigator::MAX_PREPARED)
    );
}

#[test]
fn an_index_that_an_edit_pushes_past_its_cap_says_so() {
    let mut map = open(100).navigator;
    map.set_memory_cap(400_000);
    map.prepare();
    assert!(map.is_prepared());
    map.set_costs([((50, 50), 0.5)]).unwrap();
    assert_eq!(map.indexes().next().unwrap().state, IndexState::TooLarge);
    assert!(!map.is_prepared() && !map.is_repair_pending());
    assert_eq!(map.distance((0, 50), (99, 50)), Ok(Some(98.5)));
}

#[test]
fn a_player_in_the_only_door_costs_no_search_of_the_map() {
    let (mut world, random) = (open(400), &mut seeded(3));
    let walls: Vec<Cell> =
        (0..16_000).map(|_| world.map.cell(random)).filter(|at| at.x.max(at.y) > 40).collect();
    world.set_free(&walls, false);
    world.set_free(
        &Vec::from_iter((0..=20).flat_map(|n| [Cell::new(n, 20), Cell::new(20, n)])),
        false,
    );
    world.set_free(&[Cell::new(20, 9), Cell::new(30, 30)], true);
    world.prepare(Class::PLAIN);
    for _ in 0..2 {
        let query = Query::new((30, 30), (3, 4)).unit(Unit::new().avoid([(20, 9)]));
        for (partial, end) in [(false, None), (true, Some(&Cell::new(3, 21)))] {
            let path = world.navigator.find(&query.clone().partial(partial)).unwrap();
            assert_eq!((path.engine, path.waypoints.last()), (Engine::Index, end));
            assert!(path.counts.expanded < 2000, "{path:?}");
        }
        world.set_costs(vec![(Cell::new(30, 31), 0.5)]);
    }
}

#[test]
fn buildings_that_come_and_go_leave_the_index_small() {
    for (side, moves) in [(70, Moves::Eight), (128, Moves::Eight), (128, Moves::Four)] {
        let (mut map, random) =
            (Navigator::new(Grid::new(side, side, moves).unwrap()), &mut seeded(4));
        map.set_costs([((0, 0), 0.5)]).unwrap();
        map.prepare();
        let (fresh, mut standing, mut most) = (map.index_bytes(), VecDeque::new(), 0);
        for _ in 0..300 {
            let [x, y] = [(); 2].map(|()| random.random_range(0..side as i32 - 6));
            standing.push_back(Cell::new(x, y));
            map.block(square(Cell::new(x, y), 6)).unwrap();
            if standing.len() > 20 {
                map.open(square(standing.pop_front().unwrap(), 6)).unwrap();
            }
            most = most.max(map.index_bytes());
        }
        assert!(map.is_prepared() && most < fresh / 2 * 3, "{side}: {fresh} grew to {most}");
    }
}

#[test]
fn one_unit_does_no_harm_to_the_index_of_another() {
    let (mut map, priced) = (open(200).navigator, Unit::new().price(1, 3.0));
    let states = |map: &Navigator| Vec::from_iter(map.indexes().map(|index| index.state));
    map.prepare();
    map.prepare_unit(&priced).unwrap();
    assert_eq!(map.prepare_unit_while(&priced, || false), Ok(false));
    assert_eq!(states(&map), [IndexState::Ready]);

    for cost in [1.0, 0.5] {
        map.set_costs([((9, 9), cost)]).unwrap();
        map.set_memory_cap(1000);
        map.prepare();
        map.set_memory_cap(1 << 30);
        map.prepare_unit(&priced).unwrap();
        let path = map.find(&Query::new((0, 0), (99, 70)).unit(priced.clone())).unwrap();
        assert_eq!((states(&map)[1], path.engine), (IndexState::Ready, Engine::Index));
    }
}

#[test]
fn a_player_in_the_open_is_passed_with_no_search() {
    let mut map = open(100).navigator;
    map.prepare();
    let plain = map.path((0, 0), (90, 30)).unwrap();
    let players = [plain.cells().nth(10).unwrap(), plain.cells().nth(70).unwrap()];
    let path = map.find(&Query::new((0, 0), (90, 30)).unit(Unit::new().avoid(players))).unwrap();
    assert_eq!((path.cost, path.engine, path.counts.expanded), (plain.cost, Engine::Index, 0));
    assert!(path.cells().all(|cell| !players.contains(&cell)));
}

/// Open ground, but for one cell of road in the far corner.
fn open_ground_with_a_road(side: i32, moves: Moves) -> Navigator {
    let mut navigator = Navigator::new(Grid::new(side as usize, side as usize, moves).unwrap());
    navigator.set_costs([((side - 1, side - 1), 0.5)]).unwrap();
    navigator.prepare();
    navigator
}

#[test]
fn a_path_over_even_ground_does_not_turn_at_the_borders_of_regions() {
    let cases = [(Moves::Eight, (50, 57), (3, 67)), (Moves::Four, (27, 39), (71, 4))];
    for (moves, from, to) in cases {
        let path = open_ground_with_a_road(96, moves).path(from, to).unwrap();
        assert_eq!((path.engine, path.waypoints.len()), (Engine::Index, 3), "{path:?}");
    }
}

#[test]
fn a_long_query_of_the_index_gives_way_under_a_small_budget() {
    let navigator = open_ground_with_a_road(320, Moves::Eight);
    let query = Query::new((3, 40), (300, 200)).unit(Unit::new().avoid((0..319).map(|y| (160, y))));
    let whole = navigator.find(&query).unwrap();
    assert!(whole.engine == Engine::Index && whole.counts.expanded > 3000, "{whole:?}");

    assert!(navigator.find(&query.clone().budget(Budget::steps(10))).unwrap().limit().is_some());
    let mut search = SlicedSearch::new(query);
    assert!(search.advance(&navigator, 10).unwrap().limit().is_some());
    assert_eq!(search.advance(&navigator, 100_000).unwrap(), whole);
}

#[test]
fn a_diagonal_makes_no_other_unit_where_there_are_four_moves() {
    let mut navigator = Navigator::new(Grid::new(30, 30, Moves::Four).unwrap());
    navigator.prepare();
    let path = navigator.find(&Query::new((0, 0), (20, 9)).unit(Unit::new().diagonal(1.0)));
    assert_eq!(path.map(|path| (path.engine, path.cost)), Ok((Engine::Index, Some(29.0))));
}
