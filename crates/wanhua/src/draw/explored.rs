//! What a search explored: the best path that it knew to each cell.

use wanhua_grid::{Cell, CellEvent, Grid, GridError, Path, Query, Searcher};
use wanhua_search::{Budget, EventKind, Limit, Status};

use super::blocks::Blocks;

/// The cheapest step by which a search entered a block.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The cost from the start.
    pub(super) distance: f64,
    /// The block that the step left.
    pub(super) parent: usize,
}

/// Runs the search as far as it went for `path`, and returns the branch into each block that it
/// reached.
pub(super) fn explore(
    grid: &Grid,
    query: &Query,
    path: &Path,
    blocks: Blocks,
) -> Result<Vec<Option<Branch>>, GridError> {
    let mut tree = vec![None; blocks.count()];
    let mut watch = |event: CellEvent<'_>| {
        if matches!(event.kind, EventKind::Opened | EventKind::Improved | EventKind::Reopened) {
            graft(&mut tree, grid, blocks, event);
        }
    };
    let mut searcher = Searcher::new();
    let mut search = searcher.start(grid, query)?;
    if matches!(path.status, Status::Stopped(Limit::Steps | Limit::Time)) {
        // Only the answer tells where a sliced or interrupted search stands. A step may expand nothing.
        let mut left = path.counts.expanded;
        while left > 0 {
            let so_far = search.run_watched(Budget::steps(left), &mut watch)?;
            let goes_on = so_far.status == Status::Stopped(Limit::Steps);
            left = if goes_on {
                path.counts.expanded.saturating_sub(so_far.counts.expanded)
            } else {
                0
            };
        }
    } else {
        search.run_watched(query.budget, watch)?;
    }
    Ok(tree)
}

/// Adds a path from its far end back, a cell at a time, since a jump passes many.
fn graft(tree: &mut [Option<Branch>], grid: &Grid, blocks: Blocks, event: CellEvent<'_>) {
    let (mut cell, mut distance) = (event.cell, event.g);
    for &turn in event.way.iter().rev() {
        let (dx, dy) = ((turn.x - cell.x).signum(), (turn.y - cell.y).signum());
        let (across, down) = (turn.x.abs_diff(cell.x), turn.y.abs_diff(cell.y));
        // No search jumps over hexagons, so what is more than a step there is a link.
        let is_in_line = if grid.lattice().is_hexagonal() {
            grid.lattice().steps(cell, turn) == 1
        } else {
            across == down || across == 0 || down == 0
        };
        while cell != turn {
            let before = Cell::new(cell.x + dx, cell.y + dy);
            // A link has no cells between its ends, so a new tree begins at its far one.
            let is_step = is_in_line && grid.can_step(before, cell);
            let parent = blocks.block_of(if is_step { before } else { cell });
            let known = &mut tree[blocks.block_of(cell)];
            if known.is_none_or(|known| distance < known.distance) {
                *known = Some(Branch { distance, parent });
            }
            if !is_step {
                return;
            }
            distance -= f64::from(dx * dx + dy * dy).sqrt();
            cell = before;
        }
    }
}
