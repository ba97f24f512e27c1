//! A search that is under way.

use wanhua_search::{
    Budget, Event, EventKind, Limit, Observer, Options, Promise, Search, Status, Stepper, Strategy,
};

use super::choices::Chosen;
use super::enclosure::Enclosure;
use super::memory::Memory;
use super::store::State;
use super::straighten::{keep_true_turns, straighten};
use super::trail::read_back;
use super::watch::Watcher;
use super::{CellEvent, Engine, Path, Plan};
use crate::GridError;
use crate::map::length::{self, Length};
use crate::profile::Profile;
use crate::work::Work;

const TOO_COSTLY: Status = Status::Stopped(Limit::Cost);

/// How many steps a search takes between two looks at whether it can stop.
pub(super) const STEPS_BETWEEN_LOOKS: u64 = 128;

/// A search of a grid that is under way. See [`Searcher::start`](crate::Searcher::start).
pub struct GridSearch<'a> {
    profile: Profile<'a>,
    plan: &'a Plan,
    memory: &'a mut Memory,
    enclosure: &'a mut Enclosure,
    /// The search, if it is not a tuned one.
    untuned: Option<Box<Search<Chosen<'a>>>>,
    /// The greatest `g` that it has expanded, if there is a greatest length.
    farthest: Length,
}

impl<'a> GridSearch<'a> {
    #[inline]
    pub(super) fn new(
        profile: Profile<'a>,
        plan: &'a Plan,
        memory: &'a mut Memory,
        enclosure: &'a mut Enclosure,
    ) -> GridSearch<'a> {
        GridSearch { profile, plan, memory, enclosure, untuned: None, farthest: 0 }
    }

    #[inline]
    pub(super) fn begin(mut self) -> Result<GridSearch<'a>, GridError> {
        if let Engine::Strategy(strategy) = self.memory.engine
            && !self.plan.is_tuned_for(strategy)
        {
            let choices = self.plan.choices;
            let problem =
                Chosen { domain: self.plan.general(self.profile), heuristic: choices.heuristic };
            let options = Options { ties: choices.ties, ..strategy.into() };
            self.untuned = Some(Box::new(Search::new(problem, options)?));
        }
        Ok(self)
    }

    /// Searches until the end or until the budget runs out. Call it again to resume.
    pub fn run(&mut self, budget: Budget) -> Result<Path, GridError> {
        self.drive(budget, ())
    }

    /// [`GridSearch::run`], showing each event to `watch`.
    pub fn run_watched(
        &mut self,
        budget: Budget,
        mut watch: impl FnMut(CellEvent<'_>),
    ) -> Result<Path, GridError> {
        self.drive(budget, &mut watch as &mut dyn FnMut(CellEvent<'_>))
    }

    /// [`GridSearch::run`], or else `Stopped(Limit::Time)` once the work is spent.
    pub(crate) fn run_within(
        &mut self,
        budget: Budget,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        let mut slices = Slices { budget, steps: Work::STEPS_UNASKED as u64 };
        loop {
            let path = self.run(slices.next())?;
            if !slices.go_on_after(&path) {
                return Ok(path);
            }
            work.spend(Work::STEPS_UNASKED);
            if work.is_spent() {
                return Ok(Path { status: Status::Stopped(Limit::Time), ..path });
            }
        }
    }

    /// For a partial query that its budget has stopped: the path to the nearest cell that it has met.
    pub(super) fn best_so_far(&mut self, stopped: Path) -> Path {
        let (plan, domain) = (self.plan, self.plan.general(self.profile));
        let Some(end) = self.memory.nearest(&domain.view, plan.from, &plan.aims, plan.longest)
        else {
            return stopped;
        };
        let engine = stopped.engine;
        let mut path = self.memory.path_to(&domain, end, stopped);
        keep_true_turns(&domain.view, &mut path);
        // A strategy may have found a better path to a cell after it has gone on from there.
        let cost = path.length_on(&domain.view, plan.turn).map(length::to_cost);
        Path { cost, promise: Promise::AnyPath, engine, ..path }
    }

    fn drive(&mut self, budget: Budget, mut watcher: impl Watcher) -> Result<Path, GridError> {
        let (plan, engine, view) = (self.plan, self.memory.engine, &self.plan.view(self.profile));
        let has_limit = plan.longest < Length::MAX;
        let mut path = match plan.ends.settled {
            Some(status) => Path::none(status, Default::default()),
            None if self.memory.is_exhausting => self.exhaust(budget, &mut watcher)?,
            None if plan.checks_enclosure || has_limit => {
                self.search_and_look(budget, &mut watcher)?
            }
            None => self.search(budget, &mut watcher)?,
        };
        let has_failed = matches!(path.status, Status::Unreachable | TOO_COSTLY);
        if has_failed && plan.is_partial && !self.memory.is_exhausting {
            // Only a search that has met every cell knows which is nearest. A* is one already.
            if engine != Strategy::Astar.into() || self.untuned.is_some() || has_limit {
                self.memory.reset(self.profile.map, engine);
            }
            self.memory.is_exhausting = true;
            path = self.exhaust(budget, &mut watcher)?;
        }
        if path.status == Status::Found {
            path.status = plan.ends.arrival();
        }
        let promise = match engine {
            Engine::Strategy(strategy) if plan.choices.are_given() => {
                plan.choices.promise(strategy, &plan.general(self.profile))
            }
            _ => engine.promise(),
        };
        // Under choices the path stays as it was found, to show what they did.
        if promise == Promise::Shortest && !plan.choices.are_given() && plan.turn == 0 {
            straighten(view, &mut path);
        } else {
            keep_true_turns(view, &mut path);
        }
        plan.follow_line(view, &mut path);
        Ok(Path { promise, engine, ..path })
    }

    /// Now and then it looks whether it has passed the greatest length, or its goals are shut in. The
    /// enclosure takes a cell for each step of the search, at a small part of the cost.
    fn search_and_look(
        &mut self,
        budget: Budget,
        watcher: &mut impl Watcher,
    ) -> Result<Path, GridError> {
        let (plan, view) = (self.plan, self.plan.view(self.profile));
        let mut slices = Slices { budget, steps: STEPS_BETWEEN_LOOKS };
        loop {
            let path = self.search(slices.next(), watcher)?;
            let (cells, is_stopped) = (path.counts.expanded as usize, path.limit().is_some());
            if is_stopped
                && plan.checks_enclosure
                && self.enclosure.is_shut_in(&view, &[plan.from], cells)
            {
                return Ok(Path::none(Status::Unreachable, path.counts));
            } else if path.cost > Some(length::to_cost(plan.longest))
                || is_stopped && self.memory.least_key().max(self.farthest) > plan.longest
            {
                return Ok(Path::none(TOO_COSTLY, path.counts));
            } else if !slices.go_on_after(&path) {
                return Ok(path);
            }
        }
    }

    fn search(&mut self, budget: Budget, watcher: &mut impl Watcher) -> Result<Path, GridError> {
        let (profile, plan, jumps) = (self.profile, self.plan, self.memory.engine == Engine::Jps);
        if let Some(plain) = plan.plain(profile) {
            return self.memory.run(jumps, plain, budget, &mut watcher.observer(plain));
        }
        let domain = plan.general(profile);
        let observer = &mut watcher.observer(domain);
        let is_blind =
            matches!(self.memory.engine, Engine::Strategy(Strategy::Bfs | Strategy::Dijkstra));
        let outcome = match &mut self.untuned {
            None if jumps => return self.memory.run(true, domain, budget, observer),
            None if is_blind => return self.memory.run_blind(domain, budget, observer),
            None => return self.memory.run_astar(domain, budget, observer),
            // One observer serves all cases, since each compiles every strategy again.
            Some(untuned) => {
                let is_recorded = plan.is_partial || plan.longest < Length::MAX;
                untuned.run_observed(budget, &mut |event: Event<'_, State, Length>| {
                    if is_recorded {
                        let parent = event.parent.map(|parent| parent.cell);
                        self.memory.slots.record(*event.node.state, event.node.g, parent);
                        let is_expanded = event.kind == EventKind::Expanded;
                        self.farthest =
                            self.farthest.max(if is_expanded { event.node.g } else { 0 });
                    }
                    observer.observe(event);
                })?
            }
        };
        Ok(outcome.cost.map_or(Path::none(outcome.status, outcome.counts), |length| {
            let states = outcome.path.into_iter().rev();
            read_back(&domain, length, states, outcome.counts, &mut self.memory.stretch)
        }))
    }

    /// Meets every cell that can be reached within the greatest length, and goes to the one nearest
    /// to a goal.
    fn exhaust(&mut self, budget: Budget, watcher: &mut impl Watcher) -> Result<Path, GridError> {
        let (plan, memory, (goals, heuristic)) =
            (self.plan, &mut *self.memory, &Default::default());
        let (mut domain, mut slices) =
            (plan.general(self.profile), Slices { budget, steps: u64::MAX });
        if plan.longest < Length::MAX {
            (domain.goals, domain.heuristic, slices.steps) =
                (goals, heuristic, STEPS_BETWEEN_LOOKS);
        }
        loop {
            let path = memory.run_astar(domain, slices.next(), &mut watcher.observer(domain))?;
            let status = match path.status {
                _ if memory.least_key() > plan.longest => TOO_COSTLY,
                Status::Unreachable => Status::Partial,
                _ if slices.go_on_after(&path) => continue,
                _ => return Ok(path),
            };
            let nearest = memory.nearest(&domain.view, plan.from, &plan.aims, plan.longest);
            return Ok(memory.path_to(
                &domain,
                nearest.expect("the start was met"),
                Path { status, ..path },
            ));
        }
    }
}

/// A budget, handed out so many steps at a time.
struct Slices {
    budget: Budget,
    steps: u64,
}

impl Slices {
    fn next(&mut self) -> Budget {
        let steps = self.budget.steps.min(self.steps);
        self.budget.steps -= steps;
        Budget { steps, ..self.budget }
    }

    fn go_on_after(&self, path: &Path) -> bool {
        path.status == Status::Stopped(Limit::Steps) && self.budget.steps > 0
    }
}
