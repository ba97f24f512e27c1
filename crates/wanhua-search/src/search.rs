//! A search by a named strategy, on the engine that runs it.

use std::hash::Hash;

use crate::beam::Beam;
use crate::bidirectional::Bidirectional;
use crate::climb::Climb;
use crate::deepening::Deepening;
use crate::graph::ByStrategy;
use crate::order::StrategyOpen;
use crate::recursive::Recursive;
use crate::{
    Budget, Counts, GraphSearch, HashStore, Observer, Options, Outcome, Problem, Promise,
    SearchError, Status, Stepper, Strategy, Visit, Waiting,
};

/// Searches to the end. On an endless space that may be never; give a [`Search`] a budget there.
pub fn solve<P: Problem<State: Eq + Hash>>(
    problem: P,
    options: impl Into<Options>,
) -> Result<Outcome<P::State, P::Cost>, SearchError> {
    Search::new(problem, options)?.run(Budget::UNLIMITED)
}

/// A search by a named [`Strategy`]. Drive it through [`Stepper`].
///
/// ```
/// use wanhua_search::{Budget, Limit, Search, Status, Stepper, Strategy, problem};
///
/// let line = problem(0, |&n| [(n + 1, 1)], |_| 0, |&n| n == 15);
/// let mut search = Search::new(line, Strategy::Bfs)?;
/// assert_eq!(search.run(Budget::steps(10))?.status, Status::Stopped(Limit::Steps));
/// assert_eq!(search.run(Budget::steps(10))?.cost, Some(15));
/// # Ok::<(), wanhua_search::SearchError>(())
/// ```
pub struct Search<P: Problem> {
    engine: Engine<P>,
    strategy: Strategy,
    end: Option<Result<Status, SearchError>>,
}

enum Engine<P: Problem> {
    Graph(Box<ByStrategy<P>>),
    Deepening(Deepening<P>),
    Climb(Climb<P>),
    Recursive(Recursive<P>),
    Beam(Box<Beam<P>>),
    Bidirectional(Box<Bidirectional<P>>),
}

/// The first expression for the graph search, and the second for any other engine.
macro_rules! by_engine {
    ($engine:expr, $search:pat => $graph:expr, $other:expr) => {
        match $engine {
            Engine::Graph($search) => $graph,
            Engine::Deepening($search) => $other,
            Engine::Climb($search) => $other,
            Engine::Recursive($search) => $other,
            Engine::Beam($search) => $other,
            Engine::Bidirectional($search) => $other,
        }
    };
}

/// How far a search may go before it turns back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Bound<C> {
    /// In steps.
    Depth(u32),
    /// In `g + h`.
    Cost(C),
}

impl<P: Problem<State: Eq + Hash>> Search<P> {
    /// A search with the start in OPEN. `options` may be a bare [`Strategy`].
    pub fn new(problem: P, options: impl Into<Options>) -> Result<Self, SearchError> {
        let options = options.into();
        options.check()?;
        let (strategy, ties) = (options.strategy, options.tie_rule());
        let engine = match strategy {
            Strategy::Iddfs | Strategy::Idastar => {
                Engine::Deepening(Deepening::new(problem, options)?)
            }
            Strategy::HillClimb => Engine::Climb(Climb::new(problem, ties)),
            Strategy::Rbfs => Engine::Recursive(Recursive::new(problem, options)?),
            Strategy::Beam { width } => Engine::Beam(Box::new(Beam::new(problem, width, options))),
            Strategy::Bidirectional => {
                Engine::Bidirectional(Box::new(Bidirectional::new(problem, ties)?))
            }
            _ => {
                let (store, open) = (HashStore::new(options.repeats), StrategyOpen::new(&options));
                Engine::Graph(Box::new(GraphSearch::new(problem, store, open, options.goal_test)))
            }
        };
        Ok(Search { engine, strategy, end: None })
    }

    /// OPEN as it stands, first node first. This sorts a copy, so it is for short traces.
    pub fn open(&self) -> Vec<Visit<'_, P::State, P::Cost>> {
        let all =
            by_engine!(&self.engine, search => search.open_nodes(), search.waiting(usize::MAX));
        all.into_iter().map(|waiting| waiting.node).collect()
    }

    /// The first `most` nodes of OPEN, with their parents, in time that hardly grows with the rest.
    pub fn waiting(&mut self, most: usize) -> Vec<Waiting<'_, P::State, P::Cost>> {
        by_engine!(&mut self.engine, search => search.waiting(most), search.waiting(most))
    }

    /// How many nodes are in OPEN.
    pub fn open_size(&self) -> usize {
        by_engine!(&self.engine, search => search.open_size(), search.open_size())
    }

    /// The bound under which the latest step was taken: the round's, or in RBFS the node's own.
    pub fn bound(&self) -> Option<Bound<P::Cost>> {
        match (&self.engine, self.strategy) {
            (Engine::Deepening(search), _) => Some(search.bound),
            (Engine::Recursive(search), _) => search.bound.map(Bound::Cost),
            (_, Strategy::BoundedDfs { depth }) => Some(Bound::Depth(depth)),
            _ => None,
        }
    }
}

impl<P: Problem<State: Eq + Hash>> Stepper for Search<P> {
    type State = P::State;
    type Cost = P::Cost;

    #[inline(always)]
    fn step_observed(
        &mut self,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Status>, SearchError> {
        by_engine!(&mut self.engine, search => search.step_observed(observer), {
            if self.end.is_none() {
                self.end = search.step(observer).transpose();
            }
            self.end.transpose()
        })
    }

    fn solution(&self) -> Option<(Vec<P::State>, P::Cost)> {
        let is_found = self.end == Some(Ok(Status::Found));
        by_engine!(&self.engine, search => search.solution(), is_found.then(|| search.solution())?)
    }

    fn counts(&self) -> Counts {
        by_engine!(&self.engine, search => search.counts(), search.counts)
    }

    #[inline(always)]
    fn nodes_held(&self) -> usize {
        by_engine!(&self.engine, search => search.nodes_held(), search.nodes_held())
    }

    fn promise(&self) -> Promise {
        match &self.engine {
            Engine::Graph(search) => search.promise(),
            Engine::Deepening(search) if search.is_unchecked() => Promise::Unchecked,
            Engine::Recursive(search) if search.is_unchecked() => Promise::Unchecked,
            _ => self.strategy.promise(),
        }
    }
}
