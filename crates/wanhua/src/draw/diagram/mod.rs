//! Boxes and the lines between them: a state graph or a search tree, as SVG. Beside them, one state.

mod board;
mod graph;
mod labels;
mod tree;

use std::fmt::Write;

const INK: &str = "#222";
const ANSWER: &str = "#c0262d";
/// The height of a line of text, and the width of a narrow letter.
const LINE: f64 = 16.0;
const LETTER: f64 = 7.9;
const MARGIN: f64 = 44.0;
/// The room between the two rings of a goal.
const RING: f64 = 3.0;

type Point = [f64; 2];
/// Two ends, and between them the control point of a quadratic Bézier curve.
type Curve = [Point; 3];

/// A puzzle's state graph or a search's tree, laid out.
///
/// ```
/// use wanhua::draw::Diagram;
/// use wanhua::puzzle::{Method, Puzzle, Settings};
///
/// let puzzle = Puzzle::built_in("romania", &Settings::default())?;
/// let question = Diagram::graph(&puzzle, Some(&puzzle.heuristic(None)?), None)?;
/// assert!(question.svg().contains(">h=366<"));
/// let answer = Diagram::tree(&puzzle, &Method::auto(&puzzle), true)?;
/// assert!(answer.is_whole() && answer.svg().contains(">#6<"));
/// # Ok::<(), wanhua::puzzle::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    is_cut_short: bool,
}

#[derive(Clone, Debug, Default)]
struct Node {
    lines: Vec<String>,
    centre: Point,
    /// Its width, if its lines need less.
    least_width: f64,
    is_start: bool,
    is_goal: bool,
    is_marked: bool,
    /// It left OPEN without being expanded.
    is_dropped: bool,
}

#[derive(Clone, Debug, Default)]
struct Edge {
    ends: [usize; 2],
    /// The side of its box at which each end lies.
    sides: [Side; 2],
    label: String,
    /// How far its middle lies to the left of the straight line.
    bend: f64,
    has_arrow: bool,
    is_marked: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum Side {
    #[default]
    Top,
    Bottom,
    Left,
    Right,
}

impl Node {
    fn size(&self) -> Point {
        let letters =
            |line: &String| line.chars().map(|c| if c <= '\u{ff}' { 1.0 } else { 1.7 }).sum();
        let longest = self.lines.iter().map(letters).fold(2.0, f64::max);
        [self.least_width.max(longest * LETTER + 16.0), self.lines.len() as f64 * LINE + 10.0]
    }

    /// Where an edge meets this side, as it heads for a point. It keeps clear of the corners.
    fn port(&self, side: Side, towards: Point) -> Point {
        let (out, along, sign) = match side {
            Side::Top => (1, 0, -1.0),
            Side::Bottom => (1, 0, 1.0),
            Side::Left => (0, 1, -1.0),
            Side::Right => (0, 1, 1.0),
        };
        let half = self.size().map(|length| length / 2.0 + if self.is_goal { RING } else { 0.0 });
        let slope = (towards[along] - self.centre[along]) / (towards[out] - self.centre[out]).abs();
        let mut port = self.centre;
        port[out] += sign * half[out];
        port[along] += 0.7 * half[along] * (slope * half[out] / half[along]).tanh();
        port
    }
}

impl Diagram {
    /// The most nodes that are drawn.
    pub const MOST_NODES: usize = 600;

    /// Whether it has the whole search, and not only the first steps.
    pub fn is_whole(&self) -> bool {
        !self.is_cut_short
    }

    /// The picture. An arrow points at the start, goals have two rings, and the answer is red.
    pub fn svg(&self) -> String {
        let (mut body, mut labels, mut corners) = (String::new(), String::new(), vec![[0.0; 2]]);
        let mut gaps = String::new();
        let curves = Vec::from_iter(self.edges.iter().map(|edge| self.curve(edge)));
        for ((edge, &curve), place) in
            self.edges.iter().zip(&curves).zip(self.place_labels(&curves))
        {
            line(&mut body, curve, edge.has_arrow, edge.is_marked);
            text(&mut labels, place, &edge.label);
            gap(&mut gaps, place, edge);
            corners.extend([place, point_on(curve, 0.5)]);
        }
        body += &gaps;
        for node in &self.nodes {
            let ([x, y], [width, height]) = (node.centre, node.size());
            let (left, top) = (x - width / 2.0, y - height / 2.0);
            let dashes = if node.is_dropped { r#" stroke-dasharray="4 3""# } else { "" };
            for out in [RING, 0.0].into_iter().skip(usize::from(!node.is_goal)) {
                let ([x, y], [width, height]) =
                    ([left - out, top - out], [width, height].map(|side| side + 2.0 * out));
                let (pen, round) = (pen(node.is_marked), 6.0 + out);
                _ = writeln!(
                    body,
                    r##"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{round}" fill="#fff" {pen}{dashes}/>"##
                );
            }
            if node.is_start {
                line(&mut body, [24.0, 12.0, 0.0].map(|back| [left - back, y]), true, false);
            }
            for (row, words) in (0..).zip(&node.lines) {
                text(&mut body, [x, top + 5.0 + LINE * (f64::from(row) + 0.5)], words);
            }
            corners.extend([[left, top], [left + width, top + height]]);
        }
        let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
        let [x, y] = [0, 1].map(|axis| along(axis).fold(0.0, f64::min) - MARGIN);
        let [width, height] =
            [(0, x), (1, y)].map(|(axis, least)| along(axis).fold(0.0, f64::max) + MARGIN - least);
        document([x, y], [width, height], &(body + &labels))
    }

    fn curve(&self, edge: &Edge) -> Curve {
        let [from, to] = edge.ends.map(|end| &self.nodes[end]);
        if edge.ends[0] == edge.ends[1] {
            let [x, top] = [from.centre[0], from.centre[1] - from.size()[1] / 2.0];
            return [[x - 10.0, top], [x, top - 40.0 - 2.0 * edge.bend.abs()], [x + 10.0, top]];
        }
        let (start, end) =
            (from.port(edge.sides[0], to.centre), to.port(edge.sides[1], from.centre));
        let [dx, dy] = [0, 1].map(|axis| end[axis] - start[axis]);
        let aside = 2.0 * edge.bend / dx.hypot(dy);
        [start, [start[0] + dx / 2.0 + dy * aside, start[1] + dy / 2.0 - dx * aside], end]
    }
}

/// The point of a curve at `t`, from 0 to 1.
fn point_on([from, control, to]: Curve, t: f64) -> Point {
    let rest = 1.0 - t;
    [0, 1].map(|axis| rest * rest * from[axis] + 2.0 * rest * t * control[axis] + t * t * to[axis])
}

/// An SVG file with a white ground, whose view has this top left corner and this size.
fn document([x, y]: Point, [width, height]: Point, content: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" font-family="monospace" font-size="13" text-anchor="middle">
<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" fill="#fff"/>
{content}</svg>
"##
    )
}

fn pen(is_marked: bool) -> String {
    let (colour, width) = if is_marked { (ANSWER, 2.5) } else { (INK, 1.0) };
    format!(r#"stroke="{colour}" stroke-width="{width}""#)
}

fn line(svg: &mut String, [[x0, y0], [x1, y1], [x, y]]: Curve, has_arrow: bool, is_marked: bool) {
    _ = write!(svg, r#"<path d="M{x0:.1} {y0:.1}Q{x1:.1} {y1:.1} {x:.1} {y:.1}"#);
    for turn in [-0.4, 0.4].into_iter().filter(|_| has_arrow) {
        let (sin, cos) = ((y1 - y).atan2(x1 - x) + turn).sin_cos();
        _ = write!(svg, "M{x:.1} {y:.1}l{:.1} {:.1}", 10.0 * cos, 10.0 * sin);
    }
    _ = writeln!(svg, r#"" fill="none" {}/>"#, pen(is_marked));
}

/// Hides the edges behind a label, where a line would read as a sign or a point.
fn gap(svg: &mut String, [x, y]: Point, edge: &Edge) {
    if !edge.label.is_empty() {
        let [width, height] = edge.label_size();
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        _ = writeln!(
            svg,
            r##"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height}" fill="#fff"/>"##
        );
    }
}

fn text(svg: &mut String, [x, y]: Point, words: &str) {
    // XML has no place for most control characters, or for the last two of the first plane.
    let words =
        words.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    if !words.is_empty() {
        _ = writeln!(svg, r#"<text x="{x:.1}" y="{:.1}">{words}</text>"#, y + 4.5);
    }
}
