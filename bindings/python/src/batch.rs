//! Many queries in one call, and the class `Paths`.

use numpy::PyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use wanhua::world::{Answer, Call, Error, Options, Request, World};

use crate::arrays::{self, rows};
use crate::cells::Any;
use crate::grid::Grid;
use crate::options::{Keywords, each_dict, pop};
use crate::path::{Asked, Found, Origin, Path};
use crate::pickle::{self, StoredFrame, StoredPath};
use crate::picture::no_costs;
use crate::results::{Lazy, Object};

/// The request of each number.
type Requests = Box<dyn Fn(usize) -> Request + Send + Sync>;

#[pymethods]
impl Grid {
    /// The path from each start to the goal in the same row. One start, or one goal, serves for all.
    ///
    /// It takes the options of `path`, but for `goals`. The work is spread over the cores, or at most
    /// `threads` of them. With `share`, one search may serve the queries that have an end in common.
    #[pyo3(signature = (starts, goals, **options))]
    fn paths(
        this: &Bound<'_, Self>,
        starts: &Any<'_>,
        goals: &Any<'_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Paths> {
        let (starts, goals) = (this.get().locations(starts)?, this.get().locations(goals)?);
        let options = this.get().options(Call::Paths, options)?;
        let found =
            this.get().find_all(this.py(), |world| world.paths(&starts, &goals, &options))?;
        Ok(Paths::new(
            this,
            found,
            Box::new(move |at| Request {
                from: starts[at % starts.len()].clone(),
                to: goals[at % goals.len()].clone(),
                options: Options::new().or(&options, Call::Path),
            }),
        ))
    }

    /// As `paths`, for queries that are each a dict of the keywords of `path`. The options fill
    /// their gaps.
    #[pyo3(signature = (queries, **options))]
    fn paths_for(
        this: &Bound<'_, Self>,
        queries: &Any<'_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Paths> {
        let common = this.get().options(Call::Paths, options)?;
        let requests = each_dict(queries, |query| {
            let ends = [pop(query, "start")?, pop(query, "goal")?];
            let ends = ends.each_ref().map(|end| Some(end).filter(|end| !end.is_none()));
            let request = this.get().request(Call::Path, ends, Some(query))?;
            Ok(Request { options: request.options.or(&common, Call::Path), ..request })
        })?;
        let found = this.get().find_all(this.py(), |world| world.paths_for(&requests, &common))?;
        Ok(Paths::new(this, found, Box::new(move |at| requests[at].clone())))
    }

    /// As `paths`, but only an array of the costs, with infinity where there is no path.
    #[pyo3(signature = (starts, goals, **options))]
    fn distances<'py>(
        &self,
        starts: &Any<'py>,
        goals: &Any<'py>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, starts, goals) = (starts.py(), self.locations(starts)?, self.locations(goals)?);
        let options = self.options(Call::Distances, options)?;
        let all = self.read(py, |_| false, |world| world.distances(starts, goals, &options))?;
        Ok(arrays::costs(py, all.iter().map(|one| one.cost)))
    }
}

/// The answers to a batch: a sequence of `Path`, and the same as arrays.
#[pyclass(module = "wanhua", frozen, sequence)]
#[derive(Default)]
pub struct Paths {
    found: Vec<Found>,
    /// As a path's.
    origin: Option<(Py<Grid>, Requests, (u64, usize))>,
    status: Lazy,
    cost: Lazy,
    waypoints: Lazy,
    offsets: Lazy,
}

/// A batch's answers, and the version of the grid that gave them.
type Batch = (Vec<Answer>, (u64, usize));

impl Grid {
    fn find_all(
        &self,
        py: Python<'_>,
        find: impl FnOnce(&World) -> Result<Vec<Answer>, Error> + Send,
    ) -> PyResult<Batch> {
        self.read(py, |_| false, |world| Ok((find(world)?, self.version(world))))
    }
}

impl Paths {
    fn new(grid: &Bound<'_, Grid>, (answers, version): Batch, requests: Requests) -> Paths {
        let origin = Some((grid.clone().unbind(), requests, version));
        Paths { found: answers.into_iter().map(Found::from).collect(), origin, ..Paths::default() }
    }

    fn each(&self) -> impl Iterator<Item = &Answer> {
        self.found.iter().map(|found| &found.answer)
    }

    fn summary(&self) -> String {
        let found = self.each().filter(|answer| answer.is_found()).count();
        format!("{found} of {} found", self.found.len())
    }
}

getters! { Paths, |paths, py|
    /// An array of each answer's status.
    status: &'py Py<PyAny> = paths.status.try_get(|| {
        let words: Vec<&str> = paths.each().map(|answer| answer.status().into()).collect();
        py.import("numpy")?.call_method1("array", (words, "str"))
    })?;
    /// An array of each answer's cost, with infinity where there is no path.
    cost: &'py Py<PyAny> = paths.cost.get(|| arrays::costs(py, paths.each().map(Answer::cost)));
    /// The waypoints of all the answers, one after another, as rows of x, y.
    waypoints: &'py Py<PyAny> =
        paths.waypoints.get(|| rows(py, paths.each().flat_map(Answer::waypoints)));
    /// Answer `i` has `waypoints[offsets[i]:offsets[i + 1]]`.
    offsets: &'py Py<PyAny> = paths.offsets.get(|| {
        let ends = paths.each().scan(0, |end, answer| {
            *end += answer.waypoints().len() as i64;
            Some(*end)
        });
        PyArray1::from_iter(py, [0].into_iter().chain(ends))
    });
}

#[pymethods]
impl Paths {
    fn __len__(&self) -> usize {
        self.found.len()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Path> {
        let count = self.found.len();
        let number = if index < 0 { count.wrapping_add_signed(index) } else { index as usize };
        let missing = || PyIndexError::new_err(format!("there is no path {index} among {count}"));
        let found = self.found.get(number).ok_or_else(missing)?.clone();
        let origin = self.origin.as_ref().map(|&(ref grid, ref requests, version)| Origin {
            grid: grid.clone_ref(py),
            asked: Asked::Request(requests(number)),
            version,
        });
        Ok(Path::new(found, origin))
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> Object<'py> {
        let builtins = this.py().import("builtins")?;
        let numbers = builtins.call_method1("range", (this.get().found.len(),))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, numbers))
    }

    fn __repr__(&self) -> String {
        format!("<Paths, {}>", self.summary())
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let Some((grid, ..)) = &self.origin else { return Ok(None) };
        let paths = self.each().map(Answer::waypoints);
        grid.get().png(py, ["paths", &self.summary()], paths, no_costs).map(Some)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let frame =
            pickle::store_frame(self.each().next().map(|one| one.frame).unwrap_or_default());
        pickle::reduce::<Paths>(py, (Vec::from_iter(self.found.iter().map(StoredPath::of)), frame))
    }

    #[staticmethod]
    fn _restore(state: (Vec<StoredPath>, StoredFrame)) -> PyResult<Paths> {
        let found = state.0.into_iter().map(|path| path.restore(pickle::frame(state.1)));
        Ok(Paths { found: found.collect::<PyResult<_>>()?, ..Paths::default() })
    }
}
