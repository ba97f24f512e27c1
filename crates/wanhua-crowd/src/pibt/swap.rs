//! Changing places in a corridor. An agent that would drive another into it, and then keep that
//! one from coming back, first draws it out to where two can pass.

use super::choices::Choices;
use super::{Guidance, INSISTING, Pusher, Walker};
use crate::graph::{Graph, Node, WALL, directions};

/// How far an agent looks for a place where two can pass.
const LONGEST_CORRIDOR: usize = 4096;
/// The longest that an agent waits for one who has passed it.
const YIELDING_TICKS: u16 = 400;

impl Pusher {
    pub(super) fn yield_to(&mut self, agent: usize, first: usize) {
        self.walkers[agent].yields_to = (first as u32, self.walkers[first].goal);
        self.walkers[agent].yielding_ticks = YIELDING_TICKS;
    }

    #[inline(always)]
    pub(super) fn hold_back(&mut self, agent: usize) {
        let Walker { yields_to: (first, home), yielding_ticks: ticks @ 1.., .. } =
            self.walkers[agent]
        else {
            return;
        };
        let is_on_its_way = self.walkers.get(first as usize).is_some_and(|first| {
            first.goal == home && ![home, WALL].contains(&first.at) && first.yielding_ticks == 0
        });
        let walker = &mut self.walkers[agent];
        walker.yielding_ticks = 0;
        if is_on_its_way && walker.priority < INSISTING {
            (walker.yielding_ticks, walker.wish, walker.link) = (ticks - 1, 0, WALL);
        }
    }

    /// The agent ahead with whom this one must change places, if there is a place behind to do so.
    /// Its `choices` then become the steps back, or none while that one is in the middle of a step.
    #[inline(always)]
    pub(super) fn partner(
        &mut self,
        ground: &impl Guidance,
        agent: usize,
        choices: &mut Choices,
        noise: u32,
    ) -> Option<usize> {
        let (walker, graph) = (&mut self.walkers[agent], ground.graph());
        let (at, was_retreating) = (walker.at, std::mem::take(&mut walker.retreating));
        let ahead = graph.next(at, choices.best()?);
        let can_follow = |other: &Walker| other.size == 1 && (other.next == WALL || other.is_busy);
        let other = self.occupant(ahead).filter(|&other| can_follow(&self.walkers[other]))?;
        if !was_retreating && !self.would_trap(ground, agent, other, at, ahead) {
            return None;
        } else if self.walkers[other].is_busy {
            (self.walkers[agent].retreating, *choices) = (was_retreating, Choices::NONE);
            return Some(other);
        }
        let (mut from, mut to) = (ahead, at);
        for length in 0.. {
            match self.exits(ground, from, to) {
                (1, next) if length < LONGEST_CORRIDOR => (from, to) = (to, next),
                (0 | 1, _) => return None,
                _ => {
                    self.walkers[agent].retreating = length > 0;
                    break;
                }
            }
        }
        let Walker { steps, wish, .. } = self.walkers[agent];
        *choices = Choices::NONE;
        for direction in directions(steps & !wish) {
            let to = graph.next(at, direction);
            if self.is_exit(ground.dead_ends(), at, to) {
                choices.offer(direction, self.crowding(to, direction), noise);
            }
        }
        self.backing = Some(agent as u32);
        Some(other)
    }

    /// Has a partner follow to the cell that was left, if it can.
    pub(super) fn draw(&mut self, graph: &Graph, agent: usize, partner: usize) {
        let (Walker { at, next, steps, steered, .. }, to) =
            (self.walkers[partner], self.walkers[agent].at);
        if next == WALL && !steered && graph.bearing(at, to) & steps != 0 {
            self.fix(graph, partner, to);
        }
    }

    /// Whether `agent`, going from `from` to `to` and on to its goal, would drive `other` down a
    /// corridor before it and then keep it from coming back.
    #[inline(always)]
    pub(super) fn would_trap(
        &mut self,
        ground: &impl Guidance,
        agent: usize,
        other: usize,
        mut from: Node,
        mut to: Node,
    ) -> bool {
        let (walker, other) = (&self.walkers[agent], &self.walkers[other]);
        if !walker.backs_out || walker.evicted || other.passing || walker.goal == other.goal {
            return false;
        }
        let (goal, home, guide) =
            (ground.end_of_walk(walker), ground.end_of_walk(other), other.guide);
        let mut comes_back =
            from == home || other.downhill & ground.graph().bearing(other.at, walker.at) != 0;
        for _ in 0..LONGEST_CORRIDOR {
            if from == goal {
                return ground.must_step(guide, to, from).unwrap_or(comes_back);
            }
            let (1, next) = self.exits(ground, from, to) else { break };
            (from, to, comes_back) = (to, next, comes_back || to == home);
        }
        false
    }

    /// The ways on for one who has stepped from `from` to `to`: how many, and one of them.
    fn exits(&mut self, ground: &impl Guidance, from: Node, to: Node) -> (usize, Node) {
        let Some(left) = self.sight_left.checked_sub(1) else { return (0, WALL) };
        self.sight_left = left;
        let is_exit = |&next: &Node| next != from && self.is_exit(ground.dead_ends(), to, next);
        let onward = ground.graph().neighbours(to).filter(is_exit);
        onward.fold((0, WALL), |(count, _), next| (count + 1, next))
    }
}
