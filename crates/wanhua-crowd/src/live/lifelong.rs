//! The standard trial of a live crowd: each arrival draws a new goal.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use wanhua_grid::{Cell, Grid, Moves};

use super::{Crowd, Goal, Tick};
use crate::graph::{Graph, Node, directions};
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
/// can reach by steps that go both ways.
#[derive(Clone)]
pub struct Lifelong {
    crowd: Crowd,
    random: Random,
    errands: Vec<Errand>,
    /// Each agent's place in `errands`.
    current: Vec<usize>,
    /// The nodes of each part of the map, and each agent's part.
    parts: Vec<Vec<Node>>,
    part_of: Vec<usize>,
}

impl Lifelong {
    /// Places the agents, and gives each its first goal. For `moves`, see [`Crowd::with_moves`].
    pub fn new(
        grid: &Grid,
        moves: Option<Moves>,
        agents: usize,
        seed: u64,
    ) -> Result<Lifelong, CrowdError> {
        let (mut crowd, mut random) =
            (Crowd::with_moves(grid, moves)?, Random::seed_from_u64(seed));
        let parts = parts(crowd.graph());
        let all = parts
            .iter()
            .enumerate()
            .flat_map(|(id, part)| part.iter().map(move |&node| (node, id)));
        let mut starts = Vec::from_iter(all);
        if agents > starts.len() {
            return Err(CrowdError::TooMany { agents, room: starts.len() });
        }
        let starts = starts.partial_shuffle(&mut random, agents).0;
        let cells = starts.iter().map(|start| (crowd.graph().cell(start.0), Goal::Steered));
        crowd.join_all(&Vec::from_iter(cells))?;
        let (current, part_of) = (vec![0; agents], starts.iter().map(|start| start.1).collect());
        let mut lifelong = Lifelong { crowd, random, errands: Vec::new(), current, parts, part_of };
        (0..agents).for_each(|agent| lifelong.send(agent));
        Ok(lifelong)
    }

    /// See [`Crowd::prepare`].
    pub fn prepare(&mut self) {
        self.crowd.prepare();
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
        let (at, cells) = (self.crowd.pusher.walkers[agent].at, &self.parts[self.part_of[agent]]);
        // The last cell stands in for the agent's own.
        let drawn = cells[self.random.random_range(0..cells.len() - 1)];
        let goal =
            self.crowd.graph().cell(if drawn == at { cells[cells.len() - 1] } else { drawn });
        self.crowd
            .set_goal(agent, Goal::Stay(goal))
            .expect("the agent is there and the cell is free");
        self.current[agent] = self.errands.len();
        self.errands.push(Errand { agent, goal, given: self.crowd.ticks(), reached: None });
    }
}

/// The sets of two nodes or more that are joined by steps that go both ways.
fn parts(graph: &Graph) -> Vec<Vec<Node>> {
    let (mut parts, mut is_seen) = (Vec::new(), vec![false; graph.size()]);
    for first in graph.free_nodes() {
        let mut part = Vec::from_iter(
            (!std::mem::replace(&mut is_seen[first as usize], true)).then_some(first),
        );
        for place in 0.. {
            let Some(&node) = part.get(place) else { break };
            for direction in directions(graph.steps(node)) {
                let next = graph.next(node, direction);
                if graph.leads_back(node, direction)
                    && !std::mem::replace(&mut is_seen[next as usize], true)
                {
                    part.push(next);
                }
            }
        }
        parts.extend((part.len() > 1).then_some(part));
    }
    parts
}
