//! The edges of the index: each is a real way between two corners.

use super::corners::Sector;
use crate::length::Length;
use crate::{Cell, Moves};

/// A corner's number. It has 24 bits, so that two sectors fit beside it.
pub(super) type NodeId = u32;

pub(super) const NO_NODE: NodeId = (1 << 24) - 1;

/// An index that reaches this many nodes is given up.
pub(super) const MOST_NODES: usize = NO_NODE as usize - 1;

/// The length of a way that does not exist. A few of them add without overflow.
pub(super) const NO_WAY: Length = 1 << 61;

/// A node, and the sectors in which a way leaves each of its two ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link(u32);

impl Link {
    #[inline(always)]
    pub(super) fn new(node: NodeId, near: Sector, far: Sector) -> Link {
        Link(node | near.number() << 24 | far.number() << 28)
    }

    #[inline(always)]
    pub(super) fn node(self) -> NodeId {
        self.0 & NO_NODE
    }

    /// How the way leaves its start.
    #[inline(always)]
    pub(super) fn near(self) -> Sector {
        Sector::new(self.0 >> 24)
    }

    /// How the way, walked backwards, leaves its end.
    #[inline(always)]
    pub(super) fn far(self) -> Sector {
        Sector::new(self.0 >> 28)
    }

    /// The same sectors with another node.
    #[inline(always)]
    pub(super) fn naming(self, node: NodeId) -> Link {
        Link(self.0 & !NO_NODE | node)
    }
}

/// Where the turns of an edge are to be found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    /// Its ends see each other.
    Direct,
    /// It is two edges that rise from this eliminated node.
    Via(NodeId),
    /// They are stored with the node from which it rises.
    Stored { start: usize, count: usize },
}

/// A [`Course`] in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PackedCourse(u32);

impl PackedCourse {
    pub(super) const DIRECT: PackedCourse = PackedCourse(NO_NODE);

    #[inline(always)]
    pub(super) fn new(course: Course) -> PackedCourse {
        match course {
            Course::Direct => PackedCourse::DIRECT,
            Course::Via(node) => PackedCourse(node),
            Course::Stored { start, count } => PackedCourse((1 << 31 | start << 12 | count) as u32),
        }
    }

    #[inline(always)]
    pub(super) fn get(self) -> Course {
        match self.0 {
            NO_NODE => Course::Direct,
            node @ ..NO_NODE => Course::Via(node),
            bits => {
                Course::Stored { start: (bits << 1 >> 13) as usize, count: bits as usize % 4096 }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub(super) length: Length,
    pub(super) to: Link,
    pub(super) course: PackedCourse,
}

impl Edge {
    /// The edge between two cells that see each other, of which the second is `node`.
    #[inline(always)]
    pub(super) fn direct(moves: Moves, from: Cell, to: Cell, node: NodeId) -> Edge {
        let sector = Sector::between(moves, from, to);
        let link = Link::new(node, sector, sector.reversed());
        Edge { length: moves.open_length(from, to), to: link, course: PackedCourse::DIRECT }
    }
}
