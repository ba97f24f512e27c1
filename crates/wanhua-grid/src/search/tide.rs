//! A path over terrain, by a flood from the goals that leans towards the start.
//!
//! On terrain A*'s heuristic must assume the cheapest ground, so it meets a great many cells. A flood
//! meets a few more, at far less cost for each.

use wanhua_search::{Counts, Limit, Status};

use crate::cpu::accelerated;
use crate::flood::Flood;
use crate::ground::Ground;
use crate::length::Pace;
use crate::path::extend_way;
use crate::work::Patience;
use crate::{Cell, GridError, Path};

/// The memory of such floods.
#[derive(Default)]
pub(super) struct Tide {
    flood: Flood,
    /// The cells of the waves that have passed.
    passed: Vec<u32>,
    waypoints: Vec<Cell>,
}

impl Tide {
    /// For ground with no links. `counts` is the work done before.
    pub(super) fn find(
        &mut self,
        ground: &Ground<'_>,
        from: Cell,
        goals: &[Cell],
        mut counts: Counts,
        patience: &mut Patience<'_>,
    ) -> Result<Path, GridError> {
        let Tide { flood, passed, waypoints } = self;
        flood.drain(passed);
        passed.clear();

        // The lead is seven eighths of A*'s heuristic, so every move adds the last eighth to a key.
        let least = ground.least_pace();
        let straight = least.straight / 8 * 7;
        let pace = Pace { straight, diagonal: (least.diagonal / 8 * 7).min(2 * straight) };
        let lead = |cell: Cell| pace.across(cell.x.abs_diff(from.x), cell.y.abs_diff(from.y));
        flood.begin(ground, least.straight / 8);
        goals.iter().for_each(|&goal| flood.add_source(goal, 0, lead(goal)));
        let has_ended = accelerated(
            #[inline(always)]
            || {
                while !flood.has_settled(from) && flood.next_wave() {
                    let gained = flood.spread(ground, lead).inspect_err(|_| passed.clear())?;
                    counts.generated += gained as u64;
                    counts.expanded += flood.cells.len() as u64;
                    passed.extend_from_slice(&flood.cells);
                    if !patience.lasts(flood.cells.len()) {
                        return Ok(false);
                    }
                }
                Ok::<bool, GridError>(true)
            },
        )?;
        if !has_ended {
            return Ok(Path::none(Status::Stopped(Limit::Time), counts));
        }

        let length = flood.ways.length(from);
        waypoints.clear();
        std::iter::successors(Some(from), |&cell| flood.ways.next(cell))
            .for_each(|cell| extend_way(waypoints, cell));
        Ok(length.map_or(Path::none(Status::Unreachable, counts), |length| {
            Path::new(Status::Found, length, waypoints.clone(), counts)
        }))
    }
}
