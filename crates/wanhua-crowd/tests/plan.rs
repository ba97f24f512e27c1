//! `plan` against exhaustive search, and on tasks that jam other planners.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rand::RngExt;
use wanhua_crowd::{
    Budget, CrowdError, Plan, PlanOptions, Task, check_for, evade_for, plan, plan_for,
};
use wanhua_grid::{Cell, Grid, StepEdit, Unit};
use wanhua_search::{Limit, Status};

use crate::common::*;

fn first(steps: u64) -> PlanOptions {
    PlanOptions { first: true, ..Budget::Steps(steps).into() }
}

fn judged(grid: &Grid, tasks: &[Task], options: impl Into<PlanOptions>) -> Plan {
    judged_on(&Ground::plain(grid.clone()), tasks, options)
}

/// Plans, and has two judges confirm any plan and its cost.
fn judged_on(ground: &Ground, tasks: &[Task], options: impl Into<PlanOptions>) -> Plan {
    let Ground { grid, unit, walled } = ground;
    let plan = plan_for(grid, unit, tasks, options.into(), Default::default()).unwrap();
    if let Some(makespan) = plan.makespan() {
        let ticks: Vec<Vec<Cell>> =
            (0..=makespan as usize).map(|tick| plan.cells_at(tick).collect()).collect();
        assert!(ticks.windows(2).all(|pair| is_legal(walled, &pair[0], &pair[1])));
        let costs = check_for(grid, unit, tasks, &ticks).unwrap().unwrap();
        assert_eq!((Some(costs.sum_of_costs), costs.makespan), (plan.sum_of_costs(), makespan));
        assert!(plan.lower_bound <= plan.sum_of_costs());
    }
    plan
}

/// The least sum of costs, by Dijkstra over all agents' cells and the set of those who have stopped.
fn optimum(grid: &Grid, tasks: &[Task]) -> Option<u64> {
    let starts: Vec<Cell> = tasks.iter().map(|task| task.start).collect();
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, starts, 0u32))]), HashSet::new());
    while let Some(Reverse((cost, cells, stopped))) = open.pop() {
        let walking = tasks.len() as u64 - u64::from(stopped.count_ones());
        if walking == 0 {
            return Some(cost);
        }
        if !closed.insert((cells.clone(), stopped)) {
            continue;
        }
        let mut successors = vec![Vec::new()];
        for (agent, &at) in cells.iter().enumerate() {
            if at == tasks[agent].goal {
                open.push(Reverse((cost, cells.clone(), stopped | 1 << agent)));
            }
            let steps = if stopped >> agent & 1 == 1 { vec![at] } else { steps(grid, at) };
            successors = successors
                .iter()
                .flat_map(|head| steps.iter().map(move |&step| [head, &[step][..]].concat()))
                .collect();
        }
        let legal = successors.into_iter().filter(|next| is_legal(grid, &cells, next));
        open.extend(legal.map(|next| Reverse((cost + walking, next, stopped))));
    }
    None
}

#[test]
fn small_tasks_are_decided_as_exhaustive_search_decides_them() {
    let (mut found, mut optimal, mut impossible) = (0, 0, 0);
    for seed in 0..600 {
        let random = &mut random(seed);
        let (grid, count) = (noise(random, 4, 3, 0.25), random.random_range(1..=3));
        let ground = Ground::of_seed(random, seed, grid, 3);
        let tasks = some_tasks(random, &ground.walled, count);
        let least = optimum(&ground.walled, &tasks);
        let decided = judged_on(&ground, &tasks, first(50_000_000));
        assert_eq!(
            decided.status,
            if least.is_some() { Status::Found } else { Status::Unreachable },
            "seed {seed}"
        );
        impossible += usize::from(least.is_none() && decided.lower_bound.is_some());
        if least.is_some() {
            let cost =
                judged_on(&ground, &tasks, Budget::Steps(decided.steps + 20_000)).sum_of_costs();
            assert!((least..=decided.sum_of_costs()).contains(&cost), "seed {seed}");
            (found, optimal) = (found + 1, optimal + usize::from(cost == least));
        }
    }
    assert!(
        impossible >= 15 && found >= 300 && optimal * 10 >= found * 9,
        "{impossible}, {optimal} of {found}"
    );
}

#[test]
fn the_lower_bound_is_the_sum_of_plain_distances() {
    for seed in 0..180 {
        let random = &mut random(seed);
        let (width, height) = (random.random_range(1..30), random.random_range(1..30));
        let grid = noise(random, width, height, 0.3);
        let ground = Ground::of_seed(random, seed, grid, 20);
        let tasks = some_tasks(random, &ground.walled, 1);
        assert_eq!(
            judged_on(&ground, &tasks, first(1_000_000)).lower_bound,
            optimum(&ground.walled, &tasks),
            "seed {seed}"
        );
    }
}

#[test]
fn two_agents_pass_by_a_side_pocket_and_not_without_one() {
    let tasks = [Task::new((0, 0), (4, 0)), Task::new((4, 0), (0, 0))];
    assert_eq!(
        judged(&drawn("...../##.##"), &tasks, Budget::Steps(10_000)).sum_of_costs(),
        Some(11)
    );
    assert_eq!(
        judged(&drawn("....."), &tasks, Budget::Steps(1_000_000)).status,
        Status::Unreachable
    );
}

#[test]
fn a_full_ring_turns() {
    let ring = [(0, 0), (1, 0), (1, 1), (0, 1)];
    let tasks: Vec<Task> =
        (0..4).map(|agent| Task::new(ring[agent], ring[(agent + 1) % 4])).collect();
    assert_eq!(judged(&drawn("../.."), &tasks, Budget::Steps(10_000)).sum_of_costs(), Some(4));
}

#[test]
fn crowded_mazes_are_solved_with_and_without_loops() {
    for seed in 0..24 {
        let random = &mut random(seed);
        let grid = maze(random, 31, [0, 2, 20][seed as usize % 3]);
        let tasks = some_tasks(random, &grid, 50);
        assert_eq!(judged(&grid, &tasks, first(5_000_000)).status, Status::Found, "seed {seed}");
    }
}

#[test]
fn crowds_on_mixed_ground_get_plans_that_stay_legal_as_they_improve() {
    let (mut found, mut jumps) = (0, 0);
    for seed in 0..90 {
        let random = &mut random(seed);
        let grid = if seed % 2 == 0 { maze(random, 21, 30) } else { noise(random, 21, 21, 0.25) };
        let ground = Ground::mixed(random, grid, 12);
        let mut tasks = some_tasks(random, &ground.walled, 30);
        tasks.retain(|&task| judged_on(&ground, &[task], first(100_000)).status == Status::Found);
        let first = judged_on(&ground, &tasks, first(3_000_000));
        if first.status == Status::Found {
            let plan = judged_on(&ground, &tasks, Budget::Steps(first.steps + 100_000));
            assert!(plan.status == Status::Found && plan.sum_of_costs() <= first.sum_of_costs());
            let moves = plan.paths.iter().flat_map(|path| path.windows(2));
            jumps += moves.filter(|pair| is_jump(&ground.grid, pair[0], pair[1])).count();
            found += 1;
        }
    }
    assert!(found >= 90 && jumps > 500, "{found}, {jumps}");
}

#[test]
fn an_agent_leaves_its_path_by_a_link_to_let_another_pass() {
    let (mut grid, tasks) =
        (drawn("...#."), [Task::new((0, 0), (2, 0)), Task::new((2, 0), (0, 0))]);
    grid.link((1, 0), (4, 0), 1.0).unwrap();
    assert_eq!(judged(&grid, &tasks, first(1_000_000)).status, Status::Unreachable);
    grid.link((4, 0), (1, 0), 1.0).unwrap();
    assert_eq!(judged(&grid, &tasks, Budget::Steps(100_000)).sum_of_costs(), Some(7));
}

#[test]
fn what_a_plan_cannot_honour_is_refused_by_name_in_all_three_calls() {
    let (plain, task) = (drawn(".../..."), Task::new((0, 0), (1, 0)));
    let mut river = plain.clone();
    river.edit_steps([((1, 1), (2, 1), StepEdit::Cost(2.0))]).unwrap();
    for (grid, unit, name) in [
        (&plain, Unit::new().size(2), "`size`"),
        (&plain, Unit::new().price(1, 2.5), "`prices`"),
        (&plain, Unit::new().diagonal(1.5), "`diagonal`"),
        (&plain, Unit::new().avoid([(2, 1)]), "`avoid`"),
        (&plain, Unit::new().surcharge([(2, 1)], 1.0), "`surcharge`"),
        (&river, Unit::new(), "`step_cost`"),
    ] {
        for refusal in [
            plan_for(grid, &unit, &[task], first(100), Default::default()).unwrap_err(),
            check_for(grid, &unit, &[task], &[]).unwrap_err(),
            evade_for(grid, &unit, task.start, task.goal, &[], 100).unwrap_err(),
        ] {
            assert!(refusal.to_string().contains(name), "{refusal}");
        }
    }
}

#[test]
fn more_steps_improve_a_plan_and_give_the_same_one_each_time() {
    let random = &mut random(1);
    let grid = maze(random, 21, 40);
    let tasks = some_tasks(random, &grid, 50);
    let options = PlanOptions::from(Budget::Steps(1_000_000));
    let improved = judged(&grid, &tasks, options);
    assert!(
        improved.sum_of_costs().unwrap() * 10
            < judged(&grid, &tasks, first(1_000_000)).sum_of_costs().unwrap() * 9
    );
    assert!(improved.steps < 1_100_000);
    assert_eq!(judged(&grid, &tasks, PlanOptions { threads: 3, ..options }).paths, improved.paths);
}

#[test]
fn a_spent_budget_is_not_a_proof() {
    let plan = judged(&drawn("......../........"), &[Task::new((0, 0), (7, 1))], Budget::Steps(3));
    assert!(plan.status == Status::Stopped(Limit::Steps) && plan.paths.is_empty());
}

#[test]
#[cfg(feature = "clock")]
fn a_spent_budget_in_seconds_says_so() {
    let budget = Budget::Time(std::time::Duration::ZERO);
    let plan = judged(&drawn("......../........"), &[Task::new((0, 0), (7, 1))], budget);
    assert_eq!(plan.status, Status::Stopped(Limit::Time));
}

#[test]
fn bad_tasks_name_their_agents() {
    let refusal = |second: Task| -> CrowdError {
        plan(&drawn("..../#..."), &[Task::new((0, 0), (1, 0)), second], Budget::Steps(100))
            .unwrap_err()
    };
    for (task, message) in [
        (Task::new((0, 0), (2, 0)), "agents 0 and 1 have the same start, 0,0; each needs its own"),
        (Task::new((2, 0), (1, 0)), "agents 0 and 1 have the same goal, 1,0; each needs its own"),
        (Task::new((0, 1), (2, 0)), "the start of agent 1, 0,1, is in a wall"),
        (Task::new((2, 0), (4, 0)), "the goal of agent 1, 4,0, is outside the map"),
    ] {
        assert_eq!(refusal(task).to_string(), message);
    }
}
