//! A search's events, recorded so that they can be played forwards and backwards.

use std::ops::Range;

use serde::Serialize;
use wanhua_grid::{Algorithm, CellEvent, Grid, Query, Searcher};
use wanhua_search::{Budget, EventKind, Limit, Strategy};

use super::{check_whole, pack};
use crate::session::{PathReply, Result};
use crate::{Options, World};

/// The most events that a session records of one search. It runs on to its answer unrecorded.
pub(super) const MAX_EVENTS: usize = 2_000_000;
/// The most events in one reply.
const SLICE: usize = 1 << 15;
/// Most successors are discarded. On a map of more cells than this, those events are left out.
const SMALL_MAP: usize = 128 * 128;
/// A search asks whether to go on after so many steps.
const STEPS_UNASKED: u64 = 1 << 14;
const NONE: i32 = -1;

/// What an event does. The numbers are those of the messages.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Begun = 0,
    Opened = 1,
    Improved = 2,
    Reopened = 3,
    Expanded = 4,
    LeftAtBound = 5,
    Reached = 6,
    Discarded = 7,
    BeyondBound = 8,
}

impl Kind {
    fn of(event: &CellEvent<'_>) -> Kind {
        match event.kind {
            EventKind::Restarted => Kind::Begun,
            EventKind::Opened => Kind::Opened,
            EventKind::Improved => Kind::Improved,
            EventKind::Reopened => Kind::Reopened,
            EventKind::Expanded => Kind::Expanded,
            EventKind::CutOff if event.way.is_empty() => Kind::LeftAtBound,
            EventKind::CutOff => Kind::BeyondBound,
            EventKind::Reached => Kind::Reached,
            EventKind::Discarded => Kind::Discarded,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    kind: Kind,
    cell: i32,
    parent: i32,
    g: f32,
    h: f32,
}

/// The events of one search, in order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    entries: Vec<Entry>,
}

/// What is known of a recorded search, apart from its events.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct Traced {
    /// Its answer, which does not depend on how much was recorded.
    #[serde(flatten)]
    pub answer: PathReply,
    /// The number of events recorded.
    pub events: usize,
    /// Whether there were more.
    pub truncated: bool,
    /// Which loop ran: `graph`, `deepening` or `climb`.
    pub routine: &'static str,
    /// OPEN's order, ties aside: the weights of g, h and the time of entry in a sum, least first.
    pub order: [f64; 3],
}

/// Events as columns, each base64 of little-endian numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct Events {
    /// `u8`: begun, opened, improved, reopened, expanded, left at the bound, reached, discarded or
    /// beyond the bound, from 0.
    pub kinds: String,
    /// `i32`: the cell's number in reading order.
    pub cells: String,
    /// `i32`: the number of the event in which the node's parent was expanded, or −1.
    pub parents: String,
    /// `f32`: the cost from the start.
    pub g: String,
    /// `f32`: the guess at the rest.
    pub h: String,
}

impl Trace {
    /// As many as one reply holds.
    pub(super) fn slice(&self, from: usize) -> Events {
        self.events(from..from.saturating_add(SLICE))
    }

    /// Those of its events that lie in a range.
    pub fn events(&self, range: Range<usize>) -> Events {
        let entries = || self.entries.iter().skip(range.start).take(range.len());
        Events {
            kinds: pack(entries().map(|entry| [entry.kind as u8])),
            cells: pack(entries().map(|entry| entry.cell.to_le_bytes())),
            parents: pack(entries().map(|entry| entry.parent.to_le_bytes())),
            g: pack(entries().map(|entry| entry.g.to_le_bytes())),
            h: pack(entries().map(|entry| entry.h.to_le_bytes())),
        }
    }
}

/// Finds each node's parent. A search names it only as the node enters OPEN, and a deepening search
/// may have one cell there several times, so each cell has a stack of its entries.
struct Recorder {
    entries: Vec<Entry>,
    width: i32,
    /// For each cell, the event of its latest entry that is still in OPEN.
    top: Vec<i32>,
    /// For each event, what `top` held before it.
    below: Vec<i32>,
    expanding: i32,
}

impl Recorder {
    fn new(grid: &Grid) -> Recorder {
        let (width, top) = (grid.width() as i32, vec![NONE; grid.width() * grid.height()]);
        Recorder { entries: Vec::new(), width, top, below: Vec::new(), expanding: NONE }
    }

    fn note(&mut self, kind: Kind, event: &CellEvent<'_>) {
        let (now, cell) = (self.entries.len() as i32, event.cell.y * self.width + event.cell.x);
        let top = &mut self.top[cell as usize];
        self.below.push(*top);
        let mut parent = if event.way.is_empty() { NONE } else { self.expanding };
        match kind {
            Kind::Begun | Kind::Opened | Kind::Improved | Kind::Reopened => *top = now,
            Kind::Expanded | Kind::LeftAtBound | Kind::Reached => {
                if let Ok(entered) = usize::try_from(*top) {
                    (parent, *top) = (self.entries[entered].parent, self.below[entered]);
                }
                self.expanding = now;
            }
            Kind::Discarded | Kind::BeyondBound => {}
        }
        self.entries.push(Entry { kind, cell, parent, g: event.g as f32, h: event.h as f32 });
    }
}

/// Runs a query, and records up to `most` events. The index's answers have none. With
/// `in_cells`, its path is in cells even if the map was read for pixels.
pub fn trace(world: &World, query: &Query, most: usize, in_cells: bool) -> Result<(Traced, Trace)> {
    let grid = world.grid();
    check_whole(grid.width(), grid.height())?;
    let keeps_discards = grid.width() * grid.height() <= SMALL_MAP;
    let (mut recorder, mut truncated) = (Recorder::new(grid), false);
    let mut watch = |event: CellEvent<'_>| {
        let kind = Kind::of(&event);
        if kind == Kind::Discarded && !keeps_discards {
            return;
        }
        // No search announces that its start is in OPEN.
        if recorder.entries.is_empty() && most > 0 {
            recorder.note(Kind::Begun, &event);
        }
        if recorder.entries.len() < most {
            recorder.note(kind, &event);
        } else {
            truncated = true;
        }
    };
    let path = match query.algorithm {
        Algorithm::Navigator => world.find(query, usize::MAX)?,
        _ => {
            let (mut searcher, mut left, go_on) =
                (Searcher::new(), query.budget.steps, world.go_on());
            let mut search = searcher.start(grid, query)?;
            loop {
                let steps = left.min(STEPS_UNASKED);
                left -= steps;
                let path = search.run_watched(Budget { steps, ..query.budget }, &mut watch)?;
                if left == 0 || path.limit() != Some(Limit::Steps) {
                    break path;
                }
                if !go_on() {
                    return Err(crate::Error::Interrupted.into());
                }
            }
        }
    };
    let mut answer = world.answer(query, path, &Options::new())?;
    answer.frame.in_pixels &= !in_cells;
    let (answer, events) = (PathReply::from(&answer), recorder.entries.len());
    let (routine, order) = describe(query.algorithm);
    let traced = Traced { answer, events, truncated, routine, order };
    Ok((traced, Trace { entries: recorder.entries }))
}

fn describe(algorithm: Algorithm) -> (&'static str, [f64; 3]) {
    const NEWEST_FIRST: [f64; 3] = [0.0, 0.0, -1.0];
    let strategy =
        if let Algorithm::Strategy(strategy) = algorithm { strategy } else { Strategy::Astar };
    match strategy {
        Strategy::Iddfs | Strategy::Idastar | Strategy::Rbfs => ("deepening", NEWEST_FIRST),
        Strategy::HillClimb => ("climb", NEWEST_FIRST),
        Strategy::Dfs | Strategy::BoundedDfs { .. } | Strategy::LocalBest => {
            ("graph", NEWEST_FIRST)
        }
        Strategy::Bfs | Strategy::Beam { .. } => ("graph", [0.0, 0.0, 1.0]),
        Strategy::Dijkstra | Strategy::Bidirectional => ("graph", [1.0, 0.0, 0.0]),
        Strategy::Greedy => ("graph", [0.0, 1.0, 0.0]),
        Strategy::Astar => ("graph", [1.0, 1.0, 0.0]),
        Strategy::WeightedAstar { weight } => ("graph", [1.0, weight, 0.0]),
    }
}
