//! The map as crowds see it: numbered cells, each with four neighbours.

use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_grid::{Cell, Grid};

use crate::CrowdError;

/// A cell's number. Each 8 × 8 tile has 64 numbers in a row, so that a tile fits one word.
pub(crate) type Node = u32;

/// What lies in any direction that is closed. It is a cell of the padding round the map.
pub(crate) const WALL: Node = 0;

/// The most cells that a crowd's map may have.
pub const MAX_CELLS: usize = 1 << 24;

/// East, south, west and north. A set of directions has a bit for each.
const OFFSETS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(crate) fn reversed(direction: usize) -> usize {
    direction ^ 2
}

/// The members of a set of directions.
#[inline(always)]
pub(crate) fn directions(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize % 4);
        set &= set.wrapping_sub(1);
        first
    })
}

/// Refuses a map whose rules agents would not obey.
pub fn check_map(grid: &Grid) -> Result<(), CrowdError> {
    let hexagons = grid.lattice().is_hexagonal().then_some("hexagons");
    hexagons
        .or(grid.has_step_rules().then_some("rules on steps"))
        .map_or(Ok(()), |what| Err(CrowdError::Unserved(what)))
}

#[derive(Clone, Encode, Decode)]
pub(crate) struct Graph {
    width: i32,
    height: i32,
    /// Tiles in a row, with one of padding.
    pub(crate) stride: usize,
    /// A word for each tile, with a bit for each free cell.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) free: Vec<u64>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    neighbours: Vec<[Node; 4]>,
}

impl Graph {
    pub(crate) fn new(grid: &Grid) -> Result<Graph, CrowdError> {
        check_map(grid)?;
        Graph::of_walls(grid)
    }

    pub(crate) fn of_walls(grid: &Grid) -> Result<Graph, CrowdError> {
        let (width, height) = (grid.width(), grid.height());
        if width * height > MAX_CELLS {
            return Err(CrowdError::MapTooLarge { width, height });
        }
        let [stride, rows] = Graph::tiles(grid);
        let tiles = stride * rows;
        let mut graph = Graph {
            width: width as i32,
            height: height as i32,
            stride,
            free: vec![0; tiles],
            neighbours: vec![[WALL; 4]; tiles * 64],
        };
        grid.cells().filter(|&cell| grid.is_free(cell)).for_each(|cell| graph.set(cell, true));
        Ok(graph)
    }

    /// The tiles across and down, with the padding.
    pub(crate) fn tiles(grid: &Grid) -> [usize; 2] {
        [grid.width().div_ceil(8) + 1, grid.height().div_ceil(8) + 2]
    }

    /// One more than the highest node.
    pub(crate) fn size(&self) -> usize {
        self.neighbours.len()
    }

    /// The node of a cell, free or not, if it is on the map.
    pub(crate) fn node(&self, cell: Cell) -> Option<Node> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)).then(|| {
            let (x, y) = (cell.x as Node, cell.y as Node);
            ((y / 8 + 1) * self.stride as Node + x / 8) * 64 + y % 8 * 8 + x % 8
        })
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

    pub(crate) fn cell(&self, node: Node) -> Cell {
        let (tile, stride) = (node / 64, self.stride as Node);
        let (x, y) = (tile % stride * 8 + node % 8, (tile / stride - 1) * 8 + node / 8 % 8);
        Cell::new(x as i32, y as i32)
    }

    pub(crate) fn is_free(&self, node: Node) -> bool {
        self.free[node as usize / 64] >> (node % 64) & 1 != 0
    }

    pub(crate) fn free_nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.size() as Node).filter(|&node| self.is_free(node))
    }

    /// What lies in each direction: a free node, or [`WALL`].
    #[inline(always)]
    pub(crate) fn around(&self, node: Node) -> [Node; 4] {
        self.neighbours[node as usize]
    }

    pub(crate) fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.around(node).into_iter().filter(|&next| next != WALL)
    }

    /// The set of the one direction that leads from `from` to `to`; empty if none does.
    #[inline]
    pub(crate) fn heading(&self, from: Node, to: Node) -> u8 {
        let around = self.around(from);
        (0..4).fold(0, |set, direction| set | u8::from(around[direction] == to) << direction)
    }

    /// Whether a step lies in no free 2 × 2 square, so that two agents cannot pass there.
    #[inline]
    pub(crate) fn is_narrow(&self, from: Node, direction: usize) -> bool {
        let here = self.around(from);
        let there = self.around(here[direction]);
        [direction ^ 1, direction ^ 3].iter().all(|&side| here[side] == WALL || there[side] == WALL)
    }

    /// Makes a cell of the map free or a wall.
    pub(crate) fn set(&mut self, cell: Cell, free: bool) {
        let node = self.node(cell).expect("the caller has checked the cell");
        let word = &mut self.free[node as usize / 64];
        *word = *word & !(1 << (node % 64)) | u64::from(free) << (node % 64);
        for (direction, (dx, dy)) in OFFSETS.into_iter().enumerate() {
            if let Some(next) = self.free_node(Cell::new(cell.x + dx, cell.y + dy)) {
                let (there, back) = if free { (next, node) } else { (WALL, WALL) };
                self.neighbours[node as usize][direction] = there;
                self.neighbours[next as usize][reversed(direction)] = back;
            }
        }
    }
}
