//! A path over terrain, by a flood from the goals that leans towards the start.
//!
//! On terrain A*'s heuristic must assume the cheapest ground, so it meets a great many cells. A flood
//! meets a few more, at far less cost for each.

use wanhua_search::{Counts, Limit, Status};

use super::enclosure::{Enclosure, Side};
use super::flood::Flood;
use super::path::extend_path;
use super::straighten::straighten;
use super::{Engine, Plan};
use crate::cpu::accelerated;
use crate::map::lattice::half_steps;
use crate::map::length::Pace;
use crate::profile::Profile;
use crate::work::Work;
use crate::{Cell, GridError, Path};

/// How many cells the flood takes for each that the start's enclosure does.
const CELLS_FOR_ONE_ENCLOSED: u64 = 64;

#[derive(Clone, Default)]
pub(super) struct FloodSearch {
    flood: Flood,
    /// The cells of the waves that have passed.
    passed: Vec<u32>,
    waypoints: Vec<Cell>,
}

impl FloodSearch {
    /// For a map with no links. `counts` is the work done before.
    pub(super) fn find(
        &mut self,
        profile: Profile<'_>,
        plan: &Plan,
        enclosure: &mut Enclosure,
        mut counts: Counts,
        work: &mut Work<'_>,
    ) -> Result<Path, GridError> {
        let FloodSearch { flood, passed, waypoints } = self;
        let (view, from, goals) = (&plan.view(profile), plan.from, &plan.ends.goals[..]);
        flood.drain(passed);
        passed.clear();
        enclosure.reset(Side::Start);
        enclosure.add(view, &[from]);

        // The lead is some eighths of A*'s heuristic, so every move adds the other eighths to a key. A
        // weaker lead makes wider waves, and loses little in corridors or over much costly ground.
        let has_choice = 5 * counts.generated >= 8 * counts.expanded;
        let is_mostly_plain = profile.costs().uneven() < profile.map.walls.cell_count() / 8;
        let eighths = if has_choice && is_mostly_plain { 7 } else { 6 };
        let least = profile.least_pace();
        let straight = least.straight / 8 * eighths;
        let pace = Pace { straight, diagonal: (least.diagonal / 8 * eighths).min(2 * straight) };
        let lattice = profile.map.lattice();
        let start = lattice.half_cell(from);
        let on_squares = |cell: Cell| pace.across(cell.x.abs_diff(from.x), cell.y.abs_diff(from.y));
        let on_hexagons = |cell: Cell| {
            u64::from(half_steps(start.into(), lattice.half_cell(cell).into()) / 2) * straight
        };
        let lead = |cell: Cell| lattice.walk(pace, cell.into(), from.into());
        flood.begin(view, least.straight / 8 * (8 - eighths))?;
        goals.iter().for_each(|&goal| flood.add_source(goal, 0, lead(goal)));
        let mut next_look = if plan.checks_enclosure { 0 } else { u64::MAX };
        let stop = accelerated(
            #[inline(always)]
            || {
                while !flood.has_settled(from) && flood.next_wave(plan.longest) {
                    let gained = flood.relax_wave(view).inspect_err(|_| passed.clear())?;
                    if lattice.is_hexagonal() {
                        flood.queue_gains(gained, on_hexagons);
                    } else {
                        flood.queue_gains(gained, on_squares);
                    }
                    counts.generated += gained as u64;
                    counts.expanded += flood.cells.len() as u64;
                    passed.extend_from_slice(&flood.cells);
                    work.spend(flood.cells.len());
                    if work.is_spent() {
                        return Ok(Some(Status::Stopped(Limit::Time)));
                    } else if counts.expanded >= next_look {
                        let cells = (counts.expanded / CELLS_FOR_ONE_ENCLOSED) as usize;
                        if enclosure.is_shut_in(view, goals, cells) {
                            return Ok(Some(Status::Unreachable));
                        }
                        next_look = counts.expanded + counts.expanded / 4;
                    }
                }
                Ok::<_, GridError>(None)
            },
        )?;
        let is_too_costly =
            flood.tree.length(from).map_or(flood.is_spreading(), |length| length > plan.longest);
        let stop = stop.or(is_too_costly.then_some(Status::Stopped(Limit::Cost)));
        let mut path = Path::none(stop.unwrap_or(Status::Unreachable), counts);
        if let (None, Some(length)) = (stop, flood.tree.length(from)) {
            waypoints.clear();
            std::iter::successors(Some(from), |&cell| flood.tree.next(cell))
                .for_each(|cell| extend_path(waypoints, cell));
            path = Path::new(Status::Found, length, waypoints.clone(), counts);
            straighten(view, &mut path);
            plan.follow_line(view, &mut path);
        }
        Ok(Path { engine: Engine::Flood, ..path })
    }
}
