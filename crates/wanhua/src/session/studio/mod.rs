//! The studio's operations: whole maps in and out, and traces of searches. None opens a file.

mod files;
mod trace;
mod whole_map;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use wanhua_formats::{Format, Loss, Map, ReadOptions};
use wanhua_grid::Moves;
use wanhua_grid::generate::{Layout, LayoutOptions, Recipe};

use self::files::MapFile;
use self::trace::MAX_EVENTS;
pub use self::trace::{Events, Trace, Traced, trace};
pub use self::whole_map::WholeMap;
use self::whole_map::{check_whole, pack};
use super::reply::{DONE, OK};
use super::request::Ask;
use super::{Reply, RequestError, Result, Session};
use crate::builtin;
use crate::world::{Call, Error, Location, Locations, World};

pub(super) const OPS: [&str; 9] = [
    "get_map",
    "reset_map",
    "load_map",
    "map_choices",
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
    /// Gives the whole map.
    GetMap {},
    /// In the studio only: goes back to the map with which it began.
    ResetMap {},
    /// Replaces the map by a file's, or by a built-in one.
    LoadMap(MapFile),
    /// Lists the levels of a file, and the things in it that rules can name.
    MapChoices(MapFile),
    /// Replaces the map by one that is made from a seed.
    GenerateMap { kind: String, size: [usize; 2], seed: Option<u64>, moves: Option<String> },
    /// Writes the map in the format that the extension of `name` chooses.
    SaveMap { name: String, start: Option<Location>, goals: Option<Locations> },
    /// Changes the movement rule. It drops indexes, routes, searches and fields.
    SetMoves { moves: String },
    /// Finds a path, and records the events of the search.
    Trace { query: Box<Ask<{ Call::Path as u8 }>> },
    /// Gives the events of the last trace, from the one with this number.
    TraceEvents { from: usize },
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
                let keeps_rule = moves.lattice() == map.grid.lattice();
                self.replace_map(if keeps_rule {
                    map.clone().with_moves(moves)?
                } else {
                    map.clone()
                })
            }
            Request::LoadMap(file) => self.load_map(&file),
            Request::MapChoices(file) => {
                let (options, mut needs) = (file.options(), None);
                let choices = file.read(&mut needs, |bytes, companions| {
                    wanhua_formats::choices(&file.name, bytes, &options, companions)
                });
                let choices = if needs.is_some() { None } else { Some(choices?.into()) };
                Ok(Reply::Choices { choices, needs, status: OK })
            }
            Request::GenerateMap { kind, size: [width, height], seed, moves: named } => {
                let moves = named.as_deref().map_or(Ok(moves), World::moves_named)?;
                check_whole(width, height)?;
                let layout = Layout::named(&kind, LayoutOptions::default())?;
                let grid =
                    Recipe { layout, width, height, seed: seed.unwrap_or(0) }.generate(moves)?;
                self.replace_map(Map::with_far_ends(grid))
            }
            Request::SaveMap { name, start, goals } => self.save_map(name, start, goals),
            Request::SetMoves { moves } => {
                let moves = World::moves_named(&moves)?;
                let keeps_cells = moves.lattice() == self.world.grid().lattice();
                if !keeps_cells && self.is_racing() {
                    return Err(RequestError::Racing);
                }
                self.world.set_moves(moves)?;
                // The cells of a finished race would be told in other coordinates.
                self.race.take_if(|_| !keeps_cells);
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

    fn load_map(&mut self, file: &MapFile) -> Result {
        let moves = file.moves.as_deref().map_or(Ok(self.moves_to_load()), World::moves_named)?;
        let mut options =
            ReadOptions { moves, overrides_moves: self.overrides_moves, ..file.options() };
        let mut map = match builtin::map(&file.name).filter(|_| file.bytes.is_none()) {
            Some(map) => wanhua_formats::apply_options(map, &options)
                .map_err(|error| RequestError::File(file.name.clone(), error))?,
            None => file.read(&mut None, |bytes, companions| {
                wanhua_formats::read(&file.name, bytes, &options, companions)
            })?,
        };
        // The studio draws in cells.
        map.frame.in_pixels &= self.first_map.is_none();
        // On the command line, `--moves` would replace a file's own rule.
        if map.frame.recount(map.grid.moves()) != moves {
            options.moves = Moves::default();
        }
        let mut reply = self.replace_map(map)?;
        if let Reply::Map { arguments, .. } = &mut reply {
            *arguments = Some(options.arguments(&file.name));
        }
        Ok(reply)
    }

    fn get_map(&self) -> Result {
        Ok(Reply::Map { status: OK, map: WholeMap::of(&self.world, false)?, arguments: None })
    }

    fn replace_map(&mut self, map: Map) -> Result {
        check_whole(map.grid.width(), map.grid.height())?;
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
