//! A map in blocks of cells, so that a drawing's size does not grow with the map's.

use wanhua_grid::{Cell, Grid};

/// The most cells along each side of a block that are looked at for its share of wall.
const SAMPLE: usize = 16;

/// Blocks are numbered in reading order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    /// The cells across and down a block.
    pub(super) block: [usize; 2],
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Blocks {
    pub(super) fn new(grid: &Grid, block: [usize; 2]) -> Blocks {
        let (columns, rows) = (grid.width().div_ceil(block[0]), grid.height().div_ceil(block[1]));
        Blocks { block, columns, rows }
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

    /// For each block, how much of it is wall, from 0 to `solid`. `with_steps` counts each blocked step
    /// as a part of its cell, for a drawing that has no room for thin walls.
    pub(super) fn shades(
        self,
        grid: &Grid,
        solid: usize,
        with_steps: bool,
    ) -> impl Iterator<Item = usize> {
        let mut blocked =
            vec![0; if with_steps && grid.has_step_rules() { self.count() } else { 0 }];
        if !blocked.is_empty() {
            let steps = grid.step_rules().filter(|rule| rule.is_blocked && grid.is_free(rule.from));
            steps.for_each(|rule| blocked[self.block_of(rule.from)] += 1);
        }
        // A cell that is shut on all sides is still paler than a wall.
        let parts = (1 + grid.lattice().neighbours((0, 0)).count()) * self.block[0] * self.block[1];
        (0..self.count()).map(move |block| {
            let span = |axis: usize, side: usize| {
                let first = self.position(block)[axis] * self.block[axis];
                first as i32..side.min(first + self.block[axis].min(SAMPLE)) as i32
            };
            let (across, down) = (span(0, grid.width()), span(1, grid.height()));
            let cells = across.len() * down.len();
            let walls_in_row = |y| across.clone().filter(|&x| !grid.is_free((x, y))).count();
            let walls = (down.map(walls_in_row).sum::<usize>() * solid + cells / 2) / cells;
            (walls + blocked.get(block).map_or(0, |steps| steps * solid / parts)).min(solid)
        })
    }
}
