//! The corners, and the forest that eliminating them builds.
//!
//! To *eliminate* a node is to take it out of the graph and join its neighbours by shortcuts. The
//! node keeps its edges to them, which *rise*, and the first of them to be eliminated in turn
//! becomes its parent. Shortcuts are kept with the node and not written into the graph, so an
//! elimination can be undone exactly. The nodes that are never eliminated are the *core*.

use super::corners::{Corners, Sector};
use super::edge::{Course, Edge, Link, NO_NODE, NO_WAY, NodeId, PackedCourse};
use super::held::{Heap, Held, Nodes};
use super::table::{Table, table_bytes};
use crate::Cell;
use crate::length::Length;
use crate::rule::Around;

/// What a query reads of a node.
#[derive(Clone)]
pub(super) struct Node {
    cell: u32,
    /// Its parent, or for a node of the core its place there; `NO_NODE` if it has neither.
    pub(super) above: u32,
    pub(super) height: u16,
    pub(super) around: Around,
    pub(super) is_eliminated: bool,
    /// How many of `rising` are real ways. The rest only tie the forest together.
    pub(super) way_count: u8,
    pub(super) rising: Box<[Edge]>,
}

impl Node {
    #[inline(always)]
    pub(super) fn cell(&self) -> Cell {
        Cell::unpack(self.cell)
    }

    #[inline(always)]
    pub(super) fn ways(&self) -> &[Edge] {
        &self.rising[..usize::from(self.way_count)]
    }

    /// Which of the rising edges leads to a node.
    #[inline(always)]
    pub(super) fn place_of(&self, node: NodeId) -> usize {
        self.rising
            .iter()
            .position(|edge| edge.to.node() == node)
            .expect("the edge rises from here")
    }
}

/// What only a repair reads of a node.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The corners that it sees.
    pub(super) seen: Nodes,
    /// The roots that rise to it; once it is eliminated, its children.
    pub(super) below: Nodes,
    /// The shortcuts of its descendants that beat its own.
    pub(super) inherited: Box<[Shortcut]>,
    /// Whether it is in `Forest::unsettled`.
    pub(super) is_unsettled: bool,
    /// Whether it waits to look for corners again.
    pub(super) is_stale: bool,
    /// Whether its cell has ceased to be a corner.
    pub(super) is_gone: bool,
    /// Its place in the order of elimination, or 0 while it has none.
    pub(super) priority: u16,
    /// Never more than its number of neighbours.
    pub(super) degree: u8,
}

/// A way between two of the nodes to which an eliminated node rises.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    pub(super) length: Length,
    /// From end 0 to end 1.
    pub(super) via: PackedCourse,
    /// Its ends, as places in `rising`.
    pub(super) ends: [u8; 2],
    /// How it leaves each end.
    pub(super) sectors: [Sector; 2],
}

impl Shortcut {
    /// Down one edge that rises from a node, and up another.
    #[inline(always)]
    fn joining(node: NodeId, [down, up]: [usize; 2], [one, other]: [&Edge; 2]) -> Shortcut {
        Shortcut {
            length: one.length + other.length,
            via: PackedCourse::new(Course::Via { node, down, up }),
            ends: [down as u8, up as u8],
            sectors: [one.to.far(), other.to.far()],
        }
    }

    /// As an edge from end 0 or 1 to `node`, which is the other.
    #[inline(always)]
    pub(super) fn edge_from(&self, end: usize, node: NodeId) -> Edge {
        let to = Link::new(node, self.sectors[end], self.sectors[1 - end]);
        Edge {
            length: self.length,
            to,
            course: if end == 0 { self.via } else { self.via.reversed() },
        }
    }
}

const _: () = assert!(size_of::<(Node, Notes, Box<[u32]>)>() + 4 <= Forest::NODE_BYTES);

#[derive(Clone)]
pub(super) struct Forest {
    pub(super) corners: &'static Corners,
    pub(super) nodes: Table<Node>,
    pub(super) notes: Table<Notes>,
    /// For each node, the packed turns of its stored courses.
    pub(super) turns: Table<Box<[u32]>>,
    /// The nodes whose edges this round of repair has changed.
    pub(super) unsettled: Vec<NodeId>,
    pub(super) held: Held,
    spare: Vec<NodeId>,
}

impl Forest {
    /// What a node takes before it has any edge: its rows here, and its place in a neighbourhood.
    pub(super) const NODE_BYTES: usize = 32 + 72 + 16 + 4;

    pub(super) fn new(corners: &'static Corners, room: usize) -> Forest {
        Forest {
            corners,
            nodes: Table::for_rows(room),
            notes: Table::for_rows(room),
            turns: Table::for_rows(room),
            unsettled: Vec::new(),
            held: Held::default(),
            spare: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = self.unsettled.heap_bytes() + self.spare.heap_bytes();
        table_bytes(self.nodes.len(), Self::NODE_BYTES) + self.held.0 + lists
    }

    #[inline(always)]
    pub(super) fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    pub(super) fn add(&mut self, cell: Cell, around: Around) -> NodeId {
        let node = Node {
            cell: cell.pack(),
            above: NO_NODE,
            height: 0,
            around,
            is_eliminated: false,
            way_count: 0,
            rising: Box::default(),
        };
        let id = if let Some(id) = self.spare.pop() {
            self.nodes[id as usize] = node;
            self.notes[id as usize].is_gone = false;
            id
        } else {
            self.nodes.push(node);
            self.notes.push(Notes::default());
            self.turns.push(Box::default());
            self.nodes.len() as NodeId - 1
        };
        self.unsettle(id);
        id
    }

    /// Frees the number of a node that is gone, for a later round of repair.
    pub(super) fn recycle(&mut self, node: NodeId) {
        debug_assert!(self.notes[node as usize].below.is_empty());
        self.spare.push(node);
    }

    #[inline(always)]
    pub(super) fn unsettle(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.notes[node as usize].is_unsettled, true) {
            self.unsettled.push(node);
        }
    }

    /// The way through an eliminated node, between two of its rising edges. Unless the turn there
    /// is taut, no shortest path takes it, and its length is `NO_WAY`.
    #[inline(always)]
    pub(super) fn through(&self, via: NodeId, ends: [usize; 2]) -> Shortcut {
        let node = self.node(via);
        let [one, other] = ends.map(|end| &node.rising[end]);
        let is_taut = self.corners.onward(node.around, one.to.near()).contains(other.to.near());
        let shortcut = Shortcut::joining(via, ends, [one, other]);
        Shortcut { length: if is_taut { shortcut.length.min(NO_WAY) } else { NO_WAY }, ..shortcut }
    }

    /// Visits every shortcut that an eliminated node stands for.
    #[inline(always)]
    pub(super) fn shortcuts(&self, node: NodeId, mut visit: impl FnMut(Shortcut)) {
        let (ways, around) = (self.node(node).ways(), self.node(node).around);
        for (down, one) in ways.iter().enumerate() {
            let onward = self.corners.onward(around, one.to.near());
            for (up, other) in ways[..down].iter().enumerate() {
                if onward.contains(other.to.near()) {
                    visit(Shortcut::joining(node, [down, up], [one, other]));
                }
            }
        }
        self.notes[node as usize].inherited.iter().copied().for_each(visit);
    }

    /// Puts a node back in the graph, and with it all that was built on its elimination. Returns
    /// the work that it took.
    pub(super) fn restore(&mut self, node: NodeId) -> usize {
        let mut lineage = Nodes::new();
        let mut next = node;
        while next != NO_NODE && self.node(next).is_eliminated {
            lineage.push(next);
            next = self.node(next).above;
        }
        self.unsettle(node);
        lineage.into_iter().rev().map(|root| self.restore_root(root)).sum()
    }

    fn restore_root(&mut self, root: NodeId) -> usize {
        let index = root as usize;
        let rising = std::mem::take(&mut self.nodes[index].rising);
        self.held.0 -= rising.heap_bytes();
        for neighbour in rising.iter().map(|edge| edge.to.node()) {
            let below = &mut self.notes[neighbour as usize].below;
            self.held.change(below, |below| below.retain(|below| *below != root));
            self.unsettle(neighbour);
        }
        for place in 0..self.notes[index].below.len() {
            let child = self.notes[index].below[place];
            self.nodes[child as usize].above = NO_NODE;
            for edge in
                self.nodes[child as usize].rising.iter().filter(|edge| edge.to.node() != root)
            {
                let below = &mut self.notes[edge.to.node() as usize].below;
                self.held.change(below, |below| below.push(child));
            }
        }
        self.nodes[index].is_eliminated = false;
        self.nodes[index].way_count = 0;
        self.held.set(&mut self.notes[index].inherited, Box::default());
        self.held.set(&mut self.turns[index], Box::default());
        self.unsettle(root);
        2 + rising.len() / 2
    }
}
