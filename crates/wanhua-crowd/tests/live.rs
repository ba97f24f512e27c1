//! A live crowd: every tick is legal, and everyone gets through.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use wanhua_crowd::{Crowd, CrowdError, Goal, Lifelong, Tick};
use wanhua_grid::{Cell, Grid, Moves, Navigator};

use crate::common::*;

fn stay(x: i32, y: i32) -> Goal {
    Goal::Stay(Cell::new(x, y))
}

/// One tick, judged by what it reports.
fn tick(crowd: &mut Crowd, grid: &Grid) -> Tick {
    let mut cells: BTreeMap<usize, Cell> = crowd.agents().collect();
    let before: Vec<Cell> = cells.values().copied().collect();
    let tick = crowd.tick();
    cells.extend(tick.moved.iter().copied());
    assert!(is_legal(grid, &before, &cells.values().copied().collect::<Vec<_>>()));
    assert!(
        crowd
            .agents()
            .all(|(agent, cell)| cells[&agent] == cell && crowd.agent_at(cell) == Some(agent))
    );
    tick
}

/// The agents that arrive within so many ticks, in order.
fn run(crowd: &mut Crowd, grid: &Grid, ticks: usize) -> Vec<usize> {
    (0..ticks).flat_map(|_| tick(crowd, grid).arrived).collect()
}

#[test]
fn any_mix_of_changes_leaves_every_tick_legal() {
    // Moves by large agents, diagonals and links.
    let mut seen = [0; 3];
    for seed in 0..300 {
        let random = &mut random(seed);
        let mut game = game::Game::random(random, 10 + seed as usize % 8);
        for _ in 0..200 {
            let _may_be_refused = game.change(random);
            let before = game.crowd.state().agents;
            for (number, to) in game.tick().moved {
                let agent = &before.iter().find(|state| state.number == number).unwrap().agent;
                let (dx, dy) = (to.x.abs_diff(agent.at.x), to.y.abs_diff(agent.at.y));
                let sorts = [agent.unit.side() > 1, (dx, dy) == (1, 1), dx.max(dy) > 1];
                seen.iter_mut().zip(sorts).for_each(|(count, is)| *count += u32::from(is));
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn nobody_starves_in_a_maze() {
    for (seed, loops) in [(1, 0), (2, 0), (3, 3), (4, 30)] {
        let grid = maze(&mut random(seed), 31, loops);
        let mut lifelong = Lifelong::new(&grid, None, 50, seed).unwrap();
        (0..5000).for_each(|_| drop(lifelong.tick()));
        assert!(lifelong.longest_trip() < 2500, "seed {seed}: {}", lifelong.longest_trip());
        assert!(lifelong.goals_per_tick() > 0.1, "seed {seed}: {}", lifelong.goals_per_tick());
    }
}

#[test]
fn a_dense_crowd_whose_goals_often_coincide_never_locks_up() {
    for seed in 0..6 {
        let grid = noise(&mut random(seed), 24, 24, 0.15);
        let mut lifelong = Lifelong::new(&grid, None, 200, seed).unwrap();
        (0..1500).for_each(|_| drop(lifelong.tick()));
        let waiting = lifelong
            .errands()
            .iter()
            .filter(|errand| errand.given < 1000 && errand.reached.is_none());
        // A few may be shut in a sealed pocket, with no room to pass.
        assert!(waiting.count() <= 6, "seed {seed}");
    }
}

#[test]
fn an_idle_agent_steps_aside_and_returns() {
    // The walker's goal lies beyond the pocket, and then right behind the idler's home.
    for (idler, goal) in [(2, 6), (4, 5)] {
        let grid = drawn("......./##.####");
        let mut crowd = Crowd::new(&grid).unwrap();
        crowd.join((idler, 0), stay(idler, 0)).unwrap();
        crowd.join((0, 0), stay(goal, 0)).unwrap();
        run(&mut crowd, &grid, 40);
        assert!(crowd.agents().eq([(0, Cell::new(idler, 0)), (1, Cell::new(goal, 0))]), "{idler}");
    }
}

#[test]
fn a_slow_agent_sits_out_ticks() {
    let grid = drawn(".........");
    let mut crowd = Crowd::new(&grid).unwrap();
    let slow = crowd.join((1, 0), stay(8, 0)).unwrap();
    crowd.set_period(slow, 3).unwrap();
    crowd.join((0, 0), stay(7, 0)).unwrap();
    run(&mut crowd, &grid, 9);
    assert_eq!(crowd.cell(slow), Ok(Cell::new(4, 0)));
}

#[test]
fn others_go_round_a_steered_agent_and_never_move_it() {
    let grid = drawn("........./.#######./.........");
    let mut crowd = Crowd::new(&grid).unwrap();
    let player = crowd.join((4, 0), Goal::Steered).unwrap();
    let walker = crowd.join((2, 0), stay(6, 0)).unwrap();
    assert_eq!(run(&mut crowd, &grid, 25), [walker]);
    assert_eq!(crowd.cell(player), Ok(Cell::new(4, 0)));
    crowd.steer(player, (3, 0)).unwrap();
    assert_eq!(tick(&mut crowd, &grid).moved, [(player, Cell::new(3, 0))]);
}

#[test]
fn agents_follow_the_map_as_it_changes() {
    let mut grid = drawn("...../.###./.....");
    let mut crowd = Crowd::new(&grid).unwrap();
    let agent = crowd.join((0, 0), stay(4, 0)).unwrap();
    assert_eq!(
        crowd.block([(2, 0), (0, 0)]),
        Err(CrowdError::WallOnAgent { agent, cell: Cell::new(0, 0) })
    );
    run(&mut crowd, &grid, 1);
    crowd.block([(2, 0), (2, 2)]).unwrap();
    grid.block([(2, 0), (2, 2)]).unwrap();
    assert_eq!(run(&mut crowd, &grid, 20), []);
    crowd.open([(2, 2)]).unwrap();
    grid.open([(2, 2)]).unwrap();
    assert_eq!(run(&mut crowd, &grid, 9), [agent]);
}

#[test]
fn a_door_shuts_behind_whoever_is_in_it_though_a_file_follows() {
    for (period, reopens) in [(1, false), (3, false), (1, true)] {
        let grid = drawn("........");
        let mut crowd = Crowd::new(&grid).unwrap();
        for x in 0..4 {
            let agent = crowd.join((x, 0), Goal::Exit(Cell::new(7, 0))).unwrap();
            crowd.set_period(agent, period).unwrap();
        }
        tick(&mut crowd, &grid);
        crowd.block_when_clear([(4, 0)]).unwrap();
        assert!(crowd.is_free((4, 0)));
        if reopens {
            crowd.open([(4, 0)]).unwrap();
        }
        let expected: &[usize] = if reopens { &[3, 2, 1, 0] } else { &[3] };
        assert_eq!(run(&mut crowd, &grid, 30), expected);
        assert_eq!(crowd.is_free((4, 0)), reopens);
    }
}

#[test]
fn doors_may_swing_while_a_large_map_is_being_surveyed() {
    for seed in 0..4 {
        let random = &mut random(seed);
        let mut grid = maze(random, 161, 100);
        let mut crowd = Crowd::new(&grid).unwrap();
        let corner = Grid::from_fn(21, 21, Moves::Four, |cell| grid.is_free(cell)).unwrap();
        let tasks = some_tasks(random, &corner, 40);
        for task in &tasks {
            crowd.join(task.start, Goal::Exit(task.goal)).unwrap();
        }
        let doors: Vec<Cell> = corner.cells().filter(|&cell| !corner.is_free(cell)).collect();
        let mut arrived = 0;
        for _ in 0..300 {
            let [opened, shut] = [(); 2].map(|()| *doors.choose(random).unwrap());
            crowd.open([opened]).unwrap();
            grid.open([opened]).unwrap();
            if crowd.block([shut]).is_ok() {
                grid.block([shut]).unwrap();
            }
            assert_eq!(crowd.is_free(shut), grid.is_free(shut));
            arrived += tick(&mut crowd, &grid).arrived.len();
        }
        assert_eq!(arrived + run(&mut crowd, &grid, 300).len(), 40, "seed {seed}");
    }
}

#[test]
fn a_lone_agent_takes_the_shortest_way_after_edits_near_and_far() {
    let mut trips = 0;
    for seed in 0..300 {
        let random = &mut random(seed);
        let mut grid = noise(random, 48, 48, 0.3);
        let [start, goal] = some_cells(random, &grid, 2)[..] else { unreachable!() };
        let mut crowd = Crowd::new(&grid).unwrap();
        // The table is filled only as far as this first agent, which may be short of the edits.
        let near = *steps(&grid, goal).first().unwrap();
        let first = crowd.join(near, Goal::Exit(goal)).unwrap();
        crowd.prepare();
        for _ in 0..3 {
            let (x, y) = (random.random_range(0..40), random.random_range(0..40));
            let line = (0..8).map(|i| if seed % 2 == 0 { (x + i, y) } else { (x, y + i) });
            let line: Vec<Cell> =
                line.map(Cell::from).filter(|cell| ![start, goal].contains(cell)).collect();
            if random.random_bool(0.5) {
                crowd.open(&line).unwrap();
                grid.open(&line).unwrap();
            } else if crowd.block(&line).is_ok() {
                grid.block(&line).unwrap();
            }
        }
        let Ok(agent) = crowd.join(start, Goal::Exit(goal)) else { continue };
        crowd.leave(first).unwrap();
        if let Some(distance) = Navigator::new(grid.clone()).distance(start, goal).unwrap() {
            assert_eq!(run(&mut crowd, &grid, distance as usize), [agent], "seed {seed}");
            trips += 1;
        }
    }
    assert!(trips > 150);
}

#[test]
fn a_crowd_may_dig_its_way_out_of_solid_rock() {
    let mut grid = Grid::from_fn(1500, 1500, Moves::Four, |_| false).unwrap();
    let mut crowd = Crowd::new(&grid).unwrap();
    let tunnel = [(700, 700), (701, 700), (702, 700)];
    crowd.open(tunnel).unwrap();
    grid.open(tunnel).unwrap();
    let agent = crowd.join(tunnel[0], stay(702, 700)).unwrap();
    assert_eq!(run(&mut crowd, &grid, 2), [agent]);
}

#[test]
fn a_crowd_drains_through_one_exit() {
    let random = &mut random(5);
    let grid = maze(random, 21, 4);
    let mut crowd = Crowd::new(&grid).unwrap();
    for cell in some_cells(random, &grid, 100) {
        crowd.join(cell, Goal::Exit(Cell::new(0, 0))).unwrap();
    }
    assert_eq!(run(&mut crowd, &grid, 500).len(), 100);
    assert_eq!(crowd.table_count(), 0);
}

#[test]
fn two_hundred_monsters_chase_a_player_through_doors_on_one_table() {
    let is_free = |Cell { x, y }| x % 20 != 19 || y == 10;
    let grid = Grid::from_fn(79, 21, Moves::Four, is_free).unwrap();
    let mut crowd = Crowd::new(&grid).unwrap();
    let player = crowd.join((22, 10), Goal::Steered).unwrap();
    for cell in grid.cells().filter(|cell| cell.x < 10 && cell.y < 20) {
        crowd.join(cell, Goal::Chase(player)).unwrap();
    }
    for x in 23..=70 {
        crowd.steer(player, (x, 10)).unwrap();
        tick(&mut crowd, &grid);
        assert_eq!(crowd.table_count(), 1);
    }
    run(&mut crowd, &grid, 700);
    let mut near = grid.cells().filter(|cell| (cell.x - 70).abs() + (cell.y - 10).abs() <= 8);
    assert!(near.all(|cell| crowd.agent_at(cell).is_some()));
    (0..100).for_each(|_| assert_eq!(crowd.tick().moved, []));
}
