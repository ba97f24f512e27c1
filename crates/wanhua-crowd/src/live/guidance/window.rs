//! A square of cells round an agent, with the steps that lead to one cell ahead on its path.

use wanhua_grid::bytes::{self, Decode, Encode, Read, Write};
use wanhua_grid::{Arcs, Cell};
use wanhua_search::prefetch::prefetch_one;

use super::plane::{Rows, SIDE};

/// No cell holds a flood up for more waves than this.
pub(in crate::live) const MOST_DELAY: usize = 8;

/// A flood goes on for so many waves past the agent, which may yet be pushed back.
const SPARE_WAVES: u32 = 5;

/// What a flood goes over. Its lists of four are for east, south, west and north.
pub(in crate::live) struct WindowCells {
    pub(in crate::live) free: Rows,
    /// The cells from which that step is not taken, and those from which it takes a wave longer.
    pub(in crate::live) barred: [Rows; 4],
    pub(in crate::live) against: [Rows; 4],
    /// The cells that take 2, 4 and 8 waves to enter, if there are any.
    pub(in crate::live) rough: Option<[Rows; 3]>,
}

/// For each row and straight direction, the cells from which that is a best step.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Window([[u32; 4]; SIDE]);

impl Window {
    pub(super) const BLANK: Window = Window([[0; 4]; SIDE]);

    /// Asks for the rows round one.
    #[inline(always)]
    pub(super) fn prefetch(&self, y: i32) {
        [y - 1, y + 1].into_iter().for_each(|y| prefetch_one(&self.0[y as usize % SIDE]));
    }

    /// The best straight steps from a place, which may be outside.
    #[inline(always)]
    pub(super) fn straight(&self, Cell { x, y }: Cell) -> u8 {
        let Some(row) = self.0.get(y as usize).filter(|_| (x as usize) < SIDE) else { return 0 };
        (0..4).fold(0, |set, side| set | (row[side] >> x & 1) << (2 * side)) as u8
    }

    /// Those, and each diagonal that stands for two of them.
    #[inline(always)]
    pub(super) fn with_diagonals(&self, place: Cell) -> u8 {
        let first = self.straight(place);
        (0..8).step_by(2).fold(first, |set, side| {
            let second = self.straight(place + Arcs::offset(side));
            let (right, left) = (second >> ((side + 2) % 8) & 1, second >> ((side + 6) % 8) & 1);
            let diagonals = right << (side + 1) | left << ((side + 7) % 8);
            set | if first >> side & 1 != 0 { diagonals } else { 0 }
        })
    }

    /// The one step that [`Window::draw`] has left at a place.
    #[inline(always)]
    pub(super) fn drawn(&self, place: Cell) -> u8 {
        let parts = self.straight(place);
        let diagonal = parts.rotate_left(1) & parts.rotate_right(1);
        if diagonal != 0 { diagonal } else { parts }
    }

    /// Makes a step the only one from a place. A diagonal is kept as its two parts.
    pub(super) fn draw(&mut self, Cell { x, y }: Cell, direction: usize) {
        for (side, cells) in self.0[y as usize].iter_mut().enumerate() {
            let is_part = (direction + 9 - 2 * side) % 8 <= 2;
            *cells = *cells & !(1 << x) | u32::from(is_part) << x;
        }
    }

    /// Dial's algorithm from `target`, on whole rows at once. It returns the waves that it took, as
    /// an error if they did not come to `agent`.
    #[inline(always)]
    pub(super) fn flood(
        &mut self,
        ground: &WindowCells,
        target: Cell,
        agent: Cell,
    ) -> Result<u32, u32> {
        // The latest cells by the wave that reached them, and the two latest waves that left them.
        let (mut reached, mut waves) = ([[0; SIDE]; MOST_DELAY], [[0; SIDE + 2]; 2]);
        let (mut open, mut best) = (ground.free, [[0; SIDE]; 4]);
        reached[0][target.y as usize] = 1 << target.x;
        open[target.y as usize] &= !(1 << target.x);
        let (mut time, mut spare, mut before) = (0, SPARE_WAVES, open);
        while spare > 0 {
            let ago = |waves: usize| &reached[(time + MOST_DELAY - waves) % MOST_DELAY];
            let mut wave = *ago(0);
            if let Some([two, four, eight]) = &ground.rough {
                for y in 0..SIDE {
                    wave[y] = wave[y] & !(two[y] | four[y] | eight[y])
                        | ago(1)[y] & two[y]
                        | ago(3)[y] & four[y]
                        | ago(7)[y] & eight[y];
                }
            }
            waves[time % 2][1..=SIDE].copy_from_slice(&wave);
            let (wave, late) = (&waves[time % 2], &waves[(time + 1) % 2]);
            time += 1;
            for y in 0..SIDE {
                let arriving = |side: usize, wave: u32, late: u32| {
                    (wave & !ground.against[side][y] | late) & !ground.barred[side][y] & open[y]
                };
                let east = arriving(0, wave[y + 1] >> 1, late[y + 1] >> 1);
                let south = arriving(1, wave[y + 2], late[y + 2]);
                let west = arriving(2, wave[y + 1] << 1, late[y + 1] << 1);
                let north = arriving(3, wave[y], late[y]);
                best[0][y] |= east;
                best[1][y] |= south;
                best[2][y] |= west;
                best[3][y] |= north;
                reached[time % MOST_DELAY][y] = east | south | west | north;
                open[y] &= !(east | south | west | north);
            }
            spare -= u32::from(open[agent.y as usize] >> agent.x & 1 == 0);
            if time % (2 * MOST_DELAY) == 0 && std::mem::replace(&mut before, open) == open {
                break;
            }
        }
        for (y, row) in self.0.iter_mut().enumerate() {
            *row = [best[0][y], best[1][y], best[2][y], best[3][y]];
        }
        if agent == target || self.straight(agent) != 0 {
            Ok(time as u32)
        } else {
            Err(time as u32)
        }
    }
}

impl Encode for Window {
    fn serialize<W: Write>(&self, writer: &mut W) -> bytes::Result<()> {
        writer.write_all(bytemuck::bytes_of(&self.0))
    }
}

impl Decode for Window {
    fn deserialize_reader<R: Read>(reader: &mut R) -> bytes::Result<Window> {
        let mut window = Window::BLANK;
        reader.read_exact(bytemuck::bytes_of_mut(&mut window.0)).map(|()| window)
    }
}
