//! Map and scenario files: bytes in, bytes out.
//!
//! - [`read`] turns the bytes of a file into a [`Map`]: a grid with its ends, its named places and
//!   the [`Frame`] of its own coordinates.
//! - [`write`] turns a map into the bytes of a [`Format`].
//! - A [`Scenario`] is a benchmark's list of queries and edits.
//!
//! Nothing here opens a file. A format that keeps parts in other files asks a callback for them.

mod error;
mod format;
mod frame;
mod lines;
mod map;
mod moving_ai;
mod options;
pub mod scenario;
mod text;

pub use error::{FormatError, PlaceError};
pub use format::{Companions, Format, no_companions, read, write};
pub use frame::{Frame, Scale};
pub use map::{Map, Place};
pub use options::ReadOptions;
pub use scenario::Scenario;
