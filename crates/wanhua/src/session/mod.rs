//! A map driven by messages: one line of JSON in, one line out.
//!
//! - A [`Session`] holds the map, and gives a [`Reply`] to each request.
//! - [`QueryOptions`] is where fields and flags become a [`Query`](crate::Query).
//! - An [`Answer`] is a path as users see it, in the map's own coordinates.
//!
//! ```
//! use wanhua::session::Session;
//!
//! let mut session = Session::new(wanhua::builtin::huanghua());
//! let reply = session.reply(br#"{"op":"is_reachable","from":"north","to":[29,44]}"#);
//! assert_eq!(reply.to_string(), r#"{"status":"ok","reachable":true}"#);
//! ```

mod edits;
mod error;
mod options;
mod places;
mod queries;
mod reply;
mod request;
mod stream;

use wanhua_formats::{Frame, Map, Place};
use wanhua_grid::{Cell, Navigator};

pub use self::error::RequestError;
pub use self::options::QueryOptions;
pub use self::reply::{Answer, Info, Reply};
use self::request::Request;

/// The version of the messages. Adding an operation or a field does not raise it.
pub const PROTOCOL: u32 = 1;

/// The longest request, in bytes: room for about a million cells.
pub const MAX_LINE: usize = 16 << 20;

/// A map that answers requests, and keeps their edits.
#[derive(Debug)]
pub struct Session {
    navigator: Navigator,
    frame: Frame,
    start: Option<Cell>,
    goals: Vec<Cell>,
    places: Vec<Place>,
    defaults: QueryOptions,
}

impl Session {
    /// Takes a map. No index is built until it is asked for.
    pub fn new(map: Map) -> Session {
        let Map { grid, start, goals, places, frame, .. } = map;
        let (navigator, defaults) = (Navigator::new(grid), QueryOptions::default());
        Session { navigator, frame, start, goals, places, defaults }
    }

    /// Sets the options of each `path` request that does not give its own.
    pub fn set_defaults(&mut self, defaults: QueryOptions) -> Result<(), RequestError> {
        defaults.algorithm()?;
        self.defaults = defaults;
        Ok(())
    }

    /// The map as it is now.
    pub fn navigator(&self) -> &Navigator {
        &self.navigator
    }

    /// The same, to prepare or edit.
    pub fn navigator_mut(&mut self) -> &mut Navigator {
        &mut self.navigator
    }

    /// Answers one request. A bad one gets [`Reply::Error`], and changes nothing.
    pub fn reply(&mut self, line: &[u8]) -> Reply {
        let reply = Request::parse(line).and_then(|request| self.perform(request));
        reply.unwrap_or_else(|error| Reply::Error { status: "error", message: error.to_string() })
    }

    fn perform(&mut self, request: Request) -> Result<Reply, RequestError> {
        match request {
            Request::Path(request) => self.path(request),
            Request::Distance(ends) => self.distance(&ends),
            Request::NextWaypoint(ends) => self.next_waypoint(&ends),
            Request::IsReachable(ends) => self.is_reachable(&ends),
            Request::Block { cells } => self.edit(&cells, false),
            Request::Open { cells } => self.edit(&cells, true),
            Request::Repair { steps } => Ok(self.repair(steps)),
            Request::Prepare {} => Ok(self.prepare()),
            Request::Info {} => Ok(Reply::Info { status: "ok", info: self.info() }),
        }
    }
}
