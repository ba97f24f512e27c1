//! The scratch memory of queries, and the course of one query through it.

use wanhua_search::{Budget, Limit};

use super::engine::{asks_index, choose_search};
use super::prepared::Resolved;
use crate::index::{Detour, RegionQuery, SubgoalQuery};
use crate::profile::{Class, Overlay, Profile};
use crate::search::Workspace;
use crate::work::Work;
use crate::{Cell, Engine, Grid, GridError, GridSearch, Path, Query, Unit};

/// The scratch memory of queries. Keep one for each thread, and use it on any grid or navigator.
///
/// A search takes 14 bytes for each cell near those that it meets. Once warm, A*,
/// jump point search and the indexes allocate nothing but their answer.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Query, Searcher};
///
/// let grid = Grid::new(10, 10, Moves::Eight)?;
/// let path = Searcher::new().find(&grid, &Query::new((0, 0), (7, 0)))?;
/// assert_eq!((path.cost, path.waypoints.len()), (Some(7.0), 2));
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    pub(super) workspace: Workspace,
    pub(super) subgoals: SubgoalQuery,
    pub(super) detour: Detour,
    pub(super) regions: RegionQuery,
    pub(super) waypoints: Vec<Cell>,
    /// The nodes of the latest search of an index with options, even if it gave way.
    pub(super) index_expanded: u64,
    /// For the questions that take no search.
    pub(super) overlay: Overlay,
    /// That of the search that was begun last, which outlives its query.
    class: Class,
}

impl Searcher {
    /// A searcher that has yet to take its memory.
    pub fn new() -> Searcher {
        Searcher::default()
    }

    /// Answers a query.
    pub fn find(&mut self, grid: &Grid, query: &Query) -> Result<Path, GridError> {
        query.check(grid)?;
        let unit = Resolved::bare(grid, &query.unit.class);
        self.answer(&unit, query, usize::MAX, &mut Work::capped(None))
    }

    /// Begins a search that can be watched and stepped. Each run brings its own budget, in place of
    /// the query's. For a search that outlasts edits, see [`SlicedSearch`](crate::SlicedSearch).
    pub fn start<'a>(
        &'a mut self,
        grid: &'a Grid,
        query: &Query,
    ) -> Result<GridSearch<'a>, GridError> {
        query.check(grid)?;
        self.class.clone_from(&query.unit.class);
        let unit = Resolved::bare(grid, &self.class);
        asks_index(&unit, query)?;
        let engine = choose_search(&unit.profile, query)?;
        self.workspace.plan(unit.profile, Some(unit.known()), query)?;
        self.workspace.start(unit.profile, engine)
    }

    /// Every cell that a unit can reach for at most `budget`, with its cost, the cheapest first.
    /// There is none if it cannot stand on `from`.
    pub fn range(
        &mut self,
        grid: &Grid,
        from: impl Into<Cell>,
        budget: f64,
        unit: &Unit,
    ) -> Result<Vec<(Cell, f64)>, GridError> {
        unit.check(&grid.map)?;
        let (profile, from) = (Profile::new(&grid.map, &unit.class), grid.check(from)?);
        let range = self.workspace.range(profile, (from, &[]), budget, unit)?;
        Ok(range.into_iter().map(|reached| (reached.cell, reached.cost)).collect())
    }

    /// For a query that has been checked. The answer may leave out all but `wanted` waypoints.
    #[inline]
    pub(super) fn answer(
        &mut self,
        unit: &Resolved<'_>,
        query: &Query,
        wanted: usize,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        if asks_index(unit, query)?
            && let Some(path) = self.ask_index(unit, query, query.budget, wanted)?
        {
            return Ok(path);
        }
        self.search(unit, query, work)
    }

    fn search(
        &mut self,
        unit: &Resolved<'_>,
        query: &Query,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        let (profile, workspace) = (unit.profile, &mut self.workspace);
        let engine = choose_search(&profile, query)?;
        // A plain query may find its answer before components would have paid.
        if !unit.grid.has_components()
            && engine == Engine::Jps
            && query.is_plain()
            && profile.plain_walls().is_some()
        {
            let steps = query.budget.steps.min(profile.map.walls.cell_count() as u64 / 8);
            workspace.plan(profile, None, query)?;
            let path = workspace.search(profile, engine, Budget { steps, ..query.budget }, work)?;
            if path.is_found() || path.limit() == Some(Limit::Time) {
                return Ok(path);
            }
        }
        workspace.plan(profile, Some(unit.known()), query)?;
        workspace.search(profile, engine, query.budget, work)
    }
}
