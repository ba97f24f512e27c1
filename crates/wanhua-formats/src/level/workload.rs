//! A bound on the time and memory that a level may take.

use wanhua_grid::Grid;

use crate::error::{FormatError, Result};

/// Counts what a file asks us to unpack or draw, since a small file can ask for any amount. A tile
/// counts as one cell, and anything else as a cell for each of its bytes.
#[derive(Default)]
pub(crate) struct Workload(usize);

impl Workload {
    const LIMIT: usize = 2 * Grid::MAX_SIDE * Grid::MAX_SIDE;

    pub(crate) fn add(&mut self, cells: usize) -> Result<()> {
        self.0 = self.0.saturating_add(cells);
        if self.0 <= Self::LIMIT {
            return Ok(());
        }
        Err(FormatError::new(format!(
            "the layers and objects come to more than {} cells in all; split the level",
            Self::LIMIT
        )))
    }
}
