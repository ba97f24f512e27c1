//! The questions that keep no state: a plan for all, and a way past patrols.

use wanhua_crowd::{Budget, Patrol, PlanOptions, Task, evade, plan};
use wanhua_grid::Cell;

use super::request::{Ends, EvadeRequest, PatrolField, PlanRequest};
use super::{CrowdReply, Outcome, Refusal};
use crate::session::Session;

impl Session {
    pub(super) fn crowd_plan(&self, request: &PlanRequest) -> Outcome {
        let read = |(entry, ends): (usize, &Ends)| {
            let task = || Ok(Task::new(self.cell(&ends.from)?, self.cell(&ends.to)?));
            task().map_err(Refusal::in_entry("agents", entry))
        };
        let tasks = request.agents.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let options = PlanOptions {
            first: request.first.unwrap_or_default(),
            seed: request.seed.unwrap_or_default(),
            ..Budget::Steps(self.budget(request.steps)).into()
        };
        let plan = plan(self.level.navigator.grid(), &tasks, options)?;
        Ok(CrowdReply::Plan {
            status: plan.status.into(),
            sum_of_costs: plan.sum_of_costs(),
            lower_bound: plan.lower_bound,
            makespan: plan.makespan(),
            paths: plan.paths.iter().map(|path| self.show_ticks(path)).collect(),
            steps: plan.steps,
            first_steps: plan.first_steps,
        })
    }

    pub(super) fn crowd_evade(&self, request: &EvadeRequest) -> Outcome {
        let read = |(entry, patrol): (usize, &PatrolField)| {
            let cells = patrol.cells.iter().map(|cell| self.cell(cell)).collect::<Result<_, _>>();
            let cells = cells.map_err(Refusal::in_entry("patrols", entry))?;
            Ok(Patrol { cells, loops: patrol.loops })
        };
        let patrols = request.patrols.iter().enumerate().map(read);
        let patrols = patrols.collect::<Result<Vec<_>, Refusal>>()?;
        let (from, to) = (self.cell(&request.from)?, self.cell(&request.to)?);
        let steps = self.budget(request.steps);
        let evasion = evade(self.level.navigator.grid(), from, to, &patrols, steps)?;
        Ok(CrowdReply::Evasion {
            status: evasion.status.into(),
            arrival: evasion.arrival(),
            cells: self.show_ticks(&evasion.cells),
            expanded: evasion.expanded,
        })
    }

    fn budget(&self, steps: Option<u64>) -> u64 {
        steps.unwrap_or(Budget::STEPS).min(self.most_steps)
    }

    fn show_ticks(&self, path: &[Cell]) -> Vec<[i32; 2]> {
        path.iter().map(|cell| self.show(cell)).collect()
    }
}
