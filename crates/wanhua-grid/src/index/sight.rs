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
        let pinned = self.corners.wedges(self.walls.around(cell));
        for (plane, wedge) in self.planes.iter_mut().zip(self.corners.all_wedges()) {
            plane.set(cell, if pinned.contains(wedge) { Ground::Corner } else { Ground::Clear });
        }
        pinned.0 != 0
    }

    /// Makes a cell stop all sight, until it is surveyed.
    pub(super) fn obscure(&mut self, cell: Cell) {
        self.planes.iter_mut().for_each(|plane| plane.set(cell, Ground::Wall));
    }

    /// Visits the corners that a free cell sees in these wedges and along their sides.
    #[inline(always)]
    pub(super) fn corners_from(&self, from: Cell, wedges: Directions, mut visit: impl FnMut(Cell)) {
        let sides = Directions(wedges.0 | wedges.0.rotate_left(self.corners.wedge_width as u32));
        let mut nearest = [i32::MAX; 8];
        for (plane, wedge) in self.planes.iter().zip(self.corners.all_wedges()) {
            let [along, down] = plane.steps;
            let stops = if wedges.contains(wedge) {
                plane.scan(from, &mut visit)
            } else {
                [
                    if sides.contains(along) { plane.first_along(from) } else { i32::MAX },
                    if sides.contains(down) { plane.first_down(from) } else { i32::MAX },
                ]
            };
            nearest[along.index()] = nearest[along.index()].min(stops[0]);
            nearest[down.index()] = nearest[down.index()].min(stops[1]);
        }
        for ahead in sides {
            let steps = nearest[ahead.index()];
            let stop = from.moved(ahead, steps);
            // Planes do not know of the walls beside a diagonal.
            if !self.walls.is_wall(stop)
                && (!ahead.is_diagonal() || self.is_clear(from, ahead, steps))
            {
                visit(stop);
            }
        }
    }

    /// Visits the corners whose rectangle to a cell holds no other stop, and some other free cells.
    pub(super) fn watchers(&self, of: Cell, mut visit: impl FnMut(Cell)) {
        for plane in &self.planes {
            for (side, steps) in plane.steps.into_iter().zip(plane.scan(of, &mut visit)) {
                let stop = of.moved(side, steps);
                if !self.walls.is_wall(stop) {
                    visit(stop);
                }
            }
        }
    }

    /// Whether one can take so many steps in a direction.
    #[inline]
    fn is_clear(&self, from: Cell, ahead: Direction, steps: i32) -> bool {
        if !ahead.is_diagonal() {
            return self.walls.run(from, ahead, steps) >= steps;
        }
        let legal = |step| self.corners.rule.legal(self.walls.around(from.moved(ahead, step)));
        (0..steps).all(|step| legal(step).contains(ahead))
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
