//! Shortest paths on grids that change.
//!
//! - A [`Grid`] is plain data that many threads share.
//! - A [`Searcher`] owns the scratch memory of a search, and reuses it.
//! - A [`Navigator`] is a grid plus an index that edits keep true.
//!
//! Queries take `&self` and edits `&mut self`, so they never overlap.

mod cell;
mod cpu;
mod ends;
mod engine;
mod error;
mod field;
mod flood;
pub mod generate;
mod grid;
mod ground;
mod index;
mod labels;
mod length;
mod line;
mod links;
mod making;
mod moves;
mod navigator;
mod nearest;
mod path;
mod query;
mod route;
mod rule;
mod search;
mod terrain;
mod tiling;
mod unit;
mod walls;
mod ways;
mod work;

pub use cell::Cell;
pub use error::GridError;
pub use field::Field;
pub use grid::Grid;
pub use moves::Moves;
pub use navigator::Navigator;
pub use path::Path;
pub use query::{Algorithm, Query};
pub use route::Route;
pub use search::{CellEvent, GridSearch, Searcher, SlicedSearch};
pub use unit::Unit;
pub use work::Repair;
