//! Dijkstra's algorithm backwards from some sources, in waves: for fields, and for paths over terrain.
//!
//! Keys that differ by less than any move adds cannot improve each other. So cells are taken in
//! waves that wide, in any order within one, and the queue is only a ring of lists.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use hashbrown::HashMap;

use crate::cell::Direction;
use crate::ground::Ground;
use crate::length::{Length, Pace};
use crate::links::Link;
use crate::{Cell, GridError};

/// A length this great overflows. Any move, and any lead, can be added to a lesser one.
const LONGEST: Length = Length::MAX / 2;

/// How many waves ahead have a list of their own.
const WAVES: usize = 64;

/// What a cell's flow holds where it is not a direction.
const STAYS: u8 = 8;
const LEAPS: u8 = 9;

/// The best way from each cell to the sources.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ways {
    pub(crate) width: usize,
    /// Each length with its bits flipped, so that zeroed memory stands for no way.
    flipped_lengths: Vec<Length>,
    flows: Vec<u8>,
    leaps: HashMap<Cell, Cell>,
}

impl Ways {
    pub(crate) fn new(width: usize, cells: usize) -> Ways {
        Ways {
            width,
            flipped_lengths: vec![0; cells],
            flows: vec![0; cells],
            leaps: HashMap::new(),
        }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.flows.len()
    }

    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    pub(crate) fn length(&self, index: usize) -> Option<Length> {
        Some(!self.flipped_lengths[index]).filter(|&length| length != Length::MAX)
    }

    /// Where the way from a cell goes next, unless it ends there or there is none.
    pub(crate) fn next(&self, cell: Cell) -> Option<Cell> {
        self.length(self.index(cell))?;
        match self.flows[self.index(cell)] {
            STAYS => None,
            LEAPS => self.leaps.get(&cell).copied(),
            step => Some(cell.moved(Direction::new(step.into()), 1)),
        }
    }

    /// The directions in which a neighbour may gain from these lengths. Which do is hard to
    /// predict, so they are sifted with no branch.
    #[inline(always)]
    fn gains(&self, index: usize, pace: Pace) -> u8 {
        let width = self.width;
        let Some(block) =
            self.flipped_lengths.get(index.wrapping_sub(width + 1)..index + width + 2)
        else {
            return u8::MAX;
        };
        let row =
            |first: usize| *block[first..].first_chunk::<3>().expect("the block has three rows");
        let (above, level, below) = (row(0), row(width), row(2 * width));
        let clockwise =
            [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]];
        let gains = |step: usize| u8::from(!pace.of(Direction::new(step)) > clockwise[step]);
        (0..8).rev().fold(0, |all, step| 2 * all + gains(step))
    }
}

/// A cell's key is its length plus its *lead*, which steers the flood as a heuristic steers A*.
pub(crate) struct Flood {
    pub(crate) ways: Ways,
    /// A wave's number is its keys shifted right by this.
    coarseness: u32,
    wave: u64,
    /// The packed cells of this wave, and of the next ones by their numbers modulo `WAVES`.
    pub(crate) cells: Vec<u32>,
    near: [Vec<u32>; WAVES],
    /// A bit for each of those that is not empty.
    filled: u64,
    /// The cells of later waves.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Flood {
    fn default() -> Flood {
        let (ways, cells, far) = Default::default();
        Flood {
            ways,
            coarseness: 0,
            wave: 0,
            cells,
            near: [const { Vec::new() }; _],
            filled: 0,
            far,
        }
    }
}

impl Flood {
    /// Begins a flood in which every move adds at least `least_rise` to a key.
    pub(crate) fn begin(&mut self, least_rise: Length) {
        (self.coarseness, self.wave) = (least_rise.ilog2(), 0);
    }

    /// Takes the ways from these cells and from all that wait, which leaves none.
    pub(crate) fn drain(&mut self, passed: &[u32]) {
        let near = self.near.iter_mut().flat_map(|cells| cells.drain(..));
        for cell in passed.iter().copied().chain(near).chain(self.far.drain().map(|far| far.0.1)) {
            let index = self.ways.index(Cell::unpack(cell));
            self.ways.flipped_lengths[index] = 0;
        }
        self.filled = 0;
    }

    pub(crate) fn add_source(&mut self, cell: Cell, length: Length, lead: Length) {
        self.offer(cell, length, lead, STAYS);
    }

    /// Gives a cell a way, if that is shorter than the one it has, and says whether it was.
    #[inline(always)]
    fn offer(&mut self, cell: Cell, length: Length, lead: Length, flow: u8) -> bool {
        let index = self.ways.index(cell);
        let known = !self.ways.flipped_lengths[index];
        if length >= known {
            return false;
        }
        (self.ways.flipped_lengths[index], self.ways.flows[index]) = (!length, flow);
        let wave = (length + lead) >> self.coarseness;
        if wave - self.wave >= WAVES as u64 {
            self.far.push(Reverse((wave, cell.pack())));
        } else {
            // A cell that waits in this wave already is written, and then not counted.
            let (cells, waits) = (
                &mut self.near[wave as usize % WAVES],
                known.saturating_add(lead) >> self.coarseness == wave,
            );
            cells.push(cell.pack());
            cells.truncate(cells.len() - usize::from(waits));
            self.filled |= 1 << (wave % WAVES as u64);
        }
        true
    }

    /// Moves on to the next wave, if there is one.
    pub(crate) fn next_wave(&mut self) -> bool {
        let ahead = self.filled.rotate_right((self.wave % WAVES as u64) as u32).trailing_zeros();
        let near = (self.filled != 0).then(|| self.wave + u64::from(ahead));
        let Some(wave) = near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min() else {
            return false;
        };
        self.wave = wave;
        self.cells.clear();
        self.cells.append(&mut self.near[wave as usize % WAVES]);
        self.filled &= !(1 << (wave % WAVES as u64));
        while let Some(far) = self.far.peek_mut().filter(|far| far.0.0 == wave) {
            self.cells.push(PeekMut::pop(far).0.1);
        }
        true
    }

    /// Whether a cell with no lead has its best way, as it has once its wave has come.
    pub(crate) fn has_settled(&self, cell: Cell) -> bool {
        self.ways
            .length(self.ways.index(cell))
            .is_some_and(|length| length >> self.coarseness <= self.wave)
    }

    /// Spreads from the cells of this wave, and returns how many there were and how many gained.
    /// `links` are in the order of their ends.
    #[inline(always)]
    pub(crate) fn spread(
        &mut self,
        ground: &Ground<'_>,
        links: &[Link],
        lead: impl Fn(Cell) -> Length,
    ) -> Result<[u64; 2], GridError> {
        let (is_even, [mut expanded, mut gained]) = (ground.is_even(), [0; 2]);
        for place in 0..self.cells.len() {
            let cell = Cell::unpack(self.cells[place]);
            let index = self.ways.index(cell);
            let length = !self.ways.flipped_lengths[index];
            if (length + lead(cell)) >> self.coarseness != self.wave {
                continue;
            }
            let pace = if is_even { ground.even_pace } else { ground.pace(cell) }.plus(length);
            if pace.diagonal >= LONGEST {
                return Err(GridError::Overflow);
            }
            let mut steps = ground.grid.rule.legal(ground.obstacles(cell));
            steps.0 &= self.ways.gains(index, pace);
            (expanded, gained) = (expanded + 1, gained + u64::from(steps.0.count_ones()));
            for step in steps {
                let next = cell.moved(step, 1);
                self.offer(next, pace.of(step), lead(next), step.reversed().index() as u8);
            }
            if !links.is_empty() {
                self.follow_links(links, cell, length);
            }
        }
        Ok([expanded, gained])
    }

    /// A flood that follows links has no lead.
    #[inline(never)]
    fn follow_links(&mut self, links: &[Link], cell: Cell, length: Length) {
        let arriving = &links[links.partition_point(|link| link.to < cell)..];
        for link in arriving.iter().take_while(|link| link.to == cell) {
            if self.offer(link.from, length + link.length, 0, LEAPS) {
                self.ways.leaps.insert(link.from, cell);
            }
        }
    }
}
