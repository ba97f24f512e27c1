//! The cells nearest to some goals, in a straight line or in steps of hexagons, where a partial path ends.

use super::enclosure::{Enclosure, Side};
use crate::Cell;
use crate::map::Map;
use crate::map::cell_set::CellSet;
use crate::map::rectangle::Rectangle;
use crate::profile::View;
use crate::search::ends::Cells;

/// It looks at so many cells round the goals, and then from the start, before it reads the whole map.
const FEW: usize = 2048;

/// The accepted cells that are nearest to any goal, in order. Of those that cannot be reached from
/// `from`, if that is given, it may leave out some.
pub(crate) fn nearest(
    view: &View<'_>,
    from: Option<Cell>,
    goals: &[Cell],
    accepts: impl Fn(Cell) -> bool,
) -> Cells {
    let (map, mut best) = (view.map(), Best { distance: i64::MAX, cells: Cells::new(), accepts });
    if !best.try_rings(map, goals, FEW.min(map.walls.cell_count()))
        && !from.is_some_and(|from| best.try_enclosure(view, from, goals))
        && !best.try_rings(map, goals, map.walls.cell_count())
    {
        if map.lattice().is_hexagonal() {
            best.spread_over_hexagons(map, goals)
        } else {
            best.sweep_map(map, goals)
        }
    }
    best.cells.sort_unstable();
    best.cells.dedup();
    best.cells
}

struct Best<F> {
    /// Squared.
    distance: i64,
    cells: Cells,
    accepts: F,
}

impl<F: Fn(Cell) -> bool> Best<F> {
    #[inline(always)]
    fn offer(&mut self, cell: Cell, distance: i64) {
        if distance <= self.distance && (self.accepts)(cell) {
            if distance < self.distance {
                self.cells.clear();
            }
            self.distance = distance;
            self.cells.push(cell);
        }
    }

    /// Offers all that a unit can reach, if it is shut in.
    fn try_enclosure(&mut self, view: &View<'_>, from: Cell, goals: &[Cell]) -> bool {
        let mut enclosure = Enclosure::default();
        enclosure.reset(Side::Start);
        enclosure.add(view, &[from]);
        if !enclosure.is_shut_in(view, &[], FEW) {
            return false;
        }
        // Only a goal that may be nearest to one of its cells is tried with them all.
        let area = Rectangle::round(enclosure.cells().iter().copied()).expect("it has the start");
        let lattice = view.map().lattice();
        let most =
            goals.iter().map(|&goal| lattice.squared_distance(goal, from)).min().unwrap_or(0);
        (self.distance, self.cells) = (i64::MAX, Cells::new());
        for &goal in goals {
            let (columns, rows) = area.gap(goal.into());
            if i64::from(columns.max(rows)).pow(2) <= most.min(self.distance) {
                enclosure
                    .cells()
                    .iter()
                    .for_each(|&cell| self.offer(cell, lattice.squared_distance(goal, cell)));
            }
        }
        true
    }

    /// Looks in growing squares round each goal, and gives up before it has seen so many cells.
    fn try_rings(&mut self, map: &Map, goals: &[Cell], most: usize) -> bool {
        for radius in 0_i32.. {
            if i64::from(radius).pow(2) > self.distance {
                break;
            }
            if (2 * radius as u64 + 1).pow(2) * goals.len() as u64 > most as u64 {
                return false;
            }
            for (&goal, along) in
                goals.iter().flat_map(|goal| (-radius..=radius).map(move |along| (goal, along)))
            {
                for (dx, dy) in
                    [(along, -radius), (along, radius), (-radius, along), (radius, along)]
                {
                    let cell = Cell::new(goal.x + dx, goal.y + dy);
                    if map.walls.contains(cell) {
                        self.offer(cell, map.lattice().squared_distance(goal, cell));
                    }
                }
            }
        }
        true
    }

    /// Offers the rings of hexagons round all the goals, until one has a cell that is accepted.
    fn spread_over_hexagons(&mut self, map: &Map, goals: &[Cell]) {
        let (mut met, mut done) = (CellSet::default(), 0);
        goals.iter().for_each(|&goal| _ = met.insert(&map.walls, goal));
        for steps in 0_i64.. {
            let ring = std::mem::replace(&mut done, met.members().len())..done;
            if ring.is_empty() || steps * steps > self.distance {
                return;
            }
            for place in ring {
                let cell = met.members()[place];
                self.offer(cell, steps * steps);
                let next = map.lattice().neighbours(cell).filter(|&next| map.walls.contains(next));
                next.for_each(|next| _ = met.insert(&map.walls, next));
            }
        }
    }

    /// Offers every cell at its distance from the nearest goal. Along a row, the squared distance
    /// from each column's nearest goal is a parabola, and the least of them is their lower envelope.
    fn sweep_map(&mut self, map: &Map, goals: &[Cell]) {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        let columns: Vec<&[Cell]> = goals.chunk_by(|one, other| one.x == other.x).collect();
        let mut envelope: Vec<Cell> = Vec::new();
        for y in 0..map.walls.height() {
            let at = |x: i32, goal: Cell| goal.squared_distance(Cell::new(x, y));
            envelope.clear();
            for column in &columns {
                let below = column.partition_point(|goal| goal.y < y);
                let around = &column[below.saturating_sub(1)..column.len().min(below + 1)];
                let next =
                    *around.iter().min_by_key(|goal| goal.y.abs_diff(y)).expect("it has a goal");
                // The last is hidden if the next overtakes it before it overtakes the one before.
                while let [.., before, last] = envelope[..]
                    && (at(0, next) - at(0, last)) * i64::from(last.x - before.x)
                        <= (at(0, last) - at(0, before)) * i64::from(next.x - last.x)
                {
                    envelope.pop();
                }
                envelope.push(next);
            }
            let mut rest = &envelope[..];
            for x in 0..map.walls.width() {
                while rest.len() > 1 && at(x, rest[1]) <= at(x, rest[0]) {
                    rest = &rest[1..];
                }
                self.offer(Cell::new(x, y), at(x, rest[0]));
            }
        }
    }
}
