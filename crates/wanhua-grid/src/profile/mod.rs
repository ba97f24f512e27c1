//! The map as one class of unit sees it: directed, weighted arcs.
//!
//! - A [`Profile`] is the map under a unit's size, diagonal and prices.
//! - A [`View`] gives its arcs, under the [`Overlay`] of what one query avoids or pays more for.
//! - [`Components`] know which of its cells no path joins.

mod components;
mod differences;
pub(crate) mod labels;
mod overlay;
mod sight;
mod stored;
mod unit;
mod view;

pub(crate) use self::components::Components;
pub(crate) use self::overlay::Overlay;
pub(crate) use self::stored::StoredArcs;
pub(crate) use self::unit::Class;
pub use self::unit::Unit;
pub(crate) use self::view::View;
use crate::map::Map;
use crate::map::cell::Direction;
use crate::map::costs::Costs;
use crate::map::length::{Length, Pace};
use crate::map::rectangle::Rectangle;
use crate::map::steps::{Blocked, StepState};
use crate::map::walls::{Rotation, Strip, WallBits, Walls};
use crate::{Cell, Moves};

/// A unit is placed by the top left cell of its square. Its walls and costs are either stored for it,
/// or worked out from the map's as they are read, so that making a profile takes no time.
#[derive(Clone, Copy)]
pub(crate) struct Profile<'a> {
    pub(crate) map: &'a Map,
    walls: &'a Walls,
    costs: &'a Costs,
    /// The size and the prices that are yet to be applied to those.
    size: i32,
    prices: &'a [Option<f64>],
    /// Whether it has walls that are in no bits: kinds at an infinite price, or blocked steps that
    /// its square would straddle.
    has_hidden_walls: bool,
    /// The unit's own size, for the rules on steps.
    span: i32,
    diagonal: f64,
    /// No cell costs less.
    least_cost: f64,
}

impl<'a> Profile<'a> {
    #[inline]
    pub(crate) fn new(map: &'a Map, class: &'a Class) -> Profile<'a> {
        let own = Profile::stored(map, &map.walls, &map.costs, class);
        let has_hidden_walls = class.size > 1 && map.steps.block_any();
        let mut profile = Profile { size: class.size as i32, has_hidden_walls, ..own };
        let (mut priced_cells, mut least_price) = (0, 1e6_f64);
        for (kind, price) in class.prices_on(map) {
            profile.prices = &class.prices;
            profile.has_hidden_walls |= price.is_infinite();
            (priced_cells, least_price) =
                (priced_cells + map.kinds.count(kind), least_price.min(price));
        }
        let are_all_priced = priced_cells == map.walls.cell_count();
        profile.least_cost = least_price.min(if are_all_priced { 1e6 } else { own.least_cost });
        profile
    }

    /// From walls and costs to which the class's size and prices have been applied.
    #[inline]
    pub(crate) fn stored(map: &'a Map, walls: &'a Walls, costs: &'a Costs, class: &Class) -> Self {
        let (diagonal, least_cost) = (class.diagonal_on(map), costs.least());
        Profile {
            map,
            walls,
            costs,
            size: 1,
            prices: &[],
            has_hidden_walls: false,
            span: class.size as i32,
            diagonal,
            least_cost,
        }
    }

    /// The map as it is.
    pub(crate) fn bare(map: &'a Map) -> Profile<'a> {
        Profile::stored(map, &map.walls, &map.costs, &Class::default())
    }

    #[inline]
    pub(crate) fn moves(&self) -> Moves {
        self.map.rule.moves
    }

    /// Whether it has walls that are not stored.
    #[inline]
    pub(crate) fn adds_walls(&self) -> bool {
        self.size > 1 || self.has_hidden_walls
    }

    /// `None` unless its size and prices have been applied, and no rule on steps needs working out.
    #[inline(always)]
    pub(crate) fn stored_arcs(&self) -> Option<StoredArcs<'a>> {
        let Profile { map, walls, diagonal, .. } = *self;
        let is_stored = self.size == 1
            && self.prices.is_empty()
            && !map.steps.have_costs()
            && !self.squeezes_past_rules();
        is_stored.then(|| StoredArcs { map, walls, costs: self.costs.values(), diagonal })
    }

    /// Its walls, as far as they are stored.
    #[inline]
    pub(crate) fn walls(&self) -> &'a Walls {
        self.walls
    }

    /// Its costs, as far as they are stored.
    #[inline]
    pub(crate) fn costs(&self) -> &'a Costs {
        self.costs
    }

    /// What makes a step's cost depend on where it is taken, if anything does.
    #[inline]
    pub(crate) fn uneven_costs(&self) -> Option<&'static str> {
        let is_uneven = |(kind, price): (usize, &Option<f64>)| {
            price.is_some_and(|price| price != 1.0) && self.map.kinds.count(kind) > 0
        };
        if self.costs.uneven() > 0 {
            Some("terrain costs")
        } else if !self.map.steps.is_empty() {
            Some("rules on steps")
        } else {
            self.prices.iter().enumerate().any(is_uneven).then_some("prices")
        }
    }

    /// How many times as long a diagonal step is as a straight one.
    #[inline(always)]
    pub(crate) fn diagonal(&self) -> f64 {
        self.diagonal
    }

    /// Its walls, if they are all that there is to know: steps are 1 and √2, and there is no link.
    #[inline]
    pub(crate) fn plain_walls(&self) -> Option<&'a Walls> {
        let is_plain = self.size == 1
            && self.diagonal == std::f64::consts::SQRT_2
            && self.map.links.is_empty()
            && self.uneven_costs().is_none();
        is_plain.then_some(self.walls)
    }

    /// A pace at which no walk is longer than it truly is, and none across a map overflows.
    pub(crate) fn least_pace(&self) -> Pace {
        let least = Pace::new(self.least_cost, self.diagonal);
        let straight = least.straight.min(1 << 48);
        let diagonal = if self.moves() == Moves::Four { u64::MAX } else { least.diagonal };
        Pace { straight, diagonal: diagonal.min(2 * straight) }
    }

    /// Whether the unit may stand on a cell, which may be anywhere.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        let is_clear = if self.size == 1 {
            self.walls.is_free(cell)
        } else {
            self.fits(cell) && {
                let rows = self.rotation(Direction::EAST);
                let bit = rows.bit(cell);
                self.strip(bit / 8, rows.line).middle >> (bit % 8) & 1 == 0
            }
        };
        is_clear && !self.is_forbidden(cell)
    }

    /// Whether a square is on the map, as far as its size is yet to be applied.
    #[inline]
    fn fits(&self, cell: Cell) -> bool {
        self.walls.contains(cell) && self.walls.contains(cell + (self.size - 1, self.size - 1))
    }

    /// Whether a square that is on the map covers a kind that is a wall to the unit, or a blocked step.
    #[inline]
    fn is_forbidden(&self, cell: Cell) -> bool {
        self.has_hidden_walls
            && (self.cost(cell).is_infinite()
                || self.size > 1 && self.map.steps.is_straddled(cell, self.size))
    }

    /// A big unit stands only where it straddles no blocked step. So only a diagonal that squeezes past
    /// a place where it cannot stand may cross one.
    #[inline(always)]
    fn squeezes_past_rules(&self) -> bool {
        self.span > 1 && self.map.steps.block_any() && self.moves() == Moves::EightSqueeze
    }

    /// The steps from a place on which the unit stands or, if `INWARD`, to it.
    #[inline(always)]
    fn blocked<const INWARD: bool>(&self, place: Cell) -> Blocked {
        let own = |cell| self.map.steps.blocked::<INWARD>(cell);
        if !self.squeezes_past_rules() {
            return own(place);
        }
        Rectangle::square(place, self.span)
            .cells()
            .map(own)
            .fold(Blocked::default(), Blocked::union)
    }

    /// For a step across a side, between places on the map.
    #[inline]
    fn step_state(&self, from: Cell, side: Direction) -> StepState {
        self.map.steps.state_for(self.span, from, side)
    }

    /// What rules add to the step into a place on which the unit stands, from a neighbouring one.
    #[inline(always)]
    fn added_into(&self, place: Cell, back: Direction) -> Length {
        let steps = &self.map.steps;
        if !steps.have_costs() {
            return 0;
        } else if self.span == 1 {
            return steps.added_into(place).map_or(0, |added| added[back.index()]);
        }
        let (from, room) = (place.moved(back, 1), self.walls.bounds().grown(0, 1 - self.span));
        let is_near = || {
            Rectangle::square(place, self.span).cells().any(|cell| steps.added_into(cell).is_some())
        };
        if room.contains(place) && room.contains(from) && is_near() {
            steps.added_for(self.span, from, back.reversed())
        } else {
            0
        }
    }

    /// What it costs to enter a square that is on the map, for each unit of a step's length.
    #[inline(always)]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        if self.size == 1 || self.prices.is_empty() && self.costs.uneven() == 0 {
            return self.cell_cost(cell);
        }
        let square = Rectangle::square(cell, self.size).cells();
        square.map(|cell| self.cell_cost(cell)).fold(0.0, f64::max)
    }

    #[inline(always)]
    fn cell_cost(&self, cell: Cell) -> f64 {
        let index = self.walls.index(cell);
        if !self.prices.is_empty()
            && let Some(&Some(price)) = self.prices.get(usize::from(self.map.kinds.get(index)))
        {
            return price;
        }
        self.costs.get(index)
    }

    fn any_strip(&self, size: usize, byte: usize, line: usize) -> Strip {
        self.strip_of_square(size, byte, line)
    }

    /// A cell is a wall to a square if any bit is set among so many lines and so many places.
    #[inline(always)]
    fn strip_of_square(&self, size: usize, byte: usize, line: usize) -> Strip {
        // The line to the left of the square, then its own, then the one to its right.
        let row = |place: usize| self.walls.wide_word(byte - line + place * line);
        let mut shared = 0;
        for place in 2..size {
            shared |= row(place);
        }
        let (near, far) = (row(1) | shared, row(size) | shared);
        let smeared = |mut walls: u128| {
            let mut covered = 1;
            while covered < size {
                walls |= walls >> (covered.min(size - covered) % 64);
                covered *= 2;
            }
            walls as u64
        };
        Strip {
            left: smeared(row(0) | near),
            middle: smeared(near | far),
            right: smeared(far | row(size + 1)),
        }
    }
}

/// A square is named by whichever of its corners has the rest ahead and to the right. Hidden walls
/// are not among these bits.
impl WallBits for Profile<'_> {
    #[inline(always)]
    fn rotation(&self, ahead: Direction) -> Rotation {
        self.walls.rotation(ahead).for_square(self.size)
    }

    #[inline(always)]
    fn strip(&self, byte: usize, line: usize) -> Strip {
        // The common sizes are named, so that each is compiled with its loops unrolled.
        match self.size {
            1 => self.walls.strip(byte, line),
            2 => self.strip_of_square(2, byte, line),
            3 => self.strip_of_square(3, byte, line),
            size => self.any_strip(size as usize, byte, line),
        }
    }
}
