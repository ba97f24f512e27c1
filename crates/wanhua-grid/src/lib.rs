//! Shortest paths on grids that change.
//!
//! - A [`Grid`] is plain data that many threads share.
//! - A [`Searcher`] owns the scratch memory of a search, and reuses it.
//! - A [`Navigator`] is a grid plus an index that edits keep true.
//!
//! Queries take `&self` and edits `&mut self`, so they never overlap.

mod cell;
mod error;
pub mod generate;
mod grid;
mod index;
mod labels;
mod length;
mod moves;
mod navigator;
mod path;
mod query;
mod rule;
mod search;
mod walls;
mod work;

pub use cell::Cell;
pub use error::GridError;
pub use grid::Grid;
pub use moves::Moves;
pub use navigator::Navigator;
pub use path::Path;
pub use query::{Algorithm, Query};
pub use search::{CellEvent, GridSearch, Searcher};
pub use work::Repair;
