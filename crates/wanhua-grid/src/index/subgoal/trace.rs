//! Reading the waypoints of edges.

use wanhua_search::prefetch::prefetch;

use super::edge::{Course, NodeId, PackedCourse};
use super::hierarchy::Hierarchy;
use crate::search::path::extend_path;
use crate::{Cell, Moves};

/// An edge that is yet to be walked.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// The node from which it rises, where its turns may be stored.
    pub(super) owner: NodeId,
    pub(super) course: PackedCourse,
    /// The node at which the walk ends. If that is the owner, the edge is walked backwards.
    pub(super) to: NodeId,
}

/// Extends a path to a cell that its end sees.
#[inline(always)]
pub(super) fn trace_direct(moves: Moves, to: Cell, path: &mut Vec<Cell>) {
    let from = *path.last().expect("a path has a start");
    extend_path(path, moves.bend(from, to));
    extend_path(path, to);
}

/// [`trace_direct`] for a subgoal. All shortest paths to one are clear, so it takes first the leg that
/// keeps the path's heading, if there is one.
#[inline(always)]
pub(super) fn trace_onward(moves: Moves, to: Cell, path: &mut Vec<Cell>) {
    let [.., before, from] = path[..] else { return trace_direct(moves, to, path) };
    let (usual, other) = (moves.bend(from, to), moves.bend(to, from));
    extend_path(path, if before.heading(from) == from.heading(other) { other } else { usual });
    extend_path(path, to);
}

impl Hierarchy {
    /// Asks for what tracing a shortcut will read, so that the misses of a path's legs overlap.
    #[inline(always)]
    pub(super) fn prefetch_turns(&self, course: PackedCourse) {
        if let Course::Via { node, down, up } = course.get() {
            prefetch(&self.rising(node)[down.min(up)..]);
            prefetch(self.turns(node));
        }
    }

    /// Extends a path by some legs, the last first. It may stop early once the path has `enough`
    /// waypoints, of which all but the last are final.
    #[inline(always)]
    pub(super) fn trace(&self, legs: &mut Vec<Leg>, path: &mut Vec<Cell>, enough: usize) {
        while let Some(Leg { owner, course, to }) = legs.pop()
            && path.len() < enough
        {
            let (end, is_backwards) = (self.node(to).cell(), to == owner);
            match course.get() {
                Course::Direct => trace_onward(self.wedges.rule.moves, end, path),
                Course::Via { node, down, up } => {
                    let (down, up) = if is_backwards { (up, down) } else { (down, up) };
                    let rising = self.rising(node);
                    legs.push(Leg { owner: node, course: rising[up].course, to });
                    legs.push(Leg { owner: node, course: rising[down].course, to: node });
                }
                Course::Stored { start, count } => {
                    let turns = &self.turns(owner)[start..start + count];
                    let turns = turns.iter().map(|&turn| Cell::unpack(turn));
                    if is_backwards {
                        append(turns.rev(), end, path)
                    } else {
                        append(turns, end, path)
                    }
                }
            }
        }
        legs.clear();
    }
}

/// Only the joint can be a waypoint that is no turn.
#[inline(always)]
fn append(mut turns: impl Iterator<Item = Cell>, end: Cell, path: &mut Vec<Cell>) {
    let Some(first) = turns.next() else { return extend_path(path, end) };
    extend_path(path, first);
    path.extend(turns);
    path.push(end);
}
