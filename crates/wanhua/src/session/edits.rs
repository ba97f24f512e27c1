//! The operations that change the map or its index.

use wanhua_grid::Repair;

use super::request::Location;
use super::{Reply, RequestError, Session};

impl Session {
    pub(super) fn edit(&mut self, cells: &[Location], free: bool) -> Result<Reply, RequestError> {
        let edits = self.cells(cells)?.into_iter().map(|cell| (cell, free));
        Ok(edited(self.navigator.edit(edits)?))
    }

    pub(super) fn repair(&mut self, steps: Option<u64>) -> Reply {
        edited(self.navigator.repair(steps.unwrap_or(u64::MAX)))
    }

    pub(super) fn prepare(&mut self) -> Reply {
        self.navigator.prepare();
        Reply::Prepared { status: "ok", index_bytes: self.navigator.index_bytes() }
    }
}

fn edited(repair: Repair) -> Reply {
    Reply::Edited { status: "ok", pending: repair == Repair::Pending }
}
