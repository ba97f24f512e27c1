//! Asking for memory before it is needed, since an allocation that fails ends the process.

use wanhua_grid::{Cell, Grid};

use crate::error::{FormatError, Result};

/// Refuses a layer of so many `bytes` a cell, if there is no memory for it. The grid lists the
/// `changes` before it makes any.
pub(crate) fn check_layer(grid: &Grid, bytes: usize, changes: usize) -> Result<()> {
    let listed = changes.saturating_mul(2 * size_of::<(Cell, f64)>());
    check(listed.saturating_add(bytes * grid.width() * grid.height()))
}

/// Refuses so many rules on steps, if there is no memory for them.
pub(crate) fn check_steps(grid: &Grid, steps: usize) -> Result<()> {
    /// A step is listed as it is read, as it is edited, and as it was before.
    const LISTINGS: usize = 4;
    if steps == 0 { Ok(()) } else { check_layer(grid, 8, steps.saturating_mul(LISTINGS)) }
}

/// Refuses work that needs more bytes than the system will give.
pub(crate) fn check(bytes: usize) -> Result<()> {
    const TOO_FEW_TO_ASK: usize = 1 << 22;
    if bytes < TOO_FEW_TO_ASK {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes);
    // The compiler may leave out an allocation that nothing uses.
    std::hint::black_box(&trial);
    outcome.map_err(|_| {
        FormatError::new(format!(
            "the map needs about {} MiB more memory, which cannot be had; free some, or split \
             the map",
            bytes >> 20
        ))
    })
}
