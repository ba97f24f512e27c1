//! Bringing a live field into line with edits.
//!
//! Mending follows Ramalingam and Reps. It clears the cells whose first move an edit has spoiled, and
//! those that flow through them. Each then takes the best path of its neighbours, and the flood goes
//! on from there.

use super::LiveField;
use crate::map::length::{self, Length};
use crate::map::rectangle::Rectangle;
use crate::navigator::prices::{CELLS_A_MENDED, WIPED_A_CELL};
use crate::profile::View;
use crate::search::tree::{STAYS, TAKES_LINK};
use crate::work::Work;
use crate::{Cell, GridError};

/// Once it has cleared one cell in so many, it is quicker to begin again.
const CELLS_TO_ONE_CLEARED: usize = 10;

impl LiveField {
    pub(super) fn take_in_edits(
        &mut self,
        view: &View<'_>,
        work: &mut Work<'_>,
    ) -> Result<(), GridError> {
        let (map, class) = (view.map(), &self.unit.class);
        let step = view.profile.least_pace().straight;
        let shortest = map.links.extent().map_or(step, |links| links.least_length.min(step));
        let edits = self.version.replace(map.log.version()).and_then(|old| map.log.since(old));
        let Some(differences) = edits.and_then(|edits| class.differences(map, edits)) else {
            (self.doubted, self.unseeded, self.is_filled) = Default::default();
            work.spend(self.flood.wipe() / WIPED_A_CELL);
            self.flood.begin(view, shortest)?;
            for &(cell, value) in self.sources.iter().filter(|&&(cell, _)| view.is_free(cell)) {
                self.flood.add_source(cell, length::of_cost(value - self.range.base), 0);
            }
            work.spend(self.sources.len());
            return Ok(());
        };
        let changed = differences
            .cells
            .iter()
            .map(|one| one.cell.into())
            .chain(differences.steps.iter().map(|step| step.0));
        let areas = changed.map(|area| class.places_near(area));
        let places = areas.flat_map(|area| area.intersection(map.walls.bounds()).cells());
        let mut places = Vec::from_iter(places.chain(differences.links.iter().map(|link| link.0)));
        places.sort_unstable();
        places.dedup();
        if !std::mem::replace(&mut self.are_sources_sorted, true) {
            self.sources.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        }
        // The flood reads what it has yet to come near when it gets there.
        places.retain(|&place| {
            let mut around =
                Rectangle::from(place).grown(1, 1).intersection(map.walls.bounds()).cells();
            around.any(|cell| self.flood.tree.length(cell).is_some())
                || map.links.touch(place)
                || self.sources.binary_search_by_key(&place, |source| source.0).is_ok()
        });
        self.doubted.extend(&places);
        self.unseeded.extend(&places);
        self.is_filled &= places.is_empty();
        spend_at_most_half(work, places.len() + self.flood.narrow_waves(shortest));
        Ok(())
    }

    /// Says whether it is worth going on.
    pub(super) fn clear_spoiled(&mut self, view: &View<'_>, work: &mut Work<'_>) -> bool {
        let LiveField { flood, doubted, unseeded, .. } = self;
        let most = view.map().free_count / CELLS_TO_ONE_CLEARED + 256;
        while !work.is_spent()
            && let Some(cell) = doubted.pop()
        {
            let Some(own) = flood.tree.length(cell) else { continue };
            let tree = &mut flood.tree;
            let is_sound = match tree.next(cell) {
                None => view.is_free(cell),
                Some(next) => tree.length(next).is_some_and(|rest| {
                    view.is_free(cell)
                        && tree.first_move(view, cell).is_some_and(|first| first + rest <= own)
                }),
            };
            if !is_sound {
                tree.clear(cell);
                unseeded.push(cell);
                tree.each_child(view.map(), cell, |child| doubted.push(child));
            }
            work.spend(CELLS_A_MENDED);
            if unseeded.len() > most {
                return false;
            }
        }
        true
    }

    pub(super) fn seed(&mut self, view: &View<'_>, work: &mut Work<'_>) {
        let LiveField { flood, unseeded, sources, range, .. } = self;
        while !work.is_spent()
            && let Some(cell) = unseeded.pop()
        {
            work.spend(CELLS_A_MENDED);
            if !view.is_free(cell) {
                continue;
            }
            let own = sources.get(sources.partition_point(|source| source.0 < cell));
            let own = own.filter(|source| source.0 == cell);
            let mut best =
                own.map(|&(_, value)| (length::of_cost(value - range.base), STAYS, cell));
            let mut consider = |next: Cell, flow: u8, first: &dyn Fn() -> Length| {
                // A neighbour that still waits will offer its path itself.
                let whole =
                    flood.tree.settled_length(next).map(|rest| (rest + first(), flow, next));
                best = whole.filter(|whole| best.is_none_or(|best| whole.0 < best.0)).or(best);
            };
            for step in view.steps_from(cell) {
                let next = cell.moved(step, 1);
                consider(next, step.index() as u8, &|| view.step_into(next, step));
            }
            view.links_from(cell).for_each(|link| consider(link.to, TAKES_LINK, &|| link.length));
            if let Some((length, flow, next)) = best
                && flood.tree.length(cell).is_none_or(|own| length < own)
            {
                spend_at_most_half(work, flood.rewind_for(length));
                flood.offer_move(cell, length, flow, next);
            }
        }
    }
}

/// For work that comes again with every edit, and must not leave the flood without steps for ever.
fn spend_at_most_half(work: &mut Work<'_>, steps: usize) {
    work.spend(steps.min(work.left() / 2));
}
