//! The middle of a query: A* across the core, from the tops of one climb to those of the other.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use wanhua_search::{Counts, RadixQueue};

use super::Index;
use super::climb::Climb;
use super::core::CoreId;
use super::edge::{Edge, NO_NODE, NO_WAY, PackedCourse, edges_back};
use super::lanes::{Bound, Lanes};
use crate::cpu::prefetch;
use crate::length::Length;
use crate::{Cell, Moves};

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
    /// Each better way that a member has gained, with its `f`, but for those in `spent`.
    gains: Vec<(Length, CoreId)>,
    /// The exits, and the members that were expanded with no wait in OPEN.
    spent: Vec<CoreId>,
    /// The places of the edges that lead to a gain, from the member in hand.
    gainful: Vec<u32>,
    open: RadixQueue,
}

/// The better of two lower bounds on the way to a goal: the landmarks', and that of open ground.
struct Heuristic<'a, S: Simd> {
    bound: Bound<S>,
    lanes: &'a [Lanes],
    cells: &'a [u32],
    moves: Moves,
    goal: Cell,
}

impl<S: Simd> Heuristic<'_, S> {
    #[inline(always)]
    fn of(&self, member: usize) -> Length {
        let open_length = self.moves.open_length(Cell::unpack(self.cells[member]), self.goal);
        self.bound.from(&self.lanes[member]).max(open_length as i64) as Length
    }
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
        let Crossing { ways, marks, gains, spent, gainful, open } = self;
        let (ways, marks) = (&mut ways[..core.members.len()], &mut marks[..core.members.len()]);
        let (cells, lanes) = (&core.cells[..ways.len()], &core.lanes[..ways.len()]);

        let mut bound = Bound::new(simd, landmarks.lane_out());
        for &top in &end.tops {
            let (member, beyond) = (forest.node(top).above, end.reach(top).length);
            if beyond < best {
                bound.add_exit(&lanes[member as usize], beyond);
                marks[member as usize].is_exit = true;
                spent.push(member);
            }
        }
        let moves = forest.corners.rule.moves;
        let heuristic = Heuristic { bound, lanes, cells, moves, goal };
        for &top in start.tops.iter().filter(|&&top| start.reach(top).length < best) {
            let (member, reach) = (forest.node(top).above, start.reach(top));
            ways[member as usize] = Edge { to: reach.to.naming(NO_NODE), ..*reach };
            marks[member as usize].is_open = true;
            gains.push((reach.length + heuristic.of(member as usize), member));
        }

        // While a gain ties with the member that it came from, none is better, and OPEN can wait.
        let (mut queued, mut exit) = (0, None);
        loop {
            for &(f, member) in gains[queued..].iter().filter(|&&(f, _)| f < best) {
                open.push(f, member);
            }
            queued = gains.len();
            let (front, mut member) = loop {
                match open.pop() {
                    Some((f, member)) if f < best => {
                        if marks[member as usize].is_open {
                            break (f, member);
                        }
                    }
                    _ => return exit.map(|exit| (best, exit)),
                }
            };
            loop {
                let (way, here) = (ways[member as usize], &core.members[member as usize]);
                marks[member as usize].is_open = false;
                counts.expanded += 1;
                if marks[member as usize].is_exit && way.length + end.reach(here.node).length < best
                {
                    (best, exit) = (way.length + end.reach(here.node).length, Some(member));
                    if best <= front {
                        return Some((best, member));
                    }
                }

                // Neither loop has a hard branch, so their misses of the cache overlap.
                let edges = here.onward(forest.corners, way.to.far());
                if gainful.len() < edges.len() {
                    gainful.resize(edges.len(), 0);
                }
                let (gainful, mut count) = (&mut gainful[..edges.len()], 0);
                for (place, edge) in edges.iter().enumerate() {
                    gainful[count] = place as u32;
                    let known = ways[edge.to.node() as usize].length;
                    prefetch(&lanes[edge.to.node() as usize].0);
                    count += usize::from(way.length + edge.length < known);
                }
                counts.generated += count as u64;
                // Of the ties, the one that has come farthest is the likeliest to reach the goal.
                let (mut lead, mut farthest) = (0, 0);
                for edge in gainful[..count].iter().map(|&place| &edges[place as usize]) {
                    let (next, length) = (edge.to.node(), way.length + edge.length);
                    ways[next as usize] = Edge { length, to: edge.to.naming(member), ..*edge };
                    marks[next as usize].is_open = true;
                    prefetch(&core.members[next as usize].edges);
                    let f = length + heuristic.of(next as usize);
                    let tie = select_unpredictable(f == front, length, 0);
                    lead = select_unpredictable(tie > farthest, gains.len(), lead);
                    farthest = farthest.max(tie);
                    gains.push((f, next));
                }
                if farthest == 0 {
                    break;
                }
                member = gains.swap_remove(lead).1;
                spent.push(member);
            }
        }
    }

    #[inline(always)]
    fn forget(&mut self, members: usize) {
        let ways = &mut self.ways[..];
        let marks = &mut self.marks[..ways.len()];
        let mut forget = |member: CoreId| {
            (ways[member as usize].length, marks[member as usize]) = (NO_WAY, Marks::default());
        };
        self.gains.drain(..).for_each(|(_, member)| forget(member));
        self.spent.drain(..).for_each(forget);
        if self.ways.len() < members {
            self.ways.resize(members, Edge::NONE);
            self.marks.resize(members, Marks::default());
        }
        self.open.clear();
    }
}
