//! The classes `Recorder` and `Review`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use wanhua::draw::Diagram;
use wanhua::puzzle::words::{self, mistakes};
use wanhua::puzzle::{self, Departure, Recording};
use wanhua::search::{Options, Strategy};
use wanhua::session::puzzles::recording_of;

use super::figure::Figure;
use super::problem::{Number, Problem};
use super::trace::TRACING;
use super::work::{Runner, here};
use super::{Guess, Moves, Puzzle, Successors, make};
use crate::errors::type_error;
use crate::options::Keywords;
use crate::results::Object;

/// A puzzle that notes what a search of your own asks of it. `Puzzle.record` makes one.
#[pyclass(module = "wanhua", frozen)]
pub struct Recorder {
    puzzle: Puzzle,
    recording: Mutex<Recording>,
    /// The heuristic that the search last asked for: its name, or a function or a dict.
    heuristic: Mutex<Option<Py<PyAny>>>,
    steps: u64,
}

#[pymethods]
impl Puzzle {
    /// A stand-in for this puzzle, on which to run a search of your own.
    ///
    /// After `steps` expansions, a million by default, it raises RuntimeError at any more.
    #[pyo3(signature = (*, steps=None))]
    fn record(&self, steps: Option<u64>) -> Recorder {
        let steps = steps.unwrap_or(Recording::STEPS);
        Recorder {
            puzzle: Puzzle(self.0.clone()),
            recording: Mutex::default(),
            heuristic: Mutex::default(),
            steps,
        }
    }
}

impl Recorder {
    fn recording(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn heuristic(&self) -> MutexGuard<'_, Option<Py<PyAny>>> {
        self.heuristic.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_expansion(&self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let state = self.puzzle.0.state(state)?;
        let mut recording = self.recording();
        if recording.expanded.len() as u64 >= self.steps {
            let message = mistakes::too_many_expansions(self.steps.to_string());
            return Err(PyRuntimeError::new_err(message.get(self.puzzle.0.lang).to_owned()));
        }
        recording.expanded.push(state);
        Ok(())
    }
}

#[pymethods]
impl Recorder {
    /// The puzzle's start.
    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.puzzle.start(py)
    }

    /// As `Puzzle.successors`. Each call is one expansion.
    fn successors<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Successors<'py>> {
        let successors = self.puzzle.successors(state)?;
        self.note_expansion(state).map(|()| successors)
    }

    /// As `Puzzle.moves`. Each call is one expansion.
    fn moves<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Moves<'py>> {
        let moves = self.puzzle.moves(state)?;
        self.note_expansion(state).map(|()| moves)
    }

    /// As `Puzzle.is_goal`.
    fn is_goal(&self, state: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (is_goal, state) = (self.puzzle.is_goal(state)?, self.puzzle.0.state(state)?);
        if is_goal {
            self.recording().goal = Some(state);
        }
        Ok(is_goal)
    }

    /// As `Puzzle.estimate`.
    #[pyo3(signature = (state, heuristic=None))]
    fn estimate(&self, state: &Bound<'_, PyAny>, heuristic: Guess<'_, '_>) -> PyResult<Number> {
        let Problem { puzzle, lang, .. } = &*self.puzzle.0;
        let heuristic = match heuristic {
            Some(given) => given.clone(),
            None => here(*lang, || puzzle.heuristic(None))?.name.into_bound_py_any(state.py())?,
        };
        let h = self.puzzle.estimate(state, Some(&heuristic))?;
        // To drop it may run Python's code, so that waits until the lock is free.
        let _earlier = self.heuristic().replace(heuristic.unbind());
        Ok(h)
    }

    /// The states that have been expanded, in order.
    #[getter]
    fn expanded<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let states = self.recording().expanded.clone();
        self.puzzle.0.objects(py, states)
    }

    /// Holds the search so far to the one that the options of `Puzzle.trace` choose.
    ///
    /// Its answer, if it has one, is the states of a `path` or the names of its `moves`. The
    /// heuristic is by default the one that it gave `estimate`.
    #[pyo3(signature = (path=None, *, moves=None, **options))]
    fn review(
        &self,
        py: Python<'_>,
        path: Option<&Bound<'_, PyAny>>,
        moves: Option<&Bound<'_, PyAny>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Review> {
        let problem = self.puzzle.0.clone();
        let mut study = problem.study("review", options, TRACING)?;
        let used = self.heuristic().as_ref().map(|used| used.bind(py).clone());
        let is_open = study.guess.is_none() && study.choice.heuristic.is_none();
        let is_informed = |options: Options| options.strategy.is_informed();
        if let Some(used) = used
            && is_open
            && study.choice.options(Strategy::Astar).is_ok_and(is_informed)
        {
            study.set_heuristic(&used)?;
        }
        let runner = problem.runner(py, &study, study.names_tables())?;
        let (method, limits) = (problem.method(py, &study, &runner)?, study.limits);
        let answer = match (path, moves) {
            (Some(_), Some(_)) => {
                return Err(type_error("review() takes a path or moves, not both"));
            }
            (Some(path), _) => Some(problem.check_path(path, &study)?),
            (_, moves) => moves.map(|moves| problem.check_moves(moves, &study)).transpose()?,
        };
        let recording = self.recording().clone();
        let review =
            runner.run(py, move |puzzle| puzzle.review(recording, answer, method, limits))?;
        Ok(Review { problem, runner, review: Arc::new(review) })
    }

    fn __repr__(&self) -> String {
        format!("<Recorder, {} expanded>", self.recording().expanded.len())
    }
}

/// A recorded search beside a strategy. `str` gives its verdict, and a notebook animates it too.
#[pyclass(module = "wanhua", frozen)]
pub struct Review {
    problem: Arc<Problem>,
    runner: Runner,
    review: Arc<puzzle::Review>,
}

#[pymethods]
impl Review {
    /// The first expansion at which the search differs from the strategy, or None.
    #[getter]
    fn departure<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let object =
            |state: &Option<_>| state.map(|state| self.problem.object(py, state)).transpose();
        let convert = |Departure { step, expanded, expected, is_tie, why }: &Departure| {
            let message = why.get(self.runner.lang);
            make(py, "Departure", (step, object(expanded)?, object(expected)?, is_tie, message))
        };
        self.review.departure.as_ref().map(convert).transpose()
    }

    /// The `Check` of its answer, or None if none was given.
    #[getter]
    fn answer<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let convert = |check| self.problem.checked(py, check, self.runner.lang);
        self.review.answer.as_ref().map(convert).transpose()
    }

    /// Both of these, in words.
    #[getter]
    fn message(&self) -> String {
        words::paragraph(self.review.verdict()).get(self.runner.lang).into()
    }

    /// A picture of the tree that the search grew, to 600 nodes.
    fn tree(&self, py: Python<'_>) -> PyResult<Figure> {
        let review = self.review.clone();
        let tree = self.runner.run(py, move |puzzle| Diagram::review(puzzle, &review))?;
        Figure::tree(py, &tree, self.runner.lang)
    }

    /// A page that steps through the search, on the state graph and its tree.
    fn replay(&self, py: Python<'_>) -> PyResult<Figure> {
        let review = self.review.clone();
        let study = self.runner.run(py, move |puzzle| recording_of(puzzle, &review))?;
        Ok(Figure::page(wanhua_studio::replay("puzzles", &study)))
    }

    fn __str__(&self) -> String {
        self.message()
    }

    fn __repr__(&self) -> String {
        format!("<Review: {}>", self.message())
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let message = py.import("wanhua._tables")?.call_method1("paragraph", (self.message(),))?;
        Ok(format!("{message}{}", self.replay(py)?._repr_html_(py)?.unwrap_or_default()))
    }
}
