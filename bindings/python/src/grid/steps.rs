//! Rules on steps: thin walls, one-way steps and added costs.

use numpy::prelude::*;
use numpy::{PyArray3, PyReadonlyArray2, PyReadonlyArray3, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::PyString;
use wanhua::world::{Edited, Error, Location, World};

use super::edits::Change;
use super::{Grid, is_small, size_of};
use crate::arrays::{Axes, convert, point, rows};
use crate::cells::{Any, location, per_cell};
use crate::errors::wrong_type;
use crate::results;

type Pairs = Vec<[Location; 2]>;

/// One pair of cells, any iterable of pairs, or an array of them.
fn pairs(given: &Any<'_>) -> PyResult<Pairs> {
    if given.cast::<PyUntypedArray>().is_ok_and(|array| b"biuf".contains(&array.dtype().kind())) {
        let array: PyReadonlyArray3<f64> = convert(given.py(), "steps", (given,))?.extract()?;
        let steps = array.as_slice()?.as_chunks::<2>().0.as_chunks::<2>().0;
        return Ok(steps.iter().map(|ends| ends.map(Location::Point)).collect());
    }
    let wanted = "a step is a pair of cells, such as ((1, 0), (2, 0))";
    let pair = |pair: &Any<'_>| {
        let ends = pair.extract::<[Any<'_>; 2]>().ok();
        let ends = ends.filter(|_| !pair.is_instance_of::<PyString>())?;
        Some([location(&ends[0]).ok()?, location(&ends[1]).ok()?])
    };
    if let Some(only) = pair(given) {
        return Ok(vec![only]);
    }
    let each = given.try_iter().map_err(|_| wrong_type(wanted, given))?;
    each.map(|one| one.and_then(|one| pair(&one).ok_or_else(|| wrong_type(wanted, &one)))).collect()
}

impl Grid {
    fn edit_steps(
        &self,
        given: &Any<'_>,
        edit: impl FnOnce(&mut World, Pairs) -> Result<Edited, Error> + Send,
    ) -> PyResult<bool> {
        let pairs = pairs(given)?;
        Ok(self.edit(given.py(), Change::Ground(pairs.len()), |world| edit(world, pairs))?.pending)
    }
}

getters! { Grid, |grid, py|
    /// A `StepRule` for every step that is blocked or has an added cost.
    step_rules: Vec<Any<'py>> = {
        let make = |wanhua::StepRule { from, to, is_blocked, cost }| {
            results::make(py, "StepRule", (point(from), point(to), is_blocked, cost))
        };
        let rules = grid.read(py, is_small, |world| Ok(Vec::from_iter(world.step_rules())))?;
        rules.into_iter().map(make).collect::<PyResult<_>>()?
    };
}

#[pymethods]
impl Grid {
    /// Forbids each step, in that direction only. Says whether repair is left.
    ///
    /// A step is a pair of cells that share a side. `pairs` is one pair, an iterable of pairs, or an
    /// array of the shape (n, 2, 2).
    fn block_steps(&self, pairs: &Any<'_>) -> PyResult<bool> {
        self.edit_steps(pairs, World::block_steps)
    }

    /// Allows each step again. Says whether repair is left.
    fn open_steps(&self, pairs: &Any<'_>) -> PyResult<bool> {
        self.edit_steps(pairs, World::open_steps)
    }

    /// Puts a thin wall between each two cells, which blocks both directions. Says whether repair
    /// is left.
    fn block_between(&self, pairs: &Any<'_>) -> PyResult<bool> {
        self.edit_steps(pairs, World::block_between)
    }

    /// Opens both directions between each two cells. Says whether repair is left.
    fn open_between(&self, pairs: &Any<'_>) -> PyResult<bool> {
        self.edit_steps(pairs, World::open_between)
    }

    /// Makes each step cost so much more, in that direction only: one number for all, or one each.
    /// 0 clears it. Says whether repair is left.
    fn set_step_cost(&self, pairs: &Any<'_>, cost: &Any<'_>) -> PyResult<bool> {
        let cost = per_cell(cost, "cost")?;
        self.edit_steps(pairs, |world, pairs| world.set_step_cost(pairs, cost))
    }

    /// The steps that rise by more than `climb`, or fall by more than `drop`, as an array for
    /// `block_steps`. `heights` is an array of the grid's shape.
    #[pyo3(signature = (heights, climb, drop=None))]
    fn steep_steps<'py>(
        &self,
        heights: &Any<'py>,
        climb: f64,
        drop: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray3<i32>>> {
        let (py, size) = (heights.py(), self.get(heights.py(), size_of)?);
        let heights: PyReadonlyArray2<f64> =
            convert(py, "heights", (heights, size, self.axes == Axes::Xy))?.extract()?;
        let heights = heights.as_slice()?;
        let steps = self.read(py, is_small, |world| world.steep_steps(heights, climb, drop))?;
        let count = steps.len();
        rows(py, steps.into_flattened()).reshape([count, 2, 2])
    }
}
