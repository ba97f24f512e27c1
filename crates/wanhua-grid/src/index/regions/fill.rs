//! Working out a region's table and trees, for a vector of gates at a time.
//!
//! Sweeps run down the region and up again, and each cell takes the best of its neighbours, until
//! nothing changes. On open ground that takes a handful of sweeps, with no queue and no hard branch.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::local::Local;
use super::partition::Partition;
use super::tables::{Frame, LINE, Member, Offset, Port, Tables};
use super::{EXACT, RegionId};
use crate::map::cell::Directions;
use crate::map::rectangle::Rectangle;
use crate::profile::View;

/// A place's lengths from some gates. A vector that lay across two lines of the cache could not be
/// read straight after it is written.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Labels([f64; LINE]);

#[derive(Clone, Default)]
pub(super) struct Filler {
    pub(super) frame: Frame,
    pub(super) members: Vec<Member>,
    pub(super) gates: Vec<Port>,
    /// The gates, each after the least other region that it has, and whether it has just that.
    by_neighbour: Vec<(RegionId, bool, u16, Offset)>,
    local: Local,
    places: Vec<u16>,
    labels: Vec<Labels>,
    /// Whether a neighbour's labels have fallen since a place last read them.
    is_due: Vec<bool>,
    /// For each place, the direction back towards each gate.
    backs: Vec<[u8; LINE]>,
}

impl Filler {
    /// Lists the members and the gates of a region.
    pub(super) fn list(&mut self, view: &View<'_>, partition: &Partition, region: RegionId) {
        let area: Rectangle = partition.cell_frame(region);
        let (width, places) = (area.width() as u16, (area.width() * area.height()) as u16);
        self.frame = Frame { first: area.low, width, places };
        self.members.clear();
        self.by_neighbour.clear();
        area.cells().for_each(|cell| {
            let own = partition.edges_in(cell, region).0;
            if own == 0 {
                return;
            }
            let offset = self.frame.offset(cell);
            let [outward, inward] =
                view.steps_both_ways(cell).map(|steps| Directions(steps.0 & own));
            self.members.push(Member { offset, outward, inward });
            if own != partition.edges(cell) || view.map().links.touch(cell) {
                let mut others = partition.holders(cell);
                others.retain(|other| *other != region);
                let (least, place) = (others.iter().min().unwrap_or(&0), self.members.len() as u16);
                self.by_neighbour.push((*least, others.len() == 1, place, offset));
            }
        });
        // Gates that lie side by side then share a vector, lines of the cache, and a run.
        self.by_neighbour
            .sort_unstable_by_key(|&(other, is_only, place, _)| (other, is_only, place));
        self.gates.clear();
        self.gates
            .extend(self.by_neighbour.iter().map(|&(.., offset)| Port { offset, last_of_run: 0 }));
    }

    /// Fills the region that was listed and laid out last. Returns the work that it took.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        view: &View<'_>,
        tables: &mut Tables,
        region: RegionId,
    ) -> usize {
        let (frame, width) = (self.frame, self.gates.len().next_multiple_of(LINE));
        tables.regions[region as usize].step = self.read(view);
        let links = view.map().links.starts();
        let starts = self.gates.iter().map(|gate| links.contains(frame.cell(gate.offset)));
        tables.regions[region as usize].link_starts =
            starts.rfold(0, |all, one| all << 1 | u64::from(one));
        let (table, trees) = tables.paths_mut(region);
        let (mut visits, mut is_connected) = (0, true);
        for first in (0..self.gates.len()).step_by(LINE) {
            let count = LINE.min(self.gates.len() - first);
            visits += self.sweep(simd, first..first + count);
            is_connected &= self.find_backs(simd)[..count].iter().all(|&farthest| farthest < EXACT);
            for lane in 0..count {
                let row = &mut table[(first + lane) * width..][..width];
                row[self.gates.len()..].fill(f64::INFINITY);
                for (length, &gate) in row.iter_mut().zip(&self.gates) {
                    *length = self.labels[frame.place(gate.offset)].0[lane];
                }
            }
            let bytes = frame.tree_bytes();
            let trees = &mut trees[first * bytes..][..count * bytes];
            let groups = self.backs[..bytes / 3 * 8].as_chunks::<8>().0;
            for (group, backs) in groups.iter().enumerate() {
                let mut packed = [0_u32; LINE];
                for (place, backs) in backs.iter().enumerate() {
                    (0..LINE)
                        .for_each(|lane| packed[lane] |= u32::from(backs[lane]) << (3 * place));
                }
                for (tree, packed) in trees.chunks_exact_mut(bytes).zip(packed) {
                    tree[3 * group..][..4].copy_from_slice(&packed.to_le_bytes());
                }
            }
            visits += 2 * self.members.len();
        }
        tables.regions[region as usize].is_connected = is_connected;
        usize::from(frame.places) / 5 + visits / 8
    }

    /// Reads the steps, with no end of length where there is none. Returns a usual step's length.
    #[inline(always)]
    fn read(&mut self, view: &View<'_>) -> f32 {
        self.local.read(view, self.frame, &self.members, false);
        let places = (self.local.mask + 1).max(8);
        self.labels.resize(self.labels.len().max(places), Labels([0.0; LINE]));
        self.is_due.resize(self.labels.len(), false);
        // The places of no member are packed into the trees too, and must not tell of the last region.
        self.backs.clear();
        self.backs.resize(places, [0; LINE]);
        self.places.clear();
        // The mean of the bits is near the geometric mean, which a few costly cells do not sway.
        let mut bits = 0;
        for member in &self.members {
            let place = self.frame.place(member.offset);
            self.places.push(place as u16);
            let lengths = &mut self.local.lengths[place];
            bits += u64::from((lengths[0] as f32).to_bits());
            Directions(!member.inward.0).for_each(|step| lengths[step.index()] = f64::INFINITY);
        }
        f32::from_bits((bits / self.members.len() as u64) as u32)
    }

    /// Finds the lengths from some gates, and returns how often it has visited a cell.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, slots: std::ops::Range<usize>) -> usize {
        let (mask, strides) = (self.local.mask, self.frame.strides());
        let (labels, is_due) = (&mut self.labels[..=mask], &mut self.is_due[..=mask]);
        let lengths = &self.local.lengths[..=mask];
        self.places
            .iter()
            .for_each(|&place| labels[usize::from(place) & mask] = Labels([f64::INFINITY; LINE]));
        is_due.fill(false);
        for (lane, &gate) in self.gates[slots].iter().enumerate() {
            let place = self.frame.place(gate.offset);
            labels[place].0[lane] = 0.0;
            strides.iter().for_each(|stride| is_due[place.wrapping_add(*stride) & mask] = true);
        }

        let (mut visits, mut goes_down, mut has_changed) = (0, true, true);
        while std::mem::take(&mut has_changed) {
            // The cell that was visited last is read last, since the others need not wait for it.
            let order = if goes_down { [0, 1, 2, 3, 5, 6, 7, 4] } else { [4, 5, 6, 7, 1, 2, 3, 0] };
            let (last, order_strides) = (self.places.len() - 1, order.map(|step| strides[step]));
            for turn in 0..=last {
                let place =
                    usize::from(self.places[if goes_down { turn } else { last - turn }]) & mask;
                if !std::mem::take(&mut is_due[place]) {
                    continue;
                }
                visits += 1;
                let old = f64x8::from_slice(simd, &labels[place].0);
                let mut new = old;
                for (step, stride) in order.into_iter().zip(order_strides) {
                    let theirs =
                        f64x8::from_slice(simd, &labels[place.wrapping_add(stride) & mask].0);
                    new = new.min(theirs + lengths[place][step % 8]);
                }
                if new.simd_lt(old).any_true() {
                    new.store_slice(&mut labels[place].0);
                    strides
                        .iter()
                        .for_each(|stride| is_due[place.wrapping_add(*stride) & mask] = true);
                    has_changed = true;
                }
            }
            visits += self.places.len() / 8;
            goes_down = !goes_down;
        }
        visits
    }

    /// Of equally good steps, a straight one wins. Returns the greatest length from each gate.
    #[inline(always)]
    fn find_backs<S: Simd>(&mut self, simd: S) -> [f64; LINE] {
        let mut farthest = f64x8::splat(simd, 0.0);
        let (mask, strides) = (self.local.mask, self.frame.strides());
        let (labels, lengths) = (&self.labels[..=mask], &self.local.lengths[..=mask]);
        for place in self.places.iter().map(|&place| usize::from(place) & mask) {
            let (own, mut back) =
                (f64x8::from_slice(simd, &labels[place].0), f64x8::splat(simd, 0.0));
            for step in [7, 5, 3, 1, 6, 4, 2, 0] {
                let theirs =
                    f64x8::from_slice(simd, &labels[place.wrapping_add(strides[step]) & mask].0);
                // The step's number is carried in the bits of a float, and never computed with.
                let number = f64x8::splat(simd, f64::from_bits(step as u64));
                back = (theirs + lengths[place][step]).simd_eq(own).select(number, back);
            }
            let mut backs = [0.0; LINE];
            back.store_slice(&mut backs);
            self.backs[place] = backs.map(|back| back.to_bits() as u8);
            farthest = farthest.max(own);
        }
        farthest.into()
    }
}
