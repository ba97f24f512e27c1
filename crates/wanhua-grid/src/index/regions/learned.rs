//! What queries for the same goals learn from each other: Multipath Adaptive A* on the gates.
//!
//! If the best path has length `C`, a gate that was reached in `g` is at least `C − g` from the goals.
//! On that path the bound is exact, so a later query that comes to it can follow it to the end.

use bytemuck::{Pod, Zeroable};

use super::gates::GateId;
use crate::Cell;
use crate::bytes::{self, Decode, Encode};

/// Once the paths have so many waypoints in all, no more are kept.
const MOST_WAYPOINTS: usize = 1 << 18;

/// It holds for one map, unit and set of goals, whatever index has numbered the gates.
#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Learned {
    /// By gate.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    bounds: Vec<Bound>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    tails: Vec<Tail>,
    /// The paths, each from its goal back, as a [`Trail`](super::trace::Trail) holds them.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    waypoints: Vec<u32>,
    /// The places among them of the starts of links, in order.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    links: Vec<u32>,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Bound {
    length: f64,
    /// The packed cell of which this is known.
    cell: u32,
    /// One more than its place in `tails`, or 0.
    tail: u32,
}

/// The rest of a path from a gate: so many waypoints from `first` on, and the heading of its last leg.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tail {
    pub(super) first: u32,
    pub(super) count: u32,
    pub(super) heading: u32,
}

impl Learned {
    /// Forgets all, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.bounds.clear();
        self.tails.clear();
        self.waypoints.clear();
        self.links.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(super) fn make_room(&mut self, gates: usize) {
        self.bounds.resize(gates.max(self.bounds.len()), Bound::default());
    }

    #[inline(always)]
    fn at(&self, gate: GateId, cell: Cell) -> Option<&Bound> {
        self.bounds.get(gate as usize).filter(|bound| bound.cell == cell.pack())
    }

    /// No path from a gate to the goals is shorter.
    #[inline(always)]
    pub(super) fn bound(&self, gate: GateId, cell: Cell) -> f64 {
        self.at(gate, cell).map_or(0.0, |bound| bound.length)
    }

    /// A shortest path from a gate, and its length.
    #[inline(always)]
    pub(super) fn tail(&self, gate: GateId, cell: Cell) -> Option<(Tail, f64)> {
        let bound = self.at(gate, cell)?;
        Some((self.tails[bound.tail.checked_sub(1)? as usize], bound.length))
    }

    #[inline(always)]
    pub(super) fn raise(&mut self, gate: GateId, cell: Cell, length: f64) {
        let bound = &mut self.bounds[gate as usize];
        if bound.cell != cell.pack() {
            *bound = Bound { cell: cell.pack(), ..Bound::default() };
        }
        bound.length = bound.length.max(length);
    }

    /// A tail's waypoints, and the places among them of the starts of links.
    pub(super) fn read(
        &self,
        Tail { first, count, .. }: Tail,
    ) -> (&[u32], impl Iterator<Item = usize>) {
        let links = self.links[self.links.partition_point(|&link| link <= first)..].iter();
        let links = links.map(move |link| (link - first) as usize);
        (
            &self.waypoints[first as usize..][..count as usize],
            links.take_while(move |&link| link <= count as usize),
        )
    }

    /// Keeps a shortest path, and the tail from each of its gates, whose bounds have been raised.
    pub(super) fn keep(&mut self, waypoints: &[u32], links: &[usize], gates: &[(GateId, Tail)]) {
        let first = self.waypoints.len() as u32;
        if gates.is_empty() || self.waypoints.len() > MOST_WAYPOINTS {
            return;
        }
        self.waypoints.extend(waypoints);
        self.links.extend(links.iter().map(|&link| first + link as u32));
        for &(gate, tail) in gates {
            self.tails.push(Tail { first, ..tail });
            self.bounds[gate as usize].tail = self.tails.len() as u32;
        }
    }
}
