//! The operations on puzzles.

use super::{Outcome, Session};

/// What a session keeps of puzzles between requests.
#[derive(Debug, Default)]
pub(super) struct Puzzles {}

impl Session {
    pub(super) fn puzzle_op(&mut self, _request: &str) -> Outcome {
        Err(format!("{:?} has no such operation", self.puzzles).into())
    }
}
