//! Tables of numbers, a row of cells to a line. No number means a wall until the user says so.

use wanhua_grid::{Cell, Grid};

use crate::error::{FormatError, Result, quote};
use crate::level::{Level, Tally};
use crate::lines::{self, Line};
use crate::{Map, ReadOptions};

/// The lines that hold more than separators. They are not trimmed, as a tab may end an empty cell.
fn filled(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines::all(text).filter(|line| line.text.contains(|c: char| c.is_alphanumeric()))
}

/// The separator of a line, or `None` for spaces. Beside the others, a comma is a decimal point.
fn separator(line: &Line) -> Option<char> {
    ['\t', ';', '|', ','].into_iter().find(|&separator| line.text.trim().contains(separator))
}

fn fields<'a>(line: &Line<'a>, separator: Option<char>) -> impl Iterator<Item = &'a str> {
    let is_separator = move |c: char| c == separator.unwrap_or(' ');
    let fields =
        line.text.trim_end().trim_end_matches(is_separator).split(is_separator).map(str::trim);
    fields.filter(move |field| separator.is_some() || !field.is_empty())
}

fn number(field: &str) -> Option<f64> {
    let field = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
    let number: f64 =
        field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse()).ok()?;
    // The sum turns -0 into 0.
    (!number.is_nan()).then_some(number + 0.0)
}

/// The first line of several numbers, which shows how the others are written.
fn sample(text: &str) -> Option<Line<'_>> {
    filled(text).take(lines::TITLE_LINES + 1).find(|line| {
        let fields = || fields(line, separator(line));
        fields().nth(1).is_some() && fields().all(|field| number(field).is_some())
    })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Map> {
    let separator = sample(text).or(filled(text).next()).as_ref().and_then(separator);
    let is_title = |line: &Line| fields(line, separator).all(|field| number(field).is_none());
    let mut tally = Tally::new();
    let (mut first, mut height) = (None, 0);
    for line in filled(text).skip_while(is_title) {
        let row = read_row(line, separator)?;
        let (top, top_row) = first.get_or_insert_with(|| (line, row.clone()));
        if row.len() != top_row.len() {
            return Err(line.error(format!(
                "this row has {} values, but line {} has {}; make them equal",
                row.len(),
                top.number,
                top_row.len()
            )));
        }
        let has_digits_together =
            || line.text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
        if row.len() == 1 && has_digits_together() {
            return Err(line.error(
                "this row is one number; put commas between the cells or, for a digit to a cell, \
                 leave only the digits",
            ));
        }
        Grid::check_size(row.len(), height + 1).map_err(|error| line.error(error))?;
        tally.add_row(Cell::new(0, height as i32), &row);
        height += 1;
    }
    let (top, top_row) = first.ok_or_else(|| FormatError::new("the file has no row of numbers"))?;
    if height > 1 && is_header(&top_row, &mut tally) {
        return Err(top.error("this row counts the columns, as a header does; remove it"));
    }
    // Rules may name the usual values of a wall, though this map has no wall.
    for usual in [-1.0_f64, 0.0, 1.0] {
        tally.runs_of(usual.to_bits());
    }
    let mut level = Level::new(Cell::default(), top_row.len(), height)?;
    level.things = tally.into_things(f64::from_bits);
    level.into_map(options)
}

/// The bits of each number.
fn read_row(line: Line, separator: Option<char>) -> Result<Vec<u64>> {
    let bits = |(field, column): (&str, usize)| {
        number(field).map(f64::to_bits).ok_or_else(|| {
            let field = if field.is_empty() { "empty".to_owned() } else { quote(field) };
            line.error(format!("value {column} is {field}; give every cell a number"))
        })
    };
    fields(&line, separator).zip(1..).take(Grid::MAX_SIDE + 1).map(bits).collect()
}

/// Whether the top row counts up from 0 or 1, to numbers that the rest of the map does not use.
fn is_header(row: &[u64], tally: &mut Tally<u64>) -> bool {
    let counts_from =
        |first: u32| row.iter().zip(first..).all(|(&n, i)| n == f64::from(i).to_bits());
    row.len() >= 4
        && (counts_from(0) || counts_from(1))
        && row[row.len() - 2..].iter().all(|&value| tally.runs_of(value).len() == 1)
}
