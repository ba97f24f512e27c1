//! Tables, a row of cells to a line. No value means a wall until the user says so.

mod labels;
mod rows;
mod thousands;

use wanhua_grid::Cell;

use self::labels::Body;
use self::rows::{Id, Table};
use crate::error::{FormatError, Result, quote};
use crate::level::{self, Label, Level, Tally, Thing};
use crate::{Choice, Map, ReadOptions};

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Map> {
    let table = Table::split(text)?;
    let is_ruled = |id| is_ruled(&table.value(id).text, options);
    let body = labels::find(&table, is_ruled)?;
    let (width, height) = (body.rows[0].cells.len() - body.left, body.rows.len());
    options.check_size(width, height)?;
    thousands::refuse(&table, &body)?;
    let tally = Tally::of_rows(body.cells());
    let used: Vec<Id> = tally.values.iter().map(|&(id, _)| id).collect();
    check_values(&table, &body, &used, options)?;

    let is_from_tiled = used
        .iter()
        .filter_map(|&id| table.value(id).number)
        .any(|number| number == -1.0 || flipped_tile(number).is_some_and(|tile| tile > 0));
    let mut level = Level::new(Cell::default(), width, height)?;
    for (id, runs) in tally.values {
        let value = table.value(id);
        let name = match value.number.and_then(flipped_tile).filter(|_| !is_ruled(id)) {
            // A power of two is also a usual stand-in for "no way" or "no data".
            Some(0) if !is_from_tiled && self::is_ruled("0", options) => {
                return Err(FormatError::new(format!(
                    "{} could be a number, or Tiled's tile 0 flipped; pass it to --wall or --floor",
                    value.text
                )));
            }
            Some(tile) if is_from_tiled => tile.to_string(),
            _ => value.text.clone(),
        };
        level.things.push(Thing::new(vec![Label::new("value", name)], runs));
    }
    // Rules may name the usual values of a wall, though this map has no wall.
    let usual = [-1, 0, 1].map(|value| Thing::new(vec![Label::new("value", value)], Vec::new()));
    level.things.extend(usual);
    level.into_map(options)
}

/// Whether a rule names this value, and does not just name all, as `--cost value` does.
fn is_ruled(value: &str, options: &ReadOptions) -> bool {
    let names = |what: &str, value: &str| level::names(what, &Label::new("value", value));
    options.rules.iter().any(|rule| names(&rule.what, value) && !names(&rule.what, "\0"))
}

/// The tile, if a number is one that Tiled has flipped: the top four of its 32 bits say how.
fn flipped_tile(number: f64) -> Option<u32> {
    /// More tiles than any tileset has. Other large numbers, such as 999999999, are themselves.
    const TILES: u32 = 1 << 20;
    let fits = number.fract() == 0.0 && (i32::MIN.into()..=u32::MAX.into()).contains(&number);
    let bits = number as i64 as u32;
    let tile = bits & 0x0fff_ffff;
    (fits && tile != bits && tile < TILES).then_some(tile)
}

/// Refuses a name where it could be a slip among numbers, and a number that could be several.
fn check_values(table: &Table, body: &Body, used: &[Id], options: &ReadOptions) -> Result<()> {
    let text = |id: Id| table.value(id).text.as_str();
    let has_names = used.iter().any(|&id| table.is_name(id) && is_ruled(text(id), options));
    let is_slip = |&id: &Id| table.is_name(id) && !has_names;
    let has_slip = used.iter().any(is_slip);
    for (row, cells) in body.rows.iter().zip(body.cells()) {
        if has_slip && let Some(x) = cells.iter().position(is_slip) {
            let (column, field) = (body.left + x + 1, quote(text(cells[x])));
            let remedy =
                "correct it or, if cells have names, pass one to --wall, --floor or --cost";
            let problem = format!("value {column} is {field}, which is no plain number; {remedy}");
            let choices = used.iter().map(|&id| Choice::new("value", text(id)));
            return Err(table.error(row, problem).offering(choices));
        }
        let has_digits_together = || {
            table.text_of(row).as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
        };
        if row.cells.len() == 1 && !table.is_name(cells[0]) && has_digits_together() {
            return Err(table.error(
                row,
                "this row is one number; put commas between the cells or, for a digit to a cell, \
                 leave only the digits",
            ));
        }
    }
    Ok(())
}
