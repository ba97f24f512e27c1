//! All that is said of a search that someone else wrote.

use wanhua_search::{GoalTest, Options};

use crate::{Check, Departure, Limits, Method, Move, Puzzle, Recording, Result, Text, Tree, words};

/// A recorded search beside a method, and its answer beside the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// What the search did.
    pub recording: Recording,
    /// The method that it was to follow.
    pub method: Method,
    /// Where it first departs from that.
    pub departure: Option<Departure>,
    /// The other goal test, if the search departs from the method in that alone.
    pub goal_test: Option<GoalTest>,
    /// What its answer comes to, if it gave one.
    pub answer: Option<Check>,
}

impl Puzzle {
    /// Holds a recorded search to a method.
    pub fn review(
        &self,
        mut recording: Recording,
        answer: Option<Check>,
        method: Method,
        limits: Limits,
    ) -> Result<Review> {
        // A search may go on past the goal of its answer, or find that by a test of its own.
        if let Some(check) = answer.as_ref().filter(|check| check.solved.is_some()) {
            recording.goal = Some(check.moves.last().map_or(self.start(), |step| step.to));
        }
        let departure = recording.departure(self, &method, limits)?;
        let other = match method.options.goal_test {
            GoalTest::Expansion => GoalTest::Generation,
            GoalTest::Generation => GoalTest::Expansion,
        };
        let options = Options { goal_test: other, ..method.options };
        let is_cause = departure.is_some()
            && options.adapted() == options
            && recording.departure(self, &Method { options, ..method.clone() }, limits) == Ok(None);
        Ok(Review { recording, method, departure, goal_test: is_cause.then_some(other), answer })
    }
}

impl Review {
    /// Whether the search follows the method and what its answer comes to, in sentences.
    pub fn verdict(&self) -> Vec<Text> {
        let order = match &self.departure {
            Some(departure) => departure.why.clone(),
            None => words::agrees(self.method.words(), self.recording.expanded.len()),
        };
        let answer = self.answer.as_ref().map_or_else(|| vec![words::no_answer()], Check::verdict);
        let cause = self.goal_test.map(|test| match test {
            GoalTest::Expansion => words::tests_on_expansion(),
            GoalTest::Generation => words::tests_on_generation(),
        });
        [order].into_iter().chain(cause).chain(answer).collect()
    }

    /// See [`Recording::tree`].
    pub fn tree(&self, puzzle: &Puzzle, most: usize) -> Result<Tree> {
        let moves: &[Move] = self.answer.as_ref().map_or(&[], |check| &check.moves);
        self.recording.tree(puzzle, &self.method, moves, most)
    }
}
