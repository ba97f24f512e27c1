//! `plan` against exhaustive search, and on tasks that jam other planners.

mod common;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use common::*;
use rand::RngExt;
use wanhua_crowd::{Budget, CrowdError, Plan, PlanOptions, Task, check, plan};
use wanhua_grid::{Cell, Grid};
use wanhua_search::{Limit, Status};

fn first(steps: u64) -> PlanOptions {
    PlanOptions { first: true, ..Budget::Steps(steps).into() }
}

/// Plans, and has two judges confirm any plan and its cost.
fn judged(grid: &Grid, tasks: &[Task], options: impl Into<PlanOptions>) -> Plan {
    let plan = plan(grid, tasks, options).unwrap();
    if let Some(makespan) = plan.makespan() {
        let ticks: Vec<Vec<Cell>> =
            (0..=makespan as usize).map(|tick| plan.cells_at(tick).collect()).collect();
        assert!(ticks.windows(2).all(|pair| is_legal(grid, &pair[0], &pair[1])));
        let costs = check(grid, tasks, &ticks).unwrap();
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
    for seed in 0..200 {
        let random = &mut random(seed);
        let (grid, count) = (noise(random, 4, 3, 0.25), random.random_range(1..=3));
        let tasks = some_tasks(random, &grid, count);
        let least = optimum(&grid, &tasks);
        let decided = judged(&grid, &tasks, first(50_000_000));
        assert_eq!(
            decided.status,
            if least.is_some() { Status::Found } else { Status::Unreachable },
            "seed {seed}"
        );
        impossible += usize::from(least.is_none() && decided.lower_bound.is_some());
        if least.is_some() {
            let cost = judged(&grid, &tasks, Budget::Steps(decided.steps + 20_000)).sum_of_costs();
            assert!((least..=decided.sum_of_costs()).contains(&cost), "seed {seed}");
            (found, optimal) = (found + 1, optimal + usize::from(cost == least));
        }
    }
    assert!(
        impossible >= 5 && found >= 100 && optimal * 10 >= found * 9,
        "{impossible}, {optimal} of {found}"
    );
}

#[test]
fn the_lower_bound_is_the_sum_of_plain_distances() {
    for seed in 0..60 {
        let random = &mut random(seed);
        let (width, height) = (random.random_range(1..30), random.random_range(1..30));
        let grid = noise(random, width, height, 0.3);
        let tasks = some_tasks(random, &grid, 1);
        assert_eq!(
            judged(&grid, &tasks, first(1_000_000)).lower_bound,
            optimum(&grid, &tasks),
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
