//! What a planner knows of the map.

use wanhua_grid::Grid;

use crate::dead_ends::DeadEnds;
use crate::graph::{Graph, Node, WALL};
use crate::pibt::{Guidance, Walker};
use crate::roadmap::Roadmap;
use crate::tables::{TableId, Tables};

#[derive(Clone)]
pub(super) struct Ground {
    pub(super) roadmap: Roadmap,
    pub(super) dead_ends: DeadEnds,
    /// For each zone, whether a link or a one-way step begins or ends in it or behind it. Then it is no true
    /// dead end.
    pub(super) has_link: Vec<bool>,
    pub(super) tables: Tables,
}

impl Ground {
    pub(super) fn new(grid: &Grid, roadmap: Roadmap) -> Ground {
        let dead_ends = DeadEnds::new(&roadmap, u32::MAX);
        let mut has_link = vec![false; dead_ends.zones.len()];
        for zones in roadmap.one_way_ends(grid).map(|end| dead_ends.enclosing(end)) {
            for zone in zones {
                if std::mem::replace(&mut has_link[zone as usize], true) {
                    break;
                }
            }
        }
        Ground { tables: Tables::new(grid, &roadmap), roadmap, dead_ends, has_link }
    }

    /// Whether it is plain, with no search, that no path joins two nodes.
    pub(super) fn are_apart(&self, start: Node, goal: Node) -> bool {
        let [first, second] = [start, goal].map(|node| self.dead_ends.root(node));
        let has_link = |root| self.has_link[root as usize];
        start != goal && (first != second || first == 0) && !(has_link(first) && has_link(second))
    }

    /// Tells a walker where it can go and still reach its goal, and where its table leads.
    #[inline(always)]
    pub(super) fn guide(&mut self, walker: &mut Walker) {
        walker.steps = self.tables.safe_steps(&self.roadmap, walker.guide, walker.at);
        let downhill = self.downhill(walker.guide, walker.at);
        walker.set_downhill(downhill, self.roadmap.cell(walker.at), self.roadmap.cell(walker.goal));
    }

    /// Has a walker wish for a step downhill or, if there is none, for a link.
    #[inline(always)]
    pub(super) fn wish(&mut self, walker: &mut Walker) {
        walker.wish = walker.downhill;
        if self.roadmap.has_links() {
            let link = self.tables.downhill_link(&self.roadmap, walker.guide, walker.at);
            walker.link = link.filter(|_| walker.downhill == 0).unwrap_or(WALL);
        }
    }
}

impl Guidance for Ground {
    const HAS_SIZES: bool = false;

    #[inline(always)]
    fn graph(&self) -> &Graph {
        &self.roadmap
    }

    #[inline(always)]
    fn dead_ends(&self) -> &DeadEnds {
        &self.dead_ends
    }

    #[inline(always)]
    fn downhill(&mut self, table: TableId, node: Node) -> u8 {
        self.tables.downhill(&self.roadmap, table, node)
    }

    #[inline(always)]
    fn in_the_way(&self, table: TableId, node: Node, _: usize) -> u8 {
        self.tables.known_downhill(&self.roadmap, table, node)
    }

    fn must_step(&self, table: TableId, from: Node, to: Node) -> Option<bool> {
        Some(
            self.tables.known_downhill(&self.roadmap, table, from)
                == self.roadmap.bearing(from, to),
        )
    }
}
