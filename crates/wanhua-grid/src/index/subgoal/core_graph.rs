//! The core: the nodes with too many neighbours to contract, as a graph of their own for A*.

use bytemuck::{Pod, Zeroable};

use super::edge::{Edge, NO_NODE, NodeId};
use super::hierarchy::{Hierarchy, Node};
use super::neighbourhood::Neighbourhood;
use super::potentials::{Potentials, Scale};
use super::wedges::{Sector, Wedges};
use crate::Cell;
use crate::bytes::{Decode, Encode};
use crate::index::arena::{Arena, Span};
use crate::index::table::Table;
use crate::map::rule::Around;

/// A place in the core's tables.
pub(super) type CoreId = u32;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Member {
    /// `NO_NODE` while this place is spare.
    pub(super) node: NodeId,
    around: Around,
    /// A sector in which a wall stands, so that no taut turn spans it.
    seam: Sector,
    /// Where the edges of each sector begin, clockwise from the seam.
    starts: [u16; 17],
    edges: Span,
}

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Core {
    pub(super) members: Table<Member>,
    pub(super) potentials: Table<Potentials>,
    pub(super) scale: Scale,
    edges: Arena<Edge>,
    spare: Vec<CoreId>,
}

impl Core {
    pub(super) fn bytes(&self) -> usize {
        // Each member is also marked while landmarks are mended and renewed.
        let marks = 8 * self.members.len() + 4 * self.spare.len();
        self.members.bytes() + self.potentials.bytes() + self.edges.bytes() + marks
    }

    /// Whether it is about to run out of numbers.
    pub(super) fn is_full(&self) -> bool {
        self.edges.is_full()
    }

    /// A member's edges, which lead to places in the core and not to nodes.
    #[inline(always)]
    pub(super) fn edges(&self, member: CoreId) -> &[Edge] {
        self.edges.get(self.members[member as usize].edges)
    }

    /// The same, with every member's potentials to be changed.
    #[inline(always)]
    pub(super) fn edges_and_potentials(&mut self, member: CoreId) -> (&[Edge], &mut [Potentials]) {
        (self.edges.get(self.members[member as usize].edges), &mut self.potentials)
    }

    /// The edges by which a shortest path may leave a member, if it came from sector `back`.
    #[inline(always)]
    pub(super) fn onward(&self, wedges: &Wedges, member: &Member, back: Sector) -> &[Edge] {
        let sectors = wedges.onward(member.around, back).span_from(member.seam);
        let [start, end] =
            [sectors.start, sectors.end].map(|sector| usize::from(member.starts[sector]));
        // The starts saturate, on a member with more edges than they can count.
        let end = if end == usize::from(u16::MAX) { member.edges.len() } else { end };
        self.edges.get(member.edges).get(start..end).unwrap_or_default()
    }

    /// Forgets all landmarks, and counts in lengths from now on.
    pub(super) fn widen(&mut self, hierarchy: &Hierarchy) {
        self.scale = Scale::Lengths;
        for (member, potentials) in self.members.iter().zip(&mut self.potentials[..]) {
            let cell =
                hierarchy.nodes.get(member.node as usize).map_or(Cell::default(), Node::cell);
            *potentials = Potentials::at(cell, hierarchy.wedges.rule.moves, self.scale);
        }
    }

    pub(super) fn member_count(&self) -> usize {
        self.members.len() - self.spare.len()
    }

    /// Gives a place to a node that was not contracted, unless it has one.
    pub(super) fn admit(&mut self, hierarchy: &mut Hierarchy, id: NodeId) {
        let node = &mut hierarchy.nodes[id as usize];
        if node.above != NO_NODE {
            return;
        }
        let potentials = Potentials::at(node.cell(), hierarchy.wedges.rule.moves, self.scale);
        node.above = self.spare.pop().unwrap_or_else(|| {
            self.potentials.push(potentials);
            self.members.push(Member::default())
        });
        self.members[node.above as usize].node = id;
        self.potentials[node.above as usize] = potentials;
    }

    /// Takes its place from a node that is not contracted, if it has one.
    pub(super) fn dismiss(&mut self, hierarchy: &mut Hierarchy, node: NodeId) {
        let place = std::mem::replace(&mut hierarchy.nodes[node as usize].above, NO_NODE);
        if let Some(member) = self.members.get_mut(place as usize) {
            member.node = NO_NODE;
            self.edges.set(&mut member.edges, &[]);
            self.spare.push(place);
        }
    }

    /// Works out a member's edges afresh, and returns the work that it took.
    pub(super) fn connect(
        &mut self,
        hierarchy: &Hierarchy,
        near: &mut Neighbourhood,
        node: NodeId,
    ) -> usize {
        near.gather(hierarchy, node);
        let work = 3 + near.edges.len() / 2 + 3 * hierarchy.below(node).len();
        near.prune(hierarchy, node);
        let to_place = |edge: &Edge| Edge {
            to: edge.to.naming(hierarchy.node(edge.to.node()).above),
            ..*edge
        };
        let member = &mut self.members[hierarchy.node(node).above as usize];
        member.around = hierarchy.node(node).around;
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
        near.edges.iter_mut().for_each(|edge| *edge = to_place(edge));
        self.edges.set(&mut member.edges, &near.edges);
        work
    }
}
