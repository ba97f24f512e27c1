//! The search that fills a field.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::{Field, LEAPS, UNREACHED};
use crate::cell::Direction;
use crate::ground::Ground;
use crate::length::{Length, Pace};
use crate::links::Link;
use crate::{Cell, GridError};

/// A field with a length this great overflows. Any move can be added to a lesser one.
const LONGEST: Length = UNREACHED / 2;

/// How many waves ahead have a list of their own.
const WAVES: usize = 64;

/// Dijkstra's algorithm, backwards. Lengths that differ by less than the shortest move cannot
/// improve each other, so cells are taken in waves that wide, and in any order within one.
pub(super) struct Flood {
    pub(super) field: Field,
    /// A wave's number is its lengths shifted right by this.
    coarseness: u32,
    wave: u64,
    /// The packed cells of the next waves, by their numbers modulo `WAVES`.
    near: [Vec<u32>; WAVES],
    /// A bit for each of those that is not empty.
    filled: u64,
    /// The cells of later waves.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Flood {
    /// `shortest` is the length of the shortest move.
    pub(super) fn new(field: Field, shortest: Length) -> Flood {
        let (near, far) = (std::array::from_fn(|_| Vec::new()), BinaryHeap::new());
        Flood { field, coarseness: shortest.ilog2(), wave: 0, near, filled: 0, far }
    }

    #[inline(always)]
    fn queue(&mut self, cell: u32, length: Length) {
        let wave = length >> self.coarseness;
        if wave - self.wave < WAVES as u64 {
            self.near[wave as usize % WAVES].push(cell);
            self.filled |= 1 << (wave % WAVES as u64);
        } else {
            self.far.push(Reverse((wave, cell)));
        }
    }

    /// Gives a cell a way, if that is shorter than the one it has, and says whether it was.
    pub(super) fn offer(&mut self, cell: Cell, length: Length, flow: u8) -> bool {
        let index = cell.y as usize * self.field.width + cell.x as usize;
        let is_shorter = length < self.field.lengths[index];
        if is_shorter {
            (self.field.lengths[index], self.field.flows[index]) = (length, flow);
            self.queue(cell.pack(), length);
        }
        is_shorter
    }

    /// Moves on to the next wave and swaps its cells into `cells`; `None` if there is none.
    fn next_wave(&mut self, cells: &mut Vec<u32>) -> Option<()> {
        let ahead = self.filled.rotate_right((self.wave % WAVES as u64) as u32).trailing_zeros();
        let near = (self.filled != 0).then(|| self.wave + u64::from(ahead));
        self.wave = near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min()?;
        cells.clear();
        std::mem::swap(cells, &mut self.near[self.wave as usize % WAVES]);
        self.filled &= !(1 << (self.wave % WAVES as u64));
        while let Some(far) = self.far.peek_mut().filter(|far| far.0.0 == self.wave) {
            cells.push(PeekMut::pop(far).0.1);
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn run(&mut self, ground: &Ground<'_>, links: &[Link]) -> Result<(), GridError> {
        let (width, mut cells) = (self.field.width, Vec::new());
        let offsets: [(isize, i32); 8] = std::array::from_fn(|step| {
            let (dx, dy) = Direction::new(step).offset();
            (dy as isize * width as isize + dx as isize, (dy << 16) + dx)
        });
        let is_even = ground.is_even();
        while self.next_wave(&mut cells).is_some() {
            for &packed in &cells {
                let cell = Cell::unpack(packed);
                let index = cell.y as usize * width + cell.x as usize;
                let length = self.field.lengths[index];
                if length >> self.coarseness != self.wave {
                    continue;
                }
                let pace = if is_even { ground.even_pace } else { ground.pace(cell) }.plus(length);
                if pace.diagonal >= LONGEST {
                    return Err(GridError::Overflow);
                }
                let mut steps = ground.grid.rule.legal(ground.obstacles(cell));
                steps.0 &= gains(&self.field.lengths, index, width, pace);
                for step in steps {
                    let (to_index, to_cell) = offsets[step.index()];
                    let (index, length) = (index.wrapping_add_signed(to_index), pace.of(step));
                    let known = std::mem::replace(&mut self.field.lengths[index], length);
                    if known <= length {
                        self.field.lengths[index] = known;
                        continue;
                    }
                    self.field.flows[index] = step.reversed().index() as u8;
                    if length >> self.coarseness != known >> self.coarseness {
                        self.queue(packed.wrapping_add_signed(to_cell), length);
                    }
                }
                if !links.is_empty() {
                    self.follow_links(links, cell, length);
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_links(&mut self, links: &[Link], cell: Cell, length: Length) {
        let arriving = &links[links.partition_point(|link| link.to < cell)..];
        for link in arriving.iter().take_while(|link| link.to == cell) {
            if self.offer(link.from, length + link.length, LEAPS) {
                self.field.leaps.insert(link.from, cell);
            }
        }
    }
}

/// The directions in which a neighbour may gain from these lengths. Which do is hard to predict, so
/// they are sifted with no branch.
#[inline(always)]
fn gains(lengths: &[Length], index: usize, width: usize, pace: Pace) -> u8 {
    let Some(block) = lengths.get(index.wrapping_sub(width + 1)..index + width + 2) else {
        return u8::MAX;
    };
    let row = |first: usize| *block[first..].first_chunk::<3>().expect("the block has three rows");
    let (above, level, below) = (row(0), row(width), row(2 * width));
    let clockwise =
        [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]];
    let gains = |step: usize| u8::from(pace.of(Direction::new(step)) < clockwise[step]);
    (0..8).rev().fold(0, |all, step| 2 * all + gains(step))
}
