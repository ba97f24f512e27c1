//! One end of a query: from a cell to the subgoals that it sees, and from those up the hierarchy.

use wanhua_search::prefetch::prefetch;

use super::SubgoalIndex;
use super::edge::{Edge, NO_NODE, NO_PATH, NodeId, PackedCourse, edges_back};
use super::hierarchy::Hierarchy;
use crate::Cell;
use crate::map::length::Length;

/// The length of the path to a node that is not even listed.
const UNLISTED: Length = NO_PATH + 1;

/// The nodes above some cells. Every other node is unreached.
#[derive(Default)]
pub(super) struct Upward {
    /// The best rising path to each node: its whole length, and its last edge, which names the node
    /// before, or `NO_NODE` for the cell itself.
    reaches: Vec<Edge>,
    /// The contracted nodes above the cell, as chains that each rise to an earlier one.
    pub(super) chains: Vec<NodeId>,
    chain_starts: Vec<usize>,
    /// The nodes of the core above the cell.
    pub(super) tops: Vec<NodeId>,
    subgoals: Vec<Cell>,
    /// Their nodes, and whether each is contracted.
    seen: Vec<(NodeId, bool)>,
}

impl Upward {
    #[inline(always)]
    pub(super) fn reach(&self, node: NodeId) -> &Edge {
        &self.reaches[node as usize]
    }

    /// The edges of the best path to `node`, from there down to the subgoal that the cell sees.
    #[inline(always)]
    pub(super) fn descent(
        &self,
        node: NodeId,
    ) -> impl Iterator<Item = (NodeId, NodeId, PackedCourse)> {
        edges_back(&self.reaches, node)
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, hierarchy: &Hierarchy) {
        if self.reaches.len() < hierarchy.nodes.len() {
            self.reaches.resize(hierarchy.nodes.room(), Edge { length: UNLISTED, ..Edge::NONE });
        }
    }

    /// Lists the nodes above a cell, and gives those that it sees their paths.
    #[inline(always)]
    pub(super) fn list(&mut self, index: &SubgoalIndex, from: Cell) {
        let hierarchy = &index.hierarchy;
        self.subgoals.clear();
        self.seen.clear();
        let wedges = hierarchy.wedges.all();
        index.sight.subgoals_from(from, wedges, |subgoal| self.subgoals.push(subgoal));

        // This loop has no hard branch, so its misses of the cache overlap.
        for &subgoal in &self.subgoals {
            let node = index.subgoal_node(subgoal);
            self.seen.push((node, hierarchy.node(node).is_contracted));
        }
        for place in 0..self.seen.len() {
            let (node, is_contracted) = self.seen[place];
            if is_contracted {
                self.list_ancestors(hierarchy, node)
            } else {
                self.list_top(node)
            }
            let edge =
                Edge::direct(hierarchy.wedges.rule.moves, from, self.subgoals[place], NO_NODE);
            self.reaches[node as usize].keep_shorter(edge);
        }
    }

    /// Finds the best rising path to every listed node. Every edge rises to an ancestor or to the
    /// core, so the nodes can be taken in order with no queue. `goes_on` is told of each contracted
    /// node and the length to it, and says whether to rise from there.
    #[inline(always)]
    pub(super) fn rise(
        &mut self,
        hierarchy: &Hierarchy,
        mut goes_on: impl FnMut(NodeId, Length) -> bool,
    ) {
        let (mut end, reaches) = (self.chains.len(), &mut self.reaches[..]);
        for &start in self.chain_starts.iter().rev() {
            for &node in &self.chains[start..end] {
                let so_far = reaches[node as usize].length;
                if !goes_on(node, so_far) {
                    continue;
                }
                for edge in hierarchy.real_rising(node) {
                    let path =
                        Edge { length: so_far + edge.length, to: edge.to.naming(node), ..*edge };
                    reaches[edge.to.node() as usize].keep_shorter(path);
                }
            }
            end = start;
        }
    }

    /// Marks a node as listed, and says whether it was not before.
    #[inline(always)]
    fn enlist(&mut self, node: NodeId) -> bool {
        let length = &mut self.reaches[node as usize].length;
        std::mem::replace(length, NO_PATH.min(*length)) == UNLISTED
    }

    #[inline(always)]
    fn list_ancestors(&mut self, hierarchy: &Hierarchy, mut id: NodeId) {
        let start = self.chains.len();
        while self.enlist(id) {
            self.chains.push(id);
            let node = hierarchy.node(id);
            prefetch(hierarchy.rising(id));
            if node.above == NO_NODE {
                for edge in hierarchy.rising(id) {
                    self.list_top(edge.to.node());
                }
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
    pub(super) fn reset(&mut self, hierarchy: &Hierarchy) {
        let reaches = &mut self.reaches[..];
        for list in [&mut self.chains, &mut self.tops] {
            list.iter().for_each(|&node| reaches[node as usize].length = UNLISTED);
            list.clear();
        }
        self.chain_starts.clear();
        self.make_room(hierarchy);
    }
}
