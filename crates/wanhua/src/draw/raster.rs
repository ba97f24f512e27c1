//! A scene as PNG.

use std::ops::Range;

use font8x8::legacy::BASIC_LEGACY;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::scene::{Colour, Run, Scene, Shape};

pub(super) fn png(scene: &Scene) -> Vec<u8> {
    let (width, height) = (scene.width as u32, scene.height as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a scene has margins");
    let [red, green, blue] = scene.background;
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    let maps = scene.corners.iter().map(|&corner| (&scene.map, corner));
    for (shapes, origin) in maps.chain([(&scene.shapes, [0, 0])]) {
        for (colour, shape) in shapes {
            draw(&mut pixmap, *colour, shape, origin);
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // The default packs to half the size, but takes longer than all the rest of a picture.
    encoder.set_filter(png::Filter::Up);
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixmap.data()).and(writer.finish()))
        .expect("memory takes any image");
    bytes
}

/// Gives `None` if there was nothing to draw.
fn draw(
    pixmap: &mut Pixmap,
    [red, green, blue]: Colour,
    shape: &Shape,
    origin: [usize; 2],
) -> Option<()> {
    let shift = Transform::from_translate(origin[0] as f32, origin[1] as f32);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    let mut fill = |[x, y]: [usize; 2], unit: usize, Run { column, row, length }| {
        let (left, top) = (origin[0] + x + column * unit, origin[1] + y + row * unit);
        fill_box(pixmap, left..left + length * unit, top..top + unit, [red, green, blue, u8::MAX]);
    };
    match shape {
        Shape::Squares { corner, unit, runs } => {
            runs.iter().for_each(|&run| fill(*corner, *unit, run));
        }
        Shape::Text { corner, size, text } => {
            dots(text).for_each(|dot| fill(*corner, size / 8, dot));
        }
        Shape::Tiles { outline, centres } => {
            let mut path = PathBuilder::new();
            let ([left, top], rest) = outline.split_first()?;
            for [x, y] in centres {
                path.move_to(x + left, y + top);
                rest.iter().for_each(|[dx, dy]| path.line_to(x + dx, y + dy));
                path.close();
            }
            pixmap.fill_path(&path.finish()?, &paint, FillRule::Winding, shift, None);
        }
        Shape::Lines { width, lines } => {
            let mut path = PathBuilder::new();
            for (&[x, y], rest) in lines.iter().filter_map(|line| line.split_first()) {
                path.move_to(x, y);
                rest.iter().for_each(|&[x, y]| path.line_to(x, y));
            }
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path.finish()?, &paint, &stroke, shift, None);
        }
        Shape::Disc { centre: [x, y], radius } => {
            let disc = PathBuilder::from_circle(*x, *y, *radius)?;
            pixmap.fill_path(&disc, &paint, FillRule::Winding, shift, None);
        }
    }
    Some(())
}

/// A map has many thousands of boxes, and `Pixmap::fill_rect` sets up a pipeline for each.
fn fill_box(pixmap: &mut Pixmap, columns: Range<usize>, rows: Range<usize>, colour: [u8; 4]) {
    let width = pixmap.width() as usize;
    let pixels = pixmap.data_mut().as_chunks_mut().0;
    for row in pixels.chunks_mut(width).skip(rows.start).take(rows.len()) {
        row[columns.start.min(width)..columns.end.min(width)].fill(colour);
    }
}

/// The dots of a text, at 8 × 8 to a character.
fn dots(text: &str) -> impl Iterator<Item = Run> {
    text.bytes().enumerate().flat_map(|(index, byte)| {
        let glyph = u64::from_le_bytes(BASIC_LEGACY[usize::from(byte)]);
        let set = (0..64).filter(move |dot| glyph >> dot & 1 != 0);
        set.map(move |dot| Run { column: 8 * index + dot % 8, row: dot / 8, length: 1 })
    })
}
