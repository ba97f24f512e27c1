//! Landmarks, which give A* on the core a heuristic that knows of walls.
//!
//! Each *lane* gives every member a number, such that the numbers of two members differ by no more
//! than the way between them. Distances from a landmark are such numbers, and the difference is a
//! lower bound. A new wall leaves that true, and a new opening is mended by lowering numbers. Both
//! blunt the bound, so a share of each repair goes to laying one lane after another afresh.

use std::collections::VecDeque;

use fearless_simd::Simd;
use wanhua_search::RadixQueue;

use super::core::{Core, CoreId};
use super::edge::NO_NODE;
use super::lanes::{FARTHEST, LANES};
use crate::length::Length;

#[derive(Clone, Default)]
pub(super) struct Landmarks {
    /// The members whose numbers may be too low for their neighbours'.
    lowered: VecDeque<CoreId>,
    is_lowered: Vec<bool>,
    relaying: Option<Relaying>,
    next_lane: usize,
    /// The work that may go to laying lanes afresh, and the lanes to lay whatever it takes.
    credit: usize,
    lanes_owed: usize,
}

/// A lane that is being laid afresh, and that queries do without. Edits may come at any point.
#[derive(Clone)]
struct Relaying {
    lane: usize,
    /// The survey floods each component, to wipe the lane and find a landmark: the member that is
    /// farthest from all the others. It has dealt with the members before `cursor`.
    cursor: usize,
    is_surveyed: Vec<bool>,
    to_survey: Vec<CoreId>,
    farthest: Option<(i64, CoreId)>,
    /// Then Dijkstra's algorithm spreads from the landmarks.
    open: RadixQueue,
}

impl Landmarks {
    /// The lane that is being laid afresh, which queries must do without.
    pub(super) fn lane_out(&self) -> Option<usize> {
        self.relaying.as_ref().map(|relaying| relaying.lane)
    }

    /// Takes in a member whose edges have changed.
    pub(super) fn notice(&mut self, core: &mut Core, member: CoreId) {
        self.is_lowered.resize(core.members.len(), false);
        self.mark_lowered(member);
        if let Some(relaying) = &mut self.relaying {
            let number = core.lanes[member as usize].0[relaying.lane];
            if number < FARTHEST && relaying.is_spreading() {
                relaying.open.push(number as Length, member);
            }
        }
    }

    #[inline(always)]
    fn mark_lowered(&mut self, member: CoreId) {
        if !std::mem::replace(&mut self.is_lowered[member as usize], true) {
            self.lowered.push_back(member);
        }
    }

    /// Lowers the neighbours of one member as far as they must be. Returns the work that it took.
    #[inline(always)]
    pub(super) fn mend(&mut self, simd: impl Simd, core: &mut Core) -> Option<usize> {
        let member = self.lowered.pop_front()?;
        self.is_lowered[member as usize] = false;
        let own = core.lanes[member as usize].without(self.lane_out(), FARTHEST);
        let edges = &core.members[member as usize].edges;
        for edge in edges {
            if core.lanes[edge.to.node() as usize].lower(simd, &own, edge.length) {
                self.mark_lowered(edge.to.node());
            }
        }
        Some(1 + edges.len() / 6)
    }

    /// Sets aside work for laying lanes afresh, after a repair that took `work` and changed the
    /// edges of `changed` members.
    pub(super) fn earn(&mut self, core: &Core, work: usize, changed: usize) {
        if 2 * changed > core.member_count() && changed > 4 * LANES
            || changed == core.member_count()
        {
            // One more than all, since the first landmark is chosen knowing nothing.
            self.lanes_owed = if changed > LANES { LANES + 1 } else { 0 };
        } else if changed > 0 {
            self.credit += work / 8;
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.credit > 0 || self.lanes_owed > 0
    }

    /// Does a little towards laying a lane afresh, if any is due. Returns the work that it took.
    pub(super) fn relay(&mut self, core: &mut Core) -> Option<usize> {
        if !self.is_due() {
            return None;
        }
        let relaying = self.relaying.get_or_insert_with(|| Relaying {
            lane: self.next_lane,
            cursor: 0,
            is_surveyed: vec![false; core.members.len()],
            to_survey: Vec::new(),
            farthest: None,
            open: RadixQueue::default(),
        });
        let work = if relaying.is_spreading() {
            relaying.spread(core)
        } else {
            Some(relaying.survey(core))
        };
        let work = work.unwrap_or_else(|| {
            self.relaying = None;
            self.next_lane = (self.next_lane + 1) % LANES;
            self.lanes_owed = self.lanes_owed.saturating_sub(1);
            LANES
        });
        self.credit = self.credit.saturating_sub(work);
        Some(work)
    }
}

impl Relaying {
    fn is_spreading(&self) -> bool {
        self.cursor > self.is_surveyed.len()
    }

    fn survey(&mut self, core: &mut Core) -> usize {
        let Some(member) = self.to_survey.pop() else {
            if let Some((_, landmark)) = self.farthest.take() {
                core.lanes[landmark as usize].0[self.lane] = 0;
                self.open.push(0, landmark);
            }
            let unseen = self.is_surveyed[self.cursor..].iter().take(256).position(|&seen| !seen);
            let last = self.is_surveyed.len();
            self.cursor = match unseen {
                Some(offset) => self.cursor + offset,
                None if self.cursor == last => last + 1,
                None => last.min(self.cursor + 256),
            };
            if unseen.is_some() {
                self.is_surveyed[self.cursor] = true;
                self.to_survey.push(self.cursor as CoreId);
            }
            return 1;
        };
        let lanes = &mut core.lanes[member as usize];
        lanes.0[self.lane] = FARTHEST;
        let (nearest, found) =
            (lanes.0.into_iter().fold(FARTHEST, i64::min), &core.members[member as usize]);
        if found.node != NO_NODE && self.farthest.is_none_or(|(farthest, _)| nearest > farthest) {
            self.farthest = Some((nearest, member));
        }
        for next in found.edges.iter().map(|edge| edge.to.node()) {
            if let Some(seen @ false) = self.is_surveyed.get_mut(next as usize) {
                *seen = true;
                self.to_survey.push(next);
            }
        }
        1 + found.edges.len() / 16
    }

    fn spread(&mut self, core: &mut Core) -> Option<usize> {
        let (key, member) = self.open.pop()?;
        let own = core.lanes[member as usize].0[self.lane];
        if own != key as i64 {
            return Some(0);
        }
        let edges = &core.members[member as usize].edges;
        for edge in edges {
            let theirs = &mut core.lanes[edge.to.node() as usize].0[self.lane];
            if own + (edge.length as i64) < *theirs {
                *theirs = own + edge.length as i64;
                self.open.push(*theirs as Length, edge.to.node());
            }
        }
        Some(2 + edges.len() / 8)
    }
}
