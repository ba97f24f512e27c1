//! Sliding tiles.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use wanhua::puzzle::tiles::Board;
use wanhua::puzzle::{Lang, Limits, Puzzle};

use super::keywords::Study;
use super::problem::{Problem, States};
use super::solving::{SOLVING, solve};
use super::work::mistake;
use crate::files::text;
use crate::options::Keywords;
use crate::results::Object;

/// A board as text, as a row of numbers, or as rows.
fn board(given: &Bound<'_, PyAny>, lang: Lang) -> PyResult<Board> {
    if let Ok(text) = given.cast::<PyString>() {
        return text.to_str()?.parse().map_err(|error| mistake(error, lang));
    }
    let tiles =
        given.py().import("numpy")?.call_method1("ravel", (given,))?.call_method0("tolist")?;
    let tiles =
        tiles.cast::<PyList>()?.iter().map(|tile| text(&tile)).collect::<PyResult<Vec<_>>>()?;
    let shape: Vec<usize> =
        given.py().import("numpy")?.call_method1("shape", (given,))?.extract()?;
    let width = if let [_, width] = shape[..] { width } else { tiles.len() };
    let rows: Vec<_> = tiles.chunks(width.max(1)).map(|row| row.join(" ")).collect();
    rows.join("/").parse().map_err(|error| mistake(error, lang))
}

/// Solves a board of sliding tiles, of any width and height, in the fewest moves.
///
/// A board is text such as "283/164/705", or rows of numbers, with 0 for the blank. The default goal is
/// the tiles in order and then the blank. It takes the options of `Puzzle.solve`; the heuristics are
/// "misplaced", "manhattan", and "pdb" on 3 x 3 and 4 x 4 or else "linear-conflict". The first 4 x 4
/// board builds tables, which are kept on disk.
#[pyfunction]
#[pyo3(signature = (board, goal=None, **options))]
pub fn tiles<'py>(
    board: &Bound<'py, PyAny>,
    goal: Option<&Bound<'py, PyAny>>,
    options: Option<&Keywords<'py>>,
) -> Object<'py> {
    // Parity says whether there is a solution, so no count of steps need end the search.
    let limits = Limits { steps: u64::MAX, ..Limits::default() };
    let study = Study { limits, ..Study::default() }.read("tiles", options, SOLVING)?;
    let start = self::board(board, study.lang)?;
    let goal = goal.map_or(Ok(start.blank_last()), |goal| self::board(goal, study.lang))?;
    let puzzle = Puzzle::tiles(start, goal).map_err(|error| mistake(error, study.lang))?;
    solve(board.py(), &Arc::new(Problem { puzzle, states: States::Own, lang: study.lang }), &study)
}
