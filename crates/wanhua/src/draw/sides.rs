//! The rules on steps, as a drawing tells them apart.

use std::collections::HashSet;

use wanhua_grid::{Cell, Grid, StepRule};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// Neither step is allowed.
    Wall,
    /// Only this step is.
    OneWay,
    /// This step costs more.
    Cost,
}

/// The steps to mark. A thin wall is given once.
pub(super) fn marks(grid: &Grid) -> impl Iterator<Item = (Cell, Cell, Mark)> {
    let blocked = grid.step_rules().filter(|rule| rule.is_blocked);
    let blocked: HashSet<_> = blocked.map(|rule| (rule.from, rule.to)).collect();
    grid.step_rules().filter_map(move |StepRule { from, to, is_blocked, .. }| {
        match (is_blocked, blocked.contains(&(to, from))) {
            (false, _) => Some((from, to, Mark::Cost)),
            (true, false) => Some((to, from, Mark::OneWay)),
            (true, true) => ((from.y, from.x) < (to.y, to.x)).then_some((from, to, Mark::Wall)),
        }
    })
}
