//! Routes, and the queue in which they wait for new paths when work is capped.

use std::collections::{BTreeMap, VecDeque};

use wanhua_grid::bytes::{Decode, Encode};
use wanhua_grid::{Cell, GridError, Navigator, Planner, Route};
use wanhua_search::Status;

use super::handles::{Held, Item, hash_of};
use super::searches::Extras;
use super::{Answer, Call, Location, Name, Options, Result, RouteId, World};

/// A frame in which nobody called for repair gives waiting routes at least so many steps.
const LEAST_STEPS: u64 = 1000;

/// A route after a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// How its latest search ended.
    pub status: Status,
    /// Where the unit stands.
    pub position: Cell,
    /// Whether this call has moved it.
    pub moved: bool,
    /// The moves that are left.
    pub left: usize,
    /// How often its path has been found again.
    pub renewals: u64,
    /// Whether it waits its turn for a new path. Until its own search begins, it keeps to its old one
    /// while it can.
    pub waiting: bool,
}

#[derive(Clone, Encode, Decode)]
pub(super) struct HeldRoute {
    pub(super) route: Route,
    pub(super) extras: Extras,
    /// The same for routes that differ only in their start.
    group: u64,
    turn: Turn,
    /// The round of work in which it last took a step while it waited.
    stepped_in: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Encode, Decode)]
enum Turn {
    None,
    Queued,
    /// Its search was refused. The next step tries again, to give the error to the route's owner.
    Failed,
}

impl HeldRoute {
    pub(super) fn new(route: Route, extras: Extras) -> HeldRoute {
        let mut anywhere = route.query().clone();
        anywhere.from = Cell::default();
        HeldRoute { route, extras, group: hash_of(&anywhere), turn: Turn::None, stepped_in: None }
    }
}

impl Item for HeldRoute {
    const NOUN: &str = "route";
    const MOST_NAMED: usize = 100_000;

    #[inline]
    fn progress(&self) -> [u64; 2] {
        let (Cell { x, y }, left) = (self.route.position(), self.route.cells().len() as u64);
        [(x as u64) << 32 | y as u64, self.route.renewals() << 32 | left]
    }
}

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Routes {
    pub(super) held: Held<HeldRoute>,
    planner: Planner,
    /// Handles, with their groups. Some may have been dropped or served since.
    queue: VecDeque<(u64, u64)>,
    /// How many of each group are in it.
    #[borsh(deserialize_with = "wanhua_grid::bytes::decode_tree")]
    queued: BTreeMap<u64, u64>,
    /// How many routes have yet to look at the latest edit, and the handle that looked last.
    unreviewed: u64,
    reviewed: u64,
    round: u64,
    /// The rounds for which they have waited on the repair of indexes.
    pub(super) yielded: u64,
}

impl Routes {
    pub(super) fn is_pending(&self) -> bool {
        self.unreviewed > 0 || !self.queue.is_empty()
    }

    pub(super) fn notice_edit(&mut self) {
        self.unreviewed = self.held.entries.len() as u64;
    }

    pub(super) fn remove(&mut self, handle: u64) -> bool {
        let was_there = self.held.remove(handle).is_some();
        if self.held.entries.is_empty() {
            *self = Routes { held: std::mem::take(&mut self.held), ..Routes::default() };
        }
        was_there
    }

    /// Puts a route in the queue if it needs a path, and says whether it does.
    pub(super) fn review(&mut self, navigator: &Navigator, handle: u64) -> Result<bool> {
        self.held.change(handle, |held| {
            let is_waiting = held.route.review(navigator)?;
            if is_waiting && held.turn == Turn::None {
                held.turn = Turn::Queued;
                self.queue.push_back((handle, held.group));
                *self.queued.entry(held.group).or_default() += 1;
            }
            Ok(is_waiting)
        })?
    }

    /// Wakes the routes that edits affect, and returns the steps that are left.
    pub(super) fn wake(&mut self, navigator: &Navigator, mut steps: u64) -> u64 {
        self.round += u64::from(steps > 0);
        // With an edit in every frame this work never ends, so it leaves half for the rest.
        let kept = steps / 2;
        while self.unreviewed > 0 && steps > kept {
            let onward = self.held.entries.range(self.reviewed.saturating_add(1)..);
            let Some((&handle, entry)) = onward.chain(&self.held.entries).next() else { break };
            steps = steps.saturating_sub(entry.item.route.review_steps(navigator));
            (self.reviewed, self.unreviewed) = (handle, self.unreviewed - 1);
            // Only a query that is unsound on this map is refused, and its next step says so.
            _ = self.review(navigator, handle);
        }
        if self.held.entries.is_empty() {
            self.unreviewed = 0;
        }
        steps.max(kept)
    }

    /// Gives waiting routes their paths, and returns the steps that are left.
    pub(super) fn serve(&mut self, navigator: &Navigator, mut steps: u64) -> u64 {
        while let Some(&(handle, group)) = self.queue.front() {
            if self.held.get(handle).is_ok_and(|held| held.turn == Turn::Queued) {
                if steps == 0 {
                    break;
                }
                match self.renew(navigator, handle, &mut steps, &mut || true) {
                    Ok(false) => continue,
                    Ok(true) => {}
                    Err(_) => _ = self.held.change(handle, |held| held.turn = Turn::Failed),
                }
            }
            self.queue.pop_front();
            let count = self.queued.entry(group).or_insert(1);
            *count -= 1;
            if *count == 0 {
                self.queued.remove(&group);
            }
        }
        steps
    }

    /// Says whether the route has its path.
    fn renew(
        &mut self,
        navigator: &Navigator,
        handle: u64,
        steps: &mut u64,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<bool, GridError> {
        let renewed = self.held.change(handle, |held| {
            let others = self.queued.get(&held.group).map_or(0, |count| *count as usize - 1);
            let path = self.planner.find(navigator, held.route.query(), others, steps, go_on)?;
            if let Some(path) = &path {
                held.route.follow(navigator, path);
                (held.turn, held.stepped_in) = (Turn::None, None);
            }
            Ok(path.is_some())
        });
        renewed.unwrap_or(Ok(true))
    }
}

impl World {
    /// The path of one moving unit, which is found again when an edit affects it. Routes to one goal
    /// share a search when that is cheaper.
    pub fn start_route(
        &mut self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        options: &Options,
    ) -> Result<RouteId> {
        let options = &*self.options_for(Call::StartRoute, options)?;
        let query = self.query_with(&from.into(), &to.into(), options)?;
        if options.defer == Some(true) {
            self.navigator().check(&query)?;
        }
        self.routes.held.check_name(options.id.as_ref())?;
        self.check_room_to_search(&query)?;
        let (navigator, routes) = (&self.level.navigator, &mut self.routes);
        let mut route = Route::waiting(navigator, query)?;
        let seed = hash_of(route.query());
        self.room.take(size_of::<HeldRoute>() + size_of_val(route.query().goals()))?;
        if options.defer != Some(true) {
            let find = |go_on: &mut dyn FnMut() -> bool| {
                routes.planner.find(navigator, route.query(), 0, &mut { u64::MAX }, go_on)
            };
            let path = self.settings.watched(find)?.expect("only an interruption stops it");
            route.follow(navigator, &path);
            self.room.count(4 * path.waypoints.len());
        }
        routes.unreviewed += u64::from(routes.unreviewed > 0);
        let handle =
            routes.held.add(options.id.clone(), seed, HeldRoute::new(route, Extras::of(options)));
        routes.review(navigator, handle)?;
        Ok(RouteId(handle))
    }

    /// Moves a unit on by one step or link, and never into a wall.
    ///
    /// With no [cap on repair](World::set_repair_steps), a route that needs a new path finds it here.
    /// Under a cap it waits its turn. If it is stepped twice with no edit or repair between, this call
    /// does one cap's worth of that work.
    #[inline]
    pub fn step_route(&mut self, route: RouteId) -> Result<Progress> {
        if let Some(progress) = self.step_route_if_ready(route)? {
            return Ok(progress);
        }
        self.step_waiting_route(route.0).map(|progress| self.own_progress(progress))
    }

    /// The usual step, which needs no search. It gives `None` if the route needs a new path.
    #[inline]
    pub fn step_route_if_ready(&mut self, route: RouteId) -> Result<Option<Progress>> {
        let navigator = &self.level.navigator;
        let stepped = self.routes.held.change(route.0, |held| {
            let is_waiting = held.route.review(navigator)?;
            let moved = !is_waiting && held.route.step_if_open(navigator)?.is_some();
            Ok::<_, GridError>((!is_waiting).then(|| progress(&held.route, moved)))
        })??;
        Ok(stepped.map(|progress| self.own_progress(progress)))
    }

    #[inline]
    fn own_progress(&self, progress: Progress) -> Progress {
        Progress { position: self.to_own(progress.position), ..progress }
    }

    fn step_waiting_route(&mut self, handle: u64) -> Result<Progress> {
        let held = self.routes.held.get(handle)?;
        let (is_overdue, has_failed) =
            (held.stepped_in == Some(self.routes.round), held.turn == Turn::Failed);
        self.check_room_to_search(held.route.query())?;
        if let Some(cap) = self.navigator().repair_steps().filter(|_| !has_failed) {
            self.routes.review(&self.level.navigator, handle)?;
            if is_overdue {
                self.work(cap.max(LEAST_STEPS));
            }
        } else {
            let (routes, navigator) = (&mut self.routes, &self.level.navigator);
            self.settings
                .watched(|go_on| routes.renew(navigator, handle, &mut { u64::MAX }, go_on))?;
            routes.serve(navigator, 0);
        }
        let (Routes { held, planner, round, .. }, navigator) =
            (&mut self.routes, &self.level.navigator);
        held.change(handle, |held| {
            // The search that is under way begins where the unit stands.
            let stands = held.route.is_waiting() && planner.is_searching(held.route.query());
            let moved = !stands && held.route.step_if_open(navigator)?.is_some();
            held.stepped_in = held.route.is_waiting().then_some(*round);
            Ok(progress(&held.route, moved))
        })?
    }

    /// A route as it stands.
    pub fn route(&self, route: RouteId) -> Result<Progress> {
        let route = &self.routes.held.get(route.0)?.route;
        let waiting = !route.is_sound(self.navigator());
        Ok(self.own_progress(Progress { waiting, ..progress(route, false) }))
    }

    /// What is left of a route, from where the unit stands and as far as it is legal, with no cost. It has the `smooth` line if
    /// the route was started with that option.
    pub fn route_ahead(&self, route: RouteId) -> Result<Answer> {
        let HeldRoute { route, extras, .. } = self.routes.held.get(route.0)?;
        self.answer_with(route.query(), route.legal_path(self.navigator())?, *extras)
    }

    /// Whether a route was started with the option `cells` or `smooth`.
    #[cfg(feature = "session")]
    pub(crate) fn route_has_extras(&self, route: RouteId) -> bool {
        self.routes.held.get(route.0).is_ok_and(|held| held.extras.0 != [false; 2])
    }

    /// The route that was started with this `id`.
    pub fn route_named(&self, name: impl Into<Name>) -> Result<RouteId> {
        self.routes.held.named(&name.into()).map(RouteId)
    }
}

/// In cells of the grid.
#[inline]
fn progress(route: &Route, moved: bool) -> Progress {
    let (status, position, left) = (route.status(), route.position(), route.cells().len());
    Progress {
        status,
        position,
        moved,
        left,
        renewals: route.renewals(),
        waiting: route.is_waiting(),
    }
}
