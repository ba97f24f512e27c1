//! Where a recorded search first differs from a strategy.

use wanhua_search::{Bound, EventKind, Repeats, Strategy};

use super::trace::Frames;
use crate::{Entry, Limits, Method, Puzzle, PuzzleError, Recording, Result, State, Text, words};

/// The first expansion at which a search differs from a strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// Which expansion it is, from 1.
    pub step: usize,
    /// What the search expanded, unless it had ended.
    pub expanded: Option<State>,
    /// What the strategy expands, unless it has ended.
    pub expected: Option<State>,
    /// Whether the strategy ranks the two alike, so that only the tie rule differs. For a search
    /// that has ended, its goal counts.
    pub is_tie: bool,
    /// The difference, in words.
    pub why: Text,
}

impl Recording {
    /// Where it first departs from a method, if it does.
    pub fn departure(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        limits: Limits,
    ) -> Result<Option<Departure>> {
        let strategy = method.options.strategy;
        let (mut frames, mut agreed) = (Frames::searching(puzzle, method, limits, 1)?, 0);
        // The node that the method expands next, or the goal that it takes, each with its step.
        let (mut expected, mut goal, mut bound) = (None, None, None);
        while let Some(frame) = frames.advance()? {
            bound = frame.bound;
            match frame.taken {
                Some((EventKind::Expanded, entry)) => {
                    if self.expanded.get(agreed) != Some(&entry.state) {
                        expected = Some((frame.step, entry));
                        break;
                    }
                    agreed += 1;
                }
                Some((EventKind::Reached, entry)) if strategy != Strategy::Bidirectional => {
                    goal = Some((frame.step, entry));
                }
                _ => {}
            }
        }
        if let Some(limit) = frames.limit().filter(|_| expected.is_none()) {
            return Err(PuzzleError::new(words::limit(limit, limits)));
        }
        drop(frames);

        // All of OPEN is needed before one step only, so the search runs again up to that.
        let waiting = |step: u64, state: State| -> Result<Option<Entry>> {
            let mut frames = Frames::searching(puzzle, method, limits, 1)?;
            while frames.advance()?.is_some_and(|frame| frame.step + 1 < step) {}
            Ok(frames.open(usize::MAX)?.into_iter().find(|entry| entry.state == state))
        };
        let is_tied = |(step, first): (u64, Entry), state| -> Result<bool> {
            Ok(waiting(step, state)?.is_some_and(|other| are_tied(strategy, &first, &other)))
        };
        // A repeat or a goal may wait in OPEN, but no tie rule expands it.
        let is_closed = |state| {
            method.options.repeats == Repeats::Expanded && self.expanded[..agreed].contains(&state)
        };
        let node = |entry: &Entry| ranked(strategy, puzzle.label(entry.state), entry);
        let (step, expanded, name) =
            (agreed + 1, self.expanded.get(agreed).copied(), method.words());
        let (why, is_tie) = match (expanded, expected) {
            (None, None) => return Ok(None),
            (None, Some(first)) => {
                let why = words::departs_short(step, name, node(&first.1));
                match self.goal {
                    Some(goal) if is_tied(first, goal)? => (words::tied_with_goal(why), true),
                    _ => (why, false),
                }
            }
            (Some(state), None) => {
                let why = words::departs_long(step, name, puzzle.label(state));
                let may_expand = !is_closed(state) && !puzzle.is_goal(state)?;
                let within = goal.filter(|(_, goal)| bound != Some(Bound::Depth(goal.depth)));
                match within {
                    Some(goal) if may_expand && is_tied(goal, state)? => {
                        (words::tied_with_goal(why), true)
                    }
                    _ => (why, false),
                }
            }
            (Some(state), Some((at, first))) => {
                let (label, expected) = (puzzle.label(state), node(&first));
                match waiting(at, state)? {
                    None => (words::departs_from_open(step, name, expected, label), false),
                    Some(_) if is_closed(state) => {
                        (words::departs_from_closed(step, name, expected, label), false)
                    }
                    Some(_) if puzzle.is_goal(state)? => {
                        (words::departs_at_goal(step, name, expected, label), false)
                    }
                    Some(other) => {
                        let why = words::departs(step, name, expected, node(&other));
                        let is_tie = are_tied(strategy, &first, &other);
                        (if is_tie { words::only_a_tie(why) } else { why }, is_tie)
                    }
                }
            }
        };
        let expected = expected.map(|(_, entry)| entry.state);
        Ok(Some(Departure { step, expanded, expected, is_tie, why }))
    }
}

/// A state's label, with what the strategy ranks its node by.
fn ranked(strategy: Strategy, label: String, entry: &Entry) -> Text {
    match strategy {
        Strategy::Dijkstra | Strategy::Bidirectional => format!("{label} (g={})", entry.g).into(),
        _ if strategy.is_informed() => format!("{label} (f={})", entry.f).into(),
        _ => words::at_depth(label, entry.depth as usize),
    }
}

fn are_tied(strategy: Strategy, one: &Entry, other: &Entry) -> bool {
    match strategy {
        Strategy::Idastar => one.depth == other.depth,
        Strategy::LocalBest | Strategy::Beam { .. } | Strategy::Rbfs => {
            (one.depth, one.f) == (other.depth, other.f)
        }
        _ => one.f == other.f,
    }
}
