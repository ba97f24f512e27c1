//! A priority queue that is fastest when keys never fall, as in A* and Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bytes::{self, Decode, Encode};
use crate::prefetch::prefetch_one;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const BUCKETS: usize = LEVELS * DIGITS;
/// Room for this many items is made at once, so that a small search never grows.
const FIRST_ROOM: usize = 256;
const NO_LINK: u32 = u32::MAX;

/// A radix heap: the least key leaves first and, among equals, the newest.
///
/// An item waits in the bucket named by the highest digit in which its key differs from the last
/// key to leave. Items leave from the buckets of the lowest digit, whose keys are equal. Emptying any
/// other bucket moves its items to lower digits, so no item is ever compared with more than the
/// least of its bucket. A key below the last is allowed, and costs what a binary heap does.
#[derive(Clone, Debug, Encode, Decode)]
pub struct RadixQueue {
    last_key: u64,
    /// The items whose key is below `last_key`, each with its number of arrival.
    #[borsh(serialize_with = "bytes::encode_overdue", deserialize_with = "bytes::decode_overdue")]
    overdue: BinaryHeap<(Reverse<u64>, u64, u32)>,
    overdue_arrivals: u64,
    /// One list for each bucket, newest first. The first `BUCKETS` links head the lists. A vector for
    /// each would break up WebAssembly's heap.
    links: Vec<Link>,
    spare_link: u32,
    filled_levels: u32,
    filled_digits: [u64; LEVELS],
}

/// An item in a bucket's list. At the head of a list, `key` is the least key in it, and `item` its
/// last link while a bucket is spread.
#[derive(Clone, Copy, Debug, Encode, Decode)]
struct Link {
    key: u64,
    item: u32,
    next: u32,
}

const EMPTY_HEAD: Link = Link { key: u64::MAX, item: 0, next: NO_LINK };

impl Default for RadixQueue {
    fn default() -> Self {
        let mut links = Vec::with_capacity(BUCKETS + FIRST_ROOM);
        links.resize(BUCKETS, EMPTY_HEAD);
        RadixQueue {
            last_key: 0,
            overdue: BinaryHeap::new(),
            overdue_arrivals: 0,
            links,
            spare_link: NO_LINK,
            filled_levels: 0,
            filled_digits: [0; LEVELS],
        }
    }
}

impl RadixQueue {
    /// Empties the queue and keeps its memory.
    pub fn clear(&mut self) {
        while self.take_lowest_bucket().is_some() {}
        self.links.truncate(BUCKETS);
        self.spare_link = NO_LINK;
        self.overdue.clear();
        self.last_key = 0;
    }

    /// The greatest key that has been removed, or 0.
    pub fn last_key(&self) -> u64 {
        self.last_key
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, key: u64, item: u32) {
        if key < self.last_key {
            return self.push_overdue(key, item);
        }
        let (bucket, _) = self.fill_bucket(key);
        let link = self.new_link(Link { key, item, next: self.links[bucket].next });
        self.links[bucket].next = link;
    }

    /// Removes the first item, and returns it with its key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if !self.overdue.is_empty() {
            return self.pop_overdue();
        }
        if self.filled_digits[0] == 0 {
            let Link { key: least, next: first, .. } = self.take_lowest_bucket()?;
            self.last_key = least;
            if self.links[first as usize].next == NO_LINK {
                return Some((least, self.release(first).item));
            }
            self.spread(first);
        }
        let bucket = self.filled_digits[0].trailing_zeros() as usize;
        let Link { key, item, next } = self.release(self.links[bucket].next);
        self.links[bucket].next = next;
        self.filled_digits[0] ^= u64::from(next == NO_LINK) << bucket;
        self.last_key = key;
        Some((key, item))
    }

    /// The item that will likely leave next, if it is at hand. The one after it is prefetched.
    #[inline(always)]
    pub(crate) fn likely_next(&self) -> Option<u32> {
        let bucket = self.filled_digits[0].trailing_zeros() as usize % DIGITS;
        let first = self.links.get(self.links[bucket].next as usize)?;
        self.links.get(first.next as usize).inspect(|&second| prefetch_one(second));
        Some(first.item)
    }

    #[cold]
    fn push_overdue(&mut self, key: u64, item: u32) {
        self.overdue_arrivals += 1;
        self.overdue.push((Reverse(key), self.overdue_arrivals, item));
    }

    #[cold]
    fn pop_overdue(&mut self) -> Option<(u64, u32)> {
        self.overdue.pop().map(|(Reverse(key), _, item)| (key, item))
    }

    #[inline(always)]
    fn new_link(&mut self, link: Link) -> u32 {
        let index = self.spare_link;
        if let Some(spare) = self.links.get_mut(index as usize) {
            self.spare_link = std::mem::replace(spare, link).next;
            return index;
        }
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    #[inline(always)]
    fn release(&mut self, index: u32) -> Link {
        let link = self.links[index as usize];
        self.links[index as usize].next = std::mem::replace(&mut self.spare_link, index);
        link
    }

    /// Marks the bucket of a key as filled. Returns it, and whether it was empty.
    #[inline(always)]
    fn fill_bucket(&mut self, key: u64) -> (usize, bool) {
        let level = ((key ^ self.last_key) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        let bucket = level as usize * DIGITS + digit;
        let was_empty = self.filled_digits[level as usize] & 1 << digit == 0;
        self.filled_levels |= 1 << level;
        self.filled_digits[level as usize] |= 1 << digit;
        let head = &mut self.links[bucket];
        head.key = head.key.min(key);
        (bucket, was_empty)
    }

    /// Unhooks the lowest bucket, and returns its head.
    #[inline(always)]
    fn take_lowest_bucket(&mut self) -> Option<Link> {
        // `pop` leaves the bit of the lowest level set.
        self.filled_levels &= !u32::from(self.filled_digits[0] == 0);
        let level = self.filled_levels.trailing_zeros() as usize;
        let digits = self.filled_digits.get_mut(level)?;
        let bucket = level * DIGITS + digits.trailing_zeros() as usize;
        *digits &= *digits - 1;
        self.filled_levels ^= u32::from(*digits == 0) << level;
        Some(std::mem::replace(&mut self.links[bucket], EMPTY_HEAD))
    }

    /// Moves the items of a list to lower digits, which are all empty, in their order.
    #[inline(always)]
    fn spread(&mut self, mut index: u32) {
        while let Some(link) = self.links.get_mut(index as usize) {
            let (key, next) = (link.key, std::mem::replace(&mut link.next, NO_LINK));
            let (bucket, was_empty) = self.fill_bucket(key);
            let tail = std::mem::replace(&mut self.links[bucket].item, index);
            self.links[std::hint::select_unpredictable(was_empty, bucket, tail as usize)].next =
                index;
            index = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn pops_as_a_binary_heap_does_at_every_scale() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut queue = RadixQueue::default();
        for shift in 0..60 {
            let mut oracle = BinaryHeap::new();
            let mut floor = 0_u64;
            queue.clear();
            for item in 0..2000 {
                let rise = random.random_range(0..16_u64) << random.random_range(0..=shift);
                let key = if item % 50 == 0 { rise } else { floor.saturating_add(rise) };
                queue.push(key, item);
                oracle.push((Reverse(key), item));
                while random.random_bool(0.45) {
                    let expected = oracle.pop().map(|(Reverse(key), item)| (key, item));
                    assert_eq!(queue.pop(), expected);
                    floor = floor.max(expected.map_or(0, |(key, _)| key));
                }
            }
        }
    }
}
