//! One state: a board of tiles or pieces, or else its words.

use std::fmt::Write;

use wanhua_puzzle::{Lang, Puzzle, Result, Scene, State};

use super::{Diagram, INK, Node, document, text};

const CELL: f64 = 40.0;
/// The room between a piece and the edge of its cells.
const INSET: f64 = 2.0;
const COLOURS: [&str; 6] = ["#f3d9a4", "#a9d3c5", "#f2b5a7", "#b7c9ec", "#d9c2e6", "#cfe0a0"];

impl Diagram {
    /// A state as SVG: its board if it has one, and else its words in a box.
    pub fn state_svg(puzzle: &Puzzle, state: State, lang: Lang) -> Result<String> {
        Ok(match (puzzle.scene(state), puzzle.boards()) {
            (Scene::Tiles(tiles), Some([start, _])) => {
                let cell = |&tile: &u8| (tile > 0).then(|| (tile.to_string(), COLOURS[0]));
                board(&Vec::from_iter(tiles.iter().map(cell)), start.width())
            }
            (Scene::Board(rows), _) => {
                let cell = |mark: char| match mark {
                    '.' => None,
                    '#' => Some((String::new(), INK)),
                    _ => Some((mark.into(), COLOURS[mark as usize % COLOURS.len()])),
                };
                board(&Vec::from_iter(rows.concat().chars().map(cell)), rows[0].chars().count())
            }
            _ => {
                let lines = puzzle.describe(state)?.get(lang).lines().map(String::from).collect();
                let nodes = vec![Node { lines, ..Node::default() }];
                Diagram { nodes, ..Diagram::default() }.svg()
            }
        })
    }
}

/// A state in a box of a diagram: the rows of its board, or else its label.
pub(super) fn lines(puzzle: &Puzzle, state: State) -> Vec<String> {
    match (puzzle.scene(state), puzzle.boards()) {
        (Scene::Tiles(tiles), Some([start, _])) => {
            // SVG would run plain spaces together.
            let digits = (tiles.len() - 1).to_string().len();
            let tile = |&tile: &u8| match tile {
                0 => format!("{:\u{a0}>digits$}", "."),
                _ => format!("{tile:\u{a0}>digits$}"),
            };
            let row = |row: &[u8]| Vec::from_iter(row.iter().map(tile)).join(" ");
            tiles.chunks(start.width()).map(row).collect()
        }
        (Scene::Board(rows), _) => rows,
        _ => puzzle.label(state).lines().map(String::from).collect(),
    }
}

/// Each cell is empty, or has a mark and a colour. Like letters side by side are one piece.
fn board(cells: &[Option<(String, &str)>], width: usize) -> String {
    let (mut body, mut marks) = (String::new(), String::new());
    for (at, cell) in cells.iter().enumerate() {
        let Some((mark, colour)) = cell else { continue };
        let (column, row) = (at % width, at / width);
        let joins = |other: Option<usize>| {
            mark.chars().all(char::is_alphanumeric)
                && other.is_some_and(|other| cells.get(other) == Some(cell))
        };
        let (left, up) = (joins((column > 0).then(|| at - 1)), joins(at.checked_sub(width)));
        let (right, down) =
            (joins((column + 1 < width).then_some(at + 1)), joins(Some(at + width)));
        let [left_gap, top_gap, right_gap, bottom_gap] =
            [left, up, right, down].map(|is_joined| if is_joined { 0.0 } else { INSET });
        let (x, y) = (column as f64 * CELL, row as f64 * CELL);
        _ = writeln!(
            body,
            r#"<rect x="{}" y="{}" width="{}" height="{}" fill="{colour}" shape-rendering="crispEdges"/>"#,
            x + left_gap,
            y + top_gap,
            CELL - left_gap - right_gap,
            CELL - top_gap - bottom_gap,
        );
        if !left && !up {
            text(&mut marks, [x + CELL / 2.0, y + CELL / 2.0], mark);
        }
    }
    let [across, down] =
        [width, cells.len() / width].map(|cells| cells as f64 * CELL + 4.0 * INSET);
    let (corner, [inner_across, inner_down]) =
        (-INSET, [across, down].map(|side| side - 2.0 * INSET));
    let frame = format!(
        r#"<rect x="{corner}" y="{corner}" width="{inner_across}" height="{inner_down}" fill="none" stroke="{INK}"/>"#
    );
    document([-2.0 * INSET; 2], [across, down], &format!("{frame}\n{body}{marks}"))
}
