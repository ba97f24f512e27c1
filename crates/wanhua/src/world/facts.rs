//! What there is to read of the map.

use std::collections::BTreeMap;

use serde::Serialize;
use wanhua_formats::Object;
use wanhua_grid::{Cell, IndexInfo};

use super::{Location, Result, World};

/// The facts of a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct Info {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of free cells.
    pub free: usize,
    /// The movement rule.
    pub moves: String,
    /// The least and the greatest coordinates.
    pub bounds: [[i32; 2]; 2],
    /// The start, if the map marks one.
    pub start: Option<[i32; 2]>,
    /// The goals that the map marks.
    pub goals: Vec<[i32; 2]>,
    /// The cells of each named place.
    pub places: BTreeMap<String, Vec<[i32; 2]>>,
    /// The index of each prepared unit.
    pub indexes: Vec<Index>,
}

/// What the map says of some cells.
#[derive(Clone, Debug, PartialEq)]
pub struct CellValues {
    /// The cells, with every cell of each place.
    pub cells: Vec<Cell>,
    /// Whether each is no wall.
    pub free: Vec<bool>,
    /// What each costs to enter, whether or not it is free.
    pub costs: Vec<f64>,
    /// The kind of each.
    pub kinds: Vec<u8>,
}

/// The index of one prepared unit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Index {
    /// The side of the unit's square.
    pub size: u32,
    /// The length of its diagonal step.
    pub diagonal: f64,
    /// What kinds of ground cost it. A wall is infinity, which is null in JSON.
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<u8, Option<f64>>"))]
    pub prices: BTreeMap<u8, f64>,
    /// `ready`, `pending` or `too-large`.
    pub state: &'static str,
    /// The memory that the unit holds, with all that it shares with others.
    pub bytes: usize,
}

impl From<IndexInfo> for Index {
    fn from(IndexInfo { unit, state, bytes, .. }: IndexInfo) -> Index {
        let (size, diagonal, prices) = unit.rules();
        Index { size, diagonal, prices: prices.into_iter().collect(), state: state.into(), bytes }
    }
}

impl World {
    /// What there is to say of the map as it is now.
    pub fn info(&self) -> Info {
        let (grid, show) =
            (self.grid(), |cells: Vec<Cell>| cells.into_iter().map(Into::into).collect());
        Info {
            width: grid.width(),
            height: grid.height(),
            free: grid.free_count(),
            moves: grid.moves().to_string(),
            bounds: self.bounds().map(Into::into),
            start: self.start().map(Into::into),
            goals: show(self.goals()),
            places: self.places().into_iter().map(|(name, cells)| (name, show(cells))).collect(),
            indexes: self.indexes(),
        }
    }

    /// The least and the greatest cell.
    pub fn bounds(&self) -> [Cell; 2] {
        self.level.frame.bounds(self.grid()).into()
    }

    /// The start, if the map marks one.
    pub fn start(&self) -> Option<Cell> {
        self.level.start.map(|cell| self.to_own(cell))
    }

    /// The goals that the map marks.
    pub fn goals(&self) -> Vec<Cell> {
        self.own_copy(&self.level.goals)
    }

    /// The name and the cells of each place.
    pub fn places(&self) -> Vec<(String, Vec<Cell>)> {
        self.level.places.iter().map(|at| (at.name.clone(), self.own_copy(&at.cells))).collect()
    }

    /// The index of each prepared unit, in the order in which they were first prepared.
    pub fn indexes(&self) -> Vec<Index> {
        self.navigator().indexes().map(Index::from).collect()
    }

    /// The cells of a named place.
    pub fn place(&self, name: &str) -> Result<Vec<Cell>> {
        Ok(self.own_copy(self.level.place(name)?))
    }

    /// The objects or entities of an editor's level, one by one.
    pub fn objects(&self) -> Vec<Object> {
        let mut objects = self.level.objects.clone();
        objects.iter_mut().for_each(|object| self.all_to_own(&mut object.cells));
        objects
    }

    /// Every link: its start, its end and its cost.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.grid().links().map(|(from, to, cost)| (self.to_own(from), self.to_own(to), cost))
    }

    /// Whether a cell is no wall.
    pub fn is_free(&self, at: impl Into<Location>) -> Result<bool> {
        Ok(self.grid().is_free(self.to_grid(at.into())?))
    }

    /// What a cell costs to enter, whether or not it is free.
    pub fn cost(&self, at: impl Into<Location>) -> Result<f64> {
        Ok(self.grid().cost(self.to_grid(at.into())?)?)
    }

    /// A cell's kind.
    pub fn kind(&self, at: impl Into<Location>) -> Result<u8> {
        Ok(self.grid().kind(self.to_grid(at.into())?)?)
    }

    /// All three for many cells.
    pub fn read_cells(&self, at: impl IntoIterator<Item: Into<Location>>) -> Result<CellValues> {
        let map = self.grid();
        let read = |at| Ok((self.to_own(at), map.is_free(at), map.cost(at)?, map.kind(at)?));
        let (cells, free, costs, kinds) =
            self.all_to_grid(at)?.into_iter().map(read).collect::<Result<_>>()?;
        Ok(CellValues { cells, free, costs, kinds })
    }

    fn own_copy(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|cell| self.to_own(cell)).collect()
    }

    pub(super) fn all_to_own(&self, cells: &mut [Cell]) {
        cells.iter_mut().for_each(|cell| *cell = self.to_own(*cell));
    }
}
