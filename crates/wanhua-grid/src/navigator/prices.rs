//! What each kind of work costs in steps of repair, so that equal budgets take about equal times.

use wanhua_search::Status;

use crate::{Engine, Path};

/// A step takes as long as so many cells of a flood.
pub(super) const CELLS_A_STEP: u64 = 5;

/// Beginning a search, reading a path from a field, and beginning a field.
const SEARCH: u64 = 32;
pub(super) const READING: u64 = 16;
const FIELD: u64 = 512;

/// What a search spends on learning for others, and what one is expected to cost in all once it has.
const LEARNING: u64 = 96;
pub(super) const LEARNED_SEARCH: u64 = 200;

/// To find where a partial path ends takes a look round, which expands nothing.
const LOOKING_ROUND: u64 = 1000;

/// A mending is expected to cost a whole field's steps divided by this.
pub(super) const MENDINGS_A_FIELD: u64 = 16;

/// Clearing a cell of a field, or seeding it, takes as long as so many cells of its flood.
pub(super) const CELLS_A_MENDED: usize = 3;

/// So many cells are wiped, or looked at for links, in the time of one that is flooded.
pub(super) const WIPED_A_CELL: usize = 64;
pub(super) const FOLLOWED_A_CELL: usize = 4;

/// A search, or a slice of it, that expanded so many nodes.
pub(super) fn of_search(path: &Path, expanded: u64, goals: usize) -> u64 {
    let nodes = match path.engine {
        Engine::Flood => expanded / CELLS_A_STEP,
        Engine::Jps => 4 * expanded,
        _ => expanded + expanded / 4,
    };
    SEARCH + nodes + (path.waypoints.len() + goals) as u64 / 2 + looking_round(path)
}

fn looking_round(path: &Path) -> u64 {
    if path.status == Status::Partial { LOOKING_ROUND } else { 0 }
}

/// A search of the index that others learn from. The first takes memory, and finds nothing in the cache.
pub(super) fn of_learning(path: &Path, goals: usize, is_first: bool) -> u64 {
    let nodes = path.counts.expanded * if is_first { 2 } else { 1 };
    LEARNING + nodes + (path.waypoints.len() / 4 + goals / 2) as u64 + looking_round(path)
}

/// A whole field over so many cells.
pub(super) fn of_field(cells: usize) -> u64 {
    FIELD + cells as u64 / CELLS_A_STEP
}

/// A cell of a flood whose arcs are not stored, but worked out from the unit's square, in cells.
pub(super) fn of_unstored_cell(size: u32) -> usize {
    3 + size.pow(2) as usize / 3
}
