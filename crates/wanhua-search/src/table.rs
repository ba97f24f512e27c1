//! A table from hashes to node numbers, by linear probing.
//!
//! It is our own so that a look-up can hand its place to the insertion that follows, so that it
//! grows without reading a state, and so that one search can leave its memory to the next.

use std::cell::Cell;

use crate::NodeId;

/// A hash in the high half, and one more than a node's number in the low. 0 is vacant.
type Entry = u64;

const HASH_BITS: Entry = !0 << 32;

const FIRST_SIZE: usize = 512;

/// Up to this size the table is sparse and grows fourfold, and its memory is kept for reuse.
const SMALL: usize = 1 << 19;

thread_local! {
    /// Fresh pages from the system would cost a small search as much as its work does.
    static SPARE: Cell<[Vec<Entry>; 2]> = const { Cell::new([Vec::new(), Vec::new()]) };
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    entries: Vec<Entry>,
    /// Kept only for its memory.
    former: Vec<Entry>,
    count: usize,
}

/// Where a hash is, or would go. It is good until the table changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    hash: u64,
    index: usize,
}

impl Table {
    pub(crate) fn new() -> Table {
        let [mut entries, former] = SPARE.try_with(Cell::take).unwrap_or_default();
        entries.clear();
        entries.resize(FIRST_SIZE, 0);
        Table { entries, former, count: 0 }
    }

    /// The node with this hash that `is_same` accepts, if there is one.
    #[inline(always)]
    pub(crate) fn find(
        &self,
        hash: u64,
        is_same: impl Fn(NodeId) -> bool,
    ) -> (Option<NodeId>, Place) {
        let hash = mixed(hash);
        let mut index = home(hash, self.entries.len());
        while let entry @ 1.. = self.entries[index] {
            if entry & HASH_BITS == hash && is_same(entry as NodeId - 1) {
                return (Some(entry as NodeId - 1), Place { hash, index });
            }
            index = (index + 1) & (self.entries.len() - 1);
        }
        (None, Place { hash, index })
    }

    /// The node with this hash if it is in the first place probed, or else node 0. It has no branch.
    #[inline(always)]
    pub(crate) fn first_guess(&self, hash: u64) -> NodeId {
        let entry = self.entries[home(mixed(hash), self.entries.len())];
        let node = (entry as NodeId).saturating_sub(1);
        std::hint::select_unpredictable(entry & HASH_BITS == mixed(hash), node, 0)
    }

    /// Puts a node in a place, and returns the one that was there.
    #[inline(always)]
    pub(crate) fn put(&mut self, place: Place, node: NodeId) -> Option<NodeId> {
        let old =
            std::mem::replace(&mut self.entries[place.index], place.hash | Entry::from(node + 1));
        self.count += usize::from(old == 0);
        let size = self.entries.len();
        if self.count > size / 8 * if size < SMALL { 2 } else { 5 } {
            self.grow(if size < SMALL { 4 * size } else { 2 * size });
        }
        (old as NodeId).checked_sub(1)
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let Table { entries, former, .. } = self;
        std::mem::swap(entries, former);
        // Gathered with no branch, as which entries are vacant cannot be predicted.
        let mut count = 0;
        for index in 0..former.len() {
            former[count] = former[index];
            count += usize::from(former[index] != 0);
        }
        entries.clear();
        entries.resize(size, 0);
        for &entry in &former[..count] {
            let mut index = home(entry, size);
            while entries[index] != 0 {
                index = (index + 1) & (size - 1);
            }
            entries[index] = entry;
        }
        if size > SMALL {
            *former = Vec::new();
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        if self.entries.len() <= SMALL {
            _ = SPARE.try_with(|spare| {
                spare.set([&mut self.entries, &mut self.former].map(std::mem::take))
            });
        }
    }
}

/// Probing needs well-mixed high bits, whatever the state's `Hash` wrote.
#[inline(always)]
fn mixed(hash: u64) -> u64 {
    hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) & HASH_BITS
}

/// Where the probe for a hash begins. It keeps their order, so growing writes memory in order.
#[inline(always)]
fn home(entry: Entry, size: usize) -> usize {
    (((entry >> 32) * size as u64) >> 32) as usize
}
