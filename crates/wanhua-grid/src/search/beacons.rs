//! A consistent heuristic for any goals, terrain and links.
//!
//! A *beacon* is a box of cells from which the goal is at least so far. The heuristic is the least,
//! over all beacons, of that plus the way to the box at the cheapest pace on the map.

use crate::Cell;
use crate::ground::Ground;
use crate::length::{Length, Pace};
use crate::links::Link;

/// More goals or links than this share boxes, so that the heuristic stays cheap.
const MOST_BEACONS: usize = 12;

#[derive(Clone, Copy)]
struct Beacon {
    low: Cell,
    high: Cell,
    beyond: Length,
}

impl Beacon {
    #[inline(always)]
    fn estimate(&self, cell: Cell, pace: Pace) -> Length {
        let dx = (self.low.x - cell.x).max(cell.x - self.high.x).max(0);
        let dy = (self.low.y - cell.y).max(cell.y - self.high.y).max(0);
        pace.across(dx as u32, dy as u32).saturating_add(self.beyond)
    }

    fn round(cells: impl Iterator<Item = Cell>, beyond: Length) -> Option<Beacon> {
        cells.map(|cell| Beacon { low: cell, high: cell, beyond }).reduce(|all, one| Beacon {
            low: Cell::new(all.low.x.min(one.low.x), all.low.y.min(one.low.y)),
            high: Cell::new(all.high.x.max(one.high.x), all.high.y.max(one.high.y)),
            beyond,
        })
    }
}

#[derive(Default)]
pub(super) struct Beacons {
    beacons: Vec<Beacon>,
    pace: Pace,
}

impl Beacons {
    pub(super) fn set(&mut self, ground: &Ground<'_>, goals: &[Cell], links: &[Link]) {
        self.pace = ground.least_pace();
        self.beacons.clear();
        let groups = goals.chunks(goals.len().div_ceil(MOST_BEACONS).max(1));
        self.beacons.extend(groups.filter_map(|group| Beacon::round(group.iter().copied(), 0)));
        if goals.is_empty() {
            return;
        }
        if links.len() > MOST_BEACONS {
            let beyond = links.iter().map(|link| self.through(link)).fold(Length::MAX, Length::min);
            return self.beacons.extend(Beacon::round(links.iter().map(|link| link.from), beyond));
        }
        // Dijkstra's algorithm over the links, since one may lead to another.
        let mut left: smallvec::SmallVec<[&Link; MOST_BEACONS]> = links.iter().collect();
        while let Some(best) = (0..left.len()).min_by_key(|&place| self.through(left[place])) {
            let link = left.swap_remove(best);
            if self.through(link) < self.estimate(link.from) {
                self.beacons.extend(Beacon::round([link.from].into_iter(), self.through(link)));
            }
        }
    }

    fn through(&self, link: &Link) -> Length {
        self.estimate(link.to).saturating_add(link.length)
    }

    #[inline(always)]
    pub(super) fn estimate(&self, cell: Cell) -> Length {
        match &self.beacons[..] {
            [only] => only.estimate(cell, self.pace),
            all => all.iter().map(|beacon| beacon.estimate(cell, self.pace)).min().unwrap_or(0),
        }
    }
}
