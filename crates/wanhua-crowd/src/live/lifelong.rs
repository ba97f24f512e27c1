//! The standard trial of a live crowd: each arrival draws a new goal.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use wanhua_grid::{Cell, Grid};

use super::{Crowd, Goal, Tick};
use crate::{CrowdError, Random};

/// A goal that was given to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errand {
    /// The agent's number.
    pub agent: usize,
    /// Where it was sent.
    pub goal: Cell,
    /// The tick at which it was sent.
    pub given: u64,
    /// The tick at which it arrived, if it has.
    pub reached: Option<u64>,
}

/// A crowd on random starts, whose agents draw each goal evenly from the other cells that they
/// can reach.
#[derive(Clone)]
pub struct Lifelong {
    crowd: Crowd,
    random: Random,
    errands: Vec<Errand>,
    /// Each agent's place in `errands`.
    current: Vec<usize>,
}

impl Lifelong {
    /// Places the agents, and gives each its first goal.
    pub fn new(grid: &Grid, agents: usize, seed: u64) -> Result<Lifelong, CrowdError> {
        let (crowd, mut random) = (Crowd::new(grid)?, Random::seed_from_u64(seed));
        let graph = &crowd.ground.graph;
        let can_move = graph.free_nodes().filter(|&node| graph.neighbours(node).next().is_some());
        let mut starts: Vec<Cell> = can_move.map(|node| graph.cell(node)).collect();
        if agents > starts.len() {
            return Err(CrowdError::TooMany { agents, room: starts.len() });
        }
        starts.shuffle(&mut random);
        let mut lifelong =
            Lifelong { crowd, random, errands: Vec::new(), current: vec![0; agents] };
        for &start in &starts[..agents] {
            let agent = lifelong.crowd.join(start, Goal::Stay(start))?;
            lifelong.send(agent);
        }
        Ok(lifelong)
    }

    /// Moves the crowd, and sends on those who arrive.
    pub fn tick(&mut self) -> Tick {
        let tick = self.crowd.tick();
        for &agent in &tick.arrived {
            self.errands[self.current[agent]].reached = Some(self.crowd.ticks());
            self.send(agent);
        }
        tick
    }

    /// The crowd as it stands.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// Every goal given so far, in order.
    pub fn errands(&self) -> &[Errand] {
        &self.errands
    }

    /// The goals reached, for each tick so far.
    pub fn goals_per_tick(&self) -> f64 {
        (self.errands.len() - self.current.len()) as f64 / self.crowd.ticks().max(1) as f64
    }

    /// How many agents have not reached their first goal.
    pub fn never_arrived(&self) -> usize {
        self.errands[..self.current.len()].iter().filter(|errand| errand.reached.is_none()).count()
    }

    /// The most ticks that any errand took, or has taken so far.
    pub fn longest_trip(&self) -> u64 {
        let ticks = |errand: &Errand| errand.reached.unwrap_or(self.crowd.ticks()) - errand.given;
        self.errands.iter().map(ticks).max().unwrap_or(0)
    }

    fn send(&mut self, agent: usize) {
        let (at, ground) = (self.crowd.pusher.walkers[agent].at, &self.crowd.ground);
        let cells = ground.rooms.cells(ground.rooms.component(at));
        // The last cell stands in for the agent's own.
        let drawn = cells[self.random.random_range(0..cells.len() - 1)];
        let goal = ground.graph.cell(if drawn == at { cells[cells.len() - 1] } else { drawn });
        self.crowd
            .set_goal(agent, Goal::Stay(goal))
            .expect("the agent is there and the cell is free");
        self.current[agent] = self.errands.len();
        self.errands.push(Errand { agent, goal, given: self.crowd.ticks(), reached: None });
    }
}
