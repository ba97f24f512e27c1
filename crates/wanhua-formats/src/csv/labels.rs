//! Telling a table's cells from its titles, its header and the labels of its rows.

use std::collections::HashSet;

use super::rows::{EMPTY, Id, Row, Table};
use super::thousands::is_grouped;
use crate::error::{FormatError, Result, quote};

/// The rows of the map, which are equally long, and the column at which their cells begin.
pub(super) struct Body<'a> {
    pub(super) rows: &'a [Row],
    pub(super) left: usize,
}

impl Body<'_> {
    pub(super) fn cells(&self) -> impl Iterator<Item = &[Id]> {
        self.rows.iter().map(|row| &row.cells[self.left..])
    }
}

/// Finds the map in a table. A value that `is_ruled` is meant as a cell.
pub(super) fn find<'a>(table: &'a Table, is_ruled: impl Fn(Id) -> bool) -> Result<Body<'a>> {
    let finder = Finder { table, is_ruled };
    let last = table.rows.iter().rposition(|row| !finder.is_remark(row));
    let last = last.ok_or_else(|| FormatError::new("the file has no row of cells"))?;
    let width = table.rows[last].cells.len();
    let top = table.rows[..last].iter().take_while(|row| finder.is_title(row, width)).count();
    let (mut titles, mut rows) = table.rows[..=last].split_at(top);
    let mut left = 0;
    if finder.numbers_the_columns(&rows[0], &rows[1..]) {
        (titles, rows, left) = (&[], &rows[1..], 1);
    }
    check_rows(table, rows)?;
    let words = || titles.iter().filter(|row| !finder.is_remark(row));
    let fits = |row: &&Row| row.cells.len() == width;
    let has_names = rows.iter().any(|row| finder.has_ruled_name(row));
    words().filter(fits).try_for_each(|header| finder.check_header(header, has_names))?;
    let above = words().next_back();
    let header = above.filter(fits);
    if let Some(header) = header {
        left = usize::from(finder.heads_labels(header, rows));
    }
    if left == 0 {
        header.map_or(Ok(()), |header| finder.check_named_column(header, rows))?;
        finder.check_first_column(above, rows)?;
        if header.is_none() {
            finder.check_top_row(rows)?;
        }
    }
    Ok(Body { rows, left })
}

/// Refuses a row of another length than the first, or with an empty value.
fn check_rows(table: &Table, rows: &[Row]) -> Result<()> {
    let width = rows[0].cells.len();
    for row in rows {
        let problem = match (row.cells.len(), row.cells.iter().position(|&id| id == EMPTY)) {
            (0, _) => "this row is empty; give every cell a value, or remove the row".to_owned(),
            (_, Some(x)) => format!("value {} is empty; give every cell a value", x + 1),
            (found, None) if found == width => continue,
            (found, None) => format!(
                "this row has {found} values, but line {} has {width}; make them equal",
                table.line(&rows[0])
            ),
        };
        return Err(table.error(row, problem));
    }
    Ok(())
}

fn first_column(rows: &[Row]) -> Vec<Id> {
    rows.iter().filter_map(|row| row.cells.first().copied()).collect()
}

fn are_distinct(ids: &[Id]) -> bool {
    let mut seen = HashSet::from([EMPTY]);
    ids.iter().all(|&id| seen.insert(id))
}

fn uses(rows: &[Row], id: Id) -> usize {
    rows.iter().flat_map(|row| &row.cells).filter(|&&other| other == id).count()
}

/// Where some values that could be labels stand.
enum Line<'a> {
    TopRow,
    FirstColumn,
    /// The first column, under this name in a header.
    NamedColumn(&'a str),
}

struct Finder<'a, F> {
    table: &'a Table<'a>,
    is_ruled: F,
}

impl<F: Fn(Id) -> bool> Finder<'_, F> {
    /// Whether a value is a name that no rule knows, and no number such as `1,000,000`.
    fn is_word(&self, id: Id) -> bool {
        self.table.is_name(id) && !(self.is_ruled)(id) && !is_grouped(&self.table.value(id).text)
    }

    fn has_ruled_name(&self, row: &Row) -> bool {
        row.cells.iter().any(|&id| self.table.is_name(id) && (self.is_ruled)(id))
    }

    /// Whether a row is empty, a comment, or a line such as `-----`.
    fn is_remark(&self, row: &Row) -> bool {
        let text = self.table.text_of(row);
        let is_line = |id: Id| self.is_word(id) && !text.contains(char::is_alphanumeric);
        let is_comment = || text.starts_with("# ") && self.is_word(row.cells[0]);
        row.cells.is_empty() || is_comment() || matches!(*row.cells, [id] if is_line(id))
    }

    /// Whether a row above the map, which is `width` wide, is words. A title such as `Level 2` may
    /// have numbers too, if it does not fit the map.
    fn is_title(&self, row: &Row, width: usize) -> bool {
        let is_word_or_empty = |&id: &Id| id == EMPTY || self.is_word(id);
        let is_prose = |first: Id| {
            self.is_word(first)
                && self.table.value(first).text.len() > 1
                && !self.has_ruled_name(row)
        };
        self.is_remark(row)
            || row.cells.iter().all(is_word_or_empty)
            || (row.cells.len() != width && is_prose(row.cells[0]))
    }

    /// The number from which some values count up by one.
    fn counts_from(&self, ids: &[Id]) -> Option<f64> {
        let number = |id: &Id| self.table.value(*id).number;
        let first = number(ids.first()?)?;
        let is_next = |(id, step): (&Id, u32)| number(id) == Some(first + f64::from(step));
        ids.iter().zip(0..).all(is_next).then_some(first)
    }

    /// Whether a row is a header such as `,0,1,2`, whose corner stands over the labels of the rows.
    fn numbers_the_columns(&self, top: &Row, rows: &[Row]) -> bool {
        let (corner, names) = (top.cells[0], &top.cells[1..]);
        let labels = first_column(rows);
        let labels_count = self.counts_from(&labels).is_some();
        // A short header could as well be a row that has lost its first cell.
        let is_corner = match corner {
            EMPTY => labels_count || (names.len() > 2 && are_distinct(&labels)),
            _ => labels_count && self.is_word(corner) && self.counts_from(names) <= Some(1.0),
        };
        is_corner
            && self.counts_from(names).is_some()
            && rows.first().is_some_and(|row| row.cells.len() == top.cells.len())
    }

    /// Whether the first column under a header of words labels the rows.
    fn heads_labels(&self, header: &Row, rows: &[Row]) -> bool {
        let labels = first_column(rows);
        let has_only_numbers = |row: &Row| !row.cells[1..].iter().any(|&id| self.table.is_name(id));
        let are_words =
            || labels.iter().all(|&id| self.is_word(id)) && rows.iter().all(has_only_numbers);
        header.cells.len() > 1 && are_distinct(&labels) && (header.cells[0] == EMPTY || are_words())
    }

    /// Refuses words that could as well be the top row of a map of names.
    fn check_header(&self, header: &Row, has_names: bool) -> Result<()> {
        if header.cells.contains(&EMPTY) || (are_distinct(&header.cells) && !has_names) {
            return Ok(());
        }
        Err(self.table.error(
            header,
            "this row could be a header or cells; remove it, or pass one of its names to --wall, \
             --floor or --cost",
        ))
    }

    /// What to do about a line of values that could be labels: they are too regular to be cells by
    /// chance, or they count up to a number that means nothing in the map.
    fn doubt(&self, line: Line, ids: &[Id], rows: &[Row]) -> Option<String> {
        let first = self.counts_from(ids).filter(|first| matches!(first, 0.0 | 1.0));
        let is_regular = match line {
            Line::NamedColumn(name) => self.could_label(name, ids),
            // As pandas writes a header.
            Line::TopRow if first == Some(0.0) => ids.len() >= 4,
            _ => first.is_some() && ids.len() >= 5,
        };
        if is_regular {
            return Some(ADD_LABELS.to_owned());
        }
        let last = *ids.last().filter(|_| first.is_some() && ids.len() >= 3)?;
        (!(self.is_ruled)(last) && uses(rows, last) == 1)
            .then(|| format!("pass {} to --wall, --floor or --cost", self.table.value(last).text))
    }

    /// Whether a column is of different numbers that go in even steps, or has the name of labels.
    fn could_label(&self, name: &str, column: &[Id]) -> bool {
        let number = |&id: &Id| self.table.value(id).number;
        let numbers: Vec<f64> = column.iter().map_while(number).collect();
        let is_even = |three: &[f64]| {
            let (step, next) = (three[1] - three[0], three[2] - three[1]);
            (next / step - 1.0).abs() < 1e-6
        };
        // Any two numbers are evenly apart, so then only the name tells.
        let is_telling = (numbers.len() > 2 && numbers.windows(3).all(is_even))
            || (numbers.len() > 1 && LABEL_NAMES.contains(&name.to_lowercase().as_str()));
        is_telling && numbers.len() == column.len() && are_distinct(column)
    }

    fn ask(&self, row: &Row, problem: &str, remedy: Option<String>) -> Result<()> {
        let message = |remedy| format!("{problem}; remove it or, if it is cells, {remedy}");
        remedy.map_or(Ok(()), |remedy| Err(self.table.error(row, message(remedy))))
    }

    fn check_top_row(&self, rows: &[Row]) -> Result<()> {
        let top = &rows[0].cells;
        let remedy = self.doubt(Line::TopRow, top, rows);
        let problem = match self.counts_from(top) == Some(0.0) {
            true => {
                "this row counts the columns, as a header does (pandas writes one without \
                     `header=False`)"
            }
            false => "this row counts the columns, as a header does",
        };
        self.ask(&rows[0], problem, remedy.filter(|_| rows.len() > 1))
    }

    /// Refuses a first column of numbers that could be labels, though the header gives it a name.
    fn check_named_column(&self, header: &Row, rows: &[Row]) -> Result<()> {
        let name = &self.table.value(header.cells[0]).text;
        let remedy = self.doubt(Line::NamedColumn(name), &first_column(rows), rows);
        let Some(remedy) = remedy.filter(|_| header.cells.len() > 1) else { return Ok(()) };
        let name = quote(name);
        let problem = format!(
            "the first column counts the rows, as labels do; if it is labels, delete {name} and \
             leave the corner empty or, if it is cells, {remedy}"
        );
        Err(self.table.error(header, problem))
    }

    fn check_first_column(&self, above: Option<&Row>, rows: &[Row]) -> Result<()> {
        let (column, width) = (first_column(rows), rows[0].cells.len());
        // R leaves the corner out of its header.
        let lacks_corner = above.is_some_and(|row| row.cells.len() + 1 == width && width > 2)
            && self.counts_from(&column) == Some(1.0)
            && rows.len() > 1;
        let remedy = match lacks_corner {
            true => Some("remove the words above it".to_owned()),
            false => self.doubt(Line::FirstColumn, &column, rows).filter(|_| width > 1),
        };
        self.ask(&rows[0], "the first column counts the rows, as labels do", remedy)
    }
}

/// What a column of row labels is usually called.
const LABEL_NAMES: [&str; 9] =
    ["y", "y\\x", "y/x", "row", "id", "index", "unnamed: 0", "行", "序号"];

const ADD_LABELS: &str = "give the table a header and row labels, with an empty corner: `,0,1,2`";
