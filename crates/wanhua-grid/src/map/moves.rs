//! The movement rules.

use strum::{Display, EnumString, VariantNames};

use crate::bytes::{Decode, Encode};
use crate::map::cell::Direction;
use crate::map::length::{DIAGONAL, Length, STRAIGHT};
use crate::{Cell, Lattice};

/// When a diagonal step between squares is allowed, or else how hexagons are laid out. Parses from, and
/// displays as, `4`, `8`, `8-cut`, `8-squeeze`, `hex-odd-r`, `hex-even-r`, `hex-odd-q` or `hex-even-q`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames, Encode, Decode,
)]
#[strum(ascii_case_insensitive)]
pub enum Moves {
    /// Never.
    #[strum(serialize = "4")]
    Four,
    /// When both cells beside it are free.
    #[default]
    #[strum(serialize = "8")]
    Eight,
    /// When at least one cell beside it is free.
    #[strum(serialize = "8-cut")]
    EightCut,
    /// Always.
    #[strum(serialize = "8-squeeze")]
    EightSqueeze,
    /// Six moves of length 1, with the odd rows shifted right.
    #[strum(serialize = "hex-odd-r")]
    HexOddR,
    /// The same, with the even rows shifted right.
    #[strum(serialize = "hex-even-r")]
    HexEvenR,
    /// The same, with the odd columns shifted down.
    #[strum(serialize = "hex-odd-q")]
    HexOddQ,
    /// The same, with the even columns shifted down.
    #[strum(serialize = "hex-even-q")]
    HexEvenQ,
}

impl Moves {
    /// Every rule.
    pub const ALL: [Moves; 8] = {
        use Moves::*;
        [Four, Eight, EightCut, EightSqueeze, HexOddR, HexEvenR, HexOddQ, HexEvenQ]
    };

    /// The shape and layout of its cells.
    #[inline(always)]
    pub fn lattice(self) -> Lattice {
        match self {
            Moves::Four | Moves::Eight | Moves::EightCut | Moves::EightSqueeze => Lattice::Square,
            Moves::HexOddR => Lattice::OddRows,
            Moves::HexEvenR => Lattice::EvenRows,
            Moves::HexOddQ => Lattice::OddColumns,
            Moves::HexEvenQ => Lattice::EvenColumns,
        }
    }

    /// Whether one step leads from `from` to `to`, which are any two cells.
    pub(crate) fn allows(self, from: Cell, to: Cell, is_free: impl Fn(Cell) -> bool) -> bool {
        self.allows_by(from, to, is_free, |_, _| true)
    }

    /// The same, where `is_open` says whether the step from a cell across a side may be taken.
    #[inline]
    pub(crate) fn allows_by(
        self,
        from: Cell,
        to: Cell,
        is_free: impl Fn(Cell) -> bool,
        is_open: impl Fn(Cell, Direction) -> bool,
    ) -> bool {
        let is_near = from.chebyshev_distance(to) == 1 && is_free(from) && is_free(to);
        let Some((step, _)) = is_near.then(|| Direction::between(from, to)).flatten() else {
            return false;
        };
        let middle = |turn: i32| from.moved(step.turned(turn), 1);
        let is_clear = |turn: i32| {
            is_open(from, step.turned(turn)) && is_open(middle(turn), step.turned(-turn))
        };
        match self {
            _ if self.lattice().sides(from).contains(step) => is_open(from, step),
            Moves::Eight => [-1, 1].into_iter().all(|turn| is_free(middle(turn)) && is_clear(turn)),
            Moves::EightCut => {
                [-1, 1].into_iter().any(|turn| is_free(middle(turn)) && is_clear(turn))
            }
            Moves::EightSqueeze => [-1, 1].into_iter().any(is_clear),
            _ => false,
        }
    }

    /// The length of the path between two squares if no wall is between.
    #[inline(always)]
    pub(crate) fn open_length(self, from: Cell, to: Cell) -> Length {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let saved = if self == Moves::Four { 0 } else { 2 * STRAIGHT - DIAGONAL };
        Length::from(dx + dy) * STRAIGHT - Length::from(dx.min(dy)) * saved
    }

    /// Where that path turns, if it takes its diagonal steps first or, with four moves, its
    /// vertical ones. On a straight or diagonal line, this is one of the ends.
    #[inline(always)]
    pub(crate) fn bend(self, from: Cell, to: Cell) -> Cell {
        if self == Moves::Four {
            return Cell::new(from.x, to.y);
        }
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let diagonals = dx.abs().min(dy.abs());
        let within = |offset: i32| offset.max(-diagonals).min(diagonals);
        Cell::new(from.x + within(dx), from.y + within(dy))
    }
}
