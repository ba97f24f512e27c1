//! The whole API of a game, in the map's own coordinates. Every binding and the stream call this.
//!
//! - A [`World`] holds a level, its indexes and crowds, and routes, searches and fields by handle.
//! - [`Options`] is the one table of what a call may be told.
//! - [`Error`] is all that a call may refuse, and a refused call changes nothing.

mod agents;
mod answers;
mod areas;
mod crowds;
mod doors;
mod edits;
mod error;
mod facts;
mod geometry;
mod handles;
mod layers;
mod location;
mod memory;
mod options;
mod plans;
mod queries;
mod routes;
mod searches;
mod snapshot;
mod steps;

use std::fmt;
use std::sync::Arc;

use wanhua_crowd::{Agents, CrowdState};
use wanhua_formats::Map;
use wanhua_grid::{Grid, LiveField, Moves, Navigator};

pub use self::agents::{AgentGoal, Motions, Newcomer, RoomMade};
pub use self::answers::{Answer, Distance, NextWaypoint};
pub use self::areas::{FieldValues, Range};
use self::crowds::Crowds;
pub use self::crowds::{CrowdRules, Tick};
pub use self::edits::Edited;
pub use self::error::{Code, Error};
pub use self::facts::{CellValues, Index, Info};
use self::handles::Held;
pub use self::handles::{CrowdId, FieldId, Handle, Name, RouteId, SearchId};
pub use self::layers::Layers;
pub use self::location::{Location, Locations, MAX_CELLS, PerCell};
use self::memory::Room;
pub use self::options::{
    Call, Given, Kind, OptionInfo, Options, Prices, Surcharge, Surcharges, Value,
};
pub use self::plans::Patrol;
pub use self::queries::Request;
pub use self::routes::Progress;
use self::routes::Routes;
use self::searches::Search;
pub use self::steps::Step;
use crate::Level;

type Result<T, E = Error> = std::result::Result<T, E>;

/// A map in play.
///
/// Queries take `&self` and change nothing, so any number of threads may ask at once. The same calls
/// give the same answers on every machine.
///
/// ```
/// use wanhua::{Options, World};
///
/// let mut world = World::new(wanhua::builtin::huanghua());
/// let plain = Options::new();
/// world.prepare(&plain)?;
/// let route = world.start_route("west", "pavilion", &plain)?;
/// let saved = world.snapshot()?;
///
/// let first = world.step_route(route)?;
/// world.restore(&saved)?;
/// assert_eq!(world.step_route(route)?, first);
/// # Ok::<(), wanhua::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    level: Level,
    routes: Routes,
    searches: Held<Search>,
    fields: Held<LiveField>,
    crowds: Crowds,
    settings: Settings,
    room: Room,
}

/// What the host has set. It is no part of a snapshot, and outlasts `restore`.
#[derive(Clone, Default)]
struct Settings {
    defaults: Option<Options>,
    most_steps: Option<u64>,
    /// `None` if each map has its default.
    memory_cap: Option<usize>,
    go_on: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl World {
    /// Takes a map or a grid. No index is built until it is asked for.
    pub fn new(map: impl Into<Map>) -> World {
        World::of(Level::new(map))
    }

    fn of(level: Level) -> World {
        let (routes, searches, fields, crowds, settings, room) = Default::default();
        World { level, routes, searches, fields, crowds, settings, room }
    }

    /// Begins again on another map, with no index, route, search, field or crowd. The caps stay.
    pub fn set_map(&mut self, map: impl Into<Map>) {
        *self = self.successor(map);
    }

    fn successor(&self, map: impl Into<Map>) -> World {
        let mut world = World::new(map);
        world.set_repair_steps(self.navigator().repair_steps());
        world.settings.clone_from(&self.settings);
        // The old map's handles must not come again.
        (world.routes.held.serial, world.searches.serial) =
            (self.routes.held.serial, self.searches.serial);
        (world.fields.serial, world.crowds.held.serial) =
            (self.fields.serial, self.crowds.held.serial);
        if let Some(bytes) = world.settings.memory_cap {
            world.set_memory_cap(bytes);
        }
        world
    }

    /// Changes the movement rule of paths. Indexes, routes, searches and fields are dropped. Hexagons add
    /// a row or column of walls to a map whose first one has an odd number. Crowds keep their own rule, and
    /// must be empty if the cells change their shape.
    pub fn set_moves(&mut self, moves: Moves) -> Result<()> {
        let keeps_lattice = moves.lattice() == self.grid().lattice();
        if !keeps_lattice {
            self.check_no_agents()?;
        }
        if let Some(defaults) =
            self.settings.defaults.as_ref().filter(|_| moves.lattice().is_hexagonal())
        {
            World::new(Grid::new(1, 1, moves)?).check_defaults(&defaults.of_class())?;
        }
        World::check_room(self.cell_count())?;
        let mut world = self.successor(self.level.to_map().with_moves(moves)?);
        let moved = |mut state: CrowdState| {
            state.moves = state.moves.filter(|_| keeps_lattice);
            world.crowd_from(&state)
        };
        let crowds = self.crowds.all().map(Agents::state).map(moved).collect::<Result<Vec<_>>>()?;
        world.crowds = std::mem::take(&mut self.crowds);
        world.crowds.all_mut().zip(crowds).for_each(|(old, new)| *old = new);
        *self = world;
        Ok(())
    }

    /// The movement rule that has this name, such as `8-cut`.
    pub fn moves_named(name: &str) -> Result<Moves> {
        name.parse().map_err(|_| Error::UnknownMoves(name.to_owned()))
    }

    /// The level as it is now. Its cells count from 0, whatever the map's own coordinates.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level's navigator.
    #[inline]
    pub fn navigator(&self) -> &Navigator {
        &self.level.navigator
    }

    /// The navigator's grid.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.level.navigator.grid()
    }

    /// Sets the options of each call that takes them and does not give its own. An agent that joins a
    /// crowd takes their `size`, `diagonal` and `prices`, and keeps those when the defaults change.
    pub fn set_defaults(&mut self, defaults: Options) -> Result<()> {
        self.check_defaults(&defaults)?;
        self.settings.defaults = Some(defaults).filter(Options::asks_for_any);
        Ok(())
    }

    /// Stops each search for a path or a plan after so many steps, whatever its call asks for.
    pub fn limit_steps(&mut self, most: u64) {
        self.settings.most_steps = Some(most);
    }

    /// So many steps, or the fewer that [`World::limit_steps`] allows.
    #[inline]
    fn limited(&self, steps: u64) -> u64 {
        steps.min(self.settings.most_steps.unwrap_or(u64::MAX))
    }

    /// The test that [`World::set_interrupt`] gave, for work that is not the world's own.
    #[cfg(feature = "session")]
    pub(crate) fn go_on(&self) -> impl Fn() -> bool + use<> {
        let go_on = self.settings.go_on.clone();
        move || go_on.as_ref().is_none_or(|go_on| go_on())
    }

    /// Long calls ask `go_on` every millisecond or so, on the calling thread, and end with
    /// [`Error::Interrupted`] once it says no. Edits, ticks and ranges do not ask.
    pub fn set_interrupt(&mut self, go_on: impl Fn() -> bool + Send + Sync + 'static) {
        self.settings.go_on = Some(Arc::new(go_on));
    }
}

impl Settings {
    /// Runs work that asks whether to go on.
    #[inline(always)]
    fn watched<T>(
        &self,
        work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T, wanhua_grid::GridError>,
    ) -> Result<T> {
        let mut goes_on = true;
        let result = work(&mut || {
            goes_on = goes_on && self.go_on.as_ref().is_none_or(|go_on| go_on());
            goes_on
        });
        if goes_on { Ok(result?) } else { Err(Error::Interrupted) }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "World({:?})", self.level.navigator)
    }
}
