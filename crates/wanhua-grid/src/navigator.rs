//! A grid, and the fastest exact way to ask about it.

use std::cell::RefCell;
use std::fmt;

use wanhua_search::{Budget, Counts, Status};

use crate::index::{Index, Router};
use crate::length::{self, Length};
use crate::work::Allowance;
use crate::{Algorithm, Cell, Grid, GridError, Path, Query, Repair, Searcher};

thread_local! {
    static SEARCHER: RefCell<Searcher> = RefCell::default();
    static ROUTER: RefCell<Router> = RefCell::default();
}

/// A grid with an exact index that follows every edit.
///
/// Queries take `&self`, so any number of threads may ask at once. They are right from the start,
/// and take microseconds once [`prepare`](Navigator::prepare) has built the index.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Navigator};
///
/// let mut navigator = Navigator::new(Grid::new(100, 100, Moves::Four)?);
/// navigator.prepare();
/// navigator.block((0..99).map(|y| (50, y)))?;
/// assert_eq!(navigator.path((0, 0), (99, 0))?.cost, Some(297.0));
/// navigator.open([(50, 0)])?;
/// assert_eq!(navigator.distance((0, 0), (99, 0))?, Some(99.0));
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
#[derive(Clone)]
pub struct Navigator {
    grid: Grid,
    /// `None` before `prepare`, and after the index has passed its cap.
    index: Option<Box<Index>>,
    is_prepared: bool,
    memory_cap: usize,
}

impl Navigator {
    /// Takes a grid. It has no index until it is prepared.
    pub fn new(grid: Grid) -> Navigator {
        let cells = grid.width() * grid.height();
        let memory_cap = cells.saturating_mul(256).clamp(1 << 20, 1 << 31);
        Navigator { grid, index: None, is_prepared: false, memory_cap }
    }

    /// The map as it is now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Builds the index, afresh if there is one. If it would pass the
    /// [memory cap](Navigator::set_memory_cap) there is none, and jump point search answers.
    pub fn prepare(&mut self) {
        self.grid.repair_within(&mut Allowance::new(None));
        self.index = None;
        self.index =
            Index::build(&self.grid.walls, self.grid.moves(), self.memory_cap).ok().map(Box::new);
        self.is_prepared = true;
    }

    /// Sets the most bytes that the next index may hold. The default is 256 for each cell, but at
    /// least 1 MiB and at most 2 GiB. An index that edits push past its cap is dropped.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.memory_cap = bytes;
    }

    /// The memory that the index holds; 0 if there is none.
    pub fn index_bytes(&self) -> usize {
        self.index.as_ref().map_or(0, |index| index.bytes())
    }

    /// The shortest path between two cells.
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, GridError> {
        self.find(&Query::new(from, to))
    }

    /// Answers a query.
    pub fn find(&self, query: &Query) -> Result<Path, GridError> {
        self.answer(
            query,
            usize::MAX,
            |status, counts, found| match found {
                Some((length, waypoints)) => Path::found(length, waypoints.to_vec(), counts),
                None => Path::none(status, counts),
            },
            |path| path,
        )
    }

    /// Answers many queries, in order. With the feature `threads` they are spread over the cores.
    pub fn find_all(&self, queries: &[Query]) -> Result<Vec<Path>, GridError> {
        #[cfg(feature = "threads")]
        use rayon::prelude::*;
        #[cfg(feature = "threads")]
        let queries = queries.par_iter().with_min_len(8);
        #[cfg(not(feature = "threads"))]
        let queries = queries.iter();
        // Gathered first, so that the error reported does not depend on the threads.
        let answers: Vec<_> = queries.map(|query| self.find(query)).collect();
        answers.into_iter().collect()
    }

    /// The cost of the shortest path, if there is one.
    pub fn distance(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<f64>, GridError> {
        self.answer(
            &Query::new(from, to),
            0,
            |_, _, found| found.map(|(length, _)| length::to_cost(length)),
            |path| path.cost,
        )
    }

    /// The waypoint after the start on the shortest path, or the start if it is the goal.
    pub fn next_waypoint(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Cell>, GridError> {
        let second = |waypoints: &[Cell]| waypoints.iter().take(2).next_back().copied();
        self.answer(
            &Query::new(from, to),
            2,
            |_, _, found| second(found?.1),
            |path| second(&path.waypoints),
        )
    }

    /// Whether any path joins two cells. Unless repair is pending, the labels alone say.
    pub fn is_reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        let (from, to) = (self.grid.check(from)?, self.grid.check(to)?);
        Ok(self.grid.rule_out(from, to).is_none()
            && (self.grid.labels.is_exact() || self.distance(from, to)?.is_some()))
    }

    #[inline(always)]
    fn answer<T>(
        &self,
        query: &Query,
        wanted: usize,
        routed: impl FnOnce(Status, Counts, Option<(Length, &[Cell])>) -> T,
        searched: impl FnOnce(Path) -> T,
    ) -> Result<T, GridError> {
        let wants_index = matches!(query.algorithm, Algorithm::Auto | Algorithm::Navigator);
        let index = self.index.as_ref().filter(|index| wants_index && index.is_current());
        let Some(index) = index else {
            let _ = Budget::UNLIMITED;
            let algorithm =
                if wants_index && self.is_prepared { Algorithm::Auto } else { query.algorithm };
            let query = query.clone().algorithm(algorithm);
            return SEARCHER
                .with_borrow_mut(|searcher| searcher.find(&self.grid, &query))
                .map(searched);
        };
        let (from, to) = (self.grid.check(query.from)?, self.grid.check(query.to)?);
        let mut counts = Counts::default();
        if let Some(status) = self.grid.rule_out(from, to) {
            return Ok(routed(status, counts, None));
        }
        Ok(ROUTER.with_borrow_mut(|router| {
            let found = router.route(index, [from, to], wanted, &mut counts);
            routed(Status::Unreachable, counts, found)
        }))
    }

    /// Makes these cells walls. See [`Navigator::edit`].
    pub fn block(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, false)))
    }

    /// Makes these cells free. See [`Navigator::edit`].
    pub fn open(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, true)))
    }

    /// Makes each cell free (`true`) or a wall (`false`), in order, and repairs labels and index.
    /// If any cell is outside the map, nothing changes.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Repair, GridError> {
        let flipped = self.grid.apply(edits)?;
        if let Some(index) = &mut self.index {
            index.notice(&self.grid.walls, &flipped);
        }
        Ok(self.repair_within(Allowance::new(self.grid.repair_steps)))
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    /// Until the rest is done, jump point search answers.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.grid.set_repair_steps(steps);
    }

    /// Does up to about `steps` of the repair that capped edits have left.
    pub fn repair(&mut self, steps: u64) -> Repair {
        self.repair_within(Allowance::new(Some(steps)))
    }

    fn repair_within(&mut self, mut allowance: Allowance) -> Repair {
        let labels = self.grid.repair_within(&mut allowance);
        match self.index.as_mut().map(|index| index.repair(&self.grid.walls, &mut allowance)) {
            Some(Ok(false)) => return Repair::Pending,
            Some(Err(_)) => self.index = None,
            _ => {}
        }
        labels
    }
}

impl From<Grid> for Navigator {
    fn from(grid: Grid) -> Navigator {
        Navigator::new(grid)
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Navigator({:?}, {} bytes of index)", self.grid, self.index_bytes())
    }
}
