//! A query with options: any unit, any goals, terrain and links.

use super::beacons::Beacons;
use super::marks::Marks;
use super::scene::Scene;
use super::store::Spot;
use crate::Cell;
use crate::cell::Direction;
use crate::ground::Ground;
use crate::length::{Length, Pace};
use crate::links::Link;
use crate::rule::{Around, Rule};
use crate::walls::Footing;

/// Where an errand leads. It keeps its memory from one to the next.
#[derive(Default)]
pub(super) struct Bearings {
    goals: Marks,
    /// The goals, and the starts of links.
    marks: Marks,
    links: Vec<Link>,
    beacons: Beacons,
}

impl Bearings {
    pub(super) fn set(&mut self, ground: &Ground<'_>, goals: &[Cell]) {
        self.links.clear();
        self.links.extend(ground.links());
        self.goals.set(goals.iter().copied());
        self.marks.set(goals.iter().copied().chain(self.links.iter().map(|link| link.from)));
        self.beacons.set(ground, goals, &self.links);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) bearings: &'a Bearings,
    pub(super) from: Cell,
}

impl Scene for Errand<'_> {
    #[inline(always)]
    fn footing(&self) -> &impl Footing {
        &self.ground
    }

    #[inline(always)]
    fn rule(&self) -> &'static Rule {
        self.ground.grid.rule
    }

    #[inline(always)]
    fn start(&self) -> Cell {
        self.from
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        self.bearings.goals.contains(cell)
    }

    #[inline(always)]
    fn heuristic(&self, cell: Cell) -> Length {
        self.bearings.beacons.estimate(cell)
    }

    #[inline(always)]
    fn obstacles(&self, cell: Cell) -> Around {
        self.ground.obstacles(cell)
    }

    #[inline(always)]
    fn even_pace(&self) -> Pace {
        self.ground.even_pace
    }

    #[inline(always)]
    fn is_even(&self) -> bool {
        false
    }

    #[inline(always)]
    fn step_into(&self, cell: Cell, step: Direction) -> Length {
        self.ground.step_into(cell, step)
    }

    #[inline(always)]
    fn links(&self, cell: Cell, visit: &mut impl FnMut(Spot, Length)) {
        let Bearings { links, marks, .. } = self.bearings;
        if !links.is_empty() && marks.contains(cell) {
            let first = links.partition_point(|link| link.from < cell);
            for link in links[first..].iter().take_while(|link| link.from == cell) {
                visit(Spot::leapt_to(link.to), link.length);
            }
        }
    }

    #[inline(always)]
    fn marks_beside(&self, from: Cell, ahead: Direction, steps: u32) -> ([u64; 2], Option<u32>) {
        self.bearings.marks.beside(from, ahead, steps)
    }

    #[inline(always)]
    fn first_mark(&self, cell: Cell, ahead: Direction, steps: i32) -> Option<i32> {
        self.bearings
            .marks
            .first(cell.moved(ahead, 1), ahead, steps - 1)
            .map(|distance| distance + 1)
    }
}
