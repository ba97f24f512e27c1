//! Changing a grid and its index.

use pyo3::prelude::*;
use wanhua::Repair;

use super::{Grid, World};
use crate::arrays::numbers;
use crate::cells::{Spot, Spots};
use crate::errors::refuse;

/// An edit of so many cells keeps the interpreter lock.
const BRIEF_EDIT: usize = 16;

impl Grid {
    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        cells: usize,
        change: impl FnOnce(&mut World) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        self.world.write(py, cells <= BRIEF_EDIT, |world, _| {
            let result = change(world)?;
            world.edits += 1;
            world.review_index();
            Ok(result)
        })
    }

    fn set_free(&self, py: Python<'_>, cells: &Spots, free: bool) -> PyResult<bool> {
        self.edit(py, cells.len(), |World { level, journal, .. }| {
            let cells = cells.cells(level, self.axes)?;
            let repair =
                level.navigator.edit(cells.iter().map(|&cell| (cell, free))).map_err(refuse)?;
            journal.note(&cells);
            Ok(repair == Repair::Pending)
        })
    }

    /// The same grid, with the caps that are given.
    pub fn capped(
        self,
        py: Python<'_>,
        steps: Option<u64>,
        bytes: Option<usize>,
    ) -> PyResult<Grid> {
        steps.map_or(Ok(()), |_| self.set_repair_steps(py, steps))?;
        bytes.map_or(Ok(()), |bytes| self.set_memory_cap(py, bytes))?;
        Ok(self)
    }
}

#[pymethods]
impl Grid {
    /// Builds the index, after which paths on plain ground take microseconds. Edits keep it true.
    pub fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.tune(py, false, |navigator, watch| _ = navigator.prepare_while(|| watch.go_on()))
    }

    /// Makes cells walls, and says whether repair is left for `repair`.
    ///
    /// `cells` is one cell, an iterable of cells, an array with a row for each, or a mask of the
    /// grid's shape. If any is refused, nothing changes.
    fn block(&self, py: Python<'_>, cells: Spots) -> PyResult<bool> {
        self.set_free(py, &cells, false)
    }

    /// Makes cells free, and says whether repair is left for `repair`.
    fn open(&self, py: Python<'_>, cells: Spots) -> PyResult<bool> {
        self.set_free(py, &cells, true)
    }

    /// Sets what cells cost to enter, from 0.001 to 1e6: one number for all, or one each.
    fn set_cost(&self, py: Python<'_>, cells: Spots, cost: &Bound<'_, PyAny>) -> PyResult<()> {
        let costs = numbers(cost, "cost")?;
        self.edit(py, cells.len(), |World { level, .. }| {
            level.navigator.set_costs(cells.with(&costs, level, self.axes)?).map_err(refuse)
        })
    }

    /// Sets the kind of cells, from 0 to 255: one number for all, or one each.
    fn set_kind(&self, py: Python<'_>, cells: Spots, kind: &Bound<'_, PyAny>) -> PyResult<()> {
        let byte = |kind: f64| match kind as u8 {
            byte if f64::from(byte) == kind => Ok(byte),
            _ => Err(refuse(format!("a kind is a whole number from 0 to 255, not {kind}"))),
        };
        let kinds = numbers(kind, "kind")?.into_iter().map(byte).collect::<PyResult<Vec<_>>>()?;
        self.edit(py, cells.len(), |World { level, .. }| {
            level.navigator.set_kinds(cells.with(&kinds, level, self.axes)?).map_err(refuse)
        })
    }

    /// Adds a one-way move between any two cells at this cost alone, or changes its cost.
    #[pyo3(signature = (start, end, cost=1.0))]
    fn link(&self, py: Python<'_>, start: Spot, end: Spot, cost: f64) -> PyResult<()> {
        self.edit(py, 2, |World { level, .. }| {
            level.navigator.link(start.cell(level)?, end.cell(level)?, cost).map_err(refuse)
        })
    }

    /// Removes a link, and says whether there was one.
    fn unlink(&self, py: Python<'_>, start: Spot, end: Spot) -> PyResult<bool> {
        self.edit(py, 2, |World { level, .. }| {
            level.navigator.unlink(start.cell(level)?, end.cell(level)?).map_err(refuse)
        })
    }

    /// Does about `steps` of the repair that capped edits have left, or all of it, and says
    /// whether any is still left.
    #[pyo3(signature = (steps=None))]
    fn repair(&self, py: Python<'_>, steps: Option<u64>) -> PyResult<bool> {
        self.tune(py, false, |navigator, _| {
            navigator.repair(steps.unwrap_or(u64::MAX)) == Repair::Pending
        })
    }

    /// The most repair that an edit does before it returns; None for no cap. Answers are exact
    /// while repair is left, but may be slower.
    #[getter]
    fn repair_steps(&self, py: Python<'_>) -> PyResult<Option<u64>> {
        self.glance(py, |level| Ok(level.navigator.repair_steps()))
    }

    #[setter]
    fn set_repair_steps(&self, py: Python<'_>, steps: Option<u64>) -> PyResult<()> {
        self.tune(py, true, |navigator, _| navigator.set_repair_steps(steps))
    }

    /// The most bytes that the next index may hold. Past it there is none, and a search answers.
    #[getter]
    fn memory_cap(&self, py: Python<'_>) -> PyResult<usize> {
        self.glance(py, |level| Ok(level.navigator.memory_cap()))
    }

    #[setter]
    fn set_memory_cap(&self, py: Python<'_>, bytes: usize) -> PyResult<()> {
        self.tune(py, true, |navigator, _| navigator.set_memory_cap(bytes))
    }
}
