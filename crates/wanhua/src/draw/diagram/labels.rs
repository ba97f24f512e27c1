//! Where along its edge each label stands.

use super::{Curve, Diagram, Edge, LETTER, LINE, Point, point_on};

/// The places that are tried along an edge, the best first.
const PLACES: [f64; 11] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86];
/// Each place is compared with every edge, and no one reads the costs of more edges than this.
const MOST_EDGES: usize = 300;
/// The straight pieces that stand for a curve.
const PIECES: u32 = 8;

#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    size: Point,
}

impl Area {
    fn overlaps(self, other: Area) -> bool {
        (0..2).all(|axis| {
            2.0 * (self.centre[axis] - other.centre[axis]).abs()
                < self.size[axis] + other.size[axis]
        })
    }

    /// Whether a straight line passes through it: their bounds overlap, and it has corners on
    /// both sides of the line.
    fn is_cut(self, from: Point, to: Point) -> bool {
        let [dx, dy] = [0, 1].map(|axis| to[axis] - from[axis]);
        let centre = [from[0] + dx / 2.0, from[1] + dy / 2.0];
        let away = dx * (self.centre[1] - centre[1]) - dy * (self.centre[0] - centre[0]);
        self.overlaps(Area { centre, size: [dx.abs(), dy.abs()] })
            && 2.0 * away.abs() < dx.abs() * self.size[1] + dy.abs() * self.size[0]
    }
}

impl Edge {
    pub(super) fn label_width(&self) -> f64 {
        self.label.len() as f64 * LETTER
    }

    /// With the room round it.
    pub(super) fn label_size(&self) -> Point {
        [self.label_width() + 6.0, LINE]
    }
}

impl Diagram {
    /// The centre of each edge's label. It covers no box and no other label if it can help it, and
    /// then lies on the fewest other edges, so that it is plain whose it is.
    pub(super) fn place_labels(&self, curves: &[Curve]) -> Vec<Point> {
        if curves.len() > MOST_EDGES || self.edges.iter().all(|edge| edge.label.is_empty()) {
            return curves.iter().map(|&curve| point_on(curve, PLACES[0])).collect();
        }
        let bends = |&curve: &Curve| {
            Vec::from_iter(
                (0..=PIECES).map(|at| point_on(curve, f64::from(at) / f64::from(PIECES))),
            )
        };
        let lines = Vec::from_iter(curves.iter().map(bends));
        let boxes = self.nodes.iter().map(|node| Area { centre: node.centre, size: node.size() });
        let mut taken = Vec::from_iter(boxes);
        for (edge, &curve) in self.edges.iter().zip(curves) {
            let size = edge.label_size();
            let clashes = |area: &Area| {
                let cuts =
                    |line: &&Vec<Point>| line.windows(2).any(|two| area.is_cut(two[0], two[1]));
                let covered = taken.iter().filter(|other| area.overlaps(**other)).count();
                (covered, lines.iter().filter(cuts).count())
            };
            let areas = PLACES.map(|t| Area { centre: point_on(curve, t), size });
            taken.extend(areas.into_iter().min_by_key(clashes));
        }
        taken[self.nodes.len()..].iter().map(|area| area.centre).collect()
    }
}
