//! The domain of a query with options: any unit, any goals, terrain and links.

use super::domain::{Domain, mark_beside};
use super::heuristic::Heuristic;
use super::store::State;
use crate::Cell;
use crate::map::cell::{Direction, Directions};
use crate::map::cell_set::CellSet;
use crate::map::length::{Length, Pace};
use crate::map::rule::Rule;
use crate::map::walls::WallBits;
use crate::profile::{StoredArcs, View};

/// Up to this many marks are tried one by one. Past it, lines are looked up.
const FEW_MARKS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct General<'a> {
    pub(super) view: View<'a>,
    /// The same arcs, if they can be read more quickly.
    pub(super) stored: Option<StoredArcs<'a>>,
    pub(super) from: Cell,
    pub(super) goals: &'a CellSet,
    pub(super) heuristic: &'a Heuristic,
    pub(super) turn: Length,
    pub(super) even_pace: Pace,
}

impl General<'_> {
    #[inline(always)]
    fn marks(&self) -> [&CellSet; 2] {
        [self.goals, self.view.map().links.starts()]
    }
}

impl Domain for General<'_> {
    #[inline(always)]
    fn walls(&self) -> &impl WallBits {
        &self.view
    }

    #[inline(always)]
    fn rule(&self) -> &'static Rule {
        self.view.map().rule
    }

    #[inline(always)]
    fn start(&self) -> Cell {
        self.from
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        self.goals.contains(cell)
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell) -> Length {
        self.heuristic.estimate(cell)
    }

    #[inline(always)]
    fn steps_from(&self, cell: Cell) -> Directions {
        match self.stored {
            Some(arcs) => arcs.steps_from(cell),
            None => self.view.steps_from(cell),
        }
    }

    #[inline(always)]
    fn even_pace(&self) -> Pace {
        self.even_pace
    }

    #[inline(always)]
    fn fresh_steps(&self, cell: Cell, arrival: Direction) -> Directions {
        self.view.fresh_steps(cell, arrival)
    }

    #[inline(always)]
    fn step_into(&self, cell: Cell, step: Direction) -> Length {
        match self.stored {
            Some(arcs) => arcs.step_into(cell, step),
            None => self.view.step_into(cell, step),
        }
    }

    #[inline(always)]
    fn links(&self, cell: Cell, visit: &mut impl FnMut(State, Length)) {
        if self.view.map().links.starts().contains(cell) {
            for link in self.view.links_from(cell) {
                visit(State::without_arrival(link.to), link.length);
            }
        }
    }

    #[inline(always)]
    fn marks_beside(&self, from: Cell, ahead: Direction, steps: u32) -> ([u64; 2], Option<u32>) {
        let (mut masks, mut landing) = ([0; 2], u32::MAX);
        let [goals, starts] = self.marks();
        if goals.members().len() + starts.members().len() <= FEW_MARKS {
            for &mark in goals.members().iter().chain(starts.members()) {
                let (more, lands) = mark_beside(mark, from, ahead, steps);
                masks = [masks[0] | more[0], masks[1] | more[1]];
                landing = landing.min(lands.unwrap_or(u32::MAX));
            }
            return (masks, (landing <= steps).then_some(landing));
        }
        for step in 1..=steps {
            let cell = from.moved(ahead, step as i32);
            if !self.view.map().walls.is_free(cell) {
                break;
            }
            let in_line = u64::from(goals.is_in_line(cell) | starts.is_in_line(cell)) << step;
            masks = masks.map(|mask| mask | in_line);
            if goals.contains(cell) || starts.contains(cell) {
                return (masks, Some(step));
            }
        }
        (masks, None)
    }

    #[inline(always)]
    fn first_mark(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32> {
        let [goals, starts] = self.marks();
        let goal = goals.first(cell, ahead, steps);
        starts.first(cell, ahead, goal.unwrap_or(steps)).or(goal)
    }
}
