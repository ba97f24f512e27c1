//! From what users write to cells of the grid, and back.

use wanhua_grid::{Cell, Grid, Moves};

use super::request::Location;
use super::{RequestError, Session};

/// The most cells that the places in one list may come to.
pub const MAX_CELLS: usize = 1 << 26;

impl Session {
    /// A cell of the grid in the map's own coordinates.
    pub fn show(&self, cell: impl Into<Cell>) -> [i32; 2] {
        self.level.show(cell)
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

    /// The cells that are to get a cost. The engine checks a cost where it meets a cell, so if
    /// there is none, a spare one stands in.
    pub(super) fn cells_to_price(
        &self,
        locations: &[Location],
        cost: f64,
    ) -> Result<Vec<Cell>, RequestError> {
        if locations.is_empty() {
            Grid::new(1, 1, Moves::Four)?.set_costs([(Cell::default(), cost)])?;
        }
        self.cells(locations)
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
