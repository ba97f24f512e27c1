//! Reading the waypoints of edges.

use super::edge::{Course, NodeId, PackedCourse};
use super::forest::Forest;
use crate::path::extend_way;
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

/// Extends a way to a cell that its end sees.
#[inline(always)]
pub(super) fn trace_direct(moves: Moves, to: Cell, way: &mut Vec<Cell>) {
    let from = *way.last().expect("a way has a start");
    extend_way(way, moves.bend(from, to));
    extend_way(way, to);
}

impl Forest {
    /// Extends a way by some legs, the last first. It may stop early once the way has `enough`
    /// waypoints, of which all but the last are final.
    #[inline(always)]
    pub(super) fn trace(&self, legs: &mut Vec<Leg>, way: &mut Vec<Cell>, enough: usize) {
        while let Some(Leg { owner, course, to }) = legs.pop()
            && way.len() < enough
        {
            let (end, is_backwards) = (self.node(to).cell(), to == owner);
            match course.get() {
                Course::Direct => trace_direct(self.corners.rule.moves, end, way),
                Course::Via { node, down, up } => {
                    let (down, up) = if is_backwards { (up, down) } else { (down, up) };
                    let rising = &self.node(node).rising;
                    legs.push(Leg { owner: node, course: rising[up].course, to });
                    legs.push(Leg { owner: node, course: rising[down].course, to: node });
                }
                Course::Stored { start, count } => {
                    let turns = &self.turns[owner as usize][start..start + count];
                    let turns = turns.iter().map(|&turn| Cell::unpack(turn));
                    if is_backwards {
                        append(turns.rev(), end, way)
                    } else {
                        append(turns, end, way)
                    }
                }
            }
        }
        legs.clear();
    }
}

/// Only the joint can be a waypoint that is no turn.
#[inline(always)]
fn append(mut turns: impl Iterator<Item = Cell>, end: Cell, way: &mut Vec<Cell>) {
    let Some(first) = turns.next() else { return extend_way(way, end) };
    extend_way(way, first);
    way.extend(turns);
    way.push(end);
}
