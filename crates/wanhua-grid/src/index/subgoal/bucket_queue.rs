//! A bucket queue, for searches that may expand a node a little too early and then again.

/// There are 64 × 64 buckets.
const LAST: usize = 64 * 64 - 1;

const NO_ITEM: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Item {
    f: u64,
    id: u32,
    next: u32,
}

/// The lowest bucket leaves first and, within it, the newest item. The last bucket takes all that
/// are too high for the others, and is dealt out again when its turn comes.
pub(super) struct BucketQueue {
    /// Where the first bucket begins.
    base: u64,
    width_bits: u32,
    items: Vec<Item>,
    /// A head counts only while its bucket's bit is set.
    heads: [u32; LAST + 1],
    filled: [u64; 64],
    filled_words: u64,
}

impl Default for BucketQueue {
    fn default() -> BucketQueue {
        let heads = [NO_ITEM; LAST + 1];
        BucketQueue {
            base: 0,
            width_bits: 0,
            items: Vec::new(),
            heads,
            filled: [0; 64],
            filled_words: 0,
        }
    }
}

impl BucketQueue {
    /// Empties it, for items of which few are below `base`, and for buckets of 2 to this power.
    #[inline(always)]
    pub(super) fn clear(&mut self, base: u64, width_bits: u32) {
        self.width_bits = width_bits;
        self.items.clear();
        (self.base, self.filled, self.filled_words) = (base, [0; 64], 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, f: u64, id: u32) {
        let next = self.file(f, self.items.len() as u32);
        self.items.push(Item { f, id, next });
    }

    /// Makes an item the head of its bucket, and returns the head before.
    #[inline(always)]
    fn file(&mut self, f: u64, place: u32) -> u32 {
        let bucket = (f.saturating_sub(self.base) >> self.width_bits).min(LAST as u64) as usize;
        let (word, bit) = (self.filled[bucket / 64], 1 << (bucket % 64));
        self.filled[bucket / 64] = word | bit;
        self.filled_words |= 1 << (bucket / 64);
        let head = std::mem::replace(&mut self.heads[bucket], place);
        std::hint::select_unpredictable(word & bit != 0, head, NO_ITEM)
    }

    /// Removes an item of the lowest bucket, unless all are at `limit` or above.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, limit: u64) -> Option<(u64, u32)> {
        loop {
            let word = self.filled_words.trailing_zeros() as usize;
            let bits = self.filled.get_mut(word)?;
            let bucket = (64 * word + bits.trailing_zeros() as usize) & LAST;
            if bucket > 0 && self.base + ((bucket as u64) << self.width_bits) >= limit {
                return None;
            } else if bucket == LAST {
                self.deal_last();
                continue;
            }
            let Item { f, id, next } = self.items[self.heads[bucket] as usize];
            self.heads[bucket] = next;
            *bits &= *bits - u64::from(next == NO_ITEM);
            self.filled_words ^= u64::from(*bits == 0) << word;
            if f < limit {
                return Some((f, id));
            }
        }
    }

    #[cold]
    fn deal_last(&mut self) {
        let (mut place, mut least) = (self.heads[LAST], u64::MAX);
        while let Some(item) = self.items.get(place as usize) {
            (place, least) = (item.next, least.min(item.f));
        }
        (place, self.base, self.filled[63], self.filled_words) = (self.heads[LAST], least, 0, 0);
        while let Some(&Item { f, next, .. }) = self.items.get(place as usize) {
            self.items[place as usize].next = self.file(f, place);
            place = next;
        }
    }
}
