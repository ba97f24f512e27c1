//! The cells that Tiled's objects cover.

use std::ops::Range;

use super::model::{Document, Object, Vertex};
use crate::Scale;
use crate::error::{FormatError, Result};
use crate::level::shape::{self, Point};
use crate::level::{Run, Workload};

/// How a map lies on the screen.
pub(super) struct Projection {
    pub(super) scale: Scale,
    /// The length of a cell's sides in the numbers of objects.
    unit: Point,
    is_isometric: bool,
}

impl Projection {
    pub(super) fn of(map: &Document) -> Result<Projection> {
        let (width, height) = (f64::from(map.tilewidth), f64::from(map.tileheight));
        let projection = match map.orientation.as_str() {
            "orthogonal" => Projection {
                scale: Scale::new(width, height),
                unit: [width, height],
                is_isometric: false,
            },
            "isometric" => {
                let scale = Scale {
                    corner: [map.height as f64 * width / 2.0, 0.0],
                    across: [width / 2.0, height / 2.0],
                    down: [-width / 2.0, height / 2.0],
                };
                Projection { scale, unit: [height, height], is_isometric: true }
            }
            "" => {
                return Err(FormatError::new(
                    "this is neither a Tiled map nor an LDtk project; if it is a tileset, pass \
                     the map that uses it",
                ));
            }
            other => {
                return Err(FormatError::new(format!(
                    "this map is {}, so its cells do not meet as squares do; only orthogonal and \
                     isometric maps are read",
                    other.escape_debug()
                )));
            }
        };
        if width * height == 0.0 {
            return Err(FormatError::new("`tilewidth` and `tileheight` must be above 0"));
        }
        Ok(projection)
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        self.scale.pixel_at([x / self.unit[0], y / self.unit[1]])
    }

    /// The cells of an object on a layer that is shifted by `offset`. For a tile, `alignment` is
    /// that of its tileset.
    pub(super) fn cover(
        &self,
        object: &Object,
        alignment: Option<&str>,
        offset: Point,
        rows: Range<i32>,
        workload: &mut Workload,
    ) -> Result<Vec<Run>> {
        let size = [object.width, object.height].map(Option::unwrap_or_default);
        let points = |vertices: &[Vertex]| vertices.iter().map(|v| [v.x, v.y]).collect();
        let outline: Vec<Point> =
            match (alignment, object.polygon.as_ref().or(object.polyline.as_ref())) {
                // It stands upright, on the cell at its foot.
                (Some(_), _) if self.is_isometric => vec![[-0.01, -0.01]],
                (Some(alignment), _) => shape::rectangle(corner(alignment, size), size),
                (None, Some(vertices)) => points(vertices),
                (None, None) if object.ellipse => shape::ellipse(size),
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
        let outline: Vec<Point> = outline.iter().map(place).collect();
        match object.polyline {
            Some(_) => shape::trace(&outline, rows, workload),
            None => shape::fill(&outline, rows, workload),
        }
    }
}

/// The top left corner of a tile, from its position. By default that is its bottom left corner.
fn corner(alignment: &str, [width, height]: Point) -> Point {
    let alignment = if matches!(alignment, "" | "unspecified") { "bottomleft" } else { alignment };
    let share = |near: &str, far: &str| match (alignment.contains(near), alignment.contains(far)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    [-width * share("left", "right"), -height * share("top", "bottom")]
}
