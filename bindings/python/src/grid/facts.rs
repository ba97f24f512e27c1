//! What a grid says of itself.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use wanhua::formats::Object as MapObject;
use wanhua::world::CellValues;
use wanhua::{Cell, World};

use super::{Grid, edits, is_small, size_of};
use crate::arrays::{Point, point, rows};
use crate::cells::{Any, location};
use crate::results::{self, Object};

impl Grid {
    /// A read-only array, so that writing to it cannot pass for an edit.
    fn layer<T: numpy::Element>(
        &self,
        py: Python<'_>,
        value: impl Fn(&wanhua::Grid, Cell) -> T + Sync,
    ) -> PyResult<Py<PyAny>> {
        let (size, values) = self.read(py, is_small, |world| {
            Ok((size_of(world), world.grid().cells().map(|at| value(world.grid(), at)).collect()))
        })?;
        let array = self.axes.cover(py, size, values);
        array.getattr(py, "flags")?.setattr(py, "writeable", false)?;
        Ok(array)
    }
}

getters! { Grid, |grid, py|
    /// The number of columns.
    width: usize = grid.get(py, size_of)?[0];
    /// The number of rows.
    height: usize = grid.get(py, size_of)?[1];
    /// How the arrays that cover the grid are indexed: "yx" or "xy".
    axes: &'static str = grid.axes.into();
    /// The movement rule.
    moves: String = grid.get(py, |world| world.grid().moves().to_string())?;
    /// The least and the greatest cell, in the map's own coordinates.
    bounds: (Point, Point) = grid.get(py, World::bounds)?.map(point).into();
    /// A new read-only array that is true where a cell is free.
    free: Py<PyAny> = grid.layer(py, |map, cell| map.is_free(cell))?;
    /// A new read-only array of what each cell costs to enter; infinity for a wall.
    cost: Py<PyAny> = grid.layer(py, |map, cell| {
        map.cost(cell).ok().filter(|_| map.is_free(cell)).unwrap_or(f64::INFINITY)
    })?;
    /// A new read-only array of each cell's kind.
    kinds: Py<PyAny> = grid.layer(py, |map, cell| map.kind(cell).unwrap_or_default())?;
    /// Every link, as its start, its end and its cost.
    links: Vec<(Point, Point, f64)> = grid.get(py, |world| {
        world.links().map(|(from, to, cost)| (point(from), point(to), cost)).collect()
    })?;
    /// The start that the map marks, if it marks one.
    start: Option<Point> = grid.get(py, World::start)?.map(point);
    /// The goals that the map marks.
    goals: Vec<Point> = grid.get(py, World::goals)?.into_iter().map(point).collect();
    /// The cells of each named place.
    places: Bound<'py, PyDict> =
        grid.get(py, World::places)?.into_iter().map(|(name, at)| (name, rows(py, at))).into_py_dict(py)?;
    /// A `MapObject` for each object or entity of an editor's level.
    objects: Vec<Any<'py>> = {
        let make = |MapObject { name, class, cells, properties, .. }| {
            results::make(py, "MapObject", (name, class, rows(py, cells), properties))
        };
        grid.get(py, World::objects)?.into_iter().map(make).collect::<PyResult<_>>()?
    };
    /// An `Index` for each prepared unit, in the order in which they were first prepared.
    indexes: Vec<Any<'py>> =
        grid.get(py, World::indexes)?.iter().map(|one| edits::index(py, one)).collect::<PyResult<_>>()?;
    /// Whether the default unit is prepared, and its index has not passed `memory_cap`.
    is_prepared: bool = grid.get(py, |world| world.navigator().is_prepared())?;
    /// The memory that all prepared units hold; 0 if there is none.
    index_bytes: usize = grid.get(py, |world| world.navigator().index_bytes())?;
    /// Whether indexes or routes wait for `repair`.
    is_repair_pending: bool = grid.get(py, World::is_repair_pending)?;
    /// The most work that an edit does for indexes and routes before it returns; None for no cap.
    /// Answers are exact while repair is left, but may be slower.
    repair_steps: Option<u64> = grid.get(py, |world| world.navigator().repair_steps())?;
    /// The most bytes that the next unit to be prepared may hold. Past it, a search answers.
    memory_cap: usize = grid.get(py, |world| world.navigator().memory_cap())?;
}

#[pymethods]
impl Grid {
    /// Whether a cell is not a wall.
    fn is_free(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<bool> {
        let cell = location(cell)?;
        self.try_get(py, |world| world.is_free(cell))
    }

    /// Whether some cells are free, their costs and their kinds. A wall gives the cost that it keeps.
    fn read_cells<'py>(&self, py: Python<'py>, at: &Any<'py>) -> Object<'py> {
        let at = self.locations(at)?;
        let CellValues { cells, free, costs, kinds } =
            self.try_get(py, |world| world.read_cells(at))?;
        let (free, costs) = (PyArray1::from_vec(py, free), PyArray1::from_vec(py, costs));
        results::make(py, "Cells", (rows(py, cells), free, costs, PyArray1::from_vec(py, kinds)))
    }
}
