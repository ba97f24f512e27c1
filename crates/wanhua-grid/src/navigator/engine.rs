//! The one place where a query is given its engine: the fastest that is exact for it.

use wanhua_search::{Budget, Promise, Strategy};

use super::prepared::Resolved;
use crate::map::length;
use crate::profile::Profile;
use crate::{Algorithm, Engine, GridError, Query};

/// Whether to ask the unit's index. It may still give way to a search.
#[inline]
pub(super) fn asks_index(unit: &Resolved<'_>, query: &Query) -> Result<bool, GridError> {
    match query.algorithm {
        Algorithm::Navigator if !unit.is_prepared => Err(GridError::Unprepared),
        Algorithm::Navigator if query.turn_cost > 0.0 => {
            Err(GridError::Combination { algorithm: "navigator", option: "`turn_cost`" })
        }
        Algorithm::Auto | Algorithm::Navigator => {
            Ok((unit.subgoals.is_some() || unit.regions.is_some()) && query.turn_cost == 0.0)
        }
        _ => Ok(false),
    }
}

/// The search that answers where no index does.
#[inline]
pub(super) fn choose_search(profile: &Profile<'_>, query: &Query) -> Result<Engine, GridError> {
    let surcharges = (!query.unit.surcharges.is_empty()).then_some("surcharges");
    // Where a diagonal is as long as two straight steps, no path is the canonical one.
    let diagonal = (profile.diagonal() == 2.0).then_some("a diagonal of 2");
    let hexagons = profile.map.lattice().is_hexagonal().then_some("hexagons");
    let turns = (query.turn_cost > 0.0).then_some("`turn_cost`");
    let can_flood = profile.map.links.is_empty()
        && !query.partial
        && query.budget == Budget::UNLIMITED
        && turns.is_none();
    match (
        query.algorithm,
        hexagons.or(turns).or(profile.uneven_costs()).or(surcharges).or(diagonal),
    ) {
        (Algorithm::Strategy(strategy), _) if query.max_cost.is_finite() => {
            // Only a shortest path that is too costly proves that all are.
            let is_exact =
                strategy.promise() == Promise::Shortest && query.choices().heuristic.is_none();
            let algorithm =
                if strategy.promise() == Promise::Shortest { "heuristic" } else { strategy.into() };
            is_exact
                .then_some(strategy.into())
                .ok_or(GridError::Combination { algorithm, option: "`max_cost`" })
        }
        (Algorithm::Strategy(strategy), _) => Ok(strategy.into()),
        (Algorithm::Jps, Some(option)) => Err(GridError::Combination { algorithm: "jps", option }),
        (algorithm, None) if algorithm == Algorithm::Jps || !is_local(profile, query) => {
            Ok(Engine::Jps)
        }
        _ if can_flood => Ok(Engine::Flood),
        _ => Ok(Strategy::Astar.into()),
    }
}

/// Whether its `max_cost` leaves so little of the map that one jump could read more.
#[inline]
fn is_local(profile: &Profile<'_>, query: &Query) -> bool {
    query.max_cost.is_finite() && {
        let steps = query.max_cost / length::to_cost(profile.least_pace().straight);
        64.0 * steps * steps < profile.map.walls.cell_count() as f64
    }
}
