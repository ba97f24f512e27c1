//! From what users write to cells of the grid, and back.

use wanhua_grid::Cell;

use super::request::Location;
use super::{RequestError, Session};

impl Session {
    /// A cell of the grid in the map's own coordinates.
    pub fn show(&self, cell: impl Into<Cell>) -> [i32; 2] {
        self.level.show(cell)
    }

    /// Every cell of these locations.
    pub(super) fn cells(&self, locations: &[Location]) -> Result<Vec<Cell>, RequestError> {
        let mut cells = Vec::with_capacity(locations.len());
        for location in locations {
            match location {
                Location::Point(point) => cells.push(self.level.point(*point)?),
                Location::Place(name) => cells.extend(self.level.place(name)?),
            }
        }
        Ok(cells)
    }

    /// The one cell that a location means.
    pub(super) fn cell(&self, location: &Location) -> Result<Cell, RequestError> {
        Ok(match location {
            Location::Point(point) => self.level.point(*point)?,
            Location::Place(name) => self.level.only_cell(name)?,
        })
    }
}
