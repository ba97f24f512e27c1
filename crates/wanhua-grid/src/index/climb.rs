//! One end of a query: from a cell to the corners that it sees, and from those up the forest.

use super::Index;
use super::edge::{Edge, NO_NODE, NodeId};
use super::forest::Forest;
use crate::Cell;

/// The nodes above one cell. Every other node is unreached.
#[derive(Default)]
pub(super) struct Climb {
    /// The best rising way to each node: its whole length, and its last edge, which names the node
    /// before, or `NO_NODE` for the cell itself.
    reaches: Vec<Edge>,
    is_listed: Vec<bool>,
    /// The eliminated nodes above the cell, as chains that each rise to an earlier one.
    pub(super) chains: Vec<NodeId>,
    chain_starts: Vec<usize>,
    /// The nodes of the core above the cell.
    pub(super) tops: Vec<NodeId>,
    corners: Vec<Cell>,
    seen: Vec<(NodeId, bool)>,
}

impl Climb {
    #[inline(always)]
    pub(super) fn reach(&self, node: NodeId) -> &Edge {
        &self.reaches[node as usize]
    }

    /// The nodes of the best way to `node`, from there down to the corner that the cell sees.
    pub(super) fn descent(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let before = |&node: &NodeId| Some(self.reach(node).to.node()).filter(|&n| n != NO_NODE);
        std::iter::successors(Some(node), before)
    }

    /// Finds the best rising way to every node above a cell. Every edge rises to an ancestor or to
    /// the core, so the nodes can be taken in order with no queue.
    #[inline(always)]
    pub(super) fn run(&mut self, index: &Index, from: Cell) {
        let forest = &index.forest;
        self.forget();
        if self.reaches.len() < forest.nodes.len() {
            self.reaches.resize(forest.nodes.len(), Edge::NONE);
            self.is_listed.resize(forest.nodes.len(), false);
        }
        let wedges = forest.corners.all_wedges();
        index.sight.corners_from(from, wedges, |corner| self.corners.push(corner));

        // This loop has no hard branch, so its misses of the cache overlap.
        for &corner in &self.corners {
            let node = index.corner_node(corner);
            self.reaches[node as usize] =
                Edge::direct(forest.corners.rule.moves, from, corner, NO_NODE);
            self.seen.push((node, forest.node(node).is_eliminated));
        }
        for place in 0..self.seen.len() {
            match self.seen[place] {
                (node, true) => self.list_ancestors(forest, node),
                (node, false) => self.list_top(node),
            }
        }

        let (mut end, reaches) = (self.chains.len(), &mut self.reaches[..]);
        for &start in self.chain_starts.iter().rev() {
            for &node in &self.chains[start..end] {
                let so_far = reaches[node as usize].length;
                for edge in forest.node(node).ways() {
                    let reach = &mut reaches[edge.to.node() as usize];
                    let way =
                        Edge { length: so_far + edge.length, to: edge.to.naming(node), ..*edge };
                    reach.keep_shorter(way);
                }
            }
            end = start;
        }
    }

    #[inline(always)]
    fn list_ancestors(&mut self, forest: &Forest, mut id: NodeId) {
        let start = self.chains.len();
        while !std::mem::replace(&mut self.is_listed[id as usize], true) {
            self.chains.push(id);
            let node = forest.node(id);
            if node.above == NO_NODE {
                node.rising.iter().for_each(|edge| self.list_top(edge.to.node()));
                break;
            }
            id = node.above;
        }
        if self.chains.len() > start {
            self.chain_starts.push(start);
        }
    }

    #[inline(always)]
    fn list_top(&mut self, node: NodeId) {
        let was_listed = std::mem::replace(&mut self.is_listed[node as usize], true);
        self.tops.push(node);
        self.tops.truncate(self.tops.len() - usize::from(was_listed));
    }

    #[inline(always)]
    fn forget(&mut self) {
        let reaches = &mut self.reaches[..];
        let is_listed = &mut self.is_listed[..reaches.len()];
        for list in [&mut self.chains, &mut self.tops] {
            for &node in &*list {
                (reaches[node as usize].length, is_listed[node as usize]) =
                    (Edge::NONE.length, false);
            }
            list.clear();
        }
        self.chain_starts.clear();
        self.corners.clear();
        self.seen.clear();
    }
}
