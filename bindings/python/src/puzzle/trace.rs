//! The classes `Trace`, `Frames` and `Frame`.

use std::sync::Arc;

use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use wanhua::draw::Diagram;
use wanhua::puzzle::{self, Entry, Format, Handout, Limits, Method, words};
use wanhua::search::{Bound as SearchBound, EventKind};
use wanhua::session::puzzles::recording;

use super::figure::Figure;
use super::keywords::{HEURISTIC, LANG, LIMITS, STRATEGY, named};
use super::problem::{Number, Problem, number};
use super::work::{Runner, here, warn};
use super::{Puzzle, make};
use crate::options::Keywords;
use crate::results::Object;

pub const TRACING: &[&[&str]] = &[STRATEGY, HEURISTIC, LIMITS, LANG];

/// The most steps in a notebook's table.
const ROWS_SHOWN: u64 = 200;

/// A search that can be watched. Each loop over it runs the search anew, and gives a `Frame` for
/// each step as it is taken. `str` gives its text, and a notebook shows it as a table.
#[pyclass(module = "wanhua", frozen)]
pub struct Trace {
    problem: Arc<Problem>,
    runner: Runner,
    method: Method,
    limits: Limits,
}

#[pymethods]
impl Puzzle {
    /// A search to step through, print or draw. It takes the options of `solve`, but for `count`.
    #[pyo3(signature = (**options))]
    fn trace(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<Trace> {
        let study = self.0.study("trace", options, TRACING)?;
        let runner = self.0.runner(py, &study, study.names_tables())?;
        let method = self.0.method(py, &study, &runner)?.traced();
        Ok(Trace { problem: self.0.clone(), runner, method, limits: study.limits })
    }
}

impl Trace {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&puzzle::Puzzle, &Method, Limits) -> puzzle::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (method, limits) = (self.method.clone(), self.limits);
        self.runner.run(py, move |puzzle| work(puzzle, &method, limits))
    }

    fn write(&self, py: Python<'_>, format: Format, steps: u64) -> PyResult<String> {
        let lang = self.runner.lang;
        let text = self.run(py, move |puzzle, method, limits| {
            Handout { puzzle, method, lang, steps }.to_text(format, limits)
        })?;
        Ok(text.trim_end().into())
    }
}

#[pymethods]
impl Trace {
    /// The steps, with only the first `shown` nodes of OPEN and CLOSED, so that each is quick.
    #[pyo3(signature = (shown=None))]
    fn frames(&self, py: Python<'_>, shown: Option<usize>) -> PyResult<Frames> {
        let shown = shown.unwrap_or(usize::MAX);
        let frames =
            self.run(py, move |puzzle, method, limits| puzzle.frames(method, limits, shown))?;
        Ok(Frames {
            problem: self.problem.clone(),
            lang: self.runner.lang,
            frames: Some(frames),
            shown,
        })
    }

    /// The states that leave OPEN, in order, with the goal at the end. It warns if `steps` or
    /// `states` ends the search.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (states, limit) = self.run(py, |puzzle, method, limits| {
            let mut states = Vec::new();
            let limit = puzzle.order(method, limits, |state, _| {
                states.push(state);
                true
            })?;
            Ok((states, limit))
        })?;
        if let Some(limit) = limit {
            warn(py, &words::limit(limit, self.limits), self.runner.lang)?;
        }
        self.problem.objects(py, states)
    }

    /// Up to 10,000 steps as "text", as a "markdown", "latex", "html" or "csv" table, or as the
    /// "order" of expansion.
    #[pyo3(signature = (format="text"))]
    fn text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        self.write(py, named("format", format)?, Handout::STEPS)
    }

    /// A picture of the search tree, to 600 nodes. The answer is the steps and the path.
    #[pyo3(signature = (*, answer=true))]
    fn tree(&self, py: Python<'_>, answer: bool) -> PyResult<Figure> {
        let tree = self.run(py, move |puzzle, method, _| Diagram::tree(puzzle, method, answer))?;
        Figure::tree(py, &tree, self.runner.lang)
    }

    /// A picture of the state graph, of up to 600 states. The answer is the path that is found.
    #[pyo3(signature = (*, answer=true))]
    fn graph(&self, py: Python<'_>, answer: bool) -> PyResult<Figure> {
        self.run(py, move |puzzle, method, limits| {
            let solution = answer.then(|| puzzle.solve(method, limits)).transpose()?;
            let moves = solution.filter(|found| found.cost.is_some()).map(|found| found.moves);
            let heuristic = puzzle.heuristic_to_show(Some(method));
            Ok(Figure::svg(Diagram::graph(puzzle, heuristic.as_ref(), moves.as_deref())?.svg()))
        })
    }

    /// A page that steps through the search, on the state graph and the search tree.
    fn replay(&self, py: Python<'_>) -> PyResult<Figure> {
        let study = self.run(py, recording)?;
        Ok(Figure::page(wanhua_studio::replay("puzzles", &study)))
    }

    fn __iter__(&self, py: Python<'_>) -> PyResult<Frames> {
        self.frames(py, None)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.write(py, Format::Text, Handout::STEPS)
    }

    fn __repr__(&self) -> String {
        format!("<Trace of {}>", self.method.words().get(self.runner.lang))
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        self.write(py, Format::Html, ROWS_SHOWN)
    }
}

/// A search that takes one step at each `next`.
#[pyclass(module = "wanhua")]
pub struct Frames {
    problem: Arc<Problem>,
    lang: puzzle::Lang,
    /// `None` once it has ended or raised.
    frames: Option<puzzle::Frames>,
    shown: usize,
}

#[pymethods]
impl Frames {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Frame>> {
        let Some(mut frames) = self.frames.take() else { return Ok(None) };
        let keep = |whole: &puzzle::Frame| {
            let first = |entries: &[Entry]| entries[..entries.len().min(self.shown)].to_vec();
            let (open, closed) = (first(&whole.open), first(&whole.closed));
            let frame =
                puzzle::Frame { open, closed, successors: whole.successors.clone(), ..*whole };
            Frame { problem: self.problem.clone(), frame, closed_size: whole.closed.len() }
        };
        let frame = here(self.lang, || Ok(frames.advance()?.map(keep))).map_err(|error| {
            if !error.is_instance_of::<PyStopIteration>(py) {
                return error;
            }
            // As in a generator: a loop would take it for the end of the search.
            let wrapped = PyRuntimeError::new_err("a function of the puzzle raised StopIteration");
            wrapped.set_cause(py, Some(error));
            wrapped
        })?;
        self.frames = frame.is_some().then_some(frames);
        Ok(frame)
    }
}

/// One step of a search, and OPEN and CLOSED as it left them.
#[pyclass(module = "wanhua", frozen)]
pub struct Frame {
    problem: Arc<Problem>,
    frame: puzzle::Frame,
    /// How many nodes are in CLOSED, shown or not.
    #[pyo3(get)]
    closed_size: usize,
}

impl Frame {
    fn node_of<'py>(&self, py: Python<'py>, entry: &Entry) -> Object<'py> {
        let &Entry { state, g, h, f, depth, parent, is_backward } = entry;
        let parent = parent.map(|parent| self.problem.object(py, parent)).transpose()?;
        let state = self.problem.object(py, state)?;
        make(py, "Node", (state, number(g), number(h), number(f), depth, parent, is_backward))
    }

    fn nodes<'py>(&self, py: Python<'py>, entries: &[Entry]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        entries.iter().map(|entry| self.node_of(py, entry)).collect()
    }
}

getters! { Frame, |this, py|
    /// How many steps have been taken. The first frame, 0, has the start in OPEN.
    step: u64 = this.frame.step;
    /// The node that this step took from OPEN.
    node: Option<Bound<'py, PyAny>> = this.frame.taken.map(|(_, entry)| this.node_of(py, &entry)).transpose()?;
    /// What became of it: "expanded", "reached" as a goal, "cut-off" at a bound, or "dropped".
    fate: Option<&'static str> = this.frame.taken.map(|(kind, _)| match kind {
        EventKind::Reached => "reached",
        EventKind::CutOff => "cut-off",
        EventKind::Discarded => "dropped",
        _ => "expanded",
    });
    /// OPEN, in the order in which its nodes will be taken.
    open: Vec<Bound<'py, PyAny>> = this.nodes(py, &this.frame.open)?;
    /// How many nodes are in OPEN, shown or not.
    open_size: usize = this.frame.open_size;
    /// CLOSED, oldest first.
    closed: Vec<Bound<'py, PyAny>> = this.nodes(py, &this.frame.closed)?;
    /// The bound on depth or on f under which the step was taken, if the strategy has one.
    bound: Option<Number> = this.frame.bound.map(|bound| match bound {
        SearchBound::Depth(depth) => Number::Whole(depth.into()),
        SearchBound::Cost(f) => number(f),
    });
    /// Whether a new round of deepening began with this step.
    new_round: bool = this.frame.restarted;
}

#[pymethods]
impl Frame {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let label = self.frame.taken.map(|(_, entry)| self.problem.puzzle.label(entry.state));
        let taken = self.fate(py)?.zip(label).map(|(fate, label)| format!("{fate} {label}, "));
        let puzzle::Frame { step, open_size, .. } = self.frame;
        Ok(format!("<Frame {step}: {}{open_size} in OPEN>", taken.unwrap_or_default()))
    }
}
