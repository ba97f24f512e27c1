//! A grid, and the fastest exact way to ask about it.

use std::cell::RefCell;
use std::fmt;

use wanhua_search::{Counts, Status};

use crate::ends::Ends;
use crate::engine::{Engine, Indexed};
use crate::index::{Index, Router};
use crate::work::{Allowance, Patience};
use crate::{Cell, Grid, GridError, Path, Query, Repair, Searcher, Unit};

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
        self.prepare_while(|| true);
    }

    /// [`Navigator::prepare`], unless `go_on`, asked every millisecond or so, says no. Then the
    /// navigator is left unprepared, and this returns `false`.
    pub fn prepare_while(&mut self, mut go_on: impl FnMut() -> bool) -> bool {
        self.grid.repair_within(&mut Allowance::new(None));
        self.index = None;
        let patience = &mut Patience::new(&mut go_on);
        let built = Index::build(&self.grid.walls, self.grid.moves(), self.memory_cap, patience);
        self.is_prepared = !matches!(built, Ok(None));
        self.index = built.ok().flatten().map(Box::new);
        if let Some(index) = &self.index {
            ROUTER.with_borrow_mut(|router| router.make_room(index));
        }
        self.is_prepared
    }

    /// Whether [`prepare`](Navigator::prepare) has been called.
    pub fn is_prepared(&self) -> bool {
        self.is_prepared
    }

    /// The most bytes that the next index may hold.
    pub fn memory_cap(&self) -> usize {
        self.memory_cap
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

    /// Answers a query, by the fastest engine that is exact for it.
    pub fn find(&self, query: &Query) -> Result<Path, GridError> {
        self.find_start(query, usize::MAX)
    }

    /// [`Navigator::find`], or else `Stopped(Limit::Time)` if `go_on` says no. It is asked every
    /// millisecond or so of a search, and never in a short one.
    pub fn find_while(
        &self,
        query: &Query,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Path, GridError> {
        self.answer(query, usize::MAX, &mut Patience::new(&mut go_on))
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

    /// Whether any path joins two cells. Unless repair is pending, the labels alone say.
    pub fn is_reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        self.reaches(&Query::new(from, to))
    }

    /// [`Navigator::is_reachable`] for a query with options.
    pub fn reaches(&self, query: &Query) -> Result<bool, GridError> {
        let grid = &self.grid;
        if !query.is_one_to_one() || query.unit.departure(grid).is_some() {
            return Ok(self.find_start(&query.clone().partial(false), 0)?.is_found());
        }
        query.check(grid)?;
        Ok(Ends::of(grid, query, |cell| grid.is_free(cell))?.settled.is_none()
            && (grid.labels.is_exact() || self.find_start(query, 0)?.is_found()))
    }

    /// Every cell that a unit can reach for at most `budget`. See [`Searcher::range`].
    pub fn range(
        &self,
        from: impl Into<Cell>,
        budget: f64,
        unit: &Unit,
    ) -> Result<Vec<(Cell, f64)>, GridError> {
        let from = from.into();
        SEARCHER.with_borrow_mut(|searcher| searcher.range(&self.grid, from, budget, unit))
    }

    #[inline]
    pub(crate) fn engine(&self, query: &Query) -> Result<Engine, GridError> {
        let indexed = match &self.index {
            Some(index) if index.is_current() => Indexed::Yes,
            _ if self.is_prepared => Indexed::NotNow,
            _ => Indexed::No,
        };
        Engine::choose(&self.grid, query, indexed)
    }

    /// [`Navigator::find`] for a caller who needs only the cost and the first `wanted` waypoints.
    /// The answer may leave out the rest.
    pub fn find_start(&self, query: &Query, wanted: usize) -> Result<Path, GridError> {
        self.answer(query, wanted, &mut Patience::new(&mut || true))
    }

    fn answer(
        &self,
        query: &Query,
        wanted: usize,
        patience: &mut Patience<'_>,
    ) -> Result<Path, GridError> {
        let (grid, engine) = (&self.grid, self.engine(query)?);
        let (Engine::Index, Some(index)) = (engine, &self.index) else {
            return SEARCHER
                .with_borrow_mut(|searcher| searcher.find_by(grid, query, engine, patience));
        };
        query.check(grid)?;
        let mut counts = Counts::default();
        let path = ROUTER.with_borrow_mut(|router| {
            let from = query.from;
            let (goal, arrival, failure) = match query.goals[..] {
                // The usual query goes straight to the index, which asks the labels only if it must.
                [to] if query.is_one_to_one() && grid.is_free(from) && grid.is_free(to) => {
                    (Some(to), Status::Found, None)
                }
                _ => {
                    let ends = Ends::of(grid, query, |cell| grid.is_free(cell))?;
                    let goal = router.nearest(index, &grid.labels, from, &ends.goals, &mut counts);
                    (goal, ends.arrival(), ends.settled)
                }
            };
            let found = goal
                .and_then(|to| router.route(index, &grid.labels, [from, to], wanted, &mut counts));
            Ok::<_, GridError>(match found {
                Some((length, waypoints)) => Path::new(arrival, length, waypoints.to_vec(), counts),
                None => Path::none(failure.unwrap_or(Status::Unreachable), counts),
            })
        })?;
        Ok(Path { is_from_index: true, ..path })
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

    /// See [`Grid::set_costs`]. While any cell costs other than 1, A* answers in place of the index.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
    ) -> Result<(), GridError> {
        self.grid.set_costs(costs)
    }

    /// See [`Grid::set_kinds`].
    pub fn set_kinds(
        &mut self,
        kinds: impl IntoIterator<Item = (impl Into<Cell>, u8)>,
    ) -> Result<(), GridError> {
        self.grid.set_kinds(kinds)
    }

    /// See [`Grid::link`]. While there are links, a search answers in place of the index.
    pub fn link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        self.grid.link(from, to, cost)
    }

    /// See [`Grid::unlink`].
    pub fn unlink(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        self.grid.unlink(from, to)
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    /// Until the rest is done, jump point search answers.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.grid.set_repair_steps(steps);
    }

    /// The cap on an edit's repair, if there is one.
    pub fn repair_steps(&self) -> Option<u64> {
        self.grid.repair_steps
    }

    /// Whether capped edits have left work for [`repair`](Navigator::repair).
    pub fn is_repair_pending(&self) -> bool {
        !self.grid.labels.is_exact()
            || self.index.as_ref().is_some_and(|index| !index.is_repaired())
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
