//! The dead ends of a map: what lies behind each bridge, an edge that no loop goes round.
//!
//! Cutting all bridges leaves zones, which form a tree. It is rooted at the middle of the map and
//! numbered in preorder, so the zones behind a bridge are a range, and inwards means a higher number.

use crate::graph::{Graph, Node, WALL};

pub(crate) type ZoneId = u32;

/// A zone, together with all that lies behind it.
#[derive(Clone)]
pub(crate) struct Zone {
    /// The cell at the inner end of its bridge.
    pub(crate) door: Node,
    /// A root is its own parent.
    pub(crate) parent: ZoneId,
    pub(crate) root: ZoneId,
    /// The bridges between it and the root.
    pub(crate) depth: u32,
    pub(crate) cells: u32,
    first_cell: u32,
    end: ZoneId,
}

#[derive(Clone)]
pub(crate) struct Rooms {
    pub(crate) zones: Vec<Zone>,
    zone_of: Vec<ZoneId>,
    preorder: Vec<Node>,
    /// For each node, the next on a shortest way to the root's door, and that way's length.
    pub(crate) outward: Vec<(Node, u32)>,
    /// Whether a bridge leads inwards from this node or from a neighbour.
    pub(crate) near_bridge: Vec<bool>,
}

/// What a depth-first search learns of a node.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1, in the order of discovery.
    number: u32,
    /// The lowest number that its subtree has an edge to, but for the edge to its parent.
    low: u32,
    cells: u32,
    parent: Node,
}

impl Visit {
    fn is_door(&self) -> bool {
        self.low == self.number
    }
}

/// Tarjan's search for bridges. Appends the component of `root` to `preorder`.
fn survey(graph: &Graph, root: Node, visits: &mut [Visit], preorder: &mut Vec<Node>) {
    let mut discover = |visits: &mut [Visit], node: Node, parent| {
        preorder.push(node);
        let number = preorder.len() as u32;
        visits[node as usize] = Visit { number, low: number, cells: 1, parent };
        (node, graph.neighbours(node))
    };
    let mut stack = vec![discover(visits, root, WALL)];
    while let Some((node, untried)) = stack.last_mut() {
        let (node, visit) = (*node, visits[*node as usize]);
        match untried.next() {
            Some(next) if next == visit.parent => {}
            Some(next) => match visits[next as usize].number {
                0 => stack.push(discover(visits, next, node)),
                number => visits[node as usize].low = visit.low.min(number),
            },
            None => {
                stack.pop();
                let parent = &mut visits[visit.parent as usize];
                (parent.low, parent.cells) =
                    (parent.low.min(visit.low), parent.cells + visit.cells);
            }
        }
    }
}

impl Rooms {
    pub(crate) fn new(graph: &Graph) -> Rooms {
        let mut rooms = Rooms {
            zones: Vec::new(),
            zone_of: vec![0; graph.size()],
            preorder: Vec::new(),
            outward: vec![(WALL, 0); graph.size()],
            near_bridge: vec![false; graph.size()],
        };
        let mut visits = vec![Visit::default(); graph.size()];
        for seed in graph.free_nodes() {
            if visits[seed as usize].number != 0 {
                continue;
            }
            let first = rooms.preorder.len();
            survey(graph, seed, &mut visits, &mut rooms.preorder);
            let half = visits[seed as usize].cells / 2;
            let is_middle = |visit: Visit| visit.is_door() && visit.cells > half;
            let middle =
                rooms.preorder[first..].iter().rfind(|&&at| is_middle(visits[at as usize]));
            let root = middle.copied().unwrap_or(seed);
            if root != seed {
                rooms.preorder.drain(first..).for_each(|node| visits[node as usize].number = 0);
                survey(graph, root, &mut visits, &mut rooms.preorder);
            }
            rooms.add_zones(graph, &visits, first);
            rooms.point_outward(graph, root);
        }
        for id in (0..rooms.zones.len()).rev() {
            let Zone { parent, end, .. } = rooms.zones[id];
            let parent = &mut rooms.zones[parent as usize];
            parent.end = parent.end.max(end);
        }
        rooms
    }

    fn add_zones(&mut self, graph: &Graph, visits: &[Visit], first: usize) {
        let root = self.zones.len() as ZoneId;
        for &node in &self.preorder[first..] {
            let visit = visits[node as usize];
            let (outer, id) = (self.zone_of[visit.parent as usize], self.zones.len() as ZoneId);
            self.zone_of[node as usize] = if visit.is_door() { id } else { outer };
            if !visit.is_door() {
                continue;
            }
            let (mut parent, mut depth) = (id, 0);
            if id != root {
                (parent, depth) = (outer, self.zones[outer as usize].depth + 1);
                for near in graph.neighbours(visit.parent).chain([visit.parent]) {
                    self.near_bridge[near as usize] = true;
                }
            }
            let (cells, first_cell) = (visit.cells, visit.number - 1);
            self.zones.push(Zone {
                door: node,
                parent,
                root,
                depth,
                cells,
                first_cell,
                end: id + 1,
            });
        }
    }

    fn point_outward(&mut self, graph: &Graph, root: Node) {
        self.outward[root as usize] = (root, 0);
        let mut queue = std::collections::VecDeque::from([root]);
        while let Some(node) = queue.pop_front() {
            for next in graph.neighbours(node) {
                if self.outward[next as usize].0 == WALL {
                    self.outward[next as usize] = (node, self.outward[node as usize].1 + 1);
                    queue.push_back(next);
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn zone_of(&self, node: Node) -> ZoneId {
        self.zone_of[node as usize]
    }

    #[inline(always)]
    pub(crate) fn zone(&self, id: ZoneId) -> &Zone {
        &self.zones[id as usize]
    }

    /// Whether a node lies in this zone or behind it.
    #[inline]
    pub(crate) fn holds(&self, id: ZoneId, node: Node) -> bool {
        (id..self.zone(id).end).contains(&self.zone_of(node))
    }

    /// The cells in a zone and behind it, its door first.
    pub(crate) fn cells(&self, id: ZoneId) -> &[Node] {
        let zone = self.zone(id);
        &self.preorder[zone.first_cell as usize..][..zone.cells as usize]
    }

    /// The zones that hold a node, from its own out to the root.
    pub(crate) fn enclosing(&self, node: Node) -> impl Iterator<Item = ZoneId> {
        let outer = |&id: &ZoneId| Some(self.zone(id).parent).filter(|&parent| parent != id);
        std::iter::successors(Some(self.zone_of(node)), outer)
    }

    /// The root of a free node's component.
    pub(crate) fn component(&self, node: Node) -> ZoneId {
        self.zone(self.zone_of(node)).root
    }
}
