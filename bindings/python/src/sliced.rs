//! The class `SlicedSearch`.

use pyo3::prelude::*;
use wanhua::world::{Call, Request, SearchId, World};

use crate::cells::{Any, whole};
use crate::grid::{Grid, is_small};
use crate::handles::Claim;
use crate::options::Keywords;
use crate::path::{Asked, Origin, Path};
use crate::results::Object;

/// The steps of a search that take about a millisecond.
pub const BRIEF_STEPS: u64 = 10_000;

#[pymethods]
impl Grid {
    /// A search that takes a few steps each frame. It takes the options of `path`, but for `steps`,
    /// and an `id` by which `search` finds it again.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn start_search(
        this: &Bound<'_, Self>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<SlicedSearch> {
        let Request { from, to, options } =
            this.get().request(Call::StartSearch, [start, goal], options)?;
        Claim::start(this, is_small, |world| world.start_search(from, to, &options))
            .map(SlicedSearch)
    }

    /// The sliced search that was started with this `id`.
    fn search(this: &Bound<'_, Self>, id: &Any<'_>) -> PyResult<SlicedSearch> {
        Claim::named(this, id, |world, name| world.search_named(name)).map(SlicedSearch)
    }

    /// Frees the sliced search with this `id`, and says whether there was one.
    fn drop_search(&self, id: &Any<'_>) -> PyResult<bool> {
        self.drop_named(id, |world, name| world.search_named(name))
    }
}

/// A search that is spread over frames, while the game goes on editing the map.
#[pyclass(module = "wanhua", frozen)]
pub struct SlicedSearch(Claim<SearchId>);

#[pymethods]
impl SlicedSearch {
    /// Takes up to `steps` more steps. The status is "stopped" until the search ends. Its answer is
    /// for the map as it is now, so it begins again after an edit that may change that.
    fn advance(&self, py: Python<'_>, #[pyo3(from_py_with = whole)] steps: u64) -> PyResult<Path> {
        let (grid, id) = (self.0.grid.get(), self.0.id);
        let advance = |world: &mut World| {
            let answer = world.advance_search(id, steps)?;
            Ok((
                answer,
                Asked::Query(world.search(id)?.query().clone().into()),
                grid.version(world),
            ))
        };
        let (answer, asked, version) = grid.write(py, |_| steps <= BRIEF_STEPS, advance)?;
        let origin = Origin { grid: self.0.grid.clone_ref(py), asked, version };
        Ok(Path::new(answer.into(), Some(origin)))
    }

    /// How often an edit has made it begin again.
    #[getter]
    fn restarts(&self, py: Python<'_>) -> PyResult<u64> {
        self.0.get(py, |world, id| Ok(world.search(id)?.restarts()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.reduce::<SlicedSearch>(py, self.0.id.0)
    }

    #[staticmethod]
    fn _restore(state: (Py<Grid>, u64)) -> SlicedSearch {
        SlicedSearch(Claim::new(state.0, SearchId(state.1)))
    }
}
