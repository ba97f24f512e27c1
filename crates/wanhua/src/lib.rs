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
mod level;
mod options;
#[cfg(feature = "puzzles")]
pub mod puzzle;
#[cfg(feature = "session")]
pub mod session;

pub use level::Level;
pub use options::{OptionError, QueryOptions, UnitOptions};
pub use wanhua_formats as formats;
pub use wanhua_grid::*;
pub use wanhua_search as search;
pub use wanhua_search::{Budget, Status, Strategy};

/// Runs the Rust examples of the README and the manual.
#[cfg(all(doctest, feature = "session", feature = "readers", feature = "table-cache"))]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs/crowds.md")]
    mod crowds {}
    #[doc = include_str!("../../../docs/games.md")]
    mod games {}
    #[doc = include_str!("../../../docs/grids.md")]
    mod grids {}
    #[doc = include_str!("../../../docs/map-files.md")]
    mod map_files {}
    #[doc = include_str!("../../../docs/navigator.md")]
    mod navigator {}
    #[doc = include_str!("../../../docs/puzzles.md")]
    mod puzzles {}
    #[doc = include_str!("../../../docs/race.md")]
    mod race {}
    #[doc = include_str!("../../../docs/search.md")]
    mod search {}
    #[doc = include_str!("../../../docs/sliding-tiles.md")]
    mod sliding_tiles {}
    #[doc = include_str!("../../../docs/stream.md")]
    mod stream {}
}
