//! What a game tells its agents. A call is checked whole before any of it is done.

use std::collections::BTreeMap;

use wanhua_grid::{Cell, Navigator, Unit};

use super::class::Class;
use super::member::{Member, Mode};
use super::requests::Need;
use super::{Agent, Agents, Goal};
use crate::CrowdError;
use crate::graph::{Node, WALL, square};
use crate::pibt::Walker;

impl Agents {
    /// Adds all these agents or none, and returns their numbers: the lowest that are not in use. One may
    /// chase another that comes before it. The first agent of each unit takes a look at the whole map.
    pub fn join(
        &mut self,
        map: &mut Navigator,
        agents: &[Agent],
    ) -> Result<Vec<usize>, CrowdError> {
        let numbers = self.vacant.iter().map(|&agent| agent as usize).chain(self.members.len()..);
        let numbers = Vec::from_iter(numbers.take(agents.len()));
        let mut covered = BTreeMap::new();
        for (earlier, (&number, agent)) in numbers.iter().zip(agents).enumerate() {
            Agent::check_speed(agent.speed)?;
            self.check_end(map, (number, &agent.unit), "start", agent.at)?;
            self.check_empty(&mut covered, (number, &agent.unit), "start", agent.at)?;
            match agent.goal {
                Goal::Chase(quarry) if numbers[..earlier].binary_search(&quarry).is_ok() => {}
                goal => self.check_goal(map, (number, &agent.unit), goal)?,
            }
        }
        let classes = self.classes_of(map, agents.iter().map(|agent| &agent.unit))?;
        for ((&number, agent), class) in numbers.iter().zip(agents).zip(classes) {
            self.admit(number, agent, class);
            self.aim(number, agent.goal);
        }
        Ok(numbers)
    }

    /// Removes an agent, and frees its memory.
    pub fn leave(&mut self, agent: usize) -> Result<(), CrowdError> {
        let (last_seen, number) = (self.cell(agent)?, agent as u32);
        self.aim(agent, Goal::Steered);
        for (_, chaser) in Vec::from_iter(self.chases.range((number, 0)..(number + 1, 0)).copied())
        {
            // A large chaser takes the first place from which it covers that cell.
            let Class { graph, size, .. } = self.class_of(chaser as usize);
            let mut places =
                square(Cell::new(0, 0), *size).map(|back| last_seen + (-back.x, -back.y));
            let place = places.find(|&place| graph.free_node(place).is_some());
            self.aim(chaser as usize, Goal::Stay(place.unwrap_or(last_seen)));
        }
        self.pusher.change_loads(&self.dead_ends, self.pusher.walkers[agent].at, -1);
        self.pusher.lift(&self.classes[0].graph, agent);
        let class = std::mem::take(&mut self.members[agent]).class;
        self.guides[agent] = Default::default();
        self.leave_class(class);
        self.vacant.insert(number);
        while self.vacant.remove(&(self.members.len() as u32).wrapping_sub(1)) {
            self.members.pop();
        }
        self.guides.truncate(self.members.len());
        self.pusher.truncate(self.members.len());
        self.trim_queues();
        if self.members.len() < self.members.capacity() / 4 {
            self.members.shrink_to_fit();
            self.guides.shrink_to_fit();
        }
        Ok(())
    }

    /// Gives all these agents their goals, or none. While an agent has no path there, it idles.
    pub fn set_goals(
        &mut self,
        map: &Navigator,
        goals: &[(usize, Goal)],
    ) -> Result<(), CrowdError> {
        for &(agent, goal) in goals {
            self.walker(agent)?;
            self.check_goal(map, (agent, self.class_of(agent).index.unit()), goal)?;
        }
        for &(agent, goal) in goals {
            if self.members[agent].goal != goal {
                self.aim(agent, goal);
            }
        }
        Ok(())
    }

    /// From its next step on, a step takes an agent its cost over this speed, in ticks, and at least one.
    pub fn set_speed(&mut self, agent: usize, speed: f64) -> Result<(), CrowdError> {
        self.walker(agent)?;
        Agent::check_speed(speed).map(|()| self.members[agent].speed = speed)
    }

    /// Tells an agent to take a step or a link in the next tick, and makes it [`Goal::Steered`]. Others
    /// make way if they can; if they cannot, or its last step has not ended, it stays.
    pub fn steer(&mut self, map: &Navigator, agent: usize, cell: Cell) -> Result<(), CrowdError> {
        let (at, graph) = (self.walker(agent)?.at, &self.class_of(agent).graph);
        let leads_there = |&to: &Node| {
            to == at || graph.heading(at, to) != 0 || self.link_cost(map, agent, at, to).is_some()
        };
        let to = match graph.node(cell) {
            Some(to) if leads_there(&to) => to,
            Some(to) if self.graph().is_free(to) && graph.bearing(at, to) != 0 => {
                return Err(CrowdError::BarredStep { agent, cell });
            }
            _ => return Err(CrowdError::BadStep { agent, cell }),
        };
        self.set_goals(map, &[(agent, Goal::Steered)])?;
        self.members[agent].steer = to;
        Ok(())
    }

    pub(super) fn link_cost(
        &self,
        map: &Navigator,
        agent: usize,
        from: Node,
        to: Node,
    ) -> Option<f64> {
        let (arcs, graph) = (map.arcs(self.class_of(agent).index.unit()).ok()?, self.graph());
        arcs.links(graph.cell(from)).find(|link| link.0 == graph.cell(to)).map(|link| link.1)
    }

    /// Adds an agent that has been checked, under a number that is not in use. It is steered at first.
    pub(super) fn admit(&mut self, number: usize, agent: &Agent, class: u8) {
        if !self.vacant.remove(&(number as u32)) {
            self.vacant.extend(self.members.len() as u32..number as u32);
            self.members.resize(number + 1, Member::default());
            self.guides.resize(number + 1, Default::default());
        }
        let (from, speed) = (self.graph().node_of(agent.at), agent.speed);
        self.members[number] = Member { class, speed, from, cell: agent.at, ..Member::default() };
        let class = &mut self.classes[usize::from(class)];
        class.members += 1;
        if let Some(walker) = self.pusher.walkers.get_mut(number) {
            *walker = Walker::default();
        }
        self.pusher.put(&class.graph, number, from, class.size);
        self.pusher.change_loads(&self.dead_ends, from, 1);
    }

    /// Gives an agent a goal that has been checked.
    pub(super) fn aim(&mut self, agent: usize, goal: Goal) {
        if let Goal::Chase(quarry) = self.members[agent].goal {
            self.chases.remove(&(quarry as u32, agent as u32));
        }
        let target = match goal {
            Goal::Stay(cell) | Goal::Exit(cell) => self.graph().node_of(cell),
            Goal::Chase(quarry) => {
                self.chases.insert((quarry as u32, agent as u32));
                self.pusher.walkers[quarry].at
            }
            Goal::Steered => self.pusher.walkers[agent].at,
        };
        let (member, walker) = (&mut self.members[agent], &mut self.pusher.walkers[agent]);
        (member.goal, member.has_arrived, member.steer, member.mode) =
            (goal, false, WALL, Mode::Idle);
        (member.age, member.held_up, member.is_read, member.tries) = Default::default();
        (member.least_depth, member.is_near_gathering) = (u16::MAX, false);
        (member.lingering.1, member.wandering) = (0, 0);
        walker.aim(target, agent as u32);
        (walker.steered, walker.chases) = (goal == Goal::Steered, matches!(goal, Goal::Chase(_)));
        walker.gathers = walker.chases || matches!(goal, Goal::Stay(_));
        self.guides[agent].clear(member.cell);
        self.avoided.remove(&(agent as u32));
        self.requests.cancel(agent);
        if goal != Goal::Steered {
            self.request(agent, Need::Path);
        }
    }

    pub(super) fn check_end(
        &self,
        map: &Navigator,
        (agent, unit): (usize, &Unit),
        end: &'static str,
        cell: Cell,
    ) -> Result<(), CrowdError> {
        if unit.overlay() != (&[][..], &[][..]) {
            return Err(CrowdError::Unserved("`avoid` or surcharges"));
        }
        let arcs = map.grid().arcs(unit)?;
        self.graph().end(agent, end, cell)?;
        if arcs.can_stand(cell) { Ok(()) } else { Err(CrowdError::NoFit { agent, end, cell }) }
    }

    /// Refuses an agent that would overlap another, or one that has been added to `covered`.
    pub(super) fn check_empty(
        &self,
        covered: &mut BTreeMap<Cell, usize>,
        (second, unit): (usize, &Unit),
        end: &'static str,
        at: Cell,
    ) -> Result<(), CrowdError> {
        square(at, unit.side() as u8).try_for_each(|cell| {
            let first = self.agent_at(cell).or(covered.insert(cell, second));
            first.map_or(Ok(()), |first| Err(CrowdError::SharedEnd { first, second, end, cell }))
        })
    }

    fn check_goal(
        &self,
        map: &Navigator,
        agent: (usize, &Unit),
        goal: Goal,
    ) -> Result<(), CrowdError> {
        match goal {
            Goal::Stay(cell) | Goal::Exit(cell) => self.check_end(map, agent, "goal", cell),
            Goal::Chase(quarry) => self.walker(quarry).map(drop),
            Goal::Steered => Ok(()),
        }
    }
}
