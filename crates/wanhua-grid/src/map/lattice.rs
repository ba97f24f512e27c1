//! The shapes of cells, and the geometry that follows from them.
//!
//! Hexagons are stored in offset coordinates, where their six neighbours are among a square's eight.
//! Lines are worked out in axial coordinates, where each heading is one offset everywhere.

use super::cell::{Direction, Directions};
use super::length::{Length, Pace};
use super::rectangle::Rectangle;
use crate::bytes::{Decode, Encode};
use crate::{Cell, Moves};

/// The shape and layout of a map's cells. See [`Moves::lattice`](crate::Moves::lattice).
///
/// ```
/// use wanhua_grid::{Cell, Lattice};
///
/// let hexagons = Lattice::OddRows;
/// assert_eq!(hexagons.to_axial((2, 2)), Cell::new(1, 2));
/// assert_eq!(hexagons.steps((0, 0), (2, 2)), 3);
/// assert_eq!(hexagons.to_pixel((0, 1), [32.0, 32.0]), [32.0, 40.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Hexagons with a corner at the top. The odd rows are shifted right by half a cell.
    OddRows,
    /// The same, but the even rows are shifted.
    EvenRows,
    /// Hexagons with a flat top. The odd columns are shifted down by half a cell.
    OddColumns,
    /// The same, but the even columns are shifted.
    EvenColumns,
}

/// A hexagon's neighbours in axial coordinates, clockwise.
pub(super) const AXIAL_STEPS: [(i32, i32); 6] =
    [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// Rows of hexagons overlap, and each adds so much of a cell's height.
const ROW_PITCH: f64 = 0.75;

impl Lattice {
    /// Whether its cells are hexagons.
    #[inline(always)]
    pub fn is_hexagonal(self) -> bool {
        self != Lattice::Square
    }

    /// Whether its columns are shifted, and not its rows.
    #[inline(always)]
    pub fn shifts_columns(self) -> bool {
        matches!(self, Lattice::OddColumns | Lattice::EvenColumns)
    }

    /// Whether a cell is in a row or column that is shifted by half a cell.
    #[inline(always)]
    pub fn is_shifted(self, cell: impl Into<Cell>) -> bool {
        self.is_hexagonal() && (self.as_rows(cell.into()).y ^ self.evenness()) & 1 == 1
    }

    /// A cell's axial coordinates `q` and `r`, as `x` and `y`. A square keeps its own.
    #[inline(always)]
    pub fn to_axial(self, cell: impl Into<Cell>) -> Cell {
        self.sheared(cell.into(), -1)
    }

    /// The reverse of [`Lattice::to_axial`].
    #[inline(always)]
    pub fn from_axial(self, axial: impl Into<Cell>) -> Cell {
        self.sheared(axial.into(), 1)
    }

    /// The four or six cells that share a side with one, on a map or not.
    pub fn neighbours(self, cell: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let cell = cell.into();
        self.sides(cell).map(move |side| cell.moved(side, 1))
    }

    /// The fewest steps between two cells on open ground, where a square has eight neighbours.
    #[inline(always)]
    pub fn steps(self, from: impl Into<Cell>, to: impl Into<Cell>) -> usize {
        let (from, to) = (self.to_axial(from), self.to_axial(to));
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        dx.abs().max(dy.abs()).max(if self.is_hexagonal() { (dx + dy).abs() } else { 0 }) as usize
    }

    /// The pixel at a cell's centre, where the box round a cell is so wide and high, and the map's
    /// top left corner is at 0,0.
    pub fn to_pixel(self, cell: impl Into<Cell>, size: [f64; 2]) -> [f64; 2] {
        let cell = cell.into();
        let (Cell { x, y }, shift) =
            (self.as_rows(cell), f64::from(u8::from(self.is_shifted(cell))));
        let pitch = if self.is_hexagonal() { ROW_PITCH } else { 1.0 };
        let centre = self.as_rows_of([f64::from(x) + shift / 2.0, f64::from(y) * pitch]);
        [0, 1].map(|axis| (centre[axis] + 0.5) * size[axis])
    }

    /// The cell that holds a pixel, on a map or not. See [`Lattice::to_pixel`].
    pub fn from_pixel(self, pixel: [f64; 2], size: [f64; 2]) -> Cell {
        let point = [0, 1].map(|axis| pixel[axis] / size[axis]);
        if !self.is_hexagonal() {
            return point.map(|part| part.floor() as i32).into();
        }
        // It is the nearest centre of two rows, once the hexagons are stretched to be regular.
        let [along, across] = self.as_rows_of(point).map(|part| part - 0.5);
        let nearest_in = |row: f64| {
            let is_shifted = self.is_shifted(self.as_rows(Cell::new(0, row as i32)));
            let along = along - f64::from(u8::from(is_shifted)) / 2.0;
            let (dx, dy) = (along - along.round(), across - row * ROW_PITCH);
            (3.0 * dx * dx + 4.0 * dy * dy, Cell::new(along.round() as i32, row as i32))
        };
        let above = (across / ROW_PITCH).floor();
        let [one, other] = [above, above + 1.0].map(nearest_in);
        self.as_rows(if other.0 < one.0 { other.1 } else { one.1 })
    }

    #[inline(always)]
    fn evenness(self) -> i32 {
        i32::from(matches!(self, Lattice::EvenRows | Lattice::EvenColumns))
    }

    /// A layout of columns is one of rows with `x` and `y` exchanged.
    #[inline(always)]
    fn as_rows_of<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.shifts_columns() { [y, x] } else { [x, y] }
    }

    #[inline(always)]
    fn as_rows(self, cell: Cell) -> Cell {
        self.as_rows_of([cell.x, cell.y]).into()
    }

    #[inline(always)]
    fn sheared(self, cell: Cell, sign: i32) -> Cell {
        if !self.is_hexagonal() {
            return cell;
        }
        let Cell { x, y } = self.as_rows(cell);
        self.as_rows(Cell::new(x.wrapping_add(sign * ((y >> 1) + (y & self.evenness()))), y))
    }

    /// The directions of the cells that share a side with one.
    #[inline(always)]
    pub(crate) fn sides(self, cell: Cell) -> Directions {
        // South-east is bit 1, and the other diagonals follow clockwise.
        let diagonals = match (self.shifts_columns(), self.is_shifted(cell)) {
            _ if !self.is_hexagonal() => 0,
            (false, true) => 0b1000_0010,
            (false, false) => 0b0010_1000,
            (true, true) => 0b0000_1010,
            (true, false) => 0b1010_0000,
        };
        Directions(0b0101_0101 | diagonals)
    }

    /// The direction of a cell that shares a side with `from`.
    pub(crate) fn side_between(self, from: Cell, to: Cell) -> Option<Direction> {
        self.sides(from).find(|&side| from.moved(side, 1) == to)
    }

    /// What stays the same along a straight line, for two cells on one.
    #[inline(always)]
    pub(crate) fn heading(self, from: Cell, to: Cell) -> (i32, i32) {
        self.to_axial(from).heading(self.to_axial(to))
    }

    /// The cell so many steps along a heading.
    #[inline(always)]
    pub(crate) fn along(self, from: Cell, (dx, dy): (i32, i32), steps: i32) -> Cell {
        self.from_axial(self.to_axial(from) + (dx * steps, dy * steps))
    }

    /// The cell after `from` on the straight line to another.
    #[inline(always)]
    pub(crate) fn towards(self, from: Cell, to: Cell) -> Cell {
        self.along(from, self.heading(from, to), 1)
    }

    /// What `within`, `partial` and `nearest_free` compare: the square of a straight line or, on
    /// hexagons, of a count of steps. Neither is less than the count of columns, or of rows.
    #[inline(always)]
    pub(crate) fn squared_distance(self, one: Cell, other: Cell) -> i64 {
        if self.is_hexagonal() {
            (self.steps(one, other) as i64).pow(2)
        } else {
            one.squared_distance(other)
        }
    }

    /// The length of a walk between two rectangles at some pace, or a little less. A step changes it
    /// by no more than the step's own length.
    #[inline(always)]
    pub(crate) fn walk(self, pace: Pace, one: Rectangle, other: Rectangle) -> Length {
        if !self.is_hexagonal() {
            let (columns, rows) = one.gap(other);
            return pace.across(columns, rows);
        }
        (Length::from(half_steps(self.in_halves(one), self.in_halves(other))) * pace.straight) >> 1
    }

    /// A hexagon's place in half cells along its row, and in rows. Columns count as rows.
    #[inline(always)]
    pub(crate) fn half_cell(self, cell: Cell) -> Cell {
        let Cell { x, y } = self.as_rows(cell);
        Cell::new(2 * x + ((y ^ self.evenness()) & 1), y)
    }

    /// Round those of a rectangle of hexagons.
    #[inline(always)]
    pub(crate) fn in_halves(self, area: Rectangle) -> Rectangle {
        let (low, high) = (self.half_cell(area.low), self.half_cell(area.high));
        let has_rows = i32::from(low.y < high.y);
        Rectangle {
            low: Cell::new(low.x & !has_rows, low.y),
            high: Cell::new(high.x | has_rows, high.y),
        }
    }
}

/// Where a shortest walk between two hexagons turns, in axial coordinates. It has only one diagonal.
pub(crate) fn axial_bend(from: Cell, to: Cell) -> Cell {
    if (to.x - from.x) * (to.y - from.y) > 0 { Moves::Four } else { Moves::Eight }.bend(from, to)
}

/// Twice the steps between two areas in half cells. A step along a row crosses two of those, and a step
/// to the next row one.
#[inline(always)]
pub(crate) fn half_steps(one: Rectangle, other: Rectangle) -> u32 {
    let (halves, rows) = one.gap(other);
    rows + halves.max(rows)
}
