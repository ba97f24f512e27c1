//! States of any width, each known by one word.
//!
//! A state of up to 64 bits is its own [`State`]. A wider one is kept here, and its `State` is its
//! number. So every search works on single words, and a narrow puzzle pays nothing for wide ones.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::words::mistakes;
use crate::{PuzzleError, Result, State};

/// The most words that one puzzle keeps: 1 GiB.
const MOST_WORDS: usize = 1 << 27;

pub(crate) struct Store {
    /// The words in a state.
    width: usize,
    hasher: DefaultHashBuilder,
    kept: Mutex<Kept>,
}

#[derive(Clone, Default)]
struct Kept {
    /// State after state.
    words: Vec<u64>,
    numbers: HashTable<u32>,
}

impl Clone for Store {
    fn clone(&self) -> Store {
        let (hasher, kept) = (self.hasher.clone(), Mutex::new(self.lock().clone()));
        Store { width: self.width, hasher, kept }
    }
}

impl Store {
    pub fn new(width: usize) -> Store {
        Store { width, hasher: DefaultHashBuilder::default(), kept: Mutex::default() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.width > 1
    }

    /// The state that these words spell.
    pub fn state(&self, state: &[u64]) -> Result<State> {
        if !self.is_wide() {
            return Ok(State(state[0]));
        }
        let (Kept { words, numbers }, width) = (&mut *self.lock(), self.width);
        let spelling = |&number: &u32| &words[number as usize * width..][..width];
        let hash = self.hasher.hash_one(state);
        if let Some(&number) = numbers.find(hash, |number| spelling(number) == state) {
            return Ok(State(number.into()));
        }
        if words.len() + width > MOST_WORDS {
            return Err(PuzzleError::new(mistakes::store_full()));
        }
        let number = numbers.len() as u32;
        numbers.insert_unique(hash, number, |number| self.hasher.hash_one(spelling(number)));
        words.extend_from_slice(state);
        Ok(State(number.into()))
    }

    pub fn words(&self, State(state): State) -> Vec<u64> {
        match self.is_wide() {
            true => self.lock().words[state as usize * self.width..][..self.width].to_vec(),
            false => vec![state],
        }
    }

    /// Sorts states by their first 64 bits. Their numbers would tell of earlier searches.
    pub fn rank(&self, state: State) -> u64 {
        if self.is_wide() { self.words(state)[0] } else { state.0 }
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
