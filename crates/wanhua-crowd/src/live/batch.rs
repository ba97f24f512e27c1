//! Changes to many agents at once. Each is checked whole before any of it is made.

use std::collections::BTreeMap;

use wanhua_grid::Cell;

use super::{Crowd, Goal};
use crate::CrowdError;

impl Crowd {
    /// Adds all these agents or none, and returns their numbers. One may chase another that comes
    /// before it in the list.
    pub fn join_all(&mut self, agents: &[(Cell, Goal)]) -> Result<Vec<usize>, CrowdError> {
        let numbers = self.vacant.iter().copied().chain(self.members.len()..);
        let numbers: Vec<usize> = numbers.take(agents.len()).collect();
        let mut claimed = BTreeMap::new();
        for (earlier, (&agent, &(cell, goal))) in numbers.iter().zip(agents).enumerate() {
            let at = self.ground.graph.end(agent, "start", cell)?;
            if let Some(first) = self.pusher.occupant(at).or(claimed.insert(at, agent)) {
                return Err(CrowdError::SharedEnd { first, second: agent, end: "start", cell });
            }
            match goal {
                Goal::Chase(quarry) if numbers[..earlier].binary_search(&quarry).is_ok() => {}
                _ => _ = self.target(agent, at, goal)?,
            }
        }
        agents.iter().map(|&(cell, goal)| self.join(cell, goal)).collect()
    }

    /// Gives all these agents their goals, or none.
    pub fn set_goals(&mut self, goals: &[(usize, Goal)]) -> Result<(), CrowdError> {
        for &(agent, goal) in goals {
            self.target(agent, self.walker(agent)?.at, goal)?;
        }
        goals.iter().try_for_each(|&(agent, goal)| self.set_goal(agent, goal))
    }
}
