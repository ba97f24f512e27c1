//! The work of a tick is capped and shared out fairly, and agents are led round what they cannot push.

use rand::RngExt;
use wanhua_crowd::{Agent, AgentState, Crowd, Goal};
use wanhua_grid::{Cell, Grid, Moves, Unit};

use crate::common::game::Game;
use crate::common::*;

fn stay(x: i32, y: i32) -> Goal {
    Goal::Stay(Cell::new(x, y))
}

#[test]
fn under_a_cap_agents_set_out_a_few_at_a_time_in_the_order_of_their_goals() {
    let mut crowd = Crowd::new(&Grid::new(300, 400, Moves::Four).unwrap()).unwrap();
    crowd.set_tick_steps(Some(1000));
    (0..200).for_each(|row| _ = crowd.join((0, 2 * row), Goal::Steered).unwrap());
    let order = Vec::from_iter((0..200).map(|turn| turn * 77 % 200));
    order.iter().for_each(|&agent| crowd.set_goal(agent, stay(299, 2 * agent as i32)).unwrap());
    let mut under_way = 0;
    while under_way < 200 {
        let mut moved = Vec::from_iter(crowd.tick().moved.into_iter().map(|moved| moved.0));
        moved.sort_by_key(|agent| order.iter().position(|own| own == agent));
        // No path costs fewer than 32 steps.
        assert!(moved.len() <= under_way + 1000 / 32 && moved == order[..moved.len()]);
        assert_eq!(crowd.waiting(), 200 - moved.len());
        assert!(crowd.ticks() < 100);
        under_way = moved.len();
    }
}

#[test]
fn a_search_that_outlasts_many_ticks_ends_and_a_busy_crowd_builds_its_index() {
    let random = &mut random(1);
    let mut game = Game::new(maze(random, 101, 40).with_moves(Moves::Eight), None);
    game.crowd.set_tick_steps(Some(400));
    let tasks = some_tasks(random, game.map.grid(), 100);
    let agents =
        Vec::from_iter(tasks.iter().map(|task| Agent::new(task.start, Goal::Exit(task.goal))));
    game.crowd.join(&mut game.map, &agents).unwrap();
    assert!(game.tick().moved.len() < 3 && game.crowd.index_bytes() == 0);
    assert!(
        (0..8000)
            .any(|_| !game.crowd.tick(&mut game.map).arrived.is_empty() && game.crowd.is_empty())
    );
    assert!(game.crowd.index_bytes() > 0);
    assert_eq!(game.map.indexes().count(), 0, "the crowd's index is its own");
}

#[test]
fn a_crowd_builds_no_index_that_the_map_has() {
    let mut game = Game::new(noise(&mut random(2), 60, 60, 0.1), None);
    game.map.prepare();
    game.crowd.prepare(&mut game.map);
    assert_eq!(game.crowd.index_bytes(), 0);
    let mut other = Game {
        crowd: wanhua_crowd::Agents::new(&mut game.map, Some(Moves::Eight)).unwrap(),
        ..game
    };
    other.crowd.prepare(&mut other.map);
    assert!(other.crowd.index_bytes() > 0);
}

#[test]
fn an_index_of_the_crowds_own_stays_true_through_edits_of_every_sort() {
    let mut trips = 0;
    for seed in 0..150 {
        let random = &mut random(seed);
        let mut game = Game::random(random, 20);
        let unit = game.unit(random);
        let mut own =
            wanhua_grid::UnitIndex::new(&mut game.map, game.crowd.moves(), unit.clone()).unwrap();
        for _ in 0..20 {
            for _ in 0..random.random_range(0..6) {
                let sort = random.random_range(if seed % 2 == 0 { 5 } else { 0 }..8);
                game.edit(random, sort);
            }
            own.follow_edits(&mut game.map);
            own.repair(&mut game.map, if random.random_bool(0.7) { u64::MAX } else { 50 }, true);
            let query =
                wanhua_grid::Query::new(game.cell(random), game.cell(random)).unit(unit.clone());
            let path = own.ask(&mut game.map, |map, _| map.find(&query).unwrap());
            let plain = game.map.grid().clone().with_moves(game.crowd.moves());
            let oracle = query.algorithm(wanhua_search::Strategy::Dijkstra);
            assert_eq!(
                path.cost,
                wanhua_grid::Searcher::new().find(&plain, &oracle).unwrap().cost,
                "seed {seed}"
            );
            trips += usize::from(path.is_found() && path.engine == wanhua_grid::Engine::Index);
        }
    }
    assert!(trips > 500, "{trips}");
}

#[test]
fn an_agent_on_its_way_takes_a_door_that_opens() {
    let mut crowd = Crowd::new(
        &Grid::from_fn(100, 100, Moves::Four, |cell| cell.x != 90 || cell.y == 99).unwrap(),
    )
    .unwrap();
    crowd.join((0, 0), stay(99, 0)).unwrap();
    crowd.tick();
    let at = crowd.cell(0).unwrap();
    crowd.open([(90, 0)]).unwrap();
    assert_eq!((1..300).find(|_| !crowd.tick().arrived.is_empty()), Some(99 - at.x + at.y));
}

#[test]
fn agents_take_a_far_door_while_a_player_stands_in_the_near_one() {
    for size in [1, 2] {
        let is_free = |Cell { x, y }| x != 20 || (y % 150) / size == 0;
        let mut game = Game::new(Grid::from_fn(40, 160, Moves::Four, is_free).unwrap(), None);
        let unit = Unit::new().size(size as u32);
        let walkers = (0..5).map(|row| Agent {
            unit: unit.clone(),
            ..Agent::new((0, 3 * row), Goal::Exit(Cell::new(35, 0)))
        });
        let agents =
            Vec::from_iter([Agent::new((20, 0), Goal::Steered)].into_iter().chain(walkers));
        game.crowd.join(&mut game.map, &agents).unwrap();
        (0..450).for_each(|_| drop(game.tick()));
        assert_eq!(game.crowd.len(), 1, "size {size}");
    }
}

#[test]
fn agents_in_traffic_keep_off_ground_that_would_hold_them_up() {
    // A road five wide, between fields that cost 50.
    let mut grid = Grid::new(120, 15, Moves::Four).unwrap();
    grid.set_costs(grid.cells().filter(|cell| cell.y / 5 != 1).map(|cell| (cell, 50.0))).unwrap();
    let mut game = Game::new(grid, Moves::Eight);
    let ends = (0..40).map(|n| (Cell::new(n / 5, 5 + n % 5), Cell::new(119 - n / 5, 5 + n % 5)));
    let agents = Vec::from_iter(ends.flat_map(|(west, east)| {
        [Agent::new(west, Goal::Exit(east)), Agent::new(east, Goal::Exit(west))]
    }));
    game.crowd.join(&mut game.map, &agents).unwrap();
    let steps = Vec::from_iter((0..300).flat_map(|_| game.tick().moved));
    let off_the_road = steps.iter().filter(|step| step.1.y / 5 != 1).count();
    assert!(
        game.crowd.is_empty() && off_the_road < 20,
        "{} left, {off_the_road}",
        game.crowd.len()
    );
}

#[test]
fn a_group_of_three_sizes_and_many_speeds_goes_through_a_gap_and_comes_to_rest() {
    for (seed, moves) in [Moves::Four, Moves::Eight].into_iter().cycle().take(6).enumerate() {
        let (random, goal) = (&mut random(seed as u64), Cell::new(60, 20));
        let mut grid =
            Grid::from_fn(85, 40, moves, |Cell { x, y }| x != 30 || (17..23).contains(&y)).unwrap();
        grid.set_costs(
            grid.cells().filter(|cell| (cell.x / 5 + cell.y / 4) % 4 == 0).map(|cell| (cell, 3.0)),
        )
        .unwrap();
        let mut game = Game::new(grid, moves);
        while game.crowd.len() < 60 {
            let (at, speed) = (
                (random.random_range(0..25), random.random_range(0..40)),
                random.random_range(0.25..1.0),
            );
            let unit = Unit::new().size(1 + game.crowd.len() as u32 % 3);
            drop(
                game.crowd.join(
                    &mut game.map,
                    &[Agent { speed, unit, ..Agent::new(at, Goal::Stay(goal)) }],
                ),
            );
        }
        (0..1200).for_each(|_| drop(game.tick()));
        assert!((0..100).all(|_| game.tick().moved.is_empty()), "seed {seed}");
        // They cover 280 cells, which a disc of radius 9.5 would hold.
        let is_near = |at: Cell| (at.x - goal.x).pow(2) + (at.y - goal.y).pow(2) <= 18 * 18;
        assert!(game.crowd.agents().all(|(_, at)| is_near(at)), "seed {seed}");
    }
}

#[test]
fn a_group_gathers_beyond_a_link_while_there_is_room() {
    for (moves, goal, rows) in [Moves::Four, Moves::Eight]
        .into_iter()
        .flat_map(|moves| [(20, 9), (20, 8), (19, 8), (18, 8)].map(|goal| (moves, goal)))
        .flat_map(|(moves, goal)| [10, 2].map(|rows| (moves, goal, rows)))
    {
        let is_floor = |Cell { x, y }| x < 10 || x > 10 && y >= 10 - rows;
        let mut grid = Grid::from_fn(21, 10, moves, is_floor).unwrap();
        grid.link((9, 9), (20, 9), 3.0).unwrap();
        grid.link((20, 9), (9, 9), 2.0).unwrap();
        let mut game = Game::new(grid, moves);
        let group =
            Vec::from_iter((0..25).map(|n| Agent::new((n % 5, n / 5), stay(goal.0, goal.1))));
        game.crowd.join(&mut game.map, &group).unwrap();
        (0..800).for_each(|_| drop(game.tick()));
        let case = format!("{moves} to {goal:?} in {rows} rows");
        assert!((0..100).all(|_| game.tick().moved.is_empty()), "{case}");
        let beyond = game.crowd.agents().filter(|(_, at)| at.x > 10).count();
        assert_eq!(beyond, 25.min(10 * rows as usize), "{case}");
        assert!(game.crowd.agent_at(goal).is_some(), "{case}");
    }
}

#[test]
fn motion_tells_how_far_each_step_has_come() {
    let mut crowd =
        Crowd::with_moves(&Grid::new(9, 9, Moves::Four).unwrap(), Moves::Eight).unwrap();
    crowd.add(&[Agent { speed: 0.5, ..Agent::new((0, 0), stay(5, 5)) }]).unwrap();
    for tick in 0..20 {
        let motion = crowd.motion(0).unwrap();
        let x = f64::from(motion.from.x) + motion.progress * f64::from(motion.to.x - motion.from.x);
        let expected = (f64::from(tick) * 0.5 / std::f64::consts::SQRT_2).min(5.0);
        assert!((x - expected).abs() < 1e-4, "tick {tick}: {motion:?}");
        crowd.tick();
    }
}

#[test]
fn an_agent_takes_little_memory_and_gives_it_back() {
    let random = &mut random(4);
    let mut crowd = Crowd::new(&maze(random, 201, 0)).unwrap();
    crowd.prepare();
    let tasks = some_tasks(random, crowd.grid(), 500);
    let mut visit = || {
        let taken = allocation_counter::measure(|| {
            tasks
                .iter()
                .for_each(|task| _ = crowd.join(task.start, Goal::Stay(task.goal)).unwrap());
            (0..50).for_each(|_| drop(crowd.tick()));
        });
        let freed =
            allocation_counter::measure(|| (0..500).for_each(|agent| crowd.leave(agent).unwrap()));
        (taken.bytes_current, -freed.bytes_current)
    };
    // The first visit leaves the marks of its traffic, and the scratch memory of queries.
    visit();
    let (taken, freed) = visit();
    assert!(taken < 500 * 2048 && freed > taken * 9 / 10, "{taken} {freed}");
}

/// A door is shut, with one agent behind it. Another waits behind a player, on ground with a cost.
#[test]
fn an_agent_that_a_player_blocks_holds_up_no_other_work() {
    let mut grid = drawn("......./#######/...#...");
    grid.set_costs([((5, 0), 2.0)]).unwrap();
    let mut game = Game::new(grid, None);
    let agents = [((1, 0), Goal::Steered), ((0, 0), stay(6, 0)), ((0, 2), stay(6, 2))];
    game.crowd.join(&mut game.map, &agents.map(|(at, goal)| Agent::new(at, goal))).unwrap();
    for _ in 0..10 {
        game.tick();
        game.crowd.prepare(&mut game.map);
    }
    game.map.edit([((3, 2), true)]).unwrap();
    assert_eq!((1..20).find(|_| game.tick().arrived == [2]), Some(6));
}

#[test]
fn a_newcomer_does_not_go_on_with_the_search_of_one_who_has_left() {
    let mut grid = Grid::from_fn(60, 40, Moves::Four, |Cell { x, y }| x != 20 || y == 39).unwrap();
    grid.set_costs([((5, 5), 2.0)]).unwrap();
    let mut game = Game::new(grid, None);
    game.crowd.set_tick_steps(Some(20));
    game.crowd.join(&mut game.map, &[Agent::new((0, 0), stay(50, 2))]).unwrap();
    assert!(game.tick().moved.is_empty());
    game.crowd.leave(0).unwrap();
    let large = Agent { unit: Unit::new().size(2), ..Agent::new((40, 2), stay(50, 2)) };
    game.crowd.join(&mut game.map, &[large]).unwrap();
    assert!((0..40).any(|_| game.tick().arrived == [0]));
}

#[test]
fn a_chaser_comes_to_the_edge_of_ground_that_it_may_not_enter() {
    let mut grid = Grid::new(12, 5, Moves::Four).unwrap();
    grid.set_kinds(grid.cells().filter(|cell| cell.x > 7).map(|cell| (cell, 1))).unwrap();
    for size in [1, 2] {
        let mut game = Game::new(grid.clone(), None);
        let unit = Unit::new().size(size).price(1, f64::INFINITY);
        let chaser = Agent { unit, ..Agent::new((0, 0), Goal::Chase(0)) };
        game.crowd.join(&mut game.map, &[Agent::new((11, 0), Goal::Steered), chaser]).unwrap();
        (0..20).for_each(|_| _ = game.tick());
        assert_eq!(game.crowd.cell(1).unwrap(), Cell::new(8 - size as i32, 0));
    }
}

#[test]
fn units_that_nobody_is_of_give_their_memory_back() {
    let mut game = Game::new(Grid::new(40, 40, Moves::Four).unwrap(), None);
    let agent = |x: i32| Agent {
        unit: Unit::new().size(1 + x as u32 % 2).price(1, f64::from(x + 2)),
        ..Agent::new((2 * x, 0), Goal::Exit(Cell::new(2 * x, 38 - x % 7)))
    };
    game.crowd.join(&mut game.map, &Vec::from_iter((0..20).map(agent))).unwrap();
    let full = borsh::to_vec(&game.crowd).unwrap().len();
    while !game.crowd.is_empty() {
        game.tick();
        let is_own = |one: &AgentState| one.agent.unit == agent(one.number as i32).unit;
        assert!(game.crowd.ticks() < 99 && game.crowd.state().agents.iter().all(is_own));
    }
    assert!(borsh::to_vec(&game.crowd).unwrap().len() < full * 2 / 3);
}
