//! The operations that change nothing.

use wanhua_grid::{Cell, Path};
use wanhua_search::{Promise, Status};

use super::request::{Ends, PathRequest};
use super::{Answer, Info, PROTOCOL, QueryOptions, Reply, RequestError, Session};

impl Session {
    /// A path of this map as users see it, with every cell of the way if `cells` is set.
    pub fn answer(&self, path: &Path, cells: bool) -> Answer {
        Answer {
            status: path.status.into(),
            limit: if let Status::Stopped(limit) = path.status { Some(limit.into()) } else { None },
            cost: path.cost,
            waypoints: path.waypoints.iter().map(|cell| self.show(cell)).collect(),
            cells: cells.then(|| path.cells().map(|cell| self.show(cell)).collect()),
            promise: path.promise.into(),
            within: if let Promise::Within(factor) = path.promise { Some(factor) } else { None },
            expanded: path.counts.expanded,
            generated: path.counts.generated,
        }
    }

    /// What there is to say of the map as it is now.
    pub fn info(&self) -> Info {
        let grid = self.navigator.grid();
        let show_all = |cells: &[Cell]| cells.iter().map(|cell| self.show(cell)).collect();
        let (least, most) = self.frame.bounds(grid);
        Info {
            width: grid.width(),
            height: grid.height(),
            free: grid.free_count(),
            moves: grid.moves().to_string(),
            bounds: [least.into(), most.into()],
            start: self.start.map(|cell| self.show(cell)),
            goals: show_all(&self.goals),
            places: self.places.iter().map(|at| (at.name.clone(), show_all(&at.cells))).collect(),
            protocol: PROTOCOL,
        }
    }

    pub(super) fn path(&self, request: PathRequest) -> Result<Reply, RequestError> {
        let PathRequest { from, to, algo, depth, weight, steps, cells } = request;
        let (from, to) = self.ends(&from, &to)?;
        let options = QueryOptions { algo, depth, weight, steps }.or(&self.defaults);
        let path = self.navigator.find(&options.query(from, to)?)?;
        Ok(Reply::Path(self.answer(&path, cells)))
    }

    pub(super) fn distance(&self, ends: &Ends) -> Result<Reply, RequestError> {
        let (from, to) = self.ends(&ends.from, &ends.to)?;
        let cost = self.navigator.distance(from, to)?;
        Ok(Reply::Distance { status: self.status(cost.is_some(), from, to), cost })
    }

    pub(super) fn next_waypoint(&self, ends: &Ends) -> Result<Reply, RequestError> {
        let (from, to) = self.ends(&ends.from, &ends.to)?;
        let waypoint = self.navigator.next_waypoint(from, to)?.map(|cell| self.show(cell));
        Ok(Reply::Waypoint { status: self.status(waypoint.is_some(), from, to), waypoint })
    }

    pub(super) fn is_reachable(&self, ends: &Ends) -> Result<Reply, RequestError> {
        let (from, to) = self.ends(&ends.from, &ends.to)?;
        Ok(Reply::Reachable { status: "ok", reachable: self.navigator.is_reachable(from, to)? })
    }

    /// The status that `path` would give.
    fn status(&self, found: bool, from: Cell, to: Cell) -> &'static str {
        let grid = self.navigator.grid();
        match (found, grid.is_free(from) && grid.is_free(to)) {
            (true, _) => Status::Found.into(),
            (false, true) => Status::Unreachable.into(),
            (false, false) => Status::Blocked.into(),
        }
    }
}
