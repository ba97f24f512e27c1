//! What a plan may spend, and the meter that counts it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(feature = "clock")]
use std::time::Instant;

use wanhua_search::{Limit, Status};

/// How long [`plan`](crate::plan) may work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// So many steps, each about the work of expanding one state. The plan is the same on any
    /// machine.
    Steps(u64),
    /// So much time.
    #[cfg(feature = "clock")]
    Time(Duration),
}

impl Budget {
    /// The steps for a plan or an evasion whose user gives no budget, where no clock is used.
    pub const STEPS: u64 = 1_000_000;

    /// The time for a plan whose user gives no budget: a second to improve it, or a minute to wait
    /// for the `first`, since a task may have no plan and be too large to prove so.
    #[cfg(feature = "clock")]
    pub fn default_time(first: bool) -> Budget {
        Budget::Time(Duration::from_secs(if first { 60 } else { 1 }))
    }
}

/// How to plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanOptions {
    /// When to stop. The planner stops sooner if its plan meets the lower bound.
    pub budget: Budget,
    /// Return the first plan, and do not improve it.
    pub first: bool,
    /// Seeds the planner's choices.
    pub seed: u64,
    /// How many planners share a budget of time; the best plan wins. It needs the feature
    /// `threads`. A budget of steps runs one, so that its plan never depends on the machine.
    pub threads: usize,
}

impl From<Budget> for PlanOptions {
    fn from(budget: Budget) -> PlanOptions {
        PlanOptions { budget, first: false, seed: 0, threads: 1 }
    }
}

#[derive(Clone)]
pub(crate) struct Meter {
    budget: Budget,
    pub(crate) steps: u64,
    /// Spends the whole budget at once.
    stop: Arc<AtomicBool>,
    #[cfg(feature = "clock")]
    began: Instant,
}

impl Meter {
    pub(crate) fn start(budget: Budget, stop: Arc<AtomicBool>) -> Meter {
        Meter {
            budget,
            steps: 0,
            stop,
            #[cfg(feature = "clock")]
            began: Instant::now(),
        }
    }

    /// The time since the start, if there is a clock.
    pub(crate) fn elapsed(&self) -> Option<Duration> {
        #[cfg(feature = "clock")]
        return Some(self.began.elapsed());
        #[cfg(not(feature = "clock"))]
        None
    }

    /// The share of the budget that is spent.
    pub(crate) fn share(&self) -> f64 {
        match self.budget {
            // Infinite, as some stages run until a share beyond the one at which they began.
            _ if self.stop.load(Ordering::Relaxed) => f64::INFINITY,
            Budget::Steps(steps) => (self.steps + 1) as f64 / (steps as f64 + 1.0),
            #[cfg(feature = "clock")]
            Budget::Time(time) => {
                self.began.elapsed().div_duration_f64(time.max(Duration::from_nanos(1)))
            }
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.share() >= 1.0
    }

    /// The status of a search that this budget has stopped.
    pub(crate) fn stopped(&self) -> Status {
        Status::Stopped(match self.budget {
            Budget::Steps(_) => Limit::Steps,
            #[cfg(feature = "clock")]
            Budget::Time(_) => Limit::Time,
        })
    }

    /// The steps that are left. Under a budget of time, it is an estimate from the pace so far.
    pub(crate) fn steps_left(&self) -> u64 {
        let share = self.share();
        ((self.steps + 1) as f64 * (1.0 - share) / share) as u64
    }
}
