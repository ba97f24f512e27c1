//! The bits that generators draw on, before they become a grid.

use crate::Cell;

/// Rows of words, in which a set bit is a free cell.
pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) words_per_row: usize,
    pub(super) words: Vec<u64>,
}

impl Canvas {
    pub(super) fn solid(width: i32, height: i32) -> Canvas {
        let words_per_row = (width as usize).div_ceil(64);
        Canvas { width, height, words_per_row, words: vec![0; words_per_row * height as usize] }
    }

    fn word_of(&self, cell: Cell) -> usize {
        cell.y as usize * self.words_per_row + cell.x as usize / 64
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.words[self.word_of(cell)] >> (cell.x % 64) & 1 != 0
    }

    pub(super) fn open(&mut self, cell: Cell) {
        let word = self.word_of(cell);
        self.words[word] |= 1 << (cell.x % 64);
    }

    /// Walls up the outermost cells.
    pub(super) fn enclose(&mut self) {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let rows = (0..=right).flat_map(|x| [Cell::new(x, 0), Cell::new(x, bottom)]);
        for cell in rows.chain((0..=bottom).flat_map(|y| [Cell::new(0, y), Cell::new(right, y)])) {
            let word = self.word_of(cell);
            self.words[word] &= !(1 << (cell.x % 64));
        }
    }

    /// All of it but the outer wall, with sides of odd length.
    pub(super) fn interior(&self) -> Area {
        let span = |side: i32| if side < 3 { (0, 0) } else { (1, (side - 1) / 2 * 2 - 1) };
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Area { first: Cell::new(left, top), last: Cell::new(right, bottom) }
    }
}

/// A rectangle, from its first cell to its last.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Area {
    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// Every `step`th cell of every `step`th row.
    pub(super) fn cells(self, step: usize) -> impl Iterator<Item = Cell> {
        let row = move |y| (self.first.x..=self.last.x).step_by(step).map(move |x| Cell::new(x, y));
        (self.first.y..=self.last.y).step_by(step).flat_map(row)
    }
}
