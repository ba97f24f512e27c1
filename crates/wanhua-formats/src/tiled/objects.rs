//! Where Tiled's layers and objects lie among the cells.

use super::hexagons;
use super::model::{Document, Object, Tileset, Vertex};
use crate::Scale;
use crate::error::{FormatError, Result};
use crate::level::shape::{self, Point};

/// How a map lies on the screen.
pub(super) struct Projection {
    pub(super) scale: Scale,
    /// The length of a cell's sides in the numbers of objects.
    unit: Point,
    pub(super) is_isometric: bool,
}

impl Projection {
    pub(super) fn of(map: &Document) -> Result<Projection> {
        let (width, height) = (f64::from(map.tilewidth), f64::from(map.tileheight));
        let upright = Projection {
            scale: Scale::new(width, height),
            unit: [width, height],
            is_isometric: false,
        };
        let projection = match map.orientation.as_str() {
            "orthogonal" => upright,
            "oblique" => {
                let (across, down) = ([width, map.skewy], [map.skewx, height]);
                Projection { scale: Scale { across, down, ..upright.scale }, ..upright }
            }
            "hexagonal" => {
                let scale = hexagons::scale(map)?;
                Projection { scale, ..upright }
            }
            "isometric" => {
                let scale = Scale {
                    corner: [map.height as f64 * width / 2.0, 0.0],
                    across: [width / 2.0, height / 2.0],
                    down: [-width / 2.0, height / 2.0],
                    hexagons: None,
                };
                Projection { scale, unit: [height, height], is_isometric: true }
            }
            other => {
                return Err(FormatError::new(format!(
                    "this map is {}; only orthogonal, oblique, isometric and hexagonal maps are read",
                    other.escape_debug()
                )));
            }
        };
        if width * height == 0.0 {
            return Err(FormatError::new("`tilewidth` and `tileheight` must be above 0"));
        }
        if !projection.scale.cell_at([1.0, 1.0]).iter().all(|cells| cells.is_finite()) {
            return Err(FormatError::new("`skewx` and `skewy` flatten the cells; change one"));
        }
        Ok(projection)
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        // Among hexagons, objects are placed in the pixels of the screen.
        if self.scale.hexagons.is_some() {
            return [x, y];
        }
        self.scale.pixel_at([x / self.unit[0], y / self.unit[1]])
    }

    /// An offset in pixels as one in cells.
    pub(super) fn in_cells(&self, offset: Point) -> Point {
        Scale { corner: [0.0, 0.0], ..self.scale }.cell_at(offset)
    }

    /// By how many cells an offset moves a layer's tiles. Up to half a cell is none, and on an
    /// isometric map an offset is a height.
    pub(super) fn shift(&self, offset: Point) -> Point {
        let cells = self.in_cells(offset);
        if let Some(hexagons) = self.scale.hexagons {
            return hexagons.moves_by(cells)[0];
        }
        let whole = |cells: f64| (cells.abs() - 0.5).ceil() * cells.signum();
        if self.is_isometric { [0.0, 0.0] } else { cells.map(whole) }
    }

    /// The corners of an object, in cells, on a layer that lies `offset` pixels from the tiles.
    pub(super) fn outline(
        &self,
        object: &Object,
        tile: Option<(&Tileset, u32)>,
        mut offset: Point,
    ) -> Vec<Point> {
        let size = [object.width, object.height];
        let points = |vertices: &[Vertex]| vertices.iter().map(|v| [v.x, v.y]).collect();
        let outline = match (tile, object.polygon.as_ref().or(object.polyline.as_ref())) {
            (Some((tileset, id)), _) => {
                let natural = tileset.size_of(id).unwrap_or(self.unit);
                let size = [0, 1].map(|axis| if size[axis] == 0.0 { natural } else { size }[axis]);
                let [left, top] = self.corner(&tileset.objectalignment, size);
                if self.is_isometric {
                    // It stands upright, on the cell at its foot.
                    offset = [offset[0] + left + size[0] / 2.0, offset[1] + top + size[1]];
                    vec![[-0.01, -0.01]]
                } else {
                    let Vertex { x, y } = tileset.tileoffset;
                    let corner = [left + x * size[0] / natural[0], top + y * size[1] / natural[1]];
                    shape::rectangle(corner, size)
                }
            }
            (None, Some(vertices)) => points(vertices),
            (None, None) if object.point => vec![[0.0, 0.0]],
            (None, None) if object.ellipse => shape::ellipse(size),
            (None, None) if object.capsule => shape::capsule(size),
            (None, None) => shape::rectangle([0.0, 0.0], size),
        };
        // Objects turn on the screen, clockwise, about their position.
        let pivot = self.pixel([object.x, object.y]);
        let (sine, cosine) = object.rotation.unwrap_or_default().to_radians().sin_cos();
        let place = |&[x, y]: &Point| {
            let [x, y] = self.pixel([object.x + x, object.y + y]);
            let (x, y) = (x - pivot[0], y - pivot[1]);
            let turned = [x * cosine - y * sine, x * sine + y * cosine];
            let pixel = [0, 1].map(|axis| pivot[axis] + offset[axis] + turned[axis]);
            // Rounding takes off the last bits of the sines, which differ between machines.
            self.scale.cell_at(pixel).map(|cells| (cells * 65_536.0).round() / 65_536.0)
        };
        outline.iter().map(place).collect()
    }

    /// The top left corner of a tile, from its position.
    fn corner(&self, alignment: &str, [width, height]: Point) -> Point {
        let alignment = match alignment {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |near, far| match (alignment.contains(near), alignment.contains(far)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        [-width * share("left", "right"), -height * share("top", "bottom")]
    }
}
