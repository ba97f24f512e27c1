//! A grid, and the fastest exact way to ask about it.

use std::cell::RefCell;

use crate::work::Allowance;
use crate::{Cell, Grid, GridError, Path, Query, Repair, Searcher};

thread_local! {
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

/// A grid that answers queries through `&self`, from any number of threads.
#[derive(Clone, Debug)]
pub struct Navigator {
    grid: Grid,
}

impl Navigator {
    /// Takes a grid.
    pub fn new(grid: Grid) -> Navigator {
        Navigator { grid }
    }

    /// The map as it is now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Does all the work that makes later queries fast.
    pub fn prepare(&mut self) {
        self.grid.repair_within(&mut Allowance::new(None));
    }

    /// The memory that the index holds.
    pub fn index_bytes(&self) -> usize {
        0
    }

    /// The shortest path between two cells.
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, GridError> {
        self.find(&Query::new(from, to))
    }

    /// Answers a query.
    pub fn find(&self, query: &Query) -> Result<Path, GridError> {
        SEARCHER.with_borrow_mut(|searcher| searcher.find(&self.grid, query))
    }

    /// The cost of the shortest path, if there is one.
    pub fn distance(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<f64>, GridError> {
        Ok(self.path(from, to)?.cost)
    }

    /// The waypoint after the start on the shortest path, or the start if it is the goal.
    pub fn next_waypoint(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Cell>, GridError> {
        Ok(self.path(from, to)?.waypoints.into_iter().take(2).next_back())
    }

    /// Whether any path joins two cells.
    pub fn is_reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        let (from, to) = (self.grid.check(from)?, self.grid.check(to)?);
        Ok(self.grid.rule_out(from, to).is_none()
            && (self.grid.labels.is_exact() || self.distance(from, to)?.is_some()))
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

    /// Makes each cell free (`true`) or a wall (`false`), in order, and repairs.
    /// If any cell is outside the map, nothing changes.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Repair, GridError> {
        self.grid.edit(edits)
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.grid.set_repair_steps(steps);
    }

    /// Does up to about `steps` of the repair that capped edits have left.
    pub fn repair(&mut self, steps: u64) -> Repair {
        self.grid.repair(steps)
    }
}
