//! A whole query: climb from both ends, cross the core if that is shorter, and read the way.

use fearless_simd::{Level, Simd, dispatch};
use wanhua_search::Counts;

use super::Index;
use super::climb::Climb;
use super::core::CoreId;
use super::crossing::Crossing;
use super::edge::{NO_NODE, NO_WAY, NodeId};
use super::trace::{Leg, trace_direct};
use crate::Cell;
use crate::cpu::accelerated;
use crate::labels::Labels;
use crate::length::Length;

/// In waypoints.
const MOST_COPIED: usize = 256;

/// The scratch memory of queries. One serves any index.
#[derive(Default)]
pub(crate) struct Router {
    climbs: [Climb; 2],
    crossing: Crossing,
    legs: Vec<Leg>,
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
    /// Takes the memory that the first query would otherwise wait for.
    pub(crate) fn make_room(&mut self, index: &Index) {
        self.climbs.iter_mut().for_each(|climb| climb.make_room(&index.forest));
    }

    /// The first of these free cells that no other is nearer to `from` than.
    #[inline]
    pub(crate) fn nearest(
        &mut self,
        index: &Index,
        labels: &Labels,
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
                && let Some((length, _)) = self.route(index, labels, [from, goal], 0, counts)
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
        labels: &Labels,
        [from, to]: [Cell; 2],
        wanted: usize,
        counts: &mut Counts,
    ) -> Option<(Length, Vec<Cell>)> {
        let (length, summit) = if index.sight.is_direct(from, to) {
            (index.forest.corners.rule.moves.open_length(from, to), Summit::None)
        } else {
            dispatch!(Level::new(), simd => self.search(simd, index, labels, [from, to], counts))?
        };
        self.way.clear();
        if wanted > 0 {
            self.way.push(from);
            accelerated(
                #[inline(always)]
                || self.trace(index, summit, to, wanted.saturating_add(1)),
            );
            self.way.truncate(wanted);
        }
        Some((length, self.take_way()))
    }

    /// A long way is handed over, since a copy could take as long as the rest of the query.
    #[inline]
    fn take_way(&mut self) -> Vec<Cell> {
        if self.way.len() <= MOST_COPIED {
            return self.way.clone();
        }
        let room = self.way.capacity().min(8 * self.way.len());
        let mut way = std::mem::take(&mut self.way);
        way.shrink_to_fit();
        self.way.reserve_exact(room);
        way
    }

    #[inline(always)]
    fn search(
        &mut self,
        simd: impl Simd,
        index: &Index,
        labels: &Labels,
        [from, to]: [Cell; 2],
        counts: &mut Counts,
    ) -> Option<(Length, Summit)> {
        let (mut best, mut met) = (NO_WAY, None);
        for (side, cell) in [from, to].into_iter().enumerate() {
            let [climb, other] =
                self.climbs.get_disjoint_mut([side, 1 - side]).expect("they differ");
            climb.list(index, cell);
            // The second climb meets the first, and need not go on where it is longer already.
            climb.rise(
                &index.forest,
                #[inline(always)]
                |node, length| {
                    let whole = if side == 1 { length + other.reach(node).length } else { NO_WAY };
                    if whole < best {
                        (best, met) = (whole, Some(node));
                    }
                    length < best
                },
            );
            counts.expanded += climb.chains.len() as u64;
            counts.generated += (climb.chains.len() + climb.tops.len()) as u64;
        }
        // A* would flood the core for a sealed goal, so the labels are asked first.
        let can_cross = self.climbs.iter().all(|climb| !climb.tops.is_empty())
            && (met.is_some() || labels.class(from) == labels.class(to));
        let crossed = if can_cross {
            self.crossing.run(simd, index, &self.climbs, to, best, counts)
        } else {
            None
        };
        let crossed = crossed.map(|(length, exit)| (length, Summit::Core(exit)));
        crossed.or(met.map(|node| (best, Summit::Forest(node))))
    }

    #[inline(always)]
    fn trace(&mut self, index: &Index, summit: Summit, goal: Cell, enough: usize) {
        let Index { forest, core, .. } = index;
        let Router { climbs: [start, end], crossing, legs, way } = self;
        let moves = forest.corners.rule.moves;
        let node_of = |member: CoreId| core.members[member as usize].node;
        let mut top = match summit {
            Summit::None => return trace_direct(moves, goal, way),
            Summit::Forest(node) => node,
            Summit::Core(exit) => node_of(exit),
        };

        // The legs are stacked from the goal back to the start.
        legs.extend(end.descent(top).map(|(_, low, course)| Leg { owner: low, course, to: low }));
        legs.reverse();
        if let Summit::Core(exit) = summit {
            for (before, course) in crossing.way_back(exit) {
                // The core stores no turns, so its edges need no owner.
                legs.push(Leg { owner: NO_NODE, course, to: top });
                top = node_of(before);
            }
        }
        for (high, low, course) in start.descent(top) {
            legs.push(Leg { owner: low, course, to: high });
            top = low;
        }

        trace_direct(moves, forest.node(top).cell(), way);
        forest.trace(legs, way, enough);
        if way.len() < enough {
            trace_direct(moves, goal, way);
        }
    }
}
