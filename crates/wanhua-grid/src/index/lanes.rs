//! A member's numbers in all the lanes, and the arithmetic on them, in vectors.

use fearless_simd::i64x8;
use fearless_simd::prelude::*;

use super::edge::NO_WAY;
use crate::length::Length;

pub(super) const LANES: usize = 16;

/// The number of a member that no landmark has reached. Numbers are signed, to be subtracted.
pub(super) const FARTHEST: i64 = NO_WAY as i64;

#[derive(Clone, Copy)]
#[repr(align(128))]
pub(super) struct Lanes(pub(super) [i64; LANES]);

type Halves<S> = [i64x8<S>; 2];

impl Lanes {
    pub(super) const UNREACHED: Lanes = Lanes([FARTHEST; LANES]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Halves<S> {
        [i64x8::from_slice(simd, &self.0[..8]), i64x8::from_slice(simd, &self.0[8..])]
    }

    /// These numbers with one lane, if any, put out of play.
    #[inline(always)]
    pub(super) fn without(mut self, lane: Option<usize>, neutral: i64) -> Lanes {
        if let Some(lane) = lane {
            self.0[lane] = neutral;
        }
        self
    }

    /// Lowers each number to at most a neighbour's plus the way between. Says whether any fell.
    #[inline(always)]
    pub(super) fn lower<S: Simd>(&mut self, simd: S, neighbour: &Lanes, length: Length) -> bool {
        let (own, theirs) = (self.load(simd), neighbour.load(simd));
        let falls = (own[0] - theirs[0]).max(own[1] - theirs[1]).reduce_max() > length as i64;
        if falls {
            own[0].min(theirs[0] + length as i64).store_slice(&mut self.0[..8]);
            own[1].min(theirs[1] + length as i64).store_slice(&mut self.0[8..]);
        }
        falls
    }
}

/// What the landmarks know of a goal, which is reached through some members of the core.
pub(super) struct Bound<S: Simd> {
    simd: S,
    /// The goal's numbers lie between these.
    ceiling: Halves<S>,
    floor: Halves<S>,
}

impl<S: Simd> Bound<S> {
    /// For a goal that has no exit yet, and with one lane, if any, out of play.
    #[inline(always)]
    pub(super) fn new(simd: S, lane_out: Option<usize>) -> Self {
        let ceiling = Lanes([2 * FARTHEST; LANES]).without(lane_out, -FARTHEST).load(simd);
        let floor = Lanes([-FARTHEST; LANES]).without(lane_out, FARTHEST).load(simd);
        Bound { simd, ceiling, floor }
    }

    /// Takes in a member beyond which the goal lies at this length.
    #[inline(always)]
    pub(super) fn add_exit(&mut self, member: &Lanes, beyond: Length) {
        for (half, numbers) in member.load(self.simd).into_iter().enumerate() {
            self.ceiling[half] = self.ceiling[half].min(numbers + beyond as i64);
            self.floor[half] = self.floor[half].max(numbers - beyond as i64);
        }
    }

    /// A lower bound on the way from a member to the goal. It may be negative.
    #[inline(always)]
    pub(super) fn from(&self, member: &Lanes) -> i64 {
        let [low, high] = member.load(self.simd);
        let up = (self.ceiling[0] - low).max(self.ceiling[1] - high);
        let down = (low - self.floor[0]).max(high - self.floor[1]);
        up.max(down).reduce_max()
    }
}
