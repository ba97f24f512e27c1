//! A running count of the index's memory, so that its cap can be kept at no cost.

use smallvec::SmallVec;

use super::edge::NodeId;

/// A list of nodes. Most are short enough to need no allocation.
pub(super) type Nodes = SmallVec<[NodeId; 4]>;

/// Something that owns memory on the heap.
pub(super) trait Heap {
    fn heap_bytes(&self) -> usize;
}

impl<T> Heap for Box<[T]> {
    fn heap_bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl<T> Heap for Vec<T> {
    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl Heap for Nodes {
    fn heap_bytes(&self) -> usize {
        if self.spilled() { self.capacity() * size_of::<NodeId>() } else { 0 }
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

/// Pushes with little room to spare: doubling a table of the index would waste much memory.
pub(super) fn push_thriftily<T>(table: &mut Vec<T>, item: T) {
    if table.len() == table.capacity() {
        table.reserve_exact(table.len() / 16 + 16);
    }
    table.push(item);
}
