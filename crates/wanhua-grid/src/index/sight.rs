//! Which corners a cell sees.
//!
//! A cell sees a corner inside a wedge when no wall and no other corner of that wedge lies on any
//! shortest way between them. Along a step's own direction it sees the first corner of either
//! neighbouring wedge. Sight is mutual, so it also tells whom an edit concerns.

use super::corners::Corners;
use super::plane::{Ground, Plane};
use crate::Cell;
use crate::cell::{Direction, Directions};
use crate::walls::{Footing, Walls};

/// The map as the index last saw it.
#[derive(Clone)]
pub(super) struct Sight {
    pub(super) walls: Walls,
    pub(super) corners: &'static Corners,
    /// One for each wedge, clockwise from east.
    planes: Vec<Plane>,
    bytes: usize,
}

impl Sight {
    pub(super) fn new(walls: &Walls, corners: &'static Corners) -> Sight {
        let planes = corners.all_wedges().map(|first| {
            let second = first.turned(corners.wedge_width as i32);
            let (along, down) = if first.is_diagonal() { (second, first) } else { (first, second) };
            Plane::new(along, down, walls.width(), walls.height())
        });
        let planes: Vec<Plane> = planes.collect();
        let bytes = walls.bytes() + planes.iter().map(Plane::bytes).sum::<usize>();
        Sight { walls: walls.clone(), corners, planes, bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Brings the planes into line with the walls at one cell, and says whether it is a corner.
    #[inline]
    pub(super) fn survey(&mut self, cell: Cell) -> bool {
        if self.walls.is_wall(cell) {
            self.obscure(cell);
            return false;
        }
        let around = self.walls.around(cell);
        let (pinned, legal) = (self.corners.wedges(around), self.corners.rule.legal(around));
        for (plane, wedge) in self.planes.iter_mut().zip(self.corners.all_wedges()) {
            let is_barred = !legal.contains(plane.steps[1].reversed());
            plane
                .set(cell, Ground { is_wall: false, is_corner: pinned.contains(wedge), is_barred });
        }
        pinned.0 != 0
    }

    /// Makes a cell stop all sight, until it is surveyed.
    pub(super) fn obscure(&mut self, cell: Cell) {
        self.planes.iter_mut().for_each(|plane| plane.set(cell, Ground::WALL));
    }

    /// Visits the corners that a free cell sees in these wedges and along their sides.
    #[inline(always)]
    pub(super) fn corners_from(&self, from: Cell, wedges: Directions, mut visit: impl FnMut(Cell)) {
        let sides = Directions(wedges.0 | wedges.0.rotate_left(self.corners.wedge_width as u32));
        let mut nearest = [i32::MAX; 8];
        for (plane, wedge) in self.planes.iter().zip(self.corners.all_wedges()) {
            let bounds = plane.bounds(from);
            if wedges.contains(wedge) {
                plane.scan(from, bounds, &mut visit);
            }
            for (side, steps) in plane.steps.into_iter().zip(bounds) {
                nearest[side.index()] = nearest[side.index()].min(steps);
            }
        }
        for ahead in Directions(sides.0 & self.corners.rule.legal(self.walls.around(from)).0) {
            let stop = from.moved(ahead, nearest[ahead.index()]);
            if !self.walls.is_wall(stop) && self.can_step(stop, ahead.reversed()) {
                visit(stop);
            }
        }
    }

    /// Visits the corners whose rectangle to a cell holds no other stop, and some other free cells.
    pub(super) fn watchers(&self, of: Cell, mut visit: impl FnMut(Cell)) {
        for plane in &self.planes {
            let bounds = plane.bounds(of);
            plane.scan(of, bounds, &mut visit);
            let stops =
                plane.steps.into_iter().zip(bounds).map(|(side, steps)| of.moved(side, steps));
            stops.filter(|&stop| !self.walls.is_wall(stop)).for_each(&mut visit);
        }
    }

    #[inline(always)]
    fn can_step(&self, from: Cell, ahead: Direction) -> bool {
        self.corners.rule.legal(self.walls.around(from)).contains(ahead)
    }

    /// Whether one can take so many steps in a direction.
    #[inline]
    fn is_clear(&self, from: Cell, ahead: Direction, steps: i32) -> bool {
        if !ahead.is_diagonal() {
            return self.walls.run(from, ahead, steps) >= steps;
        }
        (0..steps).all(|step| self.can_step(from.moved(ahead, step), ahead))
    }

    /// Whether the canonical way between two free cells is open.
    #[inline]
    pub(super) fn is_direct(&self, from: Cell, to: Cell) -> bool {
        let bend = self.corners.rule.moves.bend(from, to);
        // The straight leg is tried first, since it is read a word at a time.
        [(to, bend), (from, bend)].into_iter().all(|(end, bend)| {
            Direction::between(end, bend)
                .is_none_or(|(ahead, steps)| self.is_clear(end, ahead, steps))
        })
    }
}
