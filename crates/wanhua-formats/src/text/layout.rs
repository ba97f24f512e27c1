//! Finding a maze in its text, where a space may be floor or only a margin.

use std::iter;

use super::is_wall;
use crate::error::{FormatError, Result};
use crate::lines::Line;

/// The rows of a maze. Those shorter than its width end in floor.
pub(super) struct Layout<'a> {
    pub(super) rows: Vec<Line<'a>>,
    pub(super) width: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn exact(rows: impl Iterator<Item = Line<'a>>) -> Layout<'a> {
        let rows: Vec<Line> = rows.collect();
        Layout { width: rows.iter().map(length).max().unwrap_or(0), rows }
    }

    /// Leaves out a title, blank lines and margins, and refuses rows that do not line up.
    pub(super) fn find(lines: &[Line<'a>], is_cell: impl Fn(char) -> bool) -> Result<Layout<'a>> {
        let is_around = |line: &&Line| is_blank(line) || is_prose(line.text, &is_cell);
        let mut lines = &lines[lines.iter().take_while(is_around).count()..];
        lines = &lines[..lines.len() - lines.iter().rev().take_while(is_around).count()];
        let rows: Vec<Line> = lines.iter().copied().filter(|line| !is_blank(line)).collect();
        if rows.is_empty() {
            return Err(FormatError::new(
                "there is no map in this file; if its symbols are cells, pass each to --wall or \
                 --floor",
            ));
        }
        let mostly = |test: &dyn Fn(&str) -> bool| {
            2 * rows.iter().filter(|row| test(row.text)).count() > rows.len()
        };
        let indent = rows.iter().map(|row| indent_of(row.text)).min().unwrap_or(0);
        // Spaces at a side are a margin if the floor is drawn otherwise, or if a wall closes it.
        let is_dotted = rows.iter().all(|row| !row.text.trim().contains(' '))
            && rows
                .iter()
                .any(|row| row.text.chars().any(|c| !is_wall(c) && !" SGEsge".contains(c)));
        let closed_left = is_dotted || mostly(&|text| text[indent..].starts_with(is_wall));
        let width = rows.iter().map(|row| row.text.trim_end().chars().count()).max().unwrap_or(0);
        let closed_right = is_dotted
            || mostly(&|text| {
                text.trim_end().ends_with(is_wall) && text.trim_end().chars().count() == width
            });

        if let Some(blank) = lines.iter().find(|line| is_blank(line)).filter(|_| !closed_left) {
            return Err(blank.error(
                "this blank line could be a row of floor; remove it, or draw the floor with `.`",
            ));
        }
        let layout = Layout::exact(rows.iter().map(|row| {
            let text = if closed_left { &row.text[indent..] } else { row.text };
            Line { text: if closed_right { text.trim_end() } else { text }, ..*row }
        }));
        if closed_right {
            layout.check_ragged(is_dotted)?;
        }
        Ok(layout)
    }

    /// A row may be short only because the spaces of a gap were stripped from its end.
    fn check_ragged(&self, is_dotted: bool) -> Result<()> {
        let last = self.rows.len() - 1;
        let is_ragged = |(y, row): &(usize, &Line)| match self.width - length(row) {
            0 => false,
            missing => is_dotted || (*y == last && missing > 2 && row.text.chars().all(is_wall)),
        };
        match self.rows.iter().enumerate().find(is_ragged) {
            None => Ok(()),
            Some((_, row)) => Err(row.error(format!(
                "this row has {} cells, but the longest has {}; make them equal",
                length(row),
                self.width
            ))),
        }
    }

    /// Each row, at the full width.
    pub(super) fn symbols(&self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        self.rows.iter().map(|row| row.text.chars().chain(iter::repeat(' ')).take(self.width))
    }
}

fn length(line: &Line) -> usize {
    line.text.chars().count()
}

pub(super) fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

pub(super) fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

/// Whether a line is words rather than cells: it is mostly other symbols, of several sorts, and
/// some of them letters. A row with a slip or two in it is not.
fn is_prose(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let ink = || text.chars().filter(|symbol| !symbol.is_whitespace()).take(200);
    let mut others: Vec<char> = ink().filter(|&symbol| !is_cell(symbol)).collect();
    let is_mostly_other = 2 * others.len() >= ink().count();
    others.sort_unstable();
    others.dedup();
    text.trim_start().starts_with("```")
        || (is_mostly_other && others.len() >= 3 && others.iter().any(|c| c.is_alphabetic()))
}
