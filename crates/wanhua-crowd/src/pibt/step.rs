//! Choosing one agent's step, and pushing whoever is in the way.

use rand::Rng;

use super::choices::Choices;
use super::spots::UNDIRECTED;
use super::{Guidance, INSISTING, Pusher, Walker};
use crate::graph::{Graph, Node, WALL, directions, reversed};

/// No push goes through more agents than this, which bounds the stack.
pub(super) const LONGEST_PUSH: u32 = 1000;

/// Among the penalties of a step, a rank outweighs all else.
pub(super) const RANK: u32 = 8;
const AGAINST_LANE: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) by: usize,
    pub(super) direction: usize,
    /// The agent whose path is being cleared.
    pub(super) for_whom: usize,
    pub(super) length: u32,
}

impl Push {
    pub(super) fn first(by: usize, direction: usize) -> Push {
        Push { by, direction, for_whom: by, length: 0 }
    }
}

impl Pusher {
    /// Whether an agent of one cell may go to another, if whoever stands there makes way.
    #[inline(always)]
    pub(super) fn may_take(&self, graph: &Graph, from: Node, to: Node, direction: usize) -> bool {
        let is_left = |other: usize| {
            let other = &self.walkers[other];
            other.next == WALL || other.next != from && !other.will_cover(graph, to)
        };
        let crosses = || {
            let [left, right] = [7, 1].map(|turn| graph.next(from, direction + turn));
            self.spots.is_claimed_in(left, (direction + 6) % 8)
                || self.spots.is_claimed_in(right, (direction + 2) % 8)
        };
        !self.spots.is_claimed(to)
            && self.occupant(to).is_none_or(is_left)
            && !(direction % 2 == 1 && crosses())
    }

    #[inline(always)]
    pub(super) fn take(&mut self, agent: usize, to: Node, direction: usize) {
        self.spots.claim(to, direction);
        self.walkers[agent].next = to;
    }

    /// Moves an agent of its own will, or has it stay.
    #[inline(always)]
    pub(super) fn lead<G: Guidance>(&mut self, ground: &mut G, agent: usize) {
        let &Walker { at, wish, second_best, priority, size, link, .. } = &self.walkers[agent];
        (self.leading, self.backing) = ((priority, at), None);
        if G::HAS_SIZES && size > 1 {
            return self.lead_large(ground, agent);
        } else if link != WALL {
            let push = Push::first(agent, UNDIRECTED);
            if !self.try_step(ground, link, push) {
                self.walkers[agent].hold();
            }
            return;
        }
        let (mut choices, noise) = (Choices::NONE, self.random.next_u32());
        for direction in directions(wish) {
            let to = ground.graph().next(at, direction);
            if !self.is_shut(ground.dead_ends(), agent, at, to) {
                let lesser = u32::from(second_best >> direction & 1)
                    + AGAINST_LANE
                        * u32::from(wish.count_ones() > 1 && ground.is_against(to, direction));
                choices.offer(direction, 2 * self.crowding(to, direction) + lesser, noise);
            }
        }
        let partner = self.partner(ground, agent, &mut choices, noise);
        let moves = self.try_steps(ground, agent, choices, 0, |_| agent);
        // One who waits for another's step to end keeps its partner.
        if moves || partner.is_some() {
            self.walkers[agent].partner = partner.map_or(0, Walker::tag);
        }
        if let Some(partner) = partner.filter(|_| moves) {
            self.draw(ground.graph(), agent, partner);
        }
    }

    /// Makes whoever stands on the cell that `agent` was fixed to move on, if it can.
    pub(crate) fn clear_way(&mut self, ground: &mut impl Guidance, agent: usize) -> bool {
        let Walker { at, next, .. } = self.walkers[agent];
        let push = Push::first(agent, ground.graph().heading(at, next).trailing_zeros() as usize);
        let other = self.occupant(next).filter(|&other| self.walkers[other].next == WALL);
        other.is_none_or(|other| self.give_way(ground, other, push))
    }

    /// The directions in which an agent lets itself be pushed. Those who have gathered round a goal are
    /// not driven back by latecomers, nor a quarry by its chaser, nor a steered agent by anyone. But they
    /// clear the end of a link, since nobody can walk round that.
    #[inline(always)]
    pub(super) fn allowed(&self, agent: usize, push: Push) -> u8 {
        let (walker, pusher) = (&self.walkers[agent], &self.walkers[push.by]);
        let is_ahead = walker.gathered
            && pusher.queues_behind(walker)
            && self.walkers[push.for_whom].queues_behind(walker)
            && self.walkers[push.for_whom].link == WALL;
        let insists = self.leading.0 >= INSISTING && push.length > 0;
        let is_quarry = pusher.chases && pusher.goal == walker.at && push.length == 0;
        match walker.steered || (is_ahead || is_quarry) && !pusher.evicted && !insists {
            _ if push.length >= LONGEST_PUSH => 0,
            true => walker.wish,
            false => walker.steps,
        }
    }

    /// Moves an agent whose cell another has taken. It prefers its own next step, then a side
    /// branch, then the path of the pusher.
    pub(super) fn give_way<G: Guidance>(
        &mut self,
        ground: &mut G,
        agent: usize,
        push: Push,
    ) -> bool {
        let (walker, pusher) = (&self.walkers[agent], &self.walkers[push.by]);
        let &Walker { at, wish, second_best, costly, link, .. } = walker;
        let (allowed, is_partner) =
            (self.allowed(agent, push), pusher.partner == Walker::tag(agent));
        let in_the_way = ground.in_the_way(self.walkers[push.for_whom].guide, at, push.direction);
        // A chaser that has caught up has no path of its own to clear, so it passes the push on.
        let own = if walker.chases && walker.gathered { 0 } else { wish & !in_the_way };
        if link != WALL && push.length < LONGEST_PUSH {
            let onward = Push { length: push.length + 1, ..Push::first(agent, UNDIRECTED) };
            if self.try_step(ground, link, onward) {
                return self.walkers[agent].next != at;
            }
        }
        let (mut choices, noise) = (Choices::NONE, self.random.next_u32());
        for direction in directions(allowed) {
            let (to, has) =
                (ground.graph().next(at, direction), |set: u8| set >> direction & 1 != 0);
            if !self.may_take(ground.graph(), at, to, direction)
                || !self.is_exit(ground.dead_ends(), at, to)
            {
                continue;
            }
            let rank = match (has(wish), has(in_the_way)) {
                _ if self.is_shut(ground.dead_ends(), agent, at, to) => 5,
                (true, false) => 0,
                (false, _) if has(costly) => 6,
                (_, true) if is_partner => 4,
                (true, true) if self.would_trap(ground, push.by, agent, at, to) => 4,
                (true, true) => 1,
                (false, false) => 2,
                (false, true) => 3,
            };
            let penalty = RANK * rank
                + 2 * self.crowding(to, direction)
                + u32::from(has(second_best))
                + AGAINST_LANE * u32::from(ground.is_against(to, direction));
            choices.offer(direction, penalty, noise);
        }
        if let Some(first) = self.backing.or(is_partner.then_some(push.by as u32)) {
            self.yield_to(agent, first as usize);
        }
        let for_whom = |direction| if own >> direction & 1 != 0 { agent } else { push.for_whom };
        self.try_steps(ground, agent, choices, push.length + 1, for_whom)
    }

    #[inline(always)]
    fn try_steps(
        &mut self,
        ground: &mut impl Guidance,
        agent: usize,
        choices: Choices,
        length: u32,
        for_whom: impl Fn(usize) -> usize,
    ) -> bool {
        self.work += 1;
        let at = self.walkers[agent].at;
        for direction in choices {
            let push = Push { by: agent, direction, for_whom: for_whom(direction), length };
            if self.try_step(ground, ground.graph().next(at, direction), push) {
                return self.walkers[agent].next != at;
            }
        }
        self.walkers[agent].hold();
        false
    }

    /// Says whether the pusher is decided: it goes, or waits for a large agent that has begun to make way.
    #[inline(always)]
    fn try_step<G: Guidance>(&mut self, ground: &mut G, to: Node, push: Push) -> bool {
        if !self.may_take(ground.graph(), self.walkers[push.by].at, to, push.direction) {
            return false;
        }
        self.take(push.by, to, push.direction);
        let Some(other) = self.occupant(to).filter(|&other| self.walkers[other].next == WALL)
        else {
            return true;
        };
        let is_large = G::HAS_SIZES && self.walkers[other].size > 1;
        let moves = match is_large {
            true => self.give_way_large(ground, other, push),
            false => self.give_way(ground, other, push),
        };
        if !moves || is_large && self.walkers[other].will_cover(ground.graph(), to) {
            self.spots.claim(to, UNDIRECTED);
            self.walkers[push.by].hold();
        }
        moves
    }

    /// How much a step to this cell would disturb whoever stands there.
    #[inline(always)]
    pub(super) fn crowding(&self, to: Node, direction: usize) -> u32 {
        match self.occupant(to).map(|other| &self.walkers[other]) {
            None => 0,
            Some(other) if other.next != WALL => 0,
            Some(other) if other.wish == 0 => 3,
            Some(other) if other.wish & !(1 << reversed(direction)) == 0 => 2,
            Some(_) => 1,
        }
    }
}
