//! What to find, and how.

use std::fmt;

use wanhua_search::{Budget, Strategy};

use crate::bytes::{self, Decode, Encode};
use crate::map::Map;
use crate::map::costs::check_cost;
use crate::map::length::{self, Length};
use crate::search::Choices;
use crate::search::ends::Cells;
use crate::{Cell, GridError, Unit};

/// How a path is found. Displays as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub enum Algorithm {
    /// The fastest that is exact: the unit's index once it is prepared, or else a search.
    #[default]
    Auto,
    /// A strategy of the general search, a cell at a time.
    Strategy(Strategy),
    /// Jump point search.
    Jps,
    /// The unit's index, which must have been prepared. It may still give way to a search.
    Navigator,
}

impl Algorithm {
    /// Every algorithm but `Auto`, with these values for the two strategies that take one.
    /// Bidirectional search, beam search and RBFS are not offered on maps.
    pub fn all(depth: u32, weight: f64) -> impl Iterator<Item = Algorithm> {
        let is_offered = |strategy: &Strategy| {
            !matches!(strategy, Strategy::Bidirectional | Strategy::Beam { .. } | Strategy::Rbfs)
        };
        let strategies = Strategy::all(depth, weight).into_iter().filter(is_offered);
        strategies.map(Algorithm::Strategy).chain([Algorithm::Jps, Algorithm::Navigator])
    }

    /// The algorithm that displays as `name`, with these values if it takes one.
    pub fn named(name: &str, depth: u32, weight: f64) -> Option<Algorithm> {
        let strategy = Strategy::named(name, depth, weight).map(Algorithm::Strategy);
        Self::all(depth, weight)
            .chain([Algorithm::Auto])
            .find(|&known| known.name() == name || Some(known) == strategy)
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
///
/// Every option combines with every other. An algorithm that is named, and cannot serve an option,
/// refuses it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// How to find the path.
    pub algorithm: Algorithm,
    /// What a search may spend before it is `Stopped`. An answer from the index spends nothing, but
    /// on terrain or round avoided cells the index gives way to a search once it has expanded both
    /// that many nodes and 2,048.
    pub budget: Budget,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(crate) goals: Cells,
    pub(crate) within: f64,
    pub(crate) partial: bool,
    pub(crate) beside: bool,
    pub(crate) in_sight: bool,
    pub(crate) follow_line: bool,
    pub(crate) turn_cost: f64,
    pub(crate) max_cost: f64,
    pub(crate) unit: Unit,
    #[borsh(skip)]
    choices: Choices,
}

/// What [`Query::further_rules`] tells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the query's method of the same name")]
pub struct FurtherRules {
    pub turn_cost: f64,
    pub max_cost: f64,
    pub beside: bool,
    pub in_sight: bool,
    pub follow_line: bool,
}

impl Query {
    /// The shortest path between two cells, by the fastest means.
    #[inline]
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Query {
        Query::to_goals(from.into(), Cells::from_buf_and_len([to.into(); 2], 1))
    }

    /// The shortest path to whichever of these goals is cheapest to reach.
    pub fn nearest(
        from: impl Into<Cell>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Query {
        Query::to_goals(from.into(), goals.into_iter().map(Into::into).collect())
    }

    #[inline]
    fn to_goals(from: Cell, goals: Cells) -> Query {
        let (algorithm, budget) = (Algorithm::Auto, Budget::UNLIMITED);
        Query {
            from,
            algorithm,
            budget,
            goals,
            within: 0.0,
            partial: false,
            beside: false,
            in_sight: false,
            follow_line: false,
            turn_cost: 0.0,
            max_cost: f64::INFINITY,
            unit: Unit::new(),
            choices: Choices::default(),
        }
    }

    /// The same, between two other cells.
    #[must_use]
    pub fn between(&self, from: Cell, to: Cell) -> Query {
        Query { from, goals: Cells::from_slice(&[to]), unit: self.unit.clone(), ..*self }
    }

    /// The goals.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Its `within`, its `partial` and its unit.
    pub fn rules(&self) -> (f64, bool, &Unit) {
        (self.within, self.partial, &self.unit)
    }

    /// Its other options.
    pub fn further_rules(&self) -> FurtherRules {
        let Query { turn_cost, max_cost, beside, in_sight, follow_line, .. } = *self;
        FurtherRules { turn_cost, max_cost, beside, in_sight, follow_line }
    }

    /// The same, ending on any cell at most this far from a goal in a straight line, walls or no.
    /// A big unit measures from its nearest cell, and on hexagons it counts steps.
    #[must_use]
    pub fn within(self, within: f64) -> Query {
        Query { within, ..self }
    }

    /// The same, but if no goal can be reached, ending `Partial` on the reachable cell nearest to
    /// any goal in a straight line, the cheapest among equals. If its budget or its `max_cost` stops
    /// it, it gives the path to the nearest cell that it has met.
    #[must_use]
    pub fn partial(self, partial: bool) -> Query {
        Query { partial, ..self }
    }

    /// The same, ending on a cell that is no goal, from which one legal step would enter a goal if the
    /// goals were free. A big unit covers no goal there, and would cover one after the step.
    #[must_use]
    pub fn beside(self, beside: bool) -> Query {
        Query { beside, ..self }
    }

    /// The same, ending only where no wall or thin wall hides the goal. Its own cell hides nothing.
    #[must_use]
    pub fn in_sight(self, in_sight: bool) -> Query {
        Query { in_sight, ..self }
    }

    /// The same, taking of equally short paths one that keeps near its smoothed line. With a
    /// `turn_cost` that changes nothing, as no path with more turns is as short.
    #[must_use]
    pub fn follow_line(self, follow_line: bool) -> Query {
        Query { follow_line, ..self }
    }

    /// The same, paying so much more for each change of direction, but none next to a link.
    #[must_use]
    pub fn turn_cost(self, turn_cost: f64) -> Query {
        Query { turn_cost, ..self }
    }

    /// The same, but `Stopped(Limit::Cost)` if no path is this cheap, unless it is seen on the way that
    /// there is none at all.
    #[must_use]
    pub fn max_cost(self, max_cost: f64) -> Query {
        Query { max_cost, ..self }
    }

    #[inline]
    pub(crate) fn follows_line(&self) -> bool {
        self.follow_line && self.turn_cost == 0.0
    }

    #[inline]
    pub(crate) fn turn_length(&self) -> Length {
        length::of_cost(self.turn_cost)
    }

    /// `Length::MAX` if it has no `max_cost`.
    #[inline]
    pub(crate) fn longest(&self) -> Length {
        length::of_cost(self.max_cost + length::SLACK)
    }

    #[inline]
    pub(crate) fn ends_on_goals(&self) -> bool {
        self.within == 0.0 && !self.beside
    }

    /// Whether an edit can change the places at which it has arrived.
    pub(crate) fn has_moving_ends(&self) -> bool {
        self.beside || self.in_sight
    }

    /// The same, for this unit.
    #[must_use]
    pub fn unit(self, unit: Unit) -> Query {
        Query { unit, ..self }
    }

    /// The start and the goals.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        [self.from].into_iter().chain(self.goals.iter().copied())
    }

    /// Whether it asks for a path between two cells, with no rule but those of its unit's class.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.goals.len() == 1
            && self.ends_on_goals()
            && !self.partial
            && !self.follow_line
            && self.max_cost == f64::INFINITY
            && !self.unit.has_overlay()
    }

    /// Refuses cells that are not on this map, and options that are out of range.
    #[inline]
    pub(crate) fn check_on(&self, map: &Map) -> Result<(), GridError> {
        if self.goals.is_empty() {
            return Err(GridError::NoGoal);
        }
        GridError::check_not_negative("`within`", self.within)?;
        GridError::check_not_negative("`max_cost`", self.max_cost)?;
        if self.turn_cost != 0.0 {
            check_cost(self.turn_cost).or(Err(GridError::TurnCost(self.turn_cost)))?;
        }
        self.cells().try_for_each(|cell| map.check(cell).map(drop))?;
        self.unit.check(map)
    }

    /// The same, by this algorithm or strategy.
    #[must_use]
    pub fn algorithm(self, algorithm: impl Into<Algorithm>) -> Query {
        Query { algorithm: algorithm.into(), choices: Choices::default(), ..self }
    }

    /// The same, by a strategy with this heuristic and these ties. Such a search is not sliced.
    #[must_use]
    pub fn strategy_with(self, strategy: Strategy, choices: Choices) -> Query {
        Query { algorithm: strategy.into(), choices, ..self }
    }

    #[inline]
    pub(crate) fn choices(&self) -> Choices {
        if matches!(self.algorithm, Algorithm::Strategy(_)) {
            self.choices
        } else {
            Choices::default()
        }
    }

    /// The same, under this budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Query {
        Query { budget, ..self }
    }
}
