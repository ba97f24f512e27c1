//! A* where each change of heading has a cost.
//!
//! The queue holds cells, not cells and headings. Beside it each cell keeps the least length with which
//! it has been entered on each heading. Such a path may be longer than the cell's best and still count,
//! since it goes straight on for nothing. So when one comes to a cell that is closed, it is carried on
//! along its ray at once, until turning out of a cell's best path is as good.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable};
use wanhua_search::Problem;

use super::domain::Domain;
use super::general::General;
use super::store::State;
use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;
use crate::map::length::Length;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// By heading.
    arrivals: [Length; 8],
    /// With no heading: at the start, or by the link from `link_start`.
    linked: Length,
    least: Length,
    link_start: u32,
    is_closed: u32,
}

const UNMET: Entry = Entry {
    arrivals: [Length::MAX; 8],
    linked: Length::MAX,
    least: Length::MAX,
    link_start: NO_LINK,
    is_closed: 0,
};
const NO_LINK: u32 = u32::MAX;

impl Entry {
    /// The length with which it can be left on any heading.
    #[inline(always)]
    fn turned(&self, turn: Length) -> Length {
        self.linked.min(self.least.saturating_add(turn))
    }

    fn best_heading(&self) -> Option<usize> {
        (0..8).find(|&heading| self.arrivals[heading] == self.least && self.least < self.linked)
    }
}

/// The entries, between searches. As in the node store, a tile gets a page when it is first met.
#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Headings {
    across: usize,
    /// For each tile, one more than the number of its page, or 0.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pages: Vec<u32>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    used: Vec<u32>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    entries: Vec<Entry>,
    /// If so, tiles have had to share a page, and the search means nothing.
    pub(super) lacks_memory: bool,
}

impl Headings {
    pub(super) fn begin(&mut self, domain: &General<'_>) {
        let map = &domain.view.map().walls;
        self.used.drain(..).for_each(|tile| self.pages[tile as usize] = 0);
        self.entries.clear();
        self.lacks_memory = false;
        self.across = (map.width() as usize).div_ceil(8);
        let tiles = self.across * (map.height() as usize).div_ceil(8);
        if self.pages.len() < tiles {
            self.pages = vec![0; tiles];
        }
        *self.at(domain.from) = Entry { linked: 0, least: 0, ..UNMET };
    }

    #[inline(always)]
    fn at(&mut self, cell: Cell) -> &mut Entry {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let tile = y / 8 * self.across + x / 8;
        if self.pages[tile] == 0 {
            self.add_page(tile);
        }
        &mut self.entries[(self.pages[tile] as usize - 1) * 64 + y % 8 * 8 + x % 8]
    }

    #[cold]
    fn add_page(&mut self, tile: usize) {
        self.used.push(tile as u32);
        self.lacks_memory |= !self.entries.is_empty() && self.entries.try_reserve(64).is_err();
        if !self.lacks_memory {
            self.entries.extend([UNMET; 64]);
        }
        self.pages[tile] = (self.entries.len() / 64) as u32;
    }

    /// The states of the best path to a cell that has been met, from there back to the start.
    pub(super) fn trail(&mut self, domain: &General<'_>, end: Cell) -> impl Iterator<Item = State> {
        let (rule, turn) = (domain.rule(), domain.turn);
        let mut next = Some((end, self.at(end).best_heading()));
        std::iter::from_fn(move || {
            let (cell, heading) = next.take()?;
            let Some(heading) = heading else {
                let start = Some(self.at(cell).link_start)
                    .filter(|&start| start != NO_LINK)
                    .map(Cell::unpack);
                next = start.map(|start| (start, self.at(start).best_heading()));
                return Some(State::without_arrival(cell));
            };
            let back = rule.step(cell, Direction::new(heading).reversed());
            let before = cell.moved(back, 1);
            let entry = self.at(before);
            let earlier = match entry.turned(turn) {
                turned if entry.arrivals[heading] <= turned => Some(heading),
                turned if entry.linked == turned => None,
                _ => entry.best_heading(),
            };
            next = Some((before, earlier));
            Some(State::new(cell, back.reversed()))
        })
    }
}

pub(super) struct Turning<'a> {
    pub(super) domain: General<'a>,
    pub(super) headings: RefCell<&'a mut Headings>,
}

impl Turning<'_> {
    /// Offers a cell's paths to its neighbours. `visit` is given each open cell whose least length falls,
    /// with how much that is more than `own`.
    #[inline(always)]
    fn leave(
        &self,
        headings: &mut Headings,
        start: Cell,
        own: Length,
        visit: &mut impl FnMut(State, Length),
    ) {
        let (domain, rule, entry) = (&self.domain, self.domain.rule(), *headings.at(start));
        let turned = entry.turned(domain.turn);
        for first in domain.steps_from(start) {
            let heading = rule.heading(start, first).index();
            let (mut cell, mut step, mut length) =
                (start, first, entry.arrivals[heading].min(turned));
            loop {
                cell = cell.moved(step, 1);
                let next = headings.at(cell);
                let useless = next.arrivals[heading].min(next.turned(domain.turn));
                if useless <= length {
                    break;
                }
                length = length.saturating_add(domain.step_into(cell, step));
                if useless <= length && next.least < Length::MAX {
                    break;
                }
                next.arrivals[heading] = length;
                if next.is_closed == 0 {
                    if length < next.least || next.least == Length::MAX {
                        next.least = length;
                        visit(State::new(cell, step), beyond(own, length));
                    }
                    break;
                }
                step = rule.step(cell, Direction::new(heading));
                if !domain.steps_from(cell).contains(step) {
                    break;
                }
            }
        }
    }
}

/// A length that has overflowed must do so again in the search's own sum.
#[inline(always)]
fn beyond(own: Length, length: Length) -> Length {
    if length == Length::MAX { length } else { length.saturating_sub(own) }
}

impl Problem for Turning<'_> {
    type State = State;
    type Cost = Length;

    fn start(&self) -> State {
        State::without_arrival(self.domain.start())
    }

    #[inline(always)]
    fn successors(&self, &State { cell, .. }: &State, mut visit: impl FnMut(State, Length)) {
        let headings = &mut **self.headings.borrow_mut();
        let entry = headings.at(cell);
        let own = entry.least;
        entry.is_closed = 1;
        self.leave(headings, cell, own, &mut visit);
        self.domain.links(cell, &mut |end: State, length: Length| {
            let (length, next) = (own.saturating_add(length), headings.at(end.cell));
            if end.cell == cell
                || length >= next.turned(self.domain.turn) && next.least < Length::MAX
            {
                return;
            }
            (next.linked, next.link_start) = (length, cell.pack());
            if next.is_closed != 0 {
                self.leave(headings, end.cell, own, &mut visit);
            } else if length <= next.least {
                next.least = length;
                visit(end, beyond(own, length));
            }
        });
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        self.domain.is_goal(state.cell)
    }

    #[inline(always)]
    fn heuristic(&self, state: &State) -> Length {
        self.domain.heuristic(state.cell)
    }
}
