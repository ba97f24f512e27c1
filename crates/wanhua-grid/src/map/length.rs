//! Lengths, as integers, so that every machine adds and compares them alike.

use crate::bytes::{Decode, Encode};
use crate::map::cell::Direction;

/// A length in units of 2⁻³⁰ of a straight step. The longest path on the largest map takes 59 bits.
pub(crate) type Length = u64;

pub(crate) const STRAIGHT: Length = 1 << 30;

/// √2, rounded once.
pub(crate) const DIAGONAL: Length = 1_518_500_250;

/// Costs are rounded step by step, so a sum such as 3 × 0.1 may pass a limit by a hair.
pub(crate) const SLACK: f64 = 1e-6;

/// A length as users see it, where a straight step is 1.
#[inline(always)]
pub(crate) fn to_cost(length: Length) -> f64 {
    length as f64 / STRAIGHT as f64
}

/// A cost that a user may have given for this length, such as 0.1 and not 0.100000000093.
pub(crate) fn to_given_cost(length: Length) -> f64 {
    let short = (to_cost(length) * 1e6).round() / 1e6;
    if of_cost(short) == length { short } else { to_cost(length) }
}

/// The length nearest to a cost, which is not negative.
#[inline(always)]
pub(crate) fn of_cost(cost: f64) -> Length {
    (cost * STRAIGHT as f64).round_ties_even() as Length
}

/// The same for one step, and far quicker. Its cost is at most 2 × 10⁶, so its length is below 2⁵².
#[inline(always)]
fn of_step(cost: f64) -> Length {
    // From here to its double the floats are the integers, so the sum does the rounding.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    (cost * STRAIGHT as f64 + WHOLE).to_bits() - WHOLE.to_bits()
}

/// The lengths of the two kinds of step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub(crate) struct Pace {
    pub(crate) straight: Length,
    pub(crate) diagonal: Length,
}

impl Pace {
    pub(crate) const PLAIN: Pace = Pace { straight: STRAIGHT, diagonal: DIAGONAL };

    /// Into a cell of this cost, where a diagonal is so many times as long as a straight step.
    #[inline(always)]
    pub(crate) fn new(cost: f64, diagonal: f64) -> Pace {
        Pace { straight: of_step(cost), diagonal: of_step(cost * diagonal) }
    }

    /// One of those two, for less work.
    #[inline(always)]
    pub(crate) fn step(cost: f64, diagonal: f64, step: Direction) -> Length {
        of_step(cost * [1.0, diagonal][step.index() % 2])
    }

    #[inline(always)]
    pub(crate) fn plus(self, more: Length) -> Pace {
        Pace {
            straight: self.straight.saturating_add(more),
            diagonal: self.diagonal.saturating_add(more),
        }
    }

    /// The length across so many columns and rows, by diagonal steps and then straight ones.
    #[inline(always)]
    pub(crate) fn across(self, columns: u32, rows: u32) -> Length {
        Length::from(columns.abs_diff(rows)) * self.straight
            + Length::from(columns.min(rows)) * self.diagonal
    }

    #[inline(always)]
    pub(crate) fn of(self, direction: Direction) -> Length {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }
}
