//! A class's own walls and costs, worked out once so that they can be read as fast as the map's.

use super::Class;
use crate::Cell;
use crate::map::Map;
use crate::map::cell::{Direction, Directions};
use crate::map::costs::Costs;
use crate::map::length::{Length, Pace};
use crate::map::rectangle::Rectangle;
use crate::map::tiling::Tiling;
use crate::map::walls::{WallBits, Walls};

/// Places are worked out in blocks of at least this side.
const BLOCK: i32 = 8;

/// The steps of a profile whose walls and costs are stored. Reading them pays for no option.
#[derive(Clone, Copy)]
pub(crate) struct StoredArcs<'a> {
    pub(super) map: &'a Map,
    pub(super) walls: &'a Walls,
    /// Empty if every cell costs 1.
    pub(super) costs: &'a [f64],
    pub(super) diagonal: f64,
}

impl StoredArcs<'_> {
    /// Whether every cell costs 1.
    #[inline(always)]
    pub(crate) fn is_even(&self) -> bool {
        self.costs.is_empty()
    }

    /// See [`View::steps_from`](super::View::steps_from).
    #[inline(always)]
    pub(crate) fn steps_from(&self, cell: Cell) -> Directions {
        self.map.narrow(cell, self.steps_between_squares(cell), || {
            self.map.steps.blocked::<false>(cell)
        })
    }

    /// See [`View::steps_to`](super::View::steps_to).
    #[inline(always)]
    pub(crate) fn steps_to(&self, cell: Cell) -> Directions {
        self.map
            .narrow(cell, self.steps_between_squares(cell), || self.map.steps.blocked::<true>(cell))
    }

    /// Whether the cells are squares and no step is blocked.
    #[inline(always)]
    pub(crate) fn are_between_squares(&self) -> bool {
        !self.map.lattice().is_hexagonal() && !self.map.steps.block_any()
    }

    /// [`StoredArcs::steps_to`], if so.
    #[inline(always)]
    pub(crate) fn steps_between_squares(&self, cell: Cell) -> Directions {
        self.map.rule.legal(self.walls.around(cell))
    }

    #[inline(always)]
    pub(super) fn cost(&self, cell: Cell) -> f64 {
        self.costs.get(self.walls.index(cell)).copied().unwrap_or(1.0)
    }

    /// The steps into a cell.
    #[inline(always)]
    pub(crate) fn pace(&self, cell: Cell) -> Pace {
        Pace::new(self.cost(cell), self.diagonal)
    }

    #[inline(always)]
    pub(crate) fn step_into(&self, cell: Cell, step: Direction) -> Length {
        Pace::step(self.cost(cell), self.diagonal, step)
    }
}

impl Class {
    /// The class that has the same walls, and no other rule.
    pub(crate) fn walls_only(&self) -> Class {
        let mut prices: Vec<_> =
            self.prices.iter().map(|price| price.filter(|price| price.is_infinite())).collect();
        prices.truncate(prices.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Class { size: self.size, prices, ..Class::default() }
    }

    /// Where it may stand, unless that is wherever the map is free.
    pub(crate) fn own_walls(&self, map: &Map) -> Option<Walls> {
        (self.walls_only() != Class::default()).then(|| {
            let (width, height) = (map.walls.width() as usize, map.walls.height() as usize);
            let mut walls = Walls::new(&Tiling::new(width, height));
            self.update_walls(map, &mut walls, self.all_blocks(map));
            walls
        })
    }

    /// What each place costs it, unless that is what the map says.
    pub(crate) fn own_costs(&self, map: &Map) -> Option<Costs> {
        (self.size > 1 || self.prices().any(|(_, price)| price.is_finite())).then(|| {
            let mut costs = Costs::new(map.walls.cell_count());
            if map.costs.uneven() > 0 || self.prices_on(map).any(|(_, price)| price.is_finite()) {
                self.update_costs(map, &mut costs, self.all_blocks(map));
            }
            costs
        })
    }

    /// Brings blocks of its own walls into line with the map, and returns the places that flipped.
    pub(crate) fn update_walls(
        &self,
        map: &Map,
        walls: &mut Walls,
        blocks: Vec<Cell>,
    ) -> Vec<Cell> {
        let is_wall = |cell: Cell| {
            !map.walls.is_free(cell) || self.price_at(map, cell) == Some(f64::INFINITY)
        };
        let (mut flipped, may_straddle) = (Vec::new(), self.size > 1 && map.steps.block_any());
        self.greatest_in_squares(map, blocks, is_wall, |place, is_wall| {
            let is_wall =
                is_wall || may_straddle && map.steps.is_straddled(place, self.size as i32);
            if walls.is_wall(place) != is_wall {
                walls.flip(place);
                flipped.push(place);
            }
        });
        flipped
    }

    /// Brings blocks of its own costs into line with the map, and returns the places that changed.
    pub(crate) fn update_costs(
        &self,
        map: &Map,
        costs: &mut Costs,
        blocks: Vec<Cell>,
    ) -> Vec<Cell> {
        // Costs are positive, so their bits are in the same order. No square that leaves the map or
        // covers a forbidden kind is ever entered, so what it costs is of no account.
        let cost = |cell: Cell| match map.walls.contains(cell).then(|| self.price_at(map, cell)) {
            None => 0,
            Some(Some(price)) => if price.is_finite() { price } else { 1.0 }.to_bits(),
            Some(None) => map.costs.get(map.walls.index(cell)).to_bits(),
        };
        let mut changed = Vec::new();
        self.greatest_in_squares(map, blocks, cost, |place, bits| {
            let (index, cost) = (map.walls.index(place), f64::from_bits(bits));
            changed.extend((costs.get(index) != cost).then_some((index, cost)));
        });
        costs.set(changed).into_iter().map(|index| map.walls.cell(index)).collect()
    }

    /// The first cells of the blocks that hold the places from which it covers these cells.
    pub(crate) fn blocks_over<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> Vec<Cell> {
        let (side, last) = (self.block_side(), self.size as i32 - 1);
        let mut blocks = Vec::new();
        for cell in cells {
            let block = |x: i32, y: i32| Cell::new(x.max(0) / side, y.max(0) / side);
            let (low, high) = (block(cell.x - last, cell.y - last), block(cell.x, cell.y));
            for block in (Rectangle { low, high }).cells() {
                let first = Cell::new(block.x * side, block.y * side);
                if !blocks.iter().rev().take(4).any(|&known| known == first) {
                    blocks.push(first);
                }
            }
        }
        blocks.sort_unstable_by_key(|block| block.pack());
        blocks.dedup();
        blocks
    }

    fn all_blocks(&self, map: &Map) -> Vec<Cell> {
        map.walls.bounds().every(self.block_side()).collect()
    }

    fn block_side(&self) -> i32 {
        BLOCK.max(self.size as i32)
    }

    #[inline]
    fn price_at(&self, map: &Map, cell: Cell) -> Option<f64> {
        *self.prices.get(usize::from(map.kinds.get(map.walls.index(cell))))?
    }

    /// Visits each place of some blocks with the greatest value in its square, found along rows and
    /// then down columns.
    fn greatest_in_squares<T: Copy + Ord>(
        &self,
        map: &Map,
        blocks: Vec<Cell>,
        value: impl Fn(Cell) -> T,
        mut visit: impl FnMut(Cell, T),
    ) {
        let (size, mut values) = (self.size as usize, Vec::new());
        for first in blocks {
            let block =
                Rectangle::square(first, self.block_side()).intersection(map.walls.bounds());
            let covered = block.grown(0, size as i32 - 1);
            values.clear();
            covered.cells().for_each(|cell| values.push(value(cell)));
            for stride in [1, covered.width()] {
                let mut spanned = 1;
                while spanned < size {
                    let more = spanned.min(size - spanned);
                    for place in 0..values.len() - more * stride {
                        values[place] = values[place].max(values[place + more * stride]);
                    }
                    spanned += more;
                }
            }
            block.cells().for_each(|place| {
                let (x, y) = ((place.x - first.x) as usize, (place.y - first.y) as usize);
                visit(place, values[y * covered.width() + x]);
            });
        }
    }
}
