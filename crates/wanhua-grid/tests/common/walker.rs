//! The moves of one walker on the plain map, and Dijkstra's algorithm over them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use wanhua_grid::{Cell, Moves, Path, Unit};

use super::world::{World, rounded, square};
use super::{Oracle, around};

pub struct Walker<'a> {
    pub world: &'a World,
    pub unit: Unit,
    pub size: i32,
    pub(super) diagonal: f64,
    /// The cost and the surcharge of each place.
    pub(super) entries: Vec<(f64, u64)>,
    /// What each cell would cost, were it free.
    pub(super) prices: Vec<f64>,
    /// Free where the walker may stand.
    pub stands: Oracle,
    pub turn: u64,
}

impl Walker<'_> {
    pub fn cost(&self, at: Cell) -> f64 {
        self.entries[self.stands.index(at).unwrap()].0
    }

    /// What rules add to a step across a side, unless it is blocked.
    fn across(&self, from: Cell, to: Cell) -> Option<u64> {
        let mut rules = square(from, self.size)
            .zip(square(to, self.size))
            .map(|(from, to)| self.world.step_rule(from, to));
        rules.try_fold(0, |most, (is_blocked, added)| (!is_blocked).then_some(added.max(most)))
    }

    /// What rules add to any step, if it is legal where the walker may stand on those places.
    pub fn step_where(&self, from: Cell, to: Cell, is_free: impl Fn(Cell) -> bool) -> Option<u64> {
        is_free(to).then_some(())?;
        if self.stands.squared(from, to) == 1 {
            return self.across(from, to);
        }
        let middles = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let ells =
            middles.map(|middle| Some(self.across(from, middle)? + self.across(middle, to)?));
        let free = (0..2).filter(|&ell| ells[ell].is_some() && is_free(middles[ell])).count();
        let needed = match self.stands.moves {
            Moves::Eight => 2,
            Moves::EightCut => 1,
            Moves::EightSqueeze => 0,
            _ => 3,
        };
        ells.into_iter().flatten().min().filter(|_| free >= needed)
    }

    /// Whether it could stand at a place if some cells were free.
    pub fn would_stand(&self, at: Cell, freed: &[Cell]) -> bool {
        let (map, price) = (&self.world.map, |cell| self.prices[self.stands.index(cell).unwrap()]);
        square(at, self.size)
            .all(|cell| freed.contains(&cell) || map.is_free(cell) && price(cell).is_finite())
            && !self.world.straddles(at, self.size)
    }

    /// Every move from a cell: where to, its length, and whether it is a link.
    pub fn moves(&self, from: Cell) -> impl Iterator<Item = (Cell, u64, bool)> {
        let steps = around(from).filter_map(move |to| {
            let added = self.step_where(from, to, |at| self.stands.is_free(at))?;
            let (cost, surcharge) = self.entries[self.stands.index(to).unwrap()];
            let length = if self.stands.squared(from, to) == 1 { 1.0 } else { self.diagonal };
            Some((to, rounded(cost * length) + surcharge + added, false))
        });
        let links = self.world.links.get(&from).into_iter().flatten();
        let usable = links.filter(move |(to, _)| self.stands.is_free(**to) && **to != from);
        steps.chain(usable.map(|(&to, &cost)| (to, rounded(cost), true)))
    }

    /// The length to each cell, in reading order.
    pub fn lengths(&self, from: Cell) -> Vec<Option<u64>> {
        self.lengths_stopping(from, &[])
    }

    /// The same, where no path leaves some places.
    pub fn lengths_stopping(&self, from: Cell, stops: &[Cell]) -> Vec<Option<u64>> {
        let (mut lengths, mut closed) = (vec![None; self.entries.len()], BTreeSet::new());
        let mut open =
            BinaryHeap::from_iter(self.stands.is_free(from).then_some(Reverse((0, from, None))));
        while let Some(Reverse((length, cell, heading))) = open.pop() {
            let known = &mut lengths[self.stands.index(cell).unwrap()];
            let is_new =
                if self.turn == 0 { known.is_none() } else { closed.insert((cell, heading)) };
            known.get_or_insert(length);
            if !is_new || stops.contains(&cell) {
                continue;
            }
            for (to, step, is_link) in self.moves(cell) {
                let next = (!is_link).then(|| self.stands.offset(cell, to));
                let turns = heading.zip(next).is_some_and(|(one, other)| one != other);
                if self.turn > 0 || lengths[self.stands.index(to).unwrap()].is_none() {
                    open.push(Reverse((length + step + u64::from(turns) * self.turn, to, next)));
                }
            }
        }
        lengths
    }

    pub fn dijkstra(&self, from: Cell) -> BTreeMap<Cell, u64> {
        let lengths = self.world.navigator.grid().cells().zip(self.lengths(from));
        lengths.filter_map(|(cell, length)| Some((cell, length?))).collect()
    }

    /// Walks a path by its waypoints, and returns its length.
    pub fn walk(&self, path: &Path) -> u64 {
        let (mut length, mut cells, mut last_heading) = (0, vec![path.waypoints[0]], None);
        for (place, leg) in path.waypoints.windows(2).enumerate() {
            let (mut at, is_link) = (leg[0], path.links.contains(&place));
            assert!(at != leg[1], "no move: {path:?}");
            let (dx, dy) = self.stands.offset(at, leg[1]);
            let heading = (!is_link).then_some((dx.signum(), dy.signum()));
            assert!(is_link || heading != last_heading, "no turn: {path:?}");
            length += u64::from(heading.is_some() && last_heading.is_some()) * self.turn;
            last_heading = heading;
            while at != leg[1] {
                let is_next = |&(to, _, link): &(Cell, u64, bool)| {
                    let (x, y) = self.stands.offset(at, to);
                    link == is_link
                        && if link { to == leg[1] } else { x * dy == y * dx && x * dx + y * dy > 0 }
                };
                let found = self.moves(at).find(is_next);
                let (to, step, _) =
                    found.unwrap_or_else(|| panic!("illegal at {at}: {path:?}\n{}", self.stands));
                cells.push(to);
                (at, length) = (to, length + step);
            }
        }
        assert_eq!(path.cells().collect::<Vec<_>>(), cells);
        length
    }
}
