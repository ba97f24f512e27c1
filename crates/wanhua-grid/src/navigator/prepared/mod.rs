//! The units that have been prepared: their walls, costs, components and indexes.

mod resolved;

use strum::{Display, IntoStaticStr};

pub(super) use self::resolved::Resolved;
use super::Navigator;
use super::slot::Slot;
use crate::bytes::{self, Decode, Encode};
use crate::index::{RegionIndex, SubgoalIndex};
use crate::map::costs::Costs;
use crate::map::walls::Walls;
use crate::map::{Changes, Map};
use crate::profile::{Class, Components, Profile};
use crate::work::Work;
use crate::{Cell, GridError, Unit};

/// Whether an index can answer. Displays as `ready`, `pending` or `too-large`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum IndexState {
    /// It is true to the map, and answers.
    Ready,
    /// It waits for `repair`, and a search may answer until then.
    Pending,
    /// It passed its memory cap and was dropped. It is not built again until its unit is prepared again.
    TooLarge,
}

/// The index of one prepared unit. See [`Navigator::indexes`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexInfo {
    /// The size, diagonal and prices that it serves.
    pub unit: Unit,
    /// Whether it can answer.
    pub state: IndexState,
    /// The memory that the unit holds, with all that it shares with others.
    pub bytes: usize,
    /// The most that it may hold.
    pub memory_cap: usize,
}

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Prepared {
    clearances: Vec<Clearance>,
    units: Vec<PreparedUnit>,
}

/// What units share if they have one size and the same forbidden kinds.
#[derive(Clone, Encode, Decode)]
struct Clearance {
    class: Class,
    /// `None` if they are the grid's.
    own: Option<(Walls, Components)>,
    subgoals: Slot<SubgoalIndex>,
}

#[derive(Clone, Encode, Decode)]
struct PreparedUnit {
    class: Class,
    clearance: usize,
    /// `None` if they are the map's.
    costs: Option<Costs>,
    regions: Slot<RegionIndex>,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    memory_cap: usize,
}

/// An index for plain ground, and the place of its clearance.
pub(super) struct Shared(Option<(usize, Slot<SubgoalIndex>)>);

impl Clearance {
    #[inline]
    fn components(&self) -> Option<&Components> {
        self.own.as_ref().map(|(_, components)| components)
    }

    fn own_bytes(&self) -> usize {
        self.own.as_ref().map_or(0, |(walls, components)| walls.bytes() + components.bytes())
    }
}

impl PreparedUnit {
    #[inline]
    fn profile<'a>(&'a self, map: &'a Map, own: &'a Option<(Walls, Components)>) -> Profile<'a> {
        unit_profile(map, own, &self.costs, &self.class)
    }

    fn bytes(&self) -> usize {
        self.costs.as_ref().map_or(0, Costs::bytes) + self.regions.bytes()
    }
}

#[inline]
fn unit_profile<'a>(
    map: &'a Map,
    own: &'a Option<(Walls, Components)>,
    costs: &'a Option<Costs>,
    class: &Class,
) -> Profile<'a> {
    let walls = own.as_ref().map_or(&map.walls, |(walls, _)| walls);
    Profile::stored(map, walls, costs.as_ref().unwrap_or(&map.costs), class)
}

impl Prepared {
    /// Adds a unit, or empties its indexes, for repair to build. Returns the index that it shared with
    /// other units, if that was emptied.
    pub(super) fn add(
        &mut self,
        map: &Map,
        class: &Class,
        cap: usize,
    ) -> Result<Shared, GridError> {
        let known = self.units.iter().position(|unit| unit.class == *class);
        // The last place is kept for the default unit.
        let others = self.units.iter().filter(|unit| unit.class != Class::default()).count();
        if known.is_none() && *class != Class::default() && others == Navigator::MAX_PREPARED - 1 {
            return Err(GridError::TooManyPrepared);
        }
        let shared = class.walls_only();
        let clearance = self.clearances.iter().position(|one| one.class == shared);
        let clearance = clearance.unwrap_or_else(|| {
            let own = shared.own_walls(map).map(|walls| {
                let components = Components::new(&walls, map.rule.moves, &map.links);
                (walls, components)
            });
            self.clearances.push(Clearance { class: shared, own, subgoals: Slot::Unbuilt });
            self.clearances.len() - 1
        });
        let subgoals = &mut self.clearances[clearance].subgoals;
        let old = (known.is_some() || matches!(subgoals, Slot::TooLarge))
            .then(|| std::mem::replace(subgoals, Slot::Unbuilt));
        let is_shared =
            self.units.iter().any(|unit| unit.clearance == clearance && unit.class != *class);
        let old = old.filter(|_| is_shared).map(|old| (clearance, old));
        let (class, costs) = (class.clone(), class.own_costs(map));
        let unit =
            PreparedUnit { class, clearance, costs, regions: Slot::Unbuilt, memory_cap: cap };
        match known {
            Some(place) => self.units[place] = unit,
            None => self.units.push(unit),
        }
        Ok(Shared(old))
    }

    /// Takes away the unit that was just added, and gives the others back what they had.
    pub(super) fn cancel(&mut self, class: &Class, shared: Shared) {
        if let Some((clearance, subgoals)) = shared.0 {
            self.clearances[clearance].subgoals = subgoals;
        }
        self.remove(class);
    }

    pub(super) fn remove(&mut self, class: &Class) -> bool {
        let Some(place) = self.units.iter().position(|unit| unit.class == *class) else {
            return false;
        };
        let gone = self.units.remove(place).clearance;
        if self.units.iter().all(|unit| unit.clearance != gone) {
            self.clearances.remove(gone);
            self.units
                .iter_mut()
                .for_each(|unit| unit.clearance -= usize::from(unit.clearance > gone));
        }
        true
    }

    /// Takes in an edit of the map, and leaves the long work to repair.
    pub(super) fn notice(&mut self, map: &Map, changes: &Changes) {
        let link = changes.link.filter(|_| !self.units.is_empty());
        let link_ends: Vec<Cell> = link.iter().flat_map(|link| [link.from, link.to]).collect();
        for (place, Clearance { class, own, subgoals }) in self.clearances.iter_mut().enumerate() {
            let kinds = |class: &Class| if class.has_prices() { &changes.kinds[..] } else { &[] };
            let own_flips = own.as_mut().map(|(walls, components)| {
                let blocks = class
                    .blocks_over(changes.walls.iter().chain(kinds(class)).chain(&changes.steps));
                let flipped = class.update_walls(map, walls, blocks);
                components.notice(walls, map, &flipped, changes.link);
                flipped
            });
            let flipped = own_flips.as_ref().unwrap_or(&changes.walls);
            subgoals.notice(flipped);
            let covering = |&cell: &Cell| {
                class.places_over(cell.into()).intersection(map.walls.bounds()).cells()
            };
            let step_ends = Vec::from_iter(changes.steps.iter().flat_map(covering));
            for unit in self.units.iter_mut().filter(|unit| unit.clearance == place) {
                let PreparedUnit { class, costs, regions, .. } = unit;
                let own_costs = costs.as_mut().map(|costs| {
                    let blocks = class.blocks_over(changes.costs.iter().chain(kinds(class)));
                    class.update_costs(map, costs, blocks)
                });
                for cells in
                    [flipped, own_costs.as_ref().unwrap_or(&changes.costs), &step_ends, &link_ends]
                {
                    regions.notice(cells);
                }
            }
        }
    }

    /// An index that does not suit the ground as it is now only keeps a list of what it has missed.
    pub(super) fn repair(&mut self, map: &Map, work: &mut Work<'_>) {
        self.repair_labels(map, work);
        // No index has its landmarks sharpened while another cannot answer.
        for is_refining in [false, true] {
            for place in 0..self.units.len() {
                self.repair_unit(map, place, is_refining, work);
            }
        }
    }

    pub(super) fn repair_labels(&mut self, map: &Map, work: &mut Work<'_>) {
        for (walls, components) in self.clearances.iter_mut().flat_map(|one| &mut one.own) {
            components.repair(walls, &map.links, work);
        }
    }

    fn repair_unit(&mut self, map: &Map, place: usize, is_refining: bool, work: &mut Work<'_>) {
        let sharers =
            self.units.iter().filter(|unit| unit.clearance == self.units[place].clearance);
        let greatest_cap = sharers.map(|unit| unit.memory_cap).max().unwrap_or(0);
        let PreparedUnit { class, clearance, costs, regions, memory_cap } = &mut self.units[place];
        let (shared, clearance) = (*clearance, &mut self.clearances[*clearance]);
        let stored = clearance.own_bytes() + costs.as_ref().map_or(0, Costs::bytes);
        let [room, shared_room] = [*memory_cap, greatest_cap].map(|cap| cap.saturating_sub(stored));
        let Clearance { own, subgoals, .. } = clearance;
        let profile = unit_profile(map, own, costs, class);
        let serves = [SubgoalIndex::serves(&profile), RegionIndex::serves(&profile)];
        if matches!(subgoals, Slot::Dropped) && (!serves[1] || matches!(regions, Slot::TooLarge)) {
            *subgoals = Slot::Unbuilt;
        }
        if serves[0] {
            if is_refining {
                subgoals.refine(&profile, work)
            } else {
                subgoals.repair(&profile, shared_room, work)
            }
        }
        if serves[1] {
            if is_refining {
                regions.refine(&profile, work)
            } else {
                regions.repair(&profile, room, work)
            }
        }

        // Where both do not fit, the one that is not needed goes.
        if subgoals.bytes() + regions.bytes() <= shared_room {
            return;
        } else if !serves[1] {
            *regions = Slot::Unbuilt;
        }
        let mut sharers = self.units.iter().filter(|unit| unit.clearance == shared);
        if sharers.all(|unit| RegionIndex::serves(&unit.profile(map, own))) {
            *subgoals = Slot::Dropped;
        }
    }

    pub(super) fn is_repaired(&self, map: &Map) -> bool {
        self.units.iter().all(|unit| {
            let clearance = &self.clearances[unit.clearance];
            let profile = unit.profile(map, &clearance.own);
            clearance.components().is_none_or(Components::are_exact)
                && (!SubgoalIndex::serves(&profile) || clearance.subgoals.is_repaired())
                && (!RegionIndex::serves(&profile) || unit.regions.is_repaired())
        })
    }

    pub(super) fn has_unsound_landmarks(&self) -> bool {
        self.units
            .iter()
            .filter_map(|unit| unit.regions.current())
            .any(RegionIndex::has_unsound_landmarks)
    }

    /// `None` unless the class is prepared.
    pub(super) fn state(&self, map: &Map, class: &Class) -> Option<IndexState> {
        self.units.iter().find(|unit| unit.class == *class).map(|unit| self.state_of(map, unit))
    }

    fn state_of(&self, map: &Map, unit: &PreparedUnit) -> IndexState {
        let clearance = &self.clearances[unit.clearance];
        let is_of_regions = RegionIndex::serves(&unit.profile(map, &clearance.own));
        if is_of_regions { unit.regions.state() } else { clearance.subgoals.state() }
    }

    pub(super) fn infos(&self, map: &Map) -> impl Iterator<Item = IndexInfo> {
        self.units.iter().map(|unit| {
            let clearance = &self.clearances[unit.clearance];
            IndexInfo {
                unit: Unit { class: unit.class.clone(), ..Unit::new() },
                state: self.state_of(map, unit),
                bytes: unit.bytes() + clearance.own_bytes() + clearance.subgoals.bytes(),
                memory_cap: unit.memory_cap,
            }
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let shared = self.clearances.iter().map(|one| one.own_bytes() + one.subgoals.bytes());
        shared.chain(self.units.iter().map(PreparedUnit::bytes)).sum()
    }
}
