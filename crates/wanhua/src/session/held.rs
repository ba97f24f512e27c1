//! Sliced searches and routes, which are kept between requests under ids that the client chooses.

use std::collections::BTreeMap;
use std::fmt;

use wanhua_grid::{Query, Route, SlicedSearch};

use super::request::{Id, PathRequest};
use super::{Reply, RequestError, Session};

/// The most sliced searches that a session holds. Each has scratch memory for the whole map.
pub const MAX_SEARCHES: usize = 64;
/// The most routes that a session holds.
pub const MAX_ROUTES: usize = 100_000;

pub(super) struct Held<T> {
    noun: &'static str,
    most: usize,
    items: BTreeMap<Id, T>,
}

impl<T> Held<T> {
    pub(super) fn new(noun: &'static str, most: usize) -> Held<T> {
        Held { noun, most, items: BTreeMap::new() }
    }

    fn check_room(&self, id: &Id) -> Result<(), RequestError> {
        if self.items.len() >= self.most && !self.items.contains_key(id) {
            return Err(RequestError::TooMany { noun: self.noun, most: self.most });
        }
        Ok(())
    }

    fn get(&mut self, id: &Id) -> Result<&mut T, RequestError> {
        let noun = self.noun;
        self.items.get_mut(id).ok_or_else(|| RequestError::UnknownId { noun, id: id.0.clone() })
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
    }

    pub(super) fn remove(&mut self, id: &Id) -> Reply {
        Reply::Removed { status: "ok", removed: self.items.remove(id).is_some() }
    }
}

impl<T> fmt::Debug for Held<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.items.keys()).finish()
    }
}

/// A sliced search, and how to show its answer.
pub(super) struct Slices {
    search: SlicedSearch,
    query: Query,
    cells: bool,
    smooth: bool,
}

impl Session {
    pub(super) fn start_search(
        &mut self,
        id: Id,
        request: PathRequest,
    ) -> Result<Reply, RequestError> {
        self.searches.check_room(&id)?;
        request.refuse("start_search", &["steps"])?;
        let cells = request.cells.unwrap_or_default();
        let (query, smooth) = self.query(request, &self.defaults)?;
        let mut search = SlicedSearch::new(query.clone());
        // A slice of no steps finds out whether the query is sound.
        search.advance(&self.level.navigator, 0)?;
        self.searches.items.insert(id, Slices { search, query, cells, smooth });
        Ok(Reply::Done { status: "ok" })
    }

    pub(super) fn advance_search(&mut self, id: &Id, steps: u64) -> Result<Reply, RequestError> {
        let held = self.searches.get(id)?;
        let path = held.search.advance(&self.level.navigator, steps)?;
        let line =
            held.smooth.then(|| self.level.navigator.smooth(&held.query, &path)).transpose()?;
        let (restarts, cells) = (held.search.restarts(), held.cells);
        Ok(Reply::Slice { answer: self.answer(&path, cells, line.as_deref()), restarts })
    }

    pub(super) fn start_route(
        &mut self,
        id: Id,
        request: PathRequest,
    ) -> Result<Reply, RequestError> {
        self.routes.check_room(&id)?;
        request.refuse("start_route", &["cells", "smooth"])?;
        let route = Route::new(&self.level.navigator, self.query(request, &self.defaults)?.0)?;
        let reply = self.show_route(&route, false);
        self.routes.items.insert(id, route);
        Ok(reply)
    }

    pub(super) fn step_route(&mut self, id: &Id) -> Result<Reply, RequestError> {
        let moved = self.routes.get(id)?.step(&self.level.navigator)?.is_some();
        Ok(self.show_route(&self.routes.items[id], moved))
    }

    fn show_route(&self, route: &Route, moved: bool) -> Reply {
        Reply::Route {
            status: route.status().into(),
            position: self.show(route.position()),
            moved,
            left: route.cells().len(),
            renewals: route.renewals(),
        }
    }
}
