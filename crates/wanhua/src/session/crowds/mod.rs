//! The operations on crowds.

use super::{Outcome, Session};

/// What a session keeps of crowds between requests.
#[derive(Debug, Default)]
pub(super) struct Crowds {}

impl Session {
    pub(super) fn crowd_op(&mut self, _request: &str) -> Outcome {
        Err(format!("{:?} has no such operation", self.crowds).into())
    }
}
