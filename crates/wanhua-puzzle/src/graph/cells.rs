//! What a cell of an edge list says: a heading, or a number.

use crate::words::headings::H;
use crate::words::mistakes;
use crate::{Amount, PuzzleError, Result, Text};

/// Each stands before decimals in some countries, and after thousands in others.
const SIGNS: [char; 2] = ['.', ','];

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
    cell.trim_start_matches('+').split_once(sign).is_some_and(|(first, rest)| {
        matches!(first.parse(), Ok(1..1000u32)) && rest.len() == 3 && rest.parse::<u32>().is_ok()
    })
}

/// Asks which is meant, with a spelling of each that leaves no doubt.
pub(super) fn thousands_or_decimals(cell: &str) -> Text {
    let decimals = match cell.ends_with('0') {
        true => cell.trim_end_matches('0').trim_end_matches(SIGNS).to_string(),
        false => format!("{cell}0"),
    };
    mistakes::thousands(cell, cell.replace(SIGNS, ""), decimals)
}

pub(super) fn number(cell: &str) -> Result<Amount> {
    let why_not = || {
        let mut groups = cell.split(|c: char| SIGNS.contains(&c) || c.is_whitespace());
        match groups.clone().all(|group| group.parse::<u32>().is_ok()) {
            true if groups.nth(1).is_some_and(|group| group.len() == 3) => mistakes::grouped(cell),
            _ if cell.is_empty() => mistakes::empty_cell(),
            _ => mistakes::not_a_number(cell),
        }
    };
    if may_mark_thousands(',', cell) {
        return Err(PuzzleError::new(thousands_or_decimals(cell)));
    }
    let amount = cell.replace(',', ".").parse().ok().and_then(Amount::from_f64);
    amount.ok_or_else(|| PuzzleError::new(why_not()))
}
