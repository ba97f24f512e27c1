//! Dijkstra's algorithm backwards from some sources, in waves: for fields, and for paths over terrain.
//!
//! Keys that differ by less than any move adds cannot improve each other. So cells are taken in
//! waves that wide, in any order within one, and the queue is only a ring of lists.
//!
//! Which neighbour gains cannot be predicted, so a wave is three loops with no such branch: one sifts
//! its cells, one relaxes their neighbours, and one files those that gained.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::sync::LazyLock;

use super::relax::{Inward, offer_to};
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Directions;
use crate::map::length::Length;
use crate::profile::View;
use crate::search::tree::{self, SETTLED, STAYS, TAKES_LINK, Tree};
use crate::{Cell, GridError};

/// A length this great overflows. Any move, and any lead, can be added to a lesser one.
const LONGEST: Length = Length::MAX / 2;

/// How many waves ahead have a list of their own.
const WAVES: usize = 128;

/// A packed cell that has a better path, and then that path's flow in the low byte.
type Gain = u64;

/// For each set of neighbours, what turns a cell with no flow into each one's gain, and then zeros.
static OFFSETS: LazyLock<[[i32; 8]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|set| {
        let mut offsets = [0; 8];
        for (offset, step) in offsets.iter_mut().zip(Directions(set as u8)) {
            let (dx, dy) = step.offset();
            *offset = ((dy << 16) + dx) << 8 | step.reversed().index() as i32;
        }
        offsets
    })
});

/// A cell's key is its length plus its *lead*, which steers the flood as a heuristic steers A*.
#[derive(Clone, Encode, Decode)]
pub(crate) struct Flood {
    pub(crate) tree: Tree,
    /// A wave's number is its keys shifted right by this.
    coarseness: u32,
    wave: u64,
    /// The packed cells of this wave, and of the next ones by their numbers modulo `WAVES`.
    pub(crate) cells: Vec<u32>,
    near: [Vec<u32>; WAVES],
    /// A bit for each of those that is not empty.
    filled: u128,
    /// The cells of later waves.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    far: BinaryHeap<Reverse<(u64, u32)>>,
    #[borsh(skip)]
    gains: Vec<Gain>,
}

impl Default for Flood {
    fn default() -> Flood {
        let (tree, cells, far, gains) = Default::default();
        let near = [const { Vec::new() }; _];
        Flood { tree, coarseness: 0, wave: 0, cells, near, filled: 0, far, gains }
    }
}

impl Flood {
    /// Begins a flood in which every move adds at least `least_rise` to a key.
    pub(crate) fn begin(&mut self, view: &View<'_>, least_rise: Length) -> Result<(), GridError> {
        self.tree.fit(view.map().walls.width() as usize, view.map().walls.height() as usize)?;
        (self.coarseness, self.wave) = (least_rise.ilog2(), 0);
        Ok(())
    }

    /// Takes away every path, and keeps the memory. Returns the cells that it has wiped.
    pub(crate) fn wipe(&mut self) -> usize {
        self.drain(&[]);
        self.tree.links.clear();
        self.tree.flipped_lengths.fill(0);
        self.tree.flows.len()
    }

    /// Takes the paths from these cells and from all that wait, which leaves none.
    pub(crate) fn drain(&mut self, passed: &[u32]) {
        let near = self.near.iter_mut().flat_map(|cells| cells.drain(..));
        let waiting = near.chain(self.far.drain().map(|far| far.0.1));
        passed.iter().copied().chain(waiting).for_each(|cell| {
            let index = self.tree.index(Cell::unpack(cell));
            self.tree.flipped_lengths[index] = 0;
        });
        self.filled = 0;
    }

    pub(crate) fn add_source(&mut self, cell: Cell, length: Length, lead: Length) {
        self.offer(cell, length, lead, STAYS);
    }

    /// Gives a cell a path, if that is shorter than the one it has, and says whether it was.
    fn offer(&mut self, cell: Cell, length: Length, lead: Length, flow: u8) -> bool {
        let index = self.tree.index(cell);
        let known = &mut self.tree.flipped_lengths[index];
        let is_shorter = !length > *known;
        if is_shorter {
            *known = !length;
            self.file(&[Gain::from(cell.pack()) << 8 | Gain::from(flow)], |_| lead);
        }
        is_shorter
    }

    /// The same for a flood with no lead, by a move to `next`.
    pub(crate) fn offer_move(&mut self, cell: Cell, length: Length, flow: u8, next: Cell) {
        if self.offer(cell, length, 0, flow) && flow == TAKES_LINK {
            self.tree.links.insert(cell, next);
        }
    }

    /// Lets a flood with no lead be offered this length, by going back to its first wave if it must.
    /// Returns how many cells it has queued again.
    pub(crate) fn rewind_for(&mut self, length: Length) -> usize {
        if length >> self.coarseness >= self.wave { 0 } else { self.rewind(Vec::new()) }
    }

    /// Takes in that a move may now add as little as this to a key.
    pub(crate) fn narrow_waves(&mut self, least_rise: Length) -> usize {
        if least_rise.ilog2() >= self.coarseness {
            return 0;
        }
        self.coarseness = least_rise.ilog2();
        let far = self.far.drain().map(|far| far.0.1).collect();
        self.rewind(far)
    }

    fn rewind(&mut self, mut waiting: Vec<u32>) -> usize {
        self.near.iter_mut().for_each(|cells| waiting.append(cells));
        self.far.extend(waiting.iter().filter_map(|&packed| {
            let (tree, cell) = (&self.tree, Cell::unpack(packed));
            let length = tree.length(cell).filter(|_| tree.settled_length(cell).is_none())?;
            Some(Reverse((length >> self.coarseness, packed)))
        }));
        (self.wave, self.filled) = (0, 0);
        waiting.len()
    }

    /// Moves on to the next wave, if there is one that may have keys up to `most`.
    #[inline(always)]
    pub(crate) fn next_wave(&mut self, most: Length) -> bool {
        let ahead = self.filled.rotate_right((self.wave % WAVES as u64) as u32).trailing_zeros();
        let near = (self.filled != 0).then(|| self.wave + u64::from(ahead));
        let next = near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min();
        let Some(wave) = next.filter(|&wave| wave <= most >> self.coarseness) else {
            return false;
        };
        self.wave = wave;
        self.cells.clear();
        std::mem::swap(&mut self.cells, &mut self.near[wave as usize % WAVES]);
        self.filled &= !(1 << (wave % WAVES as u64));
        while let Some(far) = self.far.peek_mut().filter(|far| far.0.0 == wave) {
            self.cells.push(PeekMut::pop(far).0.1);
        }

        // A cell was filed each time that it gained, and only its first turn counts.
        let (cells, flows, mut kept) = (&mut self.cells[..], &mut self.tree.flows[..], 0);
        for place in 0..cells.len() {
            let flow = &mut flows[tree::index(self.tree.width, Cell::unpack(cells[place]))];
            cells[kept] = cells[place];
            kept += usize::from(*flow & SETTLED == 0);
            *flow |= SETTLED;
        }
        self.cells.truncate(kept);
        true
    }

    /// Whether any cell waits for its wave.
    pub(crate) fn is_spreading(&self) -> bool {
        self.filled != 0 || !self.far.is_empty()
    }

    /// Whether a cell with no lead has its best path, as it has once its wave has come.
    pub(crate) fn has_settled(&self, cell: Cell) -> bool {
        self.tree.length(cell).is_some_and(|length| length >> self.coarseness <= self.wave)
    }

    /// Spreads a flood with no lead from the cells of this wave.
    #[inline(always)]
    pub(crate) fn spread(&mut self, view: &View<'_>) -> Result<(), GridError> {
        let count = self.relax_wave(view)?;
        self.queue_gains(count, |_| 0);
        Ok(())
    }

    /// Offers this wave's paths to its neighbours, and returns how many gained. They are yet to be queued.
    #[inline(always)]
    pub(crate) fn relax_wave(&mut self, view: &View<'_>) -> Result<usize, GridError> {
        let mut gains = std::mem::take(&mut self.gains);
        if gains.len() < 8 * self.cells.len() {
            gains.resize(8 * self.cells.len(), 0);
        }
        let (count, longest) = self.relax_on(view, &mut gains);
        if longest >= LONGEST {
            // Lengths this great have no wave, and no list remembers to take them away.
            *self = Flood::default();
            return Err(GridError::Overflow);
        }
        self.gains = gains;
        Ok(count)
    }

    #[inline(always)]
    pub(crate) fn queue_gains(&mut self, count: usize, lead: impl Fn(Cell) -> Length) {
        let gains = std::mem::take(&mut self.gains);
        self.file(&gains[..count], lead);
        self.gains = gains;
    }

    /// The usual grounds have loops of their own, which pay for no other option.
    #[inline(always)]
    fn relax_on(&mut self, view: &View<'_>, gains: &mut [Gain]) -> (usize, Length) {
        match view.stored() {
            Some(arcs) if arcs.are_between_squares() && arcs.is_even() => {
                let pace = view.even_pace();
                self.relax(gains, |cell| arcs.steps_between_squares(cell), |_| pace)
            }
            Some(arcs) if arcs.are_between_squares() => {
                self.relax(gains, |cell| arcs.steps_between_squares(cell), |cell| arcs.pace(cell))
            }
            Some(arcs) => self.relax(
                gains,
                #[inline(always)]
                |cell| arcs.steps_to(cell),
                #[inline(always)]
                |cell| arcs.pace(cell),
            ),
            None => self.relax(
                gains,
                #[inline(always)]
                |cell| view.steps_to(cell),
                #[inline(always)]
                |cell| view.lengths_into(cell),
            ),
        }
    }

    /// Offers each cell's path to its neighbours.
    /// Returns how many gains it has written, and the greatest length on offer.
    #[inline(always)]
    fn relax<S: Inward>(
        &mut self,
        gains: &mut [Gain],
        legal: impl Fn(Cell) -> Directions,
        steps: impl Fn(Cell) -> S,
    ) -> (usize, Length) {
        let (width, lengths) = (usize::from(self.tree.width), &mut self.tree.flipped_lengths[..]);
        let (offsets, mut count, mut longest) = (&*OFFSETS, 0, 0);
        for &packed in &self.cells {
            let cell = Cell::unpack(packed);
            let first = tree::index(self.tree.width, cell) - width - 1;
            let block = &mut lengths[first..][..2 * width + 3];
            let (own, steps, legal) = (block[width + 1], steps(cell), legal(cell));
            longest = longest.max(steps.greatest().saturating_add(!own));
            let mut gainers = offer_to::<false>(block, width, own, steps, legal);
            if legal.0 & 0b1010_1010 != 0 {
                gainers |= offer_to::<true>(block, width, own, steps, legal);
            }
            // All at once: a store whose place hung on the last comparison would hold up the next.
            let gain = |offset: i32| (Gain::from(packed) << 8).wrapping_add_signed(offset.into());
            gains[count..][..8].copy_from_slice(&offsets[gainers].map(gain));
            count += gainers.count_ones() as usize;
        }
        (count, longest)
    }

    /// Queues cells that have gained. Of two gains of one cell, the later is the better.
    #[inline(always)]
    fn file(&mut self, gains: &[Gain], lead: impl Fn(Cell) -> Length) {
        let Flood { tree, coarseness, wave: now, .. } = self;
        let (width, coarseness, now, mut filled) = (tree.width, *coarseness, *now, self.filled);
        let flows = &mut tree.flows[..];
        let lengths = &tree.flipped_lengths[..flows.len()];
        for &gain in gains {
            let packed = (gain >> 8) as u32;
            let (cell, index) = (Cell::unpack(packed), tree::index(width, Cell::unpack(packed)));
            flows[index] = gain as u8;
            let wave = (!lengths[index] + lead(cell)) >> coarseness;
            if wave - now < WAVES as u64 {
                self.near[wave as usize % WAVES].push(packed);
                filled |= 1 << (wave % WAVES as u64);
            } else {
                self.far.push(Reverse((wave, packed)));
            }
        }
        self.filled = filled;
    }

    /// Goes back along the links that end in this wave. A flood that follows links has no lead.
    pub(crate) fn follow(&mut self, view: &View<'_>) {
        for place in 0..self.cells.len() {
            let cell = Cell::unpack(self.cells[place]);
            let length = !self.tree.flipped_lengths[self.tree.index(cell)];
            for link in view.links_to(cell) {
                self.offer_move(link.from, length + link.length, TAKES_LINK, cell);
            }
        }
    }
}
