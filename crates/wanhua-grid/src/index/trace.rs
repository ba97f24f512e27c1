//! Reading the waypoints of an edge.
//!
//! Each function extends a way that ends at the edge's start. It may stop early once the way has
//! `enough` waypoints, of which all but the last are final.

use super::edge::{Course, NodeId, PackedCourse};
use super::forest::Forest;
use crate::path::extend_way;
use crate::{Cell, Moves};

/// To a cell that the end of the way sees.
#[inline(always)]
pub(super) fn trace_direct(moves: Moves, to: Cell, way: &mut Vec<Cell>) {
    let from = *way.last().expect("a way has a start");
    extend_way(way, moves.bend(from, to));
    extend_way(way, to);
}

impl Forest {
    /// To the node `to`, along an edge of `owner`: the way that it leads, or else backwards.
    #[inline(always)]
    pub(super) fn trace<const FORWARDS: bool>(
        &self,
        owner: NodeId,
        course: PackedCourse,
        to: NodeId,
        way: &mut Vec<Cell>,
        enough: usize,
    ) {
        if way.len() >= enough {
            return;
        }
        match course.get() {
            Course::Direct => trace_direct(self.corners.rule.moves, self.node(to).cell(), way),
            Course::Via { node, down, up } => {
                self.trace_via(node, if FORWARDS { [down, up] } else { [up, down] }, way, enough);
            }
            Course::Stored { start, count } => {
                let turns = self.turns[owner as usize][start..start + count].iter();
                let turns = turns.map(|&turn| Cell::unpack(turn));
                if FORWARDS {
                    append(turns, self.node(to).cell(), way);
                } else {
                    append(turns.rev(), self.node(to).cell(), way);
                }
            }
        }
    }

    fn trace_via(&self, via: NodeId, edges: [usize; 2], way: &mut Vec<Cell>, enough: usize) {
        let [down, up] = edges.map(|edge| self.node(via).rising[edge]);
        self.trace::<false>(via, down.course, via, way, enough);
        self.trace::<true>(via, up.course, up.to.node(), way, enough);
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
