//! The state graph, in columns by the number of edges from the start.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use wanhua_puzzle::words::mistakes;
use wanhua_puzzle::{Amount, Heuristic, Limits, Move, Puzzle, PuzzleError, Result};

use super::{Diagram, Edge, LETTER, Node, Side, board};

/// The least room between columns, and between rows.
const GAP: [f64; 2] = [80.0, 44.0];
/// The room between two columns grows with the edges there, until it holds so many labels abreast.
const MOST_ABREAST: usize = 8;
/// How often each column is sorted again by its neighbours, so that fewer edges cross.
const SWEEPS: usize = 8;

impl Diagram {
    /// A puzzle's states and moves, with a heuristic's values and a solution if they are given.
    /// A move and its reverse at the same cost are one line with no arrow.
    pub fn graph(
        puzzle: &Puzzle,
        heuristic: Option<&Heuristic>,
        solution: Option<&[Move]>,
    ) -> Result<Diagram> {
        let limits = Limits { states: Self::MOST_NODES, ..Limits::default() };
        let states = match puzzle.nodes() {
            None => puzzle.explore(limits)?.ok().map(|space| space.states().to_vec()),
            nodes => nodes,
        };
        let Some(states) = states.filter(|states| states.len() <= Self::MOST_NODES) else {
            return Err(PuzzleError::new(mistakes::too_many_to_draw(Self::MOST_NODES)));
        };
        let numbers: HashMap<_, _> = states.iter().copied().zip(0_usize..).collect();
        let start = numbers[&puzzle.start()];
        let (mut trail, mut taken) = (Vec::from_iter(solution.map(|_| start)), HashSet::new());
        for step in solution.unwrap_or_default() {
            taken.insert((trail[trail.len() - 1], numbers[&step.to], step.cost));
            trail.push(numbers[&step.to]);
        }

        let (mut diagram, mut arcs) = (Diagram::default(), Vec::new());
        for (number, &state) in states.iter().enumerate() {
            let h = heuristic.map(|heuristic| puzzle.estimate(heuristic, state)).transpose()?;
            diagram.nodes.push(Node {
                lines: board::lines(puzzle, state)
                    .into_iter()
                    .chain(h.map(|h| format!("h={h}")))
                    .collect(),
                is_start: number == start,
                is_goal: puzzle.is_goal(state)?,
                is_marked: trail.contains(&number),
                ..Node::default()
            });
            arcs.extend(
                puzzle.moves(state)?.iter().map(|step| (number, numbers[&step.to], step.cost)),
            );
        }
        arcs.sort();
        arcs.dedup();
        let shows_costs = puzzle.is_graph() || arcs.iter().any(|arc| arc.2 != Amount::ONE);
        for &arc @ (from, to, cost) in &arcs {
            let back = (to, from, cost);
            let has_arrow = from == to || arcs.binary_search(&back).is_err();
            if has_arrow || from < to {
                let label = if shows_costs { cost.to_string() } else { String::new() };
                let is_marked = taken.contains(&arc) || !has_arrow && taken.contains(&back);
                diagram.edges.push(Edge {
                    ends: [from, to],
                    label,
                    has_arrow,
                    is_marked,
                    ..Edge::default()
                });
            }
        }
        diagram.place_in_columns(start);
        Ok(diagram)
    }

    /// Edges count both ways here, so none passes over a column.
    fn place_in_columns(&mut self, start: usize) {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for &Edge { ends: [from, to], .. } in &self.edges {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let (mut columns, mut column_of) = (Vec::<Vec<usize>>::new(), vec![None; self.nodes.len()]);
        for first in [start].into_iter().chain(0..self.nodes.len()) {
            let mut next = vec![first];
            loop {
                next.retain(|&node| *column_of[node].get_or_insert(columns.len()) == columns.len());
                next.sort_unstable();
                next.dedup();
                if next.is_empty() {
                    break;
                }
                let after = next.iter().flat_map(|&node| &neighbours[node]).copied().collect();
                columns.push(std::mem::replace(&mut next, after));
            }
        }

        let mut rows = vec![0.0; self.nodes.len()];
        for sweep in 0..=SWEEPS {
            for column in &mut columns {
                let pull = |&node: &usize| {
                    let is_placed =
                        |&&other: &&usize| column_of[other] < column_of[node] || sweep % 2 == 1;
                    let near: Vec<_> = neighbours[node]
                        .iter()
                        .filter(is_placed)
                        .map(|&other| rows[other])
                        .collect();
                    (1e3 * near.iter().sum::<f64>() / near.len().max(1) as f64) as i64
                };
                column.sort_by_cached_key(pull);
                for (row, &node) in column.iter().enumerate() {
                    rows[node] = row as f64 - (column.len() - 1) as f64 / 2.0;
                }
            }
        }

        let height = self.nodes.iter().map(|node| node.size()[1]).fold(0.0, f64::max);
        let label = self.edges.iter().map(Edge::label_width).fold(0.0, f64::max);
        let (mut left, mut edges_after) = (0.0, vec![0_usize; columns.len()]);
        for &Edge { ends: [from, to], .. } in &self.edges {
            edges_after[column_of[from].min(column_of[to]).unwrap_or(0)] += 1;
        }
        for (number, column) in columns.iter().enumerate() {
            // The boxes of a column are equally wide, so no edge that leaves a side passes behind one.
            let width = column.iter().map(|&node| self.nodes[node].size()[0]).fold(0.0, f64::max);
            for &node in column {
                self.nodes[node].least_width = width;
                self.nodes[node].centre = [left + width / 2.0, rows[node] * (height + GAP[1])];
            }
            // One edge into each node of the next column crosses no other. Each further one may.
            let further =
                edges_after[number].saturating_sub(columns.get(number + 1).map_or(0, Vec::len));
            let labels = (2 + further).min(MOST_ABREAST);
            left += width + GAP[0].max(labels as f64 * (label + LETTER) + 32.0);
        }
        // An edge bends round the nodes of its own column, and away from another between its ends.
        let mut earlier = HashMap::new();
        for Edge { ends: [from, to], sides, bend, .. } in &mut self.edges {
            let others = earlier
                .entry([*from.min(to), *from.max(to)])
                .and_modify(|n| *n += 1.0)
                .or_insert(0.0);
            let (down, mut aside) = (rows[*to] - rows[*from], 20.0 * *others);
            *sides = match column_of[*from].cmp(&column_of[*to]) {
                Ordering::Less => [Side::Right, Side::Left],
                Ordering::Greater => [Side::Left, Side::Right],
                Ordering::Equal if down.abs() > 1.0 => {
                    aside += 56.0 * (1.0 - 1.0 / down.abs());
                    [Side::Right; 2]
                }
                Ordering::Equal if down > 0.0 => [Side::Bottom, Side::Top],
                Ordering::Equal => [Side::Top, Side::Bottom],
            };
            *bend = if down > 0.0 || down == 0.0 && from < to { aside } else { -aside };
        }
    }
}
