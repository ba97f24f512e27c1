//! Laying out a panel for each search.

use wanhua_grid::{Algorithm, Cell, Grid, GridError, Path, Query};
use wanhua_search::Status;

use super::explored::{Branch, explore};
use super::geometry::Geometry;
use super::ground::Ground;
use super::scene::{Colour, Scene, Shape, squares};
use super::svg::Svg;
use super::walked_legs;

const PAPER: Colour = [0xff, 0xff, 0xff];
const INK: Colour = [0x2b, 0x2d, 0x33];
const PATH: Colour = [0xe0, 0x2f, 0x3c];
const LINK: Colour = [0x8e, 0x44, 0xad];
const SMOOTH: Colour = [0x12, 0x5f, 0xd6];
/// In the order of [`Ground`].
const GROUNDS: [Colour; 3] = [[0xe6, 0xc8, 0x96], [0xd3, 0xec, 0xc8], [0xc4, 0xde, 0xf2]];
/// From open floor to solid wall. Walls are pale, so that the search stands out.
const SHADES: [Colour; 4] =
    [[0xf8, 0xf5, 0xee], [0xdc, 0xd9, 0xd3], [0xc1, 0xbe, 0xb9], [0xa5, 0xa2, 0x9e]];
/// The number of colours that distance is told in.
const BANDS: usize = 32;
/// A path with more turns than this fills its cells, since a line grows without bound.
const TURNS_FOR_A_LINE: usize = 10_000;
/// Of many paths, those past this many turns in all show only their starts.
const TURNS_OF_ALL_PATHS: usize = 200_000;

// In pixels.
const LONE_MAP: usize = 1024;
const MAP_AMONG_OTHERS: usize = 540;
/// With smaller cells than this, the tree's lines would run together, and cells are filled.
const CELL_FOR_LINES: usize = 4;
const NARROWEST_PANEL: usize = 320;
const MARGIN: usize = 24;
const HEADING: usize = 48;
const LEGEND: usize = 22;

/// Searches of one map, side by side. Its size is bounded, however large the map.
pub struct Picture<'a> {
    grid: &'a Grid,
    geometry: Geometry,
    /// The pixels from one panel to the next, across and down.
    pitch: [usize; 2],
    per_row: usize,
    scene: Scene,
}

impl<'a> Picture<'a> {
    /// An empty picture, laid out for so many panels.
    pub fn new(grid: &'a Grid, panels: usize) -> Picture<'a> {
        let room = if panels > 1 { MAP_AMONG_OTHERS } else { LONE_MAP };
        let geometry = Geometry::new(grid, room);
        let ([width, height], blocks) = (geometry.size(), geometry.blocks);
        let pitch = [NARROWEST_PANEL.max(width) + MARGIN, HEADING + height + LEGEND + MARGIN];
        // The whole is about as wide as it is tall, or wider, with rows as even as can be.
        let rows = (panels * pitch[0] / pitch[1]).isqrt().clamp(1, panels.max(1));
        let per_row = panels.div_ceil(rows).max(1);
        let shades = blocks.shades(grid, SHADES.len() - 1, !geometry.shows_sides(grid));
        let mut map = geometry.backing(SHADES[1]);
        map.extend(geometry.fill([0, 0], &SHADES, &Vec::from_iter(shades.map(Some))));
        let ground = |block| Ground::of(grid, blocks.corner(block)).map(|ground| ground as usize);
        let grounds: Vec<_> = (0..blocks.count()).map(ground).collect();
        map.extend(geometry.fill([0, 0], &GROUNDS, &grounds));
        map.extend(geometry.sides(grid, [0, 0]));
        let (width, height) = (MARGIN + per_row * pitch[0], MARGIN);
        let scene = Scene {
            width,
            height,
            background: PAPER,
            map,
            corners: Vec::new(),
            shapes: Vec::new(),
        };
        Picture { grid, geometry, pitch, per_row, scene }
    }

    /// Adds a panel for a query and its answer. The search is run again, to see what it explores;
    /// an answer from the index explores no cells, and shows only its path.
    pub fn add(&mut self, query: &Query, path: &Path) -> Result<(), GridError> {
        let tree = if path.engine == wanhua_grid::Engine::Index
            || query.algorithm == Algorithm::Navigator
        {
            Vec::new()
        } else {
            explore(self.grid, query, path, self.geometry.blocks)?
        };
        self.add_search(query, path, &tree);
        Ok(())
    }

    /// As [`Picture::add`], but only the path is shown, and no search is run.
    #[doc(hidden)]
    pub fn add_unexplored(&mut self, query: &Query, path: &Path) {
        self.add_search(query, path, &[]);
    }

    /// Adds a panel of the map alone. Its title and caption keep only letters, digits and `,.-`.
    pub fn add_map(&mut self, title: &str, caption: &str) {
        let plain = |text: &str| {
            text.replace(|c: char| !c.is_ascii_alphanumeric() && !",.-".contains(c), " ")
        };
        let corner = self.add_panel(plain(title), plain(caption));
        self.draw_links(corner);
    }

    /// Colours cells of the latest panel by their costs, as those of a range or a field.
    pub fn add_costs(&mut self, costs: impl IntoIterator<Item = (Cell, f64)>) {
        let Some(&corner) = self.scene.corners.last() else { return };
        let mut blocks = vec![None; self.geometry.blocks.count()];
        for (cell, cost) in costs.into_iter().filter(|&(cell, _)| self.grid.check(cell).is_ok()) {
            let least: &mut f64 = blocks[self.geometry.blocks.block_of(cell)].get_or_insert(cost);
            *least = least.min(cost);
        }
        let [least, most] =
            [f64::min, f64::max].map(|pick| blocks.iter().flatten().copied().reduce(pick));
        let Some((least, most)) = least.zip(most) else { return };
        let band = |cost: f64| ((cost - least) / (most - least) * (BANDS - 1) as f64) as usize;
        let bands: Vec<_> = blocks.iter().map(|cost| cost.map(band)).collect();
        self.fill_blocks(corner, &ramp(), &bands);
        self.draw_legend(corner, least, most);
    }

    /// Draws paths over the latest panel, in colours that take turns, each with a dot at its start.
    pub fn add_ways(&mut self, paths: &[Vec<Cell>]) {
        let Some(&corner) = self.scene.corners.last() else { return };
        let (width, radius) = (
            (0.2 * self.geometry.unit as f32).max(1.5),
            (0.42 * self.geometry.unit as f32).max(2.5),
        );
        let (mut dots, mut turns) = (Vec::new(), 0);
        for (path, colour) in paths.iter().zip(colorous::CATEGORY10.iter().cycle()) {
            let mut line: Vec<_> =
                path.iter().map(|&cell| self.geometry.middle_of(corner, cell)).collect();
            line.dedup();
            dots.extend(
                line.first().map(|&centre| (colour.as_array(), Shape::Disc { centre, radius })),
            );
            turns += line.len();
            if turns <= TURNS_OF_ALL_PATHS {
                self.scene
                    .shapes
                    .push((colour.as_array(), Shape::Lines { width, lines: vec![line] }));
            }
        }
        self.scene.shapes.extend(dots);
    }

    /// Returns the corner of its map.
    fn add_panel(&mut self, title: String, caption: String) -> [usize; 2] {
        let panel = self.scene.corners.len();
        let left = MARGIN + panel % self.per_row * self.pitch[0];
        let top = MARGIN + panel / self.per_row * self.pitch[1];
        self.scene.height = top + self.pitch[1];

        self.write([left, top], 16, title);
        self.write([left, top + 26], 8, caption);
        let corner = [left, top + HEADING];
        self.scene.corners.push(corner);
        corner
    }

    fn add_search(&mut self, query: &Query, path: &Path, tree: &[Option<Branch>]) {
        let corner = self.add_panel(query.algorithm.to_string(), caption(path));
        if let Some(farthest) = tree.iter().flatten().map(|at| at.distance).reduce(f64::max) {
            self.draw_tree(corner, tree, farthest);
            self.draw_legend(corner, 0.0, farthest);
        }
        self.draw_links(corner);
        self.draw_path(corner, query, path);
        self.scene.shapes.extend(self.geometry.crossable_sides(self.grid, corner));
    }

    /// Draws the smoothed line of a path over the latest panel.
    pub fn add_line(&mut self, path: &Path, line: &[Cell]) {
        let Some(&corner) = self.scene.corners.last() else { return };
        let middle = |cell| self.geometry.middle_of(corner, cell);
        let lines = walked_legs(path, line).map(|leg| leg.map(middle).to_vec()).collect();
        let width = (0.2 * self.geometry.unit as f32).max(1.5);
        self.scene.shapes.push((SMOOTH, Shape::Lines { width, lines }));
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        Svg(&self.scene).to_string()
    }

    /// The picture as the bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        super::raster::png(&self.scene)
    }

    fn write(&mut self, corner: [usize; 2], size: usize, text: String) {
        self.scene.shapes.push((INK, Shape::Text { corner, size, text }));
    }

    fn fill_blocks(&mut self, corner: [usize; 2], palette: &[Colour], blocks: &[Option<usize>]) {
        self.scene.shapes.extend(self.geometry.fill(corner, palette, blocks));
        // That has covered the map's own.
        self.scene.shapes.extend(self.geometry.sides(self.grid, corner));
    }

    fn draw_tree(&mut self, corner: [usize; 2], tree: &[Option<Branch>], farthest: f64) {
        let band = |branch: Branch| (branch.distance / farthest * (BANDS - 1) as f64) as usize;
        if self.geometry.unit < CELL_FOR_LINES {
            let bands: Vec<_> = tree.iter().map(|branch| branch.map(band)).collect();
            return self.fill_blocks(corner, &ramp(), &bands);
        }
        let mut bands = vec![Vec::new(); BANDS];
        for (block, branch) in tree.iter().enumerate() {
            if let Some(branch) = *branch {
                let step = [branch.parent, block].map(|end| self.geometry.middle(corner, end));
                bands[band(branch)].push(step.to_vec());
            }
        }
        let width = 0.4 * self.geometry.unit as f32;
        let layers = bands.into_iter().map(|lines| Shape::Lines { width, lines });
        self.scene.shapes.extend(ramp().into_iter().zip(layers));
    }

    fn draw_legend(&mut self, corner: [usize; 2], nearest: f64, farthest: f64) {
        let [left, top] = [corner[0], corner[1] + self.geometry.size()[1] + 12];
        let label = format!("distance {nearest:.0} ");
        let bar = left + 8 * label.len();
        let swatches: Vec<_> = (0..2 * BANDS).map(|square| Some(square % BANDS)).collect();
        self.write([left, top], 8, label);
        self.scene.shapes.extend(squares([bar, top], 4, &ramp(), swatches.chunks(BANDS)));
        self.write([bar + 4 * BANDS + 8, top], 8, format!("{farthest:.0}"));
    }

    /// Each link is a thin line with a dot at its far end.
    fn draw_links(&mut self, corner: [usize; 2]) {
        for (from, to, _) in self.grid.links().take(TURNS_FOR_A_LINE) {
            let ends = [from, to].map(|end| self.geometry.middle_of(corner, end));
            self.scene.shapes.extend([
                (LINK, Shape::Lines { width: 1.5, lines: vec![ends.to_vec()] }),
                (
                    LINK,
                    Shape::Disc {
                        centre: ends[1],
                        radius: (0.35 * self.geometry.unit as f32).max(3.0),
                    },
                ),
            ]);
        }
    }

    fn draw_path(&mut self, corner: [usize; 2], query: &Query, path: &Path) {
        let middle = |cell: &Cell| self.geometry.middle_of(corner, *cell);
        let mut lines = vec![Vec::new()];
        for (place, waypoint) in path.waypoints.iter().enumerate() {
            lines.last_mut().into_iter().for_each(|line| line.push(middle(waypoint)));
            lines.extend(path.links.binary_search(&place).is_ok().then(Vec::new));
        }
        lines.iter_mut().for_each(Vec::dedup);
        let goals = query.goals().iter().take(TURNS_FOR_A_LINE).map(|goal| (middle(goal), PATH));
        let short = path.waypoints.last().filter(|end| !query.goals().contains(end));
        let ends: Vec<_> = short
            .map(|end| (middle(end), INK))
            .into_iter()
            .chain([(middle(&query.from), PAPER)])
            .chain(goals)
            .collect();
        let width = (0.45 * self.geometry.unit as f32).max(2.0);
        let radius = (0.42 * self.geometry.unit as f32).max(5.0);
        if lines.iter().map(Vec::len).sum::<usize>() <= TURNS_FOR_A_LINE {
            self.scene.shapes.extend([
                (PAPER, Shape::Lines { width: width + 2.0, lines: lines.clone() }),
                (PATH, Shape::Lines { width, lines }),
            ]);
        } else {
            let mut blocks = vec![None; self.geometry.blocks.count()];
            path.cells().for_each(|cell| blocks[self.geometry.blocks.block_of(cell)] = Some(0));
            self.fill_blocks(corner, &[PATH], &blocks);
        }
        for (centre, inside) in ends {
            self.scene.shapes.push((INK, Shape::Disc { centre, radius: radius + 2.0 }));
            self.scene.shapes.push((inside, Shape::Disc { centre, radius }));
        }
    }
}

/// The colours of distance, from near to far. The scale's palest end is left out, as it would be
/// lost on the floor.
fn ramp() -> [Colour; BANDS] {
    std::array::from_fn(|band| {
        colorous::VIRIDIS.eval_continuous(0.08 + 0.86 * band as f64 / BANDS as f64).as_array()
    })
}

fn caption(path: &Path) -> String {
    let outcome = match (path.cost, path.status) {
        (Some(cost), Status::Partial) => format!("partial, cost {cost:.2}"),
        (Some(cost), Status::Stopped(limit)) => format!("stopped ({limit}) at {cost:.2}"),
        (Some(cost), _) => format!("cost {cost:.2}"),
        (None, Status::Stopped(limit)) => format!("stopped ({limit})"),
        (None, status) => status.to_string(),
    };
    format!("{outcome}, {} expanded", path.counts.expanded)
}
