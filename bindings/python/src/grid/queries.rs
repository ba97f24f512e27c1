//! The questions that a grid answers at once.

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use wanhua::Cell;
use wanhua::world::{Call, Range, World};

use super::{Grid, is_small, size_of};
use crate::arrays::{Point, Rows, point, rows};
use crate::cells::{Any, location};
use crate::errors::{of_world, wrong_type};
use crate::options::Keywords;
use crate::path::{Asked, Origin, Path};
use crate::results::{self, Object};
use crate::threads::in_background;

/// On plain ground, a range of this budget holds some thousands of cells.
const BRIEF_RANGE: f64 = 50.0;
/// And of this one, a million.
const LONG_RANGE: f64 = 600.0;

#[pymethods]
impl Grid {
    /// The shortest path from `start` to `goal`. Either defaults to the end that the map marks.
    ///
    /// Options:
    ///     goals: in place of `goal`, the cheapest of these cells to reach.
    ///     within: end on any cell so near to a goal.
    ///     in_sight: with `within`, end only where no wall hides the goal.
    ///     beside: end on a cell from which one step would enter a goal.
    ///     partial: failing the goal, end on the reachable cell nearest to it. If `steps` or
    ///         `max_cost` stops the search, give the best path so far.
    ///     max_cost: stop if no path is so cheap.
    ///     turn_cost: so much more for each change of direction.
    ///     size: the side of a square unit, which is placed by its top left cell.
    ///     diagonal: the length of a diagonal step, from 1 to 2.
    ///     prices: {kind: cost} for this unit; None is a wall.
    ///     avoid: cells that are walls for this query, but for its own ends.
    ///     surcharge: [(cells, cost), ...], so much more to enter those cells.
    ///     follow_line: of equally short paths, take one that keeps near the smoothed line.
    ///     algo: "auto", or a name such as "astar", "dijkstra", "bfs" or "jps".
    ///     depth, weight: for "bounded-dfs" and "weighted-astar".
    ///     steps: stop the search after so many.
    ///     smooth: give the path as straight lines at any angle too.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn path(
        this: &Bound<'_, Self>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Path> {
        let (grid, request) = (this.get(), this.get().request(Call::Path, [start, goal], options)?);
        let (answer, version) = grid.ask(this.py(), &request, |world, from, to, all| {
            Ok((world.path(from, to, all)?, grid.version(world)))
        })?;
        let asked = Asked::Request(request);
        Ok(Path::new(answer.into(), Some(Origin { grid: this.clone().unbind(), asked, version })))
    }

    /// The cost of the shortest path, or None. It takes the options of `path` up to `surcharge`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn distance(
        &self,
        py: Python<'_>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<f64>> {
        let asked = &self.request(Call::Distance, [start, goal], options)?;
        Ok(self.ask(py, asked, |world, from, to, all| world.distance(from, to, all))?.cost)
    }

    /// The waypoint after the start on the shortest path, the start if it is the goal, or None.
    /// It takes the options of `distance`, and `follow_line`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn next_waypoint(
        &self,
        py: Python<'_>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<Point>> {
        let asked = &self.request(Call::NextWaypoint, [start, goal], options)?;
        let next = self.ask(py, asked, |world, from, to, all| world.next_waypoint(from, to, all));
        Ok(next?.waypoint.map(point))
    }

    /// Whether any path leads to the goal. It takes the options of `distance`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn is_reachable(
        &self,
        py: Python<'_>,
        start: Option<&Any<'_>>,
        goal: Option<&Any<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<bool> {
        let asked = &self.request(Call::IsReachable, [start, goal], options)?;
        self.ask(py, asked, |world, from, to, all| world.is_reachable(from, to, all))
    }

    /// Every cell that a unit can reach for at most `budget`, the cheapest first.
    /// The options are those of the unit: `size`, `diagonal`, `prices`, `avoid` and `surcharge`; and
    /// `stop_at`, cells that may be entered but not left.
    #[pyo3(signature = (start, budget, **options))]
    fn range<'py>(
        this: &Bound<'py, Self>,
        start: &Any<'py>,
        budget: f64,
        options: Option<&Keywords<'py>>,
    ) -> Object<'py> {
        let (py, grid, from) = (this.py(), this.get(), location(start)?);
        let options = grid.options(Call::Range, options)?;
        let find = move |world: &World| world.range(from, budget, &options);
        let is_wide = |side: &usize| *side as f64 > LONG_RANGE;
        let range = if budget > LONG_RANGE && grid.get(py, size_of)?.iter().all(is_wide) {
            let grid = this.clone().unbind();
            in_background(py, move |_| find(&*grid.get().wait_to_read(true)?).map_err(of_world))?
        } else {
            grid.read(py, |world| budget <= BRIEF_RANGE || is_small(world), find)?
        };
        let (status, parents) = (range.status(), rows(py, range.parents_or_start()));
        let costs = PyArray1::from_vec(py, range.costs);
        results::make(py, "Range", (status, rows(py, range.cells), costs, parents, this))
    }

    /// `Range.path_to`. One from a pickle has no grid to read a name or a pixel.
    #[staticmethod]
    fn _path_to<'py>(
        grid: Option<&Bound<'py, Grid>>,
        cells: PyReadonlyArray2<'py, i32>,
        parents: PyReadonlyArray2<'py, i32>,
        cell: &Any<'py>,
    ) -> PyResult<Option<Rows<'py>>> {
        let end = match grid {
            Some(grid) => {
                let at = location(cell)?;
                grid.get().try_get(cell.py(), |world| Ok(world.to_own(world.to_grid(at)?)))?
            }
            None => cell
                .extract::<[i32; 2]>()
                .map_err(|_| {
                    wrong_type("a range from a pickle takes a cell as two whole numbers", cell)
                })?
                .into(),
        };
        let [cells, parents] = [cells.as_slice()?, parents.as_slice()?]
            .map(|flat| flat.as_chunks::<2>().0.iter().map(|&pair| Cell::from(pair)));
        let (cells, parents) = cells
            .zip(parents)
            .map(|(cell, parent)| (cell, (parent != cell).then_some(parent)))
            .unzip();
        let path = Range { cells, parents, costs: Vec::new() }.path_to(end);
        Ok(path.map(|path| rows(cell.py(), path)))
    }

    /// The nearest cell on which the unit can stand, or None. It takes the options of a unit, as
    /// `range` does.
    #[pyo3(signature = (cell, **options))]
    fn nearest_free(
        &self,
        cell: &Any<'_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Option<Point>> {
        let (at, options) = (location(cell)?, self.options(Call::NearestFree, options)?);
        Ok(self.read(cell.py(), is_small, |world| world.nearest_free(at, &options))?.map(point))
    }

    /// Whether the straight line between two cells meets only cells on which the unit may stand.
    /// It takes the options of a unit, as `range` does.
    #[pyo3(signature = (start, end, **options))]
    fn line_of_sight(
        &self,
        start: &Any<'_>,
        end: &Any<'_>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<bool> {
        let (from, to) = (location(start)?, location(end)?);
        let options = self.options(Call::LineOfSight, options)?;
        self.try_get(start.py(), |world| world.line_of_sight(from, to, &options))
    }
}
