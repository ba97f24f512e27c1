//! What can be wrong with a request.

use wanhua_formats::{FormatError, PlaceError};
use wanhua_grid::GridError;
use wanhua_grid::generate::RecipeError;

use super::{MAX_CELLS, MAX_FIELD, MAX_LINE};
use crate::OptionError;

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
    /// The line is not JSON, or its fields are not those of its operation.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// No operation has this name.
    #[error("unknown op `{op}`, expected one of `{}`", known.join("`, `"))]
    UnknownOp {
        /// The name.
        op: String,
        /// The operations of its family.
        known: &'static [&'static str],
    },
    /// A list stands for more than [`MAX_CELLS`] cells.
    #[error("the places in a list come to more than {MAX_CELLS} cells; name each only once")]
    ManyCells,
    /// A query has both `to` and `goals`, or neither.
    #[error("give either `to` or `goals`")]
    Goals,
    /// A key of `prices` is not a kind.
    #[error("`{0}` in `prices` is not a kind; a kind is a whole number from 0 to 255")]
    Kind(String),
    /// A field's sources and values differ in number.
    #[error("`values` must have one number for each entry of `sources`")]
    Values,
    /// A field past [`MAX_FIELD`] was asked for whole.
    #[error("a field of more than {MAX_FIELD} cells is not given whole; name cells with `at`")]
    WholeField,
    /// A map past [`MAX_FIELD`] was to be shown or sent.
    #[error(
        "a map of {0} × {1} cells is too large to show whole; the most is 2048 × 2048 cells in all"
    )]
    WholeMap(usize, usize),
    /// A map that is not built in came without its bytes.
    #[error("no built-in map is named `{0}`; send a file's content as `bytes`, in base64")]
    NoBytes(String),
    /// The session is not one of the studio's, which keep their first map.
    #[error("this session keeps no copy of its first map; send it again with `load_map`")]
    NoFirstMap,
    /// A file's bytes are not base64.
    #[error("`bytes` must be base64: {0}")]
    Base64(#[from] base64::DecodeError),
    /// A file of this name cannot be read or written.
    #[error("{0}: {1}")]
    File(String, FormatError),
    /// No map can be made as asked.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// No movement rule has this name.
    #[error("unknown moves `{0}`, expected one of 4, 8, 8-cut, 8-squeeze")]
    Moves(String),
    /// A field was given to an operation that has no use for it.
    #[error("`{field}` does not combine with `{op}`; it goes with `path`")]
    Unused {
        /// The field.
        field: &'static str,
        /// The operation.
        op: &'static str,
    },
    /// No search or route has this id.
    #[error("no {noun} has the id {id}; begin one with `start_{noun}`")]
    UnknownId {
        /// `search` or `route`.
        noun: &'static str,
        /// The id, as JSON.
        id: String,
    },
    /// The session holds all the searches or routes that it may.
    #[error("the limit of {most} is reached; make room with `drop_{noun}`")]
    TooMany {
        /// `search` or `route`.
        noun: &'static str,
        /// The limit.
        most: usize,
    },
    /// The options make no query.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// A crowd or a race refused.
    #[error(transparent)]
    Crowd(#[from] super::crowds::Refusal),
    /// A point or a name means no cell.
    #[error(transparent)]
    Place(#[from] PlaceError),
    /// The engine refused.
    #[error(transparent)]
    Grid(#[from] GridError),
}
