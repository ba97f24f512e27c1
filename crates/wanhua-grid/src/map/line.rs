//! The cells that a straight line at any angle passes through.

use super::lattice::{AXIAL_STEPS, Lattice};
use crate::Cell;

impl Lattice {
    /// Whether the line between the centres of two cells can make each of its moves from one cell to
    /// the next. Through a corner of squares it moves diagonally. Along a side of hexagons, or through
    /// a corner, it may pass a hair to the left or else to the right.
    pub(crate) fn is_line_open(
        self,
        from: Cell,
        to: Cell,
        can_move: impl Fn(Cell, Cell) -> bool,
    ) -> bool {
        if self.is_hexagonal() {
            return [0, 1]
                .into_iter()
                .any(|lean| self.is_open_on_hexagons(from, to, lean, &can_move));
        }
        let (dx, dy) = from.heading(to);
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        // Above zero, the line leaves the cell by its side; below, by its top or bottom.
        let (mut cell, mut lead) = (from, across - down);
        while cell != to {
            let (sideways, upright) = (i32::from(lead >= 0), i32::from(lead <= 0));
            let next = Cell::new(cell.x + sideways * dx, cell.y + upright * dy);
            if !can_move(cell, next) {
                return false;
            }
            (cell, lead) = (next, lead - 2 * sideways * down + 2 * upright * across);
        }
        true
    }

    fn is_open_on_hexagons(
        self,
        from: Cell,
        to: Cell,
        lean: i64,
        can_move: &impl Fn(Cell, Cell) -> bool,
    ) -> bool {
        let (start, end) = (self.to_axial(from), self.to_axial(to));
        let cross = |(x, y): (i32, i32)| {
            i64::from(end.x - start.x) * i64::from(y) - i64::from(end.y - start.y) * i64::from(x)
        };
        // How far right of the line each step leads. A corner is a third of the two steps beside it.
        let steps = AXIAL_STEPS.map(cross);
        let (mut cell, mut offset) = (start, 0);
        while cell != end {
            let is_right =
                |side: usize| 3 * offset + steps[side % 6] + steps[(side + 1) % 6] + lean > 0;
            let exit = (0..6)
                .find(|&side| !is_right(side + 5) && is_right(side))
                .expect("the line crosses it");
            let next = cell + AXIAL_STEPS[exit];
            if !can_move(self.from_axial(cell), self.from_axial(next)) {
                return false;
            }
            (cell, offset) = (next, offset + steps[exit]);
        }
        true
    }
}
