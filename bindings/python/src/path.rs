//! The class `Path`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use wanhua::draw::Picture;
use wanhua::world::Request;
use wanhua::{Answer, Query, Status, World};

use crate::arrays::{Point, Rows, point, rows};
use crate::errors::refuse;
use crate::grid::Grid;
use crate::pickle::{self, StoredFrame, StoredPath};
use crate::results::{self, Lazy, Object};

/// An answer, and its engine's name. A pickle of format 1 does not tell one search from another.
#[derive(Clone)]
pub struct Found {
    pub answer: Answer,
    pub engine: Option<&'static str>,
}

impl From<Answer> for Found {
    #[inline]
    fn from(answer: Answer) -> Found {
        Found { engine: Some(answer.engine().name()), answer }
    }
}

/// A path's question. Few paths are drawn, so a request becomes a query only then.
pub enum Asked {
    Request(Request),
    Query(Box<Query>),
}

/// What a path needs to draw itself.
pub struct Origin {
    pub grid: Py<Grid>,
    pub asked: Asked,
    /// The grid's, when the path was found.
    pub version: (u64, usize),
}

/// The answer to a query. It is true if there is a path, even a partial one.
///
/// Paths are equal if their status, cost and cells are, however they were found.
#[pyclass(module = "wanhua", frozen)]
pub struct Path {
    found: Found,
    origin: Option<Origin>,
    waypoints: Lazy,
    cells: Lazy,
}

impl Path {
    #[inline]
    pub fn new(found: Found, origin: Option<Origin>) -> Path {
        Path { found, origin, waypoints: Lazy::default(), cells: Lazy::default() }
    }

    fn draw<T: Send>(&self, py: Python<'_>, write: fn(&Picture<'_>) -> T) -> PyResult<T> {
        let unknown = || refuse("a path from a pickle has no map to draw on");
        let Origin { grid, asked, version } = self.origin.as_ref().ok_or_else(unknown)?;
        let Answer { in_grid: path, line_in_grid: line, .. } = &self.found.answer;
        let draw = |world: &World| {
            let query = match asked {
                Asked::Request(Request { from, to, options }) => &world.query(from, to, options)?,
                Asked::Query(query) => query,
            };
            let mut picture = Picture::new(world.grid(), 1);
            // To search a map that has changed would show what this search never saw.
            if grid.get().version(world) == *version {
                picture.add(query, path)?;
            } else {
                // After `restore`, it may even be a smaller one.
                query.check(world.grid())?;
                path.waypoints.iter().try_for_each(|cell| world.grid().check(cell).map(drop))?;
                picture.add_unexplored(query, path);
            }
            line.iter().for_each(|line| picture.add_line(path, line));
            Ok(write(&picture))
        };
        grid.get().read(py, |_| false, draw)
    }
}

getters! { Path, |path, py|
    /// "found"; "partial"; "unreachable", which is a proof; "blocked", if an end is in a wall; or
    /// "stopped", at a limit.
    status: Bound<'py, PyString> = match path.found.answer.status() {
        Status::Found => intern!(py, "found").clone(),
        status => PyString::new(py, status.into()),
    };
    /// The cost of the path, or None if there is none.
    cost: Option<f64> = path.found.answer.cost();
    /// The ends and the turns, as rows of x, y. Two in a row lie on one straight or diagonal line,
    /// or on one line of hexagons, or are the ends of a link.
    waypoints: &'py Py<PyAny> = path.waypoints.get(|| rows(py, path.found.answer.waypoints()));
    /// Which goal it has reached. None if it has reached none, or comes from a pickle of format 1 or 2.
    goal: Option<Point> = path.found.answer.goal().map(point);
    /// Every cell of the path, with both ends, as rows of x, y.
    cells: &'py Py<PyAny> = path.cells.get(|| rows(py, path.found.answer.cells()));
    /// The corners of the path as straight lines at any angle; None unless `smooth=True` was given.
    smooth: Option<Rows<'py>> = path.found.answer.smooth().map(|line| rows(py, line));
    /// The rows of `waypoints` from which the path goes on by a link.
    links: &'py [usize] = path.found.answer.links();
    /// What the algorithm promises: "shortest", "fewest-steps", "within" or "any-path"; or
    /// "unchecked", under a `heuristic` that may overestimate.
    promise: &'static str = path.found.answer.promise().into();
    /// Under the promise "within", the path costs at most this many times the least.
    factor: Option<f64> = path.found.answer.promise().factor();
    /// What stopped the search: "steps", "cost", "nodes", "depth" or "local-minimum"; or None.
    limit: Option<&'static str> = results::limit(path.found.answer.status());
    /// What answered: "index", "jps", "flood" or a strategy's name. None if a search did, and the
    /// path comes from a pickle of format 1.
    engine: Option<&'static str> = path.found.engine;
    /// The nodes whose successors were asked for.
    expanded: u64 = path.found.answer.counts().expanded;
    /// The successors that were offered.
    generated: u64 = path.found.answer.counts().generated;
}

#[pymethods]
impl Path {
    /// A picture of the path and of what the search explored, as the bytes of a PNG file.
    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.draw(py, |picture| picture.png())
    }

    /// The same picture as an SVG document.
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        self.draw(py, |picture| picture.svg())
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        self.origin.as_ref().map(|_| self.png(py)).transpose()
    }

    fn __bool__(&self) -> bool {
        self.found.answer.cost().is_some()
    }

    fn __eq__(&self, other: &Path) -> bool {
        let [one, two] = [self, other].map(|path| {
            let Answer { in_grid: path, line_in_grid: line, frame, .. } = &path.found.answer;
            let lattice = path.cost.map(|_| path.lattice);
            (path.status, path.cost, &path.waypoints, &path.links, line, frame, lattice)
        });
        one == two
    }

    fn __repr__(&self) -> String {
        let wanhua::Path { status, cost, waypoints, .. } = &self.found.answer.in_grid;
        match cost {
            Some(cost) => format!("<Path {status}, cost {cost:.3}, {} waypoints>", waypoints.len()),
            None => format!("<Path {status}>"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let frame = pickle::store_frame(self.found.answer.frame);
        pickle::reduce::<Path>(py, (StoredPath::of(&self.found), frame))
    }

    #[staticmethod]
    fn _restore(state: (StoredPath, StoredFrame)) -> PyResult<Path> {
        Ok(Path::new(state.0.restore(pickle::frame(state.1))?, None))
    }
}
