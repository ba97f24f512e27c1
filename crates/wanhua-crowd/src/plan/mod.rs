//! Collision-free routes for all agents, from their starts to their goals.

mod budget;
mod ground;
mod lacam;
mod lns;
mod payoff;
mod prioritized;
mod pushing;
mod schedule;
mod weights;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use wanhua_grid::{Cell, Grid, Unit};
use wanhua_search::Status;

use crate::graph::{Graph, Node};
use crate::roadmap::Roadmap;
use crate::sipp::{Failure, IntervalSearch, Trip};
use crate::tables::{TableId, Tables};
use crate::timetable::{Route, Stay, Timetable, arrival, each_tick};
use crate::{CrowdError, Random};
use budget::Meter;
pub use budget::{Budget, PlanOptions};
use ground::Ground;
use lacam::Verdict;

/// No one search for a route expands more states than this, so that a budget is soon noticed.
const MOST_EXPANSIONS: u64 = 2_000_000;

/// Where one agent starts, and where it must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    /// Its cell at tick 0.
    pub start: Cell,
    /// The cell on which it comes to rest.
    pub goal: Cell,
}

impl Task {
    /// From `start` to `goal`.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Task {
        Task { start: start.into(), goal: goal.into() }
    }
}

/// The answer of [`plan`].
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// `Found`; `Unreachable`, which is a proof; or `Stopped`, when the budget ran out first.
    pub status: Status,
    /// Each agent's cell at each tick, until it stays on its goal. Empty unless found.
    pub paths: Vec<Vec<Cell>>,
    /// The sum of the agents' distances, if they all can reach their goals and the budget sufficed
    /// to measure them. No plan costs less.
    pub lower_bound: Option<u64>,
    /// The steps spent in all.
    pub steps: u64,
    /// The steps spent until there was a plan.
    pub first_steps: Option<u64>,
    /// The time until there was a plan. It needs the feature `clock`.
    pub first_time: Option<Duration>,
}

impl Plan {
    /// A generous estimate of the memory that a plan for so many agents takes at its peak.
    pub fn estimate_bytes(grid: &Grid, agents: usize) -> u64 {
        // The map's own data, and then each agent's table.
        let tiles = Graph::tiles(grid).iter().product::<usize>() as u64;
        (agents as u64)
            .saturating_mul(Tables::estimate_bytes(grid))
            .saturating_add(tiles * 64 * 160)
    }

    /// The sum of the ticks from which the agents stay on their goals, if a plan was found.
    pub fn sum_of_costs(&self) -> Option<u64> {
        (self.status == Status::Found).then(|| self.costs().sum())
    }

    /// The tick from which all agents stay on their goals, if a plan was found.
    pub fn makespan(&self) -> Option<u64> {
        (self.status == Status::Found).then(|| self.costs().max().unwrap_or(0))
    }

    /// Every agent's cell at a tick.
    pub fn cells_at(&self, tick: usize) -> impl Iterator<Item = Cell> {
        self.paths.iter().map(move |path| path[tick.min(path.len() - 1)])
    }

    fn costs(&self) -> impl Iterator<Item = u64> {
        self.paths.iter().map(|path| path.len() as u64 - 1)
    }

    fn failed(status: Status, lower_bound: Option<u64>, steps: u64) -> Plan {
        Plan { status, paths: Vec::new(), lower_bound, steps, first_steps: None, first_time: None }
    }
}

/// Plans for all agents: finds a first plan fast, and improves it until the budget is spent.
///
/// In a tick an agent waits, takes a link, or steps across a side of its cell: four ways on squares,
/// whatever the grid's rule, and six on hexagons. No two share a cell or swap. Blocked steps are
/// obeyed, the costs of cells and links do not count, and added costs on steps are refused.
///
/// ```
/// use wanhua_crowd::{Budget, Task, plan};
/// use wanhua_grid::{Grid, Moves};
///
/// // Two agents meet in a corridor with one side pocket.
/// let grid = Grid::from_fn(5, 2, Moves::Four, |cell| cell.y == 0 || cell.x == 2)?;
/// let tasks = [Task::new((0, 0), (4, 0)), Task::new((4, 0), (0, 0))];
/// assert_eq!(plan(&grid, &tasks, Budget::Steps(100_000))?.sum_of_costs(), Some(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan(
    grid: &Grid,
    tasks: &[Task],
    options: impl Into<PlanOptions>,
) -> Result<Plan, CrowdError> {
    plan_until(grid, tasks, options, Arc::default())
}

/// As [`plan`], but the budget counts as spent once another thread sets `stop`.
pub fn plan_until(
    grid: &Grid,
    tasks: &[Task],
    options: impl Into<PlanOptions>,
    stop: Arc<AtomicBool>,
) -> Result<Plan, CrowdError> {
    plan_for(grid, &Unit::new(), tasks, options.into(), stop)
}

/// [`plan_until`] for agents that may not stand on the kinds that `unit` prices at infinity. Any
/// other rule of the unit, such as a finite price or a size above 1, is refused.
pub fn plan_for(
    grid: &Grid,
    unit: &Unit,
    tasks: &[Task],
    options: PlanOptions,
    stop: Arc<AtomicBool>,
) -> Result<Plan, CrowdError> {
    let mut planner = Planner::new(grid, unit, tasks, options, stop)?;
    if let Err(status) = planner.measure() {
        return Ok(Plan::failed(status, None, planner.meter.steps));
    }
    #[cfg(all(feature = "threads", feature = "clock"))]
    if options.threads > 1 && !options.first && matches!(options.budget, Budget::Time(_)) {
        return Ok(planner.solve_on_threads(options.threads));
    }
    Ok(planner.solve(options.first))
}

#[derive(Clone, Copy)]
struct Agent {
    start: Node,
    goal: Node,
    table: TableId,
    distance: u32,
}

#[derive(Clone)]
struct Solution {
    routes: Vec<Route>,
    cost: u64,
}

impl Solution {
    fn new(routes: Vec<Route>) -> Solution {
        Solution { cost: routes.iter().map(|route| u64::from(arrival(route))).sum(), routes }
    }

    fn cheaper(self, other: Solution) -> Solution {
        if other.cost < self.cost { other } else { self }
    }
}

#[derive(Clone)]
struct Planner {
    ground: Ground,
    agents: Vec<Agent>,
    lower_bound: u64,
    /// For each node, how many agents' shortest paths cross it.
    traffic: Vec<u32>,
    search: IntervalSearch,
    meter: Meter,
    random: Random,
}

impl Planner {
    fn new(
        grid: &Grid,
        unit: &Unit,
        tasks: &[Task],
        options: PlanOptions,
        stop: Arc<AtomicBool>,
    ) -> Result<Planner, CrowdError> {
        let meter = Meter::start(options.budget, stop);
        let roadmap = Roadmap::new(grid, unit)?;
        let (mut agents, mut owners) = (Vec::new(), HashMap::new());
        for (agent, task) in tasks.iter().enumerate() {
            let mut claim = |end, cell| match owners.insert((end, cell), agent) {
                Some(first) => Err(CrowdError::SharedEnd { first, second: agent, end, cell }),
                None if grid.is_free(cell) => {
                    roadmap.free_node(cell).ok_or(CrowdError::NoFit { agent, end, cell })
                }
                None => roadmap.end(agent, end, cell),
            };
            let (start, goal) = (claim("start", task.start)?, claim("goal", task.goal)?);
            agents.push(Agent { start, goal, table: 0, distance: 0 });
        }
        Ok(Planner {
            traffic: vec![0; roadmap.size()],
            ground: Ground::new(grid, roadmap),
            agents,
            lower_bound: 0,
            search: IntervalSearch::default(),
            meter,
            random: Random::seed_from_u64(options.seed),
        })
    }

    /// Makes each agent's table, and measures its path.
    fn measure(&mut self) -> Result<(), Status> {
        if self.agents.iter().any(|agent| self.ground.are_apart(agent.start, agent.goal)) {
            return Err(Status::Unreachable);
        }
        for id in 0..self.agents.len() {
            if self.meter.is_spent() {
                return Err(self.meter.stopped());
            }
            let (agent, Ground { roadmap, tables, .. }) = (&mut self.agents[id], &mut self.ground);
            agent.table = tables.add(roadmap, agent.goal);
            for node in tables.path(roadmap, agent.table, agent.start) {
                self.traffic[node as usize] += 1;
                agent.distance += 1;
            }
            let is_cut_off = agent.distance == 0 && agent.start != agent.goal;
            self.lower_bound += u64::from(agent.distance);
            self.spend(1);
            if is_cut_off {
                return Err(Status::Unreachable);
            }
        }
        Ok(())
    }

    fn solve(&mut self, first_only: bool) -> Plan {
        let lower_bound = Some(self.lower_bound);
        let first = match self.first_plan() {
            Verdict::Solved(solution) => solution,
            Verdict::Impossible => {
                return Plan::failed(Status::Unreachable, lower_bound, self.meter.steps);
            }
            Verdict::Undecided => {
                return Plan::failed(self.meter.stopped(), lower_bound, self.meter.steps);
            }
        };
        let (first_steps, first_time) = (Some(self.meter.steps), self.meter.elapsed());
        let best = if first_only { first } else { self.improve(first) };
        let cells =
            |route: &Route| each_tick(route).map(|node| self.ground.roadmap.cell(node)).collect();
        let paths = best.routes.iter().map(cells).collect();
        Plan {
            status: Status::Found,
            paths,
            lower_bound,
            steps: self.meter.steps,
            first_steps,
            first_time,
        }
    }

    #[cfg(all(feature = "threads", feature = "clock"))]
    fn solve_on_threads(mut self, threads: usize) -> Plan {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| {
            let mut spawn = |_| {
                let mut planner =
                    Planner { random: Random::seed_from_u64(self.random.random()), ..self.clone() };
                scope.spawn(move || planner.solve(false))
            };
            let others: Vec<_> = (1..threads.min(cores)).map(&mut spawn).collect();
            let rank = |plan: &Plan| {
                (plan.sum_of_costs().unwrap_or(u64::MAX), plan.status != Status::Unreachable)
            };
            let own = self.solve(false);
            let others =
                others.into_iter().map(|thread| thread.join().expect("a planner does not panic"));
            others.fold(own, |best, plan| std::cmp::min_by_key(best, plan, rank))
        })
    }

    /// Counts `steps`, and the work that the tables have done since the last call.
    fn spend(&mut self, steps: u64) {
        self.meter.steps += steps + self.ground.tables.take_work();
    }

    /// An agent's earliest route to rest on its goal, from `start`, which is `distance` away.
    fn route(
        &mut self,
        timetable: &Timetable,
        id: usize,
        start: Stay,
        distance: u32,
        deadline: u32,
    ) -> Result<Route, Failure> {
        let Agent { goal, table, .. } = self.agents[id];
        let (effort, noise) = (MOST_EXPANSIONS, self.random.random());
        let trip = Trip { start, goal, table, distance, rests: true, deadline, effort, noise };
        let Ground { roadmap, tables, .. } = &mut self.ground;
        let route = self.search.run(roadmap, tables, timetable, &trip, Some(&self.traffic));
        let steps =
            std::mem::take(&mut self.search.expanded) + route.as_ref().map_or(0, Vec::len) as u64;
        self.spend(steps + 2);
        route
    }
}
