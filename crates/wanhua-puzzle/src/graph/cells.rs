//! What a cell of an edge list says: a heading, or a number.

use crate::words::headings::H;
use crate::words::mistakes;
use crate::{Amount, PuzzleError, Result};

/// Whether a cell is one of these headings, less any unit in brackets.
pub(super) fn is(headings: &[&str], cell: &str) -> bool {
    let word = cell.split(['(', '（', ':', '：']).next().unwrap_or(cell);
    headings.contains(&word.trim().to_lowercase().as_str())
}

/// Whether a heading is `h`, `h2`, `h(n)`, `h_sld` or the like.
pub(super) fn names_heuristic(cell: &str) -> bool {
    let is_suffix = |c: char| c.is_ascii_digit() || "_- ".contains(c);
    is(H, cell.split(is_suffix).next().unwrap_or(cell))
}

/// A value of h, which may be infinite.
pub(super) fn guess(cell: &str) -> Result<Amount> {
    const INFINITE: &[&str] = &["inf", "+inf", "infinity", "∞", "+∞", "无穷", "无穷大"];
    if is(INFINITE, cell) { Ok(Amount::INFINITY) } else { number(cell) }
}

pub(super) fn may_mark_thousands(sign: char, cell: &str) -> bool {
    cell.split_once(sign).is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3)
}

pub(super) fn number(cell: &str) -> Result<Amount> {
    if cell.is_empty() {
        return Err(PuzzleError::new(mistakes::empty_cell()));
    }
    if may_mark_thousands(',', cell) {
        return Err(PuzzleError::new(mistakes::thousands(cell)));
    }
    cell.replace(',', ".")
        .parse()
        .ok()
        .and_then(Amount::from_f64)
        .ok_or_else(|| PuzzleError::new(mistakes::not_a_number(cell)))
}
