//! The class `Route`.

use pyo3::prelude::*;
use wanhua::world::{Answer, Call, Progress, Request, RouteId, World};

use crate::arrays::{Point, Rows, point, rows};
use crate::cells::Any;
use crate::grid::{Grid, has_brief_index, is_small};
use crate::handles::Claim;
use crate::options::Keywords;
use crate::picture::no_costs;
use crate::results::Object;

#[pymethods]
impl Grid {
    /// The path of one moving unit, which is found again when an edit affects it.
    ///
    /// It takes the options of `path`, and an `id` by which `route` finds it again. `defer` leaves
    /// its first search to `repair`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn start_route(
        this: &Bound<'_, Self>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Route> {
        let Request { from, to, options } =
            this.get().request(Call::StartRoute, [start, goal], options)?;
        let is_brief: fn(&World) -> bool = match (options.is_empty(), &options.algo) {
            (true, _) => |world| is_small(world) || has_brief_index(world),
            (false, None) => is_small,
            (false, Some(_)) => |_| false,
        };
        let begins_briefly = |world: &World| options.defer == Some(true) || is_brief(world);
        let claim =
            Claim::start(this, begins_briefly, |world| world.start_route(from, to, &options));
        Ok(Route { claim: claim?, is_brief })
    }

    /// The route that was started with this `id`.
    fn route(this: &Bound<'_, Self>, id: &Any<'_>) -> PyResult<Route> {
        Claim::named(this, id, |world, name| world.route_named(name)).map(Route::of)
    }

    /// Frees the route with this `id`, and says whether there was one.
    fn drop_route(&self, id: &Any<'_>) -> PyResult<bool> {
        self.drop_named(id, |world, name| world.route_named(name))
    }
}

/// The path of one moving unit. Iterating over it moves the unit, a cell at a time.
#[pyclass(module = "wanhua", frozen)]
pub struct Route {
    claim: Claim<RouteId>,
    /// Whether a search for it keeps the interpreter lock.
    is_brief: fn(&World) -> bool,
}

impl Route {
    fn of(claim: Claim<RouteId>) -> Route {
        Route { claim, is_brief: |_| false }
    }

    #[inline]
    fn advance(&self, py: Python<'_>) -> PyResult<Progress> {
        let (grid, id) = (self.claim.grid.get(), self.claim.id);
        let stepped = grid.change(py, |world| world.step_route_if_ready(id))?;
        stepped.map_or_else(|| grid.write(py, self.is_brief, |world| world.step_route(id)), Ok)
    }

    fn progress(&self, py: Python<'_>) -> PyResult<Progress> {
        self.claim.get(py, World::route)
    }

    fn ahead(&self, py: Python<'_>) -> PyResult<Answer> {
        self.claim.get(py, World::route_ahead)
    }
}

getters! { Route, |route, py|
    /// Where the unit stands.
    position: Point = point(route.progress(py)?.position);
    /// How the latest search ended.
    status: &'static str = route.progress(py)?.status.into();
    /// The moves that are left.
    left: usize = route.progress(py)?.left;
    /// How often the path has been found again.
    renewals: u64 = route.progress(py)?.renewals;
    /// Whether it waits its turn for a new path. Until then it keeps to its old one while it can.
    waiting: bool = route.progress(py)?.waiting;
    /// The cells to come, as rows of x, y.
    cells: Rows<'py> = rows(py, route.ahead(py)?.cells().skip(1));
    /// Where the unit stands, the turns to come and the end, as rows of x, y.
    waypoints: Rows<'py> = rows(py, route.ahead(py)?.waypoints());
    /// The same as straight lines at any angle; None unless `smooth=True` was given.
    smooth: Option<Rows<'py>> = route.ahead(py)?.smooth().map(|line| rows(py, line));
}

#[pymethods]
impl Route {
    /// Moves the unit on by one step or link, and returns its new cell; None once it has arrived,
    /// while there is no path, or while it stands `waiting`.
    fn step(&self, py: Python<'_>) -> PyResult<Option<Point>> {
        self.advance(py).map(|step| step.moved.then(|| point(step.position)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Point>> {
        loop {
            // Each step of a route that waits does some of the work that it waits for.
            match self.advance(py)? {
                Progress { moved: false, waiting: true, .. } => py.check_signals()?,
                step => return Ok(step.moved.then(|| point(step.position))),
            }
        }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let held = self.claim.get(py, |world, id| Ok(world.route(id).ok()))?;
        let Some(Progress { status, position, left, .. }) = held else {
            return Ok("<Route, dropped>".into());
        };
        Ok(format!("<Route {status}, at {:?}, {left} moves left>", point(position)))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let Progress { status, position, left, .. } = self.progress(py)?;
        let (caption, ahead) = (format!("{status}, {left} moves left"), self.ahead(py)?);
        let path = [position].into_iter().chain(ahead.waypoints().skip(1));
        self.claim.grid.get().png(py, ["route", &caption], [path], no_costs)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.claim.reduce::<Route>(py, self.claim.id.0)
    }

    #[staticmethod]
    fn _restore(state: (Py<Grid>, u64)) -> Route {
        Route::of(Claim::new(state.0, RouteId(state.1)))
    }
}
