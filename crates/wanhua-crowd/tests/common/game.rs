//! A crowd on a map of any sort, with a judge of each tick that reads only the map's plain data.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;
use wanhua_crowd::{Agent, Agents, CrowdError, Goal, Tick};
use wanhua_grid::{Cell, Grid, Moves, Navigator, StepEdit, StepRule, Unit};

use super::Random;

pub const WATER: u8 = 1;

#[derive(Clone)]
pub struct Game {
    pub map: Navigator,
    pub crowd: Agents,
}

pub fn square(at: Cell, size: u32) -> impl Iterator<Item = Cell> {
    (0..(size * size) as i32).map(move |n| at + (n % size as i32, n / size as i32))
}

impl Game {
    pub fn new(grid: Grid, moves: impl Into<Option<Moves>>) -> Game {
        let mut map = Navigator::new(grid);
        Game { crowd: Agents::new(&mut map, moves.into()).unwrap(), map }
    }

    /// Under any two movement rules, and with any mix of terrain, water, rules on steps and links.
    pub fn random(random: &mut Random, side: usize) -> Game {
        let own = *Moves::ALL.choose(random).unwrap();
        let alike =
            Vec::from_iter(Moves::ALL.into_iter().filter(|it| it.lattice() == own.lattice()));
        let walls = *[0.0, 0.1, 0.25].choose(random).unwrap();
        let grid = Grid::from_fn(side, side - 3, own, |_| !random.random_bool(walls)).unwrap();
        let mut game = Game::new(grid, alike.choose(random).copied());
        let sorts = Vec::from_iter((0..5).filter(|_| random.random_bool(0.4)));
        for _ in 0..side * side / 8 * sorts.len().min(1) {
            let sort = *sorts.choose(random).unwrap();
            if sort != 4 || random.random_ratio(1, side as u32) {
                game.edit(random, sort);
            }
        }
        game
    }

    pub fn cell(&self, random: &mut Random) -> Cell {
        let grid = self.map.grid();
        [grid.width(), grid.height()].map(|side| random.random_range(0..side as i32)).into()
    }

    /// Of any size that the map's cells allow, and with any price for water.
    pub fn unit(&self, random: &mut Random) -> Unit {
        let sizes: &[u32] =
            if self.map.grid().lattice().is_hexagonal() { &[1] } else { &[1, 1, 1, 2, 3] };
        let unit = Unit::new().size(*sizes.choose(random).unwrap());
        match [None, None, Some(0.5), Some(f64::INFINITY)].choose(random).unwrap() {
            Some(price) => unit.price(WATER, *price),
            None => unit,
        }
    }

    /// An edit of one of six sorts.
    pub fn edit(&mut self, random: &mut Random, sort: u32) {
        let [cell, far] = [(); 2].map(|()| self.cell(random));
        let beside = Vec::from_iter(self.map.grid().lattice().neighbours(cell));
        let (next, cost) =
            (*beside.choose(random).unwrap(), *[0.5, 1.0, 2.0, 5.0].choose(random).unwrap());
        let step = *[StepEdit::Block, StepEdit::Block, StepEdit::Open].choose(random).unwrap();
        let is_free = random.random_bool(0.6) || self.crowd.check_block(&[cell]).is_err();
        let _may_be_outside = match sort {
            0 => self.map.set_costs([(cell, cost)]),
            1 => self.map.set_kinds([(cell, u8::from(cost < 5.0))]),
            2 => self.map.edit_steps([(cell, next, step)]),
            3 => self.map.edit_steps([(cell, next, StepEdit::Cost(cost - 0.5))]),
            4 => self.map.link(cell, *[far, next].choose(random).unwrap(), cost),
            _ => self
                .crowd
                .set_closed(&[cell], false)
                .map(|()| self.map.edit([(cell, is_free)]).map(drop))
                .unwrap(),
        };
        self.crowd.follow_edits(&mut self.map);
    }

    /// Any call that changes the crowd or its map. It may be refused.
    pub fn change(&mut self, random: &mut Random) -> Result<(), CrowdError> {
        let ([at, target], agent) =
            ([(); 2].map(|()| self.cell(random)), random.random_range(0..25));
        let meeting = Goal::Stay(Cell::new(5, 5));
        let goals = [
            Goal::Stay(target),
            meeting,
            Goal::Exit(target),
            Goal::Chase(agent / 2),
            Goal::Steered,
        ];
        let (goal, speed) =
            (*goals.choose(random).unwrap(), *[1.0, 1.0, 0.3, 0.5, 2.0].choose(random).unwrap());
        match random.random_range(0..14) {
            0..5 => {
                let agent = Agent { at, goal, speed, unit: self.unit(random) };
                self.crowd.join(&mut self.map, &[agent]).map(drop)
            }
            5 => self.crowd.leave(agent),
            6 => self.crowd.set_goals(&self.map, &[(agent, goal)]),
            7 => self.crowd.set_speed(agent, speed),
            8 | 9 => {
                let step = (random.random_range(-1..=1), random.random_range(-1..=1));
                self.crowd.steer(&self.map, agent, self.crowd.cell(agent)? + step)
            }
            10 => self
                .crowd
                .set_closed(&[self.crowd.cell(agent).unwrap_or(at)], random.random_bool(0.3)),
            _ => {
                let sort = random.random_range(0..8);
                self.edit(random, sort);
                Ok(())
            }
        }
    }

    /// One tick, which must be legal.
    pub fn tick(&mut self) -> Tick {
        let (before, closed) = (self.crowd.state().agents, Vec::from_iter(self.crowd.closed()));
        let (tick, now) = (self.crowd.tick(&mut self.map), self.crowd.ticks() - 1);
        let moved = BTreeMap::from_iter(tick.moved.iter().copied());
        let (mut covered, mut middles) = (BTreeSet::new(), BTreeSet::new());
        for state in &before {
            let (from, unit) = (state.agent.at, &state.agent.unit);
            let (to, size) = (moved.get(&state.number).copied().unwrap_or(from), unit.side());
            let has_left = matches!(state.agent.goal, Goal::Exit(exit) if exit == to);
            assert_eq!(self.crowd.cell(state.number).ok(), (!has_left).then_some(to));
            for cell in square(to, size) {
                assert!(covered.insert(cell), "two agents on {cell}");
                assert_eq!(self.crowd.agent_at(cell), (!has_left).then_some(state.number));
                assert!(!closed.contains(&cell) || square(from, size).any(|old| old == cell));
            }
            if to != from {
                assert!(state.ready.0 <= now, "agent {} is in the middle of a step", state.number);
                assert!(state.agent.goal != Goal::Steered || state.steer == Some(to));
                let is_link = self.map.grid().links().any(|link| (link.0, link.1) == (from, to));
                assert!(
                    self.can_stand(to, unit) && (is_link || self.is_step(from, to, unit)),
                    "{state:?} to {to}"
                );
                // Two who change places or cross diagonals have the same middle. Links may cross.
                let ends = is_link.then_some((from.min(to), from.max(to)));
                let is_diagonal = from.x != to.x && from.y != to.y;
                let middle =
                    (from.x + to.x + size as i32, from.y + to.y + size as i32, ends, is_diagonal);
                assert!(middles.insert(middle), "a swap or a crossing from {from} to {to}");
                let comes_back = |other: &&wanhua_crowd::AgentState| {
                    other.agent.at == to && moved.get(&other.number) == Some(&from)
                };
                assert!(before.iter().find(comes_back).is_none(), "a swap from {from} to {to}");
            }
        }
        tick
    }

    fn can_stand(&self, at: Cell, unit: &Unit) -> bool {
        let (grid, (size, _, prices)) = (self.map.grid(), unit.rules());
        square(at, size).all(|cell| {
            grid.is_free(cell) && !prices.contains(&(grid.kind(cell).unwrap(), f64::INFINITY))
        })
    }

    /// A diagonal stands for two Ls, and the crowd's rule says what they need.
    fn is_step(&self, from: Cell, to: Cell, unit: &Unit) -> bool {
        let (grid, (dx, dy)) = (self.map.grid(), (to.x - from.x, to.y - from.y));
        // An agent may step off a thin wall that was put up through it.
        let is_inside = |cell| square(from, unit.side()).any(|own| own == cell);
        let binds =
            |rule: &StepRule| rule.is_blocked && !(is_inside(rule.from) && is_inside(rule.to));
        let blocked = Vec::from_iter(grid.step_rules().filter(binds));
        let is_clear = |from: Cell, to: Cell| {
            let is_taken = |cell, end| {
                square(from, unit.side())
                    .any(|own| own == cell && own + (to.x - from.x, to.y - from.y) == end)
            };
            !blocked.iter().any(|rule| is_taken(rule.from, rule.to))
        };
        if grid.lattice().neighbours(from).any(|next| next == to) {
            return is_clear(from, to);
        }
        let middles = [from + (dx, 0), from + (0, dy)];
        let clear =
            middles.into_iter().filter(|&middle| is_clear(from, middle) && is_clear(middle, to));
        let free = clear.clone().filter(|&middle| self.can_stand(middle, unit)).count();
        (dx.abs(), dy.abs()) == (1, 1)
            && match self.crowd.moves() {
                Moves::Eight => free == 2,
                Moves::EightCut => free > 0,
                Moves::EightSqueeze => clear.count() > 0,
                _ => false,
            }
    }
}
