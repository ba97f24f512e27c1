//! What can be wrong with a grid, an edit or a query.

use wanhua_search::SearchError;

use crate::{Cell, Grid};

/// A request that was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero or past the limit.
    #[error(
        "a map of {width} × {height} cells is refused; each side must be from 1 to {}",
        Grid::MAX_SIDE
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A cell is not on the map.
    #[error(
        "cell {cell} is outside the map; x runs from 0 to {} and y from 0 to {}",
        width - 1,
        height - 1
    )]
    Outside {
        /// The cell.
        cell: Cell,
        /// The map's width.
        width: usize,
        /// The map's height.
        height: usize,
    },
    /// The navigator was asked for by name, and there is no index.
    #[error("the navigator has no index yet; call `prepare` first, or use `auto`")]
    Unprepared,
    /// The navigator was asked for something that only a search can do.
    #[error("`navigator` does not combine with {0}; use `auto`, `jps` or `astar`")]
    NeedsSearch(&'static str),
    /// A strategy's options are unsound.
    #[error(transparent)]
    Search(#[from] SearchError),
}
