//! Which cells a map has, and where its layers lie on them.

use wanhua_grid::Cell;

use super::model::{Document, Layer};
use super::objects::Projection;
use super::tiles::{self, Block, FARTHEST, near_cell};
use crate::error::Result;
use crate::level::shape::{self, Point};
use crate::level::{Area, Level, Run, Workload, check_size, says_wall};
use crate::{ReadOptions, Scale};

pub(super) struct Layout<'a> {
    pub(super) projection: Projection,
    options: &'a ReadOptions,
    size: [usize; 2],
    is_infinite: bool,
    /// How many tiles the file holds, empty ones too.
    tiles: usize,
    /// The offset of the tile layer whose cells are the map's.
    base: Point,
    /// The offsets of all tile layers.
    offsets: Vec<Point>,
}

/// A layer of tiles, with what its groups add to it.
struct TileLayer<'a> {
    layer: &'a Layer,
    offset: Point,
    is_wall: bool,
}

fn gather<'a>(layers: &'a [Layer], offset: Point, is_wall: bool, all: &mut Vec<TileLayer<'a>>) {
    for layer in layers {
        let (offset, is_wall) = (layer.offset_in(offset), is_wall || says_wall(&layer.name));
        if layer.data.is_some() || !layer.chunks.is_empty() {
            all.push(TileLayer { layer, offset, is_wall });
        }
        gather(&layer.layers, offset, is_wall, all);
    }
}

impl Layer {
    /// Its whole offset, in a group that has this one.
    pub(super) fn offset_in(&self, [x, y]: Point) -> Point {
        [x + self.offsetx, y + self.offsety]
    }
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn length([x, y]: Point) -> f64 {
    x.abs() + y.abs()
}

impl<'a> Layout<'a> {
    /// The layout, and a level of the map's size or, if it is infinite, one that holds its chunks.
    pub(super) fn of(map: &Document, options: &'a ReadOptions) -> Result<(Layout<'a>, Level)> {
        let mut layers = Vec::new();
        gather(&map.layers, [0.0, 0.0], false, &mut layers);
        let projection = Projection::of(map)?;
        // The walls keep their numbers or, if no layer is named so, the layer that moved least.
        let base = layers.iter().min_by_key(|one| (!one.is_wall, length(one.offset).to_bits()));
        let base = base.filter(|_| !projection.is_isometric).map_or([0.0, 0.0], |one| one.offset);
        let has_chunks = layers.iter().any(|one| !one.layer.chunks.is_empty());
        let mut layout = Layout {
            projection,
            options,
            size: [map.width, map.height],
            is_infinite: map.infinite || has_chunks,
            tiles: 0,
            base,
            offsets: layers.iter().map(|one| one.offset).collect(),
        };
        let mut chunked: Option<Area> = None;
        for TileLayer { layer, offset, .. } in layers {
            for Block { area, .. } in layout.blocks(layer, offset)? {
                layout.tiles = layout.tiles.saturating_add(area.width * area.height);
                chunked = has_chunks.then(|| chunked.map_or(area, |so_far| union(so_far, area)));
            }
        }
        let whole = Area { origin: Cell::default(), width: map.width, height: map.height };
        let Area { origin, width, height } = chunked.unwrap_or(whole);
        check_size([width, height], layout.tiles, options)?;
        let mut level = Level::new(origin, width, height)?;
        let scale = layout.projection.scale;
        level.scale = Scale { corner: [0, 1].map(|axis| scale.corner[axis] + base[axis]), ..scale };
        Ok((layout, level))
    }

    /// The tiles of a layer that has this offset.
    pub(super) fn blocks<'l>(&self, layer: &'l Layer, offset: Point) -> Result<Vec<Block<'l>>> {
        tiles::blocks(layer, self.size, self.projection.shift(minus(offset, self.base)))
    }

    /// The cells of some tiles of those blocks. Hexagons may move further in every second row.
    pub(super) fn settle(
        &self,
        runs: Vec<Run>,
        offset: Point,
        workload: &mut Workload,
    ) -> Result<Vec<Run>> {
        let Some(hexagons) = self.projection.scale.hexagons else { return Ok(runs) };
        hexagons.finish_move(runs, self.projection.in_cells(minus(offset, self.base)), workload)
    }

    /// How far a layer of objects lies from the tiles. On an isometric map, those are the tiles
    /// nearest to its height.
    pub(super) fn displacement(&self, offset: Point, workload: &mut Workload) -> Result<Point> {
        if !self.projection.is_isometric {
            return Ok(minus(offset, self.base));
        }
        workload.count(self.offsets.len())?;
        let from_each = self.offsets.iter().map(|&tiles| minus(offset, tiles));
        Ok(from_each.min_by_key(|&apart| length(apart).to_bits()).unwrap_or(offset))
    }

    /// The cells of an object's outline, which may be an open line. An infinite map grows to hold them.
    pub(super) fn cover(
        &self,
        level: &mut Level,
        outline: &[Point],
        is_line: bool,
    ) -> Result<Vec<Run>> {
        let Some(hexagons) = self.projection.scale.hexagons else {
            self.make_room(level, outline)?;
            let cover = if is_line { shape::trace } else { shape::fill };
            return cover(outline, level.rows(), &mut level.workload);
        };
        outline.iter().try_for_each(|&corner| near_cell(corner).map(drop))?;
        let everywhere = between(Cell::new(-FARTHEST, -FARTHEST), Cell::new(FARTHEST, FARTHEST));
        let area = if self.is_infinite { everywhere } else { level.area };
        let runs = if is_line {
            hexagons.trace(outline, &mut level.workload)?
        } else {
            hexagons.fill(outline, area, &mut level.workload)?
        };
        let ends = runs.iter().flat_map(|run| [run.first, run.first + (run.length, 1)]);
        self.make_room(level, &Vec::from_iter(ends.map(|end| [end.x, end.y].map(f64::from))))?;
        Ok(runs)
    }

    fn make_room(&self, level: &mut Level, outline: &[Point]) -> Result<()> {
        if !self.is_infinite || outline.is_empty() {
            return Ok(());
        }
        let along = |axis: usize| outline.iter().map(move |point| point[axis]);
        let least = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min).floor());
        let past = [0, 1].map(|axis| along(axis).fold(least[axis] + 1.0, f64::max).ceil());
        let (origin, past) = (near_cell(least)?, near_cell(past)?);
        let area = union(level.area, between(origin, past));
        if (area.width, area.height) != (level.area.width, level.area.height) {
            check_size([area.width, area.height], self.tiles, self.options)?;
            level.area = area;
        }
        Ok(())
    }
}

fn between(origin: Cell, past: Cell) -> Area {
    Area { origin, width: (past.x - origin.x) as usize, height: (past.y - origin.y) as usize }
}

fn union(a: Area, b: Area) -> Area {
    let past = |one: Area| [one.origin.x + one.width as i32, one.origin.y + one.height as i32];
    let origin = Cell::new(a.origin.x.min(b.origin.x), a.origin.y.min(b.origin.y));
    between(origin, [0, 1].map(|axis| past(a)[axis].max(past(b)[axis])).into())
}
