//! Solving a puzzle, and auditing a heuristic.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use wanhua::puzzle::{self, Inconsistency, Lang, Overestimate, PuzzleError, words};

use super::Puzzle;
use super::keywords::{COUNT, HEURISTIC, LANG, LIMITS, STRATEGY, Study};
use super::problem::{Problem, number};
use super::work::advice;
use crate::options::Keywords;
use crate::results::{self, Object};

pub const SOLVING: &[&[&str]] = &[STRATEGY, HEURISTIC, COUNT, LIMITS, LANG];

pub fn steps<'py>(
    py: Python<'py>,
    puzzle: &puzzle::Puzzle,
    steps: &[puzzle::Step],
    lang: Lang,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let step = |step: &puzzle::Step| {
        let fields =
            (step.name.get(lang), step.told.get(lang), number(step.cost), puzzle.label(step.to));
        results::make(py, "Step", fields)
    };
    steps.iter().map(step).collect()
}

pub fn solve<'py>(py: Python<'py>, problem: &Arc<Problem>, study: &Study) -> Object<'py> {
    let &Study { limits, lang, count, .. } = study;
    let runner = problem.runner(py, study, study.guess.is_none() && study.choice.wants_tables())?;
    let method = problem.method(py, study, &runner)?;
    let (solution, method, told, count) = runner.run(py, move |puzzle| {
        let mut solution = puzzle.solve(&method, limits)?;
        let best = count.then(|| puzzle.best_solutions(limits)).transpose()?.and_then(Result::ok);
        puzzle.judge(&mut solution, best.as_ref().and_then(|best| best.cost));
        let told = puzzle.steps(&solution.moves)?;
        Ok((solution, method, told, best.and_then(|best| best.count().ok())))
    })?;
    let puzzle = &problem.puzzle;
    let whole = |bytes| py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"));
    let fields = (
        <&str>::from(solution.status),
        solution.cost.map(number),
        steps(py, puzzle, &told, lang)?,
        solution.cost.map(|_| <&str>::from(solution.claim)),
        advice(&puzzle.verdict(&solution, limits), lang),
        <&str>::from(method.options.strategy),
        method.heuristic_name(),
        solution.counts.expanded,
        solution.counts.generated,
        count.map(|count| whole(count.to_bytes_le())).transpose()?,
        puzzle.boards().map(|_| told.iter().map(|step| step.name.en.as_str()).collect::<String>()),
        lang.to_string(),
    );
    let result = results::make(py, "Solution", fields)?;
    if solution.cost.is_some() {
        result.setattr("path", problem.path(py, &solution.moves)?)?;
    }
    Ok(result)
}

#[pymethods]
impl Puzzle {
    /// Searches for a solution; by default, for a best one.
    ///
    /// Options:
    ///     algo, depth, weight, width, textbook, ties, goal_test, repeats: as for `search`. Here
    ///         `algo` may also be "bidirectional", and `ties` "by-name".
    ///     heuristic: one of `heuristics`, "zero", a function of a state, or a dict of states.
    ///     count: count the best solutions too.
    ///     states, steps: stop at so many; 10 and 100 million by default. A puzzle from functions
    ///         stops at one million of either, unless `states` is more.
    ///     lang: the language of the results, "en" or "zh".
    #[pyo3(signature = (**options))]
    fn solve<'py>(&self, py: Python<'py>, options: Option<&Keywords<'py>>) -> Object<'py> {
        solve(py, &self.0, &self.0.study("solve", options, SOLVING)?)
    }

    /// Tests a heuristic in every state and on every move; by default, the puzzle's first.
    /// The options are `states`, `steps` and `lang`; if the puzzle is larger, it raises ValueError.
    #[pyo3(signature = (heuristic=None, **options))]
    fn audit<'py>(
        &self,
        py: Python<'py>,
        heuristic: Option<&Bound<'py, PyAny>>,
        options: Option<&Keywords<'py>>,
    ) -> Object<'py> {
        let mut study = self.0.study("audit", options, &[LIMITS, LANG])?;
        heuristic.into_iter().try_for_each(|given| study.set_heuristic(given))?;
        let runner = self.0.runner(py, &study, study.names_tables())?;
        let (heuristic, limits) = (self.0.heuristic(py, &study, &runner)?, study.limits);
        let (name, audit) = runner.run(py, move |puzzle| {
            let too_large = |limit| PuzzleError::new(words::limit(limit, limits));
            let audit = puzzle.explore(limits)?.map_err(too_large)?.audit(&heuristic)?;
            Ok((heuristic.name, audit))
        })?;
        let label = |state| self.0.puzzle.label(state);
        let overestimate = |&Overestimate { state, h, distance }| {
            results::make(py, "Overestimate", (label(state), number(h), number(distance)))
        };
        let inconsistency = |&Inconsistency { from, step, h_from, h_to }| {
            let fields =
                (label(from), label(step.to), number(step.cost), number(h_from), number(h_to));
            results::make(py, "Inconsistency", fields)
        };
        let fields = (
            name,
            audit.states,
            audit.dead_ends,
            audit.is_admissible(),
            audit.is_consistent(),
            audit.overestimates.iter().map(overestimate).collect::<PyResult<Vec<_>>>()?,
            audit.inconsistencies.iter().map(inconsistency).collect::<PyResult<Vec<_>>>()?,
            audit.informed.counts.expanded,
            audit.blind.counts.expanded,
            study.lang.to_string(),
        );
        results::make(py, "Audit", fields)
    }
}
