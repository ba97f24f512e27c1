//! A cell's neighbours, its axial coordinates, and its place on a screen.

use wanhua_grid::{Cell, Lattice};

use super::{Error, Location, Result, World};

impl World {
    /// The cells of the map that share a side with one, free or not: up to four, or six on hexagons.
    pub fn neighbours(&self, at: impl Into<Location>) -> Result<Vec<Cell>> {
        let all = self.grid().lattice().neighbours(self.to_grid(at.into())?);
        Ok(all.filter_map(|cell| self.own_if_inside(cell)).collect())
    }

    /// A cell's axial coordinates `q` and `r`, as `x` and `y`. A square has its column and its row.
    pub fn to_axial(&self, at: impl Into<Location>) -> Result<Cell> {
        Ok(self.own_lattice().to_axial(self.numbered(at.into())?))
    }

    /// The cell that has these axial coordinates, if it is on the map.
    pub fn from_axial(&self, axial: [f64; 2]) -> Result<Option<Cell>> {
        if axial.iter().any(|part| part.fract() != 0.0) {
            return Err(Error::Value { option: "axial", wanted: "two whole numbers" });
        }
        Ok(self.with_number(self.own_lattice().from_axial(axial.map(|part| part as i32))))
    }

    /// The pixel at a cell's centre, where the box round a cell is so wide and high. Pixel 0,0 is the
    /// top left corner of a map that begins at cell 0,0.
    pub fn to_pixel(&self, at: impl Into<Location>, size: [f64; 2]) -> Result<[f64; 2]> {
        let pixel = self.own_lattice().to_pixel(self.numbered(at.into())?, checked(size)?);
        let too_large = Error::Value { option: "size", wanted: "small enough for a finite pixel" };
        pixel.iter().all(|part| part.is_finite()).then_some(pixel).ok_or(too_large)
    }

    /// The cell that holds a pixel, if it is on the map. See [`World::to_pixel`].
    pub fn from_pixel(&self, pixel: [f64; 2], size: [f64; 2]) -> Result<Option<Cell>> {
        if !pixel.iter().all(|part| part.is_finite()) {
            return Err(Error::Value { option: "pixel", wanted: "two finite numbers" });
        }
        Ok(self.with_number(self.own_lattice().from_pixel(pixel, checked(size)?)))
    }

    /// The lattice of the editor's columns and rows. An odd origin exchanges odd and even.
    fn own_lattice(&self) -> Lattice {
        self.level.frame.recount(self.grid().moves()).lattice()
    }

    /// A cell's column and row in the editor, even if the map's own coordinates are pixels.
    fn numbered(&self, at: Location) -> Result<Cell> {
        let (Cell { x, y }, origin) = (self.to_grid(at)?, self.level.frame.origin);
        Ok(Cell::new(x.saturating_add(origin.x), y.saturating_add(origin.y)))
    }

    /// The reverse of [`World::numbered`].
    fn with_number(&self, Cell { x, y }: Cell) -> Option<Cell> {
        let origin = self.level.frame.origin;
        self.own_if_inside(Cell::new(x.checked_sub(origin.x)?, y.checked_sub(origin.y)?))
    }

    fn own_if_inside(&self, cell: Cell) -> Option<Cell> {
        self.grid().check(cell).ok().map(|cell| self.to_own(cell))
    }
}

fn checked(size: [f64; 2]) -> Result<[f64; 2]> {
    let wanted = "a cell's width and height, both finite and above 0";
    let is_sound = size.iter().all(|&side| side > 0.0 && side.is_finite());
    is_sound.then_some(size).ok_or(Error::Value { option: "size", wanted })
}
