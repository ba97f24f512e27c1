//! Mazes whose cells take more than a character: set apart as in `# S . #`, or wide as in `##S ..`.

use std::collections::HashSet;

use super::layout::{indent_of, mostly};
use super::{is_end, is_ground, is_wall};
use crate::error::Result;
use crate::lines::Line;

/// Rows of a character for each cell, each with the number of its line.
type Rows = Vec<(usize, String)>;

/// Closes up the cells of a maze, if it is certain that they are spread out, and refuses it if that
/// is only likely. A rule that names the symbol in doubt says that each character is a cell.
pub(super) fn close_up(lines: &[Line], is_named: impl Fn(char) -> bool) -> Result<Option<Rows>> {
    let indent = lines.iter().map(|line| indent_of(line.text)).min().unwrap_or(0);
    let unindented = |line: &Line<'_>| (line.number, line.text[indent..].trim_end().to_owned());
    let rows: Rows = lines.iter().map(unindented).collect();
    for separator in ['\t', ',', ';'].into_iter().filter(|&separator| !is_named(separator)) {
        if let Some(cells) = split_at(separator, &rows) {
            let width = cells[0].1.chars().count();
            let is_short = |row: &String| row.contains(' ') || row.chars().count() != width;
            return match cells.iter().position(|(_, row)| is_short(row)) {
                None => Ok(Some(cells)),
                Some(y) => Err(lines[y].error(
                    "a cell is empty or missing; give every cell a symbol, with `.` for floor",
                )),
            };
        }
    }
    if !is_named(' ') {
        if let Some(cells) = split_at_spaces(&rows) {
            return Ok(Some(cells));
        }
        if looks_spaced(&rows) {
            return Err(lines[0].error(
                "the spaces could be floor, or only stand between the cells; draw the floor with \
                 `.` in rows of equal length, or pass --floor \" \" if every space is a cell",
            ));
        }
    }
    for width in [4, 3, 2] {
        let Some(cells) = narrow(width, &rows) else { continue };
        let has = |text| rows.iter().any(|(_, row)| row.contains(text));
        let is_padded = has(" ") && has(".") && cells.iter().all(|(_, row)| !row.contains(' '));
        if is_padded || (has("SS") && !is_named('S')) {
            let length = |(_, row): &(usize, String)| row.chars().count();
            if cells.iter().all(|row| length(row) == length(&cells[0])) || !has(".") {
                return Ok(Some(cells));
            }
            return Err(lines[0].error("the rows differ in length; make them equal"));
        }
        // A rule can name only a symbol that is there.
        let (flag, symbol) =
            match cells.iter().flat_map(|(_, row)| row.chars()).find(|&symbol| is_wall(symbol)) {
                _ if has(".") => ("floor", '.'),
                Some(wall) if !has(" ") => ("wall", wall),
                _ => ("floor", ' '),
            };
        if has_thin_border(&cells) && !is_named(symbol) {
            return Err(lines[0].error(format!(
                "each cell could be {width} characters wide, or one; draw it with one, or pass \
                 --{flag} \"{symbol}\" if every character is a cell"
            )));
        }
    }
    Ok(None)
}

/// The rows, if `cells` can read them all.
fn convert(rows: &Rows, cells: impl Fn(&str) -> Option<String>) -> Option<Rows> {
    rows.iter().map(|(number, row)| Some((*number, cells(row)?))).collect()
}

/// The symbol that some characters all repeat.
fn repeated(mut symbols: impl Iterator<Item = char>) -> Option<char> {
    let first = symbols.next()?;
    symbols.all(|symbol| symbol == first).then_some(first)
}

/// The cells between separators, with a space for an empty one.
fn split_at(separator: char, rows: &Rows) -> Option<Rows> {
    let cell = |field: &str| if field.is_empty() { Some(' ') } else { field.parse().ok() };
    rows.iter().find(|(_, row)| row.contains(separator))?;
    convert(rows, |row| {
        row.trim_end_matches(separator).split(separator).map(str::trim).map(cell).collect()
    })
}

/// The cells between spaces, if the floor is drawn and no cell is missing.
fn split_at_spaces(rows: &Rows) -> Option<Rows> {
    let cell = |word: &str| {
        let length = word.chars().count();
        repeated(word.chars()).filter(|c| length == 1 || (length == 2 && !c.is_ascii_digit()))
    };
    let cells = convert(rows, |row| row.split_whitespace().map(cell).collect())?;
    let blanks = |row: &str| row.chars().map(char::is_whitespace).collect::<Vec<_>>();
    let top = blanks(&rows.first()?.1);
    // Symbols that stand in different columns have floor between them.
    let is_aligned = top.contains(&true) && rows.iter().all(|(_, row)| blanks(row) == top);
    let has_floor = cells.iter().any(|(_, row)| row.contains(is_ground));
    (is_aligned && has_floor).then_some(cells)
}

/// Whether symbols stand apart too regularly for chance.
fn looks_spaced(rows: &Rows) -> bool {
    let texts = || rows.iter().map(|(_, row)| row.as_str());
    let is_lone = |row: &str| {
        let words = || row.split_whitespace();
        words().nth(2).is_some() && words().all(|word| word.chars().count() == 1)
    };
    let has_lone_edge = texts().take(1).chain(texts().next_back()).any(is_lone);
    let inked = texts().flat_map(|row| row.chars().enumerate().filter(|(_, c)| *c != ' '));
    let columns: Option<HashSet<usize>> =
        inked.map(|(x, _)| x.is_multiple_of(2).then_some(x)).collect();
    let is_on_even_columns = columns.is_some_and(|columns| {
        columns.len() > 3 || texts().any(|row| row.contains("# #") || row.contains(". "))
    });
    is_on_even_columns || (rows.len() > 1 && has_lone_edge && mostly(texts(), is_lone))
}

/// The cells of `width` characters, each a symbol repeated or an end with floor beside it.
fn narrow(width: usize, rows: &Rows) -> Option<Rows> {
    let cell = |part: &[char]| {
        let ink = part.iter().copied().filter(|symbol| !matches!(symbol, ' ' | '.'));
        let end = repeated(ink).filter(|&symbol| is_end(symbol));
        end.or(repeated(part.iter().copied()).filter(|_| part.len() == width))
    };
    convert(rows, |row| Vec::from_iter(row.chars()).chunks(width).map(cell).collect())
}

/// Whether a wall one cell thick closes a maze. A map that is enlarged both ways has a thicker top.
fn has_thin_border(cells: &Rows) -> bool {
    let [(_, top), (_, second), _, ..] = cells.as_slice() else { return false };
    let is_closed = |row: &str| row.starts_with(is_wall) && row.ends_with(is_wall);
    let walls = |row: &String| row.chars().map(is_wall).collect::<Vec<_>>();
    walls(top) != walls(second)
        && mostly(top.chars(), is_wall)
        && mostly(cells.iter().map(|(_, row)| row.as_str()), is_closed)
}
