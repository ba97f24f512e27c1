//! From what users write to cells of the grid, and back.

use wanhua_grid::Cell;

use super::request::Location;
use super::{RequestError, Session};

/// The most cells that the places in one list may come to.
pub const MAX_CELLS: usize = 1 << 26;

impl Session {
    /// A cell of the grid in the map's own coordinates.
    #[doc(hidden)]
    pub fn show(&self, cell: impl Into<Cell>) -> [i32; 2] {
        self.level.to_own(cell).into()
    }

    /// The number of cells in some locations. A short name can stand for many, and be repeated.
    pub(super) fn count_cells<'a>(
        &self,
        locations: impl IntoIterator<Item = &'a Location>,
    ) -> Result<usize, RequestError> {
        locations.into_iter().try_fold(0, |count, location| {
            let count = match location {
                Location::Point(_) => count + 1,
                Location::Place(name) => count + self.level.place(name)?.len(),
            };
            if count > MAX_CELLS { Err(RequestError::ManyCells) } else { Ok(count) }
        })
    }

    /// Every cell of these locations.
    pub(super) fn cells(&self, locations: &[Location]) -> Result<Vec<Cell>, RequestError> {
        let mut cells = Vec::with_capacity(self.count_cells(locations)?);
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
