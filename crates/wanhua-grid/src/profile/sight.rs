//! Straight lines at any angle: whether one can be seen along, or walked.

use super::{Profile, View};
use crate::map::cell::Direction;
use crate::map::steps::StepState;
use crate::{Cell, Moves};

impl Profile<'_> {
    /// Whether a line meets only clear cells, and crosses no thin wall. A one-way step hides nothing.
    pub(crate) fn sees(&self, from: Cell, to: Cell, is_clear: impl Fn(Cell) -> bool) -> bool {
        let is_blocked = |from: Cell, side: Direction| self.step_state(from, side).is_blocked;
        self.is_line_open(
            from,
            to,
            is_clear,
            |_| true,
            |from, side| {
                !is_blocked(from, side) || !is_blocked(from.moved(side, 1), side.reversed())
            },
        )
    }

    /// It passes exactly between two squares only where the movement rule would let a diagonal step.
    #[inline]
    fn is_line_open(
        &self,
        from: Cell,
        to: Cell,
        is_clear: impl Fn(Cell) -> bool,
        accepts: impl Fn(Cell) -> bool,
        is_open: impl Fn(Cell, Direction) -> bool,
    ) -> bool {
        let moves = if self.moves() == Moves::Four { Moves::Eight } else { self.moves() };
        let is_open = |from, side| self.map.steps.is_empty() || is_open(from, side);
        moves.lattice().is_line_open(from, to, |cell, next| {
            moves.allows_by(cell, next, &is_clear, is_open) && accepts(next)
        })
    }
}

impl View<'_> {
    /// Whether every cell that a line enters is free and accepted, and no step on it has a rule.
    pub(crate) fn can_walk_line(
        &self,
        from: Cell,
        to: Cell,
        accepts: impl Fn(Cell) -> bool,
    ) -> bool {
        let is_open = |from, side| self.profile.step_state(from, side) == StepState::default();
        self.profile.is_line_open(from, to, |cell| self.is_free(cell), accepts, is_open)
    }
}
