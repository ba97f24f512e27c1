//! The walls and the way, in a terminal's characters.

use wanhua_grid::{Grid, Path, Query};

use super::lattice::Lattice;

/// The shade of a block that is all wall.
const SOLID: usize = 16;

/// The lines of cells that may be drawn however short the terminal is. A terminal scrolls, and a
/// maze that is shrunk cannot be read.
const CELLS_DOWN: usize = 128;

/// The terminal that a map is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The characters across. No line is longer.
    pub columns: usize,
    /// The lines down.
    pub rows: usize,
    /// Whether it shows ANSI colours.
    pub colour: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Dot {
    Shade(usize),
    Way,
    Start,
    Goal,
}

impl Screen {
    /// The map, with the ends of a query and the way that answers it. Each line ends in a newline.
    pub fn draw(&self, grid: &Grid, query: &Query, path: &Path) -> String {
        let lattice = self.fit(grid);
        let mut dots: Vec<Dot> = lattice.shades(grid, SOLID).map(Dot::Shade).collect();
        let way = path.cells().map(|cell| (cell, Dot::Way));
        for (cell, dot) in way.chain([(query.from, Dot::Start), (query.to, Dot::Goal)]) {
            dots[lattice.block_of(cell)] = dot;
        }
        // A character is about twice as tall as it is wide, so two make a square.
        let wide = lattice.is_exact() && 2 * lattice.columns <= self.columns;
        let rows = dots.chunks(lattice.columns);
        if !self.colour {
            return rows.map(|row| plain_line(row, lattice.is_exact(), wide)).collect();
        }
        if wide && lattice.rows < self.rows {
            return rows.map(|row| coloured_line(row, Some(row), "▀▀")).collect();
        }
        let pairs = dots.chunks(2 * lattice.columns).map(|pair| pair.split_at(lattice.columns));
        let line = |(upper, lower): (&[Dot], &[Dot])| {
            coloured_line(upper, Some(lower).filter(|lower| !lower.is_empty()), "▀")
        };
        pairs.map(line).collect()
    }

    fn fit(&self, grid: &Grid) -> Lattice {
        let across = grid.width().div_ceil(self.columns.max(1));
        if across == 1 && grid.height() <= CELLS_DOWN.max(2 * self.rows) {
            return Lattice::new(grid, [1, 1]);
        }
        // Once it must shrink, it may as well be seen whole, with room for the lines below it.
        let side = across.max(grid.height().div_ceil(2 * self.rows.saturating_sub(3).max(20)));
        Lattice::new(grid, [side, if self.colour { side } else { 2 * side }])
    }
}

/// Without colour, a character can show only one block.
fn plain_line(row: &[Dot], exact: bool, wide: bool) -> String {
    let symbols = row.iter().flat_map(|&dot| {
        let symbol = match dot {
            Dot::Shade(SOLID) if exact => '█',
            Dot::Shade(shade) => [' ', '░', '▒'][shade * 3 / (SOLID + 1)],
            Dot::Way => '•',
            Dot::Start => 'S',
            Dot::Goal => 'G',
        };
        let second = if symbol == '█' { symbol } else { ' ' };
        [Some(symbol), wide.then_some(second)].into_iter().flatten()
    });
    symbols.collect::<String>().trim_end().to_owned() + "\n"
}

/// With colour, a half block shows the upper dot, and its background the lower.
fn coloured_line(upper: &[Dot], lower: Option<&[Dot]>, symbol: &str) -> String {
    let (mut line, mut last) = (String::new(), None);
    for (column, &top) in upper.iter().enumerate() {
        let bottom = lower.map(|lower| lower[column]);
        if last.replace((top, bottom)) != Some((top, bottom)) {
            line += &format!("\x1b[38;5;{}m", ansi(top));
            line.extend(bottom.map(|bottom| format!("\x1b[48;5;{}m", ansi(bottom))));
        }
        line += symbol;
    }
    line + "\x1b[0m\n"
}

/// One of the 256 colours, which more terminals have than true colour. The last 24 are greys.
fn ansi(dot: Dot) -> usize {
    match dot {
        Dot::Shade(shade) => 255 - shade,
        Dot::Way => 203,
        Dot::Start => 35,
        Dot::Goal => 27,
    }
}
