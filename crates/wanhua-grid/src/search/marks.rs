//! A set of cells that can be searched along rows and columns.

use crate::Cell;
use crate::cell::Direction;

#[derive(Default)]
pub(super) struct Marks {
    /// By rows, then by columns.
    axes: [Axis; 2],
}

#[derive(Default)]
struct Axis {
    /// Sorted cells, packed with the line in the high half.
    cells: Vec<u32>,
    is_line_marked: Vec<bool>,
}

impl Axis {
    #[inline(always)]
    fn has_line(&self, line: i32) -> bool {
        self.is_line_marked.get(line as usize) == Some(&true)
    }
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y, cell.x)
}

impl Marks {
    pub(super) fn set(&mut self, cells: impl Iterator<Item = Cell>) {
        for axis in &mut self.axes {
            axis.cells
                .drain(..)
                .for_each(|cell| axis.is_line_marked[Cell::unpack(cell).y as usize] = false);
        }
        for cell in cells {
            for (axis, cell) in self.axes.iter_mut().zip([cell, transposed(cell)]) {
                axis.cells.push(cell.pack());
                axis.is_line_marked
                    .resize(axis.is_line_marked.len().max(cell.y as usize + 1), false);
                axis.is_line_marked[cell.y as usize] = true;
            }
        }
        self.axes.iter_mut().for_each(|axis| axis.cells.sort_unstable());
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        let [rows, columns] = &self.axes;
        rows.has_line(cell.y)
            && columns.has_line(cell.x)
            && rows.cells.binary_search(&cell.pack()).is_ok()
    }

    #[inline(always)]
    pub(super) fn is_in_line(&self, cell: Cell) -> bool {
        self.axes[0].has_line(cell.y) | self.axes[1].has_line(cell.x)
    }

    /// How far the first mark is, among a cell and so many after it in a straight direction.
    #[inline(always)]
    pub(super) fn first(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32> {
        let (dx, dy) = ahead.offset();
        let (axis, cell) =
            if dy == 0 { (&self.axes[0], cell) } else { (&self.axes[1], transposed(cell)) };
        if !axis.has_line(cell.y) {
            return None;
        }
        let place = if dx + dy > 0 {
            axis.cells.partition_point(|&mark| mark < cell.pack())
        } else {
            axis.cells.partition_point(|&mark| mark <= cell.pack()).checked_sub(1)?
        };
        // A mark on another line is farther than any ray is long.
        let distance = axis.cells.get(place)?.abs_diff(cell.pack());
        (distance <= steps as u32).then_some(distance as i32)
    }
}
