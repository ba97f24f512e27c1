//! The moves of plans and evasions: steps across the sides of cells, and links. Each takes one tick.

use std::ops::Deref;

use wanhua_grid::{Cell, Grid, Unit};

use crate::CrowdError;
use crate::graph::{Graph, Node, STRAIGHT, directions};

/// Refuses what a plan could not honour, as its agents are one cell each and its moves one tick.
pub(crate) fn check_rules(grid: &Grid, unit: &Unit) -> Result<(), CrowdError> {
    grid.arcs(unit)?;
    let ((size, diagonal, prices), (avoided, surcharges)) = (unit.rules(), unit.overlay());
    let (what, remedy) = if size > 1 {
        ("a `size` above 1", "use a live crowd")
    } else if prices.iter().any(|(_, price)| price.is_finite()) {
        ("a finite cost in `prices`", "forbid the kind, or give it no price")
    } else if diagonal != Unit::new().diagonal_length() {
        ("`diagonal`", "leave it out")
    } else if !avoided.is_empty() || !surcharges.is_empty() {
        ("`avoid` or `surcharge`", "block the cells, or forbid their kind")
    } else if grid.step_rules().any(|rule| rule.cost != 0.0) {
        ("an added cost on a step (`step_cost`)", "set it to 0, or use a live crowd")
    } else {
        return Ok(());
    };
    Err(CrowdError::NotForPlans { what, remedy })
}

/// The directions that can lead across a side of a cell.
pub(crate) fn sides(grid: &Grid) -> u8 {
    if grid.lattice().is_hexagonal() { u8::MAX } else { STRAIGHT }
}

/// A [`Graph`] of steps, and the links that no step makes needless.
#[derive(Clone)]
pub(crate) struct Roadmap {
    graph: Graph,
    /// Each link's start and end, and each link's end and start. Both lists are sorted.
    links: [Vec<(Node, Node)>; 2],
    /// A word for each tile, with a bit for each end of a link.
    link_ends: Vec<u64>,
}

impl Deref for Roadmap {
    type Target = Graph;

    #[inline(always)]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Roadmap {
    pub(crate) fn new(grid: &Grid, unit: &Unit) -> Result<Roadmap, CrowdError> {
        check_rules(grid, unit)?;
        let (mut graph, arcs, sides) = (Graph::of_walls(grid)?, grid.arcs(unit)?, sides(grid));
        for y in (0..graph.height).step_by(8) {
            for corner in (0..graph.width).step_by(8).map(|x| Cell::new(x, y)) {
                let (free, steps) = arcs.tile(corner);
                graph.set_tile(corner, free, steps.map(|steps| steps & sides));
            }
        }
        let (mut links, mut link_ends) = ([Vec::new(), Vec::new()], vec![0; graph.free.len()]);
        for (from, to, _) in grid.links() {
            let Some((from, to)) = graph.free_node(from).zip(graph.free_node(to)) else { continue };
            if from != to && graph.heading(from, to) == 0 {
                for (list, link) in links.iter_mut().zip([(from, to), (to, from)]) {
                    list.push(link);
                    link_ends[link.0 as usize / 64] |= 1 << (link.0 % 64);
                }
            }
        }
        links.iter_mut().for_each(|list| list.sort_unstable());
        Ok(Roadmap { graph, links, link_ends })
    }

    #[inline(always)]
    pub(crate) fn has_links(&self) -> bool {
        !self.links[0].is_empty()
    }

    /// Whether a link begins or ends on a node.
    #[inline(always)]
    pub(crate) fn is_link_end(&self, node: Node) -> bool {
        self.link_ends[node as usize / 64] >> (node % 64) & 1 != 0
    }

    /// The ends of the links, and of the steps that cannot be taken back.
    pub(crate) fn one_way_ends(&self, grid: &Grid) -> impl Iterator<Item = Node> {
        let starts = grid.has_step_rules().then(|| self.free_nodes()).into_iter().flatten();
        let steps = starts.flat_map(move |from| {
            directions(self.steps(from))
                .filter(move |&direction| !self.leads_back(from, direction))
                .map(move |direction| (from, self.next(from, direction)))
        });
        self.links[0].iter().copied().chain(steps).flat_map(|(from, to)| [from, to])
    }

    /// Where the links from a node end.
    #[inline(always)]
    pub(crate) fn links_from(&self, node: Node) -> impl Iterator<Item = Node> {
        self.other_ends(&self.links[0], node)
    }

    /// Where the links to a node begin.
    #[inline(always)]
    pub(crate) fn links_to(&self, node: Node) -> impl Iterator<Item = Node> {
        self.other_ends(&self.links[1], node)
    }

    #[inline(always)]
    fn other_ends(&self, links: &[(Node, Node)], node: Node) -> impl Iterator<Item = Node> {
        let before = |node| links.partition_point(|link| link.0 < node);
        let links =
            if self.is_link_end(node) { &links[before(node)..before(node + 1)] } else { &[] };
        links.iter().map(|link| link.1)
    }
}
