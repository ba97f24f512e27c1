//! A consistent heuristic for any goals, terrain and links.
//!
//! A *target* is a rectangle from which the goal is at least so far. The heuristic is the least, over
//! all targets, of that plus the walk to the rectangle at the cheapest pace on the map.

use smallvec::SmallVec;

use crate::bytes::{Decode, Encode};
use crate::map::lattice::half_steps;
use crate::map::length::{Length, Pace};
use crate::map::links::Link;
use crate::map::rectangle::Rectangle;
use crate::profile::View;
use crate::{Cell, Lattice};

/// The nearest goals are targets of their own, and the rest share one, to keep the heuristic cheap.
const MOST_GOALS: usize = 12;

/// More links than this share one target.
const MOST_LINKS: usize = 32;

#[derive(Clone, Copy, Encode, Decode)]
struct Target {
    area: Rectangle,
    beyond: Length,
}

/// The goals that are not targets of their own.
#[derive(Clone, Copy, Encode, Decode)]
struct FarGoals {
    area: Rectangle,
    start: Cell,
    /// None is nearer to the start.
    distance: Length,
}

#[derive(Clone, Default, Encode, Decode)]
pub(crate) struct Heuristic {
    targets: Vec<Target>,
    far_goals: Option<FarGoals>,
    pace: Pace,
    lattice: Lattice,
    /// The first target, in half cells of hexagons.
    first_in_halves: Rectangle,
    #[borsh(skip)]
    by_distance: Vec<(Length, Cell)>,
}

impl Heuristic {
    pub(crate) fn set(&mut self, view: &View<'_>, start: Cell, goals: &[Cell]) {
        (self.pace, self.lattice, self.far_goals) =
            (view.profile.least_pace(), view.map().lattice(), None);
        self.targets.clear();
        self.add_goals(start, goals);
        if !goals.is_empty() {
            self.first_in_halves = self.lattice.in_halves(self.targets[0].area);
            self.add_links(view);
        }
    }

    fn add_goals(&mut self, start: Cell, goals: &[Cell]) {
        let target = |goal: Cell| Target { area: goal.into(), beyond: 0 };
        if goals.len() <= MOST_GOALS {
            return self.targets.extend(goals.iter().copied().map(target));
        }
        let (pace, lattice, all) = (self.pace, self.lattice, &mut self.by_distance);
        all.clear();
        all.extend(goals.iter().map(|&goal| (lattice.walk(pace, start.into(), goal.into()), goal)));
        let distance = all.select_nth_unstable(MOST_GOALS).1.0;
        let (near, far) = all.split_at(MOST_GOALS);
        self.targets.extend(near.iter().map(|&(_, goal)| target(goal)));
        let area = Rectangle::round(far.iter().map(|&(_, goal)| goal));
        self.far_goals = area.map(|area| FarGoals { area, start, distance });
    }

    fn add_links(&mut self, view: &View<'_>) {
        let links = &view.map().links;
        let Some(extent) = links.extent() else { return };
        if links.len() > MOST_LINKS {
            let far = self.far_goals.map(|far| far.area);
            let goals = self.targets.iter().map(|target| target.area).chain(far);
            let last_walk = goals.map(|goal| self.walk(extent.ends, goal)).min().unwrap_or(0);
            return self
                .targets
                .push(Target { area: extent.starts, beyond: extent.least_length + last_walk });
        }
        // Dijkstra's algorithm over the links, since one may lead to another.
        let usable = links.all().filter(|link| view.is_free(link.from) && view.is_free(link.to));
        let through = |link: Link| (self.estimate(link.to).saturating_add(link.length), link);
        let mut left: SmallVec<[_; MOST_LINKS]> = usable.map(through).collect();
        while let Some(best) = (0..left.len()).min_by_key(|&place| left[place].0) {
            let (beyond, link) = left.swap_remove(best);
            if beyond < self.estimate(link.from) {
                let target = Target { area: link.from.into(), beyond };
                for (known, other) in &mut left {
                    *known = self.by(&target, other.to).saturating_add(other.length).min(*known);
                }
                self.targets.push(target);
            }
        }
    }

    #[inline(always)]
    fn by(&self, target: &Target, cell: Cell) -> Length {
        self.walk(target.area, cell.into()).saturating_add(target.beyond)
    }

    #[inline(always)]
    pub(crate) fn estimate(&self, cell: Cell) -> Length {
        let near = match &self.targets[..] {
            [only] if self.lattice.is_hexagonal() => {
                let halves = half_steps(self.first_in_halves, self.lattice.half_cell(cell).into());
                return ((Length::from(halves) * self.pace.straight) >> 1)
                    .saturating_add(only.beyond);
            }
            [only] => return self.by(only, cell),
            all => all.iter().map(|target| self.by(target, cell)).min().unwrap_or(0),
        };
        self.far_goals.map_or(near, |FarGoals { area, start, distance }| {
            let left = distance.saturating_sub(self.walk(start.into(), cell.into()));
            near.min(left.max(self.walk(area, cell.into())))
        })
    }

    #[inline(always)]
    fn walk(&self, from: Rectangle, to: Rectangle) -> Length {
        self.lattice.walk(self.pace, from, to)
    }
}
