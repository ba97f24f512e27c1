//! Where variables lie in a packed state.

use crate::error::mistake;
use crate::{Amount, Result, Span};

/// The bits of a state that hold one variable, less its least value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field {
    shift: u32,
    mask: u64,
    pub least: i32,
    pub most: i32,
}

impl Field {
    /// Takes the highest of the `free` bits that are left.
    pub fn allot(free: &mut u32, least: i32, most: i32, span: &Span) -> Result<Field> {
        let bits = (32 - most.abs_diff(least).leading_zeros()).max(1);
        let Some(shift) = free.checked_sub(bits) else {
            return mistake(
                span,
                "with this, a state needs over 64 bits; use fewer or narrower values",
            );
        };
        *free = shift;
        Ok(Field { shift, mask: (1 << bits) - 1, least, most })
    }

    #[inline(always)]
    pub fn get(self, state: u64) -> i64 {
        (state >> self.shift & self.mask) as i64 + i64::from(self.least)
    }

    pub fn bits(self) -> u64 {
        self.mask << self.shift
    }

    /// The bits that stand for a value, if the variable can hold it.
    #[inline(always)]
    pub fn encode(self, value: Amount) -> Option<u64> {
        let (least, most) = (i64::from(self.least), i64::from(self.most));
        let value = value.whole().filter(|value| (least..=most).contains(value))?;
        Some(((value - least) as u64) << self.shift)
    }
}

/// Whether some bits of a state have, or have not, a given value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Test {
    pub mask: u64,
    pub bits: u64,
    pub equal: bool,
}

impl Test {
    pub const ALWAYS: Test = Test { mask: 0, bits: 0, equal: true };

    #[inline(always)]
    pub fn holds(self, state: u64) -> bool {
        (state & self.mask == self.bits) == self.equal
    }
}
