//! The session's one race.

use wanhua_crowd::{Action, Event, Race, RaceOptions};

use super::request::{ActionField, RaceRequest, Wait};
use super::{CrowdReply, DONE, Outcome, RaceReport, Refusal};
use crate::crowd::{deal, gates_among};
use crate::session::Session;

impl Session {
    pub(super) fn race_start(&mut self, request: &RaceRequest) -> Outcome {
        let gates = match &request.from {
            Some(from) => self.cells(from)?,
            None => gates_among(&self.level.places, self.level.start)
                .into_iter()
                .map(|gate| gate.1)
                .collect(),
        };
        if gates.is_empty() {
            return Err(Refusal::NoGate);
        }
        let goal = match &request.to {
            Some(to) => self.cell(to)?,
            None => *self.level.goals.first().ok_or(Refusal::NoGoal)?,
        };
        if request.lanterns.is_some_and(|count| !(1..=Race::MAX_LANTERNS).contains(&count)) {
            return Err(Refusal::Lanterns);
        }
        let defaults = RaceOptions::default();
        let options = RaceOptions {
            barriers: request.barriers.unwrap_or(defaults.barriers),
            fade: request.fade.unwrap_or(defaults.fade),
            seed: request.seed.unwrap_or(defaults.seed),
        };
        let race =
            Race::new(self.level.navigator.grid(), &deal(&gates, request.lanterns), goal, options);
        self.crowds.race = Some(race?);
        self.show_race(&[])
    }

    pub(super) fn race_steer(&mut self, lantern: usize, action: &ActionField) -> Outcome {
        let action = match action {
            ActionField::Step { step } => Action::Step(self.cell(step)?),
            ActionField::Barrier { barrier } => Action::Barrier(self.cell(barrier)?),
            ActionField::Wait(Wait::Wait) => Action::Wait,
            ActionField::Towards { towards } => {
                let cell = self.cell(towards)?;
                self.race()?.towards(lantern, cell)?
            }
        };
        self.race()?.steer(lantern, action)?;
        Ok(DONE)
    }

    pub(super) fn race_round(&mut self) -> Outcome {
        let race = self.race()?;
        let events = if race.is_over() { Vec::new() } else { race.play_round() };
        self.show_race(&events)
    }

    pub(super) fn race(&mut self) -> Result<&mut Race, Refusal> {
        self.crowds.race.as_mut().ok_or(Refusal::NoRace)
    }

    fn show_race(&self, events: &[Event]) -> Outcome {
        let race = self.crowds.race.as_ref().ok_or(Refusal::NoRace)?;
        let report = RaceReport::new(race, events, |cell| self.level.frame.to_own(cell));
        Ok(CrowdReply::Race { status: "ok", report })
    }
}
