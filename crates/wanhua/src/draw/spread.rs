//! A map in a terminal with its cells spread out, so that hexagons can be shifted and sides marked.

use wanhua_grid::{Cell, Grid, Lattice};

use super::dot::{Dot, SOLID};
use super::sides::{Mark, marks};

/// Both are in characters across and lines down.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    lattice: Lattice,
    /// From one cell to the next.
    pitch: [usize; 2],
    /// What a cell fills of that. The rest is for its sides.
    body: [usize; 2],
}

/// A character, and the cell that it is a part of.
type Spot = (char, Option<Dot>);

impl Spread {
    /// The best that fits into so many columns. Plain squares need none.
    pub(super) fn fit(grid: &Grid, columns: usize) -> Option<Spread> {
        let lattice = grid.lattice();
        let (with_sides, without): (&[_], &[_]) = match lattice {
            Lattice::Square => (&[[4, 2], [2, 2]], &[]),
            _ if lattice.shifts_columns() => (&[[6, 4], [4, 4]], &[[3, 2], [2, 2], [1, 2]]),
            _ => (&[[4, 2]], &[[2, 1]]),
        };
        let with_sides = with_sides.iter().filter(|_| grid.has_step_rules());
        let with_sides = with_sides.map(|&pitch| (pitch, pitch.map(|length: usize| length - 1)));
        let choices = with_sides.chain(without.iter().map(|&pitch| (pitch, pitch)));
        choices
            .map(|(pitch, body)| Spread { lattice, pitch, body })
            .find(|spread| spread.size(grid)[0] <= columns)
    }

    pub(super) fn shows_sides(self) -> bool {
        self.pitch != self.body
    }

    fn size(self, grid: &Grid) -> [usize; 2] {
        let (counts, margin) = ([grid.width(), grid.height()], usize::from(self.shows_sides()));
        [0, 1].map(|axis| margin + counts[axis] * self.pitch[axis] + self.shift()[axis])
    }

    fn shift(self) -> [usize; 2] {
        match self.lattice {
            Lattice::Square => [0, 0],
            _ if self.lattice.shifts_columns() => [0, self.pitch[1] / 2],
            _ => [self.pitch[0] / 2, 0],
        }
    }

    /// The top left of a cell's body.
    fn corner(self, cell: Cell) -> [usize; 2] {
        let (margin, shift) = (self.shows_sides(), self.lattice.is_shifted(cell));
        [0, 1].map(|axis| {
            let plain = [cell.x, cell.y][axis] as usize * self.pitch[axis];
            usize::from(margin) + plain + usize::from(shift) * self.shift()[axis]
        })
    }

    fn middle(self, cell: Cell) -> [usize; 2] {
        [0, 1].map(|axis| self.corner(cell)[axis] + (self.body[axis] - 1) / 2)
    }

    /// Draws a dot for each cell, in reading order.
    pub(super) fn draw(self, grid: &Grid, dots: &[Dot], colour: bool) -> String {
        let [width, height] = self.size(grid);
        let mut lines = vec![vec![(' ', None); width]; height];
        for (cell, &dot) in grid.cells().zip(dots) {
            let ([left, top], [x, y]) = (self.corner(cell), self.middle(cell));
            let fill = if dot == Dot::Shade(SOLID) { '█' } else { ' ' };
            for line in &mut lines[top..top + self.body[1]] {
                line[left..left + self.body[0]].fill((fill, Some(dot)));
            }
            // Without a mark in each cell, the eye cannot follow the rows.
            lines[y][x].0 = if dot == Dot::Shade(0) { '·' } else { dot.symbol(true) };
        }
        if self.shows_sides() {
            marks(grid).for_each(|(from, to, mark)| self.mark(&mut lines, [from, to], mark));
        }
        let lines = lines.iter().map(|line| if colour { coloured(line) } else { plain(line) });
        lines.collect::<String>().trim_matches('\n').to_owned() + "\n"
    }

    fn mark(self, lines: &mut [Vec<Spot>], step: [Cell; 2], mark: Mark) {
        let [from, to] = step.map(|cell| self.middle(cell));
        let [x, y] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        let [column, row] = [0, 1].map(|axis| (to[axis].cmp(&from[axis]) as isize + 1) as usize);
        let symbol = match mark {
            Mark::Wall => [['/', '-', '\\'], ['|', ' ', '|'], ['\\', '-', '/']][row][column],
            Mark::OneWay => [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']][row][column],
            // A one-way step that costs more keeps its arrow.
            Mark::Cost if lines[y][x].0 != ' ' => return,
            Mark::Cost => '≈',
        };
        let reach = if symbol == '-' { self.body[0] / 2 } else { 0 };
        lines[y][x - reach..=x + reach].fill((symbol, None));
        if mark == Mark::Wall && !self.lattice.is_hexagonal() {
            let (dx, dy) = if symbol == '-' { (reach + 1, 0) } else { (0, 1) };
            (lines[y - dy][x - dx].0, lines[y + dy][x + dx].0) = ('+', '+');
        }
    }
}

fn plain(line: &[Spot]) -> String {
    String::from_iter(line.iter().map(|spot| spot.0)).trim_end().to_owned() + "\n"
}

/// A cell's colour is the background of its characters, which are black.
fn coloured(line: &[Spot]) -> String {
    let paint = |alike: &[Spot]| {
        let text = String::from_iter(alike.iter().map(|spot| spot.0)).replace('█', " ");
        match alike[0].1 {
            Some(dot) => format!("\x1b[38;5;16;48;5;{}m{text}\x1b[0m", dot.ansi()),
            None => text,
        }
    };
    line.chunk_by(|one, other| one.1 == other.1).map(paint).collect::<String>() + "\n"
}
