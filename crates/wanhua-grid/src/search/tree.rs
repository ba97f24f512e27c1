//! What a flood leaves: the best path from each cell to the sources.

use bytemuck::allocation::try_zeroed_vec;
use hashbrown::HashMap;

use crate::bytes::{self, Decode, Encode};
use crate::map::Map;
use crate::map::cell::Direction;
use crate::map::length::Length;
use crate::profile::View;
use crate::{Cell, GridError};

/// What a cell's flow holds where it is not a direction.
pub(crate) const STAYS: u8 = 8;
pub(crate) const TAKES_LINK: u8 = 9;

/// Set in the flow of a cell whose path is final.
pub(crate) const SETTLED: u8 = 0x80;

/// The tables are in reading order, with a margin so that every cell has eight neighbours in them.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub(crate) struct Tree {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Each length with its bits flipped, so that zeroed memory stands for no path.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) flipped_lengths: Vec<Length>,
    /// The first move of each path.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) flows: Vec<u8>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) links: HashMap<Cell, Cell>,
}

impl Tree {
    /// Makes room for a map. There must be no paths yet.
    pub(crate) fn fit(&mut self, width: usize, height: usize) -> Result<(), GridError> {
        (self.width, self.height) = (width as u16, height as u16);
        let size = width * (height + 2) + 2;
        if self.flows.len() < size {
            let zeros = (try_zeroed_vec(size), try_zeroed_vec(size));
            let (Ok(lengths), Ok(flows)) = zeros else { return Err(GridError::OutOfMemory) };
            (self.flipped_lengths, self.flows) = (lengths, flows);
        }
        Ok(())
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (0..self.width.into()).contains(&cell.x) && (0..self.height.into()).contains(&cell.y)
    }

    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        index(self.width, cell)
    }

    pub(crate) fn length(&self, cell: Cell) -> Option<Length> {
        unflip(self.flipped_lengths[self.index(cell)])
    }

    /// The same, once the flood has passed the cell, which may be anywhere.
    pub(crate) fn settled_length(&self, cell: Cell) -> Option<Length> {
        (self.contains(cell) && self.flows[self.index(cell)] & SETTLED != 0)
            .then(|| self.length(cell))?
    }

    /// That of every cell, in reading order.
    pub(crate) fn settled_lengths(&self) -> impl ExactSizeIterator<Item = Option<Length>> {
        let first = self.index(Cell::new(0, 0));
        let cells = first..first + usize::from(self.width) * usize::from(self.height);
        // A tree that was never fitted has no cells, and no margin.
        let lengths = self.flipped_lengths.get(cells.clone()).unwrap_or_default();
        let both = lengths.iter().zip(self.flows.get(cells).unwrap_or_default());
        both.map(|(&flipped, flow)| unflip(flipped).filter(|_| flow & SETTLED != 0))
    }

    /// A direction, `STAYS` or `TAKES_LINK`.
    pub(crate) fn flow(&self, cell: Cell) -> u8 {
        self.flows[self.index(cell)] & !SETTLED
    }

    /// Takes a cell's path from it. A flood in which it still waits then passes it over.
    pub(crate) fn clear(&mut self, cell: Cell) {
        let index = self.index(cell);
        (self.flipped_lengths[index], self.flows[index]) = (0, SETTLED | STAYS);
    }

    /// The length of the first move from a cell on which the unit stands, if that is legal.
    pub(crate) fn first_move(&self, view: &View<'_>, cell: Cell) -> Option<Length> {
        match self.flow(cell) {
            STAYS => None,
            TAKES_LINK => view
                .links_from(cell)
                .find(|link| Some(link.to) == self.next(cell))
                .map(|link| link.length),
            step => view.step(cell, Direction::new(step.into())),
        }
    }

    /// Visits the cells whose paths go next to this one.
    pub(crate) fn each_child(&self, map: &Map, parent: Cell, mut visit: impl FnMut(Cell)) {
        for step in Direction::all() {
            let cell = parent.moved(step, -1);
            if self.contains(cell) && usize::from(self.flow(cell)) == step.index() {
                visit(cell);
            }
        }
        let starts = map.links.to(parent).map(|link| link.from);
        starts.filter(|&cell| self.next(cell) == Some(parent)).for_each(visit);
    }

    /// Replaces a settled cell's diagonal first step by one of its straight halves, if that is as good.
    pub(crate) fn prefer_straight_step(&mut self, view: &View<'_>, cell: Cell) {
        let (Some(length), flow @ ..STAYS) = (self.length(cell), self.flow(cell)) else { return };
        let step = Direction::new(flow.into());
        let is_as_good = |&half: &Direction| {
            let arc = view.step(cell, half).and_then(|arc| length.checked_sub(arc));
            arc.is_some() && arc == self.length(cell.moved(half, 1))
        };
        if step.is_diagonal()
            && let Some(half) = [step.turned(-1), step.turned(1)].into_iter().find(is_as_good)
        {
            let index = self.index(cell);
            self.flows[index] = SETTLED | half.index() as u8;
        }
    }

    /// Where the path from a cell goes next, unless it ends there or there is none.
    pub(crate) fn next(&self, cell: Cell) -> Option<Cell> {
        self.length(cell)?;
        match self.flow(cell) {
            STAYS => None,
            TAKES_LINK => self.links.get(&cell).copied(),
            step => Some(cell.moved(Direction::new(step.into()), 1)),
        }
    }
}

/// A cell's place in the tables of a map of this width.
#[inline(always)]
pub(crate) fn index(width: u16, cell: Cell) -> usize {
    (cell.y as usize + 1) * usize::from(width) + cell.x as usize + 1
}

fn unflip(flipped: Length) -> Option<Length> {
    (flipped != 0).then_some(!flipped)
}
