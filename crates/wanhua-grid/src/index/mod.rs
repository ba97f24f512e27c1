//! The navigator's index. `docs/navigator.md` tells how it works and why it is exact.
//!
//! - [`corners`], [`plane`] and [`sight`] make a graph of the corners that see each other.
//! - [`forest`] and [`eliminate`] take most corners out of it, in a way that can be undone.
//! - [`core`] and [`landmarks`] hold the rest, for A*.
//! - [`route`] answers a query with a [`climb`] from each end and a [`crossing`] between.
//! - [`repair`] keeps all this true.

mod climb;
mod core;
mod corners;
mod crossing;
mod edge;
mod eliminate;
mod forest;
mod held;
mod landmarks;
mod lanes;
mod neighbourhood;
mod plane;
mod repair;
mod route;
mod sight;
mod table;
mod trace;

use self::core::Core;
use self::corners::Corners;
use self::edge::{MOST_NODES, NodeId};
use self::eliminate::Eliminator;
use self::forest::Forest;
use self::held::Heap;
use self::landmarks::Landmarks;
use self::neighbourhood::Neighbourhood;
use self::repair::Progress;
pub(crate) use self::route::Router;
use self::sight::Sight;
use crate::walls::Walls;
use crate::work::{Allowance, Patience};
use crate::{Cell, Moves};

/// What each cell takes, corner or not: its node's number, and its bits in the planes.
const CELL_BYTES: usize = 8;

/// The index would pass its cap on memory.
#[derive(Debug)]
pub(crate) struct TooLarge;

#[derive(Clone)]
pub(crate) struct Index {
    sight: Sight,
    /// For each cell, one more than its node's number, or 0. Zeroed memory costs nothing until used.
    node_at: Vec<u32>,
    forest: Forest,
    core: Core,
    landmarks: Landmarks,
    most_bytes: usize,
    // The rest is for repair.
    progress: Progress,
    eliminator: Eliminator,
    neighbourhood: Neighbourhood,
    seen: Vec<NodeId>,
}

impl Index {
    /// `None` if the caller's patience ends first.
    pub(crate) fn build(
        walls: &Walls,
        moves: Moves,
        most_bytes: usize,
        patience: &mut Patience<'_>,
    ) -> Result<Option<Index>, TooLarge> {
        let cells = walls.width() as usize * walls.height() as usize;
        let room = most_bytes.checked_sub(cells * CELL_BYTES).ok_or(TooLarge)?;
        let most_corners = (room / Forest::NODE_BYTES).min(MOST_NODES);
        let mut sight = Sight::new(walls, Corners::of(moves));
        let mut corners = Vec::new();
        for block in blocks(walls) {
            let free = cells_of(block, walls).filter(|&cell| !walls.is_wall(cell));
            corners.extend(free.filter(|&cell| sight.survey(cell)));
            if corners.len() > most_corners {
                return Err(TooLarge);
            }
            if !patience.lasts(Patience::STEPS / 8) {
                return Ok(None);
            }
        }

        let mut index = Index {
            forest: Forest::new(sight.corners, corners.len()),
            sight,
            node_at: vec![0; cells],
            core: Core::default(),
            landmarks: Landmarks::default(),
            most_bytes,
            progress: Progress::default(),
            eliminator: Eliminator::new(),
            neighbourhood: Neighbourhood::default(),
            seen: Vec::new(),
        };
        corners.into_iter().for_each(|corner| index.add_first(corner));
        index.check_size()?;
        while !index.repair(walls, &mut Allowance::new(Some(Patience::STEPS as u64)))? {
            if !patience.lasts(Patience::STEPS) {
                return Ok(None);
            }
        }
        Ok(Some(index))
    }

    /// Whether it is true to the map as it is now.
    #[inline]
    pub(crate) fn is_current(&self) -> bool {
        self.progress.is_current()
    }

    pub(crate) fn bytes(&self) -> usize {
        let lasting = self.sight.bytes() + self.node_at.heap_bytes() + self.forest.bytes();
        lasting + self.core.bytes() + self.progress.bytes() + self.eliminator.bytes()
    }

    fn check_size(&self) -> Result<(), TooLarge> {
        let has_numbers = self.forest.nodes.len() < MOST_NODES;
        if has_numbers && self.bytes() <= self.most_bytes { Ok(()) } else { Err(TooLarge) }
    }

    fn node_at(&self, cell: Cell) -> Option<NodeId> {
        self.node_at[self.sight.walls.index(cell)].checked_sub(1)
    }

    /// The node of a cell that is known to be a corner.
    #[inline(always)]
    fn corner_node(&self, corner: Cell) -> NodeId {
        self.node_at[self.sight.walls.index(corner)] - 1
    }

    fn set_node_at(&mut self, cell: Cell, node: Option<NodeId>) {
        let index = self.sight.walls.index(cell);
        self.node_at[index] = node.map_or(0, |node| node + 1);
    }
}

/// The first cells of the map's blocks. Corners are numbered in blocks within blocks, so that those
/// near each other are near in memory.
fn blocks(walls: &Walls) -> impl Iterator<Item = Cell> + use<> {
    lattice(walls, Cell::new(0, 0), i32::MAX, 128)
}

fn cells_of(block: Cell, walls: &Walls) -> impl Iterator<Item = Cell> {
    lattice(walls, block, 128, 16).flat_map(|part| lattice(walls, part, 16, 1))
}

/// Every `step`th cell, across and down, of as much of a square as is on the map.
fn lattice(
    walls: &Walls,
    corner: Cell,
    side: i32,
    step: usize,
) -> impl Iterator<Item = Cell> + use<> {
    let (right, bottom) = (walls.width().min(corner.x + side), walls.height().min(corner.y + side));
    let row = move |y| (corner.x..right).step_by(step).map(move |x| Cell::new(x, y));
    (corner.y..bottom).step_by(step).flat_map(row)
}
