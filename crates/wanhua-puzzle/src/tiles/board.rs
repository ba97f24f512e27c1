//! A board of sliding tiles.

use std::fmt;
use std::str::FromStr;

use crate::{PuzzleError, Result};

/// Which way the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slide {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Slide {
    /// All four, in the order in which successors are made.
    pub const ALL: [Slide; 4] = [Slide::Up, Slide::Down, Slide::Left, Slide::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

/// A 3 × 3 or 4 × 4 board, on which 0 is the blank.
///
/// It parses from its tiles row by row, as `"2 8 3 1 6 4 7 0 5"` or `"283/164/705"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) side: usize,
    /// Four bits a cell, the first cell highest, so that boards sort as they read.
    pub(super) packed: u64,
}

impl Board {
    /// A board with these tiles, row by row.
    pub fn new(tiles: &[u8]) -> Result<Board> {
        let count = tiles.len();
        if count != 9 && count != 16 {
            return Err(PuzzleError::new(format!(
                "a board has 9 or 16 tiles, with 0 for the blank, but this has {count}"
            )));
        }
        if let Some(missing) = (0..count as u8).find(|tile| !tiles.contains(tile)) {
            let last = count - 1;
            return Err(PuzzleError::new(format!(
                "tile {missing} is missing; a board has each of 0 (the blank) to {last} once"
            )));
        }
        Ok(Board::pack(count.isqrt(), tiles.iter().copied()))
    }

    fn pack(side: usize, tiles: impl Iterator<Item = u8>) -> Board {
        Board { side, packed: tiles.fold(0, |packed, tile| packed << 4 | u64::from(tile)) }
    }

    /// The default goal of a board of this size: the tiles in order, and then the blank.
    pub fn blank_last(self) -> Board {
        Board::pack(self.side, (1..self.cells() as u8).chain([0]))
    }

    /// The other common goal: the blank, and then the tiles in order.
    pub fn blank_first(self) -> Board {
        Board::pack(self.side, 0..self.cells() as u8)
    }

    /// 3 or 4.
    pub fn side(self) -> usize {
        self.side
    }

    /// The tiles, row by row.
    pub fn tiles(self) -> impl Iterator<Item = u8> {
        (0..self.cells()).map(move |cell| self.tile(cell))
    }

    /// The board after the blank has moved, unless that takes it over the edge.
    pub fn slide(self, slide: Slide) -> Option<Board> {
        let (blank, side) = (self.blank(), self.side);
        let cell = match slide {
            Slide::Up => blank.checked_sub(side)?,
            Slide::Down => Some(blank + side).filter(|&cell| cell < self.cells())?,
            Slide::Left => (blank % side > 0).then(|| blank - 1)?,
            Slide::Right => (blank % side + 1 < side).then_some(blank + 1)?,
        };
        let tile = u64::from(self.tile(cell));
        let packed = self.packed ^ tile << self.shift(cell) ^ tile << self.shift(blank);
        Some(Board { side, packed })
    }

    /// Whether any moves lead to `goal`. Each move is one swap and takes the blank one step, so
    /// the swaps that sort the board and the blank's distance must be both even or both odd.
    pub fn can_reach(self, goal: Board) -> bool {
        let homes = goal.homes();
        let order: Vec<_> = self.tiles().map(|tile| homes[usize::from(tile)]).collect();
        let later_and_less = |at: usize| order[at..].iter().filter(|&&o| o < order[at]).count();
        let inversions: usize = (0..order.len()).map(later_and_less).sum();
        self.side == goal.side
            && (inversions + self.distance(self.blank(), goal.blank())).is_multiple_of(2)
    }

    /// Refuses a goal of another size.
    pub(super) fn check_goal(self, goal: Board) -> Result<()> {
        let (own, other) = (self.side, goal.side);
        if own == other {
            return Ok(());
        }
        Err(PuzzleError::new(format!(
            "the board is {own} × {own} but the goal is {other} × {other}; give both one size"
        )))
    }

    pub(super) fn cells(self) -> usize {
        self.side * self.side
    }

    fn shift(self, cell: usize) -> usize {
        4 * (self.cells() - 1 - cell)
    }

    pub(super) fn tile(self, cell: usize) -> u8 {
        (self.packed >> self.shift(cell)) as u8 & 15
    }

    pub(super) fn blank(self) -> usize {
        self.cells() - 1 - lowest_nibble(self.packed, 0)
    }

    /// The cell of each tile.
    pub(super) fn homes(self) -> [usize; 16] {
        let mut homes = [0; 16];
        self.tiles().enumerate().for_each(|(cell, tile)| homes[usize::from(tile)] = cell);
        homes
    }

    pub(super) fn distance(self, one: usize, other: usize) -> usize {
        let side = self.side;
        (one / side).abs_diff(other / side) + (one % side).abs_diff(other % side)
    }
}

/// Which group of four bits, counting from the lowest, is the first to hold `value`.
#[inline(always)]
pub(super) fn lowest_nibble(word: u64, value: u8) -> usize {
    const ONES: u64 = u64::MAX / 15;
    let differences = word ^ (ONES * u64::from(value));
    let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 3);
    (zeros.trailing_zeros() / 4 % 16) as usize
}

impl FromStr for Board {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Board> {
        const BLANKS: &str = "_xX*.□";
        let is_separator = |c: char| c.is_whitespace() || "/,;|[]()\"，；、".contains(c);
        let mut words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        // On 3 × 3 every tile is one character, so nothing need stand between them.
        if words.iter().map(|word| word.chars().count()).sum::<usize>() == 9 {
            words = words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        let tile = |word: &&str| match word.parse() {
            Ok(tile) => Ok(tile),
            Err(_) if word.chars().count() == 1 && BLANKS.contains(word) => Ok(0),
            Err(_) => Err(PuzzleError::new(format!(
                "`{word}` is not a tile; write a board row by row, as in \"2 8 3 1 6 4 7 0 5\""
            ))),
        };
        Board::new(&words.iter().map(tile).collect::<Result<Vec<u8>>>()?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tiles: Vec<_> = self.tiles().map(|tile| tile.to_string()).collect();
        let gap = if self.side == 3 { "" } else { " " };
        let rows: Vec<_> = tiles.chunks(self.side).map(|row| row.join(gap)).collect();
        f.write_str(&rows.join("/"))
    }
}

/// Reads a board a line. Empty lines and lines that start with `#` are passed over, and so are
/// titles: lines above the first board that start with a word.
pub fn read_boards(text: &str) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    for (span, line) in crate::file::lines(text) {
        let content = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let is_title = boards.is_empty() && content.chars().take(2).all(char::is_alphabetic);
        if !content.is_empty() && !content.starts_with('#') && !is_title {
            boards.push(line.parse().map_err(|error: PuzzleError| error.at(&span).within(text))?);
        }
    }
    if boards.is_empty() {
        return Err(PuzzleError::new("there is no board; write one on each line"));
    }
    Ok(boards)
}
