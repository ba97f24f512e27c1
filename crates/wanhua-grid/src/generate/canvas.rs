//! The bits that generators draw on, before they become a grid.

use crate::Cell;
use crate::map::rectangle::Rectangle;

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
    pub(super) fn interior(&self) -> Rectangle {
        let span = |side: i32| if side < 3 { (0, 0) } else { (1, (side - 1) / 2 * 2 - 1) };
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Rectangle { low: Cell::new(left, top), high: Cell::new(right, bottom) }
    }
}
