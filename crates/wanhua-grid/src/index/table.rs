//! A table with a row for each node or member.

use std::ops::{Deref, DerefMut};

/// It keeps a little room to spare: doubling would waste much memory, and with none the first
/// edit would have to move the whole table.
pub(super) struct Table<T>(Vec<T>);

fn with_spare(rows: usize) -> usize {
    rows + rows / 16 + 16
}

/// The most bytes that tables of so many rows may hold.
pub(super) fn table_bytes(rows: usize, row_bytes: usize) -> usize {
    with_spare(rows).saturating_mul(row_bytes)
}

impl<T> Table<T> {
    pub(super) fn for_rows(rows: usize) -> Table<T> {
        Table(Vec::with_capacity(with_spare(rows)))
    }

    /// The rows that it can take before it must move.
    pub(super) fn room(&self) -> usize {
        self.0.capacity()
    }

    pub(super) fn push(&mut self, row: T) {
        if self.len() == self.room() {
            self.0.reserve_exact(with_spare(self.len()) - self.len());
        }
        self.0.push(row);
    }
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table(Vec::new())
    }
}

impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Table<T> {
        let mut twin = Table::for_rows(self.len());
        twin.0.extend_from_slice(self);
        twin
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
