//! The walls and corners of one wedge as bits, sheared so that the wedge is a quadrant.
//!
//! Here the wedge's straight step moves along a line of bits, and its other step moves to the next
//! line. The cells of all the shortest ways between two cells then form a rectangle.

use crate::Cell;
use crate::cell::Direction;

/// 64 cells of one line.
#[derive(Clone, Copy)]
struct Word {
    /// Walls and corners.
    stops: u64,
    corners: u64,
}

/// What a cell is to one wedge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Clear,
    Corner,
    Wall,
}

/// Lines are stored in bands 64 cells wide, so that a scan down a band reads memory in order.
/// A line wraps round from the last band to the first, but no scan gets past the map's border.
#[derive(Clone)]
pub(super) struct Plane {
    /// The step along a line, and the step to the next line.
    pub(super) steps: [Direction; 2],
    column: Affine,
    line: Affine,
    bands: usize,
    lines: usize,
    words: Vec<Word>,
    /// A bit for each word that has a stop, so that a scan can leap over an empty plain.
    busy: Vec<u64>,
}

/// A coordinate, as a function of a cell.
#[derive(Clone, Copy)]
struct Affine {
    per_x: i32,
    per_y: i32,
    origin: i32,
}

impl Affine {
    /// The coordinate that rises by these amounts, and is at least 1 on the map.
    fn new(per_x: i32, per_y: i32, width: i32, height: i32) -> Affine {
        Affine {
            per_x,
            per_y,
            origin: 1 - per_x.min(0) * (width - 1) - per_y.min(0) * (height - 1),
        }
    }

    #[inline(always)]
    fn of(&self, cell: Cell) -> u32 {
        (self.origin + self.per_x * cell.x + self.per_y * cell.y) as u32
    }
}

impl Plane {
    /// A plane that is all wall. `along` is straight, and `down` is the wedge's other step.
    pub(super) fn new(along: Direction, down: Direction, width: i32, height: i32) -> Plane {
        let ((along_x, along_y), (down_x, down_y)) = (along.offset(), down.offset());
        let shear = i32::from(down.is_diagonal());
        let (line_x, line_y) = (down_x - shear * along_x, down_y - shear * along_y);
        let (length, lines) = if along_x == 0 { (height, width) } else { (width, height) };
        let (bands, lines) = ((length as usize + 2).div_ceil(64), lines as usize + 2);
        Plane {
            steps: [along, down],
            column: Affine::new(along_x - shear * line_x, along_y - shear * line_y, width, height),
            line: Affine::new(line_x, line_y, width, height),
            bands,
            lines,
            words: vec![Word { stops: u64::MAX, corners: 0 }; bands * lines],
            busy: vec![u64::MAX; (bands * lines).div_ceil(64)],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.busy[..])
    }

    /// A cell's word, and its bit there.
    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, u32) {
        let column = self.column.of(cell);
        let band = (column / 64) as usize;
        let band = if band < self.bands { band } else { band % self.bands };
        (band * self.lines + self.line.of(cell) as usize, column % 64)
    }

    #[inline(always)]
    fn in_next_band(&self, word: usize) -> usize {
        let next = word + self.lines;
        if next < self.words.len() { next } else { next - self.words.len() }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, ground: Ground) {
        let (index, bit) = self.place(cell);
        let word = &mut self.words[index];
        word.stops = with_bit(word.stops, bit, ground != Ground::Clear);
        word.corners = with_bit(word.corners, bit, ground == Ground::Corner);
        let busy = &mut self.busy[index / 64];
        *busy = with_bit(*busy, index as u32 % 64, word.stops != 0);
    }

    /// How many steps along the line lead to its first stop.
    pub(super) fn first_along(&self, from: Cell) -> i32 {
        let (mut index, bit) = self.place(from);
        let (mut wanted, mut column) = (!1 << bit, -(bit as i32));
        while self.words[index].stops & wanted == 0 {
            (index, wanted, column) = (self.in_next_band(index), u64::MAX, column + 64);
        }
        column + (self.words[index].stops & wanted).trailing_zeros() as i32
    }

    /// How many steps down the lines lead to the first stop.
    pub(super) fn first_down(&self, from: Cell) -> i32 {
        let (index, bit) = self.place(from);
        let clear = self.words[index + 1..].iter().take_while(|word| word.stops >> bit & 1 == 0);
        clear.count() as i32 + 1
    }

    /// Visits each corner inside the wedge whose rectangle from `from` holds no other stop.
    /// Returns `first_along` and `first_down`, which bound the wedge.
    #[inline(always)]
    pub(super) fn scan(&self, from: Cell, mut visit: impl FnMut(Cell)) -> [i32; 2] {
        let (mut top, bit) = self.place(from);
        // Each band is scanned down to the first line on which an earlier band had a stop.
        let mut end = self.lines - self.line.of(from) as usize;
        let (mut columns, mut first_column) = (u64::MAX << bit, -(bit as i32));
        let mut first_down = 0;
        loop {
            let on_top = self.words[top].stops & columns & !(u64::from(first_down == 0) << bit);
            let mut in_sight = columns & below_first(on_top);
            let (mut line, mut clear_lines) = (1, 1);
            while line < end && in_sight != 0 {
                let index = top + line;
                let stretch = (64 - index % 64).min(end - line);
                if self.busy[index / 64] == 0 {
                    clear_lines += if in_sight == columns { stretch } else { 0 };
                    line += stretch;
                    continue;
                }
                for word in &self.words[index..index + stretch] {
                    let stops = word.stops & columns;
                    let seen = stops & stops.wrapping_neg() & word.corners & in_sight;
                    let column = first_column + seen.trailing_zeros() as i32;
                    if seen != 0 && column != 0 {
                        visit(from.moved(self.steps[0], column).moved(self.steps[1], line as i32));
                    }
                    in_sight &= below_first(stops);
                    clear_lines += usize::from(in_sight == columns);
                    line += 1;
                    if in_sight == 0 {
                        break;
                    }
                }
            }
            if first_down == 0 {
                first_down = line as i32 - 1;
            }
            if on_top != 0 {
                return [first_column + on_top.trailing_zeros() as i32, first_down];
            }
            (top, end) = (self.in_next_band(top), clear_lines);
            (columns, first_column) = (u64::MAX, first_column + 64);
        }
    }
}

#[inline(always)]
fn with_bit(word: u64, bit: u32, value: bool) -> u64 {
    word & !(1 << bit) | u64::from(value) << bit
}

/// The bits below the first that is set; all of them if none is.
#[inline(always)]
fn below_first(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}
