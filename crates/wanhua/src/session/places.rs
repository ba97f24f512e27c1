//! From what users write to cells of the grid, and back.

use wanhua_formats::{Place, PlaceError};
use wanhua_grid::Cell;

use super::request::Location;
use super::{RequestError, Session};

impl Session {
    /// A cell of the grid in the map's own coordinates.
    pub fn show(&self, cell: impl Into<Cell>) -> [i32; 2] {
        self.frame.to_own(cell).into()
    }

    fn point(&self, [x, y]: [f64; 2]) -> Result<Cell, RequestError> {
        if !self.frame.in_pixels && (x.fract() != 0.0 || y.fract() != 0.0) {
            return Err(RequestError::Fraction(x, y));
        }
        Ok(self.frame.to_grid((x.floor() as i32, y.floor() as i32), self.navigator.grid())?)
    }

    fn place(&self, name: &str) -> Result<&[Cell], PlaceError> {
        Place::find(&self.places, name).ok_or_else(|| PlaceError::Unknown {
            text: name.to_owned(),
            places: self.places.iter().map(|place| place.name.clone()).collect(),
        })
    }

    /// Every cell of these locations.
    pub(super) fn cells(&self, locations: &[Location]) -> Result<Vec<Cell>, RequestError> {
        let mut cells = Vec::with_capacity(locations.len());
        for location in locations {
            match location {
                Location::Point(point) => cells.push(self.point(*point)?),
                Location::Place(name) => cells.extend(self.place(name)?),
            }
        }
        Ok(cells)
    }

    /// The one cell that a location means.
    pub(super) fn cell(&self, location: &Location) -> Result<Cell, RequestError> {
        match location {
            Location::Point(point) => self.point(*point),
            Location::Place(name) => match self.place(name)? {
                [cell] => Ok(*cell),
                several => {
                    let cells = several.iter().map(|cell| self.frame.to_own(cell)).collect();
                    Err(PlaceError::Several { text: name.clone(), cells }.into())
                }
            },
        }
    }
}
