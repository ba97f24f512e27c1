//! A map's own coordinates: the numbers that its editor shows, or its pixels.

use wanhua_grid::{Cell, Grid};

use crate::{Hexagons, PlaceError};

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
    /// The pixels from one row to the next. On an isometric or oblique map, steps slant.
    pub down: [f64; 2],
    /// How the cells are shifted and shaped, if the editor draws hexagons.
    pub hexagons: Option<Hexagons>,
}

impl Scale {
    /// Upright cells of this many pixels.
    pub const fn new(width: f64, height: f64) -> Scale {
        Scale { corner: [0.0, 0.0], across: [width, 0.0], down: [0.0, height], hexagons: None }
    }

    /// The pixel at a point that is given in the editor's cells.
    pub(crate) fn pixel_at(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + column * self.across[axis] + row * self.down[axis])
    }

    /// The reverse of [`Scale::pixel_at`].
    pub(crate) fn cell_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (x, y) = (x - self.corner[0], y - self.corner[1]);
        let area = self.across[0] * self.down[1] - self.across[1] * self.down[0];
        [x * self.down[1] - y * self.down[0], y * self.across[0] - x * self.across[1]]
            .map(|product| product / area)
    }
}

fn middle(cell: Cell) -> [f64; 2] {
    [cell.x, cell.y].map(|start| f64::from(start) + 0.5)
}

fn holding(point: [f64; 2]) -> Cell {
    point.map(|coordinate| coordinate.floor() as i32).into()
}

impl Default for Scale {
    fn default() -> Scale {
        Scale::new(1.0, 1.0)
    }
}

impl Frame {
    /// The map's own coordinates for a cell of the grid. In pixels, they are its middle.
    #[inline(always)]
    pub fn to_own(&self, cell: impl Into<Cell>) -> Cell {
        let cell = cell.into();
        let own =
            Cell::new(cell.x.saturating_add(self.origin.x), cell.y.saturating_add(self.origin.y));
        if self.in_pixels { self.middle_pixel(own) } else { own }
    }

    fn middle_pixel(&self, cell: Cell) -> Cell {
        let shift = self.scale.hexagons.map_or([0.0; 2], |hexagons| hexagons.shift(cell));
        holding(self.scale.pixel_at([0, 1].map(|axis| middle(cell)[axis] + shift[axis])))
    }

    fn cell_of_pixel(&self, pixel: Cell) -> Cell {
        let point = self.scale.cell_at(middle(pixel));
        self.scale.hexagons.map_or(holding(point), |hexagons| hexagons.holding(point))
    }

    /// The cell of `grid` at a point in the map's own coordinates.
    pub fn to_grid(&self, point: impl Into<Cell>, grid: &Grid) -> Result<Cell, PlaceError> {
        let point = point.into();
        let Cell { x, y } = if self.in_pixels { self.cell_of_pixel(point) } else { point };
        grid.check((x.saturating_sub(self.origin.x), y.saturating_sub(self.origin.y))).map_err(
            |_| {
                let (least, most) = self.bounds(grid);
                let unit = if self.in_pixels { "pixel" } else { "cell" };
                PlaceError::Outside { unit, point, least, most }
            },
        )
    }

    /// The one cell of the place `name`, or else an error that lists its cells in this frame.
    #[doc(hidden)]
    pub fn only_cell(&self, name: &str, cells: &[Cell]) -> Result<Cell, PlaceError> {
        if let [cell] = cells {
            return Ok(*cell);
        }
        let cells = cells.iter().map(|cell| self.to_own(cell)).collect();
        Err(PlaceError::Several { text: name.to_owned(), cells })
    }

    /// The least and the greatest x and y of `grid`, in the map's own coordinates.
    pub fn bounds(&self, grid: &Grid) -> (Cell, Cell) {
        let scale = if self.in_pixels { self.scale } else { Scale::default() };
        let mut first = [self.origin.x, self.origin.y].map(f64::from);
        let mut last = [first[0] + grid.width() as f64, first[1] + grid.height() as f64];
        if let Some(hexagons) = scale.hexagons {
            let ([along, across], tip) = (hexagons.axes(), hexagons.overlap / 2.0);
            (first[across], last[across]) = (first[across] - tip, last[across] + tip);
            last[along] += 0.5;
        }
        let ([left, top], [right, bottom]) = (first, last);
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        // A tip is a share of a step, so it may come back a hair short of its pixel.
        let corners = corners.map(|corner| holding(scale.pixel_at(corner).map(|it| it + 1e-9)));
        let extreme = |pick: fn(i32, i32) -> i32| {
            let pick = |a: Cell, b: Cell| Cell::new(pick(a.x, b.x), pick(a.y, b.y));
            corners.into_iter().fold(corners[0], pick)
        };
        let (least, past) = (extreme(i32::min), extreme(i32::max));
        (least, Cell::new(past.x.saturating_sub(1), past.y.saturating_sub(1)))
    }
}
