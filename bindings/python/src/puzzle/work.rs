//! Running a study of a puzzle, which Ctrl-C stops and which may call Python.

use std::cell::{Cell, RefCell};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use wanhua::puzzle::tiles::{Board, Solver};
use wanhua::puzzle::words::mistakes;
use wanhua::puzzle::{self, Lang, Puzzle, PuzzleError, TableCache, Text};

use crate::errors::refuse;
use crate::threads::in_background;

/// How long work on the caller's thread may keep other threads and signals waiting.
const TIME_BETWEEN_PAUSES: Duration = Duration::from_millis(50);

thread_local! {
    /// The exception for which a [`PuzzleError`] stands while it passes through the library.
    static CALLBACK_ERROR: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Calls Python from within [`here`], unless an earlier call has raised.
pub fn call_back<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> puzzle::Result<T> {
    let raised = || PuzzleError::new(mistakes::interrupted());
    if CALLBACK_ERROR.with_borrow(Option::is_some) {
        return Err(raised());
    }
    Python::attach(call).map_err(|error| CALLBACK_ERROR.set(Some(error))).map_err(|()| raised())
}

/// Runs work on this thread, with the interpreter lock.
pub fn here<T>(lang: Lang, work: impl FnOnce() -> puzzle::Result<T>) -> PyResult<T> {
    let next_pause = Cell::new(Instant::now() + TIME_BETWEEN_PAUSES);
    let pause = |py: Python<'_>| {
        py.detach(|| ());
        py.check_signals()
    };
    let go_on = move || {
        Instant::now() < next_pause.get()
            || call_back(pause)
                .inspect(|()| next_pause.set(Instant::now() + TIME_BETWEEN_PAUSES))
                .is_ok()
    };
    let result = puzzle::as_long_as(go_on, work);
    CALLBACK_ERROR.take().map_or_else(|| result.map_err(|error| mistake(error, lang)), Err)
}

pub fn mistake(error: PuzzleError, lang: Lang) -> PyErr {
    refuse(with_keywords(error.in_language(lang).to_string()))
}

/// Sentences that may advise an option.
pub fn advice(text: &Text, lang: Lang) -> String {
    with_keywords(text.get(lang).into())
}

pub fn warn(py: Python<'_>, text: &Text, lang: Lang) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (advice(text, lang),)).map(drop)
}

const KEYWORDS: [(&str, &str); 11] = [
    ("--algo astar", "`algo=\"astar\"`"),
    (" --states", " `states`"),
    (" --steps", " `steps`"),
    (" --depth", " `depth`"),
    (" --width", " `width`"),
    (" --from", " `start`"),
    (" --to", " `goal`"),
    (" --directed", " `directed=True`"),
    (" --undirected", " `directed=False`"),
    ("--encoding gbk", "encoding=\"gbk\""),
    ("--goal ", "goal="),
];

/// The library's advice names the command's flags, and a format that only the command writes.
fn with_keywords(text: String) -> String {
    let text = text.replace("`puzzle audit`", "`audit`");
    let text = text.replace(", or write DOT", "").replace("，或输出 DOT", "");
    KEYWORDS.iter().fold(text, |text, (flag, keyword)| text.replace(flag, keyword))
}

/// A puzzle that is ready for a study.
pub struct Runner {
    pub puzzle: Puzzle,
    pub lang: Lang,
    /// Whether the rules or the heuristic are Python's, which belong on the caller's thread.
    pub calls_back: bool,
}

impl Runner {
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Puzzle) -> puzzle::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.calls_back {
            return here(self.lang, || work(&self.puzzle));
        }
        let (puzzle, lang) = (self.puzzle.clone(), self.lang);
        in_background(py, move |stop| {
            puzzle::until(stop, || work(&puzzle)).map_err(|error| mistake(error, lang))
        })
    }

    /// The same with tables, if they are wanted and the puzzle is sliding tiles.
    pub fn equipped(self, py: Python<'_>, wants_tables: bool) -> PyResult<Runner> {
        if !wants_tables || self.puzzle.boards().is_none() {
            return Ok(self);
        }
        let (plain, lang) = (self.puzzle, self.lang);
        let equip = move |_| plain.with_tables(solver).map_err(|error| mistake(error, lang));
        Ok(Runner { puzzle: in_background(py, equip)?, ..self })
    }
}

/// The latest solver is kept, as reading its tables takes longer than most boards do.
fn solver(goal: Board) -> puzzle::Result<Solver> {
    static LATEST: Mutex<Option<Solver>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    match latest.as_ref().filter(|solver| solver.goal() == goal) {
        Some(solver) => Ok(solver.clone()),
        None => Ok(latest.insert(TableCache::of_user().solver(goal, |_| {})?).clone()),
    }
}
