//! The latest edits, from which routes, sliced searches and live fields learn what they have missed.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cell::Direction;
use super::length::Length;
use super::rectangle::Rectangle;
use super::steps::StepState;
use crate::Cell;
use crate::bytes::{Decode, Encode};

/// The log keeps so many edits, with so many cells in all.
const MOST_EDITS: usize = 4096;
pub(super) const MOST_CELLS: usize = 1 << 15;

/// All that a map says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub(crate) struct CellState {
    pub(crate) cost: f64,
    pub(crate) kind: u8,
    pub(crate) is_free: bool,
}

#[derive(Clone, Encode, Decode)]
pub(crate) struct Edit {
    before: Version,
    /// Round its cells or steps, or round the start of its link.
    pub(crate) area: Rectangle,
    pub(crate) undo: Undo,
}

/// What was there before an edit.
#[derive(Clone, Encode, Decode)]
pub(crate) enum Undo {
    /// In reading order.
    Cells(Vec<(Cell, CellState)>),
    /// In the reading order of their starts.
    Steps(Vec<(Cell, Direction, StepState)>),
    Link {
        from: Cell,
        to: Cell,
        length: Option<Length>,
    },
    /// The edit had too many cells to keep.
    Unknown,
}

impl Undo {
    pub(crate) fn cells(&self) -> usize {
        match self {
            Undo::Cells(cells) => cells.len(),
            Undo::Steps(steps) => steps.len(),
            _ => 0,
        }
    }
}

/// One state of a map.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(crate) struct Version {
    edits: u64,
    /// It tells maps apart, and clones that have since had other edits. A snapshot holds a map with
    /// all that follows it, so there it is left out, and is then 0.
    #[borsh(skip)]
    token: u64,
}

impl Version {
    fn after(edits: u64) -> Version {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Version { edits, token: NEXT.fetch_add(1, Ordering::Relaxed) }
    }

    /// Whether it stands for a version in a log.
    #[inline]
    fn is(self, logged: Version) -> bool {
        self.edits == logged.edits && (self.token == logged.token || self.token == 0)
    }
}

#[derive(Clone, Encode, Decode)]
#[borsh(init = renew_token)]
pub(crate) struct Log {
    edits: VecDeque<Edit>,
    cells: usize,
    version: Version,
}

impl Default for Log {
    fn default() -> Log {
        Log { edits: VecDeque::new(), cells: 0, version: Version::after(0) }
    }
}

impl Log {
    #[inline]
    pub(crate) fn version(&self) -> Version {
        self.version
    }

    #[inline]
    pub(crate) fn is_current(&self, version: Version) -> bool {
        version.is(self.version)
    }

    /// The edits after a version, oldest first, unless some are no longer known.
    pub(crate) fn since(&self, version: Version) -> Option<impl Iterator<Item = &Edit> + Clone> {
        let missed = usize::try_from(self.version.edits.checked_sub(version.edits)?).ok()?;
        let first = self.edits.len().checked_sub(missed)?;
        let logged = self.edits.get(first).map_or(self.version, |edit| edit.before);
        version.is(logged).then(|| self.edits.range(first..))
    }

    fn renew_token(&mut self) {
        self.version = Version::after(self.version.edits);
    }

    pub(super) fn add(&mut self, area: Rectangle, undo: Undo) {
        self.cells += undo.cells();
        self.edits.push_back(Edit { before: self.version, area, undo });
        self.version = Version::after(self.version.edits + 1);
        while self.edits.len() > MOST_EDITS || self.cells > MOST_CELLS {
            self.cells -= self.edits.pop_front().map_or(0, |edit| edit.undo.cells());
        }
    }
}
