//! The class `LiveField`.

use pyo3::prelude::*;
use wanhua::Cell;
use wanhua::world::{Call, Error, FieldId, FieldValues, World};

use crate::arrays::{self, Point, point, rows};
use crate::cells::{Any, location, whole};
use crate::grid::{Grid, is_small, size_of};
use crate::handles::Claim;
use crate::options::Keywords;
use crate::picture::NO_PATHS;
use crate::results::{self, Object};
use crate::sliced::BRIEF_STEPS;

#[pymethods]
impl Grid {
    /// A field that follows edits, and is filled by its `advance`. It takes the options of `field`,
    /// and an `id` by which `live_field` finds it again.
    #[pyo3(signature = (sources, values=None, **options))]
    fn start_field(
        this: &Bound<'_, Self>,
        sources: &Any<'_>,
        values: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<LiveField> {
        let sources = this.get().locations(sources)?;
        let options = this.get().field_options(Call::StartField, values, options)?;
        Claim::start(this, is_small, |world| world.start_field(sources, &options)).map(LiveField)
    }

    /// The live field that was started with this `id`.
    fn live_field(this: &Bound<'_, Self>, id: &Any<'_>) -> PyResult<LiveField> {
        Claim::named(this, id, |world, name| world.field_named(name)).map(LiveField)
    }

    /// Frees the live field with this `id`, and says whether there was one.
    fn drop_field(&self, id: &Any<'_>) -> PyResult<bool> {
        self.drop_named(id, |world, name| world.field_named(name))
    }
}

/// A field that is filled in slices, and mends only what edits change.
///
/// While it is `pending`, a cost may be missing or out of date, but each next cell is a legal move.
#[pyclass(module = "wanhua", frozen)]
pub struct LiveField(Claim<FieldId>);

impl LiveField {
    fn entry(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<(Option<f64>, Option<Cell>)> {
        let cell = location(cell)?;
        self.0.get(py, |world, id| world.read_field_at(id, cell))
    }

    /// An array over the map.
    fn cover<T: numpy::Element>(
        &self,
        py: Python<'_>,
        values: fn(FieldValues) -> Vec<T>,
    ) -> PyResult<Py<PyAny>> {
        let (size, values) = self.0.grid.get().read(py, is_small, |world| {
            Ok((size_of(world), values(world.read_field(self.0.id, None)?)))
        })?;
        Ok(self.0.grid.get().axes.cover(py, size, values))
    }
}

getters! { LiveField, |field, py|
    /// Whether it has yet to be filled or mended.
    pending: bool = field.0.get(py, World::is_field_pending)?;
    /// A new array of every cell's cost, indexed as the grid's are; infinity where there is no path.
    costs: Py<PyAny> = field.cover(py, |all| {
        all.costs.iter().map(|cost| cost.unwrap_or(f64::INFINITY)).collect()
    })?;
    /// A new array of the x, y to go to from every cell. A cell with nowhere to go holds itself.
    flow: Py<PyAny> = field.cover(py, |all| all.flow().flat_map(|to| [to.x, to.y]).collect())?;
}

#[pymethods]
impl LiveField {
    /// Fills or mends it for about `steps` cells, or to the end, and says whether work is left.
    #[pyo3(signature = (steps=None))]
    fn advance(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = whole)] steps: Option<u64>,
    ) -> PyResult<bool> {
        let steps = steps.unwrap_or(u64::MAX);
        let is_brief = |world: &World| steps <= BRIEF_STEPS || is_small(world);
        self.0.grid.get().write(py, is_brief, |world| world.advance_field(self.0.id, steps))
    }

    /// What it holds at some cells.
    fn read<'py>(&self, py: Python<'py>, at: &Any<'py>) -> Object<'py> {
        let at = self.0.grid.get().locations(at)?;
        let values = self.0.get(py, |world, id| world.read_field(id, Some(&at)))?;
        let next = rows(py, values.flow());
        results::make(py, "FieldValues", (arrays::costs(py, values.costs), next, values.pending))
    }

    /// The cost from a cell to the best source, with that source's value; None if there is no path.
    fn cost(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<f64>> {
        Ok(self.entry(py, cell)?.0)
    }

    /// Where to go from a cell; None if there is no path, or if it is best to stay.
    fn next(&self, py: Python<'_>, cell: &Any<'_>) -> PyResult<Option<Point>> {
        Ok(self.entry(py, cell)?.1.map(point))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let costs = |world: &World| -> Result<_, Error> {
            let each = world.grid().cells().zip(world.read_field(self.0.id, None)?.costs);
            Ok(each.filter_map(|(cell, cost)| Some((cell, cost?))).collect())
        };
        let caption = if self.pending(py)? { "pending" } else { "up to date" };
        self.0.grid.get().png(py, ["live field", caption], NO_PATHS, costs)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.reduce::<LiveField>(py, self.0.id.0)
    }

    #[staticmethod]
    fn _restore(state: (Py<Grid>, u64)) -> LiveField {
        LiveField(Claim::new(state.0, FieldId(state.1)))
    }
}
