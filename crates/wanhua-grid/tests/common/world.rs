//! The plain map again, with every option: terrain, rules on steps, links, and a walker's own rules.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{Cell, Moves, Navigator, StepEdit, Unit};

pub use super::walker::Walker;
use super::{Oracle, UNIT};

const COSTS: [f64; 7] = [0.001, 0.3, 1.0, 1.0, 1.5, 4.0, 1000.0];
const SURCHARGE: f64 = 2.5;

pub fn rounded(cost: f64) -> u64 {
    (cost * UNIT).round_ties_even() as u64
}

pub fn as_cost(length: u64) -> f64 {
    length as f64 / UNIT
}

pub fn square(at: Cell, size: i32) -> impl Iterator<Item = Cell> {
    (0..size * size).map(move |n| Cell::new(at.x + n % size, at.y + n / size))
}

/// What lasts of a walker.
#[derive(Clone, Debug)]
pub struct Class {
    size: i32,
    diagonal: f64,
    prices: BTreeMap<u8, f64>,
}

impl Class {
    pub const PLAIN: Class = Class { size: 1, diagonal: SQRT_2, prices: BTreeMap::new() };

    pub fn random(random: &mut ChaCha8Rng, map: &Oracle) -> Class {
        let size = *[1, 1, 1, 1, 1, 2, 2, 3, 4].choose(random).unwrap();
        let diagonal =
            *[[SQRT_2; 5].as_slice(), &[1.0, 1.2, 1.7, 2.0]].concat().choose(random).unwrap();
        let count = if random.random_bool(0.25) { 2 } else { 0 };
        let price =
            |_| (random.random_range(0..4), *[f64::INFINITY, 0.4, 7.0].choose(random).unwrap());
        let (size, diagonal) = if map.is_hexagonal() { (1, SQRT_2) } else { (size, diagonal) };
        Class { size, diagonal, prices: (0..count).map(price).collect() }
    }

    pub fn unit(&self) -> Unit {
        let unit = Unit::new().size(self.size as u32).diagonal(self.diagonal);
        self.prices.iter().fold(unit, |unit, (&kind, &cost)| unit.price(kind, cost))
    }
}

/// A class, the cells that it avoids, and those that it pays more for.
pub type Rules = (Class, Vec<Cell>, Vec<Cell>);

pub struct World {
    pub map: Oracle,
    pub navigator: Navigator,
    pub prepared: Vec<Class>,
    costs: Vec<f64>,
    kinds: Vec<u8>,
    pub(super) links: BTreeMap<Cell, BTreeMap<Cell, f64>>,
    /// Whether each is blocked, and what it adds.
    pub steps: BTreeMap<(Cell, Cell), (bool, u64)>,
    pub has_steps: bool,
    pub has_costs: bool,
    pub has_links: bool,
}

impl World {
    pub fn new(map: Oracle) -> World {
        let (navigator, cells) = (Navigator::new(map.grid()), map.free.len());
        let (costs, kinds, links, prepared) =
            (vec![1.0; cells], vec![0; cells], BTreeMap::new(), vec![]);
        World {
            map,
            navigator,
            prepared,
            costs,
            kinds,
            links,
            steps: BTreeMap::new(),
            has_steps: false,
            has_costs: false,
            has_links: false,
        }
    }

    pub fn random(random: &mut ChaCha8Rng, longest: i32) -> World {
        let moves = *[&Moves::ALL[..4], &Moves::ALL].concat().choose(random).unwrap();
        let mut world = World::new(Oracle::random(random, longest, moves));
        world.navigator.set_memory_cap(1 << 30);
        if random.random_bool(0.7) {
            world.prepare(Class::PLAIN);
        }
        world.navigator.set_repair_steps(random.random_bool(0.3).then_some(20));
        (world.has_costs, world.has_links) = (random.random_bool(0.35), random.random_bool(0.35));
        world.has_steps = random.random_bool(0.35);
        (0..random.random_range(0..25)).for_each(|_| world.edit_extras(random));
        (0..random.random_range(0..3))
            .for_each(|_| world.prepare(Class::random(random, &world.map)));
        world
    }

    pub fn prepare(&mut self, class: Class) {
        self.navigator.prepare_unit(&class.unit()).unwrap();
        self.prepared.push(class);
    }

    pub fn edit(&mut self, random: &mut ChaCha8Rng) {
        self.navigator.edit(self.map.edit(random)).unwrap();
        self.edit_extras(random);
    }

    /// Flips one cell, or changes its cost or kind.
    pub fn edit_cell(&mut self, random: &mut ChaCha8Rng, cell: Cell) {
        match random.random_range(0..4) {
            0 if self.has_costs => self.set_costs(vec![(cell, *COSTS.choose(random).unwrap())]),
            2 if self.has_steps => self.edit_steps(random, &[cell]),
            1 => {
                let kind = random.random_range(0..4);
                self.kinds[self.map.index(cell).unwrap()] = kind;
                self.navigator.set_kinds([(cell, kind)]).unwrap();
            }
            _ => self.set_free(&[cell], !self.map.is_free(cell)),
        }
    }

    /// Mostly one cell, and now and then anything.
    pub fn edit_lightly(&mut self, random: &mut ChaCha8Rng) {
        let cell = self.map.cell(random);
        if random.random_bool(0.1) { self.edit(random) } else { self.edit_cell(random, cell) }
    }

    pub fn set_free(&mut self, cells: &[Cell], free: bool) {
        cells.iter().for_each(|&cell| self.map.set(cell, free));
        self.navigator.edit(cells.iter().map(|cell| (cell, free))).unwrap();
    }

    pub fn set_costs(&mut self, costs: Vec<(Cell, f64)>) {
        costs.iter().for_each(|&(cell, cost)| self.costs[self.map.index(cell).unwrap()] = cost);
        self.navigator.set_costs(costs).unwrap();
    }

    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) {
        self.links.entry(from).or_default().insert(to, cost);
        self.navigator.link(from, to, cost).unwrap();
    }

    /// Makes thin walls, one-way steps or costs round some cells, or takes them away.
    pub fn edit_steps(&mut self, random: &mut ChaCha8Rng, cells: &[Cell]) {
        let mut edits = Vec::new();
        for &from in cells {
            let Some(&to) = self.map.sides(from).choose(random) else { continue };
            let cost = *[0.0, 0.001, 0.7, 5.0].choose(random).unwrap();
            let edit = *[StepEdit::Block, StepEdit::Block, StepEdit::Open, StepEdit::Cost(cost)]
                .choose(random)
                .unwrap();
            edits.extend(
                [(from, to, edit), (to, from, edit)].into_iter().take(random.random_range(1..=2)),
            );
        }
        // Half the worlds have no costs on steps, which have a slower path of their own.
        edits.retain(|edit| self.map.width % 2 == 0 || !matches!(edit.2, StepEdit::Cost(_)));
        for &(from, to, edit) in &edits {
            let step = self.steps.entry((from, to)).or_default();
            match edit {
                StepEdit::Cost(cost) => step.1 = rounded(cost),
                _ => step.0 = edit == StepEdit::Block,
            }
        }
        self.navigator.edit_steps(edits).unwrap();
    }

    pub fn step_rule(&self, from: Cell, to: Cell) -> (bool, u64) {
        self.steps.get(&(from, to)).copied().unwrap_or_default()
    }

    pub fn straddles(&self, at: Cell, size: i32) -> bool {
        let mut pairs =
            square(at, size).flat_map(|from| square(at, size).map(move |to| (from, to)));
        size > 1 && !self.steps.is_empty() && pairs.any(|(from, to)| self.step_rule(from, to).0)
    }

    fn edit_extras(&mut self, random: &mut ChaCha8Rng) {
        let (patch, kind) = (self.map.rectangle(random, 4), random.random_range(0..4));
        patch.iter().for_each(|&cell| self.kinds[self.map.index(cell).unwrap()] = kind);
        self.navigator.set_kinds(patch.iter().map(|cell| (cell, kind))).unwrap();
        let cost = *COSTS.choose(random).unwrap();
        if self.has_costs {
            let patch = self.map.rectangle(random, 12);
            self.set_costs(patch.into_iter().map(|cell| (cell, cost)).collect());
        }
        if self.has_steps {
            let cells = self.map.rectangle(random, 1 + self.map.height % 7);
            self.edit_steps(random, &cells);
        }
        if self.has_links {
            self.link(self.map.cell(random), self.map.cell(random), cost);
            if random.random_bool(0.3) {
                let (from, ends) = self.links.pop_first().unwrap();
                assert!(ends.into_keys().all(|to| self.navigator.unlink(from, to).unwrap()));
            }
        }
    }

    /// A walker with a random mix of options, that does not avoid its own `ends`.
    pub fn walker(&self, random: &mut ChaCha8Rng, ends: &[Cell]) -> Walker<'_> {
        let (class, avoid, surcharged) = self.rules(random, ends);
        self.walker_of(&class, &avoid, &surcharged, ends)
    }

    pub fn rules(&self, random: &mut ChaCha8Rng, ends: &[Cell]) -> Rules {
        let prepared = self.prepared.choose(random).filter(|_| random.random_bool(0.5)).cloned();
        let class = prepared.unwrap_or_else(|| Class::random(random, &self.map));
        let mut cells = |most| -> Vec<Cell> {
            let count = if random.random_bool(0.25) { most } else { 0 };
            (0..count).map(|_| self.map.cell(random)).collect()
        };
        let (mut avoid, surcharged) = (cells(12), cells(30));
        avoid.extend(ends.iter().take(avoid.len()));
        (class, avoid, surcharged)
    }

    pub fn walker_of(
        &self,
        class: &Class,
        avoid: &[Cell],
        surcharged: &[Cell],
        ends: &[Cell],
    ) -> Walker<'_> {
        let (map, size) = (&self.map, class.size);
        let price = |(cost, kind): (&f64, &u8)| *class.prices.get(kind).unwrap_or(cost);
        let mut prices: Vec<f64> = self.costs.iter().zip(&self.kinds).map(price).collect();
        let is_own =
            |cell: &&Cell| ends.iter().flat_map(|&end| square(end, size)).any(|own| own == **cell);
        for &cell in avoid.iter().filter(|cell| !is_own(cell)) {
            prices[map.index(cell).unwrap()] = f64::INFINITY;
        }
        let mut surcharges = vec![0; prices.len()];
        surcharged
            .iter()
            .for_each(|&cell| surcharges[map.index(cell).unwrap()] += rounded(SURCHARGE));

        let mut stands = map.clone();
        let entry = |at: Cell| {
            let entry = square(at, size).fold((0.0_f64, 0), |(cost, surcharge), cell| {
                match map.index(cell).filter(|_| map.is_free(cell)) {
                    Some(index) => (cost.max(prices[index]), surcharge.max(surcharges[index])),
                    None => (f64::INFINITY, 0),
                }
            });
            stands.set(at, entry.0.is_finite() && !self.straddles(at, size));
            entry
        };
        let entries = self.navigator.grid().cells().map(entry).collect();
        let unit = class.unit().avoid(avoid).surcharge(surcharged, SURCHARGE);
        Walker {
            world: self,
            unit,
            size,
            diagonal: class.diagonal,
            entries,
            prices,
            stands,
            turn: 0,
        }
    }
}
