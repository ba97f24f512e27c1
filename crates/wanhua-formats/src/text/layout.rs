//! Finding a maze in its text, where a space may be floor or only a margin.

use std::iter;

use super::{is_ground, is_wall};
use crate::error::{FormatError, Result, quote};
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
        let is_prose = |line: &Line| is_prose(line.text, &is_cell);
        let inked = inked(lines, &is_cell);
        let Some(full_width) = inked.iter().map(length).max() else {
            return Err(FormatError::new(
                "there is no map in this file; if its symbols are cells, pass each to --wall or \
                 --floor",
            ));
        };
        let sides = Sides::of(&inked);
        let rows = if sides.has_left_margin {
            inked
        } else {
            // Where the maze lies open, a full line of spaces is a row of floor.
            let is_void = |line: &Line| is_blank(line) && length(line) != full_width;
            let rows = trim(lines, |line| is_void(line) || is_prose(line));
            if let Some(void) = rows.iter().find(|line| is_void(line)) {
                return Err(void.error(
                    "this blank line could be a row of floor; remove it, or draw the floor with `.`",
                ));
            }
            rows.to_vec()
        };
        let layout = Layout::exact(rows.into_iter().map(|row| {
            let text = if sides.has_left_margin { &row.text[sides.indent..] } else { row.text };
            Line { text: if sides.has_right_margin { text.trim_end() } else { text }, ..row }
        }));
        if sides.has_right_margin {
            layout.check_ragged(sides.is_dotted)?;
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

/// Spaces at a side of a maze are a margin if its floor is drawn otherwise, or if a wall closes
/// that side.
struct Sides {
    indent: usize,
    is_dotted: bool,
    has_left_margin: bool,
    has_right_margin: bool,
}

impl Sides {
    fn of(rows: &[Line]) -> Sides {
        let texts = || rows.iter().map(|row| row.text.trim_end());
        let indent = texts().map(indent_of).min().unwrap_or(0);
        let width = texts().map(|text| text.chars().count()).max().unwrap_or(0);
        let is_dotted = texts().all(|text| !text[indent..].contains(' '))
            && texts().any(|text| text[indent..].contains(is_ground));
        Sides {
            indent,
            is_dotted,
            has_left_margin: is_dotted
                || mostly(texts(), |text| text[indent..].starts_with(is_wall)),
            has_right_margin: is_dotted
                || mostly(texts(), |text| text.ends_with(is_wall) && text.chars().count() == width),
        }
    }
}

pub(super) fn mostly<T>(items: impl Iterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}

/// The lines that are not blank, without the words above and below the maze.
pub(super) fn inked<'a>(lines: &[Line<'a>], is_cell: impl Fn(char) -> bool) -> Vec<Line<'a>> {
    let lines = trim(lines, |line| is_blank(line) || is_prose(line.text, &is_cell));
    lines.iter().copied().filter(|line| !is_blank(line)).collect()
}

/// Refuses a word beside the maze that could as well be one of its `rows`: it is just as wide, and
/// neither a blank line nor a wall sets it apart.
pub(super) fn check_titles(lines: &[Line], rows: &[Line]) -> Result<()> {
    let (Some(top), Some(bottom)) = (rows.first(), rows.last()) else { return Ok(()) };
    for (row, number) in [(top, top.number - 1), (bottom, bottom.number + 1)] {
        let Some(line) = lines.iter().find(|line| line.number == number) else { continue };
        let (word, cells) = (line.text.trim(), row.text.trim());
        if word.chars().count() == cells.chars().count()
            && !word.contains(|symbol: char| symbol.is_whitespace() || symbol == '`')
            && !mostly(cells.chars(), is_wall)
        {
            return Err(line.error(format!(
                "{} could be a title or a row of the map; set it apart with a blank line, or pass \
                 each of its symbols to --wall, --floor or --cost",
                quote(word)
            )));
        }
    }
    Ok(())
}

/// The lines between those at either end that are `is_around` the maze.
fn trim<'l, 'a>(lines: &'l [Line<'a>], is_around: impl Fn(&Line) -> bool) -> &'l [Line<'a>] {
    let lines = &lines[lines.iter().take_while(|line| is_around(line)).count()..];
    &lines[..lines.len() - lines.iter().rev().take_while(|line| is_around(line)).count()]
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
