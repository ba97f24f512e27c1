//! The work that agents ask for, and each tick's share of it. Those who asked first are served first.

use std::collections::VecDeque;

use wanhua_grid::bytes::{Decode, Encode};
use wanhua_grid::{Cell, Navigator, Planner};
use wanhua_search::prefetch::prefetch_all;

use super::member::Mode;
use super::upkeep::Offers;
use super::{Agents, work};

/// The default cap on a tick: so many steps, and one more for so many agents.
const STEPS: u64 = 80_000;
const AGENTS_A_STEP: u64 = 2;

/// Searches and shared fields give their memory back after so many ticks in which no path was asked for.
const IDLE_TICKS: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Window,
    Path,
    /// A place in a gathering.
    Place,
}

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Requests {
    /// The cap that the game has set.
    pub(super) cap: Option<u64>,
    /// The agents who wait, by [`Need`].
    queues: [VecDeque<u32>; 3],
    pub(super) planner: Planner,
    /// The agent and the ends of the search that has run out of steps.
    unfinished: Option<(u32, [Cell; 2])>,
    pub(super) offers: Offers,
    last_search: u64,
}

impl Requests {
    /// How many agents wait for a path.
    pub(super) fn paths(&self) -> usize {
        self.queues[Need::Path as usize].len()
    }

    /// Drops the search that is under way for an agent.
    pub(super) fn cancel(&mut self, agent: usize) {
        self.unfinished.take_if(|one| one.0 == agent as u32);
    }
}

impl Agents {
    /// The most steps that a tick spends on paths, windows, indexes and looking ahead, but for the last
    /// small piece that it begins. Moving the agents comes on top, and grows with their number alone.
    pub fn tick_steps(&self) -> u64 {
        self.requests.cap.unwrap_or(STEPS + self.len() as u64 / AGENTS_A_STEP)
    }

    /// Sets that cap, which is 1 at least. `None` is the default, which grows with the crowd.
    pub fn set_tick_steps(&mut self, steps: Option<u64>) {
        self.requests.cap = steps.map(|steps| steps.max(1));
    }

    /// How many agents have no guidance yet, and so wait.
    pub fn waiting(&self) -> usize {
        let waits = |member: &super::Member| member.mode == Mode::Idle && member.needs != 0;
        self.present().filter(|(_, member, walker)| waits(member) && !walker.steered).count()
    }

    /// Builds the index of each unit, and does all the work that new goals and edits have left.
    ///
    /// It is never needed. Call it while a level loads, and all agents set out in the first tick.
    pub fn prepare(&mut self, map: &mut Navigator) {
        self.follow_edits(map);
        while self.survey.is_some() || self.wants_survey {
            self.survey(&mut { u64::MAX });
        }
        for id in 0..self.classes.len() {
            if self.is_empty() || self.classes[id].members > 0 {
                let (has_room, class) = (self.has_room_for_index(), &mut self.classes[id]);
                class.builds_index |= has_room;
                class.index.repair(map, u64::MAX, class.builds_index);
                class.has_index = class.index.ask(map, Navigator::has_index_for);
            }
        }
        // One round, since an agent may ask again at once.
        for _ in 0..self.requests.paths() {
            let Some(agent) = self.next_request(Need::Path) else { break };
            self.serve_one(map, agent, Need::Path, &mut { u64::MAX });
        }
    }

    #[inline]
    pub(super) fn request(&mut self, agent: usize, need: Need) {
        let needs = &mut self.members[agent].needs;
        if *needs & 1 << need as u8 == 0 {
            *needs |= 1 << need as u8;
            self.requests.queues[need as usize].push_back(agent as u32);
        }
    }

    /// Those who have left stay in the queues until their turn, unless they come to outnumber the rest.
    pub(super) fn trim_queues(&mut self) {
        for (need, queue) in self.requests.queues.iter_mut().enumerate() {
            if queue.len() > 2 * self.members.len() {
                let mut needs =
                    Vec::from_iter(self.members.iter().map(|one| one.needs >> need & 1));
                queue.retain(|&agent| needs.get_mut(agent as usize).map(std::mem::take) == Some(1));
            }
        }
    }

    /// Does a tick's share of the work, and returns the cells that the pusher may look ahead.
    pub(super) fn serve(&mut self, map: &mut Navigator) -> u64 {
        let cap = self.tick_steps();
        let (mut left, ahead) = (cap - cap / 8, (cap / 8).max(1));
        // Each kind of work gets so many eighths of what is left, so none starves another.
        let mut share = |eighths: u64, work: &mut dyn FnMut(&mut u64)| {
            let mut steps = left.min(left.div_ceil(8).saturating_mul(eighths));
            left -= steps;
            work(&mut steps);
            left += steps;
        };
        share(4, &mut |steps| self.serve_queue(map, Need::Window, steps));
        share(3, &mut |steps| self.serve_queue(map, Need::Place, steps));
        share(1, &mut |steps| self.survey(steps));
        let is_index_awaited = self.choose_indexes(map);
        share(if is_index_awaited { 7 } else { 1 }, &mut |steps| self.repair_indexes(map, steps));
        share(8, &mut |steps| self.serve_queue(map, Need::Path, steps));
        share(8, &mut |steps| self.serve_queue(map, Need::Window, steps));
        share(2, &mut |steps| self.offer_paths_after_edits(map, steps));
        share(7, &mut |steps| self.offer_detours(map, steps));
        if self.ticks == self.requests.last_search + IDLE_TICKS {
            self.requests.planner = Planner::default();
            self.requests.queues.iter_mut().for_each(VecDeque::shrink_to_fit);
        }
        self.gatherings.forget(self.ticks);
        ahead.saturating_mul(work::LOOKS)
    }

    /// The first agent in a queue that is still there.
    fn next_request(&mut self, need: Need) -> Option<usize> {
        let queue = &mut self.requests.queues[need as usize];
        let is_waiting = |&agent: &usize| {
            self.members.get(agent).is_some_and(|member| member.needs & 1 << need as u8 != 0)
        };
        std::iter::from_fn(|| queue.pop_front()).map(|agent| agent as usize).find(is_waiting)
    }

    pub(super) fn serve_queue(&mut self, map: &mut Navigator, need: Need, steps: &mut u64) {
        // One who asks again at once waits for the next round.
        for _ in 0..self.requests.queues[need as usize].len() {
            let Some(agent) = (*steps > 0).then(|| self.next_request(need)).flatten() else {
                return;
            };
            self.prefetch_queue(need);
            if !self.serve_one(map, agent, need, steps) {
                return;
            } else if !self.pusher.walkers[agent].steered {
                self.wish(map, agent);
            }
        }
    }

    /// A queue's order is no order in memory.
    fn prefetch_queue(&self, need: Need) {
        let queue = &self.requests.queues[need as usize];
        let later = |place| {
            queue
                .get(place)
                .map(|&agent| agent as usize)
                .filter(|&agent| agent < self.members.len())
        };
        if let Some(agent) = later(2) {
            prefetch_all(&self.members[agent..=agent]);
            prefetch_all(&self.guides[agent..=agent]);
            prefetch_all(&self.pusher.walkers[agent..=agent]);
        }
        later(0).inspect(|&agent| self.guides[agent].prefetch_slide());
    }

    /// If the steps run out, it says `false`, and the agent is first in its queue again.
    fn serve_one(
        &mut self,
        map: &mut Navigator,
        agent: usize,
        need: Need,
        steps: &mut u64,
    ) -> bool {
        self.members[agent].needs &= !(1 << need as u8);
        let is_done = match need {
            _ if self.pusher.walkers[agent].steered => true,
            Need::Window => {
                *steps = steps.saturating_sub(self.slide(agent, true));
                true
            }
            Need::Path => self.serve_path(map, agent, steps),
            Need::Place => self.find_place(agent, steps),
        };
        if !is_done {
            self.members[agent].needs |= 1 << need as u8;
            self.requests.queues[need as usize].push_front(agent as u32);
        }
        is_done
    }

    fn serve_path(&mut self, map: &mut Navigator, agent: usize, steps: &mut u64) -> bool {
        let (member, goal) = (&self.members[agent], self.pusher.walkers[agent].goal);
        if matches!(member.mode, Mode::Joining | Mode::Settled) {
            return true;
        }
        // A search would be lost if its ends moved.
        let unfinished = self.requests.unfinished.take().filter(|one| one.0 == agent as u32);
        let ends = unfinished.map_or([member.cell, self.graph().cell(goal)], |one| one.1);
        let is_alike = |&&other: &&u32| {
            let walker = self.pusher.walkers.get(other as usize);
            walker.is_some_and(|walker| walker.goal == goal)
                && self.members[other as usize].class == member.class
        };
        let queue = &self.requests.queues[Need::Path as usize];
        let others =
            queue.iter().take(8).filter(is_alike).count() * queue.len() / queue.len().clamp(1, 8);
        self.requests.last_search = self.ticks;
        let weight = work::path_weight(self.graph());
        let mut left = steps.div_ceil(weight);
        let is_done = self.find_path(map, agent, ends, others, &mut left);
        *steps = (*steps).min(left.saturating_mul(weight));
        self.requests.unfinished = (!is_done).then_some((agent as u32, ends));
        is_done
    }
}
