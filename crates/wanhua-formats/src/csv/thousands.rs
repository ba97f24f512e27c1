//! Numbers such as `1.200`, whose sign stands before decimals in some countries and after thousands in others.

use super::labels::Body;
use super::rows::Table;
use crate::error::{Result, quote};

const SIGNS: [char; 2] = ['.', ','];
/// These mark thousands in some countries, and decimals in none.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// Whether a text begins as a number with a sign for thousands does, and has only digits and signs.
pub(super) fn is_grouped(text: &str) -> bool {
    let is_sign = |c| SIGNS.contains(&c) || GAPS.contains(&c);
    let mut groups = text.trim_start_matches(['+', '-', '−']).split(is_sign);
    groups.clone().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && groups.next().is_some_and(|first| matches!(first.parse(), Ok(1..1000u32)))
        && groups.next().is_some_and(|second| second.len() == 3)
}

/// Refuses the first cell whose sign could mark thousands.
pub(super) fn refuse(table: &Table, body: &Body) -> Result<()> {
    // Only semicolons show that a comma is a decimal sign. Spreadsheets that have one use them, or tabs.
    let signs: &[char] = match table.separator {
        ';' => &['.'],
        '\t' => &SIGNS,
        _ => &[','],
    };
    let may_mark = |text: &str| text.contains(signs) && is_grouped(text);
    if !table.spelled_numbers().any(may_mark) {
        return Ok(());
    }
    let cells = table.first_spellings(body.rows, body.left)?;
    let any = |is_so: fn(&str) -> bool| cells.iter().any(|cell| is_so(cell.text));
    // A program that pads decimals with zeros pads whole numbers too.
    let is_point_doubtful = any(|text| text.contains(','))
        || any(|text| text.contains('.') && text.ends_with('0'))
            && any(|text| text.parse::<i64>().is_ok())
            && !any(|text| text.contains('.') && !is_grouped(text));
    let is_doubtful = |text: &str| may_mark(text) && (is_point_doubtful || text.contains(','));
    let Some(cell) = cells.iter().find(|cell| is_doubtful(cell.text)) else { return Ok(()) };
    let decimals = match cell.text.ends_with('0') {
        true => cell.text.trim_end_matches('0').trim_end_matches(SIGNS).to_owned(),
        false => format!("{}0", cell.text),
    };
    let [text, whole, decimals] = [cell.text, &cell.text.replace(SIGNS, ""), &decimals].map(quote);
    let problem = format!(
        "value {} is {text}, which may be thousands or decimals; write {whole} or {decimals}",
        cell.column + 1
    );
    Err(table.error(cell.row, problem))
}
