//! The operations that change the map or its index.

use wanhua_grid::{Grid, Repair};

use super::request::Location;
use super::{Reply, RequestError, Session};

impl Session {
    pub(super) fn edit(&mut self, cells: &[Location], free: bool) -> Result<Reply, RequestError> {
        let cells = self.cells(cells)?;
        self.edit_crowds(&cells, free)?;
        Ok(edited(self.level.navigator.edit(cells.into_iter().map(|cell| (cell, free)))?))
    }

    pub(super) fn set_cost(
        &mut self,
        cells: &[Location],
        cost: f64,
    ) -> Result<Reply, RequestError> {
        Grid::check_cost(cost)?;
        let cells = self.cells(cells)?;
        self.level.navigator.set_costs(cells.into_iter().map(|cell| (cell, cost)))?;
        Ok(Reply::Done { status: "ok" })
    }

    pub(super) fn set_kind(&mut self, cells: &[Location], kind: u8) -> Result<Reply, RequestError> {
        self.level.navigator.set_kinds(self.cells(cells)?.into_iter().map(|cell| (cell, kind)))?;
        Ok(Reply::Done { status: "ok" })
    }

    pub(super) fn link(
        &mut self,
        from: &Location,
        to: &Location,
        cost: Option<f64>,
    ) -> Result<Reply, RequestError> {
        self.level.navigator.link(self.cell(from)?, self.cell(to)?, cost.unwrap_or(1.0))?;
        Ok(Reply::Done { status: "ok" })
    }

    pub(super) fn unlink(&mut self, from: &Location, to: &Location) -> Result<Reply, RequestError> {
        let removed = self.level.navigator.unlink(self.cell(from)?, self.cell(to)?)?;
        Ok(Reply::Removed { status: "ok", removed })
    }

    pub(super) fn repair(&mut self, steps: Option<u64>) -> Reply {
        edited(self.level.navigator.repair(steps.unwrap_or(u64::MAX)))
    }

    pub(super) fn prepare(&mut self) -> Reply {
        self.level.navigator.prepare();
        Reply::Prepared { status: "ok", index_bytes: self.level.navigator.index_bytes() }
    }
}

fn edited(repair: Repair) -> Reply {
    Reply::Edited { status: "ok", pending: repair == Repair::Pending }
}
