//! A map in blocks of cells, so that a drawing's size does not grow with the map's.

use wanhua_grid::{Cell, Grid};

/// The most cells along each side of a block that are looked at for its share of wall.
const SAMPLE: usize = 16;

/// Blocks are numbered in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// The cells across and down a block.
    pub(super) block: [usize; 2],
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Lattice {
    pub(super) fn new(grid: &Grid, block: [usize; 2]) -> Lattice {
        let (columns, rows) = (grid.width().div_ceil(block[0]), grid.height().div_ceil(block[1]));
        Lattice { block, columns, rows }
    }

    pub(super) fn is_exact(self) -> bool {
        self.block == [1, 1]
    }

    pub(super) fn count(self) -> usize {
        self.columns * self.rows
    }

    pub(super) fn block_of(self, cell: Cell) -> usize {
        cell.y as usize / self.block[1] * self.columns + cell.x as usize / self.block[0]
    }

    /// The column and the row of a block.
    pub(super) fn position(self, block: usize) -> [usize; 2] {
        [block % self.columns, block / self.columns]
    }

    /// The top left cell of a block.
    pub(super) fn corner(self, block: usize) -> Cell {
        let [column, row] = self.position(block);
        Cell::new((column * self.block[0]) as i32, (row * self.block[1]) as i32)
    }

    /// For each block, how much of it is wall, from 0 to `solid`.
    pub(super) fn shades(self, grid: &Grid, solid: usize) -> impl Iterator<Item = usize> {
        (0..self.count()).map(move |block| {
            let span = |axis: usize, side: usize| {
                let first = self.position(block)[axis] * self.block[axis];
                first as i32..side.min(first + self.block[axis].min(SAMPLE)) as i32
            };
            let (across, down) = (span(0, grid.width()), span(1, grid.height()));
            let cells = across.len() * down.len();
            let walls_in_row = |y| across.clone().filter(|&x| !grid.is_free((x, y))).count();
            (down.map(walls_in_row).sum::<usize>() * solid + cells / 2) / cells
        })
    }
}
