//! Heuristic search over any state space.
//!
//! - A [`Problem`] has a start, successors, a goal test and a heuristic.
//! - A [`Strategy`] is an order of OPEN. One loop, [`GraphSearch`], runs all that keep one
//!   OPEN list whole, and each of the others has a file of its own.
//! - A [`Search`] can be stepped, given a [`Budget`], resumed, and watched by an [`Observer`].
//!
//! ```
//! use wanhua_search::{Strategy, problem, solve};
//!
//! // From 1 to 100, by adding one or doubling.
//! let hundred = problem(1_u32, |&n| [(n + 1, 1), (n * 2, 1)], |_| 0_u32, |&n| n == 100);
//! let outcome = solve(hundred, Strategy::Astar)?;
//! assert_eq!(outcome.path, [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//! # Ok::<(), wanhua_search::SearchError>(())
//! ```

mod beam;
mod bidirectional;
mod bytes;
mod climb;
mod cost;
mod deepening;
mod event;
mod graph;
mod hash;
mod hash_store;
mod open;
mod options;
mod order;
mod outcome;
#[doc(hidden)]
pub mod prefetch;
mod problem;
mod queue;
mod recursive;
mod search;
mod stepper;
mod store;
mod strategy;
mod table;
mod textbook;
mod trail;

pub use cost::Cost;
pub use event::{Event, EventKind, Observer, Visit, Waiting};
pub use graph::{Bookmark, GraphSearch};
pub use hash_store::HashStore;
pub use open::{CheapestFirst, Open, OrderedBy};
pub use options::{GoalTest, Options, Repeats, Ties};
pub use outcome::{Budget, Counts, Limit, Outcome, Promise, SearchError, Status};
pub use problem::{Problem, problem};
pub use queue::RadixQueue;
pub use search::{Bound, Search, solve};
pub use stepper::Stepper;
pub use store::{Node, NodeId, Seen, Store, Way};
pub use strategy::Strategy;
pub use textbook::Textbook;
