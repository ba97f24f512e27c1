//! The edges of a node that is still in the graph, gathered from what it sees and what lies below it.

use super::edge::{Edge, NO_PATH, NodeId};
use super::hierarchy::Hierarchy;
use crate::map::length::Length;

/// More than the edges that rise from any node.
const MOST_PLACES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Neighbourhood {
    /// The best edge to each neighbour. Its length may be `NO_PATH`.
    pub(super) edges: Vec<Edge>,
    /// For each node, its place in `edges`. It counts only if the edge there leads to that node.
    places: Vec<u32>,
    met: Vec<NodeId>,
    detours: Vec<Length>,
}

impl Neighbourhood {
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

    /// How many neighbours a node has. This costs far less than gathering them.
    pub(super) fn count(&mut self, hierarchy: &Hierarchy, node: NodeId) -> usize {
        self.make_room(hierarchy);
        let places = &mut self.places[..];
        // No place is this high, so it marks the neighbours that are yet to be counted.
        const UNCOUNTED: u32 = u32::MAX;
        let met = &mut self.met;
        met.clear();
        for &root in hierarchy.below(node) {
            met.extend(hierarchy.rising(root).iter().map(|edge| edge.to.node()));
        }
        met.iter().for_each(|&other| places[other as usize] = UNCOUNTED);
        places[node as usize] = 0;
        let mut count = 0;
        for &seen in hierarchy.seen(node) {
            count += usize::from(!hierarchy.node(seen).is_contracted);
            places[seen as usize] = 0;
        }
        for &other in &*met {
            count += usize::from(std::mem::take(&mut places[other as usize]) == UNCOUNTED);
        }
        count
    }

    fn make_room(&mut self, hierarchy: &Hierarchy) {
        if self.places.len() < hierarchy.nodes.len() {
            self.places = vec![0; hierarchy.nodes.room()];
        }
    }

    pub(super) fn gather(&mut self, hierarchy: &Hierarchy, node: NodeId) {
        self.edges.clear();
        self.make_room(hierarchy);
        let (moves, cell) = (hierarchy.wedges.rule.moves, hierarchy.node(node).cell());
        for &seen in hierarchy.seen(node) {
            let other = hierarchy.node(seen);
            if !other.is_contracted {
                self.offer(Edge::direct(moves, cell, other.cell(), seen));
            }
        }
        for &root in hierarchy.below(node) {
            let rising = hierarchy.rising(root);
            let own = rising.iter().position(|edge| edge.to.node() == node).expect("it rises here");
            for other in (0..rising.len()).filter(|&other| other != own) {
                self.offer(
                    hierarchy.through(root, [own, other]).edge_from(0, rising[other].to.node()),
                );
            }
            for shortcut in hierarchy.inherited(root) {
                if let Some(end) = shortcut.ends.iter().position(|&end| usize::from(end) == own) {
                    let other = usize::from(shortcut.ends[1 - end]);
                    self.offer(shortcut.edge_from(end, rising[other].to.node()));
                }
            }
        }
    }

    /// Drops the gathered edges that are no path, or that an edge and a shortcut below can replace.
    /// After this, `place` is void.
    pub(super) fn prune(&mut self, hierarchy: &Hierarchy, node: NodeId) {
        self.detours.clear();
        self.detours.resize(self.edges.len(), NO_PATH);
        for &root in hierarchy.below(node) {
            // An edge to the node itself is no path, so the shortcuts that end there replace nothing.
            let (mut lengths, mut detours) = ([NO_PATH; MOST_PLACES], [NO_PATH; MOST_PLACES]);
            let rising = hierarchy.rising(root).iter().map(|edge| edge.to.node());
            let others = rising.enumerate().filter(|&(_, other)| other != node);
            for (end, other) in others.clone() {
                lengths[end] = self.edges[self.place(other)].length;
            }
            hierarchy.shortcuts(root, |shortcut| {
                let [one, other] = shortcut.ends.map(|end| usize::from(end) % MOST_PLACES);
                detours[one] = detours[one].min(lengths[other] + shortcut.length);
                detours[other] = detours[other].min(lengths[one] + shortcut.length);
            });
            for (end, other) in others {
                let place = self.place(other);
                self.detours[place] = self.detours[place].min(detours[end]);
            }
        }
        let mut detours = self.detours.iter();
        self.edges.retain(|edge| detours.next().is_some_and(|&detour| edge.length < detour));
    }
}
