//! The cells within a movement budget.

use std::cell::Cell as Flag;

use wanhua_search::{Budget, Event, EventKind, Status};

use super::Searcher;
use super::store::Spot;
use crate::engine::Engine;
use crate::length::{self, Length};
use crate::{Cell, Grid, GridError, Unit};

/// Costs are rounded step by step, so a sum such as 3 × 0.1 may pass its budget by a hair.
const SLACK: f64 = 1e-6;

impl Searcher {
    /// Every cell that a unit can reach for at most `budget`, with its cost, the cheapest first.
    /// There is none if it cannot stand on `from`.
    pub fn range(
        &mut self,
        grid: &Grid,
        from: impl Into<Cell>,
        budget: f64,
        unit: &Unit,
    ) -> Result<Vec<(Cell, f64)>, GridError> {
        if budget.is_nan() || budget < 0.0 {
            return Err(GridError::Negative { what: "a movement budget", value: budget });
        }
        self.plan.set_aimless(grid, from.into(), unit)?;
        self.memory.reset(grid);
        let errand = self.plan.errand(grid);
        let (mut cells, is_past) = (Vec::new(), Flag::new(!errand.ground.is_free(errand.from)));
        let mut gather = |event: Event<'_, Spot, Length>| match length::to_cost(event.node.g) {
            _ if event.kind != EventKind::Expanded => {}
            cost if cost <= budget + SLACK => cells.push((event.node.state.cell, cost)),
            _ => is_past.set(true),
        };
        while !is_past.get() {
            let slice = self.memory.run(Engine::Astar, errand, Budget::steps(8), &mut gather)?;
            is_past.set(is_past.get() || slice.status == Status::Unreachable);
        }
        Ok(cells)
    }
}
