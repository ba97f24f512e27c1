//! The requests, as they are spelled in JSON.

use serde::Deserialize;

use super::{MAX_LINE, RequestError};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    Path(PathRequest),
    Distance(Ends),
    NextWaypoint(Ends),
    IsReachable(Ends),
    Block { cells: Vec<Location> },
    Open { cells: Vec<Location> },
    Repair { steps: Option<u64> },
    Prepare {},
    Info {},
}

/// The options are listed here, and not flattened in, so that a misspelt field is told the right
/// ones.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PathRequest {
    pub(super) from: Location,
    pub(super) to: Location,
    pub(super) algo: Option<String>,
    pub(super) depth: Option<u32>,
    pub(super) weight: Option<f64>,
    pub(super) steps: Option<u64>,
    #[serde(default)]
    pub(super) cells: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ends {
    pub(super) from: Location,
    pub(super) to: Location,
}

/// A point is read as floats, since some languages write every number as `3.0`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell must be [x,y] or a place's name, and `cells` a list of them")]
pub(super) enum Location {
    Point([f64; 2]),
    Place(String),
}

impl Request {
    pub(super) fn parse(line: &[u8]) -> Result<Request, RequestError> {
        if line.len() > MAX_LINE {
            return Err(RequestError::TooLong);
        }
        // Windows tools put a byte order mark before the first line.
        let text = str::from_utf8(line)?.trim_start_matches('\u{feff}').trim();
        if !text.starts_with('{') {
            return Err(RequestError::NotAnObject);
        }
        Ok(serde_json::from_str(text)?)
    }
}
