//! The hash of a state.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

#[inline(always)]
pub(crate) fn hash_of(state: &impl Hash) -> u64 {
    let mut hasher = StateHasher::default();
    state.hash(&mut hasher);
    hasher.finish()
}

/// `FxHasher`, but for 9 to 15 bytes, which that reads as two words that overlap. A successor has only
/// just been written, and a read across two writes must wait for both.
#[derive(Default)]
struct StateHasher(FxHasher);

macro_rules! forward {
    ($($method:ident($integer:ty)),*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $integer) {
            self.0.$method(value);
        }
    )*};
}

impl Hasher for StateHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        match bytes.split_first_chunk() {
            Some((&word, rest)) if (1..8).contains(&rest.len()) => {
                self.0.write_u64(u64::from_le_bytes(word));
                self.0.write_u64(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            }
            _ => self.0.write(bytes),
        }
    }

    forward!(
        write_u8(u8),
        write_u16(u16),
        write_u32(u32),
        write_u64(u64),
        write_u128(u128),
        write_usize(usize)
    );

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_bit_of_a_state_counts() {
        for length in 1..=24 {
            let with_bit = |bit: usize| {
                let mut state = vec![0_u8; length];
                state[bit / 8] = 1 << (bit % 8);
                hash_of(&state)
            };
            let hashes: HashSet<u64> = (0..8 * length).map(with_bit).collect();
            assert_eq!(hashes.len(), 8 * length, "{length} bytes");
        }
    }
}
