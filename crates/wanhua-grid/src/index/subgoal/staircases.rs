//! With four moves a path follows a slanted wall as a staircase. Where the L beside it is clear, which
//! two reads of the walls tell, that is as short.

use crate::Cell;
use crate::map::cell::Direction;
use crate::map::walls::{WallBits, Walls};
use crate::search::path::extend_path;

/// In a maze nothing is gained, so it stops once it has failed so much more often than it has gained.
const MOST_MISSES: i32 = 8;

/// The first two waypoints stay, as a query for those alone gives them.
pub(super) fn join_staircases(walls: &Walls, path: &mut Vec<Cell>, scratch: &mut Vec<Cell>) {
    let (mut first, mut misses) = (2, 0);
    scratch.clear();
    scratch.extend(path.iter().take(first + 1));
    while first + 3 < path.len() && misses < MOST_MISSES {
        let heading = |leg: usize| path[leg].heading(path[leg + 1]);
        let last = (first + 2..path.len() - 1)
            .find(|&leg| heading(leg) != heading(leg - 2))
            .unwrap_or(path.len() - 1);
        // The last leg of a run may begin the next.
        let end = if last - first < 3 { last - 1 } else { last };
        join(walls, &path[first..=end], scratch, &mut misses);
        first = end;
    }
    if first > 2 {
        extend_path(scratch, *path.get(first + 1).unwrap_or(&path[first]));
        scratch.extend(path.iter().skip(first + 2));
        std::mem::swap(path, scratch);
    }
}

fn join(walls: &Walls, run: &[Cell], new: &mut Vec<Cell>, misses: &mut i32) {
    let (legs, from, to) = (run.len() - 1, run[0], run[run.len() - 1]);
    if legs < 3 {
        return run[1..].iter().for_each(|&cell| extend_path(new, cell));
    }
    let is_clear = |from: Cell, to: Cell| {
        Direction::between(from, to)
            .is_none_or(|(ahead, steps)| walls.run(from, ahead, steps) >= steps)
    };
    // The one that keeps the path's heading comes first.
    let mut bends = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    bends.swap(0, usize::from(new[new.len() - 2].y == from.y));
    if let Some(bend) = bends.into_iter().find(|&bend| is_clear(from, bend) && is_clear(bend, to)) {
        *misses -= legs as i32;
        return [bend, to].into_iter().for_each(|cell| extend_path(new, cell));
    }
    *misses += 1;
    let middle = (legs / 2).max(3).min(legs - 1);
    join(walls, &run[..=middle], new, misses);
    join(walls, &run[middle..], new, misses);
}
