//! A puzzle, with the Python objects that stand for its states.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyIterator, PySet, PyString};
use wanhua::puzzle::{self, Amount, Heuristic, Lang, Method, Move, PuzzleError, words};
use wanhua::search::Cost;

use super::keywords::Study;
use super::state::State;
use super::work::{Runner, call_back, here, mistake};
use crate::callables::{guesser, number_of};
use crate::errors::{refuse, type_error, wrong_type};
use crate::files::text;
use crate::options::Keywords;
use crate::results::Object;

pub struct Problem {
    pub puzzle: puzzle::Puzzle,
    pub states: States,
    pub lang: Lang,
}

pub enum States {
    /// The names of a graph's nodes, and else objects of the class [`State`].
    Own,
    /// The nodes of a NetworkX graph.
    Nodes(Objects),
    /// Whatever Python's functions have given so far.
    Given(Arc<Objects>),
}

/// Hashable objects, numbered as they come.
pub struct Objects {
    numbers: Py<PyDict>,
    /// Each with its label. No Python code runs under this lock.
    all: Mutex<Vec<(Py<PyAny>, String)>>,
    labeller: Option<Py<PyAny>>,
}

impl Objects {
    pub fn new(py: Python<'_>, labeller: Option<Py<PyAny>>) -> Objects {
        Objects { numbers: PyDict::new(py).unbind(), all: Mutex::default(), labeller }
    }

    fn all(&self) -> MutexGuard<'_, Vec<(Py<PyAny>, String)>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, object: &Bound<'_, PyAny>) -> PyResult<Option<puzzle::State>> {
        let number = self.numbers.bind(object.py()).get_item(object)?;
        number.map(|number| number.extract().map(puzzle::State::numbered)).transpose()
    }

    pub fn find_or_add(&self, object: &Bound<'_, PyAny>) -> PyResult<puzzle::State> {
        if let Some(known) = self.find(object)? {
            return Ok(known);
        }
        let label = match &self.labeller {
            Some(labeller) => text(&labeller.bind(object.py()).call1((object,))?)?,
            None => text(object)?,
        };
        let mut all = self.all();
        let number = all.len();
        all.push((object.clone().unbind(), label));
        drop(all);
        // Another thread may have added it while Python's code ran.
        let first = self.numbers.bind(object.py()).call_method1("setdefault", (object, number))?;
        first.extract().map(puzzle::State::numbered)
    }

    pub fn object<'py>(&self, py: Python<'py>, state: puzzle::State) -> Bound<'py, PyAny> {
        self.all()[state.number() as usize].0.bind(py).clone()
    }

    pub fn label(&self, state: puzzle::State) -> String {
        self.all()[state.number() as usize].1.clone()
    }
}

/// A cost, which Python gets as an `int` if it is whole.
#[derive(IntoPyObject)]
pub enum Number {
    Whole(i64),
    Fraction(f64),
}

pub fn number(amount: Amount) -> Number {
    amount.whole().map_or(Number::Fraction(amount.to_f64()), Number::Whole)
}

/// The steps of an answer. A set would give them in an order that changes from run to run.
pub fn in_order<'py>(steps: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if steps.is_instance_of::<PySet>() || steps.is_instance_of::<PyFrozenSet>() {
        return Err(type_error("a set has no order; keep the steps in a list"));
    }
    steps.try_iter()
}

impl Problem {
    pub fn object<'py>(self: &Arc<Self>, py: Python<'py>, state: puzzle::State) -> Object<'py> {
        Ok(match &self.states {
            States::Nodes(objects) => objects.object(py, state),
            States::Given(objects) => objects.object(py, state),
            States::Own if self.puzzle.is_graph() => {
                PyString::new(py, &self.puzzle.label(state)).into_any()
            }
            States::Own => Bound::new(py, State { problem: self.clone(), state })?.into_any(),
        })
    }

    pub fn objects<'py>(
        self: &Arc<Self>,
        py: Python<'py>,
        states: impl IntoIterator<Item = puzzle::State>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        states.into_iter().map(|state| self.object(py, state)).collect()
    }

    /// The start, and the state after each move.
    pub fn path<'py>(
        self: &Arc<Self>,
        py: Python<'py>,
        moves: &[Move],
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.objects(py, [self.puzzle.start()].into_iter().chain(moves.iter().map(|step| step.to)))
    }

    pub fn state(self: &Arc<Self>, object: &Bound<'_, PyAny>) -> PyResult<puzzle::State> {
        let unknown = |name| mistake(PuzzleError::new(words::no_such_node(name)), self.lang);
        match (&self.states, object.cast::<State>()) {
            (States::Given(objects), _) => objects.find_or_add(object),
            (States::Nodes(objects), _) => {
                objects.find(object)?.map_or_else(|| Err(unknown(object.repr()?.to_string())), Ok)
            }
            _ if self.puzzle.is_graph() => {
                let name = text(object)?;
                self.puzzle.node(&name).ok_or_else(|| unknown(name))
            }
            (_, Ok(own)) if Arc::ptr_eq(&own.get().problem, self) => Ok(own.get().state),
            (_, Ok(_)) => Err(refuse("this state is of another Puzzle; use this one's own")),
            _ => Err(wrong_type("a state is `start`, or one from `successors`", object)),
        }
    }

    pub fn states(self: &Arc<Self>, objects: &Bound<'_, PyAny>) -> PyResult<Vec<puzzle::State>> {
        if objects.is_instance_of::<PyString>() {
            return Err(wrong_type("a path is a list of states", objects));
        }
        in_order(objects)?.map(|object| self.state(&object?)).collect()
    }

    pub fn moves(&self, state: puzzle::State) -> PyResult<Vec<Move>> {
        here(self.lang, || self.puzzle.moves(state))
    }

    pub fn defaults(&self) -> Study {
        Study { limits: self.puzzle.limits(), lang: self.lang, ..Study::default() }
    }

    /// A call's keywords, over this puzzle's defaults.
    pub fn study(
        &self,
        call: &str,
        keywords: Option<&Keywords<'_>>,
        known: &[&[&str]],
    ) -> PyResult<Study> {
        self.defaults().read(call, keywords, known)
    }

    pub fn runner(&self, py: Python<'_>, study: &Study, wants_tables: bool) -> PyResult<Runner> {
        let calls_back = study.guess.is_some() || matches!(self.states, States::Given(_));
        Runner { puzzle: self.puzzle.clone(), lang: study.lang, calls_back }
            .equipped(py, wants_tables)
    }

    /// The heuristic of a study, or else the puzzle's first.
    pub fn heuristic(
        self: &Arc<Self>,
        py: Python<'_>,
        study: &Study,
        runner: &Runner,
    ) -> PyResult<Heuristic> {
        match &study.guess {
            Some(guess) => self.written(guess.bind(py)),
            None => here(study.lang, || runner.puzzle.heuristic(study.choice.heuristic.as_deref())),
        }
    }

    pub fn method(
        self: &Arc<Self>,
        py: Python<'_>,
        study: &Study,
        runner: &Runner,
    ) -> PyResult<Method> {
        let written = study.guess.as_ref().map(|guess| self.written(guess.bind(py))).transpose()?;
        here(study.lang, || match written {
            Some(heuristic) => study.choice.method_with(&runner.puzzle, heuristic),
            None => study.choice.method(&runner.puzzle),
        })
    }

    /// A heuristic that is a function of a state, or a mapping from states.
    fn written(self: &Arc<Self>, given: &Bound<'_, PyAny>) -> PyResult<Heuristic> {
        let function = guesser(given, "heuristic is a name, a function or a dict")?.unbind();
        let name = given.getattr_opt("__name__")?.map(|name| text(&name)).transpose()?;
        let (name, problem) = (name.filter(|name| name != "<lambda>"), self.clone());
        let guess = move |state| {
            Amount::guess(call_back(|py| {
                let h = function.bind(py).call1((problem.object(py, state)?,))?;
                number_of(&h, "the heuristic must give a number")
            })?)
        };
        Ok(Heuristic::from_fn(name.unwrap_or("h".into()), guess))
    }
}
