//! The dead ends of a map: what lies behind each bridge, an edge that no loop goes round.
//!
//! Cutting all bridges leaves zones, which form a tree. It is rooted at the middle of the map and
//! numbered in preorder, so the zones behind a bridge are a range, and inwards means a higher number.
//! Only a step that may be taken both ways is an edge, and a link is none.

mod survey;

use bytemuck::{Pod, Zeroable};
use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_search::prefetch::prefetch_one;

use crate::graph::{Graph, Node};
pub(crate) use survey::Survey;

pub(crate) type ZoneId = u32;

/// Of a node's marks: the direction towards the root, and whether a bridge leads inwards from the node
/// or from a neighbour. The survey has the other bits.
const OUTWARD: u8 = 0b111;
const NEAR_BRIDGE: u8 = 1 << 7;

/// A zone, together with all that lies behind it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Zone {
    /// A root is its own parent.
    pub(crate) parent: ZoneId,
    /// The bridges between it and the root.
    pub(crate) depth: u32,
    pub(crate) cells: u32,
    first_cell: u32,
    end: ZoneId,
}

#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct DeadEnds {
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) zones: Vec<Zone>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    zone_of: Vec<ZoneId>,
    /// The door of each root, and every cell that is behind a bridge.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    preorder: Vec<Node>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    marks: Vec<u8>,
}

impl DeadEnds {
    /// Those of at most `most_cells`. A larger one counts as part of its root.
    pub(crate) fn new(graph: &Graph, most_cells: u32) -> DeadEnds {
        let mut survey = Survey::new(graph, most_cells);
        survey.advance(graph, &mut { u64::MAX }).expect("no map takes so many steps")
    }

    /// A cell that had no edge at the survey is in zone 0, which is a root.
    #[inline(always)]
    pub(crate) fn zone_of(&self, node: Node) -> ZoneId {
        self.zone_of[node as usize]
    }

    #[inline(always)]
    pub(crate) fn zone(&self, id: ZoneId) -> &Zone {
        &self.zones[id as usize]
    }

    /// The cell at the inner end of a zone's bridge, or the middle of a root.
    pub(crate) fn door(&self, id: ZoneId) -> Node {
        self.preorder[self.zone(id).first_cell as usize]
    }

    /// The first step of a shortest path to the middle of the root.
    pub(crate) fn outward(&self, node: Node) -> usize {
        usize::from(self.marks[node as usize] & OUTWARD)
    }

    #[inline(always)]
    pub(crate) fn is_near_bridge(&self, node: Node) -> bool {
        self.marks[node as usize] & NEAR_BRIDGE != 0
    }

    #[inline(always)]
    pub(crate) fn prefetch_mark(&self, node: Node) {
        prefetch_one(&self.marks[node as usize]);
    }

    #[inline(always)]
    pub(crate) fn prefetch_zone(&self, node: Node) {
        prefetch_one(&self.zone_of[node as usize]);
    }

    /// Whether a node lies in this zone or behind it.
    #[inline]
    pub(crate) fn holds(&self, id: ZoneId, node: Node) -> bool {
        (id..self.zone(id).end).contains(&self.zone_of(node))
    }

    /// The cells behind a zone's bridge, its door first. A root has none.
    pub(crate) fn cells(&self, id: ZoneId) -> &[Node] {
        let zone = self.zone(id);
        let cells = if zone.depth > 0 { zone.cells } else { 0 };
        &self.preorder[zone.first_cell as usize..][..cells as usize]
    }

    /// The zones that hold a node, from its own out to the root.
    pub(crate) fn enclosing(&self, node: Node) -> impl Iterator<Item = ZoneId> {
        let outer = |&id: &ZoneId| Some(self.zone(id).parent).filter(|&parent| parent != id);
        std::iter::successors(Some(self.zone_of(node)), outer)
    }

    /// The zones that hold `node` but not `other`.
    pub(crate) fn parting(&self, node: Node, other: Node) -> impl Iterator<Item = ZoneId> {
        self.enclosing(node).take_while(move |&zone| !self.holds(zone, other))
    }

    /// The root of a node's component.
    pub(crate) fn root(&self, node: Node) -> ZoneId {
        self.enclosing(node).last().unwrap_or(0)
    }

    /// The steps from a node to the middle of its root.
    pub(crate) fn distance(&self, graph: &Graph, node: Node) -> usize {
        let root = self.root(node);
        let middle = if root == 0 { node } else { self.door(root) };
        let outward = |&at: &Node| (at != middle).then(|| graph.next(at, self.outward(at)));
        std::iter::successors(Some(node), outward).count() - 1
    }
}
