//! What a search moves over. The plain case has an implementation of its own, and pays for no option.

use super::marks::mark_beside;
use super::store::Spot;
use crate::cell::Direction;
use crate::length::{Length, Pace};
use crate::rule::{Around, Rule};
use crate::walls::{Footing, Walls};
use crate::{Cell, Grid};

/// A query and its map. A *mark* is a cell that a jump must not pass: a goal, or the start of a link.
pub(super) trait Scene: Copy {
    fn footing(&self) -> &impl Footing;
    fn rule(&self) -> &'static Rule;
    fn start(&self) -> Cell;
    fn is_goal(&self, cell: Cell) -> bool;
    /// A consistent heuristic.
    fn heuristic(&self, cell: Cell) -> Length;
    fn obstacles(&self, cell: Cell) -> Around;
    /// The steps on even ground.
    fn even_pace(&self) -> Pace;
    /// Whether every cell is known to cost the same.
    fn is_even(&self) -> bool;
    fn step_into(&self, cell: Cell, step: Direction) -> Length;
    /// Visits the far ends of the links from a cell.
    fn links(&self, cell: Cell, visit: &mut impl FnMut(Spot, Length));
    /// For a sweep of so many steps: the cells whose left and right rays may meet a mark, as masks
    /// with bit `n` for step `n`, and the first step that lands on one.
    fn marks_beside(&self, from: Cell, ahead: Direction, steps: u32) -> ([u64; 2], Option<u32>);
    /// How far the first mark is, among so many cells after this in a straight direction.
    fn first_mark(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32>;
}

/// From one cell to another, on plain ground.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    walls: &'a Walls,
    rule: &'static Rule,
    from: Cell,
    to: Cell,
    /// The goal's bit in each rotation.
    goal_bits: [usize; 4],
}

impl<'a> Trip<'a> {
    pub(super) fn new(grid: &'a Grid, from: Cell, to: Cell) -> Self {
        Trip { walls: &grid.walls, rule: grid.rule, from, to, goal_bits: grid.walls.bits(to) }
    }
}

impl Scene for Trip<'_> {
    #[inline(always)]
    fn footing(&self) -> &impl Footing {
        self.walls
    }

    #[inline(always)]
    fn rule(&self) -> &'static Rule {
        self.rule
    }

    #[inline(always)]
    fn start(&self) -> Cell {
        self.from
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        cell == self.to
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell) -> Length {
        self.rule.moves.open_length(cell, self.to)
    }

    #[inline(always)]
    fn obstacles(&self, cell: Cell) -> Around {
        self.walls.around(cell)
    }

    #[inline(always)]
    fn even_pace(&self) -> Pace {
        Pace::PLAIN
    }

    #[inline(always)]
    fn is_even(&self) -> bool {
        true
    }

    #[inline(always)]
    fn step_into(&self, _: Cell, step: Direction) -> Length {
        Pace::PLAIN.of(step)
    }

    #[inline(always)]
    fn links(&self, _: Cell, _: &mut impl FnMut(Spot, Length)) {}

    #[inline(always)]
    fn marks_beside(&self, from: Cell, ahead: Direction, steps: u32) -> ([u64; 2], Option<u32>) {
        mark_beside(self.to, from, ahead, steps)
    }

    #[inline(always)]
    fn first_mark(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32> {
        let rotation = self.walls.rotation(ahead);
        let distance = self.goal_bits[ahead.index() / 2].wrapping_sub(rotation.bit(cell));
        (distance.wrapping_sub(1) < steps as usize).then_some(distance as i32)
    }
}
