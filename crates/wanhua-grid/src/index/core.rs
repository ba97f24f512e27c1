//! The core: the nodes with too many neighbours to eliminate, as a graph of their own for A*.

use super::corners::{Corners, Sector};
use super::edge::{Edge, NO_NODE, NodeId};
use super::forest::Forest;
use super::held::{Heap, Held};
use super::lanes::Lanes;
use super::neighbourhood::Neighbourhood;
use super::table::{Table, table_bytes};
use crate::rule::Around;

/// A place in the core's tables.
pub(super) type CoreId = u32;

#[derive(Clone)]
pub(super) struct Member {
    /// `NO_NODE` while this place is spare.
    pub(super) node: NodeId,
    around: Around,
    /// A sector in which a wall stands, so that no taut turn spans it.
    seam: Sector,
    /// Where the edges of each sector begin, clockwise from the seam.
    starts: [u16; 17],
    /// These lead to places in the core, not to nodes.
    pub(super) edges: Box<[Edge]>,
}

impl Member {
    /// The edges by which a shortest path may leave, if it came from sector `back`.
    #[inline(always)]
    pub(super) fn onward(&self, corners: &Corners, back: Sector) -> &[Edge] {
        let sectors = corners.onward(self.around, back).span_from(self.seam);
        let [start, end] =
            [sectors.start, sectors.end].map(|sector| usize::from(self.starts[sector]));
        // The starts saturate, on a member with more edges than they can count.
        let end = if end == usize::from(u16::MAX) { self.edges.len() } else { end };
        self.edges.get(start..end).unwrap_or_default()
    }
}

/// A member's rows here, and its marks while landmarks are mended and laid.
const MEMBER_BYTES: usize = 56 + 4 + 128 + 8;

const _: () = assert!(size_of::<Member>() + 4 + size_of::<Lanes>() <= MEMBER_BYTES);

#[derive(Clone, Default)]
pub(super) struct Core {
    pub(super) members: Table<Member>,
    /// Each member's packed cell and its distances from the landmarks, for the heuristic.
    pub(super) cells: Table<u32>,
    pub(super) lanes: Table<Lanes>,
    spare: Vec<CoreId>,
    held: Held,
}

impl Core {
    pub(super) fn bytes(&self) -> usize {
        table_bytes(self.members.len(), MEMBER_BYTES) + self.spare.heap_bytes() + self.held.0
    }

    pub(super) fn member_count(&self) -> usize {
        self.members.len() - self.spare.len()
    }

    /// Gives a place to a node that was not eliminated, unless it has one.
    pub(super) fn admit(&mut self, forest: &mut Forest, id: NodeId) {
        let node = &mut forest.nodes[id as usize];
        if node.above != NO_NODE {
            return;
        }
        node.above = self.spare.pop().unwrap_or_else(|| {
            let member = Member {
                node: id,
                around: node.around,
                seam: Sector::new(0),
                starts: [0; 17],
                edges: Box::default(),
            };
            self.members.push(member);
            self.cells.push(0);
            self.lanes.push(Lanes::UNREACHED);
            self.members.len() as CoreId - 1
        });
        let place = node.above as usize;
        self.members[place].node = id;
        self.cells[place] = node.cell().pack();
        self.lanes[place] = Lanes::UNREACHED;
    }

    /// Takes its place from a node that is not eliminated, if it has one.
    pub(super) fn dismiss(&mut self, forest: &mut Forest, node: NodeId) {
        let place = std::mem::replace(&mut forest.nodes[node as usize].above, NO_NODE);
        if let Some(member) = self.members.get_mut(place as usize) {
            member.node = NO_NODE;
            self.held.set(&mut member.edges, Box::default());
            self.spare.push(place);
        }
    }

    /// Works out a member's edges afresh, and returns the work that it took.
    pub(super) fn connect(
        &mut self,
        forest: &Forest,
        near: &mut Neighbourhood,
        node: NodeId,
    ) -> usize {
        near.gather(forest, node);
        let work = 3 + near.edges.len() / 2 + 3 * forest.notes[node as usize].below.len();
        near.prune(forest, node);
        let to_place =
            |edge: &Edge| Edge { to: edge.to.naming(forest.node(edge.to.node()).above), ..*edge };
        let member = &mut self.members[forest.node(node).above as usize];
        member.around = forest.node(node).around;
        member.seam = Sector::of_a_wall(member.around);
        let place = |edge: &Edge| edge.to.near().after(member.seam);
        near.edges.sort_by_key(place);
        member.starts = [0; 17];
        for (count, edge) in (1..).zip(&near.edges) {
            member.starts[place(edge) + 1] = u16::try_from(count).unwrap_or(u16::MAX);
        }
        (1..17).for_each(|sector| {
            member.starts[sector] = member.starts[sector].max(member.starts[sector - 1])
        });
        self.held.set(&mut member.edges, near.edges.iter().map(to_place).collect());
        work
    }
}
