//! Reading the waypoints of an edge.
//!
//! Each function extends a way that ends at the edge's start. It may stop early once the way has
//! `enough` waypoints, of which all but the last are final.

use super::edge::{Course, NodeId};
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
    /// Down from `from` to the eliminated node `via`, and up to `to`.
    pub(super) fn trace_via(
        &self,
        from: NodeId,
        via: NodeId,
        to: NodeId,
        way: &mut Vec<Cell>,
        enough: usize,
    ) {
        self.trace::<false>(via, from, way, enough);
        self.trace::<true>(via, to, way, enough);
    }

    /// Along the edge that rises from `low` to `high`: upwards, or else downwards.
    #[inline(always)]
    pub(super) fn trace<const UPWARDS: bool>(
        &self,
        low: NodeId,
        high: NodeId,
        way: &mut Vec<Cell>,
        enough: usize,
    ) {
        if way.len() >= enough {
            return;
        }
        let node = self.node(low);
        let (from, to) = if UPWARDS { (low, high) } else { (high, low) };
        match node.rising[node.place_of(high)].course.get() {
            Course::Direct => trace_direct(self.corners.rule.moves, self.node(to).cell(), way),
            Course::Via(via) => self.trace_via(from, via, to, way, enough),
            Course::Stored { start, count } => {
                let turns = self.turns[low as usize][start..start + count].iter();
                let turns = turns.map(|&turn| Cell::unpack(turn));
                if UPWARDS {
                    append(turns, self.node(to).cell(), way);
                } else {
                    append(turns.rev(), self.node(to).cell(), way);
                }
            }
        }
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
