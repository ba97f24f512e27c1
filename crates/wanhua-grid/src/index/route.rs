//! A whole query: climb from both ends, cross the core if that is shorter, and read the way.

use fearless_simd::{Level, Simd, dispatch};
use wanhua_search::Counts;

use super::Index;
use super::climb::Climb;
use super::core::CoreId;
use super::crossing::Crossing;
use super::edge::{Edge, NO_NODE, NO_WAY, NodeId, PackedCourse};
use super::trace::trace_direct;
use crate::Cell;
use crate::length::Length;

/// The scratch memory of queries. One serves any index.
#[derive(Default)]
pub(crate) struct Router {
    climbs: [Climb; 2],
    crossing: Crossing,
    ascent: Vec<NodeId>,
    members: Vec<(CoreId, PackedCourse)>,
    way: Vec<Cell>,
}

/// Where the two halves of a shortest way meet.
#[derive(Clone, Copy)]
enum Summit {
    /// The ends see each other.
    None,
    Forest(NodeId),
    /// The way crosses the core, and leaves it here.
    Core(CoreId),
}

impl Router {
    /// The first of these free cells that no other is nearer to `from` than.
    #[inline]
    pub(crate) fn nearest(
        &mut self,
        index: &Index,
        from: Cell,
        goals: &[Cell],
        counts: &mut Counts,
    ) -> Option<Cell> {
        if let [only] = goals {
            return Some(*only);
        }
        let (mut best, mut nearest) = (NO_WAY, None);
        for &goal in goals {
            if index.forest.corners.rule.moves.open_length(from, goal) < best
                && let Some((length, _)) = self.route(index, [from, goal], 0, counts)
                && length < best
            {
                (best, nearest) = (length, Some(goal));
            }
        }
        nearest
    }

    /// The length of the shortest way between two free cells, and its first `wanted` waypoints.
    pub(crate) fn route(
        &mut self,
        index: &Index,
        [from, to]: [Cell; 2],
        wanted: usize,
        counts: &mut Counts,
    ) -> Option<(Length, &[Cell])> {
        let (length, summit) = if index.sight.is_direct(from, to) {
            (index.forest.corners.rule.moves.open_length(from, to), Summit::None)
        } else {
            dispatch!(Level::new(), simd => self.search(simd, index, [from, to], counts))?
        };
        self.way.clear();
        if wanted > 0 {
            self.way.push(from);
            self.trace(index, summit, to, wanted.saturating_add(1));
            self.way.truncate(wanted);
        }
        Some((length, &self.way))
    }

    #[inline(always)]
    fn search(
        &mut self,
        simd: impl Simd,
        index: &Index,
        [from, to]: [Cell; 2],
        counts: &mut Counts,
    ) -> Option<(Length, Summit)> {
        for (climb, end) in self.climbs.iter_mut().zip([from, to]) {
            climb.run(index, end);
            counts.expanded += climb.chains.len() as u64;
            counts.generated += (climb.chains.len() + climb.tops.len()) as u64;
        }
        let [start, end] = &self.climbs;
        let meetings = end
            .chains
            .iter()
            .map(|&node| (start.reach(node).length + end.reach(node).length, node));
        let met = meetings.min_by_key(|&(length, _)| length).filter(|&(length, _)| length < NO_WAY);
        let best = met.map_or(NO_WAY, |(length, _)| length);
        let crossed = self.crossing.run(simd, index, &self.climbs, to, best, counts);
        let crossed = crossed.map(|(length, exit)| (length, Summit::Core(exit)));
        crossed.or(met.map(|(length, node)| (length, Summit::Forest(node))))
    }

    fn trace(&mut self, index: &Index, summit: Summit, to: Cell, enough: usize) {
        let Index { forest, core, .. } = index;
        let (moves, way) = (forest.corners.rule.moves, &mut self.way);
        let node_of = |member: CoreId| core.members[member as usize].node;
        self.members.clear();
        let (first_top, last_top) = match summit {
            Summit::None => return trace_direct(moves, to, way),
            Summit::Forest(node) => (node, node),
            Summit::Core(exit) => {
                self.members.extend(self.crossing.way_back(exit));
                (node_of(self.members[self.members.len() - 1].0), node_of(exit))
            }
        };

        self.ascent.clear();
        self.ascent.extend(self.climbs[0].descent(first_top));
        trace_direct(moves, forest.node(self.ascent[self.ascent.len() - 1]).cell(), way);
        let [start, end] = &self.climbs;
        for &high in self.ascent.iter().rev().skip(1) {
            let Edge { to: low, course, .. } = *start.reach(high);
            forest.trace::<true>(low.node(), course, high, way, enough);
        }
        for &(member, course) in self.members.iter().rev().skip(1) {
            // The core stores no turns, so its edges need no owner.
            forest.trace::<true>(NO_NODE, course, node_of(member), way, enough);
        }
        end.descent(last_top).reduce(|high, low| {
            forest.trace::<false>(low, end.reach(high).course, low, way, enough);
            low
        });
        if way.len() < enough {
            trace_direct(moves, to, way);
        }
    }
}
