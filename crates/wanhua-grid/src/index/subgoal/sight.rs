//! Which subgoals a cell sees.
//!
//! A cell sees a subgoal inside a wedge when no wall and no other subgoal of that wedge lies on any
//! shortest path between them. Along a step's own direction it sees the first subgoal of either
//! neighbouring wedge. Sight is mutual, so it also tells whom an edit concerns.

use super::plane::{CellBits, Origin, Plane};
use super::wedges::Wedges;
use crate::Cell;
use crate::bytes::{Decode, Encode};
use crate::map::cell::{Direction, Directions};
use crate::map::walls::{WallBits, Walls};

/// The map as the index last saw it.
#[derive(Clone, Encode, Decode)]
pub(super) struct Sight {
    pub(super) walls: Walls,
    pub(super) wedges: &'static Wedges,
    /// One for each wedge, clockwise from east.
    planes: Vec<Plane>,
    bytes: usize,
}

impl Sight {
    pub(super) fn new(walls: &Walls, wedges: &'static Wedges) -> Sight {
        let planes = wedges.all().map(|first| {
            let second = first.turned(wedges.wedge_width as i32);
            let (along, down) = if first.is_diagonal() { (second, first) } else { (first, second) };
            Plane::new(along, down, walls.width(), walls.height())
        });
        let planes: Vec<Plane> = planes.collect();
        let bytes = walls.bytes() + planes.iter().map(Plane::bytes).sum::<usize>();
        Sight { walls: walls.clone(), wedges, planes, bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Takes these cells from the true map. Returns the cells whose surroundings have changed, each
    /// with whether it is now a subgoal, and adds the subgoals that saw them to `watchers`.
    pub(super) fn update(
        &mut self,
        truth: &Walls,
        cells: impl Iterator<Item = Cell>,
        watchers: &mut Vec<Cell>,
    ) -> Vec<(Cell, bool)> {
        // First every changed cell becomes a wall. An edge that comes or goes has one of them in its
        // rectangle, and the one nearest to either end still sees that end.
        let mut changed = Vec::new();
        for cell in cells {
            match (self.walls.is_wall(cell), truth.is_wall(cell)) {
                (true, false) => changed.push((cell, true)),
                (false, true) => {
                    self.wall_up(cell);
                    changed.push((cell, false));
                }
                _ => {}
            }
        }
        for place in 0..changed.len() {
            let cell = changed[place].0;
            for offset in self.walls.around(cell).free_offsets() {
                let neighbour = Cell::new(cell.x + offset.x, cell.y + offset.y);
                self.wall_up(neighbour);
                changed.push((neighbour, true));
            }
        }
        changed.iter().for_each(|&(cell, _)| self.watchers(cell, watchers));

        for &(cell, is_free) in &changed {
            if is_free && self.walls.is_wall(cell) {
                self.walls.flip(cell);
            }
        }
        changed.into_iter().map(|(cell, is_free)| (cell, is_free && self.survey(cell))).collect()
    }

    fn wall_up(&mut self, cell: Cell) {
        self.walls.flip(cell);
        self.planes.iter_mut().for_each(|plane| plane.set(cell, CellBits::WALL));
    }

    /// Brings the planes into line with the walls at a free cell, and says whether it is a subgoal.
    #[inline]
    pub(super) fn survey(&mut self, cell: Cell) -> bool {
        let around = self.walls.around(cell);
        let (pinned, legal) = (self.wedges.pinned(around), self.wedges.rule.legal(around));
        for (plane, wedge) in self.planes.iter_mut().zip(self.wedges.all()) {
            let is_barred = !legal.contains(plane.steps[1].reversed());
            plane.set(
                cell,
                CellBits { is_wall: false, is_subgoal: pinned.contains(wedge), is_barred },
            );
        }
        pinned.0 != 0
    }

    /// Visits the subgoals that a free cell sees in these wedges and along their sides.
    #[inline(always)]
    pub(super) fn subgoals_from(
        &self,
        from: Cell,
        wedges: Directions,
        mut visit: impl FnMut(Cell),
    ) {
        let sides = Directions(wedges.0 | wedges.0.rotate_left(self.wedges.wedge_width as u32));
        let mut nearest = [i32::MAX; 8];
        let origins = self.origins(from);
        for ((plane, origin), wedge) in self.planes.iter().zip(&origins).zip(self.wedges.all()) {
            let bounds = plane.bounds(origin);
            if wedges.contains(wedge) {
                plane.scan(from, origin, bounds, &mut visit);
            }
            for (side, steps) in plane.steps.into_iter().zip(bounds) {
                nearest[side.index()] = nearest[side.index()].min(steps);
            }
        }
        for ahead in Directions(sides.0 & self.wedges.rule.legal(self.walls.around(from)).0) {
            let stop = from.moved(ahead, nearest[ahead.index()]);
            if !self.walls.is_wall(stop) && self.can_step(stop, ahead.reversed()) {
                visit(stop);
            }
        }
    }

    /// Adds the subgoals whose rectangle to a cell holds no other stop, and some other free cells.
    #[inline(always)]
    pub(super) fn watchers(&self, of: Cell, watchers: &mut Vec<Cell>) {
        if self.walls.around(of).free_offsets().next().is_none() {
            return;
        }
        for (plane, origin) in self.planes.iter().zip(&self.origins(of)) {
            let bounds = plane.bounds(origin);
            plane.scan(of, origin, bounds, |subgoal| watchers.push(subgoal));
            let stops =
                plane.steps.into_iter().zip(bounds).map(|(side, steps)| of.moved(side, steps));
            watchers.extend(stops.filter(|&stop| !self.walls.is_wall(stop)));
        }
    }

    #[inline(always)]
    fn origins(&self, cell: Cell) -> [Origin; 8] {
        let mut origins = [Origin::default(); 8];
        for (origin, plane) in origins.iter_mut().zip(&self.planes) {
            *origin = plane.origin(cell);
        }
        origins
    }

    #[inline(always)]
    fn can_step(&self, from: Cell, ahead: Direction) -> bool {
        self.wedges.rule.legal(self.walls.around(from)).contains(ahead)
    }

    /// Whether one can take so many steps in a direction.
    #[inline]
    pub(super) fn is_clear(&self, from: Cell, ahead: Direction, steps: i32) -> bool {
        if !ahead.is_diagonal() {
            return self.walls.run(from, ahead, steps) >= steps;
        }
        (0..steps).all(|step| self.can_step(from.moved(ahead, step), ahead))
    }

    /// Whether the canonical path between two free cells is open.
    #[inline]
    pub(super) fn is_direct(&self, from: Cell, to: Cell) -> bool {
        let bend = self.wedges.rule.moves.bend(from, to);
        // The straight leg is tried first, since it is read a word at a time.
        [(to, bend), (from, bend)].into_iter().all(|(end, bend)| {
            Direction::between(end, bend)
                .is_none_or(|(ahead, steps)| self.is_clear(end, ahead, steps))
        })
    }
}
