//! What there is to answer one class of unit with.

use super::{Clearance, Prepared};
use crate::index::{RegionIndex, SubgoalIndex};
use crate::profile::{Class, Components, Profile};
use crate::search::ends::Known;
use crate::{Grid, Navigator};

pub(in crate::navigator) struct Resolved<'a> {
    pub(in crate::navigator) grid: &'a Grid,
    pub(in crate::navigator) profile: Profile<'a>,
    /// `None` if they are the grid's, which may be of fewer walls.
    components: Option<&'a Components>,
    pub(in crate::navigator) is_prepared: bool,
    /// The indexes that can answer now.
    pub(in crate::navigator) subgoals: Option<&'a SubgoalIndex>,
    pub(in crate::navigator) regions: Option<&'a RegionIndex>,
}

impl<'a> Resolved<'a> {
    #[inline]
    pub(in crate::navigator) fn bare(grid: &'a Grid, class: &'a Class) -> Resolved<'a> {
        let (profile, is_prepared) = (Profile::new(&grid.map, class), false);
        Resolved { grid, profile, components: None, is_prepared, subgoals: None, regions: None }
    }

    #[inline]
    pub(in crate::navigator) fn known(&self) -> Known<'a> {
        let are_own = (self.components.is_some() || !self.profile.adds_walls())
            && !self.grid.map.steps.block_any();
        Known { components: self.components.unwrap_or_else(|| self.grid.components()), are_own }
    }
}

impl Navigator {
    /// For a class that has been checked. Prices of kinds that no cell has make no difference.
    #[inline]
    pub(in crate::navigator) fn resolve<'a>(&'a self, class: &'a Class) -> Resolved<'a> {
        let (grid, Prepared { clearances, units }) = (&self.grid, &self.prepared);
        let alike = units.iter().filter(|unit| unit.class.is_alike_on(class, &grid.map));
        let Some(unit) = alike.min_by_key(|unit| unit.regions.current().is_none()) else {
            let alike = clearances.iter().find(|one| one.class.has_walls_of(class, &grid.map));
            let components = alike.and_then(Clearance::components);
            return Resolved { components, ..Resolved::bare(grid, class) };
        };
        let clearance = &clearances[unit.clearance];
        let profile = unit.profile(&grid.map, &clearance.own);
        Resolved {
            grid,
            profile,
            components: clearance.components(),
            is_prepared: true,
            subgoals: clearance.subgoals.current().filter(|_| SubgoalIndex::serves(&profile)),
            regions: unit.regions.current(),
        }
    }
}
