//! Lengths, as integers, so that every machine adds and compares them alike.

use crate::cell::Direction;

/// A length in units of 2⁻³⁰ of a straight step. The longest path on the largest map takes 59 bits.
pub(crate) type Length = u64;

pub(crate) const STRAIGHT: Length = 1 << 30;

/// √2, rounded once.
pub(crate) const DIAGONAL: Length = 1_518_500_250;

#[inline(always)]
pub(crate) fn of_step(direction: Direction) -> Length {
    if direction.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

/// A length as users see it, where a straight step is 1.
#[inline(always)]
pub(crate) fn to_cost(length: Length) -> f64 {
    length as f64 / STRAIGHT as f64
}
