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

    /// The start and the goal that two locations mean.
    pub(super) fn ends(
        &self,
        from: &Location,
        to: &Location,
    ) -> Result<(Cell, Cell), RequestError> {
        let from = match from {
            Location::Point(point) => self.point(*point)?,
            Location::Place(name) => match self.place(name)? {
                [cell] => *cell,
                several => {
                    let cells = several.iter().map(|cell| self.frame.to_own(cell)).collect();
                    return Err(PlaceError::Several { text: name.clone(), cells }.into());
                }
            },
        };
        match to {
            Location::Point(point) => Ok((from, self.point(*point)?)),
            Location::Place(name) => Ok((from, self.nearest(from, self.place(name)?)?)),
        }
    }

    /// The goal that is cheapest to reach or, if none can be reached, a free one if there is any.
    pub fn nearest(&self, from: Cell, goals: &[Cell]) -> Result<Cell, RequestError> {
        let at_least = |goal: &Cell| goal.x.abs_diff(from.x).max(goal.y.abs_diff(from.y));
        let mut goals = goals.to_vec();
        goals.sort_by_key(|goal| (!self.navigator.grid().is_free(goal), at_least(goal)));
        let mut best = (f64::INFINITY, *goals.first().ok_or(RequestError::NoEnd("to"))?);
        if goals.len() > 1 {
            for goal in goals {
                if f64::from(at_least(&goal)) < best.0
                    && let Some(cost) = self.navigator.distance(from, goal)?
                    && cost < best.0
                {
                    best = (cost, goal);
                }
            }
        }
        Ok(best.1)
    }
}
