//! What one query avoids, or pays more for.

use hashbrown::HashMap;

use super::{Class, Profile, Unit, View};
use crate::Cell;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell::Direction;
use crate::map::cell_set::CellSet;
use crate::map::length::{self, Length};
use crate::map::rectangle::Rectangle;
use crate::map::walls::{Strip, WallBits, Walls};

/// Its cells are the places of the unit whose squares cover an avoided or a surcharged cell. It keeps
/// its memory from one query to the next.
#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Overlay {
    pub(super) blocked: CellSet,
    pub(super) surcharged: CellSet,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    surcharges: HashMap<Cell, Length>,
    /// `blocked` again, laid out as the profile's walls are. Only `used_bytes` are ever not zero.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    bits: Vec<u8>,
    used_bytes: Vec<usize>,
    #[borsh(skip)]
    spared: CellSet,
}

impl Overlay {
    /// For a unit that has been checked. `ends` are its own start and goals, which it does not avoid.
    #[inline]
    pub(crate) fn set(
        &mut self,
        profile: &Profile<'_>,
        unit: &Unit,
        ends: impl Iterator<Item = Cell>,
    ) {
        self.blocked.clear();
        self.surcharged.clear();
        self.used_bytes.drain(..).for_each(|byte| self.bits[byte] = 0);
        if !unit.avoid.is_empty() {
            self.block(profile, unit, ends);
        }
        if !unit.surcharges.is_empty() {
            self.charge(profile, unit);
        }
    }

    /// A profile under this overlay, which was set for it.
    #[inline]
    pub(crate) fn on<'a>(&'a self, profile: Profile<'a>) -> View<'a> {
        let is_empty = self.blocked.is_empty() && self.surcharged.is_empty();
        View::new(profile, (!is_empty).then_some(self))
    }

    fn block(&mut self, profile: &Profile<'_>, unit: &Unit, ends: impl Iterator<Item = Cell>) {
        let (map, size) = (&profile.map.walls, unit.class.size as i32);
        self.spared.clear();
        for end in ends {
            let square = Rectangle::square(end, size).intersection(map.bounds());
            square.cells().for_each(|cell| _ = self.spared.insert(map, cell));
        }
        if self.bits.len() < map.bytes() {
            self.bits = vec![0; map.bytes()];
        }
        let rotations = [0, 2, 4, 6].map(|ahead| profile.rotation(Direction::new(ahead)));
        for &cell in unit.avoid.iter().filter(|&&cell| !self.spared.contains(cell)) {
            for place in places_on_map(map, &unit.class, cell) {
                if self.blocked.insert(map, place) {
                    for bit in rotations.map(|rotation| rotation.bit(place)) {
                        self.bits[bit / 8] |= 1 << (bit % 8);
                        self.used_bytes.push(bit / 8);
                    }
                }
            }
        }
    }

    fn charge(&mut self, profile: &Profile<'_>, unit: &Unit) {
        let (map, size) = (&profile.map.walls, unit.class.size as i32);
        self.surcharges.clear();
        for &(cell, cost) in &unit.surcharges {
            self.surcharged.insert(map, cell);
            let total = self.surcharges.entry(cell).or_default();
            *total = total.saturating_add(length::of_cost(cost));
        }
        if size > 1 {
            let own = |&cell: &Cell| (cell, self.surcharges[&cell]);
            for (cell, surcharge) in Vec::from_iter(self.surcharged.members().iter().map(own)) {
                for place in places_on_map(map, &unit.class, cell) {
                    self.surcharged.insert(map, place);
                    let greatest = self.surcharges.entry(place).or_default();
                    *greatest = surcharge.max(*greatest);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn surcharge(&self, cell: Cell) -> Length {
        if self.surcharged.contains(cell) { self.surcharges[&cell] } else { 0 }
    }

    /// Adds the blocked cells to some walls. See [`WallBits::strip`].
    #[inline(always)]
    pub(super) fn cover(&self, walls: Strip, byte: usize, line: usize) -> Strip {
        if self.blocked.is_empty() {
            return walls;
        }
        let bytes = &self.bits[byte - line..byte + line + 8];
        let word =
            |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().expect("eight bytes"));
        Strip {
            left: walls.left | word(0),
            middle: walls.middle | word(line),
            right: walls.right | word(2 * line),
        }
    }
}

/// The places at which a class's square is on the map and covers a cell.
fn places_on_map(map: &Walls, class: &Class, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
    let room = map.bounds().grown(0, 1 - class.size as i32);
    class.places_over(cell.into()).intersection(room).cells()
}
