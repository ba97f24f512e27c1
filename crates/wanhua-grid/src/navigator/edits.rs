//! The edits, and the repair that keeps labels and indexes true to them.

use super::Navigator;
#[cfg(doc)]
use crate::Grid;
use crate::map::Changes;
use crate::work::Work;
use crate::{Cell, GridError, IndexState, Repair};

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

    /// Makes each cell free (`true`) or a wall (`false`), in order, and repairs labels and indexes.
    /// If any cell is outside the map, nothing changes.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, bool)>,
    ) -> Result<Repair, GridError> {
        let changes = self.grid.set_free(edits)?;
        Ok(self.follow(&changes))
    }

    /// See [`Grid::set_costs`]. Like every edit, it repairs the indexes as far as the cap goes.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = (impl Into<Cell>, f64)>,
    ) -> Result<(), GridError> {
        let changes = self.grid.apply(|map| map.set_costs(costs))?;
        self.follow(&changes);
        Ok(())
    }

    /// See [`Grid::set_kinds`].
    pub fn set_kinds(
        &mut self,
        kinds: impl IntoIterator<Item = (impl Into<Cell>, u8)>,
    ) -> Result<(), GridError> {
        let changes = self.grid.apply(|map| map.set_kinds(kinds))?;
        self.follow(&changes);
        Ok(())
    }

    /// See [`Grid::link`].
    pub fn link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        cost: f64,
    ) -> Result<(), GridError> {
        let changes = self.grid.apply(|map| map.set_link(from, to, Some(cost)))?;
        self.follow(&changes);
        Ok(())
    }

    /// See [`Grid::unlink`].
    pub fn unlink(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, GridError> {
        let changes = self.grid.apply(|map| map.set_link(from, to, None))?;
        self.follow(&changes);
        Ok(changes.link.is_some())
    }

    /// Caps the repair that an edit does before it returns; `None`, the default, lifts the cap.
    /// Until the rest is done, a search may answer.
    pub fn set_repair_steps(&mut self, steps: Option<u64>) {
        self.grid.set_repair_steps(steps);
    }

    /// The cap on an edit's repair, if there is one.
    pub fn repair_steps(&self) -> Option<u64> {
        self.grid.repair_steps
    }

    /// Whether capped edits have left work for [`repair`](Navigator::repair).
    pub fn is_repair_pending(&self) -> bool {
        !self.grid.is_repaired() || !self.prepared.is_repaired(&self.grid.map)
    }

    /// Whether some of that work keeps an index from answering, or from using its landmarks.
    pub fn is_repair_urgent(&self) -> bool {
        self.indexes().any(|index| index.state == IndexState::Pending)
            || self.prepared.has_unsound_landmarks()
    }

    /// Does up to about `steps` of the repair that capped edits have left.
    pub fn repair(&mut self, steps: u64) -> Repair {
        self.repair_within(&mut Work::capped(Some(steps)))
    }

    /// [`Navigator::repair`], which returns the steps that it took.
    pub fn repair_counted(&mut self, steps: u64) -> u64 {
        let work = &mut Work::capped(Some(steps));
        self.repair_within(work);
        work.spent()
    }

    pub(super) fn follow(&mut self, changes: &Changes) -> Repair {
        self.prepared.notice(&self.grid.map, changes);
        self.repair_within(&mut Work::capped(self.grid.repair_steps))
    }

    pub(super) fn repair_within(&mut self, work: &mut Work<'_>) -> Repair {
        self.grid.repair_within(work);
        self.prepared.repair(&self.grid.map, work);
        Repair::done_if(!self.is_repair_pending())
    }
}
