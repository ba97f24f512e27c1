//! A query, worked out for one profile.

use wanhua_search::Strategy;

use super::choices::Choices;
use super::domain::Plain;
use super::enclosure::Enclosure;
use super::ends::{Cells, Ends, Known};
use super::general::General;
use super::heuristic::Heuristic;
use super::smooth::follow_line;
use crate::bytes::{self, Decode, Encode};
use crate::map::cell_set::CellSet;
use crate::map::length::Length;
use crate::profile::{Overlay, Profile, View};
use crate::{Algorithm, Cell, GridError, Path, Query, Unit};

/// It holds no borrow, so that a search can outlast a frame, and keeps its memory for the next query.
#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Plan {
    pub(crate) from: Cell,
    pub(crate) ends: Ends,
    pub(super) is_partial: bool,
    pub(crate) follows_line: bool,
    /// Of a turn, and the most of a path.
    pub(crate) turn: Length,
    pub(crate) longest: Length,
    /// The goals as the query gave them, which a partial path comes near.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    pub(super) aims: Cells,
    /// Whether the search should look, now and then, whether its other end is shut in.
    pub(super) checks_enclosure: bool,
    /// A search under any is not sliced, so they are never written as bytes.
    #[borsh(skip)]
    pub(super) choices: Choices,
    overlay: Overlay,
    /// Whether the search is of a [`Plain`] domain. If so, the fields below are left as they were.
    is_plain: bool,
    goals: CellSet,
    heuristic: Heuristic,
}

impl Plan {
    /// For a query that has been checked.
    #[inline]
    pub(super) fn set(
        &mut self,
        profile: Profile<'_>,
        known: Option<Known<'_>>,
        query: &Query,
        enclosure: &mut Enclosure,
        most_enclosed: usize,
    ) -> Result<(), GridError> {
        (self.from, self.is_partial) = (query.from, query.partial);
        (self.choices, self.turn, self.longest) =
            (query.choices(), query.turn_length(), query.longest());
        self.follows_line = query.follows_line();
        if query.partial {
            self.aims = Cells::from_slice(&query.goals);
        }
        self.overlay.set(&profile, &query.unit, query.cells());
        self.ends = Ends::of(&self.view(profile), known, query, enclosure, most_enclosed)?;
        // A named algorithm is shown as it is, and with no components the caller has another plan.
        self.checks_enclosure =
            !self.ends.are_reachable && query.algorithm == Algorithm::Auto && known.is_some();
        Ok(())
    }

    /// Plans to spread from a cell with no goal.
    pub(super) fn set_aimless(&mut self, profile: Profile<'_>, from: Cell, unit: &Unit) {
        (self.from, self.ends, self.choices) = (from, Ends::default(), Choices::default());
        (self.turn, self.longest, self.follows_line) = (0, Length::MAX, false);
        self.overlay.set(&profile, unit, [from].into_iter());
        self.aim(profile, false);
    }

    /// Works out what only a search needs.
    #[inline]
    pub(super) fn aim(&mut self, profile: Profile<'_>, may_be_plain: bool) {
        let (view, goals) = (self.overlay.on(profile), &self.ends.goals);
        self.is_plain = may_be_plain
            && goals.len() == 1
            && !self.is_partial
            && self.turn == 0
            && view.plain_walls().is_some();
        if !self.is_plain {
            self.goals.clear();
            goals.iter().for_each(|&goal| _ = self.goals.insert(&profile.map.walls, goal));
            self.heuristic.set(&view, self.from, self.goals.members());
        }
    }

    /// Whether a strategy can run over the flat store, and not over a hash table.
    pub(super) fn is_tuned_for(&self, strategy: Strategy) -> bool {
        !self.choices.are_given()
            && match strategy {
                Strategy::Astar => true,
                Strategy::Bfs | Strategy::Dijkstra => self.turn == 0 && self.longest == Length::MAX,
                _ => false,
            }
    }

    /// If the query asks for that.
    #[inline]
    pub(crate) fn follow_line(&self, view: &View<'_>, path: &mut Path) {
        if self.follows_line {
            follow_line(view, path);
        }
    }

    #[inline]
    pub(crate) fn view<'a>(&'a self, profile: Profile<'a>) -> View<'a> {
        self.overlay.on(profile)
    }

    #[inline]
    pub(super) fn plain<'a>(&self, profile: Profile<'a>) -> Option<Plain<'a>> {
        let walls = profile.plain_walls().filter(|_| self.is_plain)?;
        Some(Plain::new(walls, profile.map.rule, self.from, self.ends.goals[0]))
    }

    pub(super) fn general<'a>(&'a self, profile: Profile<'a>) -> General<'a> {
        let (view, Plan { from, goals, heuristic, .. }) = (self.view(profile), self);
        General {
            view,
            stored: view.stored(),
            from: *from,
            goals,
            heuristic,
            turn: self.turn,
            even_pace: view.even_pace(),
        }
    }
}
