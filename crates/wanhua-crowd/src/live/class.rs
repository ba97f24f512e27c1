//! The map as the agents of one size and one list of prices see it.

use std::collections::BTreeMap;

use wanhua_grid::bytes::{self, Decode, Encode};
use wanhua_grid::{Arcs, Cell, Moves, Navigator, Unit, UnitIndex};

use super::guidance::{Plane, Rows, SIDE};
use crate::CrowdError;
use crate::graph::{Graph, Node, STRAIGHT, directions, reversed};

/// A step is costly if it costs so many times as much as one onto the cell that it leaves, or if no
/// step leads back.
const COSTLY: f64 = 5.0;

#[derive(Clone, Encode, Decode)]
pub(super) struct Class {
    pub(super) index: UnitIndex,
    pub(super) size: u8,
    pub(super) members: u32,
    /// A cell that an edit has made forbidden still has its steps, so that an agent can leave it.
    pub(super) graph: Graph,
    /// The same cells, and for each straight direction those whose step is blocked or has an added cost.
    pub(super) free: Plane,
    pub(super) barred: [Plane; 4],
    /// The cells of each [`level`] but 0.
    #[borsh(deserialize_with = "bytes::decode_tree")]
    levels: BTreeMap<i32, Plane>,
    /// The costly steps from each node; empty if there has been none.
    #[borsh(serialize_with = "bytes::encode", deserialize_with = "bytes::decode")]
    costly: Vec<u8>,
    /// The cost of a diagonal step, if every step costs its length.
    pub(super) even_diagonal: Option<f64>,
    /// The steps that its searches have taken with no index, and whether that has earned it one.
    pub(super) searched: u64,
    pub(super) builds_index: bool,
    /// Whether one could answer at the start of this tick.
    pub(super) has_index: bool,
}

/// A cost's logarithm in half octaves, rounded. It is read from the bits, which no machine rounds otherwise.
fn level(cost: f64) -> i32 {
    (((cost * 1.2).to_bits() >> 51) as i32) - 2 * 1023
}

impl Class {
    pub(super) fn new(map: &mut Navigator, moves: Moves, unit: &Unit) -> Result<Class, CrowdError> {
        let graph = Graph::of_walls(map.grid())?;
        let (index, plane) = (UnitIndex::new(map, moves, unit.clone())?, Plane::new(&graph));
        let corners = [Cell::new(0, 0), Cell::new(graph.width - 1, graph.height - 1)];
        let mut class = Class {
            index,
            size: unit.side() as u8,
            members: 0,
            graph,
            barred: std::array::from_fn(|_| plane.clone()),
            free: plane,
            levels: BTreeMap::new(),
            costly: Vec::new(),
            even_diagonal: None,
            searched: 0,
            builds_index: false,
            has_index: false,
        };
        class.read(map, &[corners], |_| {});
        Ok(class)
    }

    /// If there was an edit, it returns the nodes whose steps that has changed.
    pub(super) fn follow_edits(&mut self, map: &mut Navigator) -> Option<Vec<Node>> {
        let areas = self.index.follow_edits(map);
        (!areas.is_empty()).then(|| {
            let mut changed = Vec::new();
            self.read(map, &areas, |node| changed.push(node));
            changed
        })
    }

    fn read(&mut self, map: &mut Navigator, areas: &[[Cell; 2]], mut notice: impl FnMut(Node)) {
        let Class { index, size, graph, free, barred, levels, costly, even_diagonal, .. } = self;
        let last = Cell::new(graph.width - i32::from(*size), graph.height - i32::from(*size));
        index.ask(map, |map, unit| {
            let (grid, arcs) = (map.grid(), map.arcs(unit).expect("the unit was checked"));
            let diagonal = if grid.lattice().is_hexagonal() { 1.0 } else { unit.diagonal_length() };
            *even_diagonal = arcs.is_even().then_some(diagonal);
            let is_plain = arcs.is_even()
                && levels.is_empty()
                && costly.is_empty()
                && barred.iter().all(Plane::is_blank);
            let has_rules = grid.has_step_rules();
            let mut read = |cell: Cell| {
                let (node, can_stand) = (graph.node_of(cell), arcs.can_stand(cell));
                let steps = if grid.is_free(cell) { arcs.steps(cell) } else { 0 };
                if steps != graph.steps(node) {
                    notice(node);
                }
                graph.set(node, can_stand, steps);
                free.set(cell, can_stand);
                if is_plain || !can_stand {
                    return;
                }
                let (own, mut steep, mut simple) = (arcs.cost(cell), 0, 0);
                for direction in directions(steps) {
                    let cost = arcs.step_cost(cell, direction);
                    let length = if direction % 2 == 1 { diagonal } else { 1.0 };
                    let back = || arcs.steps(cell + Arcs::offset(direction)) >> reversed(direction);
                    let is_one_way = has_rules && back() & 1 == 0;
                    steep |= u8::from(cost > COSTLY * own * length || is_one_way) << direction;
                    let plain = || arcs.cost(cell + Arcs::offset(direction));
                    simple |= u8::from(direction % 2 == 0 && cost < 1.5 * plain()) << direction;
                }
                for side in directions(STRAIGHT) {
                    let is_free = || arcs.can_stand(cell + Arcs::offset(side));
                    barred[side / 2].set(cell, simple >> side & 1 == 0 && is_free());
                }
                if steep != 0 {
                    costly.resize(graph.size(), 0);
                }
                costly.get_mut(node as usize).into_iter().for_each(|steps| *steps = steep);
                if level(own) != 0 {
                    levels.entry(level(own)).or_insert_with(|| Plane::new(graph));
                }
                levels.iter_mut().for_each(|(&of, plane)| plane.set(cell, of == level(own)));
            };
            for [low, high] in areas {
                for y in low.y..=high.y.min(last.y) {
                    (low.x..=high.x.min(last.x)).for_each(|x| read(Cell::new(x, y)));
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn costly(&self, node: Node) -> u8 {
        self.costly.get(node as usize).copied().unwrap_or(0)
    }

    pub(super) fn step_cost(&mut self, map: &mut Navigator, from: Cell, direction: usize) -> f64 {
        let cost = |map: &Navigator, unit: &Unit| {
            map.arcs(unit).map(|arcs| arcs.step_cost(from, direction))
        };
        self.index.ask(map, cost).expect("the unit was checked")
    }

    /// The cells of a window that cost about 2, 4, and 8 or more times as much as the cheapest on a path.
    pub(super) fn rough(
        &self,
        corner: Cell,
        path: impl Iterator<Item = Cell>,
    ) -> Option<[Rows; 3]> {
        if self.even_diagonal.is_some() || self.levels.is_empty() {
            return None;
        }
        let mut on_path = [0; SIDE];
        path.for_each(|cell| on_path[(cell.y - corner.y) as usize] |= 1 << (cell.x - corner.x));
        let mut cuts =
            Vec::from_iter(self.levels.iter().map(|(&level, plane)| (level, plane.cut(corner))));
        let plain = std::array::from_fn(|y| cuts.iter().fold(!0, |row, cut| row & !cut.1[y]));
        cuts.push((0, plain));
        let is_on_path = |cut: &&(i32, Rows)| (0..SIDE).any(|y| cut.1[y] & on_path[y] != 0);
        let least = cuts.iter().filter(is_on_path).map(|cut| cut.0).min()?;
        let mut rough = [[0; SIDE]; 3];
        for (level, cells) in cuts.iter().filter(|cut| cut.0 > least) {
            let rough = &mut rough[((level - least - 1) / 2).min(2) as usize];
            (0..SIDE).for_each(|y| rough[y] |= cells[y]);
        }
        Some(rough)
    }
}
