//! The general search, over Python's callables and hashable states.

use std::cell::{Cell, OnceCell};
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use wanhua::puzzle::Limits;
use wanhua::search::{Budget, Problem, Search, Stepper, Strategy, Ties};

use crate::callables::{Goal, WANTED, guesser, listed, number_of};
use crate::errors::{refuse, wrong_type};
use crate::options::Keywords;
use crate::puzzle::keywords::{LANG, LIMITS, STRATEGY, Study};
use crate::results::{self, Object};

/// Callables that are written in C heed no signal and let no thread in, so the search does, once
/// in so many successors.
const PAUSE_EVERY: u32 = 1 << 16;

/// The first exception. A [`Problem`] cannot fail, so from then on it only hastens to its end.
#[derive(Default)]
struct Fault(OnceCell<PyErr>);

impl Fault {
    #[inline(always)]
    fn unless_raised<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.0.get().is_some() {
            return None;
        }
        call().map_err(|error| self.0.set(error)).ok()
    }
}

/// A Python object with its hash, which is asked for once.
#[derive(Clone)]
struct State<'a, 'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    fault: &'a Fault,
}

impl<'a, 'py> State<'a, 'py> {
    #[inline(always)]
    fn new(object: Bound<'py, PyAny>, fault: &'a Fault) -> PyResult<Self> {
        Ok(State { hash: object.hash()?, object, fault })
    }
}

impl PartialEq for State<'_, '_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || self.fault.unless_raised(|| self.object.eq(&other.object)) == Some(true))
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

struct Callables<'a, 'py> {
    start: State<'a, 'py>,
    successors: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    goal: Goal<State<'a, 'py>, Bound<'py, PyAny>>,
    fault: &'a Fault,
    offered: Cell<u32>,
}

impl<'a, 'py> Callables<'a, 'py> {
    #[inline(always)]
    fn expand(
        &self,
        state: &State<'a, 'py>,
        mut visit: impl FnMut(State<'a, 'py>, f64),
    ) -> PyResult<()> {
        let (py, given) = (state.object.py(), self.successors.call1((&state.object,))?);
        let mut offer = |pair: Bound<'py, PyAny>| {
            let (next, price) = match pair.cast::<PyTuple>() {
                Ok(pair) if pair.len() == 2 => (
                    pair.get_item(0)?,
                    number_of(&*pair.get_borrowed_item(1)?, "a step's cost is a number")?,
                ),
                _ => match pair.cast::<PyList>() {
                    Ok(pair) if pair.len() == 2 => (
                        pair.get_item(0)?,
                        number_of(&pair.get_item(1)?, "a step's cost is a number")?,
                    ),
                    _ => return Err(wrong_type(WANTED, &pair)),
                },
            };
            visit(State::new(next, self.fault)?, price);
            self.offered.set(self.offered.get().wrapping_add(1));
            if self.offered.get().is_multiple_of(PAUSE_EVERY) {
                py.detach(|| ());
                py.check_signals()?;
            }
            Ok(self.fault.0.get().is_none())
        };
        for pair in listed(given)?.try_iter()? {
            if !offer(pair?)? {
                break;
            }
        }
        Ok(())
    }
}

impl<'a, 'py> Problem for Callables<'a, 'py> {
    type State = State<'a, 'py>;
    type Cost = f64;

    fn start(&self) -> Self::State {
        self.start.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, f64)) {
        self.fault.unless_raised(|| self.expand(state, visit));
    }

    #[inline(always)]
    fn is_goal(&self, state: &Self::State) -> bool {
        let test = || match &self.goal {
            Goal::State(goal) => Ok(state == goal),
            Goal::Test(test) => test.call1((&state.object,))?.is_truthy(),
        };
        self.fault.unless_raised(test).unwrap_or(true)
    }

    #[inline(always)]
    fn heuristic(&self, state: &Self::State) -> f64 {
        let Some(heuristic) = &self.heuristic else { return 0.0 };
        let guess =
            || number_of(&heuristic.call1((&state.object,))?, "the heuristic must give a number");
        self.fault.unless_raised(guess).unwrap_or(0.0)
    }
}

/// Searches any state space, from `start` to the state `goal` or to one that `is_goal` accepts.
///
/// States are any hashable objects. `successors(state)` gives (state, cost) pairs, or a dict of
/// them. `heuristic`, a function of a state or a dict, guesses the cost that is left; if it never
/// guesses too high, the default search finds a cheapest path. Nothing checks that, so the promise
/// is then "unchecked". An exception in any of them comes through unchanged.
///
/// Options:
///     algo: "auto", "dfs", "bounded-dfs", "iddfs" ("ids"), "bfs", "dijkstra" ("ucs"), "greedy",
///         "local-best", "hill-climb", "astar", "weighted-astar", "idastar", "beam" or "rbfs".
///     depth, weight: for "bounded-dfs" and "weighted-astar"; 20 and 2 by default.
///     width: how many nodes of each depth go on, for "beam"; 2 by default.
///     textbook: "aima" or "cs188", to take the next three from that course unless they are given.
///     ties: which of two equal nodes goes first: "newest", "oldest" or "least-h".
///     goal_test: when a node is tested: on "expansion" or "generation".
///     repeats: how a repeated state is caught: in "closed", among its "ancestors", among those
///         "expanded" as it leaves OPEN, or "none".
///     states, steps: stop at so many. There is no limit by default.
///     lang: the language of a notebook's table, "en" or "zh".
#[pyfunction]
#[pyo3(signature = (start, successors, *, goal=None, is_goal=None, heuristic=None, **options))]
pub fn search<'py>(
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    goal: Option<Bound<'py, PyAny>>,
    is_goal: Option<Bound<'py, PyAny>>,
    heuristic: Option<Bound<'py, PyAny>>,
    options: Option<&Keywords<'py>>,
) -> Object<'py> {
    let (py, fault) = (start.py(), Fault::default());
    let unlimited = Limits { states: Budget::MOST_NODES, steps: u64::MAX };
    let Study { choice, limits, lang, .. } = Study { limits: unlimited, ..Study::default() }.read(
        "search",
        options,
        &[STRATEGY, LIMITS, LANG],
    )?;
    if choice.ties == Some(Ties::ByName) {
        return Err(refuse("Python's states have no names to break ties by"));
    }
    let options = choice
        .options(if heuristic.is_some() { Strategy::Astar } else { Strategy::Dijkstra })
        .map_err(refuse)?;
    let goal = match Goal::read("search", &start, goal, is_goal)? {
        Goal::State(goal) => Goal::State(State::new(goal, &fault)?),
        Goal::Test(test) => Goal::Test(test),
    };
    let start = State::new(start, &fault)?;
    let heuristic =
        heuristic.map(|given| guesser(&given, "heuristic is a function or a dict")).transpose()?;
    let problem =
        Callables { start, successors, heuristic, goal, fault: &fault, offered: Cell::new(0) };
    let budget = Budget { steps: limits.steps, nodes: limits.states };
    let outcome = Search::new(&problem, options).and_then(|mut search| search.run(budget));
    if let Some(error) = fault.0.get() {
        return Err(error.clone_ref(py));
    }
    let outcome = outcome.map_err(refuse)?;
    let fields = (
        <&str>::from(outcome.status),
        outcome.cost,
        PyList::new(py, outcome.path.iter().map(|state| &state.object))?,
        <&str>::from(outcome.promise),
        outcome.promise.factor(),
        results::limit(outcome.status),
        outcome.counts.expanded,
        outcome.counts.generated,
        lang.to_string(),
    );
    results::make(py, "Outcome", fields)
}
