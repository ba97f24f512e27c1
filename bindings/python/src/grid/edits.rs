//! Changing a grid and its indexes.

use pyo3::prelude::*;
use wanhua::world::{Call, Edited, Error, Index, World};

use super::{Grid, build, is_small};
use crate::cells::{Any, location, per_cell, whole};
use crate::options::Keywords;
use crate::results::{self, Object};

/// An edit of so many cells keeps the interpreter lock, unless its repair may be long.
const BRIEF_EDIT: usize = 16;
/// The steps of repair that take a few milliseconds.
const BRIEF_REPAIR: u64 = 50_000;

/// So many walls; or so many costs, kinds, links or steps, of which one may call for a new index.
pub(super) enum Change {
    Walls(usize),
    Ground(usize),
}

impl Grid {
    pub(super) fn edit(
        &self,
        py: Python<'_>,
        change: Change,
        edit: impl FnOnce(&mut World) -> Result<Edited, Error> + Send,
    ) -> PyResult<Edited> {
        let is_brief = |world: &World| {
            let (cells, is_local) = match change {
                Change::Walls(cells) => (cells, true),
                Change::Ground(cells) => (cells, world.navigator().indexes().next().is_none()),
            };
            let is_capped = world.navigator().repair_steps().is_some_and(|cap| cap <= BRIEF_REPAIR);
            cells <= BRIEF_EDIT && (is_capped || is_local && !world.is_repair_pending())
        };
        let edited =
            self.write(py, is_brief, |world| edit(world).inspect(|_| self.count_edit()))?;
        warn(py, &edited.too_large).map(|()| edited)
    }
}

pub(super) fn index<'py>(py: Python<'py>, index: &Index) -> Object<'py> {
    let price = |(&kind, &cost): (&u8, &f64)| (kind, cost.is_finite().then_some(cost));
    let prices = std::collections::BTreeMap::from_iter(index.prices.iter().map(price));
    results::make(py, "Index", (index.size, index.diagonal, prices, index.state, index.bytes))
}

pub fn warn(py: Python<'_>, too_large: &[Index]) -> PyResult<()> {
    for dropped in too_large {
        let warning = results::make(py, "IndexDropped", (index(py, dropped)?,))?;
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}

#[pymethods]
impl Grid {
    /// Makes cells walls, and says whether repair is left for `repair`.
    ///
    /// `cells` is one cell, an iterable of cells, an array with a row for each, or a mask of the
    /// grid's shape. If any is refused, as one with an agent on it is, nothing changes.
    fn block(&self, py: Python<'_>, cells: &Any<'_>) -> PyResult<bool> {
        let cells = self.locations(cells)?;
        Ok(self.edit(py, Change::Walls(cells.len()), |world| world.block(cells))?.pending)
    }

    /// Makes each cell a wall as soon as no agent is on it, and until then lets none step in.
    /// `is_free` tells when, and `open` calls it off. Says whether repair is left.
    fn block_when_clear(&self, py: Python<'_>, cells: &Any<'_>) -> PyResult<bool> {
        let cells = self.locations(cells)?;
        Ok(self
            .edit(py, Change::Walls(cells.len()), |world| world.block_when_clear(cells))?
            .pending)
    }

    /// Makes cells free, and says whether repair is left for `repair`.
    fn open(&self, py: Python<'_>, cells: &Any<'_>) -> PyResult<bool> {
        let cells = self.locations(cells)?;
        Ok(self.edit(py, Change::Walls(cells.len()), |world| world.open(cells))?.pending)
    }

    /// Sets what cells cost to enter, from 0.001 to 1e6: one number for all, or one each.
    /// Says whether repair is left.
    fn set_cost(&self, py: Python<'_>, cells: &Any<'_>, cost: &Any<'_>) -> PyResult<bool> {
        let (cells, cost) = (self.locations(cells)?, per_cell(cost, "cost")?);
        Ok(self.edit(py, Change::Ground(cells.len()), |world| world.set_cost(cells, cost))?.pending)
    }

    /// Sets the kind of cells, from 0 to 255: one number for all, or one each.
    /// Says whether repair is left.
    fn set_kind(&self, py: Python<'_>, cells: &Any<'_>, kind: &Any<'_>) -> PyResult<bool> {
        let (cells, kind) = (self.locations(cells)?, per_cell(kind, "kind")?);
        Ok(self.edit(py, Change::Ground(cells.len()), |world| world.set_kind(cells, kind))?.pending)
    }

    /// Adds a one-way move between any two cells at this cost alone, 1 by default, or changes its
    /// cost. Says whether repair is left.
    #[pyo3(signature = (start, end, cost=None))]
    fn link(&self, start: &Any<'_>, end: &Any<'_>, cost: Option<f64>) -> PyResult<bool> {
        let (py, from, to) = (start.py(), location(start)?, location(end)?);
        Ok(self.edit(py, Change::Ground(2), |world| world.link(from, to, cost))?.pending)
    }

    /// Removes a link, and says whether there was one. See `is_repair_pending`.
    fn unlink(&self, py: Python<'_>, start: &Any<'_>, end: &Any<'_>) -> PyResult<bool> {
        let (from, to) = (location(start)?, location(end)?);
        Ok(self.edit(py, Change::Ground(2), |world| world.unlink(from, to))?.removed == Some(true))
    }

    /// Changes the movement rule. Indexes, routes, searches and live fields are dropped.
    fn set_moves(&self, py: Python<'_>, moves: &Any<'_>) -> PyResult<()> {
        let moves = build::moves(moves)?;
        self.write(py, is_small, |world| world.set_moves(moves).map(|()| self.count_edit()))
    }

    /// Does about `steps` of the work that capped edits and deferred routes have left, or all of
    /// it, and says whether any is still left.
    #[pyo3(signature = (steps=None))]
    fn repair(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = whole)] steps: Option<u64>,
    ) -> PyResult<bool> {
        let steps = steps.unwrap_or(u64::MAX);
        let is_brief = |world: &World| steps <= BRIEF_REPAIR || !world.is_repair_pending();
        let edited = self.write(py, is_brief, |world| Ok(world.repair(steps)))?;
        warn(py, &edited.too_large).map(|()| edited.pending)
    }

    /// Builds the index of a unit, after which its paths take microseconds. Edits keep it true.
    ///
    /// The unit is its `size`, `diagonal` and `prices`, as in `path`. Other units keep their indexes.
    #[pyo3(signature = (**unit))]
    fn prepare(&self, py: Python<'_>, unit: Option<&Keywords<'_>>) -> PyResult<()> {
        let unit = self.options(Call::Prepare, unit)?;
        self.write(py, |_| false, |world| world.prepare(&unit).map(drop))
    }

    /// Frees the index of a unit, and says whether it was prepared.
    #[pyo3(signature = (**unit))]
    fn unprepare(&self, py: Python<'_>, unit: Option<&Keywords<'_>>) -> PyResult<bool> {
        let unit = self.options(Call::Unprepare, unit)?;
        self.change(py, |world| world.unprepare(&unit))
    }

    #[setter]
    fn set_repair_steps(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = whole)] steps: Option<u64>,
    ) -> PyResult<()> {
        self.change(py, |world| {
            world.set_repair_steps(steps);
            Ok(())
        })
    }

    #[setter]
    fn set_memory_cap(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = whole)] bytes: usize,
    ) -> PyResult<()> {
        self.change(py, |world| {
            world.set_memory_cap(bytes);
            Ok(())
        })
    }
}
