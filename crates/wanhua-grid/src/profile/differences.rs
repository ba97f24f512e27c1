//! What some edits have changed for one class of unit.

use super::Class;
use crate::Cell;
use crate::map::Map;
use crate::map::log::{CellState, Edit, Undo};
use crate::map::rectangle::Rectangle;

/// A cell that costs a class something else than it did. A wall costs infinity.
#[derive(Clone, Copy)]
pub(crate) struct Difference {
    pub(crate) cell: Cell,
    pub(crate) was: f64,
    pub(crate) is: f64,
}

/// An edit that a later one has undone leaves none.
#[derive(Default)]
pub(crate) struct Differences {
    pub(crate) cells: Vec<Difference>,
    /// Both ends of each step that differs, and whether it may now be taken for less.
    pub(crate) steps: Vec<(Rectangle, bool)>,
    /// The start of each link that differs, and whether it is new or shorter.
    pub(crate) links: Vec<(Cell, bool)>,
}

impl Class {
    pub(crate) fn cost_of(&self, state: CellState) -> f64 {
        let price = self.prices.get(usize::from(state.kind)).copied().flatten();
        if state.is_free { price.unwrap_or(state.cost) } else { f64::INFINITY }
    }

    /// The places at which its square covers any of some cells.
    pub(crate) fn places_over(&self, cells: Rectangle) -> Rectangle {
        cells.grown(self.size as i32 - 1, 0)
    }

    /// The places from which one of its steps may depend on some cells.
    pub(crate) fn places_near(&self, cells: Rectangle) -> Rectangle {
        cells.grown(self.size as i32, 1)
    }

    /// Between the map before some edits and as it is now, unless one was too large to keep.
    pub(crate) fn differences<'a>(
        &self,
        map: &Map,
        edits: impl Iterator<Item = &'a Edit>,
    ) -> Option<Differences> {
        let (mut cells, mut steps, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for edit in edits {
            match edit.undo {
                Undo::Cells(ref states) => cells.extend(states.iter().map(|&(cell, was)| {
                    Difference { cell, was: self.cost_of(was), is: self.cost_of(map.state(cell)) }
                })),
                Undo::Steps(ref states) => steps.extend_from_slice(states),
                Undo::Link { from, to, length } => links.push((from, to, length)),
                Undo::Unknown => return None,
            }
        }
        // The sorts are stable, so the first of each is the oldest.
        cells.sort_by_key(|one| one.cell.pack());
        cells.dedup_by_key(|one| one.cell);
        cells.retain(|one| one.was != one.is);
        steps.sort_by_key(|&(from, side, _)| (from, side.index()));
        steps.dedup_by_key(|&mut (from, side, _)| (from, side));
        let steps = steps.into_iter().filter_map(|(from, side, was)| {
            let (is, ends) = (
                map.steps.state(from, side),
                Rectangle::from(from).union(from.moved(side, 1).into()),
            );
            (was != is).then_some((ends, is.is_better_in_part_than(was)))
        });
        links.sort_by_key(|&(from, to, _)| (from, to));
        links.dedup_by_key(|&mut (from, to, _)| (from, to));
        let links = links.into_iter().filter_map(|(from, to, was)| {
            let [was, is] = [was, map.links.length(from, to)].map(|one| one.unwrap_or(u64::MAX));
            (was != is).then_some((from, is < was))
        });
        Some(Differences { cells, steps: steps.collect(), links: links.collect() })
    }
}
