//! The homework graph: named nodes, weighted edges and tables of h.

mod cells;
mod draft;
mod edge_list;
mod paths;
mod rows;
mod slips;
mod table;

use std::sync::OnceLock;

use hashbrown::HashMap;

pub(crate) use edge_list::read_edge_list;
pub(crate) use table::read;

use crate::names::{self, Named};
use crate::rules::{Reading, Rules, all_equal};
use crate::{Amount, GraphNode, Move, Result, Scene, State, Text, words};

/// A state is the number of a node.
#[derive(Default)]
pub(crate) struct Graph {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// The nodes whose names have the same [`names::letters`].
    by_letters: OnceLock<HashMap<String, Vec<usize>>>,
    /// Each node's place in alphabetical order.
    ranks: Vec<u64>,
    /// Whether each name is one letter, so that a path needs no separators.
    has_letter_names: bool,
    /// The edges out of each node, in the order in which they were written.
    edges: Vec<Vec<Move>>,
    start: usize,
    is_goal: Vec<bool>,
    heuristics: Vec<(String, Vec<Amount>)>,
    set_aside: Vec<(String, Text)>,
}

impl Graph {
    pub fn of_nodes(nodes: Vec<GraphNode>, start: State) -> Graph {
        let ends = nodes.iter().flat_map(|node| &node.edges).map(|&(to, _)| to);
        assert!(
            ends.chain([start]).all(|node| node.0 < nodes.len() as u64),
            "there is no such node"
        );
        let mut graph = Graph { start: start.0 as usize, ..Graph::default() };
        for (number, GraphNode { name, edges, is_goal }) in nodes.into_iter().enumerate() {
            graph.numbers.entry(name.clone()).or_insert(number);
            graph.names.push(name);
            graph
                .edges
                .push(edges.into_iter().map(|(to, cost)| Move { action: 0, to, cost }).collect());
            graph.is_goal.push(is_goal);
        }
        graph.index_names();
        graph
    }

    fn index_names(&mut self) {
        let mut order: Vec<_> = (0..self.names.len()).collect();
        order.sort_by_cached_key(|&node| {
            let name = &self.names[node];
            (name.parse::<u64>().unwrap_or(u64::MAX), name.to_lowercase())
        });
        self.ranks = vec![0; order.len()];
        order.into_iter().zip(0..).for_each(|(node, rank)| self.ranks[node] = rank);
        self.has_letter_names =
            self.names.iter().all(|name| name.parse().is_ok_and(char::is_alphabetic));
    }

    fn name(&self, state: State) -> &str {
        &self.names[state.0 as usize]
    }

    /// The name of the node that a text means.
    fn find(&self, text: &str) -> Named<&str> {
        if let Some((name, _)) = self.numbers.get_key_value(text) {
            return Named::One(name);
        }
        let by_letters = self.by_letters.get_or_init(|| {
            let mut by_letters = HashMap::<_, Vec<_>>::new();
            for (node, name) in self.names.iter().enumerate() {
                by_letters.entry(names::letters(name)).or_default().push(node);
            }
            by_letters
        });
        let alike = by_letters.get(&names::letters(text)).into_iter().flatten();
        names::find(text, alike.map(|&node| (&self.names[node], self.names[node].as_str())))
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

    fn set_aside(&self) -> &[(String, Text)] {
        &self.set_aside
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

    fn node_named(&self, name: &str) -> Option<State> {
        self.numbers.get(name).map(|&node| State(node as u64))
    }

    fn name_meant(&self, text: &str) -> Option<&str> {
        if let Named::One(name) = self.find(text) { Some(name) } else { None }
    }

    fn listed_states(&self) -> Option<Vec<State>> {
        Some((0..self.names.len() as u64).map(State).collect())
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
        self.split_path(line)
    }

    fn names_start(&self, text: &str) -> bool {
        self.find(text) == Named::One(&self.names[self.start])
    }

    fn is_name(&self, text: &str) -> bool {
        self.numbers.contains_key(text)
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        let node = match self.find(text) {
            Named::One(name) => self.numbers[name],
            Named::Several(names) => return Ok(Err(words::ambiguous(text, words::either(names)))),
            Named::Nothing => return Ok(Err(words::no_such_node(text))),
        };
        let edges = self.edges[state.0 as usize].iter().filter(|edge| edge.to.0 == node as u64);
        let cheapest = edges.min_by_key(|edge| edge.cost).copied();
        Ok(cheapest.ok_or_else(|| words::no_edge(self.name(state), &self.names[node])))
    }
}
