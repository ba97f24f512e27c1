//! Marking a person's moves, path or order of expansion.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use wanhua::puzzle::{Check, Lang, words};

use super::keywords::{LANG, LIMITS, Study};
use super::problem::{Problem, in_order, number};
use super::trace::TRACING;
use super::work::here;
use super::{Puzzle, make, solving};
use crate::files::text;
use crate::options::Keywords;
use crate::results::Object;

impl Problem {
    /// The moves are one text, or a list of names.
    pub fn check_moves(&self, moves: &Bound<'_, PyAny>, study: &Study) -> PyResult<Check> {
        let (py, limits) = (moves.py(), study.limits);
        let runner = self.runner(py, study, true)?;
        if moves.is_instance_of::<PyString>() {
            let answer = text(moves)?;
            return runner.run(py, move |puzzle| puzzle.check(&answer, limits));
        }
        let names = in_order(moves)?.map(|name| text(&name?)).collect::<PyResult<Vec<_>>>()?;
        runner.run(py, move |puzzle| puzzle.check_moves(&names, limits))
    }

    pub fn check_path(self: &Arc<Self>, path: &Bound<'_, PyAny>, study: &Study) -> PyResult<Check> {
        let (py, states, limits) = (path.py(), self.states(path)?, study.limits);
        self.runner(py, study, true)?.run(py, move |puzzle| puzzle.check_path(&states, limits))
    }

    pub fn checked<'py>(
        self: &Arc<Self>,
        py: Python<'py>,
        check: &Check,
        lang: Lang,
    ) -> Object<'py> {
        let told = here(lang, || self.puzzle.steps(&check.moves))?;
        let message = words::paragraph(check.verdict());
        let fields = (
            check.status(),
            number(check.cost),
            check.solved.map(<&str>::from),
            message.get(lang),
            solving::steps(py, &self.puzzle, &told, lang)?,
            self.path(py, &check.moves)?,
            lang.to_string(),
        );
        make(py, "Check", fields)
    }
}

#[pymethods]
impl Puzzle {
    /// Makes moves from the start, and says whether they are legal, reach a goal and cost the least.
    ///
    /// They are a list of names, or a text with semicolons or lines between them. The options are
    /// `states`, `steps` and `lang`.
    #[pyo3(signature = (moves, **options))]
    fn check<'py>(
        &self,
        moves: &Bound<'py, PyAny>,
        options: Option<&Keywords<'py>>,
    ) -> Object<'py> {
        let study = self.0.study("check", options, &[LIMITS, LANG])?;
        self.0.checked(moves.py(), &self.0.check_moves(moves, &study)?, study.lang)
    }

    /// `check` for the states of a path. The start may be left out.
    #[pyo3(signature = (path, **options))]
    fn check_path<'py>(
        &self,
        path: &Bound<'py, PyAny>,
        options: Option<&Keywords<'py>>,
    ) -> Object<'py> {
        let study = self.0.study("check_path", options, &[LIMITS, LANG])?;
        self.0.checked(path.py(), &self.0.check_path(path, &study)?, study.lang)
    }

    /// Marks an order of expansion against the search that the options of `trace` choose.
    ///
    /// It is a list of states, or a text of their labels. The goal at its end may be left out.
    #[pyo3(signature = (order, **options))]
    fn check_order<'py>(
        &self,
        order: &Bound<'py, PyAny>,
        options: Option<&Keywords<'py>>,
    ) -> Object<'py> {
        let (py, study) = (order.py(), self.0.study("check_order", options, TRACING)?);
        let runner = self.0.runner(py, &study, study.names_tables())?;
        let (method, limits) = (self.0.method(py, &study, &runner)?, study.limits);
        let check = if order.is_instance_of::<PyString>() {
            let answer = text(order)?;
            runner.run(py, move |puzzle| puzzle.check_order(&method, &answer, limits))?
        } else {
            let states = self.0.states(order)?;
            runner.run(py, move |puzzle| puzzle.check_order_of(&method, &states, limits))?
        };
        let message = check.verdict();
        let fields = (
            if check.wrong.is_some() { "wrong" } else { "right" },
            self.0.objects(py, check.right)?,
            check.expected.map(|state| self.0.object(py, state)).transpose()?,
            message.get(study.lang),
        );
        make(py, "OrderCheck", fields)
    }
}
