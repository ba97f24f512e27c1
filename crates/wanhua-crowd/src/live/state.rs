//! What a crowd has been told and what can be seen of it, as plain data.

use std::collections::BTreeMap;

use wanhua_grid::{Cell, Moves, Navigator};

use super::member::TICK;
use super::{Agent, Agents, Goal};
use crate::CrowdError;
use crate::graph::{WALL, square};

/// So far may a number lie beyond the count of agents, since each unused number takes memory.
const MOST_UNUSED_NUMBERS: usize = 1 << 20;
const MOST_TICKS: u64 = 1 << 62;

/// A crowd, without its map and without the memory by which agents decide who goes first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrowdState {
    /// Its movement rule, unless that is the default.
    pub moves: Option<Moves>,
    /// Its cap on a tick's steps, unless that is the default.
    pub tick_steps: Option<u64>,
    /// The ticks so far.
    pub ticks: u64,
    /// In order of number.
    pub agents: Vec<AgentState>,
    /// The cells that nobody may enter.
    pub closed: Vec<Cell>,
}

/// One agent of a [`CrowdState`]. A *part* is 1/720,720 of a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentState {
    /// What [`Agents::join`] returned.
    pub number: usize,
    /// Where it is, what it is doing, its speed and its unit.
    pub agent: Agent,
    /// Whether a tick has said that it arrived at this goal.
    pub has_arrived: bool,
    /// The step that it was told to take in the next tick.
    pub steer: Option<Cell>,
    /// The cell that its last step left, and the parts that this step takes.
    pub step: (Cell, u64),
    /// The tick in which that step ends, and the parts of that tick before it does.
    pub ready: (u64, u32),
}

impl Agents {
    /// Its state, from which [`Agents::from_state`] makes it again.
    pub fn state(&self) -> CrowdState {
        let (graph, mut agents) = (self.graph(), Vec::new());
        for (number, member, _) in self.present() {
            let unit = self.class_of(number).index.unit().clone();
            agents.push(AgentState {
                number,
                agent: Agent { at: member.cell, goal: member.goal, speed: member.speed, unit },
                has_arrived: member.has_arrived,
                steer: (member.steer != WALL).then(|| graph.cell(member.steer)),
                step: (graph.cell(member.from), member.duration),
                ready: (member.ready, member.carry),
            });
        }
        let (moves, tick_steps) = (self.chosen_moves(), self.requests.cap);
        CrowdState { moves, tick_steps, ticks: self.ticks, agents, closed: self.closed().collect() }
    }

    /// Its movement rule, unless that is the default.
    fn chosen_moves(&self) -> Option<Moves> {
        Some(self.moves).filter(|&moves| moves != Moves::Four && !moves.lattice().is_hexagonal())
    }

    /// A crowd in this state. Where agents meet, it may let others go first than the crowd from which
    /// the state came.
    pub fn from_state(map: &mut Navigator, state: &CrowdState) -> Result<Agents, CrowdError> {
        if state.ticks > MOST_TICKS {
            return Err(CrowdError::BadState { reason: "it has more ticks than any game" });
        }
        let mut crowd = Agents { ticks: state.ticks, ..Agents::new(map, state.moves)? };
        crowd.set_tick_steps(state.tick_steps);
        crowd.set_closed(&state.closed, true)?;
        if crowd.closed.len() < state.closed.len() {
            return Err(CrowdError::BadState {
                reason: "a closed cell is a wall, or is listed twice",
            });
        }
        // Numbers are used again, so there were never more of them than cells.
        let cells = map.grid().width() * map.grid().height();
        let numbers = cells.min(state.agents.len() + MOST_UNUSED_NUMBERS);
        let classes = crowd.classes_of(map, state.agents.iter().map(|one| &one.agent.unit))?;
        for (one, class) in state.agents.iter().zip(classes) {
            crowd.check_state(one, numbers)?;
            crowd.admit(one.number, &one.agent, class);
        }
        for one in &state.agents {
            if let Goal::Chase(quarry) = one.agent.goal {
                crowd.walker(quarry)?;
            }
            crowd.aim(one.number, one.agent.goal);
            let (graph, member) = (&crowd.classes[0].graph, &mut crowd.members[one.number]);
            member.steer = one.steer.map_or(WALL, |cell| graph.node_of(cell));
            (member.from, member.duration) = (graph.node_of(one.step.0), one.step.1);
            (member.has_arrived, (member.ready, member.carry)) = (one.has_arrived, one.ready);
        }
        Ok(crowd)
    }

    /// Its goal or its step may have become a wall since, and its own cell forbidden.
    fn check_state(&self, state: &AgentState, numbers: usize) -> Result<(), CrowdError> {
        let (agent, Agent { at, goal, speed, unit }, graph) =
            (state.number, &state.agent, self.graph());
        let faults = [
            (agent >= numbers, "its number is too great"),
            (self.walker(agent).is_ok(), "it is listed twice"),
            (
                state.has_arrived && !matches!(goal, Goal::Stay(_)),
                "only one that stays at its goal can have arrived",
            ),
            (
                state.steer.is_some() && *goal != Goal::Steered,
                "only one that is steered can have a step to take",
            ),
            (
                state.ready.0 > self.ticks + u64::from(u32::MAX),
                "it waits for longer than any step takes",
            ),
            (u64::from(state.ready.1) >= TICK, "it waits for more parts than a tick has"),
            (unit.overlay() != (&[][..], &[][..]), "it avoids cells"),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|fault| fault.0) {
            return Err(CrowdError::BadAgentState { agent, reason });
        }
        Agent::check_speed(*speed)?;
        graph.end(agent, "cell", *at)?;
        square(*at, unit.side() as u8)
            .try_for_each(|cell| graph.end(agent, "cell", cell).map(drop))?;
        self.check_empty(&mut BTreeMap::new(), (agent, unit), "cell", *at)?;
        if let Goal::Stay(cell) | Goal::Exit(cell) = *goal {
            graph.node(cell).ok_or(CrowdError::EndOutside { agent, end: "goal", cell })?;
        }
        let mut steps = state.steer.into_iter().chain([state.step.0]);
        steps.try_for_each(|cell| {
            graph.node(cell).map(drop).ok_or(CrowdError::BadStep { agent, cell })
        })
    }

    /// A hash of its [state](Agents::state) that is cheap enough for every tick. Within one release
    /// it is the same on every machine.
    pub fn digest(&self) -> u64 {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let cap = self.requests.cap.unwrap_or(0);
        let mut digest = mix(0, [self.ticks, self.len() as u64, self.moves as u64, cap]);
        let units = Vec::from_iter(self.classes.iter().map(|class| {
            let (size, diagonal, prices) = class.index.unit().rules();
            let own = mix(0, [size.into(), diagonal.to_bits(), 0, 0]);
            prices
                .iter()
                .fold(own, |all, &(kind, price)| mix(all, [kind.into(), price.to_bits(), 0, 0]))
        }));
        for (number, member, walker) in self.present() {
            let (kind, goal) = match member.goal {
                Goal::Stay(_) => (0, walker.goal),
                Goal::Exit(_) => (1, walker.goal),
                Goal::Chase(quarry) => (2, quarry as u32),
                Goal::Steered => (3, member.steer),
            };
            let flags = member.carry << 3 | kind << 1 | u32::from(member.has_arrived);
            let traits = member.speed.to_bits() ^ units[usize::from(member.class)];
            digest = mix(
                digest,
                [pair(walker.at, number as u32), pair(goal, flags), traits, member.ready],
            );
        }
        self.closed.iter().fold(digest, |digest, &node| mix(digest, [node.into(), 0, 0, 0]))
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
