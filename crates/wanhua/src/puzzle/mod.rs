//! State-space puzzles: puzzle files, homework graphs, audits and sliding tiles.
//!
//! ```
//! use wanhua::puzzle::{Limits, Method, Puzzle, Settings};
//!
//! let puzzle = Puzzle::built_in("hanoi", &Settings::default().with("n", 4))?;
//! let solution = puzzle.solve(&Method::auto(&puzzle), Limits::default())?;
//! assert_eq!(solution.moves.len(), 15);
//! # Ok::<(), wanhua::puzzle::PuzzleError>(())
//! ```

#[cfg(feature = "table-cache")]
mod cache;
#[cfg(feature = "files")]
mod load;

#[cfg(feature = "table-cache")]
pub use cache::{CacheEvent, TableCache};
#[cfg(feature = "files")]
pub use load::{load, read_text};
pub use wanhua_puzzle::*;
