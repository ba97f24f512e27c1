//! What to find, and how.

use std::fmt;

use wanhua_search::{Budget, Strategy};

use crate::Cell;

/// How a path is found. Displays as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Algorithm {
    /// The fastest that is exact: the navigator's index once it is prepared, or else jump points.
    #[default]
    Auto,
    /// A strategy of the general search, a cell at a time.
    Strategy(Strategy),
    /// Jump point search.
    Jps,
    /// The navigator's index, which must have been prepared.
    Navigator,
}

impl Algorithm {
    /// Every algorithm but `Auto`, with these values for the two strategies that take one.
    pub fn all(depth: u32, weight: f64) -> impl Iterator<Item = Algorithm> {
        let strategies = Strategy::all(depth, weight).map(Algorithm::Strategy);
        strategies.into_iter().chain([Algorithm::Jps, Algorithm::Navigator])
    }

    /// The algorithm that displays as `name`, with these values if it takes one.
    pub fn named(name: &str, depth: u32, weight: f64) -> Option<Algorithm> {
        Self::all(depth, weight).chain([Algorithm::Auto]).find(|known| known.name() == name)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::Strategy(strategy) => strategy.into(),
            Algorithm::Jps => "jps",
            Algorithm::Navigator => "navigator",
        }
    }
}

impl From<Strategy> for Algorithm {
    fn from(strategy: Strategy) -> Algorithm {
        Algorithm::Strategy(strategy)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A request for a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// How to find the way.
    pub algorithm: Algorithm,
    /// What a search may spend before it is `Stopped`.
    pub budget: Budget,
}

impl Query {
    /// The shortest path between two cells, by the fastest means.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Query {
        let (from, to) = (from.into(), to.into());
        Query { from, to, algorithm: Algorithm::Auto, budget: Budget::UNLIMITED }
    }

    /// The same, by this algorithm or strategy.
    #[must_use]
    pub fn algorithm(self, algorithm: impl Into<Algorithm>) -> Query {
        Query { algorithm: algorithm.into(), ..self }
    }

    /// The same, under this budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Query {
        Query { budget, ..self }
    }
}
