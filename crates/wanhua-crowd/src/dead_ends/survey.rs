//! Finding the [`DeadEnds`] of a map, in as many slices as the caller likes.
//!
//! Each component gets Gabow's path-based search for bridges: once to find its middle, and again from
//! there. The search keeps its path in the nodes' marks, and their numbers where their zones will be,
//! so it takes little more memory than its result.

use std::collections::VecDeque;

use wanhua_grid::bytes::{self, Decode, Encode};

use super::{DeadEnds, NEAR_BRIDGE, OUTWARD, Zone, ZoneId};
use crate::graph::{Graph, Node, WALL, directions, reversed};

/// Of a node's marks: the last pass that came to it, and whether a bridge leads into it.
const PASS: u8 = 0b11 << 3;
const DOOR: u8 = 1 << 5;

/// A tile takes as long to copy as so many moves of the search.
const MOVES_A_TILE: u64 = 32;

/// A depth-first search of one component.
#[derive(Clone, Copy, PartialEq, Encode, Decode)]
enum Pass {
    FindMiddle,
    FindDoors,
    AddZones,
}

impl Pass {
    fn mark(self) -> u8 {
        (self as u8 + 1) << 3
    }
}

#[derive(Clone, Copy, Encode, Decode)]
enum Stage {
    /// Copies the edges of one more tile, since the map may change.
    Copy,
    /// Looks for a component that has not been surveyed.
    Seek,
    Search(Pass),
    PointOutward,
}

/// A survey of each part of the map as it was when the survey came to copy it.
#[derive(Clone, Encode, Decode)]
pub(crate) struct Survey {
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    edges: Vec<u8>,
    most_cells: u32,
    stage: Stage,
    ends: DeadEnds,
    /// The first node that is yet to be copied, or sought in.
    cursor: Node,
    /// Where the search began, where it is, and the first direction that it has yet to try there.
    start: Node,
    at: Node,
    untried: u8,
    /// The nodes that it has discovered.
    count: u32,
    /// The numbers of the nodes on its path that no loop is known to pass.
    doors: Vec<u32>,
    /// The doors that may have more than half the component behind them, the deepest first.
    middles: Vec<(Node, u32)>,
    /// The zone that it is in.
    zone: ZoneId,
    queue: VecDeque<Node>,
}

impl Survey {
    pub(crate) fn new(graph: &Graph, most_cells: u32) -> Survey {
        let size = graph.size();
        let (zone_of, marks) = (vec![0; size], vec![0; size]);
        let zones = vec![Zone { end: 1, ..Zone::default() }];
        let (cursor, start, at, untried, count, doors, middles, zone, queue) = Default::default();
        Survey {
            edges: vec![0; size],
            most_cells,
            stage: Stage::Copy,
            ends: DeadEnds { zones, zone_of, preorder: vec![WALL], marks },
            cursor,
            start,
            at,
            untried,
            count,
            doors,
            middles,
            zone,
            queue,
        }
    }

    /// Makes up to so many `moves`, of which a free cell needs fewer than ten. The survey is spent
    /// once it has returned the dead ends.
    pub(crate) fn advance(&mut self, graph: &Graph, moves: &mut u64) -> Option<DeadEnds> {
        while *moves > 0 {
            let is_of_tile = matches!(self.stage, Stage::Copy | Stage::Seek);
            *moves = moves.saturating_sub(if is_of_tile { MOVES_A_TILE } else { 1 });
            self.stage = match self.stage {
                Stage::Copy => self.copy(graph),
                Stage::Seek if self.cursor as usize == self.edges.len() => {
                    return Some(std::mem::take(&mut self.ends));
                }
                Stage::Seek => self.seek(),
                Stage::Search(pass) => self.search(graph, pass),
                Stage::PointOutward => self.point_outward(graph),
            };
        }
        None
    }

    fn copy(&mut self, graph: &Graph) -> Stage {
        for node in self.cursor..self.cursor + 64 {
            // Each edge is read once, so that an edit cannot leave half of it.
            for direction in directions(graph.steps(node) & 0b1111) {
                if graph.leads_back(node, direction) {
                    self.edges[node as usize] |= 1 << direction;
                    self.edges[graph.next(node, direction) as usize] |= 1 << reversed(direction);
                }
            }
        }
        self.cursor = (self.cursor + 64) % self.edges.len() as Node;
        if self.cursor == 0 { Stage::Seek } else { Stage::Copy }
    }

    fn seek(&mut self) -> Stage {
        let mut tile = self.cursor..(self.cursor / 64 + 1) * 64;
        self.cursor = tile.end;
        let is_new =
            |&node: &Node| self.edges[node as usize] != 0 && self.ends.marks[node as usize] == 0;
        let Some(node) = tile.find(is_new) else { return Stage::Seek };
        self.cursor = node;
        self.begin(node, Pass::FindMiddle)
    }

    fn begin(&mut self, start: Node, pass: Pass) -> Stage {
        (self.start, self.count) = (start, 0);
        self.discover(start, 0, pass);
        Stage::Search(pass)
    }

    /// One move: to a new node, or back from one that has no more.
    #[inline(always)]
    fn search(&mut self, graph: &Graph, pass: Pass) -> Stage {
        let (at, back) = (self.at, self.ends.outward(self.at));
        let mut onward = self.edges[at as usize] & (0xff_u32 << self.untried) as u8;
        onward &= !(u8::from(at != self.start) << back);
        for direction in directions(onward) {
            let next = graph.next(at, direction);
            if self.ends.marks[next as usize] & PASS != pass.mark() {
                self.discover(next, reversed(direction), pass);
                return Stage::Search(pass);
            }
            let number = self.ends.zone_of(next);
            while self.doors.pop_if(|door| *door > number).is_some() {}
        }
        self.finish(graph, pass);
        if at == self.start {
            return self.end(pass);
        }
        (self.at, self.untried) = (graph.next(at, back), reversed(back) as u8 + 1);
        Stage::Search(pass)
    }

    #[inline(always)]
    fn discover(&mut self, node: Node, back: usize, pass: Pass) {
        let DeadEnds { zones, zone_of, preorder, marks } = &mut self.ends;
        let marks = &mut marks[node as usize];
        (self.at, self.untried, self.count) = (node, 0, self.count + 1);
        if pass != Pass::AddZones {
            (*marks, zone_of[node as usize]) = (pass.mark() | back as u8, self.count);
            return self.doors.push(self.count);
        }
        *marks = *marks & (DOOR | NEAR_BRIDGE) | pass.mark() | back as u8;
        let (id, is_door) = (zones.len() as ZoneId, *marks & DOOR != 0);
        if is_door {
            let outer = (self.zone, zones[self.zone as usize].depth + 1);
            let (parent, depth) = if node == self.start { (id, 0) } else { outer };
            let (cells, first_cell) = (self.count - 1, preorder.len() as u32);
            zones.push(Zone { parent, depth, cells, first_cell, end: 0 });
            self.zone = id;
        }
        zone_of[node as usize] = self.zone;
        if is_door || zones[self.zone as usize].depth > 0 {
            preorder.push(node);
        }
    }

    #[inline(always)]
    fn finish(&mut self, graph: &Graph, pass: Pass) {
        let (at, ends) = (self.at, &mut self.ends);
        if pass != Pass::AddZones {
            let Some(number) = self.doors.pop_if(|door| *door == ends.zone_of(at)) else { return };
            let cells = self.count + 1 - number;
            if cells <= self.most_cells || at == self.start {
                ends.marks[at as usize] |= DOOR;
            }
            if pass == Pass::FindMiddle && cells > self.count / 2 {
                self.middles.push((at, cells));
            }
        } else if ends.marks[at as usize] & DOOR != 0 {
            let end = ends.zones.len() as ZoneId;
            let zone = &mut ends.zones[self.zone as usize];
            (zone.cells, zone.end, self.zone) = (self.count - zone.cells, end, zone.parent);
            if at != self.start {
                let outer = graph.next(at, ends.outward(at));
                let near = directions(self.edges[outer as usize]).map(|to| graph.next(outer, to));
                near.chain([outer]).for_each(|near| ends.marks[near as usize] |= NEAR_BRIDGE);
            }
        }
    }

    fn end(&mut self, pass: Pass) -> Stage {
        let middle = self.middles.drain(..).find(|middle| middle.1 > self.count / 2);
        match middle {
            Some((middle, _)) if middle != self.start => self.begin(middle, Pass::FindDoors),
            _ if pass != Pass::AddZones => self.begin(self.start, Pass::AddZones),
            _ => {
                self.reach(self.start, 0);
                Stage::PointOutward
            }
        }
    }

    /// One node of a breadth-first search from the middle.
    fn point_outward(&mut self, graph: &Graph) -> Stage {
        let Some(node) = self.queue.pop_front() else { return Stage::Seek };
        for direction in directions(self.edges[node as usize]) {
            let next = graph.next(node, direction);
            if self.ends.marks[next as usize] & PASS == Pass::AddZones.mark() {
                self.reach(next, reversed(direction));
            }
        }
        Stage::PointOutward
    }

    fn reach(&mut self, node: Node, outward: usize) {
        let marks = &mut self.ends.marks[node as usize];
        *marks = *marks & !(PASS | OUTWARD) | Pass::FindMiddle.mark() | outward as u8;
        self.queue.push_back(node);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};
    use wanhua_grid::{Grid, Moves, Unit};

    use super::*;
    use crate::roadmap::Roadmap;

    /// The nodes that `from` reaches without stepping to `across`.
    fn side(graph: &Graph, from: Node, across: Node) -> BTreeSet<Node> {
        let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some(node) = open.pop() {
            let onward = graph.neighbours(node).filter(|&next| (node, next) != (from, across));
            open.extend(onward.filter(|&next| seen.insert(next)));
        }
        seen
    }

    #[test]
    fn a_survey_in_slices_finds_each_bridge_and_the_smaller_side_behind_it() {
        for seed in 0..40 {
            let mut random = crate::Random::seed_from_u64(seed);
            let grid = Grid::from_fn(16, 11, Moves::Four, |_| random.random_bool(0.64)).unwrap();
            let (graph, most) =
                (Roadmap::new(&grid, &Unit::new()).unwrap(), [5, u32::MAX][seed as usize % 2]);
            let mut survey = Survey::new(&graph, most);
            let slices = std::iter::repeat_with(|| survey.advance(&graph, &mut 7));
            let ends = slices.flatten().next().unwrap();
            for node in graph.free_nodes() {
                for next in graph.neighbours(node) {
                    let (here, zone) = (side(&graph, node, next), ends.zone_of(node));
                    let there = side(&graph, next, node).len();
                    let is_bridge = !here.contains(&next) && here.len().min(there) <= most as usize;
                    assert_eq!(is_bridge, zone != ends.zone_of(next));
                    if zone > ends.zone_of(next) {
                        assert_eq!(here, ends.cells(zone).iter().copied().collect());
                        assert!(
                            graph.free_nodes().all(|n| ends.holds(zone, n) == here.contains(&n))
                        );
                        assert!(here.len() <= there && ends.is_near_bridge(next));
                        assert_eq!(graph.next(node, ends.outward(node)), next);
                        assert_eq!(ends.distance(&graph, node), ends.distance(&graph, next) + 1);
                    }
                }
            }
        }
    }
}
