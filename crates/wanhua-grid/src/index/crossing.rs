//! The middle of a query: A* across the core, from the tops of one climb to those of the other.

use fearless_simd::Simd;
use wanhua_search::{Counts, RadixQueue};

use super::Index;
use super::climb::Climb;
use super::core::CoreId;
use super::edge::{Edge, NO_NODE, NO_WAY, PackedCourse, edges_back};
use super::lanes::Bound;
use crate::Cell;
use crate::length::Length;

#[derive(Clone, Copy, Default, PartialEq)]
struct Marks {
    is_open: bool,
    is_exit: bool,
}

/// The members that a search has met. Every other one has no way and no marks.
#[derive(Default)]
pub(super) struct Crossing {
    /// The best way to each member: its whole length, and its last edge, which names the member
    /// before, or `NO_NODE` for a top of the climb.
    ways: Vec<Edge>,
    marks: Vec<Marks>,
    met: Vec<CoreId>,
    /// The members that have just gained a better way, with their `f`.
    gained: Vec<(Length, CoreId)>,
    open: RadixQueue,
}

impl Crossing {
    /// The edges of the best way to `exit`, from there back: the member before each, and its course.
    #[inline(always)]
    pub(super) fn way_back(&self, exit: CoreId) -> impl Iterator<Item = (CoreId, PackedCourse)> {
        edges_back(&self.ways, exit).map(|(_, before, course)| (before, course))
    }

    /// The shortest way through the core and the member by which it leaves, if it beats `best`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        simd: impl Simd,
        index: &Index,
        [start, end]: &[Climb; 2],
        goal: Cell,
        mut best: Length,
        counts: &mut Counts,
    ) -> Option<(Length, CoreId)> {
        let Index { core, forest, landmarks, .. } = index;
        end.tops.iter().find(|&&top| end.reach(top).length < best)?;
        self.forget(core.members.len());
        let Crossing { ways, marks, met, gained, open } = self;
        let (ways, marks) = (&mut ways[..core.members.len()], &mut marks[..core.members.len()]);

        let (cells, lanes) = (&core.cells[..ways.len()], &core.lanes[..ways.len()]);

        let mut bound = Bound::new(simd, landmarks.lane_out());
        for &top in &end.tops {
            let (member, beyond) = (forest.node(top).above, end.reach(top).length);
            if beyond < best {
                bound.add_exit(&lanes[member as usize], beyond);
                marks[member as usize].is_exit = true;
                met.push(member);
            }
        }
        // The members from here on in `met` have a better way, and are yet to be queued.
        let mut unqueued = met.len();
        for &top in start.tops.iter().filter(|&&top| start.reach(top).length < best) {
            let (member, reach) = (forest.node(top).above, start.reach(top));
            ways[member as usize] = Edge { to: reach.to.naming(NO_NODE), ..*reach };
            met.push(member);
        }

        // Each small loop below has no hard branch, so its misses of the cache overlap.
        let (moves, mut exit) = (forest.corners.rule.moves, None);
        // The `f` of the member last expanded.
        let mut front = 0;
        loop {
            gained.clear();
            for &member in &met[unqueued..] {
                let place = member as usize;
                let open_length = moves.open_length(Cell::unpack(cells[place]), goal);
                let h = bound.from(&lanes[place]).max(open_length as i64) as Length;
                gained.push((ways[place].length + h, member));
                marks[place].is_open = true;
            }
            // The newest of equals leaves OPEN first, and it is best to be the nearest to the goal.
            let ties = (0..gained.len()).filter(|&order| gained[order].0 == front);
            if let Some(lead) = ties.max_by_key(|&order| ways[gained[order].1 as usize].length) {
                let last = gained.len() - 1;
                gained.swap(lead, last);
            }
            for &(f, member) in gained.iter().filter(|&&(f, _)| f < best) {
                open.push(f, member);
            }
            counts.generated += gained.len() as u64;

            let member = loop {
                match open.pop() {
                    Some((f, member)) if f < best => {
                        if std::mem::take(&mut marks[member as usize].is_open) {
                            front = f;
                            break member;
                        }
                    }
                    _ => return exit.map(|exit| (best, exit)),
                }
            };
            let (way, here) = (ways[member as usize], &core.members[member as usize]);
            if marks[member as usize].is_exit && way.length + end.reach(here.node).length < best {
                (best, exit) = (way.length + end.reach(here.node).length, Some(member));
            }
            counts.expanded += 1;

            let edges = here.onward(forest.corners, way.to.far());
            unqueued = met.len();
            met.resize(unqueued + edges.len(), 0);
            let (mut count, gainers) = (0, &mut met[unqueued..]);
            for edge in edges {
                let known = &mut ways[edge.to.node() as usize];
                let new =
                    Edge { length: way.length + edge.length, to: edge.to.naming(member), ..*edge };
                gainers[count] = edge.to.node();
                count += usize::from(known.keep_shorter(new));
            }
            met.truncate(unqueued + count);
        }
    }

    #[inline(always)]
    fn forget(&mut self, members: usize) {
        let ways = &mut self.ways[..];
        let marks = &mut self.marks[..ways.len()];
        for &member in &self.met {
            (ways[member as usize].length, marks[member as usize]) = (NO_WAY, Marks::default());
        }
        self.met.clear();
        if self.ways.len() < members {
            self.ways.resize(members, Edge::NONE);
            self.marks.resize(members, Marks::default());
        }
        self.open.clear();
    }
}
