//! A query on a grid, stated as a problem for the general search.

use std::marker::PhantomData;

use wanhua_search::Problem;

use super::scene::Scene;
use super::store::Spot;
use crate::cell::Directions;
use crate::length::Length;

/// Which cells follow a spot, links aside.
pub(super) trait Expander {
    fn successors(scene: &impl Scene, spot: &Spot, visit: &mut impl FnMut(Spot, Length));
}

/// Every neighbour.
pub(super) struct Neighbours;

impl Expander for Neighbours {
    #[inline(always)]
    fn successors(scene: &impl Scene, spot: &Spot, visit: &mut impl FnMut(Spot, Length)) {
        take_steps(scene, spot, scene.rule().legal(scene.obstacles(spot.cell)), visit);
    }
}

/// The neighbours to which the parent has not offered a way as good. A* would only discard the
/// others, so OPEN and CLOSED are just as in a textbook.
pub(super) struct FreshNeighbours;

impl Expander for FreshNeighbours {
    #[inline(always)]
    fn successors(scene: &impl Scene, spot: &Spot, visit: &mut impl FnMut(Spot, Length)) {
        let around = scene.obstacles(spot.cell);
        let turns = scene.rule().turns(around, spot.arrival);
        let steps = if spot.has_leapt() {
            scene.rule().legal(around)
        } else if scene.is_even() {
            turns.fresh
        } else {
            turns.fresh_on_terrain
        };
        take_steps(scene, spot, steps, visit);
    }
}

#[inline(always)]
fn take_steps(
    scene: &impl Scene,
    spot: &Spot,
    steps: Directions,
    visit: &mut impl FnMut(Spot, Length),
) {
    for step in steps {
        let cell = spot.cell.moved(step, 1);
        visit(Spot::new(cell, step), scene.step_into(cell, step));
    }
}

pub(super) struct GridProblem<S, E> {
    scene: S,
    expander: PhantomData<E>,
}

impl<S, E> GridProblem<S, E> {
    pub(super) fn new(scene: S) -> Self {
        GridProblem { scene, expander: PhantomData }
    }
}

impl<S: Scene, E: Expander> Problem for GridProblem<S, E> {
    type State = Spot;
    type Cost = Length;

    fn start(&self) -> Spot {
        Spot::leapt_to(self.scene.start())
    }

    #[inline(always)]
    fn successors(&self, spot: &Spot, mut visit: impl FnMut(Spot, Length)) {
        self.scene.links(spot.cell, &mut visit);
        E::successors(&self.scene, spot, &mut visit);
    }

    #[inline(always)]
    fn is_goal(&self, spot: &Spot) -> bool {
        self.scene.is_goal(spot.cell)
    }

    #[inline(always)]
    fn heuristic(&self, spot: &Spot) -> Length {
        self.scene.heuristic(spot.cell)
    }
}
