//! The agents of live crowds: what they are told, and where they are.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use wanhua_crowd::{Agent, Agents, CrowdError, Goal, Motion};
use wanhua_grid::Cell;
use wanhua_grid::bytes::Decode;

use super::crowds::further_units;
use super::error::each_entry;
use super::{Call, CrowdId, Edited, Error, Index, Location, Options, Result, World};

/// About the most that an index over terrain takes for each cell.
const TERRAIN_INDEX_BYTES: u64 = 256;

/// What an agent is to do. See [`Goal`].
#[derive(Clone, Debug, PartialEq, Decode)]
pub enum AgentGoal {
    /// Go to a cell and stay.
    Stay(Location),
    /// Go to a cell, and leave the crowd there.
    Exit(Location),
    /// Go to wherever another agent is.
    Chase(usize),
    /// Move only as told by [`World::crowd_steer`].
    Steered,
}

/// An agent that is to join a crowd.
#[derive(Clone, Debug, PartialEq, Decode)]
pub struct Newcomer {
    /// Where its top left cell begins.
    pub at: Location,
    /// What it is to do.
    pub goal: AgentGoal,
    /// Its `speed` or `period`, and its `size`, `diagonal` and `prices`. The world's defaults fill in
    /// the last three.
    pub options: Options,
}

impl Newcomer {
    /// One with no options.
    pub fn new(at: impl Into<Location>, goal: AgentGoal) -> Newcomer {
        Newcomer { at: at.into(), goal, options: Options::new() }
    }
}

/// The [`Motion`] of every agent of a crowd, with a list for each field.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motions {
    /// Their numbers, in order.
    pub agents: Vec<usize>,
    /// The cell that each has left.
    pub from: Vec<Cell>,
    /// The cell that each holds.
    pub to: Vec<Cell>,
    /// How far each has come, from 0 to 1.
    pub progress: Vec<f64>,
}

/// What [`World::crowd_make_room`] has done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomMade {
    /// The agents that were moved.
    pub moved: Vec<usize>,
    /// The new cell of each.
    pub cells: Vec<Cell>,
    /// The cells that an agent of this crowd still covers.
    pub taken: Vec<Cell>,
    /// The indexes that were dropped, since a door that shut has pushed them past their cap on memory.
    pub too_large: Vec<Index>,
}

impl World {
    /// Adds all these agents or none, and returns their numbers.
    pub fn crowd_join(&mut self, crowd: CrowdId, agents: &[Newcomer]) -> Result<Vec<usize>> {
        let joiners = each_entry("agents", agents, |one| self.agent(one))?;
        // To ask takes longer than a join, so one that adds a few plain agents does not.
        let count = self.crowd(crowd)?.map_or(0, Agents::len);
        let (all, units) =
            (count + agents.len(), further_units(joiners.iter().map(|one| &one.unit)));
        if all / 1024 > count / 1024 || units > 0 {
            let bytes = |agents, units| Agents::estimate_bytes(self.grid(), agents, units);
            // A tick builds their index when it is due, and cannot be refused then.
            let has_prices = joiners.iter().any(|one| !one.unit.rules().2.is_empty());
            let index = if has_prices { self.cell_count() as u64 * TERRAIN_INDEX_BYTES } else { 0 };
            let index = index.min(self.navigator().memory_cap() as u64);
            self.check_room_for_crowd(bytes(all, units) - bytes(0, 0) + index)?;
        }
        self.change_crowd(crowd, |crowd, map| crowd.join(map, &joiners))
    }

    /// Removes all these agents or none. A door that waited for them shuts, which is an edit.
    pub fn crowd_leave(&mut self, crowd: CrowdId, agents: &[usize]) -> Result<Edited> {
        self.change_agents(crowd, agents, Agents::leave)?;
        self.close_clear_doors()
    }

    /// Gives all these agents their goals, or none.
    pub fn crowd_set_goal(&mut self, crowd: CrowdId, orders: &[(usize, AgentGoal)]) -> Result<()> {
        let goals = self.ordered_goals(orders)?;
        self.change_crowd(crowd, |crowd, map| crowd.set_goals(map, &goals))
    }

    /// The same, but a cell that an agent has no path to gives way to the nearest that it has one to.
    /// It returns the cell of each goal, or `None` for an agent that chases or is steered.
    pub fn crowd_set_nearest_goal(
        &mut self,
        crowd: CrowdId,
        orders: &[(usize, AgentGoal)],
    ) -> Result<Vec<Option<Cell>>> {
        let goals = self.ordered_goals(orders)?;
        let given = self.change_crowd(crowd, |crowd, map| crowd.set_nearest_goals(map, &goals))?;
        let cell = |goal| match goal {
            Goal::Stay(cell) | Goal::Exit(cell) => Some(self.to_own(cell)),
            Goal::Chase(_) | Goal::Steered => None,
        };
        Ok(given.into_iter().map(cell).collect())
    }

    /// Moves agents off these cells at once, so that they can be blocked. See [`Agents::make_room`].
    pub fn crowd_make_room(
        &mut self,
        crowd: CrowdId,
        cells: impl IntoIterator<Item: Into<Location>>,
    ) -> Result<RoomMade> {
        let mut site = self.all_to_grid(cells)?;
        let moved = self.change_crowd(crowd, |crowd, _| {
            let moved = crowd.make_room(&site)?;
            site.retain(|&cell| crowd.agent_at(cell).is_some());
            Ok(moved)
        })?;
        let (moved, cells) = moved.into_iter().map(|(agent, to)| (agent, self.to_own(to))).unzip();
        let taken = site.into_iter().map(|cell| self.to_own(cell)).collect();
        Ok(RoomMade { moved, cells, taken, too_large: self.close_clear_doors()?.too_large })
    }

    /// From their next step on, a step takes these agents its cost over this speed, in ticks, and at
    /// least one.
    pub fn crowd_set_speed(&mut self, crowd: CrowdId, agents: &[usize], speed: f64) -> Result<()> {
        self.change_agents(crowd, agents, |crowd, agent| crowd.set_speed(agent, speed))
    }

    /// Gives these agents the speed at which a plain step takes so many ticks.
    pub fn crowd_set_period(
        &mut self,
        crowd: CrowdId,
        agents: &[usize],
        period: NonZeroU32,
    ) -> Result<()> {
        self.crowd_set_speed(crowd, agents, Agent::speed_of_period(period.get()))
    }

    /// Tells an agent to take a step or a link in the next tick. Others make way if they can.
    pub fn crowd_steer(
        &mut self,
        crowd: CrowdId,
        agent: usize,
        to: impl Into<Location>,
    ) -> Result<()> {
        let to = self.to_grid(to.into())?;
        self.change_crowd(crowd, |crowd, map| crowd.steer(map, agent, to))
    }

    /// Every agent's number and cell, in order of number.
    pub fn crowd_agents(&self, crowd: CrowdId) -> Result<impl Iterator<Item = (usize, Cell)>> {
        let agents = self.crowd(crowd)?.into_iter().flat_map(Agents::agents);
        Ok(agents.map(|(agent, cell)| (agent, self.to_own(cell))))
    }

    /// Every agent's number, the step that it is on and how far it has come, in order of number.
    pub fn crowd_motion(&self, crowd: CrowdId) -> Result<Motions> {
        let mut all = Motions::default();
        let Some(crowd) = self.crowd(crowd)? else { return Ok(all) };
        for (agent, _) in crowd.agents() {
            let Motion { from, to, progress } = crowd.motion(agent).map_err(Error::Crowd)?;
            all.agents.push(agent);
            all.from.push(self.to_own(from));
            all.to.push(self.to_own(to));
            all.progress.push(progress);
        }
        Ok(all)
    }

    /// Where an agent is.
    pub fn crowd_cell(&self, crowd: CrowdId, agent: usize) -> Result<Cell> {
        let cell = self
            .crowd(crowd)?
            .map_or(Err(CrowdError::NoAgent { agent }), |crowd| crowd.cell(agent));
        Ok(self.to_own(cell.map_err(Error::Crowd)?))
    }

    /// The agent that covers a cell.
    pub fn crowd_agent_at(&self, crowd: CrowdId, at: impl Into<Location>) -> Result<Option<usize>> {
        let cell = self.to_grid(at.into())?;
        Ok(self.crowd(crowd)?.and_then(|crowd| crowd.agent_at(cell)))
    }

    /// Changes each of these agents once, if they all exist.
    fn change_agents(
        &mut self,
        crowd: CrowdId,
        agents: &[usize],
        change: impl Fn(&mut Agents, usize) -> Result<(), CrowdError>,
    ) -> Result<()> {
        let agents = BTreeSet::from_iter(agents);
        self.change_crowd(crowd, |crowd, _| {
            agents.iter().try_for_each(|&&agent| crowd.cell(agent).map(drop))?;
            agents.into_iter().try_for_each(|&agent| change(crowd, agent))
        })
    }

    fn ordered_goals(&self, orders: &[(usize, AgentGoal)]) -> Result<Vec<(usize, Goal)>> {
        each_entry("agents", orders, |(agent, goal)| Ok((*agent, self.goal(goal)?)))
    }

    fn goal(&self, goal: &AgentGoal) -> Result<Goal> {
        Ok(match goal {
            AgentGoal::Stay(at) => Goal::Stay(self.to_grid(at)?),
            AgentGoal::Exit(at) => Goal::Exit(self.to_grid(at)?),
            AgentGoal::Chase(quarry) => Goal::Chase(*quarry),
            AgentGoal::Steered => Goal::Steered,
        })
    }

    fn agent(&self, one: &Newcomer) -> Result<Agent> {
        let options = self.options_for(Call::CrowdJoin, &one.options)?;
        let speed = match (options.speed, options.period) {
            (Some(_), Some(_)) => return Err(Error::BothSpeeds),
            (_, Some(0)) => return Err(Error::Value { option: "period", wanted: "1 or more" }),
            (speed, period) => speed.or(period.map(Agent::speed_of_period)).unwrap_or(1.0),
        };
        let (at, goal) = (self.to_grid(&one.at)?, self.goal(&one.goal)?);
        Ok(Agent { at, goal, speed, unit: self.unit(&options)? })
    }
}
