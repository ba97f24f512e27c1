//! What can be asked of any puzzle.

mod audit;
mod backward;
mod best;
mod check;
mod choice;
mod compare;
mod departure;
mod order;
mod posed;
mod record;
mod review;
mod solve;
mod space;
mod spelling;
mod start;
mod stop;
mod trace;
mod tree;

pub use audit::{Audit, Inconsistency, Overestimate};
pub use best::BestSolutions;
pub use check::{Check, Illegal};
pub use choice::{Choice, Course};
pub use compare::Comparison;
pub use departure::Departure;
pub use order::OrderCheck;
pub use posed::{Bounded, Limits};
pub use record::Recording;
pub use review::Review;
pub use solve::{Claim, Method, Solution};
pub use space::Space;
pub(crate) use stop::check_stop;
pub use stop::{as_long_as, until};
pub use trace::{Entry, Frame, Frames};
pub use tree::{Branch, Growth, Tree};
