//! The replies. Every cell in them is in the map's own coordinates.
#![allow(missing_docs, reason = "the fields are those of the manual's page on the stream")]

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use wanhua_formats::{Choice, Choices, Object};
use wanhua_grid::{Cell, StepRule};

use super::race::RaceReport;
use super::studio::{Events, Traced, WholeMap};
use super::{PROTOCOL, RequestError};
use crate::world::{Answer, Edited, FieldValues, Index, Info, Range, World};

type Point = [i32; 2];
type Status = &'static str;

pub(super) const OK: Status = "ok";
pub(super) const DONE: Reply = Reply::Done { status: OK };

pub(super) fn points(cells: impl IntoIterator<Item = Cell>) -> Vec<Point> {
    cells.into_iter().map(Point::from).collect()
}

/// The reply to one request. It displays as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reply {
    /// To a request that has nothing to tell.
    Done { status: Status },
    /// To `path`.
    Path(PathReply),
    /// To `paths`.
    Paths { status: Status, paths: Vec<PathReply> },
    /// To `distance`.
    Distance { status: Status, cost: Option<f64> },
    /// To `distances`.
    Distances { status: Status, costs: Vec<Option<f64>> },
    /// To `next_waypoint`.
    Waypoint { status: Status, waypoint: Option<Point> },
    /// To `is_reachable`.
    Reachable { status: Status, reachable: bool },
    /// To `line_of_sight`.
    Sight { status: Status, visible: bool },
    /// To `nearest_free`, `from_axial` or `from_pixel`.
    Cell { status: Status, cell: Option<Point> },
    /// To `neighbours`.
    Neighbours { status: Status, cells: Vec<Point> },
    /// To `to_axial`.
    Axial { status: Status, axial: Point },
    /// To `to_pixel`.
    Pixel { status: Status, pixel: [f64; 2] },
    /// To `range`.
    Range { status: Status, cells: Vec<Point>, costs: Vec<f64>, parents: Vec<Option<Point>> },
    /// To `field` or `read_field`.
    Field {
        status: Status,
        width: usize,
        height: usize,
        costs: Vec<Option<f64>>,
        next: Vec<Option<Point>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pending: Option<bool>,
    },
    /// To `advance_search`.
    Slice {
        #[serde(flatten)]
        answer: PathReply,
        restarts: u64,
    },
    /// To `start_route`, `step_route` or `read_route`.
    Route {
        status: Status,
        position: Point,
        moved: bool,
        left: usize,
        renewals: u64,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        waiting: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        waypoints: Option<Vec<Point>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        smooth: Option<Vec<Point>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cells: Option<Vec<Point>>,
    },
    /// To `unprepare`, `drop_search`, `drop_route` or `drop_field`.
    Removed { status: Status, removed: bool },
    /// To `block`, `block_when_clear`, `open`, `cost`, `kind`, `link`, `unlink`, `block_steps`,
    /// `open_steps`, `block_between`, `open_between`, `step_cost`, `repair` or `advance_field`.
    /// To `crowd_leave` or `crowd_clear` only if a door that shut has made an index `too_large`.
    Edited {
        status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        removed: Option<bool>,
        pending: bool,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        too_large: Vec<Index>,
    },
    /// To `prepare`.
    Prepared { status: Status, index_bytes: usize, state: &'static str },
    /// To `info`.
    Info {
        status: Status,
        #[serde(flatten)]
        facts: MapFacts,
    },
    /// To `read_cells`.
    Cells { status: Status, free: Vec<bool>, costs: Vec<f64>, kinds: Vec<u8> },
    /// To `links`.
    Links { status: Status, links: Vec<LinkReply> },
    /// To `step_rules`.
    Steps { status: Status, steps: Vec<StepReply> },
    /// To `steep_steps`.
    Pairs { status: Status, pairs: Vec<[Point; 2]> },
    /// To `objects`.
    Objects { status: Status, objects: Vec<ObjectReply> },
    /// To `checksum`: sixteen hexadecimal digits.
    Checksum { status: Status, checksum: String },
    /// To `snapshot`, in base64.
    Snapshot { status: Status, bytes: String },
    /// To `restore`.
    Restored { status: Status, exact: bool },
    /// To `crowd_join`.
    Joined { agents: Vec<usize>, status: Status },
    /// To `crowd_set_goal` with `nearest`.
    Goals { goals: Vec<Option<Point>>, status: Status },
    /// To `crowd_make_room`.
    RoomMade {
        cells: Vec<Point>,
        moved: Vec<usize>,
        status: Status,
        taken: Vec<Point>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        too_large: Vec<Index>,
    },
    /// To `crowd_tick`.
    Tick {
        arrived: Vec<usize>,
        cells: Vec<Point>,
        moved: Vec<usize>,
        status: Status,
        tick: u64,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        too_large: Vec<Index>,
    },
    /// To `crowd_agents`.
    Agents {
        agents: Vec<usize>,
        cells: Vec<Point>,
        status: Status,
        tables: usize,
        tick: u64,
        waiting: usize,
    },
    /// To `crowd_motion`.
    Motion {
        agents: Vec<usize>,
        from: Vec<Point>,
        progress: Vec<f64>,
        status: Status,
        to: Vec<Point>,
    },
    /// To `crowd_plan`.
    Plan {
        first_steps: Option<u64>,
        lower_bound: Option<u64>,
        makespan: Option<u64>,
        paths: Vec<Vec<Point>>,
        status: Status,
        steps: u64,
        sum_of_costs: Option<u64>,
    },
    /// To `crowd_check`, of a legal plan.
    Legal { status: Status, legal: bool, sum_of_costs: u64, makespan: u64 },
    /// To `crowd_check`, with the first fault of a plan.
    Illegal { status: Status, legal: bool, tick: usize, agent: usize, cell: Point, message: String },
    /// To `crowd_evade`.
    Evasion { arrival: Option<usize>, cells: Vec<Point>, expanded: u64, status: Status },
    /// To `race_start` or `race_round`.
    Race {
        status: Status,
        #[serde(flatten)]
        report: RaceReport,
    },
    /// To `get_map`, `reset_map`, `load_map` or `generate_map`.
    Map {
        status: Status,
        #[serde(flatten)]
        map: WholeMap,
        /// From `load_map`: the arguments by which the command reads the file in the same manner.
        #[serde(skip_serializing_if = "Option::is_none")]
        arguments: Option<String>,
    },
    /// To `map_choices`: the choices, or else the path of a file that it `needs`.
    Choices { choices: Option<ChoicesReply>, needs: Option<String>, status: Status },
    /// To `save_map`.
    Saved { status: Status, bytes: String, losses: Vec<&'static str> },
    /// To `trace`.
    Traced(Traced),
    /// To `trace_events`.
    Events {
        status: Status,
        #[serde(flatten)]
        events: Events,
    },
    /// To an operation on puzzles.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Other(serde_json::Value),
    /// To a bad request.
    Error { status: Status, message: String, code: &'static str },
}

impl Reply {
    /// A field's values. Only a live one says whether it is pending.
    pub fn of_field(
        world: &World,
        FieldValues { costs, next, pending, .. }: FieldValues,
        is_live: bool,
    ) -> Reply {
        let (width, height) = (world.grid().width(), world.grid().height());
        let next = next.into_iter().map(|next| next.map(Point::from)).collect();
        Reply::Field { status: OK, width, height, costs, next, pending: is_live.then_some(pending) }
    }
}

impl From<Option<Cell>> for Reply {
    fn from(cell: Option<Cell>) -> Reply {
        Reply::Cell { status: OK, cell: cell.map(Point::from) }
    }
}

impl From<Range> for Reply {
    fn from(range: Range) -> Reply {
        let parents = range.parents.iter().map(|parent| parent.map(Point::from)).collect();
        Reply::Range {
            status: range.status(),
            cells: points(range.cells),
            costs: range.costs,
            parents,
        }
    }
}

impl From<Edited> for Reply {
    fn from(Edited { removed, pending, too_large, .. }: Edited) -> Reply {
        Reply::Edited { status: OK, removed, pending, too_large }
    }
}

impl From<RequestError> for Reply {
    fn from(error: RequestError) -> Reply {
        Reply::Error { status: "error", message: error.to_string(), code: error.code().into() }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// An [`Answer`] in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[non_exhaustive]
pub struct PathReply {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    pub cost: Option<f64>,
    pub waypoints: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smooth: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Point>>,
    pub promise: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub factor: Option<f64>,
    pub engine: &'static str,
    pub expanded: u64,
    pub generated: u64,
}

impl From<&Answer> for PathReply {
    fn from(answer: &Answer) -> PathReply {
        PathReply {
            status: answer.status().into(),
            limit: answer.limit().map(Into::into),
            cost: answer.cost(),
            waypoints: points(answer.waypoints()),
            goal: answer.goal().map(Point::from),
            links: answer.links().to_vec(),
            smooth: answer.smooth().map(points),
            cells: answer.wants_cells.then(|| points(answer.cells())),
            promise: answer.promise().into(),
            factor: answer.promise().factor(),
            engine: answer.engine().name(),
            expanded: answer.counts().expanded,
            generated: answer.counts().generated,
        }
    }
}

/// A map's [`Info`], and the version of these messages.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct MapFacts {
    #[serde(flatten)]
    pub info: Info,
    pub protocol: u32,
}

impl MapFacts {
    pub fn of(world: &World) -> MapFacts {
        MapFacts { info: world.info(), protocol: PROTOCOL }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LinkReply {
    from: Point,
    to: Point,
    cost: f64,
}

impl From<(Cell, Cell, f64)> for LinkReply {
    fn from((from, to, cost): (Cell, Cell, f64)) -> LinkReply {
        LinkReply { from: from.into(), to: to.into(), cost }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StepReply {
    from: Point,
    to: Point,
    blocked: bool,
    cost: f64,
}

impl From<StepRule> for StepReply {
    fn from(StepRule { from, to, is_blocked, cost }: StepRule) -> StepReply {
        StepReply { from: from.into(), to: to.into(), blocked: is_blocked, cost }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ObjectReply {
    name: String,
    class: String,
    cells: Vec<Point>,
    properties: BTreeMap<String, String>,
}

impl From<Object> for ObjectReply {
    fn from(Object { name, class, cells, properties, .. }: Object) -> ObjectReply {
        ObjectReply { name, class, cells: points(cells), properties }
    }
}

/// The options of `load_map` that mean something for a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ChoicesReply {
    /// The levels of an LDtk project.
    levels: Vec<String>,
    takes_thin_walls: bool,
    takes_threshold: bool,
    /// What rules can name, as `kind:name`.
    things: Vec<ThingReply>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct ThingReply {
    kind: &'static str,
    name: String,
}

impl From<Choices> for ChoicesReply {
    fn from(Choices { levels, things, takes_threshold, takes_thin_walls, .. }: Choices) -> Self {
        let things = things.into_iter().map(|Choice { kind, name, .. }| ThingReply { kind, name });
        ChoicesReply { levels, takes_thin_walls, takes_threshold, things: things.collect() }
    }
}
