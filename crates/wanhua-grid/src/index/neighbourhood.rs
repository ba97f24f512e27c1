//! The edges of a node that is still in the graph, gathered from what it sees and what lies below it.

use super::edge::{Edge, NO_WAY, NodeId};
use super::forest::Forest;
use super::held::Heap;
use crate::length::Length;

#[derive(Clone, Default)]
pub(super) struct Neighbourhood {
    /// The best edge to each neighbour. Its length may be `NO_WAY`.
    pub(super) edges: Vec<Edge>,
    /// For each node, its place in `edges`. It counts only if the edge there leads to that node.
    places: Vec<u32>,
    detours: Vec<Length>,
}

impl Neighbourhood {
    pub(super) fn bytes(&self) -> usize {
        self.edges.heap_bytes() + self.places.heap_bytes() + self.detours.heap_bytes()
    }

    /// A neighbour's place in `edges`.
    #[inline(always)]
    pub(super) fn place(&self, neighbour: NodeId) -> usize {
        self.places[neighbour as usize] as usize
    }

    #[inline(always)]
    fn offer(&mut self, edge: Edge) {
        let place = &mut self.places[edge.to.node() as usize];
        match self.edges.get_mut(*place as usize) {
            Some(known) if known.to.node() == edge.to.node() => _ = known.keep_shorter(edge),
            _ => {
                *place = self.edges.len() as u32;
                self.edges.push(edge);
            }
        }
    }

    /// Gathers a node's edges. It may give up, with `false`, once it has more than `most`.
    pub(super) fn gather(&mut self, forest: &Forest, node: NodeId, most: usize) -> bool {
        self.edges.clear();
        if self.places.len() < forest.nodes.len() {
            self.places = vec![0; forest.nodes.capacity()];
        }
        let (moves, cell) = (forest.corners.rule.moves, forest.node(node).cell());
        let notes = &forest.notes[node as usize];
        for &seen in &notes.seen {
            let other = forest.node(seen);
            if !other.is_eliminated {
                self.offer(Edge::direct(moves, cell, other.cell(), seen));
            }
        }
        for &root in &notes.below {
            if self.edges.len() > most {
                return false;
            }
            let rising = &forest.node(root).rising;
            let own = forest.node(root).place_of(node);
            for other in (0..rising.len()).filter(|&other| other != own) {
                self.offer(
                    forest.through(root, [own, other]).edge_from(0, rising[other].to.node()),
                );
            }
            for shortcut in &forest.notes[root as usize].inherited {
                if let Some(end) = shortcut.ends.iter().position(|&end| usize::from(end) == own) {
                    let other = usize::from(shortcut.ends[1 - end]);
                    self.offer(shortcut.edge_from(end, rising[other].to.node()));
                }
            }
        }
        self.edges.len() <= most
    }

    /// Drops the gathered edges that are no way, or that an edge and a shortcut below can replace.
    /// After this, `place` is void.
    pub(super) fn prune(&mut self, forest: &Forest, node: NodeId) {
        self.detours.clear();
        self.detours.resize(self.edges.len(), NO_WAY);
        for &root in &forest.notes[node as usize].below {
            let rising = &forest.node(root).rising;
            forest.shortcuts(root, |shortcut| {
                let ends = shortcut.ends.map(|end| rising[usize::from(end)].to.node());
                if !ends.contains(&node) {
                    let [one, other] = ends.map(|end| self.place(end));
                    for (from, to) in [(one, other), (other, one)] {
                        let detour = self.edges[from].length + shortcut.length;
                        self.detours[to] = self.detours[to].min(detour);
                    }
                }
            });
        }
        let mut detours = self.detours.iter();
        self.edges.retain(|edge| detours.next().is_some_and(|&detour| edge.length < detour));
    }
}
