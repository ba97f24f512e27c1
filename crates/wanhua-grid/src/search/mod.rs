//! Searching a profile with no index.
//!
//! - A [`Plan`] is a query worked out for a profile.
//! - A [`GridSearch`] runs the general loop, with a store and successors made for grids: A*,
//!   jump point search, Dijkstra's algorithm or breadth-first search.
//! - A [`Flood`](flood::Flood) is Dijkstra's algorithm in waves, for fields and terrain.
//!
//! Their memory is in a [`Workspace`]. Any other strategy runs on the general search's own store.

pub(crate) mod arrival;
mod blind;
mod choices;
mod domain;
mod enclosure;
pub(crate) mod ends;
pub(crate) mod flood;
mod flood_search;
mod general;
mod grid_search;
pub(crate) mod heuristic;
mod jump;
pub(crate) mod legs;
mod memory;
pub(crate) mod nearest;
pub(crate) mod path;
mod plan;
mod problem;
mod query;
mod range;
mod relax;
pub(crate) mod smooth;
pub(crate) mod staircases;
mod store;
pub(crate) mod straighten;
mod trail;
pub(crate) mod tree;
mod turns;
mod watch;

use wanhua_search::{Budget, Limit, Status, Strategy};

pub use self::choices::{Choices, Metric};
use self::enclosure::Enclosure;
use self::ends::Known;
use self::flood_search::FloodSearch;
pub use self::grid_search::GridSearch;
use self::grid_search::STEPS_BETWEEN_LOOKS;
use self::memory::Memory;
pub use self::path::{Engine, Path};
pub(crate) use self::plan::Plan;
pub use self::query::{Algorithm, FurtherRules, Query};
pub use self::range::Reached;
pub use self::watch::CellEvent;
use crate::GridError;
use crate::bytes::{Decode, Encode};
use crate::map::cell_set::CellSet;
use crate::map::length::Length;
use crate::map::rectangle::Rectangle;
use crate::profile::Profile;
use crate::work::Work;

/// The flood takes over from A* once `f` has risen by one part in so many.
const LEAST_RISE: u64 = 64;

/// The scratch memory of searches. Each call after `plan` takes the profile that it took.
#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Workspace {
    pub(crate) plan: Plan,
    enclosure: Enclosure,
    memory: Memory,
    #[borsh(skip)]
    flood: Option<Box<FloodSearch>>,
    /// The places that a range may not leave.
    #[borsh(skip)]
    stops: CellSet,
}

impl Workspace {
    /// Works out a query that has been checked.
    #[inline]
    pub(crate) fn plan(
        &mut self,
        profile: Profile<'_>,
        known: Option<Known<'_>>,
        query: &Query,
    ) -> Result<(), GridError> {
        // Players often stand all round a goal, and a partial query that fails would flood the map.
        let enclosed = if query.partial { usize::MAX } else { 2 * query.unit.avoid.len() };
        self.plan.set(profile, known, query, &mut self.enclosure, enclosed.min(256))
    }

    /// Plans again a partial query that has failed, with a longer look at what shuts its goals in.
    /// Says whether that gave it other goals.
    pub(crate) fn plan_again(
        &mut self,
        profile: Profile<'_>,
        known: Known<'_>,
        query: &Query,
    ) -> Result<bool, GridError> {
        let goals = std::mem::take(&mut self.plan.ends.goals);
        self.plan.set(profile, Some(known), query, &mut self.enclosure, 8192)?;
        Ok(self.plan.ends.goals != goals)
    }

    /// The plan, and a test of whether its goals are shut in that looks at so many cells in all.
    pub(crate) fn with_enclosure<'a>(
        &'a mut self,
        profile: Profile<'a>,
    ) -> (&'a Plan, impl FnMut(usize) -> bool) {
        let Workspace { plan, enclosure, .. } = self;
        let (plan, view) = (&*plan, plan.view(profile));
        (plan, move |cells| {
            !plan.ends.are_reachable && enclosure.is_shut_in(&view, &[plan.from], cells)
        })
    }

    /// Begins the search that was planned. The flood cannot be stepped, so A* stands in for it.
    #[inline]
    pub(crate) fn start<'a>(
        &'a mut self,
        profile: Profile<'a>,
        engine: Engine,
    ) -> Result<GridSearch<'a>, GridError> {
        let engine = if engine == Engine::Flood { Strategy::Astar.into() } else { engine };
        let is_guided = engine == Engine::Jps || engine == Strategy::Astar.into();
        self.plan.aim(profile, is_guided && !self.plan.choices.are_given());
        self.memory.reset(profile.map, engine);
        self.resume(profile).begin()
    }

    /// Makes the planned search ready for `resume`, in a form that outlasts changes of terrain.
    pub(crate) fn begin_lasting(&mut self, profile: Profile<'_>, engine: Engine) {
        self.plan.aim(profile, engine == Engine::Jps);
        self.memory.reset(profile.map, engine);
    }

    /// Whether A* has met any of some cells of the map, from either end.
    pub(crate) fn has_met(&self, cells: Rectangle) -> bool {
        let has_met =
            |cell| self.memory.slots.length_to(cell).is_some() || self.enclosure.contains(cell);
        // A search that has passed its greatest length begins again, and forgets what it had met.
        self.memory.is_exhausting && self.plan.longest < Length::MAX || cells.cells().any(has_met)
    }

    /// Takes up a tuned search where it was left, on the map as it was then.
    #[inline]
    pub(crate) fn resume<'a>(&'a mut self, profile: Profile<'a>) -> GridSearch<'a> {
        GridSearch::new(profile, &self.plan, &mut self.memory, &mut self.enclosure)
    }

    /// Answers the query that was planned.
    #[inline]
    pub(crate) fn search(
        &mut self,
        profile: Profile<'_>,
        engine: Engine,
        budget: Budget,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        if engine != Engine::Flood {
            let is_partial = self.plan.is_partial;
            let mut search = self.start(profile, engine)?;
            let path = search.run_within(budget, work)?;
            let is_cut_short =
                is_partial && matches!(path.limit(), Some(Limit::Steps | Limit::Nodes));
            return Ok(if is_cut_short { search.best_so_far(path) } else { path });
        }
        // Across the cheapest ground A* meets far fewer cells, so it goes on while its `f` hardly rises.
        let mut direct = self.start(profile, engine)?.run(Budget::steps(1))?;
        let highest = self.memory.least_key().saturating_add(self.memory.least_key() / LEAST_RISE);
        while direct.limit() == Some(Limit::Steps)
            && self.memory.least_key() <= highest
            && !work.is_spent()
        {
            direct = self.resume(profile).run(Budget::steps(STEPS_BETWEEN_LOOKS))?;
            work.spend(STEPS_BETWEEN_LOOKS as usize);
        }
        if direct.status != Status::Stopped(Limit::Steps) {
            return Ok(direct);
        }
        let flood = self.flood.get_or_insert_default();
        let flooded = flood.find(profile, &self.plan, &mut self.enclosure, direct.counts, work);
        // A* holds totals twice as great, and takes memory only for the cells that it meets.
        flooded.or_else(|_| {
            self.plan.checks_enclosure = false;
            self.resume(profile).run_within(budget, work)
        })
    }
}
