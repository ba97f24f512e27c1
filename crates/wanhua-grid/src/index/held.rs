//! A running count of the index's memory, so that its cap can be kept at no cost.
//!
//! The count decides when an index is dropped, and so which of equal paths is given. It must be the
//! same on every machine and in every clone, so it goes by lengths, and by sizes with 64-bit pointers.

use smallvec::SmallVec;

use super::edge::NodeId;

/// A list of nodes. Most are short enough to need no allocation.
pub(super) type Nodes = SmallVec<[NodeId; 4]>;

/// A list on the heap, of items with no pointer in them.
pub(super) trait Heap {
    fn heap_bytes(&self) -> usize;
}

impl<T: Copy> Heap for Box<[T]> {
    fn heap_bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl<T: Copy> Heap for Vec<T> {
    fn heap_bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl Heap for Nodes {
    fn heap_bytes(&self) -> usize {
        if self.len() > self.inline_size() { size_of_val(&self[..]) / 4 * 5 } else { 0 }
    }
}

/// The bytes of all the lists that are changed through it.
#[derive(Clone, Default)]
pub(super) struct Held(pub(super) usize);

impl Held {
    #[inline(always)]
    pub(super) fn change<T: Heap>(&mut self, list: &mut T, change: impl FnOnce(&mut T)) {
        self.0 -= list.heap_bytes();
        change(list);
        self.0 += list.heap_bytes();
    }

    #[inline(always)]
    pub(super) fn set<T: Heap>(&mut self, list: &mut T, new: T) {
        self.change(list, |list| *list = new);
    }
}
