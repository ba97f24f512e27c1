//! Tables that keep each cell's whole distance, and so serve any moves.

use std::collections::VecDeque;

use super::TableId;
use crate::graph::{Node, directions, reversed};
use crate::roadmap::Roadmap;

#[derive(Clone)]
struct Table {
    /// One more than each node's distance, or 0 until that is known. So memory that the search
    /// never comes to is never written.
    depths: Vec<u32>,
    open: VecDeque<Node>,
}

#[derive(Clone)]
pub(crate) struct FullTables {
    tables: Vec<Table>,
    /// For each node, the directions of the neighbours that have a step to it.
    entries: Vec<u8>,
    /// Nodes that searches have expanded.
    pub(super) expanded: u64,
}

impl FullTables {
    pub(super) fn new(roadmap: &Roadmap) -> FullTables {
        let mut entries = vec![0; roadmap.size()];
        for node in roadmap.free_nodes() {
            for direction in directions(roadmap.steps(node)) {
                entries[roadmap.next(node, direction) as usize] |= 1 << reversed(direction);
            }
        }
        FullTables { tables: Vec::new(), entries, expanded: 0 }
    }

    pub(super) fn add(&mut self, roadmap: &Roadmap, goal: Node) -> TableId {
        let mut depths = vec![0; roadmap.size()];
        depths[goal as usize] = 1;
        self.expanded += roadmap.size() as u64 / 64;
        self.tables.push(Table { depths, open: [goal].into() });
        self.tables.len() as TableId - 1
    }

    /// Once a node's distance is known, so are all lower ones.
    #[inline(never)]
    pub(super) fn distance(&mut self, roadmap: &Roadmap, id: TableId, node: Node) -> Option<u32> {
        let Table { depths, open } = &mut self.tables[id as usize];
        while depths[node as usize] == 0 {
            let to = open.pop_front()?;
            let depth = depths[to as usize] + 1;
            let steps = directions(self.entries[to as usize]).map(|side| roadmap.next(to, side));
            for from in steps.chain(roadmap.links_to(to)) {
                if depths[from as usize] == 0 {
                    depths[from as usize] = depth;
                    open.push_back(from);
                }
            }
            self.expanded += 1;
        }
        Some(depths[node as usize] - 1)
    }

    #[inline(never)]
    pub(super) fn downhill(&self, roadmap: &Roadmap, id: TableId, node: Node) -> u8 {
        directions(roadmap.steps(node))
            .filter(|&direction| self.is_nearer(id, roadmap.next(node, direction), node))
            .fold(0, |set, direction| set | 1 << direction)
    }

    #[inline(never)]
    pub(super) fn downhill_link(
        &mut self,
        roadmap: &Roadmap,
        id: TableId,
        node: Node,
    ) -> Option<Node> {
        self.distance(roadmap, id, node)?;
        roadmap.links_from(node).find(|&to| self.is_nearer(id, to, node))
    }

    fn is_nearer(&self, id: TableId, node: Node, than: Node) -> bool {
        let depths = &self.tables[id as usize].depths;
        (1..depths[than as usize]).contains(&depths[node as usize])
    }
}
