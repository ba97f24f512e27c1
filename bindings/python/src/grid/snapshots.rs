//! Snapshots, and the copies and pickles of a grid.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyList};
use wanhua::World;

use super::{Grid, Setup, is_small};
use crate::arrays::Axes;
use crate::cells::Any;
use crate::errors::of_world;
use crate::handles::{Claim, Loading};
use crate::pickle::{self, FirstGrid};
use crate::results::Object;

impl Grid {
    /// A grid for a snapshot to replace.
    fn blank(axes: &str) -> PyResult<Grid> {
        let map = wanhua::Grid::new(1, 1, Default::default()).map_err(of_world)?;
        Ok(Setup { axes: Axes::named(axes)?, ..Setup::default() }.grid(map))
    }
}

#[pymethods]
impl Grid {
    /// The whole grid as bytes: its map, indexes, pending repair, routes, searches, fields and crowds.
    /// `state_only` gives a much smaller one, from which indexes are built anew.
    #[pyo3(signature = (state_only=false))]
    fn snapshot(&self, py: Python<'_>, state_only: bool) -> PyResult<Vec<u8>> {
        self.read(py, is_small, |world| world.snapshot_with(state_only))
    }

    /// Becomes the grid of a snapshot, and says whether it will give the very answers of its
    /// original. If the snapshot is damaged, nothing changes. For one from a stranger give
    /// `state_only`, which reads only what it can check.
    #[pyo3(signature = (bytes, state_only=false))]
    fn restore(&self, py: Python<'_>, bytes: PyBackedBytes, state_only: bool) -> PyResult<bool> {
        let work = |world: &mut World| {
            let is_exact = world.restore_with(&bytes, state_only)?;
            self.count_edit();
            self.claims.collect_crowds(world);
            Ok(is_exact)
        };
        self.write(py, |_| false, work)
    }

    /// A new grid from a snapshot. See `restore`.
    #[staticmethod]
    #[pyo3(signature = (bytes, state_only=false, *, axes="yx"))]
    fn from_snapshot(
        py: Python<'_>,
        bytes: PyBackedBytes,
        state_only: bool,
        axes: &str,
    ) -> PyResult<Grid> {
        let grid = Grid::blank(axes)?;
        grid.restore(py, bytes, state_only).map(|_| grid)
    }

    /// A number that is equal in two grids that are in step. It is cheap enough for every frame.
    fn checksum(&self, py: Python<'_>) -> PyResult<u64> {
        self.get(py, World::checksum)
    }

    /// An exact copy, but for the crowds that `Crowd(grid)` has added. It answers as this grid
    /// does until either is changed.
    fn copy(&self, py: Python<'_>) -> PyResult<Grid> {
        let mut copy = Grid::of(self.read(py, is_small, |world| world.try_clone())?, self.axes);
        copy.claims.collect_crowds(copy.world.get_mut());
        Ok(copy)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Grid> {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let state = (self.snapshot(py, false)?, <&str>::from(self.axes), PyList::empty(py));
        pickle::reduce::<Grid>(py, state)
    }

    /// Crowds are loaded after their grid, so all are claimed until then. The claims go
    /// into the pickle's empty list, which `pickle` and `deepcopy` keep until they have loaded all.
    #[staticmethod]
    pub fn _restore(py: Python<'_>, state: &Any<'_>) -> PyResult<Py<Grid>> {
        if state.is_instance_of::<PyDict>() {
            return Py::new(py, state.extract::<FirstGrid>()?.restore(py)?);
        }
        let (bytes, axes, kept): (PyBackedBytes, String, Bound<'_, PyList>) = state.extract()?;
        let grid = Py::new(py, Grid::blank(&axes)?)?;
        let restore = |world: &mut World| world.restore(&bytes).map(|()| world.further_crowds());
        let crowds = grid.get().write(py, |_| false, restore)?;
        let claims = crowds.into_iter().map(|crowd| Claim::new(grid.clone_ref(py), crowd));
        kept.append(Loading(claims.collect())).map(|()| grid)
    }
}
