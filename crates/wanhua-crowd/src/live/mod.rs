//! A crowd in a running game, moved one tick at a time.

mod batch;
mod detour;
mod lifelong;
mod member;
mod memory;
mod state;
mod upkeep;

use std::collections::BTreeSet;

use wanhua_grid::bytes::{Decode, Encode};
use wanhua_grid::{Cell, Grid};

use crate::CrowdError;
use crate::graph::{Graph, Node, WALL, directions};
use crate::push::{Flow, Ground, Pusher, Walker};
use detour::Detour;
pub use lifelong::{Errand, Lifelong};
pub use member::Goal;
use member::Member;
pub use state::{AgentState, CrowdState};
use upkeep::Upkeep;

/// Full agreement with the flow is worth so many ticks of waiting.
const FLOW_WEIGHT: f32 = 5000.0;
const TICKS_PER_FLOW_UPDATE: u64 = 2;

/// What happened in a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tick {
    /// The agents that moved, each with its new cell.
    pub moved: Vec<(usize, Cell)>,
    /// The agents that are on their goal for the first time since it was given. Those with
    /// [`Goal::Exit`] have left.
    pub arrived: Vec<usize>,
}

/// Agents on a map, which may all change between ticks.
///
/// The same calls give the same moves on any machine.
///
/// ```
/// use wanhua_crowd::{Crowd, Goal};
/// use wanhua_grid::{Cell, Grid, Moves};
///
/// let mut crowd = Crowd::new(&Grid::new(8, 8, Moves::Four)?)?;
/// let guard = crowd.join((0, 0), Goal::Stay(Cell::new(2, 0)))?;
/// crowd.tick();
/// assert_eq!(crowd.tick().arrived, [guard]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Encode, Decode)]
pub struct Crowd {
    ground: Ground,
    pusher: Pusher,
    flow: Flow,
    members: Vec<Option<Member>>,
    #[borsh(deserialize_with = "wanhua_grid::bytes::decode_tree")]
    vacant: BTreeSet<usize>,
    upkeep: Upkeep,
    ticks: u64,
}

impl Crowd {
    /// A crowd of nobody, on its own copy of the grid's walls.
    pub fn new(grid: &Grid) -> Result<Crowd, CrowdError> {
        Graph::new(grid).map(Crowd::on)
    }

    fn on(graph: Graph) -> Crowd {
        let ground = Ground::new(graph);
        Crowd {
            pusher: Pusher::new(&ground, 0),
            flow: Flow::new(&ground, 12, 0.5, 0.02),
            ground,
            members: Vec::new(),
            vacant: BTreeSet::new(),
            upkeep: Upkeep::default(),
            ticks: 0,
        }
    }

    /// Adds an agent, and returns its number: the lowest that is not in use.
    pub fn join(&mut self, at: impl Into<Cell>, goal: Goal) -> Result<usize, CrowdError> {
        let (cell, agent) = (at.into(), self.vacant.first().copied().unwrap_or(self.members.len()));
        let at = self.ground.graph.end(agent, "start", cell)?;
        if let Some(first) = self.pusher.occupant(at) {
            return Err(CrowdError::SharedEnd { first, second: agent, end: "start", cell });
        }
        let target = self.target(agent, at, goal)?;
        self.admit(agent, Member::new(goal), at, target);
        Ok(agent)
    }

    /// Adds an agent that has been checked, under a number that is not in use.
    fn admit(&mut self, agent: usize, member: Member, at: Node, target: Node) {
        if !self.vacant.remove(&agent) {
            self.vacant.extend(self.members.len()..agent);
            self.members.resize(agent + 1, None);
        }
        self.members[agent] = Some(member);
        self.pusher.put(agent, at);
        self.pusher.walkers[agent].agreement = 0.0;
        self.pusher.aim(agent, target, self.ground.tables.acquire(&self.ground.graph, target));
        self.upkeep.members_changed = true;
    }

    /// Removes an agent.
    pub fn leave(&mut self, agent: usize) -> Result<(), CrowdError> {
        let last_seen = self.cell(agent)?;
        self.members[agent] = None;
        self.vacant.insert(agent);
        self.ground.tables.release(self.pusher.walkers[agent].table);
        self.pusher.lift(agent);
        self.upkeep.members_changed = true;
        for chaser in 0..self.members.len() {
            if self.members[chaser].as_ref().is_some_and(|member| member.goal == Goal::Chase(agent))
            {
                self.set_goal(chaser, Goal::Stay(last_seen))?;
            }
        }
        Ok(())
    }

    /// Gives an agent another goal. While it has no way there, it idles.
    pub fn set_goal(&mut self, agent: usize, goal: Goal) -> Result<(), CrowdError> {
        let target = self.target(agent, self.walker(agent)?.at, goal)?;
        let member = self.member(agent)?;
        if member.goal != goal {
            (member.goal, member.has_arrived, member.age, member.steer) = (goal, false, 0, None);
            member.detour = Detour::default();
            self.retarget(agent, target);
        }
        Ok(())
    }

    /// Makes an agent slow: it moves at most once in `ticks` ticks.
    pub fn set_period(&mut self, agent: usize, ticks: u32) -> Result<(), CrowdError> {
        self.member(agent).map(|member| member.period = ticks)
    }

    /// Tells an agent to step to a cell next to it in the next tick, and makes it
    /// [`Goal::Steered`]. Others make way if they can; if they cannot, it stays.
    pub fn steer(&mut self, agent: usize, to: impl Into<Cell>) -> Result<(), CrowdError> {
        let (cell, at, graph) = (to.into(), self.walker(agent)?.at, &self.ground.graph);
        let to = graph.free_node(cell).filter(|&to| to == at || graph.heading(at, to) != 0);
        let to = to.ok_or(CrowdError::BadStep { agent, cell })?;
        self.set_goal(agent, Goal::Steered)?;
        self.member(agent).map(|member| member.steer = Some(to))
    }

    /// Where an agent is.
    pub fn cell(&self, agent: usize) -> Result<Cell, CrowdError> {
        Ok(self.ground.graph.cell(self.walker(agent)?.at))
    }

    /// Every agent's number and cell, in order of number.
    pub fn agents(&self) -> impl Iterator<Item = (usize, Cell)> {
        (0..self.members.len()).filter_map(|agent| Some((agent, self.cell(agent).ok()?)))
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.members.len() - self.vacant.len()
    }

    /// Whether it has no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The agent on a cell.
    pub fn agent_at(&self, cell: impl Into<Cell>) -> Option<usize> {
        self.pusher.occupant(self.ground.graph.node(cell.into())?)
    }

    /// The ticks so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Moves every agent by one step or none. No two share a cell, or swap along an edge.
    pub fn tick(&mut self) -> Tick {
        self.catch_up();
        (0..self.members.len()).for_each(|agent| self.make_wish(agent));
        if self.ticks.is_multiple_of(TICKS_PER_FLOW_UPDATE) {
            self.flow.update(&mut self.ground, &mut self.pusher);
        }
        self.upkeep.closures.keys().for_each(|&node| self.pusher.bar(node));
        self.pusher.decide(&mut self.ground);
        self.pusher.advance(&self.ground);

        let mut tick = Tick::default();
        for stride in &self.pusher.strides {
            let agent = stride.agent as usize;
            tick.moved.push((agent, self.ground.graph.cell(stride.to)));
            if let Some(member) = &mut self.members[agent] {
                member.ready = self.ticks + u64::from(member.period);
            }
        }
        self.ticks += 1;
        for agent in 0..self.members.len() {
            let (Some(member), walker) = (&mut self.members[agent], &self.pusher.walkers[agent])
            else {
                continue;
            };
            if walker.at == walker.goal
                && !member.has_arrived
                && matches!(member.goal, Goal::Stay(_) | Goal::Exit(_))
            {
                member.has_arrived = true;
                tick.arrived.push(agent);
                if matches!(member.goal, Goal::Exit(_)) {
                    self.leave(agent).expect("it is a member");
                }
            }
        }
        for (node, closure) in std::mem::take(&mut self.upkeep.closures) {
            self.shut(node, closure);
        }
        tick
    }

    fn make_wish(&mut self, agent: usize) {
        let Some(Member { goal, .. }) = self.members[agent] else { return };
        self.follow(agent, goal);
        self.pusher.walkers[agent].chases = matches!(goal, Goal::Chase(_));
        let Walker { at, goal: target, table, .. } = self.pusher.walkers[agent];
        let steered = goal == Goal::Steered;
        let mut downhill = if steered { 0 } else { self.ground.downhill(table, at) };
        if downhill == 0 && at != target && !steered && self.ground.tables.is_stale(table) {
            // An old table has led it to a new wall, so it cannot wait for its turn.
            self.ground.tables.restart(&self.ground.graph, table);
            downhill = self.ground.downhill(table, at);
        }
        let has_gathered = self.has_gathered(agent, goal, downhill);
        self.pusher.walkers[agent].gathered = has_gathered;
        let Some(member) = &mut self.members[agent] else { return };
        member.age = if has_gathered { 0 } else { member.age.saturating_add(1) };
        let wish = match member.steer.take() {
            Some(to) => self.ground.graph.heading(at, to),
            None => member.detour.wish(&mut self.ground, &self.pusher, agent, downhill),
        };
        let walker = &mut self.pusher.walkers[agent];
        (walker.downhill, walker.wish, walker.steered) = (downhill, wish, steered);
        walker.backs_out = matches!(goal, Goal::Stay(_)) && wish == downhill;
        walker.passing = !member.has_arrived;
        walker.priority = match (steered, has_gathered) {
            (true, _) => f32::MAX,
            (false, true) => -f32::MAX / 2.0,
            (false, false) => member.age as f32 + FLOW_WEIGHT * walker.agreement,
        };
        if member.ready > self.ticks || steered && wish == 0 {
            self.pusher.fix(agent, at);
        }
    }

    /// Whether an agent is on its goal, has no way there, or stands behind its quarry or those who
    /// have gathered.
    fn has_gathered(&self, agent: usize, goal: Goal, downhill: u8) -> bool {
        let walker = &self.pusher.walkers[agent];
        directions(downhill).all(|direction| {
            let ahead = self.ground.graph.around(walker.at)[direction];
            self.pusher.occupant(ahead).is_some_and(|id| {
                let (other, member) = (&self.pusher.walkers[id], self.members[id].as_ref());
                goal == Goal::Chase(id)
                    || walker.queues_behind(other) && member.is_some_and(|member| member.age == 0)
            })
        })
    }

    /// The node that a goal stands for now.
    fn target(&self, agent: usize, at: Node, goal: Goal) -> Result<Node, CrowdError> {
        match goal {
            Goal::Stay(cell) | Goal::Exit(cell) => self.ground.graph.end(agent, "goal", cell),
            Goal::Chase(quarry) => Ok(self.walker(quarry)?.at),
            Goal::Steered => Ok(at),
        }
    }

    /// Keeps up with a goal that moves.
    fn follow(&mut self, agent: usize, goal: Goal) {
        match goal {
            Goal::Chase(quarry) => self.retarget(agent, self.pusher.walkers[quarry].at),
            Goal::Steered => self.retarget(agent, self.pusher.walkers[agent].at),
            Goal::Stay(_) | Goal::Exit(_) => {}
        }
    }

    fn retarget(&mut self, agent: usize, target: Node) {
        let Walker { goal, table, .. } = self.pusher.walkers[agent];
        if goal != target {
            self.ground.tables.release(table);
            self.pusher.aim(agent, target, self.ground.tables.acquire(&self.ground.graph, target));
        }
    }

    fn walker(&self, agent: usize) -> Result<&Walker, CrowdError> {
        self.pusher
            .walkers
            .get(agent)
            .filter(|walker| walker.at != WALL)
            .ok_or(CrowdError::NoAgent { agent })
    }

    fn member(&mut self, agent: usize) -> Result<&mut Member, CrowdError> {
        self.members.get_mut(agent).and_then(Option::as_mut).ok_or(CrowdError::NoAgent { agent })
    }
}
