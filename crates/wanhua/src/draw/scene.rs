//! The few shapes that a picture is made of, whatever its format.

pub(super) type Colour = [u8; 3];

/// A place in pixels.
pub(super) type Point = [f32; 2];

/// Shapes on a plain background, the first lowest.
pub(super) struct Scene {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) background: Colour,
    /// The map, which is kept once and drawn at each of `corners`, under the other shapes.
    pub(super) map: Vec<(Colour, Shape)>,
    pub(super) corners: Vec<[usize; 2]>,
    pub(super) shapes: Vec<(Colour, Shape)>,
}

pub(super) enum Shape {
    /// Rows of squares of `unit` pixels, counted from `corner`.
    Squares {
        corner: [usize; 2],
        unit: usize,
        runs: Vec<Run>,
    },
    /// One polygon about 0,0, drawn at each of many places.
    Tiles {
        outline: Vec<Point>,
        centres: Vec<Point>,
    },
    /// Lines with round ends and bends.
    Lines {
        width: f32,
        lines: Vec<Vec<Point>>,
    },
    Disc {
        centre: Point,
        radius: f32,
    },
    /// ASCII with no markup, each character in a square of `size` pixels.
    Text {
        corner: [usize; 2],
        size: usize,
        text: String,
    },
}

/// Squares side by side.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) column: usize,
    pub(super) row: usize,
    pub(super) length: usize,
}

/// Paints rows of squares, each in a colour of the palette or not at all.
pub(super) fn squares(
    corner: [usize; 2],
    unit: usize,
    palette: &[Colour],
    rows: std::slice::Chunks<'_, Option<usize>>,
) -> Vec<(Colour, Shape)> {
    let mut layers = vec![Vec::new(); palette.len()];
    for (row, squares) in rows.enumerate() {
        let mut column = 0;
        for alike in squares.chunk_by(PartialEq::eq) {
            if let Some(colour) = alike[0] {
                layers[colour].push(Run { column, row, length: alike.len() });
            }
            column += alike.len();
        }
    }
    let used = palette.iter().zip(layers).filter(|(_, runs)| !runs.is_empty());
    used.map(|(&colour, runs)| (colour, Shape::Squares { corner, unit, runs })).collect()
}
