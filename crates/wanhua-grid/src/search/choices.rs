//! A heuristic and a tie rule of the user's choice, to show what they do to a search.

use std::f64::consts::SQRT_2;

use strum::{Display, EnumString, VariantNames};
use wanhua_search::{Problem, Promise, Strategy, Ties};

use super::domain::Domain;
use super::general::General;
use super::problem::{GridProblem, Neighbours};
use super::store::State;
use crate::Moves;
use crate::map::length::Length;

/// A distance to the nearest goal that takes no account of walls or links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Metric {
    /// Columns plus rows.
    Manhattan,
    /// By diagonal steps of √2, and then straight ones.
    Octile,
    /// In a straight line.
    Euclidean,
    /// The greater of columns and rows.
    Chebyshev,
    /// Always 0.
    Zero,
}

/// What a strategy uses in place of its own heuristic and tie rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// The heuristic, which is scaled by the cost of the cheapest ground.
    pub heuristic: Option<Metric>,
    /// The tie rule. By name means by `x`, and then by `y`.
    pub ties: Option<Ties>,
}

impl Choices {
    #[inline]
    pub(crate) fn are_given(self) -> bool {
        self != Choices::default()
    }

    /// What is left of a strategy's promise.
    pub(super) fn promise(self, strategy: Strategy, domain: &General<'_>) -> Promise {
        let is_admissible = self.heuristic.is_none_or(|distance| distance.is_admissible(domain));
        match strategy.promise() {
            Promise::Shortest | Promise::Within(_) if strategy.is_informed() && !is_admissible => {
                Promise::Unchecked
            }
            promise => promise,
        }
    }
}

impl Metric {
    fn across(self, domain: &General<'_>, columns: u32, rows: u32) -> Length {
        let pace = domain.view.profile.least_pace();
        let (x, y) = (Length::from(columns), Length::from(rows));
        match self {
            Metric::Manhattan => (x + y) * pace.straight,
            Metric::Octile => {
                x.abs_diff(y) * pace.straight + x.min(y) * (pace.straight as f64 * SQRT_2) as Length
            }
            Metric::Euclidean => (((x * x + y * y) as f64).sqrt() * pace.straight as f64) as Length,
            Metric::Chebyshev => x.max(y) * pace.straight,
            Metric::Zero => 0,
        }
    }

    /// A distance is admissible if it makes no single step look too long.
    fn is_admissible(self, domain: &General<'_>) -> bool {
        let pace = domain.view.profile.least_pace();
        let diagonal =
            if domain.rule().moves == Moves::Four { 2 * pace.straight } else { pace.diagonal };
        self == Metric::Zero
            || domain.view.map().links.is_empty() && self.across(domain, 1, 1) <= diagonal
    }
}

/// A query for the general search, under those choices.
pub(super) struct Chosen<'a> {
    pub(super) domain: General<'a>,
    pub(super) heuristic: Option<Metric>,
}

impl Problem for Chosen<'_> {
    type State = State;
    type Cost = Length;

    fn start(&self) -> State {
        State::without_arrival(self.domain.start())
    }

    #[inline(always)]
    fn successors(&self, state: &State, mut visit: impl FnMut(State, Length)) {
        let General { view, turn, .. } = self.domain;
        GridProblem::<_, Neighbours>::new(self.domain).successors(state, |next, length| {
            if turn == 0 || next.has_no_arrival() {
                return if turn == 0 || next.cell != state.cell {
                    visit(next, length)
                };
            }
            let heading = 1 + view.map().rule.heading(state.cell, next.arrival).index() as u8;
            let is_straight = state.heading == 0 || state.heading == heading;
            // Waypoints cannot show a path that turns straight back, and no shortest path does.
            if state.heading == 0 || state.heading.abs_diff(heading) != 4 {
                visit(
                    State { heading, ..next },
                    length.saturating_add(if is_straight { 0 } else { turn }),
                );
            }
        });
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        self.domain.is_goal(state.cell)
    }

    #[inline(always)]
    fn heuristic(&self, &State { cell, .. }: &State) -> Length {
        let Some(distance) = self.heuristic else { return self.domain.heuristic(cell) };
        let goals = self.domain.goals.members().iter();
        let each = goals.map(|goal| {
            distance.across(&self.domain, goal.x.abs_diff(cell.x), goal.y.abs_diff(cell.y))
        });
        each.min().unwrap_or(0)
    }

    fn name_rank(&self, state: &State) -> u64 {
        (state.cell.x as u64) << 32 | state.cell.y as u64
    }
}
