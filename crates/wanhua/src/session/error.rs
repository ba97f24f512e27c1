//! What can be wrong with a request.

use wanhua_formats::PlaceError;
use wanhua_grid::{Algorithm, GridError};

use super::{MAX_LINE, QueryOptions};

/// A request that was refused. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The line is empty, or holds something other than an object.
    #[error(r#"each line must be one JSON object, such as {{"op":"info"}}"#)]
    NotAnObject,
    /// The line is longer than [`MAX_LINE`].
    #[error("the line is longer than {} MiB; split it into several requests", MAX_LINE >> 20)]
    TooLong,
    /// The line is not UTF-8.
    #[error("the line must be UTF-8: {0}")]
    Encoding(#[from] std::str::Utf8Error),
    /// The line is not JSON, or its operation or fields are not known.
    #[error("{}", .0.to_string().replacen("unknown variant", "unknown op", 1))]
    Json(#[from] serde_json::Error),
    /// A cell's coordinates are not whole numbers.
    #[error("[{0},{1}] is not a cell; its x and y must be whole numbers")]
    Fraction(f64, f64),
    /// An end is neither given nor marked on the map.
    #[error("`{0}` is needed, as the map does not mark it")]
    NoEnd(&'static str),
    /// No algorithm has this name.
    #[error("unknown algo `{}`, expected one of {}", .0, QueryOptions::names().join(", "))]
    UnknownAlgorithm(String),
    /// An option was given to an algorithm that has no use for it.
    #[error("`{option}` does not combine with `{algorithm}`; it goes with `{owner}`")]
    Combination {
        /// The option.
        option: &'static str,
        /// The algorithm that was asked for.
        algorithm: Algorithm,
        /// The one that takes the option.
        owner: &'static str,
    },
    /// A point or a name means no cell.
    #[error(transparent)]
    Place(#[from] PlaceError),
    /// The engine refused.
    #[error(transparent)]
    Grid(#[from] GridError),
}
