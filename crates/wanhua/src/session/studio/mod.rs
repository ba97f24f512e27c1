//! The studio's operations: whole maps in and out, and traces of searches. None opens a file.

mod trace;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use wanhua_formats::{Format, Frame, Loss, Map, ReadOptions, no_companions};
use wanhua_grid::generate::{Layout, LayoutOptions, Recipe, far_ends};
use wanhua_grid::{Cell, Grid, Moves};

pub use self::trace::{Events, MAX_EVENTS, Trace, Traced, trace};
use super::reply::{DONE, OK};
use super::request::Ask;
use super::{MAX_FIELD, MapFacts, Reply, RequestError, Result, Session};
use crate::builtin;
use crate::world::{Call, Error, Location, Locations, World};

pub(super) const OPS: [&str; 8] = [
    "get_map",
    "reset_map",
    "load_map",
    "generate_map",
    "save_map",
    "set_moves",
    "trace",
    "trace_events",
];

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "StudioRequest"))]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    GetMap {},
    ResetMap {},
    LoadMap { name: String, bytes: Option<String> },
    GenerateMap { kind: String, size: [usize; 2], seed: Option<u64> },
    SaveMap { name: String, start: Option<Location>, goals: Option<Locations> },
    SetMoves { moves: String },
    Trace { query: Box<Ask<{ Call::Path as u8 }>> },
    TraceEvents { from: usize },
}

/// All that it takes to draw a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct WholeMap {
    /// Its facts.
    #[serde(flatten)]
    pub facts: MapFacts,
    /// Base64 of a little-endian `f32` for each cell in reading order: its cost, or −1 for a wall.
    pub costs: String,
    /// The ends of each link.
    pub links: Vec<[[i32; 2]; 2]>,
    /// Two cells that are joined and far apart, for a map that marks no ends.
    pub far_ends: Option<[[i32; 2]; 2]>,
}

/// Refuses a map that is too large to be given whole.
fn check_whole(width: usize, height: usize) -> Result<()> {
    if width.saturating_mul(height) > MAX_FIELD {
        return Err(RequestError::WholeMap(width, height));
    }
    Ok(())
}

/// Refuses a map that the studio's pages would show as plain squares, and so wrongly.
pub fn check_shown(grid: &Grid) -> Result<()> {
    let hexagons = grid.lattice().is_hexagonal().then_some("hexagons");
    let unshown = hexagons.or(grid.has_step_rules().then_some("rules on steps"));
    unshown.map_or(Ok(()), |what| Err(RequestError::Unshown(what)))
}

/// Base64 of these values' bytes, one after another.
fn pack<const N: usize>(values: impl Iterator<Item = [u8; N]>) -> String {
    BASE64_STANDARD.encode(values.collect::<Vec<_>>().as_flattened())
}

impl WholeMap {
    /// A world's map as it is now, unless it has more than [`MAX_FIELD`] cells. The studio draws in
    /// cells, whatever the map was read for.
    pub fn of(world: &World, in_cells: bool) -> Result<WholeMap> {
        let (grid, frame) = (world.grid(), world.level().frame);
        check_whole(grid.width(), grid.height())?;
        if in_cells && frame.in_pixels {
            let map = Map { frame: Frame { in_pixels: false, ..frame }, ..world.level().to_map() };
            return WholeMap::of(&World::new(map), true);
        }
        let cost = |cell| grid.cost(cell).ok().filter(|_| grid.is_free(cell)).unwrap_or(-1.0);
        let show = |ends: [Cell; 2]| ends.map(|end| world.to_own(end).into());
        Ok(WholeMap {
            facts: MapFacts::of(world),
            costs: pack(grid.cells().map(|cell| (cost(cell) as f32).to_le_bytes())),
            links: grid.links().map(|(from, to, _)| show([from, to])).collect(),
            far_ends: far_ends(grid).map(|ends| show(ends.into())),
        })
    }
}

impl Session {
    /// A session on its own copy of a map, to which `reset_map` returns. No search takes more steps
    /// than it needs for every cell of the largest map that the studio shows. Repair is capped, so that
    /// the first stroke of rough ground does not wait for a whole new index.
    pub fn for_studio(map: Arc<Map>) -> Session {
        let mut world = World::new(Map::clone(&map));
        world.set_repair_steps(Some(1_000_000));
        world.limit_steps(5_000_000);
        Session { first_map: Some(map), ..world.into() }
    }

    pub(super) fn studio_op(&mut self, request: Request) -> Result {
        let moves = self.world.grid().moves();
        match request {
            Request::GetMap {} => self.get_map(),
            Request::ResetMap {} => {
                let map = self.first_map.as_deref().ok_or(RequestError::NoFirstMap)?;
                self.replace_map(map.clone().with_moves(moves)?)
            }
            Request::LoadMap { name, bytes: None } => {
                let map = builtin::map(&name).ok_or(RequestError::NoBytes(name))?;
                self.replace_map(map.with_moves(self.moves_to_load())?)
            }
            Request::LoadMap { name, bytes: Some(bytes) } => {
                let options = ReadOptions {
                    moves: self.moves_to_load(),
                    overrides_moves: self.overrides_moves,
                    max_cells: Some(MAX_FIELD),
                    ..ReadOptions::default()
                };
                let map = wanhua_formats::read(
                    &name,
                    &BASE64_STANDARD.decode(bytes)?,
                    &options,
                    &mut no_companions,
                );
                let mut map = map.map_err(|error| RequestError::File(name, error))?;
                // The studio draws in cells.
                map.frame.in_pixels &= self.first_map.is_none();
                self.replace_map(map)
            }
            Request::GenerateMap { kind, size: [width, height], seed } => {
                check_whole(width, height)?;
                let layout = Layout::named(&kind, LayoutOptions::default())?;
                let grid =
                    Recipe { layout, width, height, seed: seed.unwrap_or(0) }.generate(moves)?;
                self.replace_map(Map::with_far_ends(grid))
            }
            Request::SaveMap { name, start, goals } => self.save_map(name, start, goals),
            Request::SetMoves { moves } => {
                let moves = World::moves_named(&moves)?;
                if self.first_map.is_some() && moves.lattice().is_hexagonal() {
                    return Err(RequestError::Unshown("hexagons"));
                }
                self.world.set_moves(moves)?;
                self.asked_moves = Some(moves);
                Ok(DONE)
            }
            Request::Trace { query } => {
                let options = &query.options.0;
                if let Some(option) = [("cells", options.cells), ("smooth", options.smooth)]
                    .iter()
                    .find(|one| one.1 == Some(true))
                {
                    return Err(RequestError::Untraced(option.0));
                }
                let query = self.world.query(query.from, query.to, options)?;
                let (traced, trace) = trace(&self.world, &query, MAX_EVENTS, false)?;
                self.trace = trace;
                Ok(Reply::Traced(traced))
            }
            Request::TraceEvents { from } => {
                Ok(Reply::Events { status: OK, events: self.trace.slice(from) })
            }
        }
    }

    /// The rule for a map that has none. One map's hexagons say nothing of the next map's cells.
    fn moves_to_load(&self) -> Moves {
        let moves = self.world.grid().moves();
        let is_the_maps = moves.lattice().is_hexagonal() && !self.overrides_moves;
        if is_the_maps { self.asked_moves.unwrap_or_default() } else { moves }
    }

    /// Only the studio's own sessions draw their maps.
    fn check_if_shown(&self, grid: &Grid) -> Result<()> {
        if self.first_map.is_some() { check_shown(grid) } else { Ok(()) }
    }

    fn get_map(&self) -> Result {
        self.check_if_shown(self.world.grid())?;
        Ok(Reply::Map { status: OK, map: WholeMap::of(&self.world, false)? })
    }

    fn replace_map(&mut self, map: Map) -> Result {
        check_whole(map.grid.width(), map.grid.height())?;
        self.check_if_shown(&map.grid)?;
        self.world.set_map(map);
        self.race = None;
        self.get_map()
    }

    fn save_map(&self, name: String, start: Option<Location>, goals: Option<Locations>) -> Result {
        let format = Format::of_name(&name).map_err(|error| RequestError::File(name, error))?;
        let (world, level) = (&self.world, self.world.level());
        check_whole(world.grid().width(), world.grid().height())?;
        let map = Map {
            start: start.map(|start| world.to_grid(start)).transpose()?.or(level.start),
            goals: goals
                .map_or(Ok::<_, Error>(level.goals.clone()), |goals| world.all_to_grid(goals.0))?,
            ..level.to_map()
        };
        let bytes = BASE64_STANDARD.encode(wanhua_formats::write(&map, format));
        Ok(Reply::Saved {
            status: OK,
            bytes,
            losses: format.losses(&map).iter().map(Loss::name).collect(),
        })
    }
}
