//! A grid, and the fastest exact way to ask about it.

mod edits;
mod queries;

use std::cell::RefCell;
use std::fmt;

use crate::index::{Index, Router};
use crate::work::{Allowance, Patience};
use crate::{Grid, Searcher};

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
