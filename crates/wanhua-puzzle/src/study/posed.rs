//! A puzzle as a problem for the general search.

use std::sync::{Arc, OnceLock};

use wanhua_search::{Budget, Limit, Observer, Problem, Search, Status, Stepper, Strategy, Ties};

use super::backward::Backward;
use super::check_stop;
use crate::words::mistakes;
use crate::{Amount, Heuristic, Method, Puzzle, PuzzleError, Result, State};

/// The steps between looks at whether the work has been stopped.
const SLICE: u64 = 1024;

/// How much a search may spend before it ends as stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most states to hold in memory.
    pub states: usize,
    /// The most nodes to take from OPEN.
    pub steps: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { states: 10_000_000, steps: 100_000_000 }
    }
}

impl Puzzle {
    /// The limits that suit it. The states of a [`Model`](crate::Model) are costly, so it has fewer.
    pub fn limits(&self) -> Limits {
        let limits = Limits::default();
        if self.rules.is_modelled() {
            Limits { states: limits.states / 10, ..limits }
        } else {
            limits
        }
    }
}

/// A result, or the limit that was met first.
pub type Bounded<T> = Result<T, Limit>;

/// A [`Problem`] cannot fail, so this keeps the first mistake, and from then on offers no moves.
pub(super) struct Posed {
    puzzle: Puzzle,
    heuristic: Heuristic,
    pub start: State,
    pub goals: Goals,
    backward: Option<Backward>,
    pub mistake: Mistake,
}

/// It is shared, so that it can be seen once a search owns the problem.
#[derive(Clone, Default)]
pub(super) struct Mistake(Arc<OnceLock<PuzzleError>>);

impl Mistake {
    pub fn check(&self) -> Result<()> {
        self.0.get().cloned().map_or_else(check_stop, Err)
    }
}

/// What a goal is to a search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goals {
    End,
    /// The search goes on, but not through it.
    AreDeadEnds,
    AreIgnored,
}

impl Posed {
    pub fn new(puzzle: &Puzzle, heuristic: Heuristic, goals: Goals) -> Posed {
        Posed {
            puzzle: puzzle.clone(),
            heuristic,
            start: puzzle.start(),
            goals,
            backward: None,
            mistake: Mistake::default(),
        }
    }

    /// The puzzle with all that a method needs of it.
    pub fn for_method(puzzle: &Puzzle, method: &Method, limits: Limits) -> Result<Bounded<Posed>> {
        if method.options.ties == Some(Ties::ByName) && puzzle.rules.is_modelled() {
            return Err(PuzzleError::new(mistakes::no_order_by_name()));
        }
        let strategy = method.options.strategy;
        let heuristic =
            if strategy.is_informed() { method.heuristic.clone() } else { Heuristic::zero() };
        let posed = Posed::new(puzzle, heuristic, Goals::End);
        if strategy != Strategy::Bidirectional {
            return Ok(Ok(posed));
        }
        Ok(Backward::of(puzzle, limits)?
            .map(|backward| Posed { backward: Some(backward), ..posed }))
    }

    #[inline(always)]
    fn keep<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.mistake.0.get_or_init(|| error);
            T::default()
        })
    }

    /// Runs a search of this problem to its end or a limit.
    pub fn run(
        &self,
        search: &mut Search<&Self>,
        limits: Limits,
        observer: &mut impl Observer<State, Amount>,
    ) -> Result<Status> {
        // Such a puzzle keeps the states that a search forgets, so each step counts as one.
        let keeps_states = self.puzzle.rules.is_wide() || self.puzzle.rules.is_modelled();
        let kept = if keeps_states { limits.states as u64 } else { u64::MAX };
        let mut left = limits.steps.min(kept);
        loop {
            let budget = Budget { steps: left.min(SLICE), nodes: limits.states };
            let status = search.advance(budget, observer);
            self.mistake.check()?;
            left -= budget.steps;
            match status? {
                Status::Stopped(Limit::Steps) if left > 0 => {}
                Status::Stopped(Limit::Steps) if kept < limits.steps => {
                    return Ok(Status::Stopped(Limit::Nodes));
                }
                status => return Ok(status),
            }
        }
    }
}

impl Problem for Posed {
    type State = State;
    type Cost = Amount;

    fn start(&self) -> State {
        self.start
    }

    #[inline(always)]
    fn successors(&self, &state: &State, mut visit: impl FnMut(State, Amount)) {
        let is_dead_end = self.goals == Goals::AreDeadEnds && self.keep(self.puzzle.is_goal(state));
        if self.mistake.0.get().is_none() && !is_dead_end {
            let moved = self.puzzle.rules.moves(state, &mut |step| visit(step.to, step.cost));
            self.keep(self.puzzle.blame(state, moved));
        }
    }

    #[inline(always)]
    fn is_goal(&self, &state: &State) -> bool {
        self.goals == Goals::End && self.keep(self.puzzle.is_goal(state))
    }

    #[inline(always)]
    fn heuristic(&self, &state: &State) -> Amount {
        self.keep(self.puzzle.estimate(&self.heuristic, state))
    }

    fn goals(&self) -> Option<Vec<State>> {
        self.backward.as_ref().map(|backward| backward.goals.clone())
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut(State, Amount)) {
        match self.backward.as_ref().and_then(|backward| backward.arrivals.as_ref()) {
            Some(all) => {
                all.get(state).into_iter().flatten().for_each(|&(from, cost)| visit(from, cost))
            }
            None => self.successors(state, visit),
        }
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.trusted
    }

    fn name_rank(&self, &state: &State) -> u64 {
        self.puzzle.rules.name_rank(state)
    }
}
