//! The class `Puzzle`: its states and moves here, and each study of it in a module of its own.

mod boards;
mod figure;
pub mod keywords;
mod marking;
mod problem;
mod recorder;
mod solving;
mod state;
mod stated;
mod trace;
mod work;

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use wanhua::draw::Diagram;
use wanhua::puzzle::{self, Heuristic, Move, Settings};

pub use self::boards::tiles;
pub use self::figure::Figure;
use self::keywords::named;
use self::problem::{Number, Problem, States, number};
pub use self::recorder::{Recorder, Review};
pub use self::state::State;
pub use self::trace::{Frame, Frames, Trace};
use self::work::{Runner, here, mistake};
use crate::files::text;
use crate::options::pairs;
use crate::results::Object;
use crate::threads::in_background;

/// The most nodes of a graph that a notebook draws unasked.
const NODES_SHOWN: usize = 100;

/// A heuristic as an argument: a name, a function, a dict, or none for the default.
type Guess<'a, 'py> = Option<&'a Bound<'py, PyAny>>;
type Successors<'py> = Vec<(Bound<'py, PyAny>, Number)>;
type Moves<'py> = Vec<(Bound<'py, PyAny>, String, Number)>;

/// Calls a class of the module `wanhua.teaching`.
fn make<'py>(py: Python<'py>, name: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    py.import(pyo3::intern!(py, "wanhua.teaching"))?.call_method1(name, fields)
}

/// A state-space puzzle: a built-in name such as "six-animals", a puzzle file, a CSV edge list, or
/// tiles such as "283/164/705".
///
/// `set` changes its parameters, as {"n": 4}. `start` and `goal` are those of a graph or of tiles,
/// `directed` says whether a graph's edges lead one way, and `encoding` is the file's. `lang` is the
/// language of its results and errors, "en" or "zh".
#[pyclass(module = "wanhua", frozen)]
pub struct Puzzle(Arc<Problem>);

fn settings(set: Option<&Bound<'_, PyAny>>) -> PyResult<Settings> {
    let given = set.map(|set| pairs(set, "set is {name: value}")).transpose()?;
    given.iter().flatten().try_fold(Settings::default(), |settings, [name, value]| {
        let is_truth = value.is_instance_of::<PyBool>();
        Ok(settings
            .with(&text(name)?, if is_truth { text(value)?.to_lowercase() } else { text(value)? }))
    })
}

impl Puzzle {
    fn read(
        py: Python<'_>,
        lang: &str,
        read: impl FnOnce() -> puzzle::Result<puzzle::Puzzle> + Send + 'static,
    ) -> PyResult<Puzzle> {
        let lang = named("lang", lang)?;
        let puzzle = in_background(py, move |_| read().map_err(|error| mistake(error, lang)))?;
        Ok(Puzzle(Arc::new(Problem { puzzle, states: States::Own, lang })))
    }

    fn with_heuristic(
        &self,
        py: Python<'_>,
        given: Guess<'_, '_>,
    ) -> PyResult<(Runner, Heuristic)> {
        let mut study = self.0.defaults();
        given.into_iter().try_for_each(|given| study.set_heuristic(given))?;
        let runner = self.0.runner(py, &study, study.names_tables())?;
        let heuristic = self.0.heuristic(py, &study, &runner)?;
        Ok((runner, heuristic))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (source, *, set=None, start=None, goal=None, directed=None, encoding=None, lang="en"))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        py: Python<'_>,
        source: PathBuf,
        set: Option<&Bound<'_, PyAny>>,
        start: Option<&Bound<'_, PyAny>>,
        goal: Option<&Bound<'_, PyAny>>,
        directed: Option<bool>,
        encoding: Option<String>,
        lang: &str,
    ) -> PyResult<Puzzle> {
        let (start, goal) = (start.map(text).transpose()?, goal.map(text).transpose()?);
        let given =
            [("start", start), ("goal", goal), ("directed", directed.map(|is| is.to_string()))];
        let settings = given.into_iter().fold(settings(set)?, |settings, (name, value)| {
            value.into_iter().fold(settings, |settings, value| settings.with(name, value))
        });
        Puzzle::read(py, lang, move || puzzle::load(source, &settings, encoding.as_deref()))
    }

    /// A puzzle from the text of a puzzle file.
    #[staticmethod]
    #[pyo3(signature = (text, *, set=None, lang="en"))]
    fn from_toml(
        py: Python<'_>,
        text: String,
        set: Option<&Bound<'_, PyAny>>,
        lang: &str,
    ) -> PyResult<Puzzle> {
        let settings = settings(set)?;
        let read =
            move || puzzle::Puzzle::from_toml(&puzzle::decode(text.as_bytes(), None)?, &settings);
        Puzzle::read(py, lang, read)
    }

    /// Its name for people; may be empty.
    #[getter]
    fn title(&self) -> &str {
        self.0.puzzle.title.get(self.0.lang)
    }

    /// The names of its heuristics.
    #[getter]
    fn heuristics(&self) -> Vec<String> {
        self.0.puzzle.heuristics().into_iter().map(|heuristic| heuristic.name).collect()
    }

    /// Where it begins.
    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.object(py, self.0.puzzle.start())
    }

    /// The (state, cost) of each legal move out of a state.
    fn successors<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Successors<'py>> {
        let pair = |step: Move| Ok((self.0.object(state.py(), step.to)?, number(step.cost)));
        self.0.moves(self.0.state(state)?)?.into_iter().map(pair).collect()
    }

    /// The same as (state, move, cost), with each move's name as `check` takes it.
    fn moves<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Moves<'py>> {
        let (Problem { puzzle, lang, .. }, from) = (&*self.0, self.0.state(state)?);
        let triple = |step: Move| {
            let name = puzzle.name_move(from, step).get(*lang).into();
            Ok((self.0.object(state.py(), step.to)?, name, number(step.cost)))
        };
        self.0.moves(from)?.into_iter().map(triple).collect()
    }

    /// Whether a state is a goal.
    fn is_goal(&self, state: &Bound<'_, PyAny>) -> PyResult<bool> {
        let state = self.0.state(state)?;
        here(self.0.lang, || self.0.puzzle.is_goal(state))
    }

    /// A heuristic's guess at the cost from a state to a goal; by default, the puzzle's first.
    #[pyo3(signature = (state, heuristic=None))]
    fn estimate(&self, state: &Bound<'_, PyAny>, heuristic: Guess<'_, '_>) -> PyResult<Number> {
        let (runner, heuristic) = self.with_heuristic(state.py(), heuristic)?;
        let state = self.0.state(state)?;
        here(self.0.lang, || runner.puzzle.estimate(&heuristic, state)).map(number)
    }

    /// A picture of the state graph, of up to 600 states, with a heuristic or a graph's own h.
    #[pyo3(signature = (heuristic=None))]
    fn graph(&self, py: Python<'_>, heuristic: Guess<'_, '_>) -> PyResult<Figure> {
        let (runner, shown) = match heuristic {
            Some(_) => self.with_heuristic(py, heuristic).map(|(runner, h)| (runner, Some(h)))?,
            None => (
                self.0.runner(py, &self.0.defaults(), false)?,
                self.0.puzzle.heuristic_to_show(None),
            ),
        };
        runner.run(py, move |puzzle| {
            Ok(Figure::svg(Diagram::graph(puzzle, shown.as_ref(), None)?.svg()))
        })
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let Problem { puzzle, lang, .. } = &*self.0;
        match puzzle.nodes() {
            Some(nodes) if nodes.len() > NODES_SHOWN => Ok(None),
            Some(_) => Ok(Some(self.graph(py, None)?.__str__().into())),
            None => here(*lang, || Diagram::state_svg(puzzle, puzzle.start(), *lang)).map(Some),
        }
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle {:?}>", self.title())
    }
}
