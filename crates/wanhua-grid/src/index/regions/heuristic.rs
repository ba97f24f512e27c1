//! A lower bound on the length from a gate to the goals: the best of a few lanes, and of open ground.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use wanhua_search::prefetch::prefetch_one;

use super::gates::GateId;
use super::landmarks::{LANES, Landmarks};
use super::{RegionId, lesser};
use crate::map::lattice::half_steps;
use crate::map::rectangle::Rectangle;
use crate::profile::View;
use crate::{Cell, Lattice};

/// The lanes that promise the most in a region. More than two gain next to nothing.
pub(super) type Choice = [u8; 2];

pub(super) struct GateHeuristic<'a> {
    landmarks: &'a Landmarks,
    /// No goal has a lower potential.
    goal: [f64; LANES],
    rough_goal: [f32; LANES],
    /// Round the goals. On hexagons it is in half cells.
    area: Rectangle,
    lattice: Lattice,
    /// The least length of a straight step, and what a diagonal adds to it.
    pace: [f64; 2],
}

impl<'a> GateHeuristic<'a> {
    /// For goals whose regions are yet to be added.
    pub(super) fn new(
        landmarks: &'a Landmarks,
        view: &View<'_>,
        area: Rectangle,
    ) -> GateHeuristic<'a> {
        let lattice = view.map().lattice();
        let area = if lattice.is_hexagonal() { lattice.in_halves(area) } else { area };
        let least = view.profile.least_pace();
        let pace = [least.straight, least.diagonal - least.straight];
        let pace = pace.map(|length| if view.map().links.is_empty() { length as f64 } else { 0.0 });
        let goal = std::array::from_fn(
            |lane| if landmarks.is_sound(lane) { 1.0 } else { -1.0 } * f64::INFINITY,
        );
        GateHeuristic {
            landmarks,
            goal,
            rough_goal: goal.map(|goal| goal as f32),
            area,
            lattice,
            pace,
        }
    }

    /// Takes in the gates of a region, with the length from each to its nearest goal there.
    #[inline(always)]
    pub(super) fn add_exits(&mut self, gates: &[GateId], exits: &[f64]) {
        for (goal, lane) in self.goal.iter_mut().zip(&self.landmarks.lanes) {
            let potentials = &lane.potentials[..];
            let through =
                gates.iter().zip(exits).map(|(&gate, exit)| potentials[gate as usize] + exit);
            *goal = through.fold(*goal, lesser);
        }
        self.rough_goal = self.goal.map(|goal| goal as f32);
    }

    /// Takes in a region that has goals, wherever they are in it.
    #[inline(always)]
    pub(super) fn add_region(&mut self, region: RegionId) {
        for (goal, &least) in
            self.goal.iter_mut().zip(&self.landmarks.summaries[region as usize].least)
        {
            *goal = lesser(least.into(), *goal);
        }
        self.rough_goal = self.goal.map(|goal| goal as f32);
    }

    #[inline(always)]
    pub(super) fn choose<S: Simd>(&self, simd: S, region: RegionId) -> Choice {
        let means = &self.landmarks.summaries[region as usize].mean;
        // Floats that are not negative are in the order of their bits, whose last few name the lane.
        let [mut first, mut second] = [i32x8::splat(simd, i32::MIN); 2];
        let mut lanes = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        for (goal, means) in self.rough_goal.chunks_exact(8).zip(means.chunks_exact(8)) {
            let promises = f32x8::from_slice(simd, goal) - f32x8::from_slice(simd, means);
            let promises = promises.bitcast::<i32x8<S>>() & !31 | lanes;
            lanes += 8;
            (first, second) = (first.max(promises), second.max(first.min(promises)));
        }
        let best = first.reduce_max();
        let next = first.simd_eq(i32x8::splat(simd, best)).select(second, first).reduce_max();
        [best, next].map(|promise| promise as u8 % 32)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, choice: Choice, gate: GateId) {
        for lane in choice {
            prefetch_one(&self.landmarks.lanes[usize::from(lane)].potentials[gate as usize]);
        }
    }

    /// The bound for a gate and its cell, by these lanes.
    #[inline(always)]
    pub(super) fn by(&self, choice: Choice) -> impl Fn(GateId, Cell) -> f64 {
        let lanes = choice.map(|lane| {
            (self.goal[usize::from(lane)], &self.landmarks.lanes[usize::from(lane)].potentials[..])
        });
        #[inline(always)]
        move |gate, cell| {
            let open = if self.lattice.is_hexagonal() {
                f64::from(half_steps(self.area, self.lattice.half_cell(cell).into()) / 2)
                    * self.pace[0]
            } else {
                let (columns, rows) = self.area.gap(cell.into());
                f64::from(columns.max(rows)) * self.pace[0]
                    + f64::from(columns.min(rows)) * self.pace[1]
            };
            let bounds = lanes.iter().map(|(goal, potentials)| goal - potentials[gate as usize]);
            // Past what is exact, a product could round up.
            bounds.fold(
                lesser(open, super::EXACT),
                |most, bound| if most > bound { most } else { bound },
            )
        }
    }
}
