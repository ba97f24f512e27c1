//! From text to rows of values.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use ::csv::{Reader, ReaderBuilder, StringRecord};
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

/// A number as it is written, and where.
pub(super) struct Spelling<'a> {
    pub(super) text: &'a str,
    pub(super) row: &'a Row,
    pub(super) column: usize,
}

pub(super) struct Table<'a> {
    text: &'a str,
    pub(super) separator: char,
    ids: Ids,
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
        let mut table =
            Table { text, separator, ids: Ids::default(), values: Vec::new(), rows: Vec::new() };
        table.id("");

        let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
        while reader.read_record(&mut record).map_err(FormatError::new)? {
            let mut cells: Vec<Id> =
                fields(&record, separator).map(|field| table.id(field)).collect();
            cells.truncate(cells.iter().rposition(|&id| id != EMPTY).map_or(0, |last| last + 1));
            // The one empty cell of a narrow table is written as `""`.
            let has_fields = (record.len() > 1 && separator != ' ') || record == [""][..];
            let follows_cells = table.rows.last().is_some_and(|row| !row.cells.is_empty());
            if !cells.is_empty() || (has_fields && follows_cells) {
                table.rows.push(Row { offset: offset(&record), cells });
            }
            if let Some(row) = table.rows.get(MOST_ROWS) {
                let most = Grid::MAX_SIDE;
                return Err(table.error(row, format!("too many rows; the most is {most}")));
            }
        }
        Ok(table)
    }

    fn id(&mut self, field: &str) -> Id {
        let ids = &mut self.ids;
        if let Some(&id) = ids.spelled.get(field) {
            return id;
        }
        let number = number(field);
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

    /// Each spelling of each number, in any order.
    pub(super) fn spelled_numbers(&self) -> impl Iterator<Item = &str> {
        let spelled = self.ids.spelled.iter();
        spelled.filter(|(_, id)| self.value(**id).number.is_some()).map(|(text, _)| text.as_str())
    }

    /// Where each spelling of a number first stands in these rows, from the column `left` on.
    pub(super) fn first_spellings<'b>(
        &'b self,
        rows: &'b [Row],
        left: usize,
    ) -> Result<Vec<Spelling<'b>>> {
        let mut unseen = HashSet::<_>::from_iter(self.spelled_numbers());
        let (mut rows, mut found) = (rows.iter().peekable(), Vec::new());
        for record in reader(self.text, self.separator).records() {
            let record = record.map_err(FormatError::new)?;
            let Some(row) = rows.next_if(|row| row.offset == offset(&record)) else { continue };
            for (column, field) in fields(&record, self.separator).enumerate().skip(left) {
                found.extend(unseen.take(field).map(|text| Spelling { text, row, column }));
            }
        }
        Ok(found)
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
        line.contains(sign_of(line)) && fields.all(|field| number(field).is_some())
    };
    let count = |sign: &char| head().filter(|line| line.contains(*sign)).count();
    let commonest = || SIGNS.into_iter().rev().filter(|sign| count(sign) > 0).max_by_key(count);
    head().find(is_of_numbers).map(sign_of).or_else(commonest).unwrap_or(' ')
}

fn reader(text: &str, separator: char) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn offset(record: &StringRecord) -> usize {
    record.position().map_or(0, |position| position.byte() as usize)
}

fn fields(record: &StringRecord, separator: char) -> impl Iterator<Item = &str> {
    record.iter().filter(move |field| separator != ' ' || !field.is_empty()).map(unquoted)
}

/// The reader leaves the quotes on a field that begins with a space.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

fn number(field: &str) -> Option<f64> {
    let number: f64 =
        field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse()).ok()?;
    // The sum turns -0 into 0.
    (!number.is_nan()).then_some(number + 0.0)
}
