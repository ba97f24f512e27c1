//! The questions about paths, each given to its engine.

use wanhua_search::Budget;

use super::Navigator;
use super::engine::{asks_index, choose_search};
use super::prepared::Resolved;
use crate::map::length;
use crate::profile::View;
use crate::search::arrival::{arrivals, goal_at};
use crate::search::nearest::nearest;
use crate::work::Work;
use crate::{Algorithm, Cell, GridError, Path, Query, Reached, Searcher, Unit};

impl Navigator {
    /// The shortest path between two cells.
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, GridError> {
        self.find(&Query::new(from, to))
    }

    /// Answers a query, by the fastest engine that is exact for it.
    pub fn find(&self, query: &Query) -> Result<Path, GridError> {
        self.find_start(query, usize::MAX)
    }

    /// [`Navigator::find`], or else `Stopped(Limit::Time)` if `go_on` says no. It is asked every
    /// millisecond or so of a search, and never in a short one.
    pub fn find_while(
        &self,
        query: &Query,
        go_on: impl FnMut() -> bool,
    ) -> Result<Path, GridError> {
        self.find_start_while(query, usize::MAX, go_on)
    }

    /// [`Navigator::find_start`], which can be interrupted as [`Navigator::find_while`] can.
    pub fn find_start_while(
        &self,
        query: &Query,
        wanted: usize,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Path, GridError> {
        self.answer(&mut self.searchers.take(), query, wanted, &mut Work::asking(&mut go_on))
    }

    /// [`Navigator::find`] in scratch memory that the caller owns. The other queries borrow theirs
    /// from the navigator, which keeps it until it is dropped.
    pub fn find_with(&self, searcher: &mut Searcher, query: &Query) -> Result<Path, GridError> {
        self.answer(searcher, query, usize::MAX, &mut Work::capped(None))
    }

    /// The cost of the shortest path, if there is one.
    pub fn distance(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<f64>, GridError> {
        Ok(self.find_start(&Query::new(from, to), 0)?.cost)
    }

    /// The waypoint after the start on the shortest path, or the start if it is the goal.
    pub fn next_waypoint(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Cell>, GridError> {
        Ok(self.find_start(&Query::new(from, to), 2)?.next_waypoint())
    }

    /// Whether any path joins two cells. Unless repair is pending or a step is blocked, that takes no
    /// search.
    pub fn is_reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        self.reaches(&Query::new(from, to))
    }

    /// [`Navigator::is_reachable`] for a query with options. It is exact, whatever the query's
    /// algorithm and budget.
    pub fn reaches(&self, query: &Query) -> Result<bool, GridError> {
        self.reaches_while(query, || true)
    }

    /// [`Navigator::reaches`], or else `false` if `go_on`, asked every millisecond or so, says no.
    pub fn reaches_while(
        &self,
        query: &Query,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<bool, GridError> {
        query.check(&self.grid)?;
        let unit = self.resolve(&query.unit.class);
        let known = unit.known();
        // As the usual path goes straight to the index, this goes straight to the components.
        if query.is_plain() && known.are_own && known.components.are_exact() {
            let (view, from, to) = (View::from(unit.profile), query.from, query.goals[0]);
            return Ok(view.is_free(from)
                && view.is_free(to)
                && known.components.reachable_from(from).contains(to));
        }
        self.reaches_by_plan(&unit, query, &mut go_on)
    }

    fn reaches_by_plan(
        &self,
        unit: &Resolved<'_>,
        query: &Query,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<bool, GridError> {
        let query =
            &query.clone().partial(false).algorithm(Algorithm::Auto).budget(Budget::UNLIMITED);
        let searcher = &mut self.searchers.take();
        searcher.workspace.plan(unit.profile, Some(unit.known()), query)?;
        let ends = &searcher.workspace.plan.ends;
        if ends.settled.is_some() || ends.are_reachable && query.max_cost == f64::INFINITY {
            return Ok(ends.are_reachable);
        }
        Ok(searcher.answer(unit, query, 0, &mut Work::asking(go_on))?.is_found())
    }

    /// Whether a unit fits on a cell, which may be anywhere.
    pub fn can_stand(&self, cell: impl Into<Cell>, unit: &Unit) -> Result<bool, GridError> {
        self.with_view(unit, std::iter::empty(), |view| view.is_free(cell.into()))
    }

    /// Every cell that a unit can reach for at most `budget`. See [`Searcher::range`].
    pub fn range(
        &self,
        from: impl Into<Cell>,
        budget: f64,
        unit: &Unit,
    ) -> Result<Vec<(Cell, f64)>, GridError> {
        let range = self.range_with_parents(from, budget, unit, &[])?;
        Ok(range.into_iter().map(|reached| (reached.cell, reached.cost)).collect())
    }

    /// The same, with the path to each cell. The unit may enter the cells of `stop_at` but not leave
    /// them, as in a zone of control. It may always leave its start.
    pub fn range_with_parents(
        &self,
        from: impl Into<Cell>,
        budget: f64,
        unit: &Unit,
        stop_at: &[Cell],
    ) -> Result<Vec<Reached>, GridError> {
        unit.check(&self.grid.map)?;
        stop_at.iter().try_for_each(|cell| self.grid.check(cell).map(drop))?;
        let (profile, from) = (self.resolve(&unit.class).profile, self.grid.check(from)?);
        self.searchers.take().workspace.range(profile, (from, stop_at), budget, unit)
    }

    /// The nearest cell on which a unit can stand, in a straight line or in steps of hexagons. Of
    /// equals it is the first in reading order.
    pub fn nearest_free(
        &self,
        at: impl Into<Cell>,
        unit: &Unit,
    ) -> Result<Option<Cell>, GridError> {
        let at = self.grid.check(at)?;
        self.with_view(unit, std::iter::empty(), |view| {
            nearest(view, None, &[at], |cell| view.is_free(cell))
                .into_iter()
                .min_by_key(|cell| cell.pack())
        })
    }

    /// Which of a query's goals its answer has reached: the nearest, if its end is near several.
    #[inline]
    pub fn goal_of(&self, query: &Query, path: &Path) -> Result<Option<Cell>, GridError> {
        let Some(&end) = path.waypoints.last().filter(|_| path.is_found()) else { return Ok(None) };
        if query.ends_on_goals() {
            return Ok(Some(end));
        }
        query.check(&self.grid)?;
        let end = self.grid.check(end)?;
        self.with_view(&query.unit, query.cells(), |view| goal_at(view, query, end))
    }

    /// [`Navigator::find`] for a caller who needs only the cost and the first `wanted` waypoints.
    /// The answer may leave out the rest.
    pub fn find_start(&self, query: &Query, wanted: usize) -> Result<Path, GridError> {
        self.answer(&mut self.searchers.take(), query, wanted, &mut Work::capped(None))
    }

    pub(super) fn answer(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        wanted: usize,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        query.check(&self.grid)?;
        searcher.answer(&self.resolve(&query.unit.class), query, wanted, work)
    }

    /// Refuses what [`Navigator::find`] would refuse before its search.
    pub fn check(&self, query: &Query) -> Result<(), GridError> {
        query.check(&self.grid)?;
        let unit = self.resolve(&query.unit.class);
        asks_index(&unit, query)?;
        choose_search(&unit.profile, query)?;
        arrivals(&unit.profile.into(), query).map(drop)
    }

    /// No range has more cells than this.
    pub fn most_in_range(&self, budget: f64, unit: &Unit) -> usize {
        let least = length::to_cost(self.resolve(&unit.class).profile.least_pace().straight);
        let cells = (2.0 * budget / least + 1.0).powi(2) * (1 + self.grid.map.links.len()) as f64;
        self.grid.free_count().min(cells as usize)
    }

    /// Whether a unit's index is ready to answer.
    #[inline]
    pub fn has_index_for(&self, unit: &Unit) -> bool {
        let unit = self.resolve(&unit.class);
        unit.subgoals.is_some() || unit.regions.is_some()
    }

    /// Reads the map as a unit sees it. It does not avoid its own `ends`.
    pub(super) fn with_view<T>(
        &self,
        unit: &Unit,
        ends: impl Iterator<Item = Cell>,
        read: impl FnOnce(&View<'_>) -> T,
    ) -> Result<T, GridError> {
        unit.check(&self.grid.map)?;
        let profile = self.resolve(&unit.class).profile;
        if !unit.has_overlay() {
            return Ok(read(&profile.into()));
        }
        let overlay = &mut self.searchers.take().overlay;
        overlay.set(&profile, unit, ends);
        Ok(read(&overlay.on(profile)))
    }
}
