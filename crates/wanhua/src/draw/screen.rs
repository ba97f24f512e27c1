//! The walls and the way, in a terminal's characters.

use wanhua_grid::{Cell, Grid, Path, Query};

use super::ground::Ground;
use super::lattice::Lattice;
use super::walked_legs;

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
    Ground(Ground),
    /// A cost, from 0 to 9.
    Band(u8),
    Link,
    Way,
    Line,
    /// The end of a way that stops short of the goals.
    End,
    Start,
    Goal,
}

impl Screen {
    /// The map, with the ends of a query and the way that answers it. Each line ends in a newline.
    pub fn draw(&self, grid: &Grid, query: &Query, path: &Path) -> String {
        self.draw_with_line(grid, query, path, &[])
    }

    /// The same, with straight lines between these cells too, such as those of a smoothed path.
    pub fn draw_with_line(&self, grid: &Grid, query: &Query, path: &Path, line: &[Cell]) -> String {
        let line = walked_legs(path, line).flat_map(|[from, to]| between(from, to));
        let line = line.map(|cell| (cell, Dot::Line));
        let end = path.waypoints.last().map(|&cell| (cell, Dot::End));
        let goals = query.goals().iter().map(|&goal| (goal, Dot::Goal));
        let way = path.cells().map(|cell| (cell, Dot::Way)).chain(line);
        self.paint(grid, way, end.into_iter().chain([(query.from, Dot::Start)]).chain(goals))
    }

    /// The map, with the straight line between two cells.
    pub fn draw_sight(&self, grid: &Grid, from: Cell, to: Cell) -> String {
        let line =
            between(from, to).filter(|cell| grid.is_free(cell)).map(|cell| (cell, Dot::Line));
        self.paint(grid, line, [(from, Dot::Start), (to, Dot::Goal)])
    }

    /// The map, with the costs of a range or a field in ten bands, and a line that explains them.
    pub fn draw_costs(&self, grid: &Grid, costs: &[(Cell, f64)], sources: &[Cell]) -> String {
        let values = || costs.iter().map(|&(_, cost)| cost);
        let least = values().reduce(f64::min).unwrap_or(0.0).floor();
        let step = ((values().fold(least, f64::max) - least) / 10.0).floor() + 1.0;
        let bands =
            costs.iter().map(|&(cell, cost)| (cell, Dot::Band(((cost - least) / step) as u8)));
        let drawing = self.paint(grid, bands, sources.iter().map(|&cell| (cell, Dot::Start)));
        let scale = if self.colour { "yellow to purple" } else { "0 to 9" };
        format!("{drawing}Costs from {least}, in bands of {step}: {scale}.\n")
    }

    /// The map, with some dots under the ends of its links and some over them.
    fn paint(
        &self,
        grid: &Grid,
        under: impl Iterator<Item = (Cell, Dot)>,
        over: impl IntoIterator<Item = (Cell, Dot)>,
    ) -> String {
        let lattice = self.fit(grid);
        let floor = |(block, shade)| {
            Ground::of(grid, lattice.corner(block)).map_or(Dot::Shade(shade), Dot::Ground)
        };
        let mut dots: Vec<Dot> = lattice.shades(grid, SOLID).enumerate().map(floor).collect();
        let links = grid.links().flat_map(|(from, to, _)| [(from, Dot::Link), (to, Dot::Link)]);
        for (cell, dot) in under.chain(links).chain(over) {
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

/// The cells nearest to a straight line.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    (0..=steps).map(move |step| {
        let along =
            |from: i32, to: i32| from + (2 * (to - from) * step + steps).div_euclid(2 * steps);
        Cell::new(along(from.x, to.x), along(from.y, to.y))
    })
}

/// Without colour, a character can show only one block.
fn plain_line(row: &[Dot], exact: bool, wide: bool) -> String {
    let symbols = row.iter().flat_map(|&dot| {
        let symbol = match dot {
            Dot::Shade(SOLID) if exact => '█',
            Dot::Shade(shade) => [' ', '░', '▒'][shade * 3 / (SOLID + 1)],
            Dot::Ground(ground) => ['~', '.', ':'][ground as usize],
            Dot::Band(band) => char::from(b'0' + band),
            Dot::Link => 'O',
            Dot::Way => '•',
            Dot::Line => '*',
            Dot::End => 'X',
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
        Dot::Ground(ground) => [180, 194, 153][ground as usize],
        Dot::Band(band) => [226, 190, 149, 78, 43, 37, 31, 25, 61, 54][usize::from(band)],
        Dot::Link => 165,
        Dot::Way => 203,
        Dot::Line => 214,
        Dot::End => 88,
        Dot::Start => 35,
        Dot::Goal => 27,
    }
}
