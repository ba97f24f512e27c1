//! The order of expansion, and marking a person's own.

use wanhua_search::{EventKind, Limit, Strategy};

use super::spelling::Written;
use crate::{Frame, Limits, Method, Puzzle, PuzzleError, Result, State, Text, words};

/// How a person's order of expansion compares with a search's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderCheck {
    /// The states of its steps, up to the first that is wrong.
    pub right: Vec<State>,
    /// What is wrong with the next step, unless all is right.
    pub wrong: Option<Text>,
    /// The state that the search takes at the wrong step, unless it has ended.
    pub expected: Option<State>,
}

impl OrderCheck {
    /// That it is right, or what is wrong, in a sentence.
    pub fn verdict(&self) -> Text {
        self.wrong.clone().unwrap_or_else(words::order_right)
    }
}

impl Puzzle {
    /// Shows `watch` each state that a search takes from OPEN, but for repeats that it drops, and
    /// whether that is the goal at which it ends. It stops early if `watch` returns false. The
    /// answer is the limit that stopped it, if one did.
    pub fn order(
        &self,
        method: &Method,
        limits: Limits,
        mut watch: impl FnMut(State, bool) -> bool,
    ) -> Result<Option<Limit>> {
        let ends_at_goal = method.options.strategy != Strategy::Bidirectional;
        let mut frames = self.frames(method, limits, 1)?;
        while let Some(Frame { taken, successors, .. }) = frames.advance()? {
            let goal = successors.iter().find(|(kind, _)| *kind == EventKind::Reached);
            let goes_on = taken.iter().chain(goal).all(|&(kind, entry)| match kind {
                EventKind::Discarded => true,
                EventKind::Reached => !ends_at_goal || watch(entry.state, true),
                _ => watch(entry.state, false),
            });
            if !goes_on {
                return Ok(None);
            }
        }
        Ok(frames.limit())
    }

    /// Marks an order of expansion. The goal at its end may be left out. States stand on lines of
    /// their own or between semicolons or commas, and a graph's also between arrows or spaces. The
    /// list and each state may be in brackets or quotes. It is an error if a limit comes first.
    pub fn check_order(&self, method: &Method, answer: &str, limits: Limits) -> Result<OrderCheck> {
        let written = Written::new(self, answer);
        let mark = |minds_case| {
            let spelling = |state, rest: &_| written.spelling(state, rest, minds_case);
            self.mark(method, limits, &written.pieces, spelling, |rest| written.next(rest))
        };
        // A program's labels are known only once the search has met them.
        let check = mark(false);
        if self.rules.minds_case() { mark(true) } else { check }
    }

    /// [`Puzzle::check_order`] of the states themselves.
    pub fn check_order_of(
        &self,
        method: &Method,
        states: &[State],
        limits: Limits,
    ) -> Result<OrderCheck> {
        let is_next = |state, rest: &[State]| rest.starts_with(&[state]).then_some(1);
        self.mark(method, limits, states, is_next, |rest| rest.first().map(|&one| self.label(one)))
    }

    /// `spelling` says how many parts of the answer, from the first that is left, mean a state.
    fn mark<T>(
        &self,
        method: &Method,
        limits: Limits,
        mut rest: &[T],
        spelling: impl Fn(State, &[T]) -> Option<usize>,
        next: impl Fn(&[T]) -> Option<String>,
    ) -> Result<OrderCheck> {
        let (mut right, mut expected) = (Vec::new(), None);
        let limit = self.order(method, limits, |state, is_goal| {
            match spelling(state, rest) {
                Some(length) => {
                    rest = &rest[length..];
                    right.push(state);
                }
                None if is_goal && rest.is_empty() => {}
                None => expected = Some(state),
            }
            expected.is_none()
        })?;
        let step = right.len() + 1;
        let wrong = match (next(rest), expected.map(|state| self.label(state)), limit) {
            (None, None, None) => None,
            (None, Some(label), _) => Some(words::order_short(step, label)),
            (Some(text), None, None) => Some(words::order_long(step, text)),
            (_, None, Some(limit)) => {
                return Err(PuzzleError::new(words::limit(limit, limits)));
            }
            (Some(text), Some(label), _) => Some(words::order_wrong(step, text, label)),
        };
        Ok(OrderCheck { right, wrong, expected })
    }
}
