//! The walls and subgoals of one wedge as bits, sheared so that the wedge is a quadrant.
//!
//! Here the wedge's straight step moves along a line of bits, and its other step moves to the next
//! line. The cells of all the shortest paths between two cells then form a rectangle.

use bytemuck::{Pod, Zeroable};

use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;

/// The lines whose `busy` bits are read at once.
const WINDOW: usize = 56;

/// What a cell is to one wedge.
#[derive(Clone, Copy)]
pub(super) struct CellBits {
    pub(super) is_wall: bool,
    pub(super) is_subgoal: bool,
    /// Whether the step down into it is illegal.
    pub(super) is_barred: bool,
}

impl CellBits {
    pub(super) const WALL: CellBits =
        CellBits { is_wall: true, is_subgoal: false, is_barred: true };
}

/// Lines are stored in bands 64 cells wide, so that a scan down a band reads memory in order.
/// A line wraps round from the last band to the first, but no scan gets past the map's border.
#[derive(Clone, Encode, Decode)]
pub(super) struct Plane {
    /// The step along a line, and the step to the next line.
    pub(super) steps: [Direction; 2],
    column: Affine,
    line: Affine,
    columns: usize,
    lines: usize,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    words: Vec<Word>,
    /// A bit for each word that has a subgoal. A scan reads no others.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    busy: Vec<u8>,
    /// The cells that stop a walk down a column, 64 lines to a word.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    bars: Vec<u64>,
}

/// 64 cells of one line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Word {
    /// Walls and subgoals.
    stops: u64,
    subgoals: u64,
}

/// A cell's places in `words` and `bars`, and the bits that follow it there.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    word: usize,
    bit: usize,
    stops: u64,
    bar_word: usize,
    bar_bit: usize,
    bars: u64,
}

/// A coordinate, as a function of a cell.
#[derive(Clone, Copy, Encode, Decode)]
struct Affine {
    per_x: i32,
    per_y: i32,
    origin: i32,
}

impl Affine {
    /// The coordinate that rises by these amounts, and is at least 1 on the map.
    fn new(per_x: i32, per_y: i32, width: i32, height: i32) -> Affine {
        let origin = 1 - per_x.min(0) * (width - 1) - per_y.min(0) * (height - 1);
        Affine { per_x, per_y, origin }
    }

    #[inline(always)]
    fn of(&self, cell: Cell) -> usize {
        (self.origin + self.per_x * cell.x + self.per_y * cell.y) as u32 as usize
    }
}

impl Plane {
    /// A plane that is all wall. `along` is straight, and `down` is the wedge's other step.
    pub(super) fn new(along: Direction, down: Direction, width: i32, height: i32) -> Plane {
        let ((along_x, along_y), (down_x, down_y)) = (along.offset(), down.offset());
        let shear = i32::from(down.is_diagonal());
        let (line_x, line_y) = (down_x - shear * along_x, down_y - shear * along_y);
        let (length, lines) = if along_x == 0 { (height, width) } else { (width, height) };
        let (columns, lines) = ((length as usize + 2).next_multiple_of(64), lines as usize + 2);
        let words = columns / 64 * lines;
        Plane {
            steps: [along, down],
            column: Affine::new(along_x - shear * line_x, along_y - shear * line_y, width, height),
            line: Affine::new(line_x, line_y, width, height),
            columns,
            lines,
            words: vec![Word { stops: u64::MAX, subgoals: 0 }; words],
            busy: vec![0; words / 8 + 8],
            bars: vec![u64::MAX; columns * lines.div_ceil(64)],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.busy[..]) + size_of_val(&self.bars[..])
    }

    /// A cell's column and line.
    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, usize) {
        let column = self.column.of(cell);
        let once = column.min(column.wrapping_sub(self.columns));
        (if once < self.columns { once } else { once % self.columns }, self.line.of(cell))
    }

    #[inline(always)]
    fn in_next_band(&self, word: usize) -> usize {
        let next = word + self.lines;
        next.min(next.wrapping_sub(self.words.len()))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, ground: CellBits) {
        let (column, line) = self.place(cell);
        let index = column / 64 * self.lines + line;
        let word = &mut self.words[index];
        set_bit(&mut word.stops, column, ground.is_wall | ground.is_subgoal);
        if ground.is_subgoal || word.subgoals != 0 {
            set_bit(&mut word.subgoals, column, ground.is_subgoal);
            let busy = &mut self.busy[index / 8];
            *busy = *busy & !(1 << (index % 8)) | u8::from(word.subgoals != 0) << (index % 8);
        }
        let bars = &mut self.bars[line / 64 * self.columns + column];
        set_bit(bars, line, ground.is_barred | ground.is_subgoal);
    }

    /// Reads the words at a cell. It has no branch, so the reads of several planes overlap.
    #[inline(always)]
    pub(super) fn origin(&self, cell: Cell) -> Origin {
        let (column, line) = self.place(cell);
        let (word, bar_word) = (column / 64 * self.lines + line, line / 64 * self.columns + column);
        let (bit, bar_bit) = (column % 64, line % 64);
        let (stops, bars) =
            (self.words[word].stops & !1 << bit, self.bars[bar_word] & !1 << bar_bit);
        Origin { word, bit, stops, bar_word, bar_bit, bars }
    }

    /// How many steps along the line, and how many down, lead to the first cell that stops them.
    #[inline(always)]
    pub(super) fn bounds(&self, origin: &Origin) -> [i32; 2] {
        let Origin { word, bit, stops, mut bar_word, bar_bit, mut bars } = *origin;
        let mut down = -(bar_bit as i32);
        while bars == 0 {
            bar_word += self.columns;
            (bars, down) = (self.bars[bar_word], down + 64);
        }
        [self.first_stop(word, bit, stops), down + bars.trailing_zeros() as i32]
    }

    #[inline(always)]
    fn first_stop(&self, mut index: usize, bit: usize, mut stops: u64) -> i32 {
        let mut column = -(bit as i32);
        while stops == 0 {
            index = self.in_next_band(index);
            (stops, column) = (self.words[index].stops, column + 64);
        }
        column + stops.trailing_zeros() as i32
    }

    /// At least `WINDOW` bits of `busy`, from this word's on.
    #[inline(always)]
    fn busy_from(&self, word: usize) -> u64 {
        let byte = word as u32 as usize / 8;
        u64::from_le_bytes(self.busy[byte..byte + 8].try_into().expect("eight bytes")) >> (word % 8)
    }

    /// Visits each subgoal inside the wedge whose rectangle from `from` holds no other stop.
    ///
    /// Only lines with subgoals are read: where one can walk three sides of a rectangle, a wall
    /// inside it has a subgoal inside it too.
    #[inline(always)]
    pub(super) fn scan(
        &self,
        from: Cell,
        origin: &Origin,
        bounds: [i32; 2],
        mut visit: impl FnMut(Cell),
    ) {
        if bounds[0].min(bounds[1]) == 1 {
            return;
        }
        let (origin, bit) = (origin.word, origin.bit);
        let (mut top, mut first_column, mut end) = (origin, -(bit as i32), bounds[1] as usize);
        let mut in_sight = !1 << bit;
        while first_column < bounds[0] {
            in_sight &= u64::MAX >> (64 - (bounds[0] - first_column).min(64));
            let (mut first_line, band_end) = (1, end);
            while first_line < band_end {
                let first = top + first_line;
                let mut busy =
                    self.busy_from(first) & ((1 << (band_end - first_line).min(WINDOW)) - 1);
                first_line += WINDOW;
                while busy != 0 {
                    let index = first + busy.trailing_zeros() as usize;
                    busy &= busy - 1;
                    let subgoals = self.words[index].subgoals & in_sight;
                    if subgoals == 0 {
                        continue;
                    }
                    let (line, column) =
                        (index - top, first_column + subgoals.trailing_zeros() as i32);
                    let stops = self.words[origin + line].stops & !1 << bit;
                    if self.first_stop(origin + line, bit, stops) == column {
                        visit(from.moved(self.steps[0], column).moved(self.steps[1], line as i32));
                    }
                    // A subgoal hides all that is beyond it in both directions, in this band and later ones.
                    in_sight &= !subgoals & (subgoals - 1);
                    end = end.min(line);
                }
            }
            (top, first_column, in_sight) = (self.in_next_band(top), first_column + 64, u64::MAX);
        }
    }
}

/// Sets the bit of this number, modulo 64.
#[inline(always)]
fn set_bit(word: &mut u64, bit: usize, value: bool) {
    *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
}
