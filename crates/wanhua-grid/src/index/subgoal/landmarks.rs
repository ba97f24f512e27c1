//! Landmarks, which give A* on the core a heuristic that knows of walls: ALT.
//!
//! Each *lane* gives every member a potential, such that the potentials of two members differ by no more
//! than the path between them. Distances from a landmark are such potentials, and the difference is a
//! lower bound. A new wall leaves that true, and a new opening is mended by lowering potentials. Both
//! blunt the bound, so a share of each repair goes to renewing one lane after another.

use std::collections::{BinaryHeap, VecDeque};

use fearless_simd::Simd;
use wanhua_search::RadixQueue;
use wanhua_search::prefetch::prefetch;

use super::core_graph::{Core, CoreId};
use super::edge::NO_NODE;
use super::hierarchy::Hierarchy;
use super::potentials::{MOST_LANDMARKS, Scale};
use crate::bytes::{self, Decode, Encode};
use crate::index::schedule::Schedule;

const MEMBERS_AT_ONCE: usize = 64;

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Landmarks {
    /// The members whose potentials may be too low for their neighbours'.
    lowered: VecDeque<CoreId>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    is_lowered: Vec<bool>,
    renewal: Option<Renewal>,
    schedule: Schedule<MOST_LANDMARKS>,
}

/// A lane that is being renewed, and that queries do without. Edits may come at any point.
///
/// One pass over the members wipes the lane, and Dijkstra's algorithm spreads from the most remote.
/// A second pass ranks those that were not reached, to give each other component a landmark too.
#[derive(Clone, Default, Encode, Decode)]
struct Renewal {
    wiped: usize,
    is_seeded: bool,
    ranked: usize,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    ranking: BinaryHeap<(u64, CoreId)>,
    /// The lane again, in a form that stays in the cache.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    distances: Vec<i64>,
    open: RadixQueue,
    /// Whether a distance has come near the most that a potential holds.
    is_too_far: bool,
}

impl Landmarks {
    /// The lane that is being renewed, which queries must do without.
    pub(super) fn lane_out(&self) -> Option<usize> {
        self.renewal.as_ref().map(|_| self.schedule.lane)
    }

    /// Takes in a member whose edges have changed.
    pub(super) fn notice(&mut self, core: &mut Core, member: CoreId) {
        self.is_lowered.resize(core.members.len(), false);
        self.mark_lowered(member);
        if let Some(renewal) = self.renewal.as_mut().filter(|renewal| renewal.is_seeded) {
            let own = core.potentials[member as usize].get(core.scale, self.schedule.lane);
            renewal.distances.resize(core.members.len(), core.scale.farthest());
            renewal.distances[member as usize] = own;
            if own < core.scale.farthest() {
                renewal.open.push(own as u64, member);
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
        let scale = core.scale;
        let own = core.potentials[member as usize].binding(scale, self.lane_out());
        let (edges, potentials) = core.edges_and_potentials(member);
        for edge in edges {
            if potentials[edge.to.node() as usize].lower(simd, scale, &own, edge.length) {
                self.mark_lowered(edge.to.node());
            }
        }
        Some(1 + edges.len() / 6)
    }

    /// Sets aside work for renewing lanes, after a repair that took `work` and changed the
    /// edges of `changed` members.
    pub(super) fn earn(&mut self, core: &Core, work: usize, changed: usize) {
        if 2 * changed > core.member_count() && changed > 4 * MOST_LANDMARKS
            || changed >= core.member_count()
        {
            if changed > MOST_LANDMARKS {
                self.schedule.owe_all();
            }
        } else if changed > 0 {
            // A large core takes longer to renew, and its queries depend on the landmarks more.
            self.schedule.earn(work / (60_000 / core.member_count().max(1)).clamp(1, 12));
        }
    }

    #[inline]
    pub(super) fn is_due(&self) -> bool {
        self.schedule.is_due()
    }

    /// Does a little towards renewing a lane. Returns the work that it took.
    #[inline(always)]
    pub(super) fn renew(&mut self, core: &mut Core, hierarchy: &Hierarchy) -> usize {
        let (renewal, lane) = (self.renewal.get_or_insert_default(), self.schedule.lane);
        let work = if renewal.is_too_far {
            core.widen(hierarchy);
            (self.renewal, self.schedule.lane) = (None, 0);
            self.schedule.owe_all();
            core.members.len() / 8
        } else if !renewal.is_seeded {
            renewal.wipe(core, lane)
        } else if let Some(work) = renewal.spread(core, lane) {
            work
        } else if let Some(work) = renewal.seed_next(core, lane) {
            work
        } else {
            self.renewal = None;
            self.schedule.finish_lane();
            while self.schedule.lane >= core.scale.landmarks() {
                self.schedule.finish_lane();
            }
            MOST_LANDMARKS
        };
        self.schedule.spend(work);
        work
    }
}

impl Renewal {
    #[inline(always)]
    fn wipe(&mut self, core: &mut Core, lane: usize) -> usize {
        let end = core.members.len().min(self.wiped + MEMBERS_AT_ONCE);
        let mut best = self.ranking.pop();
        for member in std::mem::replace(&mut self.wiped, end)..end {
            core.potentials[member].set(core.scale, lane, core.scale.farthest());
            let rank = (core.potentials[member].remoteness(core.scale), member as CoreId);
            best = best.max((core.members[member].node != NO_NODE).then_some(rank));
        }
        self.distances.resize(end, core.scale.farthest());
        self.ranking.extend(best);
        self.is_seeded = end == core.members.len();
        if let Some((_, landmark)) = best.filter(|_| self.is_seeded) {
            self.seed(core, lane, landmark);
        }
        MEMBERS_AT_ONCE / 8
    }

    /// Ranks some members, or tries one as a landmark, unless all have been tried.
    fn seed_next(&mut self, core: &mut Core, lane: usize) -> Option<usize> {
        if self.ranked == self.wiped {
            let (_, member) = self.ranking.pop()?;
            self.seed(core, lane, member);
            return Some(1);
        }
        let end = self.wiped.min(self.ranked + 8 * MEMBERS_AT_ONCE);
        let members = std::mem::replace(&mut self.ranked, end)..end;
        let (known, unreached) = (
            self.ranking.len(),
            members.filter(|&one| self.distances[one] == core.scale.farthest()),
        );
        self.ranking.extend(
            unreached.map(|one| (core.potentials[one].remoteness(core.scale), one as CoreId)),
        );
        Some(4 + (self.ranking.len() - known) / 2)
    }

    fn seed(&mut self, core: &mut Core, lane: usize, member: CoreId) {
        let place = member as usize;
        if self.distances[place] == core.scale.farthest() && core.members[place].node != NO_NODE {
            self.distances[place] = 0;
            core.potentials[place].set(core.scale, lane, 0);
            self.open.push(0, member);
        }
    }

    #[inline(always)]
    fn spread(&mut self, core: &mut Core, lane: usize) -> Option<usize> {
        let (key, member) = self.open.pop()?;
        let own = self.distances[member as usize];
        if own != key as i64 {
            return Some(0);
        }
        self.is_too_far |= core.scale == Scale::Ticks && own > core.scale.farthest() / 8 * 7;
        let count = core.edges(member).len();
        for place in 0..count {
            let edge = core.edges(member)[place];
            let (next, distance) = (edge.to.node(), own + core.scale.of(edge.length));
            if distance < self.distances[next as usize] {
                self.distances[next as usize] = distance;
                core.potentials[next as usize].set(core.scale, lane, distance);
                prefetch(core.edges(next));
                self.open.push(distance as u64, next);
            }
        }
        Some(1 + count / 8)
    }
}
