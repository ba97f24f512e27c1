//! A search that outgrows the cache looks its successors up in batches, to the same effect.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_search::{Strategy, problem, solve};

#[test]
fn the_farthest_node_of_a_large_graph_costs_what_plain_dijkstra_says() {
    const NODES: usize = 120_000;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut arc = || (random.random_range(0..NODES), random.random_range(1..=100_u32));
    let arcs: Vec<[(usize, u32); 4]> = (0..NODES).map(|_| std::array::from_fn(|_| arc())).collect();

    let (mut is_closed, mut open) = (vec![false; NODES], BinaryHeap::from([(Reverse(0), 0)]));
    let mut farthest = (0, 0);
    while let Some((Reverse(cost), node)) = open.pop() {
        if !std::mem::replace(&mut is_closed[node], true) {
            farthest = (node, cost);
            open.extend(arcs[node].map(|(next, step)| (Reverse(cost + step), next)));
        }
    }

    let graph = problem(0, |&node| arcs[node], |_| 0, |&node| node == farthest.0);
    let outcome = solve(graph, Strategy::Astar).unwrap();
    assert_eq!(outcome.cost, Some(farthest.1));
    assert!(outcome.counts.expanded > 100_000);
}
