//! Mazes drawn with posts and lines, whose walls lie between the cells:
//!
//! ```text
//! +---+---+      #####
//! | S |   |      #S# #
//! +   +   +  →   # # #
//! |     G |      #  G#
//! +---+---+      #####
//! ```

use wanhua_grid::Grid;

use super::layout::{indent_of, is_blank};
use crate::error::Result;
use crate::lines::Line;

const POSTS: [char; 3] = ['+', 'o', 'O'];
/// Each line is filled up to the drawing's width, so that must stay in step with the map's.
const WIDEST_CELL: usize = 64;

/// Whether a line is the top or the bottom of a drawing.
fn is_edge(line: &Line) -> bool {
    let text = line.text.trim();
    let belongs = |symbol: char| POSTS.contains(&symbol) || "- SGEsge".contains(symbol);
    text.starts_with(POSTS)
        && text.ends_with(POSTS)
        && text.contains('-')
        && text.chars().all(belongs)
}

/// If the lines hold such a drawing, its rows as a `#` maze, each with the number of its line.
pub(super) fn redraw(lines: &[Line]) -> Result<Option<Vec<(usize, String)>>> {
    let Some(top) = lines.iter().position(is_edge) else { return Ok(None) };
    let is_drawn = |line: &Line| line.text.trim().starts_with(['+', '|']) || is_edge(line);
    if let Some(stray) = lines[..top].iter().find(|line| is_drawn(line)) {
        return Err(
            stray.error("the drawing does not begin with its top edge, such as `+---+---+`")
        );
    }
    let bottom = lines.iter().rposition(is_drawn).unwrap_or(top);
    let indent = indent_of(lines[top].text);
    let lines: Vec<&Line> = lines[top..=bottom].iter().filter(|line| !is_blank(line)).collect();
    if lines.len() < 3 || lines.len().is_multiple_of(2) || !is_edge(lines[lines.len() - 1]) {
        return Err(lines[lines.len() - 1].error(
            "the drawing does not end with its bottom edge; lines of posts and of cells alternate",
        ));
    }
    let symbols =
        |line: &Line| -> Vec<char> { line.text.trim_end().chars().skip(indent).collect() };
    let length = symbols(lines[0]).len();
    // Some drawings leave out the posts that a straight wall passes through.
    let posts = lines.iter().step_by(2).flat_map(|line| {
        symbols(line).into_iter().enumerate().filter(|(_, c)| POSTS.contains(c)).map(|(x, _)| x)
    });
    let pitch = posts.fold(length - 1, greatest_common_divisor);
    if pitch < 2 {
        return Err(lines[0].error("the posts of the drawing do not stand in even columns"));
    }
    if pitch > WIDEST_CELL {
        return Err(lines[0].error(format!(
            "the posts of the drawing stand {pitch} characters apart; the most is {WIDEST_CELL}"
        )));
    }
    Grid::check_size(2 * (length / pitch) + 1, lines.len())?;

    let mut rows = Vec::new();
    for (y, line) in lines.into_iter().enumerate() {
        let mut symbols = symbols(line);
        let is_inside = symbols.len() <= length && indent_of(line.text) >= indent;
        symbols.resize(length, ' ');
        let row = if y % 2 == 0 { post_row(&symbols, pitch) } else { cell_row(&symbols, pitch) };
        let Some(row) = row.filter(|_| is_inside) else {
            return Err(line.error(format!(
                "this line does not fit the drawing, which is {length} characters wide with a post \
                 every {pitch}; lines of posts and of cells alternate"
            )));
        };
        rows.push((line.number, row));
    }
    Ok(Some(rows))
}

fn post_row(symbols: &[char], pitch: usize) -> Option<String> {
    let mut row = String::new();
    for part in symbols.chunks(pitch) {
        let (post, span) = part.split_first()?;
        (POSTS.contains(post) || "-| ".contains(*post)).then(|| row.push('#'))?;
        match span {
            [] => {}
            _ if span.iter().all(|&symbol| symbol == '-') => row.push('#'),
            _ => row.push(mark(span)?),
        }
    }
    (symbols.last() != Some(&' ')).then_some(row)
}

fn cell_row(symbols: &[char], pitch: usize) -> Option<String> {
    let mut row = String::new();
    for part in symbols.chunks(pitch) {
        let (side, inside) = part.split_at(1);
        row.push(if side == ['|'] { '#' } else { mark(side)? });
        if !inside.is_empty() {
            row.push(mark(inside)?);
        }
    }
    Some(row)
}

/// The one symbol in an open stretch, or a space.
fn mark(stretch: &[char]) -> Option<char> {
    let mut ink = stretch.iter().copied().filter(|symbol| !symbol.is_whitespace());
    let first = ink.next().unwrap_or(' ');
    (!"+-|".contains(first) && ink.all(|symbol| symbol == first)).then_some(first)
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
