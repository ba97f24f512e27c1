//! Those in an agent's way who will not make way soon: they have gathered, are steered, or are slow.

use super::Agents;
use super::member::Mode;
use super::requests::Need;
use super::wishes::CONTACT_TICKS;
use crate::graph::directions;
use crate::pibt::{Walker, entered};

/// An agent whose step takes so many more ticks is slow, whatever its speed.
const LONG_STEP: u64 = 8;
/// After so many turns, an agent takes those who are joining its gathering for a part of it.
const LONG_WAIT: u16 = 64;

impl Agents {
    /// The agents on the cells that a step would enter.
    #[inline(always)]
    pub(super) fn in_the_way(&self, agent: usize, direction: usize) -> impl Iterator<Item = usize> {
        let (Walker { at, size, .. }, graph) = (self.pusher.walkers[agent], self.graph());
        entered(graph, at, graph.next(at, direction), size)
            .filter_map(|node| self.pusher.occupant(node))
    }

    /// For an agent that was held up, or is near a gathering: it joins those who have gathered, or goes
    /// round whoever will not make way soon.
    #[inline(never)]
    pub(super) fn look_round(&mut self, agent: usize, is_held_up: bool) {
        let (member, walker) = (&self.members[agent], &self.pusher.walkers[agent]);
        // The longer it has waited, the more seldom it looks.
        let is_due = is_held_up && (member.held_up.is_power_of_two() || member.held_up % 32 == 0);
        if member.mode == Mode::Settled || !is_due && !member.is_near_gathering {
            return;
        }
        let (mut mates, mut steered, mut slower) = (0, 0, 0);
        // It might push one who is joining off its place for ever.
        let is_joining = |other: usize| {
            member.held_up >= LONG_WAIT
                && self.members[other].mode == Mode::Joining
                && walker.queues_behind(&self.pusher.walkers[other])
        };
        for direction in directions(walker.downhill) {
            for other in self.in_the_way(agent, direction) {
                mates |= u8::from(self.is_mate(agent, other) || is_joining(other)) << direction;
                steered |= u8::from(self.pusher.walkers[other].steered) << direction;
                slower |= u8::from(self.is_slower(other, agent)) << direction;
            }
        }
        let is_blocked = walker.downhill != 0 && mates | steered | slower == walker.downhill;
        let is_turned_back =
            member.mode == Mode::Joining && is_due && (is_blocked || member.held_up >= 4);
        // A mate on the end of a link can be pushed off it, so the agent gives up only after a long wait.
        let keeps_link = |other| {
            self.is_quarry(agent, other)
                || member.held_up >= LONG_WAIT && self.is_mate(agent, other)
        };
        if mates != 0 && self.is_beside_quarry(agent)
            || self.pusher.occupant(walker.link).is_some_and(keeps_link)
        {
            self.settle(agent);
        } else if mates != 0 && (is_blocked || member.is_near_gathering) || is_turned_back {
            self.request(agent, Need::Place);
        } else if is_blocked && is_due {
            self.members[agent].wariness = if steered != 0 { CONTACT_TICKS } else { 1 };
            self.request(agent, Need::Window);
        } else if walker.gathers && self.gatherings.has(walker.goal) {
            self.members[agent].is_near_gathering = true;
        }
    }

    /// Whether one agent would hold another up: it is slower, or it rests and they are too large to push
    /// each other with ease.
    pub(super) fn is_slower(&self, agent: usize, other: usize) -> bool {
        let (member, walker) = (&self.members[agent], &self.pusher.walkers[agent]);
        let is_large = walker.size > 1 || self.pusher.walkers[other].size > 1;
        match walker.has_wish() {
            _ if walker.is_busy && member.ready > self.ticks + LONG_STEP => true,
            true => member.speed < 0.9 * self.members[other].speed.min(1.0),
            false => is_large && !self.is_mate(other, agent),
        }
    }
}
