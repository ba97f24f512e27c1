//! Distance tables, one for each goal. Each is filled by a breadth-first search back from its goal,
//! and only as far as it is asked.
//!
//! Plain ground has small, quick tables (`parity`). Any other has a number for each cell (`full`).

mod full;
mod parity;

use wanhua_grid::Grid;

use crate::graph::{Graph, Node, directions};
use crate::roadmap::Roadmap;
use full::FullTables;
use parity::ParityTables;

/// Names a table among the [`Tables`].
pub(crate) type TableId = u32;

#[derive(Clone)]
pub(crate) enum Tables {
    Parity(ParityTables),
    Full(FullTables),
}

/// Whether the moves are the steps between free squares, all of them and no others.
fn is_plain(grid: &Grid) -> bool {
    !grid.lattice().is_hexagonal() && !grid.has_step_rules() && grid.links().next().is_none()
}

impl Tables {
    pub(crate) fn new(grid: &Grid, roadmap: &Roadmap) -> Tables {
        match is_plain(grid) {
            true => Tables::Parity(ParityTables::new(roadmap)),
            false => Tables::Full(FullTables::new(roadmap)),
        }
    }

    /// A generous estimate for one table, with the frontier of its search.
    pub(crate) fn estimate_bytes(grid: &Grid) -> u64 {
        let tiles = Graph::tiles(grid).iter().product::<usize>() as u64;
        1536 + tiles * if is_plain(grid) { 18 } else { 288 }
    }

    /// Begins a table's search.
    pub(crate) fn add(&mut self, roadmap: &Roadmap, goal: Node) -> TableId {
        match self {
            Tables::Parity(tables) => tables.add(roadmap, goal),
            Tables::Full(tables) => tables.add(roadmap, goal),
        }
    }

    /// The steps of a budget that the searches have taken since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        let (work, for_a_step) = match self {
            Tables::Parity(tables) => (&mut tables.tiles_moved, 4),
            Tables::Full(tables) => (&mut tables.expanded, 8),
        };
        std::mem::replace(work, *work % for_a_step) / for_a_step
    }

    /// The directions of the steps that lead nearer to the goal.
    #[inline(always)]
    pub(crate) fn downhill(&mut self, roadmap: &Roadmap, id: TableId, node: Node) -> u8 {
        match self {
            Tables::Parity(tables) => tables.reach(roadmap, id, node),
            Tables::Full(tables) => _ = tables.distance(roadmap, id, node),
        }
        self.known_downhill(roadmap, id, node)
    }

    /// As [`Tables::downhill`], but with no directions where the search has not yet been.
    #[inline(always)]
    pub(crate) fn known_downhill(&self, roadmap: &Roadmap, id: TableId, node: Node) -> u8 {
        match self {
            Tables::Parity(tables) => tables.downhill(roadmap, id, node),
            Tables::Full(tables) => tables.downhill(roadmap, id, node),
        }
    }

    /// The end of a link that leads nearer to the goal.
    #[inline(always)]
    pub(crate) fn downhill_link(
        &mut self,
        roadmap: &Roadmap,
        id: TableId,
        node: Node,
    ) -> Option<Node> {
        match self {
            Tables::Parity(_) => None,
            Tables::Full(tables) => tables.downhill_link(roadmap, id, node),
        }
    }

    /// The moves from a node to the goal, if it can be reached.
    pub(crate) fn distance(&mut self, roadmap: &Roadmap, id: TableId, from: Node) -> Option<u32> {
        match self {
            Tables::Parity(tables) => {
                tables.reach(roadmap, id, from);
                tables.knows(id, from).then(|| self.path(roadmap, id, from).count() as u32)
            }
            Tables::Full(tables) => tables.distance(roadmap, id, from),
        }
    }

    /// The same at once, for one who moves to `to` from a node that is `before` moves away.
    #[inline(always)]
    pub(crate) fn distance_after(
        &mut self,
        roadmap: &Roadmap,
        id: TableId,
        before: u32,
        is_downhill: bool,
        to: Node,
    ) -> Option<u32> {
        match self {
            Tables::Parity(_) => Some(before + 1 - 2 * u32::from(is_downhill)),
            Tables::Full(tables) => tables.distance(roadmap, id, to),
        }
    }

    /// Whether one who can reach the goal still can after a move to `to`.
    #[inline(always)]
    pub(crate) fn is_safe(&mut self, roadmap: &Roadmap, id: TableId, to: Node) -> bool {
        match self {
            Tables::Parity(_) => true,
            Tables::Full(tables) => tables.distance(roadmap, id, to).is_some(),
        }
    }

    /// The directions of the steps from a node that are [safe](Tables::is_safe).
    #[inline(always)]
    pub(crate) fn safe_steps(&mut self, roadmap: &Roadmap, id: TableId, node: Node) -> u8 {
        let steps = roadmap.steps(node);
        if let Tables::Parity(_) = self {
            return steps;
        }
        let is_safe = |&direction: &usize| self.is_safe(roadmap, id, roadmap.next(node, direction));
        directions(steps).filter(is_safe).fold(0, |set, direction| set | 1 << direction)
    }

    /// The next node of a shortest path. Of so many steps, `choose` picks one; a link comes last.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        roadmap: &Roadmap,
        id: TableId,
        node: Node,
        choose: impl FnOnce(u32) -> u32,
    ) -> Option<Node> {
        let downhill = self.downhill(roadmap, id, node);
        match directions(downhill).nth(choose(downhill.count_ones()) as usize) {
            Some(direction) => Some(roadmap.next(node, direction)),
            None => self.downhill_link(roadmap, id, node),
        }
    }

    /// The nodes after `from` on one shortest path to the goal.
    pub(crate) fn path(
        &mut self,
        roadmap: &Roadmap,
        id: TableId,
        mut from: Node,
    ) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || self.next(roadmap, id, from, |_| 0).inspect(|&next| from = next))
    }
}
