//! The rows of an edge list, less those that are empty or notes.

use hashbrown::HashSet;

use crate::error::mistake;
use crate::words::mistakes;
use crate::{PuzzleError, Result, Span};

pub(super) struct Row {
    pub cells: Vec<String>,
    pub span: Span,
}

pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Those that were taken for notes, but may be edges from a name with `#`.
    pub notes: Vec<Row>,
    pub separator: u8,
}

impl Rows {
    pub fn of(text: &str) -> Result<Rows> {
        let plain = with_plain_commas(text);
        let lines_with = |mark: &u8| {
            crate::file::lines(&plain).filter(|l| l.1.contains(char::from(*mark))).count()
        };
        // Commas may be decimal, so the others win a tie. Spaces separate only if nothing else does.
        let separator = b",|;\t".iter().copied().max_by_key(lines_with);
        let separator =
            separator.filter(|mark| 2 * lines_with(mark) > lines_with(&b' ')).unwrap_or(b' ');
        let rows = split(text, &plain, separator)?;

        // A spreadsheet does not quote `#1`, so only its use elsewhere shows that it is a name.
        let later_cells = rows.iter().filter(|row| !row.is_prose()).flat_map(|row| &row.cells[1..]);
        let names: HashSet<_> =
            later_cells.filter(|cell| cell.starts_with('#') && *cell != "#").cloned().collect();
        let (rows, mut notes): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| {
            !row.cell(0).starts_with('#')
                || row.filled().len() > 1 && names.contains(row.cell(0))
                || !row.is_prose() && text[row.span.clone()].starts_with('"')
        });
        let is_other_separator = |mark| ",;|\t".contains(mark);
        notes.retain(|note| {
            !note.is_prose()
                || note.cell(0).split(is_other_separator).any(|cell| names.contains(cell))
        });
        Ok(Rows { rows, notes, separator })
    }
}

/// A Chinese keyboard types full-width commas. They separate in a line where nothing else does.
fn with_plain_commas(text: &str) -> String {
    let lines = text.split_inclusive(['\n', '\r']);
    // The spaces keep every later byte in its place, for messages.
    let comma = |line: &str| if line.contains([',', ';', '|', '\t']) { "，" } else { ",  " };
    lines.map(|line| line.replace('，', comma(line))).collect()
}

/// The cells come from `plain`, and their places from the `text` as it was written.
fn split(text: &str, plain: &str, separator: u8) -> Result<Vec<Row>> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut rows) = (format.from_reader(plain.as_bytes()), Vec::new());
    let (mut record, mut start) = (csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| PuzzleError::new(error.to_string()))? {
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\u{feff}').trim_start();
        let span = end - written.len()..end - written.len() + written.trim_end().len();
        start = end;
        // The CSV reader lets a quote that is never closed take in all the rows below.
        if written.trim_end().contains(['\n', '\r']) && written.matches('"').count() % 2 == 1 {
            return mistake(&span, mistakes::open_quote());
        }
        // A quote after a space is not one that the CSV reader takes off.
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"'));
        // Among rows with spaces, `A, B, 2` is no edge from a node called `A,`.
        let is_stray = |mark: char| separator == b' ' && ",;|".contains(mark);
        let cells = cells.map(|cell| cell.trim_matches(is_stray).replace('\u{a0}', " "));
        let cells: Vec<_> = cells.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row { cells, span });
        }
    }
    Ok(rows)
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    /// Whether it begins with `#`, and is one cell or has a space after that.
    fn is_prose(&self) -> bool {
        self.cell(0).strip_prefix('#').is_some_and(|rest| {
            rest.is_empty() || rest.starts_with([' ', '\t']) || self.filled().len() == 1
        })
    }
}
