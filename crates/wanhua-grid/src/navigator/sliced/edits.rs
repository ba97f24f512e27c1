//! What edits between its slices mean for a search, and for the answer that it ends with.

use wanhua_search::Promise;

use super::SlicedSearch;
use crate::map::length::{self, Length};
use crate::map::rectangle::Rectangle;
use crate::navigator::prepared::Resolved;
use crate::profile::Profile;
use crate::search::arrival::goal_at;
use crate::{Cell, GridError, Navigator, Path};

/// Once edits have come near it before so many slices, it settles for a path that is legal.
const MOST_DISTURBED: u64 = 3;

impl SlicedSearch {
    /// `None` if the search cannot go on.
    pub(super) fn take_in_edits(&mut self, profile: &Profile<'_>) -> Option<()> {
        let (attempt, map, class) = (self.attempt.as_mut()?, profile.map, &self.query.unit.class);
        let edits = map.log.since(std::mem::replace(&mut attempt.version, map.log.version()))?;
        let differences = class.differences(map, edits)?;
        if attempt.jumps && attempt.frozen.is_none() {
            return None;
        }
        let mut opened = differences.cells.iter().filter(|one| one.was.is_infinite());
        let has_link = |area: Rectangle| {
            area.intersection(map.walls.bounds()).cells().any(|at| map.links.touch(at))
        };
        let mut is_disturbed = profile.least_pace().straight < attempt.least_step
            || differences.links.iter().any(|&(_, is_shorter)| is_shorter)
            || !map.links.is_empty()
                && opened.any(|one| has_link(class.places_over(one.cell.into())));
        attempt.is_misled |= is_disturbed;
        for &(ends, is_better) in &differences.steps {
            let places = class.places_near(ends).intersection(map.walls.bounds());
            let is_near = attempt.frozen.is_some() || self.workspace.has_met(places);
            // A step that has become worse is found out when the path is checked.
            attempt.is_misled |= is_better && (is_near || class.size > 1 && has_link(places));
            is_disturbed |= is_near;
        }
        for one in differences.cells {
            let places = class.places_near(one.cell.into()).intersection(map.walls.bounds());
            if attempt.frozen.is_some() || self.workspace.has_met(places) {
                let most = attempt.changed.entry(one.cell).or_insert(one.was);
                *most = if attempt.frozen.is_some() { *most } else { most.max(one.was) };
                is_disturbed = true;
            }
        }
        attempt.has_missed_edits = true;
        self.disturbed += u64::from(is_disturbed);
        Some(())
    }

    /// The answer for the map as it is now, if the one that the search has ended with settles it.
    pub(super) fn prove(
        &mut self,
        navigator: &Navigator,
        unit: &Resolved<'_>,
        path: &Path,
    ) -> Result<Option<Path>, GridError> {
        let (query, map) = (&self.query, &navigator.grid.map);
        let attempt = self.attempt.as_mut().expect("it has just run");
        if attempt.has_missed_edits {
            let fresh = &mut navigator.searchers.take().workspace;
            fresh.plan(unit.profile, Some(unit.known()), query)?;
            let (old, new) = (&self.workspace.plan.ends, &fresh.plan.ends);
            if let Some(status) = new.settled {
                return Ok(Some(Path { engine: path.engine, ..Path::none(status, path.counts) }));
            }
            let (view, pace) = (fresh.plan.view(unit.profile), unit.profile.least_pace());
            let length = path.cost.and(path.length_on(&view, query.turn_length()));
            let goals = Rectangle::round(new.goals.iter().copied()).unwrap_or(map.walls.bounds());
            let may_be_shorter = |cell: Cell| {
                let places = query.unit.class.places_near(cell.into());
                let gaps = [places.gap(query.from.into()), places.gap(goals)];
                let least: Length =
                    gaps.iter().map(|&(columns, rows)| pace.across(columns, rows)).sum();
                !path.is_found() || !map.links.is_empty() || Some(least) < length
            };
            let is_cheaper =
                |cell: Cell, most: f64| query.unit.class.cost_of(map.state(cell)) < most;
            if attempt.is_misled
                || (old.settled, old.fall_short, &old.goals)
                    != (new.settled, new.fall_short, &new.goals)
                || length.map(length::to_cost) != path.cost
                || attempt
                    .changed
                    .iter()
                    .any(|(&cell, &most)| is_cheaper(cell, most) && may_be_shorter(cell))
            {
                return Ok(None);
            }
        }
        attempt.has_ended = true;
        Ok(Some(path.clone()))
    }

    /// The candidate, if it is time to settle for it, and it is legal now.
    pub(super) fn settle(&self, navigator: &Navigator) -> Result<Option<Path>, GridError> {
        let Some(path) = self.candidate.as_ref().filter(|_| self.disturbed >= MOST_DISTURBED)
        else {
            return Ok(None);
        };
        navigator.with_view(&self.query.unit, self.query.cells(), |view| {
            let (query, &end) = (&self.query, path.waypoints.last()?);
            let length = path
                .length_on(view, query.turn_length())
                .filter(|&length| length <= query.longest())?;
            let cost = goal_at(view, query, end).map(|_| length::to_cost(length))?.into();
            Some(Path { cost, promise: Promise::AnyPath, ..path.clone() })
        })
    }
}
