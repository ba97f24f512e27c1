//! The grid cut into tiles of 8 × 8 cells, and each tile into its connected pieces.
//!
//! A flood then moves a piece at a time, with a few operations on one word.

use bytemuck::{Pod, Zeroable};

use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;
use crate::map::tiling::Tiling;
use crate::{Cell, Moves};

/// A checkerboard has this many pieces in a tile, and nothing has more.
pub(super) const MOST_PIECES: usize = 32;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// Some connected cells of one tile.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(super) struct Piece {
    pub(super) tile: u32,
    pub(super) number: u32,
    pub(super) cells: u64,
}

impl Piece {
    /// Its place in a table with room for every piece of every tile.
    #[inline(always)]
    pub(super) fn slot(&self) -> usize {
        self.tile as usize * MOST_PIECES + self.number as usize
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    free: u64,
    /// Word `k` holds bit `k` of the number of each cell's piece.
    numbers: [u64; MOST_PIECES.ilog2() as usize],
}

/// The tiles, inside a border of empty ones.
#[derive(Clone, Encode, Decode)]
pub(super) struct Tiles {
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    tiles: Vec<Tile>,
    across: u32,
    /// For each diagonal, clockwise from south-east, the cells of a tile that it connects to another.
    pub(super) corners: [u64; 4],
}

impl Tiles {
    /// A diagonal that needs a free cell beside it connects nothing new.
    pub(super) fn corners(moves: Moves) -> [u64; 4] {
        [1, 3, 5, 7].map(Direction::new).map(|diagonal| {
            let connects = |bit: &i32| {
                moves == Moves::EightSqueeze
                    || moves.lattice().sides(Cell::new(bit % 8, bit / 8)).contains(diagonal)
            };
            (0..64).filter(connects).fold(0, |cells, bit| cells | 1 << bit)
        })
    }

    pub(super) fn new(tiling: &Tiling, corners: [u64; 4]) -> Tiles {
        let [across, down] = tiling.size();
        let tiles = vec![Tile::default(); (across + 2) * (down + 2)];
        let mut tiles = Tiles { tiles, across: across as u32 + 2, corners };
        for (y, band) in tiling.tiles().chunks_exact(across).enumerate() {
            let first = tiles.place(Cell::new(0, 8 * y as i32)).0;
            (first..).zip(band).for_each(|(tile, &free)| tiles.set_free(tile, free));
        }
        tiles
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.tiles[..])
    }

    /// A cell's tile, and its bit there.
    #[inline(always)]
    pub(super) fn place(&self, cell: Cell) -> (u32, u64) {
        let (x, y) = (cell.x as u32, cell.y as u32);
        ((y / 8 + 1) * self.across + x / 8 + 1, 1 << (y % 8 * 8 + x % 8))
    }

    pub(super) fn corner(&self, tile: u32) -> Cell {
        Cell::new(8 * (tile % self.across - 1) as i32, 8 * (tile / self.across - 1) as i32)
    }

    pub(super) fn free(&self, tile: u32) -> u64 {
        self.tiles[tile as usize].free
    }

    /// Gives a tile new free cells, and numbers its pieces afresh.
    pub(super) fn set_free(&mut self, tile: u32, free: u64) {
        let mut numbered = Tile { free, ..Tile::default() };
        let (mut left, mut number) = (free, 0);
        while left != 0 {
            let piece = if left == u64::MAX { left } else { self.fill(lowest_bit(left), left) };
            for (place, word) in numbered.numbers.iter_mut().enumerate() {
                *word |= if number >> place & 1 == 1 { piece } else { 0 };
            }
            left &= !piece;
            number += 1;
        }
        self.tiles[tile as usize] = numbered;
    }

    fn fill(&self, mut cells: u64, free: u64) -> u64 {
        loop {
            let wide = cells | (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1;
            let (falling, rising) = match self.corners {
                [0, 0, 0, 0] => (wide & free, wide & free),
                _ => self.slanted(cells),
            };
            let grown = (wide | falling << 8 | rising >> 8) & free;
            if grown == cells {
                return cells;
            }
            cells = grown;
        }
    }

    /// The neighbours of some cells in the row below, and in the row above, each moved to their row.
    #[inline(always)]
    fn slanted(&self, cells: u64) -> (u64, u64) {
        let [down_right, down_left, up_left, up_right] = self.corners.map(|corner| cells & corner);
        let widened = |right: u64, left: u64| {
            cells | (right & !LAST_COLUMN) << 1 | (left & !FIRST_COLUMN) >> 1
        };
        (widened(down_right, down_left), widened(up_right, up_left))
    }

    /// The piece that holds the first of these free cells.
    #[inline(always)]
    pub(super) fn piece(&self, tile: u32, cells: u64) -> Piece {
        let Tile { free, numbers } = &self.tiles[tile as usize];
        let first = cells.trailing_zeros() % 64;
        let mut piece = Piece { tile, number: 0, cells: *free };
        for (place, word) in numbers.iter().enumerate() {
            let bit = word >> first & 1;
            piece.number |= (bit as u32) << place;
            piece.cells &= word ^ bit.wrapping_sub(1);
        }
        piece
    }

    /// The pieces of a tile that hold any of these cells.
    #[inline(always)]
    pub(super) fn pieces(&self, tile: u32, cells: u64) -> impl Iterator<Item = Piece> {
        let mut left = cells & self.free(tile);
        std::iter::from_fn(move || {
            let piece = (left != 0).then(|| self.piece(tile, left))?;
            left &= !piece.cells;
            Some(piece)
        })
    }

    /// Visits the pieces of other tiles that touch these cells.
    #[inline(always)]
    pub(super) fn touching(&self, tile: u32, cells: u64, mut visit: impl FnMut(Piece)) {
        let (above, below) = (tile - self.across, tile + self.across);
        let mut visit_all = |tile, cells| self.pieces(tile, cells).for_each(&mut visit);
        let [mut falling, mut rising, mut left, mut right] = [cells; 4];
        if self.corners != [0; 4] {
            let [down_right, down_left, up_left, up_right] =
                self.corners.map(|corner| cells & corner);
            (falling, rising) = self.slanted(cells);
            left |= down_left << 8 | up_left >> 8;
            right |= down_right << 8 | up_right >> 8;
            visit_all(above - 1, up_left << 63);
            visit_all(above + 1, (up_right >> 7 & 1) << 56);
            visit_all(below - 1, (down_left >> 56 & 1) << 7);
            visit_all(below + 1, down_right >> 63);
        }
        visit_all(above, rising << 56);
        visit_all(below, falling >> 56);
        visit_all(tile - 1, (left & FIRST_COLUMN) << 7);
        visit_all(tile + 1, (right & LAST_COLUMN) >> 7);
    }
}

fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}
