//! Wanhua is a heuristic-search engine for games and for teaching.
//!
//! - A [`Navigator`] finds exact shortest paths on a [`Grid`] that keeps changing.
//! - [`crowd`] moves many players at once, with no collision.
//! - [`search`] solves any state space, by any textbook strategy.
//!
//! ```
//! use wanhua::Navigator;
//!
//! let map = wanhua::builtin::huanghua();
//! let (gate, pavilion) = (map.start.unwrap(), map.goals[0]);
//! let mut navigator = Navigator::new(map.grid);
//! navigator.prepare();
//!
//! let path = navigator.path(gate, pavilion)?;
//! navigator.block([path.waypoints[10]])?;
//! assert_ne!(navigator.path(gate, pavilion)?.waypoints, path.waypoints);
//! # Ok::<(), wanhua::GridError>(())
//! ```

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
