//! The flood's innermost step: one cell offers its path to its neighbours, with no branch.

use std::hint::select_unpredictable;

use crate::map::cell::{Direction, Directions};
use crate::map::length::{Length, Pace};

/// The lengths of the steps into one cell.
pub(super) trait Inward: Copy {
    fn length(self, back: Direction) -> Length;
    fn greatest(self) -> Length;
}

impl Inward for Pace {
    #[inline(always)]
    fn length(self, back: Direction) -> Length {
        self.of(back)
    }

    #[inline(always)]
    fn greatest(self) -> Length {
        self.diagonal
    }
}

impl Inward for [Length; 8] {
    #[inline(always)]
    fn length(self, back: Direction) -> Length {
        self[back.index()]
    }

    #[inline(always)]
    fn greatest(self) -> Length {
        self.into_iter().fold(0, Length::max)
    }
}

/// Offers paths by a flipped length to the four straight, or diagonal, neighbours of the cell in the middle
/// of three rows. Returns a bit for each that gained.
#[inline(always)]
pub(super) fn offer_to<const DIAGONAL: bool>(
    rows: &mut [Length],
    width: usize,
    own: Length,
    steps: impl Inward,
    legal: Directions,
) -> usize {
    let mut gainers = 0;
    for side in 0..4 {
        let step = Direction::new(2 * side + usize::from(DIAGONAL));
        let (dx, dy) = step.offset();
        let known = &mut rows[(dy + 1) as usize * width + (dx + 1) as usize];
        let length =
            select_unpredictable(legal.contains(step), own.wrapping_sub(steps.length(step)), 0);
        gainers |= usize::from(length > *known) << step.index();
        // `max` would be compiled to a branch.
        *known = select_unpredictable(length > *known, length, *known);
    }
    gainers
}
