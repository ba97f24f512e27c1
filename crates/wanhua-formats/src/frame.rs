//! A map's own coordinates: the numbers that its editor shows, or its pixels.

use wanhua_grid::{Cell, Grid};

use crate::PlaceError;

/// Turns the coordinates that a user reads and writes to and from the cells of a grid, which start
/// at 0. The default changes nothing.
///
/// ```
/// use wanhua_formats::Frame;
/// use wanhua_grid::{Cell, Grid, Moves};
///
/// let grid = Grid::new(32, 32, Moves::Eight).unwrap();
/// let frame = Frame { origin: Cell::new(-16, 0), ..Frame::default() };
/// assert_eq!(frame.to_grid((-15, 2), &grid), Ok(Cell::new(1, 2)));
/// assert_eq!(frame.to_own((1, 2)), Cell::new(-15, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// The editor's numbers for the grid's top left cell.
    pub origin: Cell,
    /// Where the cells lie in the editor's pixels.
    pub scale: Scale,
    /// Whether the map's own coordinates are pixels rather than the editor's cells.
    pub in_pixels: bool,
}

/// Where cells lie in pixels. The default is one pixel a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The pixel at the first corner of the editor's cell 0,0.
    pub corner: [f64; 2],
    /// The pixels from one column to the next.
    pub across: [f64; 2],
    /// The pixels from one row to the next. On an isometric map, both steps slant.
    pub down: [f64; 2],
}

impl Scale {
    /// Upright cells of this many pixels.
    pub const fn new(width: f64, height: f64) -> Scale {
        Scale { corner: [0.0, 0.0], across: [width, 0.0], down: [0.0, height] }
    }

    fn pixel(&self, column: f64, row: f64) -> Cell {
        let along =
            |axis: usize| self.corner[axis] + column * self.across[axis] + row * self.down[axis];
        Cell::new(along(0).floor() as i32, along(1).floor() as i32)
    }

    /// The editor's cell that holds the middle of a pixel.
    fn cell(&self, pixel: Cell) -> Cell {
        let x = f64::from(pixel.x) + 0.5 - self.corner[0];
        let y = f64::from(pixel.y) + 0.5 - self.corner[1];
        let area = self.across[0] * self.down[1] - self.across[1] * self.down[0];
        let column = (x * self.down[1] - y * self.down[0]) / area;
        let row = (y * self.across[0] - x * self.across[1]) / area;
        Cell::new(column.floor() as i32, row.floor() as i32)
    }
}

impl Default for Scale {
    fn default() -> Scale {
        Scale::new(1.0, 1.0)
    }
}

impl Frame {
    /// The map's own coordinates for a cell of the grid. In pixels, they are its middle.
    pub fn to_own(&self, cell: impl Into<Cell>) -> Cell {
        let cell = cell.into();
        let (x, y) = (cell.x.saturating_add(self.origin.x), cell.y.saturating_add(self.origin.y));
        if self.in_pixels {
            return self.scale.pixel(f64::from(x) + 0.5, f64::from(y) + 0.5);
        }
        Cell::new(x, y)
    }

    /// The cell of `grid` at a point in the map's own coordinates.
    pub fn to_grid(&self, point: impl Into<Cell>, grid: &Grid) -> Result<Cell, PlaceError> {
        let point = point.into();
        let Cell { x, y } = if self.in_pixels { self.scale.cell(point) } else { point };
        grid.check((x.saturating_sub(self.origin.x), y.saturating_sub(self.origin.y))).map_err(
            |_| {
                let (least, most) = self.bounds(grid);
                let unit = if self.in_pixels { "pixel" } else { "cell" };
                PlaceError::Outside { unit, point, least, most }
            },
        )
    }

    /// The least and the greatest x and y of `grid`, in the map's own coordinates.
    pub fn bounds(&self, grid: &Grid) -> (Cell, Cell) {
        let scale = if self.in_pixels { self.scale } else { Scale::default() };
        let (left, top) = (f64::from(self.origin.x), f64::from(self.origin.y));
        let (right, bottom) = (left + grid.width() as f64, top + grid.height() as f64);
        let least = Cell::new(scale.pixel(left, bottom).x, scale.pixel(left, top).y);
        let past = Cell::new(scale.pixel(right, top).x, scale.pixel(right, bottom).y);
        (least, Cell::new(past.x.saturating_sub(1), past.y.saturating_sub(1)))
    }
}
