//! Wanhua is a heuristic-search engine for games and for teaching.

pub mod builtin;
pub mod crowd;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "puzzles")]
pub mod puzzle;
#[cfg(feature = "session")]
pub mod session;

pub use wanhua_formats as formats;
pub use wanhua_grid::*;
pub use wanhua_search as search;
pub use wanhua_search::{Budget, Status, Strategy};
