//! What a crowd has been told and what can be seen of it, as plain data.

use std::collections::BTreeMap;

use wanhua_grid::{Cell, Grid};

use super::upkeep::Closure;
use super::{Crowd, Goal, Member};
use crate::CrowdError;
use crate::graph::{Graph, Node};

/// So far may a number lie beyond the count of agents, since each unused number takes memory.
const MOST_UNUSED_NUMBERS: usize = 1 << 20;
const MOST_TICKS: u64 = 1 << 62;

/// A crowd, without its walls and without the memory by which agents decide who goes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CrowdState {
    /// The ticks so far.
    pub ticks: u64,
    /// In order of number.
    pub agents: Vec<AgentState>,
    /// The cells that [`Crowd::block_when_clear`] has yet to make walls.
    pub closing: Vec<Cell>,
    /// The cells that [`Crowd::close`] has closed.
    pub closed: Vec<Cell>,
}

/// One agent of a [`CrowdState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AgentState {
    /// What [`Crowd::join`] returned.
    pub number: usize,
    /// Where it is.
    pub cell: Cell,
    /// What it is doing.
    pub goal: Goal,
    /// It moves at most once in so many ticks.
    pub period: u32,
    /// It may move again once [`Crowd::ticks`] has come to this.
    pub ready: u64,
    /// Whether a tick has said that it arrived at this goal.
    pub has_arrived: bool,
    /// The step that it was told to take in the next tick.
    pub steer: Option<Cell>,
}

impl Crowd {
    /// Its state, from which [`Crowd::from_state`] makes it again.
    pub fn state(&self) -> CrowdState {
        let agent = |(number, member, at): (usize, &Member, Node)| AgentState {
            number,
            cell: self.ground.graph.cell(at),
            goal: member.goal,
            period: member.period,
            ready: member.ready,
            has_arrived: member.has_arrived,
            steer: member.steer.map(|to| self.ground.graph.cell(to)),
        };
        CrowdState {
            ticks: self.ticks,
            agents: self.present().map(agent).collect(),
            closing: self.cells_under(Closure::UntilWall).collect(),
            closed: self.closed().collect(),
        }
    }

    /// A crowd in this state, on its own copy of the grid's walls. Where agents meet, it may let
    /// others go first than the crowd from which the state came.
    ///
    /// ```
    /// use wanhua_crowd::{Crowd, Goal};
    /// use wanhua_grid::{Cell, Grid, Moves};
    ///
    /// let grid = Grid::new(8, 8, Moves::Four)?;
    /// let mut crowd = Crowd::new(&grid)?;
    /// let guard = crowd.join((0, 0), Goal::Stay(Cell::new(2, 0)))?;
    /// crowd.tick();
    /// let mut again = Crowd::from_state(&grid, &crowd.state())?;
    /// assert_eq!(again.tick().arrived, [guard]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_state(grid: &Grid, state: &CrowdState) -> Result<Crowd, CrowdError> {
        if state.ticks > MOST_TICKS {
            return Err(CrowdError::BadState { reason: "it has more ticks than any game" });
        }
        let graph = if state.agents.is_empty() { Graph::of_walls(grid) } else { Graph::new(grid) };
        let mut crowd = Crowd { ticks: state.ticks, ..Crowd::on(graph?) };
        let graph = &crowd.ground.graph;
        for (cells, closure) in
            [(&state.closing, Closure::UntilWall), (&state.closed, Closure::UntilTold)]
        {
            for &cell in cells {
                let node = graph.node(cell).ok_or(CrowdError::Outside { cell })?;
                if !graph.is_free(node) || crowd.upkeep.closures.insert(node, closure).is_some() {
                    let reason = "a closed cell is a wall, or is listed twice";
                    return Err(CrowdError::BadState { reason });
                }
            }
        }
        // Numbers are used again, so there were never more of them than cells.
        let numbers = (grid.width() * grid.height()).min(state.agents.len() + MOST_UNUSED_NUMBERS);
        let places = places(graph, &state.agents, numbers)?;
        let checked = state.agents.iter().map(|agent| agent.check(graph, &places, state.ticks));
        let checked: Vec<_> = checked.collect::<Result<_, _>>()?;
        for (agent, (member, target)) in state.agents.iter().zip(checked) {
            crowd.admit(agent.number, member, places[&agent.number], target);
        }
        Ok(crowd)
    }

    /// A hash of its [state](Crowd::state) that is cheap enough for every tick. Within one release
    /// it is the same on every machine.
    pub fn digest(&self) -> u64 {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let mut digest = mix(0, [self.ticks, self.len() as u64, 0, 0]);
        for (number, member, at) in self.present() {
            let (kind, goal) = match member.goal {
                Goal::Stay(cell) => (0, cell.x as u32 | (cell.y as u32) << 16),
                Goal::Exit(cell) => (1, cell.x as u32 | (cell.y as u32) << 16),
                Goal::Chase(quarry) => (2, quarry as u32),
                Goal::Steered => (3, member.steer.unwrap_or(0)),
            };
            let flags = kind << 1 | u32::from(member.has_arrived);
            let words =
                [pair(at, number as u32), pair(goal, flags), member.period.into(), member.ready];
            digest = mix(digest, words);
        }
        let closures = self.upkeep.closures.iter();
        closures.fold(digest, |digest, (&node, &how)| mix(digest, [node.into(), how as u64, 0, 0]))
    }

    /// Each agent's number, record and node.
    fn present(&self) -> impl Iterator<Item = (usize, &Member, Node)> {
        let agents = self.members.iter().zip(&self.pusher.walkers).enumerate();
        agents.filter_map(|(number, (member, walker))| Some((number, member.as_ref()?, walker.at)))
    }
}

/// A change to any one word changes the result. Only the last product waits for the digest so far.
#[inline(always)]
fn mix(digest: u64, words: [u64; 4]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let all =
        words.into_iter().fold(1, |all: u64, word| (all ^ word).wrapping_mul(ODD).rotate_left(29));
    (digest ^ all).wrapping_mul(ODD).rotate_left(29)
}

/// Each agent's node by its number, if no two share either and all numbers are below `numbers`.
fn places(
    graph: &Graph,
    agents: &[AgentState],
    numbers: usize,
) -> Result<BTreeMap<usize, Node>, CrowdError> {
    let (mut places, mut owners) = (BTreeMap::new(), BTreeMap::new());
    for &AgentState { number: agent, cell, .. } in agents {
        if agent >= numbers {
            return Err(CrowdError::BadAgentState { agent, reason: "its number is too great" });
        }
        let at = graph.end(agent, "cell", cell)?;
        if places.insert(agent, at).is_some() {
            return Err(CrowdError::BadAgentState { agent, reason: "it is listed twice" });
        }
        if let Some(first) = owners.insert(at, agent) {
            return Err(CrowdError::SharedEnd { first, second: agent, end: "cell", cell });
        }
    }
    Ok(places)
}

impl AgentState {
    /// Its record and the node of its goal. That, or its step, may have become a wall since.
    fn check(
        &self,
        graph: &Graph,
        places: &BTreeMap<usize, Node>,
        ticks: u64,
    ) -> Result<(Member, Node), CrowdError> {
        let AgentState { number: agent, goal, period, ready, has_arrived, .. } = *self;
        let refuse = |reason| Err(CrowdError::BadAgentState { agent, reason });
        if has_arrived && !matches!(goal, Goal::Stay(_)) {
            return refuse("only one that stays at its goal can have arrived");
        }
        if self.steer.is_some() && goal != Goal::Steered {
            return refuse("only one that is steered can have a step to take");
        }
        if ready > ticks + u64::from(u32::MAX) {
            return refuse("it waits for longer than any period");
        }
        let step = |cell: Cell| {
            let is_near = || cell.x.abs_diff(self.cell.x) + cell.y.abs_diff(self.cell.y) <= 1;
            graph.node(cell).filter(|_| is_near()).ok_or(CrowdError::BadStep { agent, cell })
        };
        let steer = self.steer.map(step).transpose()?;
        let target = match goal {
            Goal::Stay(cell) | Goal::Exit(cell) => {
                graph.node(cell).ok_or(CrowdError::EndOutside { agent, end: "goal", cell })?
            }
            Goal::Chase(agent) => *places.get(&agent).ok_or(CrowdError::NoAgent { agent })?,
            Goal::Steered => places[&agent],
        };
        Ok((Member { period, ready, has_arrived, steer, ..Member::new(goal) }, target))
    }
}
