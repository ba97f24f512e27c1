//! Beginning in another state.

use std::sync::Arc;

use wanhua_search::{Event, EventKind, Search, Stepper, Strategy};

use super::posed::{Goals, Posed};
use crate::words::mistakes;
use crate::{Amount, Heuristic, Puzzle, PuzzleError, Result, State};

/// The most states among which a start is looked for.
const MOST_STATES: usize = 1_000_000;

impl Puzzle {
    /// The same puzzle, from the state that has this [`Puzzle::label`]. Moves must lead to that
    /// state from the start, which shows that it is legal and that the heuristics hold there.
    /// Sliding tiles take any board of their size.
    pub fn starting_at(mut self, label: &str) -> Result<Puzzle> {
        if let Some(tiles) = &self.tiles {
            let tiles = Arc::new(tiles.starting_at(label.parse()?)?);
            (self.rules, self.tiles) = (tiles.clone(), Some(tiles));
            return Ok(self);
        }
        let (wanted, mut found) = (parts(label), None);
        let posed = Posed::new(&self, Heuristic::zero(), Goals::AreIgnored);
        let mut search = Search::new(&posed, Strategy::Bfs)?;
        let mut is_over = false;
        while found.is_none() && !is_over && search.nodes_held() <= MOST_STATES {
            let mut look = |Event { kind, node, .. }: Event<State, Amount>| {
                if kind == EventKind::Expanded && parts(&self.label(*node.state)) == wanted {
                    found = Some(*node.state);
                }
            };
            is_over = search.step_observed(&mut look)?.is_some();
            posed.mistake.check()?;
        }
        if found.is_none() {
            let own = self.label(self.start());
            return Err(PuzzleError::new(match is_over {
                true => mistakes::no_such_start(label, own),
                false => mistakes::start_too_far(label, MOST_STATES, own),
            }));
        }
        drop(search);
        self.other_start = found;
        Ok(self)
    }
}

/// The words of a label. Values that are named may come in any order.
pub(super) fn parts(label: &str) -> Vec<String> {
    let sides: Vec<_> = label.split('=').map(str::trim).collect();
    let label = sides.join("=");
    let words = label.split(|c: char| c.is_whitespace() || ",，{}()".contains(c));
    let mut parts: Vec<_> = words.filter(|word| !word.is_empty()).map(String::from).collect();
    if parts.iter().all(|part| part.contains('=')) {
        parts.sort();
    }
    parts
}
