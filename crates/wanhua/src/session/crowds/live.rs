//! The session's one live crowd, which begins with its first use.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use wanhua_crowd::{Crowd, CrowdError, Goal};
use wanhua_grid::Cell;

use super::request::{GoalField, Newcomer, Order, Steered};
use super::{CrowdReply, DONE, Outcome, Refusal};
use crate::session::request::Location;
use crate::session::{RequestError, Session};

impl Session {
    pub(super) fn crowd_join(&mut self, newcomers: &[Newcomer]) -> Outcome {
        let read = |(entry, newcomer): (usize, &Newcomer)| {
            let joiner = || Ok((self.cell(&newcomer.at)?, self.goal(&newcomer.goal)?));
            joiner().map_err(Refusal::in_entry("agents", entry))
        };
        let joiners = newcomers.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let crowd = self.crowd()?;
        let agents = crowd.join_all(&joiners)?;
        for (&agent, newcomer) in agents.iter().zip(newcomers) {
            crowd.set_period(agent, newcomer.period.map_or(1, NonZeroU32::get))?;
        }
        Ok(CrowdReply::Joined { status: "ok", agents })
    }

    pub(super) fn crowd_set_goal(&mut self, orders: &[Order]) -> Outcome {
        let read = |(entry, order): (usize, &Order)| {
            Ok((order.agent, self.goal(&order.goal).map_err(Refusal::in_entry("agents", entry))?))
        };
        let goals = orders.iter().enumerate().map(read).collect::<Result<Vec<_>, Refusal>>()?;
        self.crowd()?.set_goals(&goals)?;
        Ok(DONE)
    }

    /// Changes each of these agents once, if they all exist.
    pub(super) fn change_agents(
        &mut self,
        agents: Vec<usize>,
        change: impl Fn(&mut Crowd, usize) -> Result<(), CrowdError>,
    ) -> Outcome {
        let (crowd, agents) = (self.crowd()?, BTreeSet::from_iter(agents));
        agents.iter().try_for_each(|&agent| crowd.cell(agent).map(drop))?;
        agents.into_iter().try_for_each(|agent| change(crowd, agent))?;
        Ok(DONE)
    }

    pub(super) fn crowd_steer(&mut self, agent: usize, to: &Location) -> Outcome {
        let to = self.cell(to)?;
        self.crowd()?.steer(agent, to)?;
        Ok(DONE)
    }

    pub(super) fn crowd_tick(&mut self) -> Outcome {
        let crowd = self.crowd()?;
        let (happened, tick) = (crowd.tick(), crowd.ticks());
        let (moved, cells) = self.show_agents(happened.moved);
        Ok(CrowdReply::Tick { status: "ok", tick, moved, cells, arrived: happened.arrived })
    }

    pub(super) fn crowd_agents(&self) -> CrowdReply {
        let crowd = self.crowds.crowd.as_ref();
        let (agents, cells) = self.show_agents(crowd.into_iter().flat_map(Crowd::agents));
        let (tick, tables) = crowd.map_or((0, 0), |crowd| (crowd.ticks(), crowd.table_count()));
        CrowdReply::Agents { status: "ok", tick, agents, cells, tables }
    }

    fn show_agents(
        &self,
        agents: impl IntoIterator<Item = (usize, Cell)>,
    ) -> (Vec<usize>, Vec<[i32; 2]>) {
        agents.into_iter().map(|(agent, cell)| (agent, self.show(cell))).unzip()
    }

    fn crowd(&mut self) -> Result<&mut Crowd, CrowdError> {
        match &mut self.crowds.crowd {
            Some(crowd) => Ok(crowd),
            none => Ok(none.insert(Crowd::new(self.level.navigator.grid())?)),
        }
    }

    fn goal(&self, goal: &GoalField) -> Result<Goal, RequestError> {
        Ok(match goal {
            GoalField::Stay { stay } => Goal::Stay(self.cell(stay)?),
            GoalField::Exit { exit } => Goal::Exit(self.cell(exit)?),
            GoalField::Chase { chase } => Goal::Chase(*chase),
            GoalField::Steered(Steered::Steered) => Goal::Steered,
        })
    }
}
