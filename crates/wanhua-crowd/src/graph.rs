//! The steps of one unit, over numbered cells.

use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_grid::{Arcs, Cell, Grid};
use wanhua_search::prefetch::prefetch_one;

use crate::CrowdError;

/// A cell's number. Each 8 × 8 tile has 64 numbers in a row, so that a tile fits one word.
pub(crate) type Node = u32;

/// A cell of the padding round the map, which stands for none.
pub(crate) const WALL: Node = 0;

/// The most cells that a crowd's map may have.
pub const MAX_CELLS: usize = 1 << 24;

/// Directions are numbered as [`Arcs`] has them, and a set of them has a bit for each.
pub(crate) const STRAIGHT: u8 = 0b0101_0101;

pub(crate) fn reversed(direction: usize) -> usize {
    direction ^ 4
}

/// The members of a set of directions.
#[inline(always)]
pub(crate) fn directions(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize % 8);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The cells of a square, by its top left one.
#[inline(always)]
pub(crate) fn square(corner: Cell, size: u8) -> impl Iterator<Item = Cell> + Clone {
    let size = i32::from(size);
    (0..size).flat_map(move |y| (0..size).map(move |x| corner + (x, y)))
}

#[derive(Clone, Encode, Decode)]
pub(crate) struct Graph {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// Tiles in a row, with one of padding.
    pub(crate) stride: usize,
    /// A word for each tile, with a bit for each cell on which the unit can stand.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) free: Vec<u64>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    steps: Vec<u8>,
    /// By a node's place in its tile and by direction, what a step adds to its number.
    offsets: Box<[[i32; 8]; 64]>,
}

impl Graph {
    /// Of the grid's size, with every cell a wall.
    pub(crate) fn of_walls(grid: &Grid) -> Result<Graph, CrowdError> {
        let (width, height) = (grid.width(), grid.height());
        if width * height > MAX_CELLS {
            return Err(CrowdError::MapTooLarge { width, height });
        }
        let [stride, rows] = Graph::tiles(grid);
        let offset = |place: i32, (dx, dy)| {
            let (x, y): (i32, i32) = (place % 8 + dx, place / 8 + dy);
            ((y >> 3) * stride as i32 + (x >> 3)) * 64 + (y & 7) * 8 + (x & 7) - place
        };
        Ok(Graph {
            width: width as i32,
            height: height as i32,
            stride,
            free: vec![0; stride * rows],
            steps: vec![0; stride * rows * 64],
            offsets: Box::new(std::array::from_fn(|place| {
                std::array::from_fn(|direction| offset(place as i32, Arcs::offset(direction)))
            })),
        })
    }

    /// The tiles across and down, with the padding.
    pub(crate) fn tiles(grid: &Grid) -> [usize; 2] {
        [grid.width().div_ceil(8) + 1, grid.height().div_ceil(8) + 2]
    }

    /// One more than the highest node.
    pub(crate) fn size(&self) -> usize {
        self.steps.len()
    }

    /// The node of a cell, free or not, if it is on the map.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> Option<Node> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y))
            .then(|| self.node_of(cell))
    }

    /// For a cell that is on the map.
    #[inline(always)]
    pub(crate) fn node_of(&self, cell: Cell) -> Node {
        let (x, y) = (cell.x as Node, cell.y as Node);
        ((y / 8 + 1) * self.stride as Node + x / 8) * 64 + y % 8 * 8 + x % 8
    }

    pub(crate) fn free_node(&self, cell: Cell) -> Option<Node> {
        self.node(cell).filter(|&node| self.is_free(node))
    }

    /// The node of an agent's start or goal, which must be free.
    pub(crate) fn end(
        &self,
        agent: usize,
        end: &'static str,
        cell: Cell,
    ) -> Result<Node, CrowdError> {
        match self.node(cell) {
            None => Err(CrowdError::EndOutside { agent, end, cell }),
            Some(node) if self.is_free(node) => Ok(node),
            Some(_) => Err(CrowdError::EndInWall { agent, end, cell }),
        }
    }

    #[inline(always)]
    pub(crate) fn cell(&self, node: Node) -> Cell {
        let (tile, stride) = (node / 64, self.stride as Node);
        let (x, y) = (tile % stride * 8 + node % 8, (tile / stride - 1) * 8 + node / 8 % 8);
        Cell::new(x as i32, y as i32)
    }

    #[inline(always)]
    pub(crate) fn is_free(&self, node: Node) -> bool {
        self.free[node as usize / 64] >> (node % 64) & 1 != 0
    }

    pub(crate) fn free_nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.size() as Node).filter(|&node| self.is_free(node))
    }

    /// The directions of the steps from a node.
    #[inline(always)]
    pub(crate) fn steps(&self, node: Node) -> u8 {
        self.steps[node as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, node: Node) {
        prefetch_one(&self.steps[node as usize]);
    }

    /// What lies in a direction, whether or not a step leads there.
    #[inline(always)]
    pub(crate) fn next(&self, node: Node, direction: usize) -> Node {
        node.wrapping_add_signed(self.offsets[node as usize % 64][direction % 8])
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        directions(self.steps(node)).map(move |direction| self.next(node, direction))
    }

    /// Whether what lies in a direction has a step back.
    #[inline(always)]
    pub(crate) fn leads_back(&self, node: Node, direction: usize) -> bool {
        self.steps(self.next(node, direction)) >> reversed(direction) & 1 != 0
    }

    /// The set of the one direction in which `to` lies next to `from`; empty if it does not.
    #[inline]
    pub(crate) fn bearing(&self, from: Node, to: Node) -> u8 {
        let (offsets, offset) = (&self.offsets[from as usize % 64], to.wrapping_sub(from) as i32);
        (0..8).fold(0, |set, direction| set | u8::from(offsets[direction] == offset) << direction)
    }

    /// The same, if a step leads there.
    #[inline]
    pub(crate) fn heading(&self, from: Node, to: Node) -> u8 {
        self.bearing(from, to) & self.steps(from)
    }

    /// Whether a step has no other beside it, so that two agents cannot pass there.
    #[inline]
    pub(crate) fn is_narrow(&self, from: Node, direction: usize) -> bool {
        let (here, there) = (self.steps(from), self.steps(self.next(from, direction)));
        let [sides, ahead] =
            [0b0100_0100u8, 0b1000_0010].map(|set| set.rotate_left(direction as u32));
        here & (there & sides | ahead) == 0
    }

    /// Says whether the unit can stand on a node, and which steps it can take from there.
    #[inline]
    pub(crate) fn set(&mut self, node: Node, is_free: bool, steps: u8) {
        let word = &mut self.free[node as usize / 64];
        *word = *word & !(1 << (node % 64)) | u64::from(is_free) << (node % 64);
        self.steps[node as usize] = steps;
    }

    /// The same for a tile, as [`Arcs::tile`] gives it.
    pub(crate) fn set_tile(&mut self, corner: Cell, free: u64, steps: [u8; 64]) {
        let first = self.node_of(corner) as usize;
        self.free[first / 64] = free;
        self.steps[first..][..64].copy_from_slice(&steps);
    }
}
