//! Small graphs, written or random, and their true distances by Bellman and Ford.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_search::{Budget, Event, EventKind, Options, Outcome, Problem, Search, Stepper};

/// From, to, and cost.
pub type Arc = (usize, usize, u32);

/// An event, its node, and `g + h`.
pub type Noted = (EventKind, usize, u32);

/// The start is node 0 and the goal is the last.
#[derive(Clone, Debug)]
pub struct Graph {
    pub arcs: Vec<Arc>,
    pub h: Vec<u32>,
}

#[derive(Clone, Copy)]
pub enum Heuristic {
    Zero,
    Admissible,
    Consistent,
}

impl Graph {
    pub fn new(arcs: &[Arc], h: &[u32]) -> Graph {
        Graph { arcs: arcs.to_vec(), h: h.to_vec() }
    }

    pub fn random(seed: u64, most_nodes: usize, heuristic: Heuristic) -> Graph {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let nodes = random.random_range(1..=most_nodes);
        let mut arcs: Vec<_> = (0..3 * nodes)
            .map(|_| {
                (
                    random.random_range(0..nodes),
                    random.random_range(0..nodes),
                    random.random_range(1..10),
                )
            })
            .collect();
        arcs.sort_by_key(|&(from, to, _)| (from, to));
        arcs.dedup_by_key(|&mut (from, to, _)| (from, to));
        let mut graph = Graph { arcs, h: vec![0; nodes] };
        let guess = |cost: Option<u32>| random.random_range(0..=1) * cost.unwrap_or(50);
        match heuristic {
            Heuristic::Zero => {}
            Heuristic::Admissible => {
                graph.h = graph.costs_to_goal().into_iter().map(guess).collect()
            }
            // The true distances of a graph with cheaper arcs.
            Heuristic::Consistent => {
                let cheaper = graph.with_costs(|cost| cost * 2 / 3).costs_to_goal();
                graph.h = cheaper.into_iter().map(|cost| cost.unwrap_or(1000)).collect();
            }
        }
        graph
    }

    pub fn with_costs(&self, change: impl Fn(u32) -> u32) -> Graph {
        let arcs = self.arcs.iter().map(|&(from, to, cost)| (from, to, change(cost))).collect();
        Graph { arcs, ..self.clone() }
    }

    pub fn goal(&self) -> usize {
        self.h.len() - 1
    }

    pub fn costs_from_start(&self) -> Vec<Option<u32>> {
        self.relax(0, |arc| arc)
    }

    pub fn costs_to_goal(&self) -> Vec<Option<u32>> {
        self.relax(self.goal(), |(from, to, cost)| (to, from, cost))
    }

    pub fn optimum(&self) -> Option<u32> {
        self.costs_to_goal()[0]
    }

    fn relax(&self, source: usize, turn: fn(Arc) -> Arc) -> Vec<Option<u32>> {
        let mut costs = vec![None; self.h.len()];
        costs[source] = Some(0);
        for (from, to, cost) in
            self.arcs.iter().map(|&arc| turn(arc)).cycle().take(self.h.len() * self.arcs.len())
        {
            if let Some(so_far) = costs[from] {
                costs[to] = Some(costs[to].unwrap_or(u32::MAX).min(so_far + cost));
            }
        }
        costs
    }

    /// The cost of a path from start to goal, which must follow the arcs.
    pub fn walk(&self, path: &[usize]) -> u32 {
        assert_eq!((path[0], path[path.len() - 1]), (0, self.goal()));
        let arc = |step: &[usize]| self.arcs.iter().find(|arc| [arc.0, arc.1] == step).unwrap().2;
        path.windows(2).map(arc).sum()
    }

    pub fn watch(&self, options: impl Into<Options>) -> (Outcome<usize, u32>, Vec<Noted>) {
        let mut events = Vec::new();
        let mut note = |Event { kind, node, .. }: Event<'_, usize, u32>| {
            events.push((kind, *node.state, node.g + node.h))
        };
        let outcome =
            Search::new(self, options).unwrap().run_observed(Budget::UNLIMITED, &mut note).unwrap();
        (outcome, events)
    }

    /// The nodes that were expanded, in order.
    pub fn expansions(&self, options: impl Into<Options>) -> Vec<usize> {
        let events = self.watch(options).1.into_iter();
        events.filter(|event| event.0 == EventKind::Expanded).map(|event| event.1).collect()
    }
}

impl Problem for Graph {
    type State = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn successors(&self, &node: &usize, mut visit: impl FnMut(usize, u32)) {
        self.arcs.iter().filter(|arc| arc.0 == node).for_each(|&(_, to, cost)| visit(to, cost));
    }

    fn is_goal(&self, &node: &usize) -> bool {
        node == self.goal()
    }

    fn heuristic(&self, &node: &usize) -> u32 {
        self.h[node]
    }

    fn name_rank(&self, &node: &usize) -> u64 {
        node as u64
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(vec![self.goal()])
    }

    fn predecessors(&self, &node: &usize, mut visit: impl FnMut(usize, u32)) {
        self.arcs.iter().filter(|arc| arc.1 == node).for_each(|&(from, _, cost)| visit(from, cost));
    }
}
