//! One end of a query: from a cell to the corners that it sees, and from those up the forest.

use super::Index;
use super::edge::{Edge, NO_NODE, NO_WAY, NodeId, PackedCourse, edges_back};
use super::forest::Forest;
use crate::Cell;
use crate::cpu::prefetch;
use crate::length::Length;

/// The length of the way to a node that is not even listed.
const UNLISTED: Length = NO_WAY + 1;

/// The nodes above one cell. Every other node is unreached.
#[derive(Default)]
pub(super) struct Climb {
    /// The best rising way to each node: its whole length, and its last edge, which names the node
    /// before, or `NO_NODE` for the cell itself.
    reaches: Vec<Edge>,
    /// The eliminated nodes above the cell, as chains that each rise to an earlier one.
    pub(super) chains: Vec<NodeId>,
    chain_starts: Vec<usize>,
    /// The nodes of the core above the cell.
    pub(super) tops: Vec<NodeId>,
    corners: Vec<Cell>,
    /// Their nodes, and whether each is eliminated.
    seen: Vec<(NodeId, bool)>,
}

impl Climb {
    #[inline(always)]
    pub(super) fn reach(&self, node: NodeId) -> &Edge {
        &self.reaches[node as usize]
    }

    /// The edges of the best way to `node`, from there down to the corner that the cell sees.
    #[inline(always)]
    pub(super) fn descent(
        &self,
        node: NodeId,
    ) -> impl Iterator<Item = (NodeId, NodeId, PackedCourse)> {
        edges_back(&self.reaches, node)
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, forest: &Forest) {
        if self.reaches.len() < forest.nodes.len() {
            self.reaches.resize(forest.nodes.room(), Edge { length: UNLISTED, ..Edge::NONE });
        }
    }

    /// Lists the nodes above a cell, and gives those that it sees their ways.
    #[inline(always)]
    pub(super) fn list(&mut self, index: &Index, from: Cell) {
        let forest = &index.forest;
        self.forget();
        self.make_room(forest);
        let wedges = forest.corners.all_wedges();
        index.sight.corners_from(from, wedges, |corner| self.corners.push(corner));

        // This loop has no hard branch, so its misses of the cache overlap.
        for &corner in &self.corners {
            let node = index.corner_node(corner);
            self.seen.push((node, forest.node(node).is_eliminated));
        }
        for place in 0..self.seen.len() {
            let (node, is_eliminated) = self.seen[place];
            if is_eliminated {
                self.list_ancestors(forest, node)
            } else {
                self.list_top(node)
            }
            self.reaches[node as usize] =
                Edge::direct(forest.corners.rule.moves, from, self.corners[place], NO_NODE);
        }
    }

    /// Finds the best rising way to every listed node. Every edge rises to an ancestor or to the
    /// core, so the nodes can be taken in order with no queue. `goes_on` is told of each eliminated
    /// node and the length to it, and says whether to rise from there.
    #[inline(always)]
    pub(super) fn rise(
        &mut self,
        forest: &Forest,
        mut goes_on: impl FnMut(NodeId, Length) -> bool,
    ) {
        let (mut end, reaches) = (self.chains.len(), &mut self.reaches[..]);
        for &start in self.chain_starts.iter().rev() {
            for &node in &self.chains[start..end] {
                let so_far = reaches[node as usize].length;
                if !goes_on(node, so_far) {
                    continue;
                }
                for edge in forest.node(node).ways() {
                    let way =
                        Edge { length: so_far + edge.length, to: edge.to.naming(node), ..*edge };
                    reaches[edge.to.node() as usize].keep_shorter(way);
                }
            }
            end = start;
        }
    }

    /// Marks a node as listed, and says whether it was not before.
    #[inline(always)]
    fn enlist(&mut self, node: NodeId) -> bool {
        let length = &mut self.reaches[node as usize].length;
        std::mem::replace(length, NO_WAY.min(*length)) == UNLISTED
    }

    #[inline(always)]
    fn list_ancestors(&mut self, forest: &Forest, mut id: NodeId) {
        let start = self.chains.len();
        while self.enlist(id) {
            self.chains.push(id);
            let node = forest.node(id);
            prefetch(&node.rising);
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
        let was_listed = !self.enlist(node);
        self.tops.push(node);
        self.tops.truncate(self.tops.len() - usize::from(was_listed));
    }

    #[inline(always)]
    fn forget(&mut self) {
        let reaches = &mut self.reaches[..];
        for list in [&mut self.chains, &mut self.tops] {
            list.iter().for_each(|&node| reaches[node as usize].length = UNLISTED);
            list.clear();
        }
        self.chain_starts.clear();
        self.corners.clear();
        self.seen.clear();
    }
}
