//! What can be wrong with a grid, an edit or a query.

use wanhua_search::SearchError;

use crate::{Cell, Grid, Navigator, Unit};

/// A request that was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero or past the limit.
    #[error(
        "a map of {width} × {height} cells is refused; each side must be from 1 to {}",
        Grid::MAX_SIDE
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// An array does not have one value for each cell.
    #[error("a map of {width} × {height} cells needs {} values, not {length}", width * height)]
    Length {
        /// The map's width.
        width: usize,
        /// The map's height.
        height: usize,
        /// The array's length.
        length: usize,
    },
    /// An array of free cells holds something other than 0 and 1.
    #[error("cell {cell} of `free` is {value}, not 0 or 1; give weights as `cost`")]
    NotZeroOrOne {
        /// The first such cell.
        cell: Cell,
        /// What it holds.
        value: f64,
    },
    /// An array of costs holds one that is out of range.
    #[error(
        "cell {cell} costs {cost}; a cost must be from 0.001 to 1000000, or 0 or infinity for a wall"
    )]
    CellCost {
        /// The first such cell.
        cell: Cell,
        /// Its cost.
        cost: f64,
    },
    /// A cell is not on the map.
    #[error(
        "cell {cell} is outside the map; x runs from 0 to {} and y from 0 to {}",
        width - 1,
        height - 1
    )]
    Outside {
        /// The cell.
        cell: Cell,
        /// The map's width.
        width: usize,
        /// The map's height.
        height: usize,
    },
    /// The navigator was asked for by name, and there is no index.
    #[error("the navigator has no index for this unit yet; prepare the unit first, or use `auto`")]
    Unprepared,
    /// Too many units are prepared.
    #[error(
        "{} units are prepared beside the default one, which is the limit; call `unprepare` first",
        Navigator::MAX_PREPARED - 1
    )]
    TooManyPrepared,
    /// An algorithm that was named cannot serve an option.
    #[error("`{algorithm}` does not combine with {option}; use `auto`")]
    Combination {
        /// The algorithm.
        algorithm: &'static str,
        /// The option.
        option: &'static str,
    },
    /// An option that only squares have was given on hexagons.
    #[error("{0} does not combine with hexagons; leave it out")]
    OnHexagons(&'static str),
    /// A rule was given for a step between cells that do not touch along a side.
    #[error(
        "cells {from} and {to} share no side; a rule is for a step across one, and a link joins any two cells"
    )]
    NoSide {
        /// The cell that the step would leave.
        from: Cell,
        /// The cell that it would enter.
        to: Cell,
    },
    /// A height is infinite or NaN.
    #[error("the height of cell {0} is not a finite number")]
    Height(Cell),
    /// A query has no goal.
    #[error("the list of goals is empty; give at least one")]
    NoGoal,
    /// The cost of a cell or a link is out of range.
    #[error(
        "a cost of {0} is out of range; it must be from 0.001 to 1000000 (for almost free, give \
         0.001; to bar a move, block its cell, leave out its link or price its kind as a wall)"
    )]
    Cost(f64),
    /// The added cost of a step is out of range.
    #[error(
        "a step's cost of {0} is out of range; it must be 0, or from 0.001 to 1000000 (to forbid the step, block it)"
    )]
    StepCost(f64),
    /// The cost of a turn is out of range.
    #[error("a `turn_cost` of {0} is out of range; it must be 0, or from 0.001 to 1000000")]
    TurnCost(f64),
    /// A unit's size is out of range.
    #[error("a size of {0} is out of range; it must be from 1 to {max}", max = Unit::MAX_SIZE)]
    UnitSize(u32),
    /// The length of a diagonal step is out of range.
    #[error("a diagonal of {0} is out of range; it must be from 1 to 2")]
    Diagonal(f64),
    /// A distance is negative or NaN.
    #[error("{what} is {value}; it must be 0 or more")]
    Negative {
        /// Which distance it was.
        what: &'static str,
        /// The value.
        value: f64,
    },
    /// Too many cells are within reach of the goals.
    #[error("more than {0} cells are within reach of the goals; make `within` smaller")]
    TooWide(usize),
    /// The value of a field's source is out of range.
    #[error("a starting value of {0} is out of range; it must be from -1e9 to 1e9")]
    StartingValue(f64),
    /// A total is past what a cost can hold.
    #[error("the cost overflows; a path may cost 1.7e10 and a field half that, so lower the costs")]
    Overflow,
    /// The system has no memory for a search or a field.
    #[error(
        "there is not enough memory to search a map this large; free some, or set a budget of steps"
    )]
    OutOfMemory,
    /// A strategy's options are unsound.
    #[error(transparent)]
    Search(SearchError),
}

impl GridError {
    #[inline]
    pub(crate) fn check_not_negative(what: &'static str, value: f64) -> Result<(), GridError> {
        if value >= 0.0 { Ok(()) } else { Err(GridError::Negative { what, value }) }
    }
}

impl From<SearchError> for GridError {
    fn from(error: SearchError) -> GridError {
        if error == SearchError::Overflow { GridError::Overflow } else { GridError::Search(error) }
    }
}
