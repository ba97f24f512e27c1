//! A search that is spread over frames.

use wanhua_search::Budget;

use super::Searcher;
use crate::engine::Engine;
use crate::grid::Version;
use crate::{GridError, Navigator, Path, Query};

/// A search that takes a few steps each frame, while the game goes on editing the map.
///
/// ```
/// use wanhua_grid::{Grid, Moves, Navigator, Query, SlicedSearch};
///
/// let mut navigator = Navigator::new(Grid::new(50, 50, Moves::Four)?);
/// navigator.set_costs([((9, 9), 5.0)])?;
/// let mut search = SlicedSearch::new(Query::new((0, 0), (49, 0)));
/// assert!(!search.advance(&navigator, 10)?.is_found());
///
/// navigator.block([(5, 0)])?;
/// assert_eq!(search.advance(&navigator, 1000)?.cost, Some(51.0));
/// assert_eq!(search.restarts(), 1);
/// # Ok::<(), wanhua_grid::GridError>(())
/// ```
pub struct SlicedSearch {
    query: Query,
    searcher: Searcher,
    /// The map on which the search under way began.
    version: Option<Version>,
    restarts: u64,
}

impl SlicedSearch {
    /// A search that has yet to take a step.
    pub fn new(query: Query) -> SlicedSearch {
        SlicedSearch { query, searcher: Searcher::new(), version: None, restarts: 0 }
    }

    /// Turns to another query, keeping the memory.
    pub fn set_query(&mut self, query: Query) {
        (self.query, self.version, self.restarts) = (query, None, 0);
    }

    /// Takes up to `steps` more steps; until the search ends, its status is `Stopped`. If the map has
    /// changed it begins again, so its answer is always for the map as it is now. Where the index
    /// can answer, it does so at once.
    pub fn advance(&mut self, navigator: &Navigator, steps: u64) -> Result<Path, GridError> {
        let (grid, budget) = (navigator.grid(), Budget::steps(steps));
        match navigator.engine(&self.query)? {
            Engine::Index => navigator.find(&self.query),
            Engine::General(strategy) => {
                Err(GridError::Combination { algorithm: strategy.into(), option: "slicing" })
            }
            _ if self.version == Some(grid.version) => self.searcher.resume(grid).run(budget),
            engine => {
                self.restarts += u64::from(self.version.take().is_some());
                let mut search = self.searcher.start_by(grid, &self.query, engine)?;
                self.version = Some(grid.version);
                search.run(budget)
            }
        }
    }

    /// How often an edit has made it begin again.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }
}
