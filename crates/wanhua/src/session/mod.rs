//! A world driven by messages: one line of JSON in, one line out.
//!
//! A [`Session`] holds a [`World`], and gives a [`Reply`] to each request. The operations of the
//! studio, the race and the puzzles are modules beside those of the world.
//!
//! ```
//! use wanhua::session::Session;
//!
//! let mut session = Session::new(wanhua::builtin::huanghua());
//! let reply = session.reply(br#"{"op":"is_reachable","from":"north","to":[29,44]}"#);
//! assert_eq!(reply.to_string(), r#"{"status":"ok","reachable":true}"#);
//! ```

mod crowds;
mod error;
mod game;
mod json;
mod line;
mod parsing;
#[cfg(feature = "puzzles")]
pub mod puzzles;
pub mod race;
mod reply;
mod request;
#[cfg(feature = "schema")]
mod schema;
mod stream;
pub mod studio;

use std::sync::Arc;

use wanhua_formats::Map;
use wanhua_grid::Moves;

pub use self::error::RequestError;
pub use self::game::whole_or;
use self::parsing::{explain, ops, parse};
pub use self::reply::{MapFacts, PathReply, Reply};
use self::request::{CrowdRequest, Request};
#[cfg(feature = "schema")]
pub use self::schema::schema;
use crate::World;
use crate::crowd::Race;

/// The version of the messages. Adding an operation or a field does not raise it.
pub const PROTOCOL: u32 = 1;

/// The longest request but `restore`, in bytes: room for about a million cells.
pub const MAX_LINE: usize = 16 << 20;

/// The most cells of a field or a map that is given whole.
pub const MAX_FIELD: usize = 2048 * 2048;

type Result<T = Reply, E = RequestError> = std::result::Result<T, E>;

/// A world that answers requests.
pub struct Session {
    /// What the requests ask and change.
    pub world: World,
    /// Whether `load_map` keeps the movement rule even for a `.wanhua` file, which has its own.
    pub overrides_moves: bool,
    /// The rule that `set_moves` gave last.
    asked_moves: Option<Moves>,
    /// The map to which the studio's `reset_map` returns.
    first_map: Option<Arc<Map>>,
    trace: studio::Trace,
    race: Option<Race>,
    #[cfg(feature = "puzzles")]
    puzzles: puzzles::Puzzles,
}

impl From<World> for Session {
    fn from(world: World) -> Session {
        Session {
            world,
            overrides_moves: false,
            asked_moves: None,
            first_map: None,
            trace: Default::default(),
            race: None,
            #[cfg(feature = "puzzles")]
            puzzles: Default::default(),
        }
    }
}

impl Session {
    /// Takes a map. No index is built until it is asked for.
    pub fn new(map: Map) -> Session {
        World::new(map).into()
    }

    /// Answers one request. A bad one gets [`Reply::Error`], and changes nothing.
    pub fn reply(&mut self, line: &[u8]) -> Reply {
        self.dispatch(line).unwrap_or_else(Reply::from)
    }

    /// An operation's name says whose it is.
    fn dispatch(&mut self, line: &[u8]) -> Result {
        let text = line::text(line)?;
        let op = line::op(text).unwrap_or_default();
        match op.split_once('_') {
            _ if op == "restore" => {
                let request = serde_json::from_str(text);
                self.restore(request.map_err(|error| explain::<Request>(text, error))?)
            }
            _ if line.len() > MAX_LINE => Err(RequestError::TooLong),
            _ if World::check_bytes(line::bytes_to_parse(text)).is_err() => {
                Err(crate::Error::OutOfMemory.into())
            }
            Some(("crowd", _)) => self.crowd_op(parse(text)?),
            Some(("race", _)) => self.race_op(parse(text)?),
            #[cfg(feature = "puzzles")]
            Some(("puzzle", _)) => {
                self.puzzle_op(text).map(Reply::Other).map_err(RequestError::Puzzle)
            }
            _ if studio::OPS.contains(&&*op) => self.studio_op(parse(text)?),
            _ => self.game_op(parse(text).map_err(with_all_ops)?),
        }
    }
}

/// An operation that is of no family may have been meant for any.
fn with_all_ops(mut error: RequestError) -> RequestError {
    if let RequestError::UnknownOp { known, .. } = &mut error {
        known
            .extend(ops::<CrowdRequest>().iter().chain(ops::<race::Request>()).chain(&studio::OPS));
        #[cfg(feature = "puzzles")]
        known.extend(ops::<puzzles::Request>());
    }
    error
}

impl std::fmt::Debug for Session {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Session({:?})", self.world)
    }
}
