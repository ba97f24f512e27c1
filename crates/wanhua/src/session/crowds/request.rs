//! The requests about crowds and races, as they are spelled in JSON.

use std::num::NonZeroU32;

use serde::Deserialize;

use crate::session::request::Location;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum CrowdRequest {
    CrowdJoin { agents: Vec<Newcomer> },
    CrowdLeave { agents: Vec<usize> },
    CrowdSetGoal { agents: Vec<Order> },
    CrowdSetPeriod { agents: Vec<usize>, period: NonZeroU32 },
    CrowdSteer { agent: usize, to: Location },
    CrowdTick {},
    CrowdAgents {},
    CrowdClear {},
    CrowdPlan(PlanRequest),
    CrowdEvade(EvadeRequest),
    RaceStart(RaceRequest),
    RaceSteer { lantern: usize, action: ActionField },
    RaceRelease { lantern: usize },
    RaceRound {},
    RaceStop {},
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an agent such as {"at":[0,0],"goal":{"stay":[5,5]}}"#)]
pub(super) struct Newcomer {
    pub(super) at: Location,
    pub(super) goal: GoalField,
    pub(super) period: Option<NonZeroU32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an order such as {"agent":0,"goal":{"stay":[5,5]}}"#)]
pub(super) struct Order {
    pub(super) agent: usize,
    pub(super) goal: GoalField,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"a goal must be {"stay":CELL}, {"exit":CELL}, {"chase":AGENT} or "steered""#
)]
pub(super) enum GoalField {
    Stay { stay: Location },
    Exit { exit: Location },
    Chase { chase: usize },
    Steered(Steered),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Steered {
    Steered,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlanRequest {
    pub(super) agents: Vec<Ends>,
    pub(super) steps: Option<u64>,
    pub(super) first: Option<bool>,
    pub(super) seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an agent such as {"from":[0,0],"to":[5,5]}"#)]
pub(super) struct Ends {
    pub(super) from: Location,
    pub(super) to: Location,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EvadeRequest {
    pub(super) from: Location,
    pub(super) to: Location,
    pub(super) patrols: Vec<PatrolField>,
    pub(super) steps: Option<u64>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a patrol such as {"cells":[[0,0],[1,0]],"loops":true}"#
)]
pub(super) struct PatrolField {
    pub(super) cells: Vec<Location>,
    pub(super) loops: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RaceRequest {
    pub(super) from: Option<Vec<Location>>,
    pub(super) to: Option<Location>,
    pub(super) lanterns: Option<usize>,
    pub(super) barriers: Option<u32>,
    pub(super) fade: Option<u16>,
    pub(super) seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"an action must be {"step":CELL}, {"towards":CELL}, {"barrier":CELL} or "wait""#
)]
pub(super) enum ActionField {
    Step { step: Location },
    Towards { towards: Location },
    Barrier { barrier: Location },
    Wait(Wait),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wait {
    Wait,
}
