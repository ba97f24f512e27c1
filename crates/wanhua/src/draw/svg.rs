//! A scene as SVG.

use std::fmt::{self, Display, Formatter};

use super::scene::{Colour, Point, Run, Scene, Shape};

pub(super) struct Svg<'a>(pub(super) &'a Scene);

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Scene { width, height, background, map, corners, shapes } = self.0;
        let size = format!(r#"width="{width}" height="{height}""#);
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} "#)?;
        writeln!(out, r#"viewBox="0 0 {width} {height}" fill="none" font-family="monospace">"#)?;
        writeln!(out, r#"<rect {size} fill="{}"/>"#, hex(*background))?;
        writeln!(out, r#"<defs><g id="map">"#)?;
        map.iter().try_for_each(|(colour, shape)| write_shape(out, &hex(*colour), shape))?;
        writeln!(out, "</g></defs>")?;
        for [x, y] in corners {
            writeln!(out, r##"<use href="#map" x="{x}" y="{y}"/>"##)?;
        }
        shapes.iter().try_for_each(|(colour, shape)| write_shape(out, &hex(*colour), shape))?;
        writeln!(out, "</svg>")
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn write_shape(out: &mut Formatter<'_>, colour: &str, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Squares { corner: [x, y], unit, runs } => {
            write!(out, r#"<path stroke="{colour}" shape-rendering="crispEdges" "#)?;
            write!(out, r#"transform="translate({x} {y}) scale({unit})" d=""#)?;
            write_runs(out, runs)?;
            writeln!(out, r#""/>"#)
        }
        Shape::Tiles { outline, centres } => {
            // After the move from its centre, the steps round each are the same.
            let corners = [[0.0; 2]].iter().chain(outline).zip(outline).enumerate();
            let step = |(index, ([x, y], [to_x, to_y])): (usize, (&Point, &Point))| {
                format!("{}{:.2} {:.2}", if index == 0 { 'm' } else { ' ' }, to_x - x, to_y - y)
            };
            let steps: String = corners.map(step).collect();
            write!(out, r#"<path fill="{colour}" d=""#)?;
            centres.iter().try_for_each(|[x, y]| write!(out, "M{x} {y}{steps}z"))?;
            writeln!(out, r#""/>"#)
        }
        Shape::Lines { width, lines } => {
            write!(out, r#"<path stroke="{colour}" stroke-width="{width:.1}" "#)?;
            write!(out, r#"stroke-linecap="round" stroke-linejoin="round" d=""#)?;
            lines.iter().try_for_each(|line| write_line(out, line))?;
            writeln!(out, r#""/>"#)
        }
        Shape::Disc { centre: [x, y], radius } => {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{colour}"/>"#)
        }
        Shape::Text { corner: [x, y], size, text } => {
            // A monospace character is about 0.6 of the font's size across.
            let (baseline, font) = (y + size, size * 3 / 2);
            let place = format!(r#"x="{x}" y="{baseline}" font-size="{font}""#);
            writeln!(out, r#"<text {place} fill="{colour}">{text}</text>"#)
        }
    }
}

/// Each run is a stroke along the middle of its row, reached from the last: the shortest spelling.
fn write_runs(out: &mut Formatter<'_>, runs: &[Run]) -> fmt::Result {
    write!(out, "M0 .5")?;
    let (mut x, mut y) = (0, 0);
    for &Run { column, row, length } in runs {
        write!(out, "m{} {}h{length}", column as isize - x as isize, row - y)?;
        (x, y) = (column + length, row);
    }
    Ok(())
}

fn write_line(out: &mut Formatter<'_>, line: &[Point]) -> fmt::Result {
    line.iter().enumerate().try_for_each(|(index, [x, y])| {
        write!(out, "{}{x} {y}", if index == 0 { 'M' } else { 'L' })
    })
}
