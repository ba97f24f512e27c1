//! The questions about crowds that keep no state: a plan for all, its check, and a path past patrols.
//!
//! The `prices` of each may forbid kinds of ground. A finite price is refused.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use wanhua_crowd::{self as crowd, Budget, Conflict, Costs, Evasion, Plan, PlanOptions, Task};
use wanhua_grid::bytes::Decode;
use wanhua_grid::{Cell, Unit};

use super::error::each_entry;
use super::{Error, Location, Locations, Prices, Result, World};

/// One whose moves are known.
#[derive(Clone, Debug, PartialEq, Decode)]
pub struct Patrol {
    /// Its cell at every tick.
    pub cells: Locations,
    /// Whether it starts over when those end. If not, it stays on the last.
    pub loops: bool,
}

impl World {
    /// A plan's budget for a host with a clock: so many seconds or steps, or else the default time.
    #[cfg(feature = "clock")]
    pub fn plan_budget(time: Option<f64>, steps: Option<u64>, first: bool) -> Result<Budget> {
        let refused = |wanted| Error::Value { option: "time", wanted };
        match (time, steps) {
            (Some(_), Some(_)) => Err(refused("left out, as it does not combine with `steps`")),
            (None, Some(steps)) => Ok(Budget::Steps(steps)),
            (Some(time), None) => std::time::Duration::try_from_secs_f64(time)
                .map(Budget::Time)
                .map_err(|_| refused("a number of seconds, 0 or more")),
            (None, None) => Ok(Budget::default_time(first)),
        }
    }

    /// A plan's options for a host that counts steps, with the default for each that is not given.
    pub fn plan_options(steps: Option<u64>, first: Option<bool>, seed: Option<u64>) -> PlanOptions {
        let plain = Budget::Steps(steps.unwrap_or(Budget::STEPS)).into();
        PlanOptions { first: first == Some(true), seed: seed.unwrap_or(0), ..plain }
    }

    /// Paths with no collision from each start to the goal in the same position. `prices` may forbid
    /// kinds of ground. See [`crowd::plan`].
    pub fn plan(
        &self,
        starts: &[Location],
        goals: &[Location],
        prices: Option<&Prices>,
        options: PlanOptions,
    ) -> Result<Plan> {
        self.plan_until(starts, goals, prices, options, Arc::default())
    }

    /// The same, ending early once another thread sets `stop`.
    pub fn plan_until(
        &self,
        starts: &[Location],
        goals: &[Location],
        prices: Option<&Prices>,
        mut options: PlanOptions,
        stop: Arc<AtomicBool>,
    ) -> Result<Plan> {
        let tasks = self.tasks(starts, goals)?;
        self.check_room_for_plan(tasks.len())?;
        #[allow(irrefutable_let_patterns, reason = "only a clock adds another budget")]
        if let Budget::Steps(steps) = &mut options.budget {
            *steps = self.limited(*steps);
        }
        let mut plan =
            crowd::plan_for(self.grid(), &self.unit_of_plans(prices), &tasks, options, stop)
                .map_err(|error| self.crowd_error(error))?;
        plan.paths.iter_mut().for_each(|path| self.all_to_own(path));
        Ok(plan)
    }

    /// Judges anyone's plan, in which each agent stays where its path ends. It gives what a legal plan
    /// costs, or else the first thing that is wrong.
    pub fn check_plan(
        &self,
        starts: &[Location],
        goals: &[Location],
        paths: &[Locations],
        prices: Option<&Prices>,
    ) -> Result<Result<Costs, Conflict>> {
        let tasks = self.tasks(starts, goals)?;
        let paths = each_entry("paths", paths, |path| self.each_to_grid(&path.0))?;
        let ticks = paths.iter().map(Vec::len).max().unwrap_or(0);
        self.room.check(ticks.saturating_mul(paths.len()).saturating_mul(size_of::<Cell>()))?;
        let cells_at = |tick: usize| {
            paths.iter().map_while(|path| path.get(tick).or(path.last())).copied().collect()
        };
        let ticks: Vec<Vec<Cell>> = (0..ticks).map(cells_at).collect();
        let verdict = crowd::check_for(self.grid(), &self.unit_of_plans(prices), &tasks, &ticks)
            .map_err(|error| self.crowd_error(error))?;
        Ok(verdict.map_err(|conflict| Conflict { cell: self.to_own(conflict.cell), ..conflict }))
    }

    /// The earliest path for one player past patrols. It stops after `steps`, a million by default.
    pub fn evade(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
        patrols: &[Patrol],
        prices: Option<&Prices>,
        steps: Option<u64>,
    ) -> Result<Evasion> {
        let patrols = each_entry("patrols", patrols, |Patrol { cells, loops }| {
            Ok(crowd::Patrol { cells: self.each_to_grid(&cells.0)?, loops: *loops })
        })?;
        let (from, to) = (self.to_grid(from.into())?, self.to_grid(to.into())?);
        self.check_room_for_plan(1)?;
        let evasion = crowd::evade_for(
            self.grid(),
            &self.unit_of_plans(prices),
            from,
            to,
            &patrols,
            self.limited(steps.unwrap_or(Budget::STEPS)),
        );
        let mut evasion = evasion.map_err(|error| self.crowd_error(error))?;
        self.all_to_own(&mut evasion.cells);
        Ok(evasion)
    }

    /// Of the default prices, a plan has a use only for those that forbid a kind.
    fn unit_of_plans(&self, prices: Option<&Prices>) -> Unit {
        let defaults = self.settings.defaults.as_ref().and_then(|options| options.prices.as_ref());
        let all = prices.or(defaults).into_iter().flat_map(|prices| &prices.0);
        all.filter(|(_, price)| prices.is_some() || price.is_infinite())
            .fold(Unit::new(), |unit, &(kind, price)| unit.price(kind, price))
    }

    fn check_room_for_plan(&self, agents: usize) -> Result<()> {
        self.room.check(Plan::estimate_bytes(self.grid(), agents).try_into().unwrap_or(usize::MAX))
    }

    fn tasks(&self, starts: &[Location], goals: &[Location]) -> Result<Vec<Task>> {
        if starts.len() != goals.len() {
            return Err(Error::Ends { starts: starts.len(), goals: goals.len() });
        }
        let ends = Vec::from_iter(starts.iter().zip(goals));
        each_entry("agents", &ends, |&(from, to)| {
            Ok(Task::new(self.to_grid(from)?, self.to_grid(to)?))
        })
    }
}
