//! From what users write to cells of the grid, and back.

use std::borrow::Borrow;
use std::io;

use wanhua_grid::Cell;
use wanhua_grid::bytes::Decode;

use super::{Error, Result, World};

/// The most cells that the places in one list may come to.
pub const MAX_CELLS: usize = 1 << 26;

/// Where something is: `(3, 4)` or `"gate"`.
#[derive(Clone, Debug, Default, PartialEq, Decode)]
pub enum Location {
    /// A point in the map's own coordinates. Only pixels may have fractions.
    Point(#[borsh(deserialize_with = "read_point")] [f64; 2]),
    /// A named place. In a list it stands for all its cells, and as a goal for the cheapest to reach.
    Place(String),
    /// For an end of a path: the option `goals`, or else the end that the map marks.
    #[default]
    Omitted,
}

/// Borsh is slow to read an array of floats, and nearly every call of a binding sends two.
#[inline(always)]
fn read_point(bytes: &mut impl io::Read) -> io::Result<[f64; 2]> {
    Ok([f64::deserialize_reader(bytes)?, f64::deserialize_reader(bytes)?])
}

macro_rules! locations_from {
    ($($type:ty => |$given:pat_param| $location:expr,)*) => {$(
        impl From<$type> for Location {
            #[inline]
            fn from($given: $type) -> Location {
                $location
            }
        }
    )*};
}

locations_from! {
    [f64; 2] => |point| Location::Point(point),
    (i32, i32) => |(x, y)| Location::Point([x.into(), y.into()]),
    [i32; 2] => |[x, y]| (x, y).into(),
    Cell => |Cell { x, y }| (x, y).into(),
    &(i32, i32) => |&pair| pair.into(),
    &Cell => |&cell| cell.into(),
    &str => |name| Location::Place(name.to_owned()),
    String => |name| Location::Place(name),
    &Location => |location| location.clone(),
}

/// A list of locations, from anything that yields them.
#[derive(Clone, Debug, Default, PartialEq, Decode)]
pub struct Locations(pub Vec<Location>);

impl<List: IntoIterator<Item: Into<Location>>> From<List> for Locations {
    fn from(list: List) -> Locations {
        Locations(list.into_iter().map(Into::into).collect())
    }
}

/// The numbers for a list of cells.
#[derive(Clone, Debug, PartialEq, Decode)]
pub enum PerCell {
    /// One for all.
    All(f64),
    /// One for each entry of the list, or else for each cell that those come to.
    Each(Vec<f64>),
}

impl From<f64> for PerCell {
    fn from(number: f64) -> PerCell {
        PerCell::All(number)
    }
}

impl From<u8> for PerCell {
    fn from(kind: u8) -> PerCell {
        PerCell::All(kind.into())
    }
}

impl From<Vec<f64>> for PerCell {
    fn from(numbers: Vec<f64>) -> PerCell {
        PerCell::Each(numbers)
    }
}

impl World {
    /// The one cell of the grid that a location means.
    #[inline(always)]
    pub fn to_grid(&self, location: impl Borrow<Location>) -> Result<Cell> {
        match location.borrow() {
            Location::Point(point) => Ok(self.level.point(*point)?),
            Location::Place(name) => Ok(self.level.only_cell(name)?),
            Location::Omitted => Err(Error::Unmarked("such cell")),
        }
    }

    /// A cell of the grid in the map's own coordinates.
    #[inline]
    pub fn to_own(&self, cell: impl Into<Cell>) -> Cell {
        self.level.to_own(cell)
    }

    /// Every cell of the grid that some locations mean.
    pub fn all_to_grid(
        &self,
        locations: impl IntoIterator<Item: Into<Location>>,
    ) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        locations
            .into_iter()
            .try_for_each(|location| self.add_cells(&location.into(), &mut cells))?;
        Ok(cells)
    }

    /// The same, where each must mean one cell.
    pub(super) fn each_to_grid(
        &self,
        locations: impl IntoIterator<Item: Into<Location>>,
    ) -> Result<Vec<Cell>> {
        locations.into_iter().map(|location| self.to_grid(location.into())).collect()
    }

    #[inline]
    pub(super) fn add_cells(&self, location: &Location, cells: &mut Vec<Cell>) -> Result<()> {
        let Location::Place(name) = location else {
            cells.push(self.to_grid(location)?);
            return Ok(());
        };
        // A short name can stand for many cells, and be repeated.
        let place = self.level.place(name)?;
        if cells.len() + place.len() > MAX_CELLS {
            return Err(Error::ManyCells);
        }
        cells.try_reserve(place.len()).map_err(|_| Error::OutOfMemory)?;
        cells.extend(place);
        Ok(())
    }

    /// The cells of some locations, each with its number from the list called `list`.
    pub(super) fn with_numbers(
        &self,
        locations: impl IntoIterator<Item: Into<Location>>,
        list: &'static str,
        numbers: &PerCell,
    ) -> Result<Vec<(Cell, f64)>> {
        let (mut cells, mut ends) = (Vec::new(), Vec::new());
        for location in locations {
            self.add_cells(&location.into(), &mut cells)?;
            ends.push(cells.len());
        }
        let mut entry = 0;
        let number = |place: usize| match numbers {
            PerCell::All(number) => Ok(*number),
            PerCell::Each(each) if each.len() == cells.len() => Ok(each[place]),
            PerCell::Each(each) if each.len() == ends.len() => {
                entry += ends[entry..].partition_point(|&end| end <= place);
                Ok(each[entry])
            }
            PerCell::Each(each) => {
                Err(Error::Numbers { list, given: each.len(), wanted: ends.len() })
            }
        };
        if let (PerCell::Each(each), []) = (numbers, &cells[..])
            && !each.is_empty()
        {
            return Err(Error::Numbers { list, given: each.len(), wanted: 0 });
        }
        cells.iter().zip((0..).map(number)).map(|(&cell, number)| Ok((cell, number?))).collect()
    }
}
