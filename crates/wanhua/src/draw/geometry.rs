//! Where a map's cells, and the sides between them, lie in a picture's pixels.

use wanhua_grid::{Cell, Grid, Lattice};

use super::blocks::Blocks;
use super::scene::{Colour, Point, Shape, squares};
use super::sides::{Mark, marks};

// In pixels.
const LARGEST_CELL: usize = 32;
/// Smaller hexagons have no shape to be seen, and are drawn as squares.
const SMALLEST_HEXAGON: usize = 4;
/// From this size, hexagons have a line between them.
const HEXAGON_FOR_GAPS: usize = 10;
/// Smaller cells have no room for a line on each side.
const CELL_FOR_SIDES: usize = 3;

/// A regular hexagon from tip to tip, where it is 1 from side to side.
const TIP_TO_TIP: f64 = 1.154_700_538_379_251_5;

const THIN_WALL: Colour = [0x2b, 0x2d, 0x33];
const ONE_WAY: Colour = [0xd9, 0x6c, 0x00];
const ADDED_COST: Colour = [0x2f, 0xa8, 0xe0];

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) blocks: Blocks,
    /// The pixels from a block to its neighbours.
    pub(super) unit: usize,
    /// The shape that blocks are drawn in.
    lattice: Lattice,
}

impl Geometry {
    /// Fits a map into a square of so many pixels.
    pub(super) fn new(grid: &Grid, room: usize) -> Geometry {
        let longest = grid.width().max(grid.height());
        let blocks = Blocks::new(grid, [longest.div_ceil(room); 2]);
        // Shifted cells and tips need a little more.
        let hexagon = (room / (longest + 1)).min(LARGEST_CELL);
        if grid.lattice().is_hexagonal() && hexagon >= SMALLEST_HEXAGON {
            return Geometry { blocks, unit: hexagon, lattice: grid.lattice() };
        }
        let unit = (room / blocks.columns.max(blocks.rows)).min(LARGEST_CELL);
        Geometry { blocks, unit, lattice: Lattice::Square }
    }

    /// The width and the height of the map.
    pub(super) fn size(self) -> [usize; 2] {
        let (right, bottom) = (self.blocks.columns as i32 - 1, self.blocks.rows as i32 - 1);
        let last = [(right, bottom), (right - 1, bottom), (right, bottom - 1)];
        let centres = last.map(|(x, y)| self.lattice.to_pixel((x.max(0), y.max(0)), self.cell()));
        [0, 1].map(|axis| {
            let farthest = centres.iter().map(|centre| centre[axis]).fold(0.0, f64::max);
            (farthest + self.cell()[axis] / 2.0).ceil() as usize
        })
    }

    /// The box round a block.
    fn cell(self) -> [f64; 2] {
        let unit = self.unit as f64;
        match self.lattice {
            Lattice::Square => [unit; 2],
            _ if self.lattice.shifts_columns() => [unit * TIP_TO_TIP, unit],
            _ => [unit, unit * TIP_TO_TIP],
        }
    }

    /// The middle of a block, on a map that begins at `corner`.
    pub(super) fn middle(self, corner: [usize; 2], block: usize) -> Point {
        let position = self.blocks.position(block).map(|along| along as i32);
        let centre = self.lattice.to_pixel(position, self.cell());
        [0, 1].map(|axis| tidy(corner[axis] as f32 + centre[axis] as f32))
    }

    /// The middle of the block that holds a cell.
    pub(super) fn middle_of(self, corner: [usize; 2], cell: Cell) -> Point {
        self.middle(corner, self.blocks.block_of(cell))
    }

    /// Paints each block in a colour of the palette, or not at all.
    pub(super) fn fill(
        self,
        corner: [usize; 2],
        palette: &[Colour],
        colours: &[Option<usize>],
    ) -> Vec<(Colour, Shape)> {
        if !self.lattice.is_hexagonal() {
            return squares(corner, self.unit, palette, colours.chunks(self.blocks.columns));
        }
        let margin = if self.unit >= HEXAGON_FOR_GAPS { -1.0 } else { 0.6 };
        self.hexagons(corner, palette, colours, margin)
    }

    /// What shows in the gaps between hexagons.
    pub(super) fn backing(self, colour: Colour) -> Vec<(Colour, Shape)> {
        if !self.lattice.is_hexagonal() || self.unit < HEXAGON_FOR_GAPS {
            return Vec::new();
        }
        self.hexagons([0, 0], &[colour], &vec![Some(0); self.blocks.count()], 1.0)
    }

    /// Each is `margin` pixels wider than its cell.
    fn hexagons(
        self,
        corner: [usize; 2],
        palette: &[Colour],
        colours: &[Option<usize>],
        margin: f32,
    ) -> Vec<(Colour, Shape)> {
        let side = (self.unit as f32 + margin) / 2.0;
        let tip = side * TIP_TO_TIP as f32;
        let half = [[0.0, -tip], [side, -tip / 2.0], [side, tip / 2.0]];
        let outline = half.into_iter().chain(half.map(|[x, y]| [-x, -y]));
        let turned = |[x, y]: Point| if self.lattice.shifts_columns() { [y, x] } else { [x, y] };
        let outline = Vec::from_iter(outline.map(turned));
        let mut layers = vec![Vec::new(); palette.len()];
        for (block, colour) in colours.iter().enumerate() {
            colour.inspect(|&colour| layers[colour].push(self.middle(corner, block)));
        }
        let used = palette.iter().zip(layers).filter(|(_, centres)| !centres.is_empty());
        used.map(|(&colour, centres)| (colour, Shape::Tiles { outline: outline.clone(), centres }))
            .collect()
    }

    /// Whether [`Geometry::sides`] has room to draw.
    pub(super) fn shows_sides(self, grid: &Grid) -> bool {
        self.unit >= CELL_FOR_SIDES && self.lattice == grid.lattice()
    }

    /// The rules on steps. A thin wall is a line on its side, and a one-way step an arrowhead across
    /// it. An added cost is a band along it, within the cell that the step leaves.
    pub(super) fn sides(self, grid: &Grid, corner: [usize; 2]) -> Vec<(Colour, Shape)> {
        if !self.shows_sides(grid) {
            return Vec::new();
        }
        let reach = if self.lattice.is_hexagonal() { TIP_TO_TIP as f32 / 4.0 } else { 0.5 };
        let (mut costs, mut arrows, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        for (from, to, mark) in marks(grid) {
            let [[x, y], [to_x, to_y]] = [from, to].map(|cell| self.middle_of(corner, cell));
            let (dx, dy) = (to_x - x, to_y - y);
            let at = |ahead: f32, aside: f32| {
                [x + ahead * dx - aside * dy, y + ahead * dy + aside * dx].map(tidy)
            };
            match mark {
                Mark::Wall => walls.push(vec![at(0.5, -reach), at(0.5, reach)]),
                Mark::OneWay => arrows.push(vec![at(0.42, -0.14), at(0.58, 0.0), at(0.42, 0.14)]),
                Mark::Cost => costs.push(vec![at(0.45, -0.9 * reach), at(0.45, 0.9 * reach)]),
            }
        }
        let width = (0.12 * self.unit as f32).max(1.0);
        let layers = [(ADDED_COST, costs), (THIN_WALL, walls), (ONE_WAY, arrows)].into_iter();
        let used = layers.filter(|(_, lines)| !lines.is_empty());
        used.map(|(colour, lines)| (colour, Shape::Lines { width, lines })).collect()
    }

    /// Those of [`Geometry::sides`] that a path may cross, and so hide.
    pub(super) fn crossable_sides(self, grid: &Grid, corner: [usize; 2]) -> Vec<(Colour, Shape)> {
        self.sides(grid, corner).into_iter().filter(|(colour, _)| *colour != THIN_WALL).collect()
    }
}

/// To a quarter of a pixel, which is short to write.
fn tidy(pixels: f32) -> f32 {
    (pixels * 4.0).round() / 4.0
}
