//! One-way moves between any two cells: portals, stairs and drops.

use std::collections::BTreeMap;

use crate::Cell;
use crate::length::Length;

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) length: Length,
}

#[derive(Clone, Default)]
pub(crate) struct Links(BTreeMap<(Cell, Cell), Length>);

impl Links {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, Link { from, to, length }: Link) {
        self.0.insert((from, to), length);
    }

    pub(crate) fn remove(&mut self, from: Cell, to: Cell) -> bool {
        self.0.remove(&(from, to)).is_some()
    }

    /// In the order of their starts.
    pub(crate) fn all(&self) -> impl Iterator<Item = Link> {
        self.0.iter().map(|(&(from, to), &length)| Link { from, to, length })
    }

    pub(crate) fn length(&self, from: Cell, to: Cell) -> Option<Length> {
        self.0.get(&(from, to)).copied()
    }
}
