//! What changes the map or its index.

use wanhua::Repair;
use wasm_bindgen::prelude::*;

use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// Makes cells free or walls, for the crowd too. Says whether repair is left.
    pub fn edit(&mut self, points: &[f64], free: bool) -> Result<bool> {
        let cells = self.cells(points)?;
        if self.crowd.is_some() {
            self.with_crowd(|crowd| if free { crowd.open(&cells) } else { crowd.block(&cells) })?;
        }
        Ok(self.level.navigator.edit(cells.into_iter().map(|cell| (cell, free)))?
            == Repair::Pending)
    }

    /// Gives cells a cost.
    pub fn set_cost(&mut self, points: &[f64], cost: f64) -> Result {
        let cells = self.cells(points)?;
        Ok(self.level.navigator.set_costs(cells.into_iter().map(|cell| (cell, cost)))?)
    }

    /// Gives cells a kind.
    pub fn set_kind(&mut self, points: &[f64], kind: u8) -> Result {
        let cells = self.cells(points)?;
        Ok(self.level.navigator.set_kinds(cells.into_iter().map(|cell| (cell, kind)))?)
    }

    /// Adds a one-way move.
    pub fn link(&mut self, x: f64, y: f64, to_x: f64, to_y: f64, cost: f64) -> Result {
        let (from, to) = (self.cell(x, y)?, self.cell(to_x, to_y)?);
        Ok(self.level.navigator.link(from, to, cost)?)
    }

    /// Removes one, and says whether it was there.
    pub fn unlink(&mut self, x: f64, y: f64, to_x: f64, to_y: f64) -> Result<bool> {
        let (from, to) = (self.cell(x, y)?, self.cell(to_x, to_y)?);
        Ok(self.level.navigator.unlink(from, to)?)
    }

    /// Builds the index.
    pub fn prepare(&mut self) {
        self.level.navigator.prepare();
    }

    /// Does about so many steps of repair, and says whether any is left.
    pub fn repair(&mut self, steps: f64) -> bool {
        self.level.navigator.repair(steps as u64) == Repair::Pending
    }

    /// Caps the repair that an edit does.
    pub fn set_repair_steps(&mut self, steps: f64) {
        self.level.navigator.set_repair_steps(steps.is_finite().then_some(steps as u64));
    }

    /// Caps the next index.
    pub fn set_memory_cap(&mut self, bytes: f64) {
        self.level.navigator.set_memory_cap(bytes as usize);
    }

    /// Whether `prepare` has been called.
    pub fn is_prepared(&self) -> bool {
        self.level.navigator.is_prepared()
    }

    /// The memory that the index holds.
    pub fn index_bytes(&self) -> usize {
        self.level.navigator.index_bytes()
    }
}
