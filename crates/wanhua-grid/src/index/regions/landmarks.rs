//! Landmarks, which give A* on the gates a heuristic that knows of walls, terrain and links.
//!
//! Each *lane* gives every gate a potential that no path raises by more than its length. Distances
//! from a landmark are such potentials. Costlier ground leaves that true, and cheaper ground is mended
//! by lowering potentials; queries do without a lane until then. Both blunt the bound, so a share of
//! each repair goes to renewing one lane after another.

use std::collections::BinaryHeap;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use wanhua_search::prefetch::prefetch_all;

use super::front::{Front, Item, SlotSet, cross};
use super::gates::GateId;
use super::tables::Tables;
use super::{EXACT, RegionId, lesser};
use crate::bytes::{self, Decode, Encode};
use crate::index::schedule::Schedule;
use crate::index::table::Table;
use crate::profile::{Profile, View};
use crate::work::Work;

pub(super) const LANES: usize = 32;

/// The potential of a gate that no landmark reaches.
const UNREACHED: f64 = EXACT / 2.0;

/// The gates that cross a region together differ by at most so many usual steps.
const STEPS_TOGETHER: f64 = 16.0;

/// For each lane, the potentials of a region's gates in short.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Summary {
    pub(super) mean: [f32; LANES],
    /// Rounded down.
    pub(super) least: [f32; LANES],
    /// The lanes that have the region in `unchecked`.
    unchecked: u32,
}

const UNREACHED_REGION: Summary =
    Summary { mean: [UNREACHED as f32; LANES], least: [UNREACHED as f32; LANES], unchecked: 0 };

#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Lane {
    pub(super) potentials: Table<f64>,
    /// The regions whose tables may be too short for the potentials.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    unchecked: Vec<RegionId>,
}

#[derive(Clone, Encode, Decode)]
pub(super) struct Landmarks {
    pub(super) lanes: [Lane; LANES],
    pub(super) summaries: Table<Summary>,
    /// The lane that is being mended or was last, and whether it still is.
    mending: (usize, bool),
    renewal: Option<Renewal>,
    /// For mending and for renewal.
    fronts: Box<[Front; 2]>,
    schedule: Schedule<LANES>,
}

/// It wipes the lane, ranks the regions by how remote they are, and then spreads from each in turn
/// that has yet to be reached. Edits may come at any point.
#[derive(Clone, Default, Encode, Decode)]
struct Renewal {
    wiped: usize,
    ranked: usize,
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    ranking: BinaryHeap<(u32, RegionId)>,
}

impl Landmarks {
    pub(super) fn new() -> Landmarks {
        let (lanes, summaries, fronts, schedule) = Default::default();
        Landmarks { lanes, summaries, mending: (0, false), renewal: None, fronts, schedule }
    }

    pub(super) fn reserve(&mut self, regions: usize, gates: usize) {
        self.summaries.reserve(regions);
        self.lanes.iter_mut().for_each(|lane| lane.potentials.reserve(gates));
    }

    pub(super) fn bytes(&self) -> usize {
        // Each region also has a place in both fronts, and perhaps in the ranking.
        LANES * self.lanes[0].potentials.bytes()
            + self.summaries.bytes()
            + 128 * self.summaries.len()
    }

    /// Whether queries may use a lane.
    #[inline]
    pub(super) fn is_sound(&self, lane: usize) -> bool {
        self.lanes[lane].unchecked.is_empty()
            && self.mending != (lane, true)
            && !self.is_renewing(lane)
    }

    #[inline]
    fn is_renewing(&self, lane: usize) -> bool {
        self.renewal.is_some() && lane == self.schedule.lane
    }

    pub(super) fn is_due(&self) -> bool {
        self.schedule.is_due() || self.lane_to_mend().is_some()
    }

    pub(super) fn add_gate(&mut self, gate: GateId) {
        for Lane { potentials, .. } in &mut self.lanes {
            potentials.grow((gate as usize + 1).saturating_sub(potentials.len()), 0.0);
            potentials[gate as usize] = UNREACHED;
        }
    }

    /// Takes in a region that has a new table.
    pub(super) fn notice(&mut self, region: RegionId) {
        let missing = (region as usize + 1).saturating_sub(self.summaries.len());
        self.summaries.grow(missing, UNREACHED_REGION);
        let summary = &mut self.summaries[region as usize];
        for (number, lane) in self.lanes.iter_mut().enumerate() {
            lane.unchecked.extend((summary.unchecked >> number & 1 == 0).then_some(region));
        }
        summary.unchecked = u32::MAX;
    }

    /// Sets aside work for renewal, after a repair that took `work` and filled so many of all regions.
    pub(super) fn earn(&mut self, work: usize, filled: usize, regions: usize) {
        if regions <= 4 {
            // So few are searched whole in no time.
        } else if 2 * filled > regions && filled > 16 || filled >= regions {
            self.schedule.owe_all();
        } else {
            // More regions take longer to renew.
            self.schedule.earn(work / 4 * if regions > 2048 { 3 } else { 2 });
        }
    }

    pub(super) fn lane_to_mend(&self) -> Option<usize> {
        // They take turns, so that edits which never stop starve none.
        let (last, is_under_way) = self.mending;
        let mut lanes = (0..LANES).map(|turn| (last + turn + usize::from(!is_under_way)) % LANES);
        lanes.find(|&lane| !self.is_sound(lane) && !self.is_renewing(lane))
    }

    pub(super) fn refine(&mut self, tables: &Tables, profile: &Profile<'_>, work: &mut Work<'_>) {
        if !self.is_due() {
            return;
        }
        self.fronts.iter_mut().for_each(|front| front.make_room(tables));
        let view = &View::from(*profile);
        dispatch!(Level::new(), simd => self.refine_with(simd, tables, view, work));
    }

    #[inline(always)]
    fn refine_with(
        &mut self,
        simd: impl Simd,
        tables: &Tables,
        view: &View<'_>,
        work: &mut Work<'_>,
    ) {
        while !work.is_spent() {
            let mended = self.lane_to_mend();
            if let Some(lane) = mended {
                self.mending = (lane, true);
            } else if !self.schedule.is_due() {
                return;
            }
            let lane = mended.unwrap_or(self.schedule.lane);
            let mut steps = if mended.is_some() { None } else { self.wipe_and_rank(tables) };
            if steps.is_none() {
                steps = self.spread(simd, tables, view, lane, usize::from(mended.is_none()));
            }
            let steps = match (steps, mended) {
                (Some(steps), _) => steps,
                (None, Some(_)) => {
                    self.mending = (lane, false);
                    self.fronts[0].clear();
                    1
                }
                (None, None) => self.add_landmark(tables),
            };
            work.spend(steps);
            if mended.is_none() {
                self.schedule.spend(steps);
            }
        }
    }

    /// Does a little of a renewal's wiping and ranking, if any is left.
    fn wipe_and_rank(&mut self, tables: &Tables) -> Option<usize> {
        let (lane, renewal) = (self.schedule.lane, self.renewal.get_or_insert_default());
        let potentials = &mut self.lanes[lane].potentials;
        if renewal.ranked == 0 && renewal.wiped < potentials.len() {
            let end = potentials.len().min(renewal.wiped + 1024);
            potentials[std::mem::replace(&mut renewal.wiped, end)..end].fill(UNREACHED);
            return Some(8);
        }
        let summary = self.summaries.get_mut(renewal.ranked)?;
        (summary.mean[lane], summary.least[lane]) = (UNREACHED as f32, 0.0);
        if !tables.gates_of(&tables.regions[renewal.ranked]).is_empty() {
            renewal
                .ranking
                .push((remoteness(summary.mean.into_iter()), renewal.ranked as RegionId));
        }
        renewal.ranked += 1;
        Some(1)
    }

    /// Seeds the lane that is renewed in the next region that it has not reached, or ends the renewal.
    fn add_landmark(&mut self, tables: &Tables) -> usize {
        let (lane, renewal) = (self.schedule.lane, self.renewal.get_or_insert_default());
        let Some((_, region)) = renewal.ranking.pop() else {
            self.fronts[1].clear();
            self.renewal = None;
            self.schedule.finish_lane();
            return LANES;
        };
        // A gate of only one region is in a pocket, whose landmark could blunt the lane by a link.
        let is_fit = |&&gate: &&GateId| {
            self.lanes[lane].potentials[gate as usize] == UNREACHED
                && tables.gates.slots[gate as usize].all().count() > 1
        };
        let gates = tables.gates_of(tables.region(region));
        let potentials =
            |gate: GateId| self.lanes.iter().map(move |lane| lane.potentials[gate as usize] as f32);
        let Some(&gate) =
            gates.iter().filter(is_fit).max_by_key(|&&gate| remoteness(potentials(gate)))
        else {
            return 1 + gates.len() / 32;
        };
        self.lanes[lane].potentials[gate as usize] = 0.0;
        self.fronts[1].offer_gate(tables, gate, 0.0);
        4 * gates.len()
    }

    /// Does one piece of lowering a lane's potentials, if any is left. Returns the work that it took.
    #[inline(always)]
    fn spread(
        &mut self,
        simd: impl Simd,
        tables: &Tables,
        view: &View<'_>,
        lane: usize,
        front: usize,
    ) -> Option<usize> {
        let (Lane { potentials, unchecked }, front) =
            (&mut self.lanes[lane], &mut self.fronts[front]);
        let (id, taken) = if let Some(id) = unchecked.pop() {
            self.summaries[id as usize].unchecked &= !(1 << lane);
            let gates = tables.gates_of(tables.region(id));
            for &gate in gates.iter().take_while(|_| !view.map().links.is_empty()) {
                let starts = view.links_to(tables.gates.cell(gate)).map(|link| link.from);
                for gate in starts.filter_map(|start| tables.gates.at(start)).chain([gate]) {
                    follow_links(front, tables, view, potentials, gate);
                }
            }
            let reached = gates.iter().map(|&gate| potentials[gate as usize] < UNREACHED);
            (id, reached.rfold(0, |all, one| all << 1 | u64::from(one)))
        } else {
            match front.pop(f64::INFINITY)? {
                (_, Item::Links(gate)) => {
                    follow_links(front, tables, view, potentials, gate);
                    return Some(2);
                }
                (key, Item::Region(id)) => {
                    let region = tables.region(id);
                    let limit = key + STEPS_TOGETHER * f64::from(region.step);
                    (
                        id,
                        front.take(id, tables.gates_of(region), limit, |gate| {
                            potentials[gate as usize]
                        }),
                    )
                }
            }
        };
        let (region, gates) = (tables.region(id), tables.gates_of(tables.region(id)));
        SlotSet(taken).for_each(|slot| prefetch_all(tables.row(region, slot)));
        let lowered = cross(simd, tables, region, taken, potentials);
        front.offer_all(tables, id, lowered, f64::INFINITY, |gate, _| potentials[gate as usize]);
        if front.regions[id as usize].slots == 0 {
            let all = gates.iter().map(|&gate| potentials[gate as usize]);
            let (sum, least) =
                all.fold((0.0, UNREACHED), |(sum, least), one| (sum + one, lesser(least, one)));
            let summary = &mut self.summaries[id as usize];
            summary.mean[lane] = (sum / gates.len().max(1) as f64) as f32;
            summary.least[lane] = (least as f32).next_down();
        }
        Some(2 + gates.len() / 16 + taken.count_ones() as usize * gates.len() / 128)
    }
}

fn follow_links(
    front: &mut Front,
    tables: &Tables,
    view: &View<'_>,
    potentials: &mut [f64],
    gate: GateId,
) {
    // An edit may have taken the gate away while it waited.
    let cell = tables.gates.cell(gate);
    for link in view.links_from(cell).filter(|_| tables.gates.at(cell) == Some(gate)) {
        let (to, label) =
            (tables.gates.at(link.to), potentials[gate as usize] + link.length as f64);
        if let Some(to) = to.filter(|&to| label < potentials[to as usize]) {
            potentials[to as usize] = label;
            front.offer_gate(tables, to, label);
        }
    }
}

/// The distance from the nearest landmark, as a key. Over terrain, landmarks that are spread evenly
/// beat those that keep to the rim.
fn remoteness(potentials: impl Iterator<Item = f32>) -> u32 {
    potentials.map(f32::to_bits).min().unwrap_or(0)
}
