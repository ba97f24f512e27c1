//! Making an agent's next window.

use wanhua_grid::Cell;
use wanhua_grid::cpu::accelerated;

use super::guide::Stretch;
use super::plane::{Rows, SIDE};
use super::window::WindowCells;
use crate::graph::square;
use crate::live::Agents;
use crate::live::member::Mode;
use crate::live::requests::Need;
use crate::live::work;

/// An agent goes round slower ones within so many cells.
const OVERTAKING_SIGHT: i32 = 6;

/// The most steered agents' cells that one path goes round.
const MOST_AVOIDED: usize = 64;

impl Agents {
    /// Slides an agent's window on, and returns the steps that this took. If the agent is far off its
    /// path, or an edit has cut that, it asks for another. So it does if steered agents shut it in and
    /// it `may_avoid` them, which is not so for a path that has just been found.
    pub(in crate::live) fn slide(&mut self, agent: usize, may_avoid: bool) -> u64 {
        let (member, guide) = (&mut self.members[agent], &mut self.guides[agent]);
        if member.mode != Mode::Travelling {
            return 0;
        }
        let (at, graph) = (member.cell, &self.classes[usize::from(member.class)].graph);
        (member.window_age, member.is_read) = (0, false);
        let (is_on_path, mut steps) = (guide.catch_up(at), work::WINDOW);
        let is_open =
            |&stretch: &Stretch| member.path_edits == self.edits || guide.is_open(graph, stretch);
        let stretch = guide.stretch(at).filter(is_open);
        let is_alone = is_on_path && member.contact == 0;
        match stretch {
            Some(stretch) if !is_alone && self.flood(agent, stretch, may_avoid, &mut steps) => {}
            Some(stretch) if is_on_path => self.guides[agent].draw(stretch),
            _ => {
                self.guides[agent].clear(at);
                self.members[agent].mode = Mode::Idle;
                self.request(agent, Need::Path);
            }
        }
        steps
    }

    /// Says whether the flood has come to the agent. It knows only straight steps with no added cost.
    fn flood(&mut self, agent: usize, stretch: Stretch, may_avoid: bool, steps: &mut u64) -> bool {
        let (member, corner) = (&self.members[agent], stretch.corner);
        let (at, class) = (member.cell, &self.classes[usize::from(member.class)]);
        let mut rough = class.rough(corner, self.guides[agent].cells_of(stretch));
        let mut steered = [0; SIDE];
        if member.wariness > 0 {
            let slower;
            (steered, slower) = self.obstacles(agent, corner, steps);
            let [two, four, eight] = rough.get_or_insert([[0; SIDE]; 3]);
            (0..SIDE).for_each(|y| {
                (four[y], two[y]) = (four[y] | slower[y] & !eight[y], two[y] & !slower[y])
            });
        }
        let (guide, traffic, heeds_lanes) =
            (&mut self.guides[agent], &self.traffic, member.contact > 0);
        let price = if rough.is_some() { work::ROUGH_WAVES } else { work::WAVES };
        let (is_reached, is_shut_in) = accelerated(
            #[inline(always)]
            || {
                let [east, south, west, north] = &class.barred;
                let free = class.free.cut(corner);
                let mut ground = WindowCells {
                    free: std::array::from_fn(|y| free[y] & !steered[y]),
                    barred: [
                        east.cut(corner),
                        south.cut(corner),
                        west.cut(corner),
                        north.cut(corner),
                    ],
                    against: if heeds_lanes { traffic.against(corner) } else { [[0; SIDE]; 4] },
                    rough,
                };
                let mut is_shut_in = false;
                loop {
                    let waves = guide.flood(stretch, &ground, at);
                    *steps += u64::from(waves.unwrap_or_else(|waves| waves)) / price;
                    if waves.is_ok() || ground.free == free {
                        return (waves.is_ok(), is_shut_in);
                    }
                    (ground.free, is_shut_in) = (free, true);
                }
            },
        );
        if is_shut_in && may_avoid {
            self.avoid_steered(agent, corner);
        }
        is_reached
    }

    /// The places of a window where an agent would overlap a steered agent, and a slower one.
    #[inline(never)]
    fn obstacles(&self, agent: usize, corner: Cell, steps: &mut u64) -> (Rows, Rows) {
        let (member, size) = (&self.members[agent], self.class_of(agent).size);
        let (mut steered, mut slower) = ([0; SIDE], [0; SIDE]);
        let near = member.cell + (-OVERTAKING_SIGHT, -OVERTAKING_SIGHT);
        let (first, side) = match member.wariness {
            1 => (near, 2 * OVERTAKING_SIGHT as u8 + size),
            _ => (corner, SIDE as u8 + size - 1),
        };
        *steps += u64::from(side).pow(2) / work::LOOKS;
        for (cell, other) in
            square(first, side).filter_map(|cell| Some((cell, self.agent_at(cell)?)))
        {
            let rows = match self.pusher.walkers[other].steered {
                true if !self.is_quarry(agent, other) => &mut steered,
                false if other != agent && self.is_slower(other, agent) => &mut slower,
                _ => continue,
            };
            let back = 1 - i32::from(size);
            for place in square(cell + (back - corner.x, back - corner.y), size) {
                if (place.x as usize) < SIDE && (place.y as usize) < SIDE {
                    rows[place.y as usize] |= 1 << place.x;
                }
            }
        }
        (steered, slower)
    }

    /// Asks for a path round the steered agents in a window, and round those that were met before.
    #[inline(never)]
    fn avoid_steered(&mut self, agent: usize, corner: Cell) {
        let mut cells = self.avoided.remove(&(agent as u32)).unwrap_or_default();
        cells.extend(square(corner, SIDE as u8 + self.class_of(agent).size - 1));
        self.keep_steered(agent, &mut cells);
        cells.sort_by_key(|&cell| {
            (self.moves.lattice().steps(cell, self.members[agent].cell), cell)
        });
        cells.dedup();
        cells.truncate(MOST_AVOIDED);
        cells.shrink_to_fit();
        self.avoided.insert(agent as u32, cells);
        self.request(agent, Need::Path);
    }

    /// Keeps the cells on which a steered agent stands, but for an agent's own quarry.
    pub(super) fn keep_steered(&self, agent: usize, cells: &mut Vec<Cell>) {
        let is_obstacle =
            |other: usize| self.pusher.walkers[other].steered && !self.is_quarry(agent, other);
        cells.retain(|&cell| self.agent_at(cell).is_some_and(is_obstacle));
    }
}
