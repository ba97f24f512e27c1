//! The one place where a query is given its engine: the fastest that is exact for it.

use wanhua_search::{Budget, Promise, Strategy};

use crate::{Algorithm, Grid, GridError, Query};

/// With more goals than this, one search for all beats asking the index about each.
const MOST_GOALS_FOR_INDEX: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Engine {
    Index,
    #[default]
    Jumps,
    /// A*, which gives way to a flood unless it heads straight for the goal or is watched or sliced.
    Tide,
    Astar,
    General(Strategy),
}

/// What the caller has of an index.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Indexed {
    No,
    /// One was prepared, but it waits for repair or has passed its cap.
    NotNow,
    Yes,
}

impl Engine {
    #[inline]
    pub(crate) fn choose(
        grid: &Grid,
        query: &Query,
        indexed: Indexed,
    ) -> Result<Engine, GridError> {
        let unit = &query.unit;
        let against_index = unit.departure(grid);
        // Where a diagonal is as long as two straight steps, no path is the canonical one.
        let against_jumps =
            || unit.uneven_costs(grid).or((unit.diagonal == 2.0).then_some("a diagonal of 2"));
        let refuse =
            |option| Err(GridError::Combination { algorithm: query.algorithm.name(), option });
        let has_few_goals = query.goals.len() <= MOST_GOALS_FOR_INDEX && query.within < 3.0;
        match (query.algorithm, against_index) {
            (Algorithm::Auto, None) if indexed == Indexed::Yes && has_few_goals => {
                Ok(Engine::Index)
            }
            (Algorithm::Auto, _) if against_jumps().is_none() => Ok(Engine::Jumps),
            (Algorithm::Auto, _)
                if grid.links.is_empty() && !query.partial && query.budget == Budget::UNLIMITED =>
            {
                Ok(Engine::Tide)
            }
            (Algorithm::Auto, _) => Ok(Engine::Astar),
            (Algorithm::Navigator, Some(option)) => refuse(option),
            (Algorithm::Navigator, None) => match indexed {
                Indexed::No => Err(GridError::Unprepared),
                Indexed::NotNow => Ok(Engine::Jumps),
                Indexed::Yes => Ok(Engine::Index),
            },
            (Algorithm::Jps, _) => against_jumps().map_or(Ok(Engine::Jumps), refuse),
            (Algorithm::Strategy(Strategy::Astar), _) => Ok(Engine::Astar),
            (Algorithm::Strategy(strategy), _) => Ok(Engine::General(strategy)),
        }
    }

    pub(crate) fn promise(self) -> Promise {
        if let Engine::General(strategy) = self { strategy.promise() } else { Promise::Shortest }
    }
}
