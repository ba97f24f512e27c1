//! The operations `crowd_…` and `race_…`.

mod live;
mod plans;
mod race;
mod reply;
mod request;

use std::fmt;

use wanhua_crowd::{Crowd, CrowdError, Race};
use wanhua_grid::Cell;

use self::reply::CrowdReply;
pub use self::reply::{BarrierReport, EventReport, LanternReport, RaceReport};
use self::request::CrowdRequest;
use super::{RequestError, Session};

const DONE: CrowdReply = CrowdReply::Done { status: "ok" };

type Outcome = Result<CrowdReply, Refusal>;

/// What a session keeps between these operations.
#[derive(Default)]
pub(super) struct Crowds {
    crowd: Option<Crowd>,
    race: Option<Race>,
}

impl fmt::Debug for Crowds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Crowds");
        fields.field("ticks", &self.crowd.as_ref().map(Crowd::ticks));
        fields.field("rounds", &self.race.as_ref().map(Race::rounds)).finish()
    }
}

/// What can be wrong with a request about a crowd or a race.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what it is")]
pub enum Refusal {
    #[error("there is no race; begin one with `race_start`")]
    NoRace,
    #[error("the walls cannot change during a race; set a barrier, or end it with `race_stop`")]
    Racing,
    #[error("the map marks no start; give one or more gates in `from`")]
    NoGate,
    #[error("the map marks no goal; give one in `to`")]
    NoGoal,
    #[error("`lanterns` must be from 1 to {}", Race::MAX_LANTERNS)]
    Lanterns,
    #[error("entry {entry} of `{list}`: {error}")]
    Entry { list: &'static str, entry: usize, error: Box<RequestError> },
    #[error(transparent)]
    Request(Box<RequestError>),
    #[error(transparent)]
    Crowd(#[from] CrowdError),
}

impl Refusal {
    fn in_entry(list: &'static str, entry: usize) -> impl Fn(RequestError) -> Refusal {
        move |error| Refusal::Entry { list, entry, error: Box::new(error) }
    }
}

impl From<RequestError> for Refusal {
    fn from(error: RequestError) -> Refusal {
        Refusal::Request(Box::new(error))
    }
}

impl Session {
    pub(super) fn crowd_op(&mut self, request: &str) -> super::Outcome {
        let request = super::request::parse(request)?;
        let reply = self.dispatch(request).map_err(|refusal| self.show_refusal(refusal))?;
        Ok(serde_json::to_value(reply)?)
    }

    /// Tells the live crowd of an edit that the map is about to take. If that is refused, nothing
    /// has changed.
    pub(super) fn edit_crowds(&mut self, cells: &[Cell], free: bool) -> Result<(), RequestError> {
        if self.crowds.race.as_ref().is_some_and(|race| !race.is_over()) {
            return Err(Refusal::Racing.into());
        }
        let Some(crowd) = &mut self.crowds.crowd else { return Ok(()) };
        let edited = if free { crowd.open(cells) } else { crowd.block(cells) };
        edited.map_err(|error| self.show_refusal(error.into()))
    }

    fn dispatch(&mut self, request: CrowdRequest) -> Outcome {
        match request {
            CrowdRequest::CrowdJoin { agents } => self.crowd_join(&agents),
            CrowdRequest::CrowdLeave { agents } => self.change_agents(agents, Crowd::leave),
            CrowdRequest::CrowdSetGoal { agents } => self.crowd_set_goal(&agents),
            CrowdRequest::CrowdSetPeriod { agents, period } => {
                self.change_agents(agents, |crowd, agent| crowd.set_period(agent, period.get()))
            }
            CrowdRequest::CrowdSteer { agent, to } => self.crowd_steer(agent, &to),
            CrowdRequest::CrowdTick {} => self.crowd_tick(),
            CrowdRequest::CrowdAgents {} => Ok(self.crowd_agents()),
            CrowdRequest::CrowdClear {} => {
                self.crowds.crowd = None;
                Ok(DONE)
            }
            CrowdRequest::CrowdPlan(request) => self.crowd_plan(&request),
            CrowdRequest::CrowdEvade(request) => self.crowd_evade(&request),
            CrowdRequest::RaceStart(request) => self.race_start(&request),
            CrowdRequest::RaceSteer { lantern, action } => self.race_steer(lantern, &action),
            CrowdRequest::RaceRelease { lantern } => {
                self.race()?.release(lantern)?;
                Ok(DONE)
            }
            CrowdRequest::RaceRound {} => self.race_round(),
            CrowdRequest::RaceStop {} => {
                self.crowds.race = None;
                Ok(DONE)
            }
        }
    }

    /// The refusal, in the map's own coordinates.
    fn show_refusal(&self, refusal: Refusal) -> RequestError {
        match refusal {
            Refusal::Request(error) => *error,
            Refusal::Crowd(error) => {
                Refusal::Crowd(error.with_cell(|cell| self.level.frame.to_own(cell))).into()
            }
            other => other.into(),
        }
    }
}
