//! Plain LaCAM (Okumura 2023) up to its first plan, as the yardstick: PIBT with the swap rule,
//! lazy constraints, and a lazy table of four bytes a cell for each agent.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua::crowd::Task;
use wanhua::{Cell, Grid};

const NONE: u32 = u32::MAX;

struct Lacam {
    neighbours: Vec<Vec<u32>>,
    goals: Vec<u32>,
    tables: Vec<(Vec<u32>, VecDeque<u32>)>,
    now: Rc<[u32]>,
    next: Vec<u32>,
    occupied_now: Vec<u32>,
    occupied_next: Vec<u32>,
    random: ChaCha8Rng,
}

struct Node {
    cells: Rc<[u32]>,
    priorities: Vec<f32>,
    order: Vec<u32>,
    /// Each fixes the next cells of the first few agents of `order`.
    constraints: VecDeque<Vec<u32>>,
}

impl Node {
    fn new(cells: Rc<[u32]>, priorities: Vec<f32>) -> Node {
        let mut order: Vec<u32> = (0..cells.len() as u32).collect();
        order.sort_unstable_by(|&a, &b| priorities[b as usize].total_cmp(&priorities[a as usize]));
        Node { cells, priorities, order, constraints: VecDeque::from([Vec::new()]) }
    }
}

/// Searches until it has a plan, and returns the number of configurations that it made.
pub fn solve(grid: &Grid, tasks: &[Task]) -> usize {
    let cells: Vec<Cell> = grid.cells().filter(|&cell| grid.is_free(cell)).collect();
    let numbers: HashMap<Cell, u32> = cells.iter().copied().zip(0..).collect();
    let beside = |&Cell { x, y }| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        around.into_iter().filter_map(|cell| numbers.get(&cell.into()).copied()).collect()
    };
    let goals: Vec<u32> = tasks.iter().map(|task| numbers[&task.goal]).collect();
    let table = |&goal: &u32| {
        let mut distances = vec![NONE; cells.len()];
        distances[goal as usize] = 0;
        (distances, VecDeque::from([goal]))
    };
    let mut lacam = Lacam {
        neighbours: cells.iter().map(beside).collect(),
        tables: goals.iter().map(table).collect(),
        goals,
        now: tasks.iter().map(|task| numbers[&task.start]).collect(),
        next: vec![NONE; tasks.len()],
        occupied_now: vec![NONE; cells.len()],
        occupied_next: vec![NONE; cells.len()],
        random: ChaCha8Rng::seed_from_u64(0),
    };
    lacam.search()
}

impl Lacam {
    fn search(&mut self) -> usize {
        let starts = self.now.clone();
        let priorities =
            starts.iter().zip(0..).map(|(&cell, agent)| self.distance(agent, cell) as f32 / 1e4);
        let mut nodes = vec![Node::new(starts.clone(), priorities.collect())];
        let (mut known, mut open) = (HashMap::from([(starts, 0)]), vec![0]);
        loop {
            let (count, node) =
                (nodes.len(), &mut nodes[*open.last().expect("the task has a plan")]);
            if *node.cells == *self.goals {
                return count;
            }
            let Some(fixed) = node.constraints.pop_front() else {
                open.pop();
                continue;
            };
            if let Some(&agent) = node.order.get(fixed.len()) {
                let at = node.cells[agent as usize];
                let mut steps = [&self.neighbours[at as usize][..], &[at]].concat();
                steps.shuffle(&mut self.random);
                node.constraints.extend(steps.iter().map(|&step| [&fixed[..], &[step]].concat()));
            }
            let Some(cells) = self.successor(node, &fixed) else { continue };
            let index = *known.entry(cells.clone()).or_insert(count);
            if index == count {
                let ages = node.priorities.iter().zip(cells.iter().zip(&self.goals));
                let priorities = ages
                    .map(|(old, (cell, goal))| if cell == goal { old.fract() } else { old + 1.0 })
                    .collect();
                nodes.push(Node::new(cells, priorities));
            }
            open.push(index);
        }
    }

    fn distance(&mut self, agent: u32, cell: u32) -> u32 {
        let (distances, queue) = &mut self.tables[agent as usize];
        while distances[cell as usize] == NONE {
            let from = queue.pop_front().expect("the map is connected");
            for &next in &self.neighbours[from as usize] {
                if distances[next as usize] == NONE {
                    distances[next as usize] = distances[from as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances[cell as usize]
    }

    fn successor(&mut self, node: &Node, fixed: &[u32]) -> Option<Rc<[u32]>> {
        self.now = node.cells.clone();
        self.now
            .iter()
            .zip(0..)
            .for_each(|(&cell, agent)| self.occupied_now[cell as usize] = agent);
        let legal = node.order.iter().zip(fixed).all(|(&agent, &cell)| self.reserve(agent, cell))
            && node
                .order
                .iter()
                .all(|&agent| self.next[agent as usize] != NONE || self.push(agent));
        let cells = legal.then(|| Rc::from(&self.next[..]));
        for (&now, next) in self.now.iter().zip(&mut self.next) {
            self.occupied_now[now as usize] = NONE;
            if let Some(occupant) =
                self.occupied_next.get_mut(std::mem::replace(next, NONE) as usize)
            {
                *occupant = NONE;
            }
        }
        cells
    }

    fn reserve(&mut self, agent: u32, cell: u32) -> bool {
        let other = self.occupied_now[cell as usize];
        let swaps = other != NONE
            && other != agent
            && self.next[other as usize] == self.now[agent as usize];
        let legal = !swaps && self.occupied_next[cell as usize] == NONE;
        if legal {
            (self.occupied_next[cell as usize], self.next[agent as usize]) = (agent, cell);
        }
        legal
    }

    fn push(&mut self, agent: u32) -> bool {
        let at = self.now[agent as usize];
        let (mut steps, count) = ([(0, 0, at); 5], self.neighbours[at as usize].len() + 1);
        for (index, step) in steps[..count].iter_mut().enumerate() {
            let cell = self.neighbours[at as usize].get(index).copied().unwrap_or(at);
            *step = (self.distance(agent, cell), self.random.next_u32(), cell);
        }
        let steps = &mut steps[..count];
        steps.sort_unstable();
        let partner = self.partner(agent, at, steps[0].2);
        if partner.is_some() {
            steps.reverse();
        }
        for (index, &(_, _, cell)) in steps.iter().enumerate() {
            let other = self.occupied_now[cell as usize];
            if self.reserve(agent, cell)
                && (other == NONE || self.next[other as usize] != NONE || self.push(other))
            {
                if let Some(partner) =
                    partner.filter(|&partner| index == 0 && self.next[partner as usize] == NONE)
                {
                    self.reserve(partner, at);
                }
                return true;
            }
        }
        (self.occupied_next[at as usize], self.next[agent as usize]) = (agent, at);
        false
    }

    fn partner(&mut self, agent: u32, at: u32, best: u32) -> Option<u32> {
        if best == at {
            return None;
        }
        let ahead = self.occupied_now[best as usize];
        let undecided = ahead != NONE && self.next[ahead as usize] == NONE;
        let mut partner = (undecided && self.must_swap(agent, ahead, at, best)).then_some(ahead);
        for index in 0..self.neighbours[at as usize].len() {
            let other = self.occupied_now[self.neighbours[at as usize][index] as usize];
            if partner.is_none()
                && other != NONE
                && other != ahead
                && self.must_swap(other, agent, at, best)
            {
                partner = Some(other);
            }
        }
        partner.filter(|_| self.can_swap(best, at))
    }

    fn must_swap(&mut self, pusher: u32, puller: u32, mut from: u32, mut to: u32) -> bool {
        while self.distance(pusher, to) < self.distance(pusher, from) {
            match self.exits(from, to) {
                (0, _) => break,
                (1, next) => (from, to) = (to, next),
                _ => return false,
            }
        }
        self.distance(puller, from) < self.distance(puller, to)
            && (self.distance(pusher, from) == 0
                || self.distance(pusher, to) < self.distance(pusher, from))
    }

    fn can_swap(&self, origin: u32, mut to: u32) -> bool {
        let mut from = origin;
        while to != origin {
            match self.exits(from, to) {
                (1, next) => (from, to) = (to, next),
                (exits, _) => return exits > 1,
            }
        }
        false
    }

    fn exits(&self, from: u32, to: u32) -> (usize, u32) {
        let is_settled = |cell: u32| {
            self.neighbours[cell as usize].len() == 1
                && self.goals.get(self.occupied_now[cell as usize] as usize) == Some(&cell)
        };
        let exits =
            self.neighbours[to as usize].iter().filter(|&&cell| cell != from && !is_settled(cell));
        exits.fold((0, NONE), |(count, _), &cell| (count + 1, cell))
    }
}
