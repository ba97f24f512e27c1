//! A* where each change of heading has a cost.
//!
//! The queue holds cells, not cells and headings. Beside it each cell keeps the least length with which
//! it has been entered on each heading. Such a path may be longer than the cell's best and still count,
//! since it goes straight on for nothing. So when one comes to a cell that is closed, it is carried on
//! along its ray at once, until turning out of a cell's best path is as good.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable};
use hashbrown::HashMap;
use wanhua_search::Problem;

use super::domain::Domain;
use super::general::General;
use super::store::State;
use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;
use crate::map::length::Length;

/// What is read of every neighbour. Most are then passed over, so their arrivals lie elsewhere.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    least: Length,
    /// Its place in `arrivals`, once it has been met.
    place: u32,
    is_closed: u16,
    /// Whether it is in `linked`.
    is_linked: u16,
}

const UNMET: Entry = Entry { least: Length::MAX, place: 0, is_closed: 0, is_linked: 0 };

/// What the search knows beside its node store. As there, a tile gets a page when it is first met.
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
    /// By heading. The first is of no cell.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    arrivals: Vec<[Length; 8]>,
    /// The cells that have been entered with no heading: the start, and by a link from another.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    linked: HashMap<Cell, (Length, Option<Cell>)>,
    /// If so, cells have had to share their entries, and the search means nothing.
    pub(super) lacks_memory: bool,
}

impl Headings {
    pub(super) fn begin(&mut self, domain: &General<'_>) {
        let map = &domain.view.map().walls;
        self.used.drain(..).for_each(|tile| self.pages[tile as usize] = 0);
        self.entries.clear();
        self.arrivals.clear();
        self.arrivals.push([Length::MAX; 8]);
        self.linked.clear();
        (self.across, self.lacks_memory) = ((map.width() as usize).div_ceil(8), false);
        let tiles = self.across * (map.height() as usize).div_ceil(8);
        if self.pages.len() < tiles {
            self.pages = vec![0; tiles];
        }
        self.link(domain.from, 0, None).least = 0;
    }

    /// A cell's place in `entries`.
    #[inline(always)]
    fn find(&mut self, cell: Cell) -> usize {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let tile = y / 8 * self.across + x / 8;
        if self.pages[tile] == 0 {
            self.add_page(tile);
        }
        (self.pages[tile] as usize - 1) * 64 + y % 8 * 8 + x % 8
    }

    #[inline(always)]
    fn entry(&mut self, cell: Cell) -> Entry {
        let at = self.find(cell);
        self.entries[at]
    }

    #[cold]
    fn add_page(&mut self, tile: usize) {
        self.used.push(tile as u32);
        let for_arrivals = (self.entries.len() + 65).saturating_sub(self.arrivals.len());
        self.lacks_memory |= !self.entries.is_empty()
            && (self.entries.try_reserve(64).is_err()
                || self.arrivals.try_reserve(for_arrivals).is_err());
        if !self.lacks_memory {
            self.entries.extend([UNMET; 64]);
        }
        self.pages[tile] = (self.entries.len() / 64) as u32;
    }

    fn link(&mut self, cell: Cell, length: Length, from: Option<Cell>) -> &mut Entry {
        self.linked.insert(cell, (length, from));
        let at = self.find(cell);
        self.entries[at].is_linked = 1;
        &mut self.entries[at]
    }

    #[inline(always)]
    fn linked_length(&self, cell: Cell, entry: Entry) -> Length {
        if entry.is_linked == 0 {
            Length::MAX
        } else {
            self.linked.get(&cell).map_or(Length::MAX, |one| one.0)
        }
    }

    /// The length with which a cell can be left on any heading.
    #[inline(always)]
    fn turned(&self, cell: Cell, entry: Entry, turn: Length) -> Length {
        self.linked_length(cell, entry).min(entry.least.saturating_add(turn))
    }

    fn best_heading(&mut self, cell: Cell) -> Option<usize> {
        let entry = self.entry(cell);
        let heading =
            self.arrivals[entry.place as usize].iter().position(|&length| length == entry.least);
        heading.filter(|_| entry.least < self.linked_length(cell, entry))
    }

    /// The states of the best path to a cell that has been met, from there back to the start.
    pub(super) fn trail(&mut self, domain: &General<'_>, end: Cell) -> impl Iterator<Item = State> {
        let (rule, turn) = (domain.rule(), domain.turn);
        let mut next = Some((end, self.best_heading(end)));
        std::iter::from_fn(move || {
            let (cell, heading) = next.take()?;
            let Some(heading) = heading else {
                let start = self.linked.get(&cell).and_then(|one| one.1);
                next = start.map(|start| (start, self.best_heading(start)));
                return Some(State::without_arrival(cell));
            };
            let back = rule.step(cell, Direction::new(heading).reversed());
            let before = cell.moved(back, 1);
            let entry = self.entry(before);
            let earlier = match self.turned(before, entry, turn) {
                turned if self.arrivals[entry.place as usize][heading] <= turned => Some(heading),
                turned if self.linked_length(before, entry) == turned => None,
                _ => self.best_heading(before),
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
        let (domain, rule, entry) = (&self.domain, self.domain.rule(), headings.entry(start));
        let (turned, arrivals) =
            (headings.turned(start, entry, domain.turn), headings.arrivals[entry.place as usize]);
        for first in domain.steps_from(start) {
            let heading = rule.heading(start, first);
            let (mut cell, mut step, mut length) =
                (start, first, arrivals[heading.index()].min(turned));
            loop {
                cell = cell.moved(step, 1);
                let at = headings.find(cell);
                let mut next = headings.entries[at];
                length = length.saturating_add(domain.step_into(cell, step));
                let is_met = next.least < Length::MAX;
                if is_met && headings.turned(cell, next, domain.turn) <= length {
                    break;
                } else if next.place == 0 {
                    next.place = headings.arrivals.len() as u32;
                    headings.arrivals.push([Length::MAX; 8]);
                }
                let known = &mut headings.arrivals[next.place as usize][heading.index()];
                *known = if length < *known || !is_met { length } else { break };
                let is_least = next.is_closed == 0 && (length < next.least || !is_met);
                headings.entries[at] =
                    Entry { least: if is_least { length } else { next.least }, ..next };
                if is_least {
                    visit(State::new(cell, step), beyond(own, length));
                }
                step = rule.step(cell, heading);
                if next.is_closed == 0 || !domain.steps_from(cell).contains(step) {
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
        let at = headings.find(cell);
        let own = headings.entries[at].least;
        headings.entries[at].is_closed = 1;
        self.leave(headings, cell, own, &mut visit);
        self.domain.links(cell, &mut |end: State, length: Length| {
            let (length, next) = (own.saturating_add(length), headings.entry(end.cell));
            let is_useless = next.least < Length::MAX
                && headings.turned(end.cell, next, self.domain.turn) <= length;
            if end.cell == cell || is_useless {
                return;
            }
            let next = headings.link(end.cell, length, Some(cell));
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
