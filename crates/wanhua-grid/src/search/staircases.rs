//! With four moves, or on hexagons, a shortest path often takes two headings by turns. On even ground
//! each L beside such a staircase is as short, if it is clear.

use crate::Cell;
use crate::search::path::{extend_by_waypoints, extend_path};

/// In a maze nothing is gained, so it stops once it has failed so much more often than it has gained.
const MOST_MISSES: i32 = 8;

/// It takes waypoints in coordinates where each heading is one offset.
pub(crate) struct Staircases<'a> {
    /// Where one of the two Ls from a cell to another turns.
    pub(crate) bend: fn(Cell, Cell) -> Cell,
    pub(crate) is_clear: &'a dyn Fn(Cell, Cell) -> bool,
}

impl Staircases<'_> {
    /// Writes a path to `new`, with its staircases from the waypoint `first` on joined.
    pub(crate) fn join(&self, path: &[Cell], mut first: usize, new: &mut Vec<Cell>) {
        let (mut misses, heading) = (0, |leg: usize| path[leg].heading(path[leg + 1]));
        new.extend(path.iter().take(first + 1));
        while first + 3 < path.len() && misses < MOST_MISSES {
            let last = (first + 2..path.len() - 1).find(|&leg| heading(leg) != heading(leg - 2));
            let last = last.unwrap_or(path.len() - 1);
            // The last leg of a short run may begin the next.
            let end = if last - first < 3 { last - 1 } else { last };
            self.join_run(&path[first..=end], new, &mut misses);
            first = end;
        }
        extend_by_waypoints(new, path.get(first + 1..).unwrap_or_default());
    }

    fn join_run(&self, run: &[Cell], new: &mut Vec<Cell>, misses: &mut i32) {
        let (legs, from, to) = (run.len() - 1, run[0], run[run.len() - 1]);
        if legs < 3 {
            return run[1..].iter().for_each(|&cell| extend_path(new, cell));
        }
        // The one that keeps the path's heading comes first.
        let mut bends = [(self.bend)(from, to), (self.bend)(to, from)];
        let before = new[new.len().saturating_sub(2)];
        if before.heading(from) == from.heading(bends[1]) {
            bends.reverse();
        }
        let is_clear = |&bend: &Cell| (self.is_clear)(from, bend) && (self.is_clear)(bend, to);
        if let Some(bend) = bends.into_iter().find(is_clear) {
            *misses -= legs as i32;
            return [bend, to].into_iter().for_each(|cell| extend_path(new, cell));
        }
        *misses += 1;
        let middle = (legs / 2).max(3).min(legs - 1);
        self.join_run(&run[..=middle], new, misses);
        self.join_run(&run[middle..], new, misses);
    }
}
