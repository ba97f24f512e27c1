//! The edits, and the repair that keeps labels and index true to them.

use super::Navigator;
#[cfg(doc)]
use crate::Grid;
use crate::work::Allowance;
use crate::{Cell, GridError, Repair};

impl Navigator {
    /// Makes these cells walls. See [`Navigator::edit`].
    pub fn block(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, false)))
    }

    /// Makes these cells free. See [`Navigator::edit`].
    pub fn open(
        &mut self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Repair, GridError> {
        self.edit(cells.into_iter().map(|cell| (cell, true)))
    }

    /// Makes each cell free (`true`) or a wall (`false`), in order, and repairs labels and index.
    /// If any cell is outside the map, nothing changes.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Repair, GridError> {
        let flipped = self.grid.apply(edits)?;
        if let Some(index) = &mut self.index {
            index.notice(&self.grid.walls, &flipped);
        }
        Ok(self.repair_within(Allowance::new(self.grid.repair_steps)))
    }

    /// See [`Grid::set_costs`]. While any cell costs other than 1, A* answers in place of the index.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
    ) -> Result<(), GridError> {
        self.grid.set_costs(costs)
    }

    /// See [`Grid::set_kinds`].
    pub fn set_kinds(
        &mut self,
        kinds: impl IntoIterator<Item = (impl Into<Cell>, u8)>,
    ) -> Result<(), GridError> {
        self.grid.set_kinds(kinds)
    }

    /// See [`Grid::link`]. While there are links, a search answers in place of the index.
    pub fn link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        self.grid.link(from, to, cost)
    }

    /// See [`Grid::unlink`].
    pub fn unlink(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        self.grid.unlink(from, to)
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    /// Until the rest is done, jump point search answers.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.grid.set_repair_steps(steps);
    }

    /// The cap on an edit's repair, if there is one.
    pub fn repair_steps(&self) -> Option<u64> {
        self.grid.repair_steps
    }

    /// Whether capped edits have left work for [`repair`](Navigator::repair).
    pub fn is_repair_pending(&self) -> bool {
        !self.grid.labels().is_exact()
            || self.index.as_ref().is_some_and(|index| !index.is_repaired())
    }

    /// Does up to about `steps` of the repair that capped edits have left.
    pub fn repair(&mut self, steps: u64) -> Repair {
        self.repair_within(Allowance::new(Some(steps)))
    }

    fn repair_within(&mut self, mut allowance: Allowance) -> Repair {
        let labels = self.grid.repair_within(&mut allowance);
        match self.index.as_mut().map(|index| index.repair(&self.grid.walls, &mut allowance)) {
            Some(Ok(false)) => return Repair::Pending,
            Some(Err(_)) => self.index = None,
            _ => {}
        }
        labels
    }
}
