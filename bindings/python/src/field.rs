//! The class `Field`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wanhua::Cell;
use wanhua::formats::Frame;
use wanhua::world::{Call, Code, Options, World};

use crate::arrays::{Point, point};
use crate::cells::{Any, location, per_cell};
use crate::errors::coded;
use crate::grid::{Grid, Setup, is_small, size_of};
use crate::options::Keywords;
use crate::pickle::{self, damaged};
use crate::picture::NO_PATHS;
use crate::results::{Lazy, Object};

impl Grid {
    /// The options of a field, of which `values` may be given by position.
    pub fn field_options(
        &self,
        call: Call,
        values: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Options> {
        let mut options = self.options(call, options)?;
        options.values = values.map(|values| per_cell(values, "values")).transpose()?;
        Ok(options)
    }
}

#[pymethods]
impl Grid {
    /// The cost from every cell to the best of some sources, and the first step of that path.
    /// `values` are added to the cost of reaching them: one for all, or one each. It takes the options of
    /// a unit, as `range` does, and `max_cost` leaves out the cells that cost more.
    #[pyo3(signature = (sources, values=None, **options))]
    fn field(
        this: &Bound<'_, Self>,
        sources: &Any<'_>,
        values: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Field> {
        let (grid, owner) = (this.get(), this.clone().unbind());
        let (sources, options) =
            (grid.locations(sources)?, grid.field_options(Call::Field, values, options)?);
        grid.read(this.py(), is_small, |world| {
            Ok(Field::new(owner, world, Entries::Found(world.field(sources, &options)?)))
        })
    }
}

/// The cost from every cell to the best of some sources, on the map as it was when it was made.
#[pyclass(module = "wanhua", frozen)]
pub struct Field {
    grid: Py<Grid>,
    size: [usize; 2],
    frame: Frame,
    entries: Entries,
    costs: Lazy,
    flow: Lazy,
}

enum Entries {
    Found(wanhua::Field),
    /// What [`Field::all_costs`] and [`Field::all_next`] gave.
    Stored(Vec<f64>, Vec<Cell>),
}

impl Field {
    fn new(grid: Py<Grid>, world: &World, entries: Entries) -> Field {
        let (costs, flow) = Default::default();
        Field { grid, size: size_of(world), frame: world.level().frame, entries, costs, flow }
    }

    /// Reads the grid, unless `restore` or `set_moves` has given it another shape.
    fn on_map<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&World) -> Result<T, wanhua::Error> + Send,
    ) -> PyResult<T> {
        let fits = |world: &World| (size_of(world), world.level().frame) == (self.size, self.frame);
        let read =
            self.grid.get().try_get(py, |world| fits(world).then(|| read(world)).transpose());
        let why =
            "`restore` or `set_moves` has changed the field's map; use its `costs` and `flow`";
        read?.ok_or_else(|| coded::<PyValueError>(Code::NotFound, why))
    }

    /// A cell of the grid, its cost or infinity, and where to go or the cell itself.
    fn entry(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<(Cell, f64, Cell)> {
        let cell = location(cell)?;
        let cell = self.on_map(py, |world| world.to_grid(cell))?;
        let at = cell.y as usize * self.size[0] + cell.x as usize;
        Ok(match &self.entries {
            Entries::Found(field) => {
                (cell, field.cost(cell).unwrap_or(f64::INFINITY), field.next(cell).unwrap_or(cell))
            }
            Entries::Stored(costs, next) => (cell, costs[at], next[at]),
        })
    }

    fn all_costs(&self) -> Vec<f64> {
        match &self.entries {
            Entries::Found(field) => {
                field.costs().map(|cost| cost.unwrap_or(f64::INFINITY)).collect()
            }
            Entries::Stored(costs, _) => costs.clone(),
        }
    }

    fn all_next(&self) -> Vec<Cell> {
        let [width, height] = self.size.map(|side| side as i32);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        match &self.entries {
            Entries::Found(field) => cells.map(|cell| field.next(cell).unwrap_or(cell)).collect(),
            Entries::Stored(_, next) => next.clone(),
        }
    }
}

getters! { Field, |field, py|
    /// An array of every cell's cost, indexed as the grid's are; infinity where there is no path.
    costs: &'py Py<PyAny> = field.costs.get(|| {
        field.grid.get().axes.cover(py, field.size, py.detach(|| field.all_costs()))
    });
    /// An array of the x, y to go to from every cell. A cell with nowhere to go holds itself.
    flow: &'py Py<PyAny> = field.flow.get(|| {
        let own = |cell| <[i32; 2]>::from(field.frame.to_own(cell));
        let pairs: Vec<_> = py.detach(|| field.all_next().into_iter().map(own).collect());
        field.grid.get().axes.cover(py, field.size, pairs.into_flattened())
    });
}

#[pymethods]
impl Field {
    /// The cost from a cell to the best source, with that source's value; None if there is no path.
    fn cost(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<f64>> {
        Ok(Some(self.entry(py, cell)?.1).filter(|cost| cost.is_finite()))
    }

    /// Where to go from a cell; None if there is no path, or if it is best to stay.
    fn next(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<Point>> {
        let (cell, _, next) = self.entry(py, cell)?;
        Ok((next != cell).then(|| point(self.frame.to_own(next))))
    }

    fn __repr__(&self) -> String {
        format!("<Field {} x {}>", self.size[0], self.size[1])
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let each = self.on_map(py, |world| Ok(world.grid().cells()))?.zip(self.all_costs());
        let costs = Vec::from_iter(each.filter(|(_, cost)| cost.is_finite()));
        let caption = &format!("{} cells have a path", costs.len());
        self.grid.get().png(py, ["field", caption], NO_PATHS, |_| Ok(costs))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        // The map is kept for its places and its picture, which need no index.
        let map = self.on_map(py, |world| Ok(world.level().to_map()))?;
        let grid = Setup { axes: self.grid.get().axes, ..Setup::default() }.grid(map);
        let costs = Vec::from_iter(self.all_costs().into_iter().flat_map(f64::to_le_bytes));
        pickle::reduce::<Field>(py, (grid, costs, pickle::pack(self.all_next())))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, state: (Any<'_>, Vec<u8>, Vec<u8>)) -> PyResult<Field> {
        // Format 1 holds the grid's state in place of the grid.
        let grid = state.0.extract().or_else(|_| Grid::_restore(py, &state.0))?;
        let (costs, next) = (pickle::floats(&state.1), pickle::unpack(&state.2));
        let (owner, counts) = (grid.clone_ref(py), [costs.len(), next.len()]);
        let entries = Entries::Stored(costs, next);
        let field = grid.get().try_get(py, |world| Ok(Field::new(owner, world, entries)))?;
        (counts == [field.size[0] * field.size[1]; 2]).then_some(field).ok_or_else(damaged)
    }
}
