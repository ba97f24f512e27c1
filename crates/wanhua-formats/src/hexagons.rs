//! How an editor draws hexagons. Points are in its cells before any row or column is shifted, with
//! 0.5 as the middle of cell 0.

use wanhua_grid::{Cell, Lattice};

/// The layout and the outline of hexagons in an editor's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hexagons {
    /// Which rows or columns are shifted, by the editor's numbers.
    pub lattice: Lattice,
    /// How far the tips of one row or column reach between those of the next, as a share of the step
    /// from one to the next. It is from 0 to 1, and a third for regular hexagons.
    pub overlap: f64,
}

impl Hexagons {
    /// The axis along which cells are shifted, and the other.
    pub(crate) fn axes(self) -> [usize; 2] {
        if self.lattice.shifts_columns() { [1, 0] } else { [0, 1] }
    }

    /// How far a cell is shifted.
    pub(crate) fn shift(self, cell: Cell) -> [f64; 2] {
        let mut shift = [0.0; 2];
        shift[self.axes()[0]] = if self.lattice.is_shifted(cell) { 0.5 } else { 0.0 };
        shift
    }

    /// The cell whose outline holds a point.
    pub(crate) fn holding(self, point: [f64; 2]) -> Cell {
        let [along, across] = self.axes();
        // The cell of one row or column, and how far the point is from its middle.
        let in_line = |line: f64| {
            let mut cell = [line as i32; 2];
            let place = point[along] - self.shift(cell.into())[along];
            cell[along] = place.floor() as i32;
            (Cell::from(cell), (place - place.floor() - 0.5).abs())
        };
        let line = point[across].floor();
        let ((cell, aside), ahead) = (in_line(line), point[across] - line - 0.5);
        let edge = 0.5 + self.overlap * (0.5 - 2.0 * aside);
        if ahead.abs() <= edge { cell } else { in_line(line + ahead.signum()).0 }
    }
}
