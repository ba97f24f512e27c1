//! From text to rows of values.

use std::collections::HashMap;
use std::fmt::Display;

use ::csv::{ReaderBuilder, StringRecord};
use wanhua_grid::Grid;

use crate::error::{FormatError, Result};
use crate::lines;

/// Far more than the widest map needs. A longer line is refused before it is split.
const LONGEST_LINE: usize = 256 * Grid::MAX_SIDE;
/// The tallest map with as many other rows around it.
const MOST_ROWS: usize = 2 * Grid::MAX_SIDE;

/// A place in [`Table::values`]. Two spellings of one number have the same.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;

/// What a field holds: a number, a name or nothing.
pub(super) struct Value {
    pub(super) text: String,
    pub(super) number: Option<f64>,
}

/// The fields of a line, without the empty ones at its end.
pub(super) struct Row {
    offset: usize,
    pub(super) cells: Vec<Id>,
}

pub(super) struct Table<'a> {
    text: &'a str,
    pub(super) values: Vec<Value>,
    /// Blank lines are left out. A line of separators is a row with no cells.
    pub(super) rows: Vec<Row>,
}

/// The values so far, by each spelling and by the bits of each number.
#[derive(Default)]
struct Ids {
    spelled: HashMap<String, Id>,
    numbers: HashMap<u64, Id>,
}

impl<'a> Table<'a> {
    pub(super) fn split(text: &'a str) -> Result<Table<'a>> {
        if let Some(line) = lines::all(text).find(|line| line.text.len() > LONGEST_LINE) {
            let most = Grid::MAX_SIDE;
            return Err(line.error(format!("this row is too long; the most is {most} cells")));
        }
        let separator = separator(text);
        let thousands = thousands_sign(text, separator);
        let mut table = Table { text, values: Vec::new(), rows: Vec::new() };
        let mut ids = Ids::default();
        table.id("", thousands, &mut ids);

        let mut reader = ReaderBuilder::new();
        reader.delimiter(separator as u8).has_headers(false).flexible(true);
        let (mut reader, mut record) = (reader.from_reader(text.as_bytes()), StringRecord::new());
        while reader.read_record(&mut record).map_err(FormatError::new)? {
            let fields = record.iter().filter(|field| separator != ' ' || !field.is_empty());
            let mut cells: Vec<Id> =
                fields.map(|field| table.id(unquoted(field), thousands, &mut ids)).collect();
            cells.truncate(cells.iter().rposition(|&id| id != EMPTY).map_or(0, |last| last + 1));
            // The one empty cell of a narrow table is written as `""`.
            let has_fields = (record.len() > 1 && separator != ' ') || record == [""][..];
            let follows_cells = table.rows.last().is_some_and(|row| !row.cells.is_empty());
            if !cells.is_empty() || (has_fields && follows_cells) {
                let offset = record.position().map_or(0, |position| position.byte() as usize);
                table.rows.push(Row { offset, cells });
            }
            if let Some(row) = table.rows.get(MOST_ROWS) {
                let most = Grid::MAX_SIDE;
                return Err(table.error(row, format!("too many rows; the most is {most}")));
            }
        }
        Ok(table)
    }

    fn id(&mut self, field: &str, thousands: Option<char>, ids: &mut Ids) -> Id {
        if let Some(&id) = ids.spelled.get(field) {
            return id;
        }
        let number = number(field, thousands);
        let mut add = || {
            let text = number.map_or_else(|| field.to_owned(), |number| number.to_string());
            self.values.push(Value { text, number });
            self.values.len() as Id - 1
        };
        let id = match number {
            Some(number) => *ids.numbers.entry(number.to_bits()).or_insert_with(add),
            None => add(),
        };
        ids.spelled.insert(field.to_owned(), id);
        id
    }

    pub(super) fn value(&self, id: Id) -> &Value {
        &self.values[id as usize]
    }

    pub(super) fn is_name(&self, id: Id) -> bool {
        id != EMPTY && self.value(id).number.is_none()
    }

    /// The first line of a row, as it is written.
    pub(super) fn text_of(&self, row: &Row) -> &'a str {
        self.text[row.offset..].split(['\n', '\r']).find(|line| !line.is_empty()).unwrap_or("")
    }

    pub(super) fn line(&self, row: &Row) -> usize {
        let rest = self.text[row.offset..].trim_start_matches(['\n', '\r']);
        lines::number_at(self.text, self.text.len() - rest.len())
    }

    pub(super) fn error(&self, row: &Row, message: impl Display) -> FormatError {
        FormatError::at(self.line(row), message)
    }
}

/// The separator of the first line of several numbers or, in a table of names, of most lines. Beside
/// the others, a comma is a decimal point.
fn separator(text: &str) -> char {
    const SIGNS: [char; 4] = ['\t', ';', '|', ','];
    let head = || lines::filled(text).take(lines::TITLE_LINES + 1).map(|line| line.text);
    let sign_of = |line: &str| SIGNS.into_iter().find(|&sign| line.contains(sign)).unwrap_or(' ');
    let is_of_numbers = |line: &&str| {
        let mut fields = line.split(sign_of(line)).map(unquoted).filter(|field| !field.is_empty());
        line.contains(sign_of(line)) && fields.all(|field| number(field, None).is_some())
    };
    let count = |sign: &char| head().filter(|line| line.contains(*sign)).count();
    let commonest = || SIGNS.into_iter().rev().filter(|sign| count(sign) > 0).max_by_key(count);
    head().find(is_of_numbers).map(sign_of).or_else(commonest).unwrap_or(' ')
}

/// The sign that could mark thousands. Only semicolons show that a comma is a decimal point.
fn thousands_sign(text: &str, separator: char) -> Option<char> {
    let is_decimal = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']);
    let has_decimal_comma = || text.as_bytes().windows(3).any(is_decimal);
    match separator {
        ';' => (text.contains('.') && (has_decimal_comma() || pads_some(text))).then_some('.'),
        _ => Some(','),
    }
}

/// Whether a number is like `1.200` while another is whole. A program that pads decimals pads them all.
fn pads_some(text: &str) -> bool {
    let fields = text.split([';', '\n', '\r']).map(unquoted);
    let with_point = fields.clone().filter(|one| one.contains('.') && number(one, None).is_some());
    with_point.clone().all(|field| number(field, Some('.')).is_none())
        && with_point.clone().any(|field| field.ends_with('0'))
        && fields.clone().any(|field| field.parse::<u32>().is_ok())
}

/// The reader leaves the quotes on a field that begins with a space.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

fn number(field: &str, thousands: Option<char>) -> Option<f64> {
    // `1,000` is one or a thousand.
    let is_doubtful = |(whole, rest): (&str, &str)| rest.len() == 3 && whole != "0";
    if thousands.and_then(|sign| field.split_once(sign)).is_some_and(is_doubtful) {
        return None;
    }
    let number: f64 =
        field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse()).ok()?;
    // The sum turns -0 into 0.
    (!number.is_nan()).then_some(number + 0.0)
}
