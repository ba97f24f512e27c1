//! The homework graph: named nodes, weighted edges and tables of h.

mod draft;
mod edge_list;
mod table;

use std::sync::OnceLock;

use hashbrown::HashMap;

pub(crate) use edge_list::read_edge_list;
pub(crate) use table::read;

use crate::rules::{Reading, Rules, all_equal};
use crate::{Amount, Move, Result, Scene, State, Text, words};

/// A state is the number of a node.
#[derive(Default)]
pub(crate) struct Graph {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// The same by names in lower case, and `None` where several nodes share one.
    loose_numbers: OnceLock<HashMap<String, Option<usize>>>,
    /// Each node's place in alphabetical order.
    ranks: Vec<u64>,
    /// The edges out of each node, in the order in which they were written.
    edges: Vec<Vec<Move>>,
    start: usize,
    is_goal: Vec<bool>,
    heuristics: Vec<(String, Vec<Amount>)>,
}

impl Graph {
    fn name(&self, state: State) -> &str {
        &self.names[state.0 as usize]
    }

    /// The node of this name, or else the only one that differs from it just in case.
    fn find(&self, name: &str) -> Option<usize> {
        let loose = || {
            let mut numbers = HashMap::new();
            for (node, name) in self.names.iter().enumerate() {
                numbers
                    .entry(name.to_ascii_lowercase())
                    .and_modify(|only| *only = None)
                    .or_insert(Some(node));
            }
            numbers
        };
        let like = || *self.loose_numbers.get_or_init(loose).get(&name.to_ascii_lowercase())?;
        self.numbers.get(name).copied().or_else(like)
    }
}

impl Rules for Graph {
    fn start(&self) -> State {
        State(self.start as u64)
    }

    fn moves(&self, state: State, visit: &mut dyn FnMut(Move)) -> Result<()> {
        self.edges[state.0 as usize].iter().copied().for_each(visit);
        Ok(())
    }

    fn is_goal(&self, state: State) -> Result<bool> {
        Ok(self.is_goal[state.0 as usize])
    }

    fn heuristics(&self) -> Vec<String> {
        self.heuristics.iter().map(|(name, _)| name.clone()).collect()
    }

    fn estimate(&self, heuristic: usize, state: State) -> Result<Amount> {
        Ok(self.heuristics[heuristic].1[state.0 as usize])
    }

    fn breadth(&self) -> usize {
        self.edges.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn has_equal_costs(&self) -> bool {
        all_equal(self.edges.iter().flatten().map(|edge| edge.cost))
    }

    fn name_rank(&self, state: State) -> u64 {
        self.ranks[state.0 as usize]
    }

    fn label(&self, state: State) -> String {
        self.name(state).into()
    }

    fn scene(&self, state: State) -> Scene {
        Scene::Node(self.label(state))
    }

    fn name_move(&self, _: State, step: Move) -> Text {
        self.label(step.to).into()
    }

    fn tell(&self, from: State, step: Move) -> Result<Text> {
        Ok(words::go(self.name(from), self.name(step.to)))
    }

    fn split_moves<'a>(&self, line: &'a str) -> Vec<&'a str> {
        // A name may hold any of these, so a piece is cut further only if it is not a name.
        let mut pieces = vec![line];
        for separator in ["->", "→", ",", "，", "、", ">", "-", " "] {
            let cut = |piece: &'a str| match self.find(piece) {
                Some(_) => vec![piece],
                None => piece.split(separator).map(str::trim).collect(),
            };
            pieces = pieces.into_iter().flat_map(cut).collect();
        }
        pieces
    }

    fn names_start(&self, text: &str) -> bool {
        self.find(text) == Some(self.start)
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        let Some(node) = self.find(text) else { return Ok(Err(words::no_such_node(text))) };
        let edges = self.edges[state.0 as usize].iter().filter(|edge| edge.to.0 == node as u64);
        let cheapest = edges.min_by_key(|edge| edge.cost).copied();
        Ok(cheapest.ok_or_else(|| words::no_edge(self.name(state), &self.names[node])))
    }
}
