//! One end of a query: from a cell to the corners that it sees, and from those up the forest.

use std::hint::select_unpredictable;

use super::Index;
use super::corners::Sector;
use super::edge::{Edge, Link, NO_NODE, NO_WAY, NodeId};
use super::forest::Forest;
use crate::Cell;
use crate::length::Length;

/// The best rising way to a node.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) length: Length,
    /// The node before, or `NO_NODE` for the cell itself, with the sectors of the edge from it.
    pub(super) last: Link,
    is_listed: bool,
}

/// The nodes above one cell. Every other node is unreached.
#[derive(Default)]
pub(super) struct Climb {
    reaches: Vec<Reach>,
    /// The eliminated nodes above the cell, as chains that each rise to an earlier one.
    pub(super) chains: Vec<NodeId>,
    chain_starts: Vec<usize>,
    /// The nodes of the core above the cell.
    pub(super) tops: Vec<NodeId>,
    seen: Vec<Cell>,
}

impl Climb {
    fn unreached() -> Reach {
        let last = Link::new(NO_NODE, Sector::new(0), Sector::new(0));
        Reach { length: NO_WAY, last, is_listed: false }
    }

    #[inline(always)]
    pub(super) fn reach(&self, node: NodeId) -> &Reach {
        &self.reaches[node as usize]
    }

    /// The nodes of the best way to `node`, from there down to the corner that the cell sees.
    pub(super) fn descent(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let before = |&node: &NodeId| Some(self.reach(node).last.node()).filter(|&n| n != NO_NODE);
        std::iter::successors(Some(node), before)
    }

    /// Finds the best rising way to every node above a cell. Every edge rises to an ancestor or to
    /// the core, so the nodes can be taken in order with no queue.
    #[inline(always)]
    pub(super) fn run(&mut self, index: &Index, from: Cell) {
        let forest = &index.forest;
        self.forget();
        if self.reaches.len() < forest.nodes.len() {
            self.reaches.resize(forest.nodes.len(), Climb::unreached());
        }
        index
            .sight
            .corners_from(from, forest.corners.all_wedges(), |corner| self.seen.push(corner));
        for place in 0..self.seen.len() {
            let (corner, node) = (self.seen[place], index.corner_node(self.seen[place]));
            let Edge { length, to, .. } =
                Edge::direct(forest.corners.rule.moves, from, corner, NO_NODE);
            let reach = &mut self.reaches[node as usize];
            (reach.length, reach.last) = (length, to);
            self.list_ancestors(forest, node);
        }

        let mut end = self.chains.len();
        for &start in self.chain_starts.iter().rev() {
            for &node in &self.chains[start..end] {
                let so_far = self.reaches[node as usize].length;
                for edge in forest.node(node).ways() {
                    let reach = &mut self.reaches[edge.to.node() as usize];
                    let is_better = so_far + edge.length < reach.length;
                    reach.length =
                        select_unpredictable(is_better, so_far + edge.length, reach.length);
                    reach.last = select_unpredictable(is_better, edge.to.naming(node), reach.last);
                }
            }
            end = start;
        }
    }

    #[inline(always)]
    fn list_ancestors(&mut self, forest: &Forest, mut id: NodeId) {
        let start = self.chains.len();
        let mut is_new =
            |id: NodeId| !std::mem::replace(&mut self.reaches[id as usize].is_listed, true);
        while is_new(id) {
            let node = forest.node(id);
            if !node.is_eliminated {
                self.tops.push(id);
                break;
            }
            self.chains.push(id);
            if node.above == NO_NODE {
                let tops = node.rising.iter().map(|edge| edge.to.node());
                self.tops.extend(tops.filter(|&top| is_new(top)));
                break;
            }
            id = node.above;
        }
        if self.chains.len() > start {
            self.chain_starts.push(start);
        }
    }

    fn forget(&mut self) {
        for node in self.chains.drain(..).chain(self.tops.drain(..)) {
            self.reaches[node as usize] = Climb::unreached();
        }
        self.chain_starts.clear();
        self.seen.clear();
    }
}
