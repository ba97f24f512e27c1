//! The middle of a query: A* across the core, from the tops of one climb to those of the other.

use wanhua_search::{Counts, RadixQueue};

use super::Index;
use super::climb::Climb;
use super::core::{Core, CoreId};
use super::corners::Sector;
use super::edge::{Edge, Link, NO_NODE, NO_WAY, PackedCourse};
use super::landmarks::Bound;
use crate::length::Length;
use crate::{Cell, Moves};

#[derive(Clone, Copy)]
struct Visit {
    /// The best way here so far. It names the member before, or `NO_NODE` for a top of the climb.
    way: Edge,
    /// The length of the descent from here to the goal.
    beyond: Length,
    is_closed: bool,
}

/// The members that a search has met. Every other one is unvisited.
#[derive(Default)]
pub(super) struct Crossing {
    visits: Vec<Visit>,
    met: Vec<CoreId>,
    open: RadixQueue,
}

/// What one search aims at, and the best that it has.
struct Aim {
    moves: Moves,
    goal: Cell,
    bound: Bound,
    best: Length,
    exit: Option<CoreId>,
}

impl Crossing {
    fn unvisited() -> Visit {
        let to = Link::new(NO_NODE, Sector::new(0), Sector::new(0));
        let way = Edge { length: NO_WAY, to, course: PackedCourse::DIRECT };
        Visit { way, beyond: NO_WAY, is_closed: false }
    }

    /// The members of the best way to `exit`, from there back, each with the course that led to it.
    pub(super) fn way_back(&self, exit: CoreId) -> impl Iterator<Item = (CoreId, PackedCourse)> {
        let before = |&member: &CoreId| {
            Some(self.visits[member as usize].way.to.node()).filter(|&m| m != NO_NODE)
        };
        std::iter::successors(Some(exit), before)
            .map(|member| (member, self.visits[member as usize].way.course))
    }

    /// The shortest way through the core and the member by which it leaves, if it beats `best`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        index: &Index,
        [start, end]: &[Climb; 2],
        goal: Cell,
        best: Length,
        counts: &mut Counts,
    ) -> Option<(Length, CoreId)> {
        let Index { core, forest, .. } = index;
        let tops = |climb: &'_ Climb, top: u32| (forest.node(top).above, *climb.reach(top));
        let exits =
            end.tops.iter().map(|&top| tops(end, top)).filter(|(_, reach)| reach.length < best);
        let exits = exits.map(|(member, reach)| (member, reach.length));
        exits.clone().next()?;

        for member in self.met.drain(..) {
            self.visits[member as usize] = Crossing::unvisited();
        }
        if self.visits.len() < core.members.len() {
            self.visits.resize(core.members.len(), Crossing::unvisited());
        }
        self.open.clear();
        let bound = index.landmarks.bound(
            core,
            exits.inspect(|&(member, beyond)| {
                self.visits[member as usize].beyond = beyond;
                self.met.push(member);
            }),
        );
        let mut aim = Aim { moves: forest.corners.rule.moves, goal, bound, best, exit: None };

        for (member, reach) in start.tops.iter().map(|&top| tops(start, top)) {
            if reach.length < aim.best {
                let to = reach.last.naming(member);
                let entry = Edge { length: reach.length, to, course: PackedCourse::DIRECT };
                self.offer(core, &mut aim, NO_NODE, entry);
            }
        }
        while let Some((f, member)) = self.open.pop()
            && f < aim.best
        {
            let visit = &mut self.visits[member as usize];
            if std::mem::replace(&mut visit.is_closed, true) {
                continue;
            }
            let so_far = visit.way.length;
            let edges = core.members[member as usize].onward(forest.corners, visit.way.to.far());
            let mut count = 0;
            for edges in edges.chunks(64) {
                // Which edges gain is hard to predict, so they are sifted with no branch.
                let mut gains = edges.iter().rev().fold(0_u64, |gains, edge| {
                    let known = self.visits[edge.to.node() as usize].way.length;
                    2 * gains + u64::from(so_far + edge.length < known)
                });
                count += gains.count_ones();
                while gains != 0 {
                    let edge = edges[gains.trailing_zeros() as usize];
                    self.offer(
                        core,
                        &mut aim,
                        member,
                        Edge { length: so_far + edge.length, ..edge },
                    );
                    gains &= gains - 1;
                }
            }
            counts.expanded += 1;
            counts.generated += u64::from(count);
        }
        aim.exit.map(|exit| (aim.best, exit))
    }

    /// Records a better way to the end of `edge`, whose length is counted from the start.
    #[inline(always)]
    fn offer(&mut self, core: &Core, aim: &mut Aim, before: CoreId, edge: Edge) {
        let member = edge.to.node();
        let visit = &mut self.visits[member as usize];
        visit.way = Edge { to: edge.to.naming(before), ..edge };
        self.met.push(member);
        if edge.length + visit.beyond < aim.best {
            (aim.best, aim.exit) = (edge.length + visit.beyond, Some(member));
        }
        let open_length =
            aim.moves.open_length(Cell::unpack(core.cells[member as usize]), aim.goal);
        let h = aim.bound.from(&core.lanes[member as usize]).max(open_length);
        self.open.push(edge.length + h, member);
    }
}
