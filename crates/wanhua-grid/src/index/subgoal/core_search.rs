//! The middle of a query: A* across the core, from the tops of one upward search to those of the other.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use wanhua_search::Counts;
use wanhua_search::prefetch::prefetch;

use super::SubgoalIndex;
use super::bucket_queue::BucketQueue;
use super::core_graph::CoreId;
use super::edge::{Edge, NO_NODE, NO_PATH, PackedCourse, edges_back};
use super::potentials::Bound;
use super::upward::Upward;
use crate::map::length::Length;

#[derive(Clone, Copy, Default, PartialEq)]
struct Marks {
    is_open: bool,
    is_exit: bool,
}

/// The members that a search has met. Every other one has no path and no marks.
#[derive(Default)]
pub(super) struct CoreSearch {
    /// The best path to each member: its whole length, and its last edge, which names the member
    /// before, or `NO_NODE` for a top of the upward search.
    paths: Vec<Edge>,
    marks: Vec<Marks>,
    /// Each better path that a member has gained, with its `f`, but for those in `spent`.
    gains: Vec<(u64, CoreId)>,
    /// The exits, and the members that were expanded with no wait in OPEN.
    spent: Vec<CoreId>,
    /// The places of the edges that lead to a gain, from the member in hand.
    gainful: Vec<u32>,
    open: Option<Box<BucketQueue>>,
}

impl CoreSearch {
    /// The edges of the best path to `exit`, from there back: the member before each, and its course.
    #[inline(always)]
    pub(super) fn path_back(&self, exit: CoreId) -> impl Iterator<Item = (CoreId, PackedCourse)> {
        edges_back(&self.paths, exit).map(|(_, before, course)| (before, course))
    }

    /// The shortest path through the core and the member by which it leaves, if it beats `best`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        simd: impl Simd,
        index: &SubgoalIndex,
        [start, end]: &[Upward; 2],
        mut best: Length,
        counts: &mut Counts,
    ) -> Option<(Length, CoreId)> {
        let SubgoalIndex { core, hierarchy, landmarks, .. } = index;
        end.tops.iter().find(|&&top| end.reach(top).length < best)?;
        self.forget(core.members.len());
        let CoreSearch { paths, marks, gains, spent, gainful, open } = self;
        let (paths, marks) = (&mut paths[..core.members.len()], &mut marks[..core.members.len()]);
        let lanes = &core.potentials[..paths.len()];

        let mut bound = Bound::new(simd, core.scale, landmarks.lane_out());
        for &top in &end.tops {
            let (member, beyond) = (hierarchy.node(top).above, end.reach(top).length);
            if beyond < best {
                bound.add_exit(&lanes[member as usize], beyond);
                marks[member as usize].is_exit = true;
                spent.push(member);
            }
        }
        for &top in start.tops.iter().filter(|&&top| start.reach(top).length < best) {
            let (member, reach) = (hierarchy.node(top).above, start.reach(top));
            paths[member as usize] = Edge { to: reach.to.naming(NO_NODE), ..*reach };
            marks[member as usize].is_open = true;
            gains.push((bound.by(&lanes[member as usize], reach.length), member));
        }

        let open = open.get_or_insert_default();
        // Sorting only so finely costs few expansions, and saves much time.
        open.clear(gains.iter().map(|&(f, _)| f).min()?, core.scale.fine_bits());

        // While a gain ties with the member that it came from, none is better, and OPEN can wait.
        let (mut queued, mut exit, mut limit) = (0, None, core.scale.to_beat(best));
        loop {
            for &(f, member) in &gains[queued..] {
                open.push(f, member);
            }
            queued = gains.len();
            let (front, mut member) = loop {
                match open.pop_below(limit) {
                    Some((f, member)) if marks[member as usize].is_open => break (f, member),
                    Some(_) => {}
                    None => return exit.map(|exit| (best, exit)),
                }
            };
            loop {
                let (path, here) = (paths[member as usize], &core.members[member as usize]);
                marks[member as usize].is_open = false;
                counts.expanded += 1;
                if marks[member as usize].is_exit
                    && path.length + end.reach(here.node).length < best
                {
                    (best, exit) = (path.length + end.reach(here.node).length, Some(member));
                    limit = core.scale.to_beat(best);
                    if limit <= bound.by(&lanes[member as usize], path.length) {
                        break;
                    }
                }

                // Neither loop has a hard branch, so their misses of the cache overlap.
                let edges = core.onward(hierarchy.wedges, here, path.to.far());
                if gainful.len() < edges.len() {
                    gainful.resize(edges.len(), 0);
                }
                let (gainful, mut count) = (&mut gainful[..edges.len()], 0);
                for (place, edge) in edges.iter().enumerate() {
                    gainful[count] = place as u32;
                    let known = paths[edge.to.node() as usize].length;
                    prefetch(std::slice::from_ref(&lanes[edge.to.node() as usize]));
                    count += usize::from(path.length + edge.length < known);
                }
                counts.generated += count as u64;
                // Of the ties, the one that has come farthest is the likeliest to reach the goal.
                let (mut lead, mut farthest) = (0, 0);
                for edge in gainful[..count].iter().map(|&place| &edges[place as usize]) {
                    let (next, length) = (edge.to.node(), path.length + edge.length);
                    paths[next as usize] = Edge { length, to: edge.to.naming(member), ..*edge };
                    marks[next as usize].is_open = true;
                    prefetch(core.edges(next));
                    let f = bound.by(&lanes[next as usize], length);
                    let tie = select_unpredictable(f <= front, length, 0);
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
        let paths = &mut self.paths[..];
        let marks = &mut self.marks[..paths.len()];
        let mut forget = |member: CoreId| {
            (paths[member as usize].length, marks[member as usize]) = (NO_PATH, Marks::default());
        };
        self.gains.drain(..).for_each(|(_, member)| forget(member));
        self.spent.drain(..).for_each(forget);
        if self.paths.len() < members {
            self.paths.resize(members, Edge::NONE);
            self.marks.resize(members, Marks::default());
        }
    }
}
