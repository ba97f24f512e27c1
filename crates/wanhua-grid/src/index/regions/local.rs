//! One region's steps, as a small graph over the places of its frame.

use super::tables::{Frame, Member};
use super::to_float;
use crate::map::cell::Directions;
use crate::map::length::Pace;
use crate::profile::View;

/// Its arrays have a power of two of places, so that a step off the frame wraps round to some place.
/// Only the places of members are ever written, and no step leads to another.
#[derive(Clone, Default)]
pub(super) struct Local {
    pub(super) frame: Frame,
    /// One less than the number of places in use.
    pub(super) mask: usize,
    /// The length of the step into each place from each direction, where there is one.
    pub(super) lengths: Vec<[f64; 8]>,
    pub(super) outward: Vec<Directions>,
    pub(super) inward: Vec<Directions>,
}

impl Local {
    /// Reads the steps of a region's members. If it `is_overlaid`, some may be missing from the view.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        view: &View<'_>,
        frame: Frame,
        members: &[Member],
        is_overlaid: bool,
    ) {
        let places = usize::from(frame.places).next_power_of_two();
        (self.frame, self.mask) = (frame, places - 1);
        if self.lengths.len() < places {
            self.lengths.resize(places, [0.0; 8]);
            self.outward.resize(places, Directions(0));
            self.inward.resize(places, Directions(0));
        }
        let mask = self.mask;
        let view = &if is_overlaid { *view } else { view.profile.into() };
        let (lengths, outward, inward) =
            (&mut self.lengths[..=mask], &mut self.outward[..=mask], &mut self.inward[..=mask]);
        let stored = view.stored();
        for member in members {
            let (cell, place) = (frame.cell(member.offset), frame.place(member.offset) & mask);
            lengths[place] = if let Some(arcs) = stored {
                let Pace { straight, diagonal } = arcs.pace(cell);
                let both = [to_float(straight), to_float(diagonal)];
                std::array::from_fn(|back| both[back % 2])
            } else {
                view.lengths_into(cell).map(to_float)
            };
            (outward[place], inward[place]) = (member.outward, member.inward);
            if is_overlaid {
                let is_free = u8::from(!view.is_blocked(cell)).wrapping_neg();
                outward[place].0 &= view.steps_from(cell).0 & is_free;
                inward[place].0 &= view.steps_to(cell).0 & is_free;
            }
        }
    }
}
