//! The walls of a grid as bits, laid out so that a run of cells in any straight direction is a word.

use crate::Cell;
use crate::cell::Direction;
use crate::rule::Around;

/// No line has this many bytes.
const LONGEST_LINE: usize = 4096;

/// Wall that follows the last rotation, so that three lines can be read from any byte.
const SPARE_BYTES: usize = 2 * LONGEST_LINE + 16;

/// The grid in its four rotations, each inside a border of wall.
///
/// In the rotation for a direction, the next bit is the cell ahead and the next line is the cell to
/// the right. So one piece of code scans in all four directions, with no branch on which.
#[derive(Clone)]
pub(crate) struct Walls {
    width: i32,
    height: i32,
    rotations: [Rotation; 4],
    bytes: Box<[u8]>,
    used_bytes: usize,
}

/// Where a rotation keeps each cell. Bits are counted from the start of all four.
#[derive(Clone, Copy)]
pub(crate) struct Rotation {
    origin: i32,
    per_x: i32,
    per_y: i32,
    /// The bytes of one line.
    pub(crate) line: usize,
}

impl Rotation {
    #[inline(always)]
    pub(crate) fn bit(&self, cell: Cell) -> usize {
        (self.origin + cell.x * self.per_x + cell.y * self.per_y) as u32 as usize
    }

    /// Maps the top left cell of a square to the bit of the square's first cell in this rotation.
    #[inline(always)]
    pub(crate) fn for_square(self, size: i32) -> Rotation {
        Rotation {
            origin: self.origin + (self.per_x.min(0) + self.per_y.min(0)) * (size - 1),
            ..self
        }
    }
}

/// 64 cells of a line, and those to either side of them. A set bit is a wall.
#[derive(Clone, Copy)]
pub(crate) struct Lanes {
    pub(crate) left: u64,
    pub(crate) middle: u64,
    pub(crate) right: u64,
}

impl Walls {
    /// Asks `is_free` about each cell once, in reading order.
    pub(crate) fn new(width: i32, height: i32, mut is_free: impl FnMut(Cell) -> bool) -> Walls {
        // The spare bytes in front are for tiles that overhang the first line.
        let mut size = 8;
        let rotations = std::array::from_fn(|quarter| {
            let ahead = Direction::new(2 * quarter);
            let (length, lines) = if quarter % 2 == 0 { (width, height) } else { (height, width) };
            let line = (length as usize + 2).div_ceil(8);
            let ((ahead_x, ahead_y), (right_x, right_y)) =
                (ahead.offset(), ahead.turned(2).offset());
            let per_x = ahead_x + right_x * 8 * line as i32;
            let per_y = ahead_y + right_y * 8 * line as i32;
            let first_cell = 8 * (size + line) as i32 + 1;
            let origin = first_cell - per_x.min(0) * (width - 1) - per_y.min(0) * (height - 1);
            size += line * (lines as usize + 2);
            Rotation { origin, per_x, per_y, line }
        });
        let mut walls = Walls {
            width,
            height,
            rotations,
            bytes: vec![u8::MAX; size + SPARE_BYTES].into(),
            used_bytes: size,
        };

        let mut band = vec![0_u64; (width as usize).div_ceil(8)];
        for top in (0..height).step_by(8) {
            for y in top..height.min(top + 8) {
                for (tile, left) in band.iter_mut().zip((0..width).step_by(8)) {
                    let row = (left..width.min(left + 8))
                        .fold(0, |row, x| row | u64::from(is_free(Cell::new(x, y))) << (x - left));
                    *tile |= row << (8 * (y - top));
                }
            }
            for (tile, left) in band.iter_mut().zip((0..width).step_by(8)) {
                walls.free_tile(Cell::new(left, top), std::mem::take(tile));
            }
        }
        walls
    }

    /// Frees those of 8 × 8 cells whose bits, in reading order from `corner`, are set.
    fn free_tile(&mut self, corner: Cell, mut free: u64) {
        for (quarter, (dx, dy)) in [(0, 0), (7, 0), (7, 7), (0, 7)].into_iter().enumerate() {
            let rotation = self.rotations[quarter];
            let first = rotation.bit(Cell::new(corner.x + dx, corner.y + dy)) as i32;
            for (line, run) in free.to_le_bytes().into_iter().enumerate() {
                if run != 0 {
                    let bit = (first + 8 * (line * rotation.line) as i32) as usize;
                    let [low, high] = (u16::from(run) << (bit % 8)).to_le_bytes();
                    self.bytes[bit / 8] &= !low;
                    self.bytes[bit / 8 + 1] &= !high;
                }
            }
            free = transpose(free).swap_bytes();
        }
    }

    /// The free cells among 8 × 8, in reading order from `corner`, which is in the grid.
    pub(crate) fn tile(&self, corner: Cell) -> u64 {
        let in_grid = (1_u64 << (self.width - corner.x).min(8)) - 1;
        (0..(self.height - corner.y).min(8)).fold(0, |tile, dy| {
            let bit = self.rotations[0].bit(Cell::new(corner.x, corner.y + dy));
            tile | (!self.wide_word(bit / 8) as u64 >> (bit % 8) & in_grid) << (8 * dy)
        })
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> i32 {
        self.width
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> i32 {
        self.height
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// For a cell of the grid or its border.
    #[inline(always)]
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        let bit = self.rotations[0].bit(cell);
        self.bytes[bit / 8] >> (bit % 8) & 1 != 0
    }

    /// A cell's place in reading order.
    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// A cell's bit in each rotation.
    pub(crate) fn bits(&self, cell: Cell) -> [usize; 4] {
        self.rotations.map(|rotation| rotation.bit(cell))
    }

    pub(crate) fn flip(&mut self, cell: Cell) {
        self.bits(cell).into_iter().for_each(|bit| self.bytes[bit / 8] ^= 1 << (bit % 8));
    }

    /// Twice a word, so that a square at the end of the first is whole.
    #[inline(always)]
    pub(crate) fn wide_word(&self, byte: usize) -> u128 {
        let byte = byte as u32 as usize;
        u128::from_le_bytes(self.bytes[byte..byte + 16].try_into().expect("sixteen bytes"))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.len()
    }
}

/// Where one may stand, a word at a time.
pub(crate) trait Footing {
    /// The rotation in which `ahead`, a straight direction, runs along the bits.
    fn rotation(&self, ahead: Direction) -> Rotation;

    /// The cells from this byte on, where a line has `line` bytes.
    fn lanes(&self, byte: usize, line: usize) -> Lanes;

    /// The walls round a cell of the grid.
    #[inline(always)]
    fn around(&self, cell: Cell) -> Around {
        let rows = self.rotation(Direction::EAST);
        let bit = rows.bit(cell) - 1;
        let Lanes { left, middle, right } = self.lanes(bit / 8, rows.line);
        let (above, level, below) = (left >> (bit % 8), middle >> (bit % 8), right >> (bit % 8));
        Around((above & 7 | (level & 1) << 3 | (level & 4) << 2 | below << 5) as u8)
    }

    /// How many free cells lie ahead before a wall, in a straight direction. Counting may stop
    /// once it has reached `enough`.
    #[inline]
    fn run(&self, cell: Cell, ahead: Direction, enough: i32) -> i32 {
        let rotation = self.rotation(ahead);
        let mut run = 0;
        loop {
            let bit = rotation.bit(cell) + 1 + run as usize;
            let walls = self.lanes(bit / 8, rotation.line).middle >> (bit % 8);
            if walls != 0 {
                return run + walls.trailing_zeros() as i32;
            }
            run += 56;
            if run >= enough {
                return run;
            }
        }
    }
}

impl Footing for Walls {
    #[inline(always)]
    fn rotation(&self, ahead: Direction) -> Rotation {
        self.rotations[ahead.index() / 2]
    }

    /// One check serves the three reads. With a check for each, jump point search is slower by a fifth.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn lanes(&self, byte: usize, line: usize) -> Lanes {
        let (first, line) = (byte.wrapping_sub(line), line % LONGEST_LINE);
        assert!(first < self.used_bytes);
        let word = |offset: usize| {
            // SAFETY: `offset + 8` is less than `SPARE_BYTES`, and `bytes` has that many after its
            // first `used_bytes`. Neither changes once it is made.
            u64::from_le(unsafe {
                self.bytes.as_ptr().add(first + offset).cast::<u64>().read_unaligned()
            })
        };
        Lanes { left: word(0), middle: word(line), right: word(2 * line) }
    }
}

/// Mirrors 8 × 8 bits in their main diagonal, by swapping ever larger blocks.
fn transpose(mut tile: u64) -> u64 {
    for (distance, mask) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0xCCCC_0000_CCCC), (28, 0xF0F0_F0F0)]
    {
        let differing = (tile ^ tile >> distance) & mask;
        tile ^= differing ^ differing << distance;
    }
    tile
}
