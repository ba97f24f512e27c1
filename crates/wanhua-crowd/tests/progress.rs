//! Where there is room to pass, agents of every goal, size and speed get through. A run that is stuck
//! is shrunk to a small case, and printed.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use wanhua_crowd::{Agent, Goal};
use wanhua_grid::{Cell, Grid, Moves, Navigator, Query, StepEdit, Unit};

use crate::common::game::{Game, square};
use crate::common::*;

const TICKS: u64 = 3000;

/// What a random case has, beside terrain, doors, and agents of every goal and speed.
#[derive(Clone, Copy, PartialEq)]
enum Mix {
    Plain,
    /// One-way steps and links.
    OneWay,
    /// Agents of sizes up to 3.
    Large,
}

#[derive(Clone)]
struct Case {
    grid: Grid,
    moves: Moves,
    agents: Vec<Agent>,
    /// Cells that are walls from some tick, if they are empty then, until 20 ticks later.
    doors: Vec<(u64, Cell)>,
}

fn stay(x: i32, y: i32) -> Goal {
    Goal::Stay(Cell::new(x, y))
}

fn exit(x: i32, y: i32) -> Goal {
    Goal::Exit(Cell::new(x, y))
}

impl Case {
    /// Each agent has its cell, its goal and its period.
    fn drawn(picture: &str, agents: &[((i32, i32), Goal, u32)]) -> Case {
        let agent = |&(at, goal, period)| Agent {
            speed: Agent::speed_of_period(period),
            ..Agent::new(at, goal)
        };
        Case {
            grid: drawn(picture),
            moves: Moves::Four,
            agents: agents.iter().map(agent).collect(),
            doors: Vec::new(),
        }
    }

    /// One part of a map, with a loop or more, on which agents cover at most a quarter of the cells.
    /// Large agents get rooms whose doors two can pass in.
    fn random(seed: u64, mix: Mix) -> Case {
        let (random, largest) = (&mut random(seed), if mix == Mix::Large { 3 } else { 1 });
        let moves = *[Moves::Four, Moves::Four, Moves::Eight, Moves::EightCut, Moves::ALL[4]]
            .choose(random)
            .unwrap();
        let moves =
            if largest > 1 && moves.lattice().is_hexagonal() { Moves::Eight } else { moves };
        let (mut grid, mut cells) = loop {
            let (side, walls) = (random.random_range(4..14), random.random_range(0.0..0.35));
            let small = match random.random_range(0..3) {
                0 => maze(random, side | 1, side / 2),
                _ => noise(random, side + 2, side, walls),
            };
            let scale = if largest > 1 { 2 * largest as usize } else { 1 };
            let [width, height] = [small.width(), small.height()]
                .map(|side| side.min(if largest > 1 { 8 } else { 99 }) * scale);
            let is_free =
                |cell: Cell| small.is_free((cell.x / scale as i32, cell.y / scale as i32));
            let map = Navigator::new(Grid::from_fn(width, height, moves, is_free).unwrap());
            let Some(&hub) = some_cells(random, map.grid(), 1).first() else { continue };
            let grid =
                Grid::from_fn(width, height, moves, |cell| map.is_reachable(hub, cell).unwrap())
                    .unwrap();
            let cells = some_cells(random, &grid, usize::MAX);
            let ends: usize = cells
                .iter()
                .map(|&at| grid.lattice().neighbours(at).filter(|&to| grid.is_free(to)).count())
                .sum();
            if ends / 2 > cells.len() + 1 {
                break (grid, cells);
            }
        };
        if random.random_bool(0.3) {
            grid.set_costs(cells.iter().step_by(4).map(|&cell| (cell, 3.0))).unwrap();
        }
        if mix == Mix::OneWay {
            add_one_way_steps_and_links(random, &mut grid, &cells);
        }
        let (mut agents, mut covered) = (Vec::<Agent>::new(), BTreeSet::new());
        let (area, meeting) = (random.random_range(2..=(cells.len() / 4).max(2)), cells[0]);
        let has_speeds = random.random_bool(0.6);
        while covered.len() < area && agents.len() < 40 {
            let unit = Unit::new().size(random.random_range(1..=largest));
            let fits = |&at: &Cell| square(at, unit.side()).all(|cell| grid.is_free(cell));
            cells.shuffle(random);
            let is_empty =
                |&at: &Cell| square(at, unit.side()).all(|cell| !covered.contains(&cell));
            let Some(at) = cells.iter().copied().rfind(|at| fits(at) && is_empty(at)) else {
                break;
            };
            let target = cells.iter().copied().find(fits).unwrap();
            let goal = match random.random_range(0..8) {
                0 | 1 if !agents.is_empty() => Goal::Chase(random.random_range(0..agents.len())),
                2 if fits(&meeting) => Goal::Stay(meeting),
                3 if fits(&meeting) => Goal::Exit(meeting),
                4 => Goal::Exit(target),
                _ => Goal::Stay(target),
            };
            let speed = *[1.0, 1.0, 0.5, 0.7, 0.25, 2.0]
                .choose(random)
                .filter(|_| has_speeds)
                .unwrap_or(&1.0);
            covered.extend(square(at, unit.side()));
            agents.push(Agent { at, goal, speed, unit });
        }
        let doors = (0..random.random_range(0..4))
            .map(|door| (random.random_range(0..40), cells[door]))
            .collect();
        Case { grid, moves, agents, doors }
    }

    /// The ticks until every exit was taken, every goal was held, and every quarry was caught.
    fn run(&self) -> Option<u64> {
        let mut game = Game::new(self.grid.clone(), self.moves);
        game.crowd.join(&mut game.map, &self.agents).unwrap();
        let mut waiting = BTreeSet::from_iter(0..self.agents.len());
        while !waiting.is_empty() && game.crowd.ticks() < TICKS {
            for &(tick, door) in &self.doors {
                let opens = game.crowd.ticks() == tick + 20;
                if opens || game.crowd.ticks() == tick && game.crowd.check_block(&[door]).is_ok() {
                    game.map.edit([(door, opens)]).unwrap();
                }
            }
            for agent in game.tick().arrived {
                waiting.remove(&agent);
            }
            let agents = game.crowd.state().agents;
            let find = |number| &agents.iter().find(|state| state.number == number).unwrap().agent;
            for state in &agents {
                let is_caught = |quarry| {
                    let chasers =
                        agents.iter().filter(|other| other.agent.goal == Goal::Chase(quarry));
                    // Others may be in the way for good: those who gather round its cell, or touch it.
                    let is_mate = |other: &&Agent| {
                        other.goal == Goal::Stay(find(quarry).at)
                            || game.crowd.ticks() > TICKS / 2 && are_near(other, find(quarry))
                    };
                    let mates = agents.iter().map(|other| &other.agent).filter(is_mate);
                    let mut pairs = chasers.flat_map(|chaser| {
                        mates.clone().chain([find(quarry)]).map(move |other| (chaser, other))
                    });
                    pairs.any(|(chaser, other)| {
                        let is_linked = |link: (Cell, Cell, f64)| {
                            (link.0, link.1) == (chaser.agent.at, other.at)
                        };
                        are_near(&chaser.agent, other) || self.grid.links().any(is_linked)
                    })
                };
                let is_done = match state.agent.goal {
                    // Only one of those who gather stands on the goal.
                    Goal::Stay(cell) => agents.iter().any(|other| {
                        other.agent.goal == state.agent.goal && other.agent.at == cell
                    }),
                    Goal::Chase(quarry) => is_caught(quarry),
                    Goal::Exit(_) | Goal::Steered => false,
                };
                waiting.retain(|&agent| !is_done || agent != state.number);
            }
        }
        waiting.is_empty().then_some(game.crowd.ticks())
    }

    /// Drops agents and doors, and raises speeds, for as long as the run stays stuck.
    fn shrunk(self) -> Case {
        let without = |gone: usize| {
            let mut case = self.clone();
            case.agents.remove(gone);
            for agent in &mut case.agents {
                if let Goal::Chase(quarry) = &mut agent.goal {
                    *quarry = (*quarry != gone).then(|| *quarry - usize::from(*quarry > gone))?;
                }
            }
            Some(case)
        };
        let plain = |agent: usize| {
            let mut case = self.clone();
            (std::mem::replace(&mut case.agents[agent].speed, 1.0) != 1.0).then_some(case)
        };
        let numbers = (0..self.agents.len()).rev();
        let doorless = (!self.doors.is_empty()).then(|| Case { doors: Vec::new(), ..self.clone() });
        let mut smaller =
            numbers.clone().filter_map(without).chain(doorless).chain(numbers.filter_map(plain));
        smaller.find(|case| case.run().is_none()).map_or(self.clone(), Case::shrunk)
    }

    fn describe(&self) -> String {
        let mark = |cell| {
            if !self.grid.is_free(cell) {
                '#'
            } else if self.grid.cost(cell) == Ok(1.0) {
                '.'
            } else {
                ','
            }
        };
        let row =
            |y| String::from_iter((0..self.grid.width() as i32).map(|x| mark(Cell::new(x, y))));
        let agent = |Agent { at, goal, speed, unit }: &Agent| {
            format!("{at} {goal:?} speed {speed} size {}", unit.side())
        };
        let lines = (0..self.grid.height() as i32)
            .map(row)
            .chain(self.agents.iter().map(agent))
            .chain(
                self.grid.step_rules().map(|rule| format!("blocked {} to {}", rule.from, rule.to)),
            )
            .chain(self.grid.links().map(|(from, to, _)| format!("link {from} to {to}")));
        format!(
            "moves {}, doors {:?}\n{}",
            self.moves,
            self.doors,
            Vec::from_iter(lines).join("\n")
        )
    }
}

/// A step is blocked only where a loop leads round it, so every cell can still be reached and left.
fn add_one_way_steps_and_links(random: &mut Random, grid: &mut Grid, cells: &[Cell]) {
    for &from in cells.iter().take(4) {
        let to = *Vec::from_iter(grid.lattice().neighbours(from)).choose(random).unwrap();
        let mut trial = grid.clone();
        if trial.is_free(to)
            && trial.edit_steps([(from, to, StepEdit::Block), (to, from, StepEdit::Block)]).is_ok()
            && Navigator::new(trial).is_reachable(from, to).unwrap()
        {
            grid.edit_steps([(from, to, StepEdit::Block)]).unwrap();
        }
        if random.random_bool(0.3) {
            grid.link(from, *cells.choose(random).unwrap(), 1.0).unwrap();
        }
    }
}

/// Whether two squares touch, if only by a corner.
fn are_near(one: &Agent, other: &Agent) -> bool {
    let (dx, dy) = (other.at.x - one.at.x, other.at.y - one.at.y);
    [dx, dy].iter().all(|gap| (-(other.unit.side() as i32)..=one.unit.side() as i32).contains(gap))
}

/// The seeds whose runs are stuck. The first few are printed, shrunk.
fn stuck(seeds: u64, mix: Mix) -> Vec<u64> {
    let stuck = Vec::from_iter((0..seeds).filter(|&seed| Case::random(seed, mix).run().is_none()));
    for &seed in stuck.iter().take(3) {
        println!("seed {seed}: {}", Case::random(seed, mix).shrunk().describe());
    }
    println!("{} of {seeds} are stuck", stuck.len());
    stuck
}

#[test]
fn agents_get_through() {
    for (mix, seeds) in [(Mix::Plain, 500), (Mix::OneWay, 100), (Mix::Large, 50)] {
        assert_eq!(stuck(seeds, mix), []);
    }
}

#[test]
#[ignore = "takes minutes"]
fn all_of_many_more_get_through() {
    assert_eq!(stuck(10_000, Mix::Plain), []);
}

/// Nobody is pushed through a link, and a large agent cannot draw another out of a corner.
#[test]
#[ignore = "takes minutes"]
fn nearly_all_get_through_on_one_way_steps_or_if_they_are_large() {
    let (one_way, large) = (stuck(10_000, Mix::OneWay), stuck(1000, Mix::Large));
    assert!(one_way.len() <= 15 && large.len() <= 12);
}

#[test]
fn small_cases_that_are_easy_to_get_stuck_in() {
    let open = ["......."; 7].join("/");
    let cases = [
        // One stays on another's exit.
        Case::drawn(&open, &[((3, 3), stay(3, 3), 1), ((0, 0), exit(3, 3), 1)]),
        // A quick one comes back each time before a slow one has passed.
        Case::drawn("...../.#.#./.....", &[((2, 1), stay(3, 2), 1), ((0, 0), stay(4, 2), 2)]),
        // Chasers fill a corridor.
        Case::drawn(
            "...#####.../.........../...#####...",
            &[
                ((4, 1), stay(4, 1), 1),
                ((5, 1), Goal::Chase(0), 1),
                ((6, 1), Goal::Chase(1), 1),
                ((7, 1), exit(0, 1), 1),
            ],
        ),
    ];
    for case in cases {
        assert!(case.run().is_some_and(|ticks| ticks < 40), "{:?} {}", case.run(), case.describe());
    }
}

#[test]
fn an_agent_between_a_large_one_and_a_wall_walks_out_along_the_wall() {
    let picture = ["..........."; 4].join("/");
    let mut case = Case::drawn(&picture, &[((0, 0), stay(0, 1), 1), ((0, 3), stay(9, 3), 1)]);
    case.agents[0].unit = Unit::new().size(3);
    assert!(case.run().is_some_and(|ticks| ticks < 20), "{:?}", case.run());
}

#[test]
fn a_quick_agent_overtakes_slow_ones_of_any_size() {
    for (moves, size) in [(Moves::Four, 1), (Moves::Eight, 1), (Moves::Four, 3), (Moves::Eight, 2)]
    {
        let mut game = Game::new(Grid::new(130, 9, Moves::Four).unwrap(), moves);
        let slow =
            Agent { speed: 0.25, unit: Unit::new().size(size), ..Agent::new((3, 4), stay(125, 4)) };
        game.crowd.join(&mut game.map, &[slow, Agent::new((0, 4), stay(112, 4))]).unwrap();
        let ticks = (1..500).find(|_| game.tick().arrived == [1]);
        assert!(ticks.is_some_and(|ticks| ticks <= 122), "{moves} {size}: {ticks:?}");
    }
}

#[test]
fn an_agent_that_meets_nobody_takes_a_shortest_path_in_its_cost_over_its_speed() {
    let (mut trips, mut indexed) = (0, 0);
    for seed in 0..400 {
        let random = &mut random(seed);
        let mut game = Game::random(random, if seed % 4 == 0 { 70 } else { 24 });
        let (unit, [at, goal]) = (game.unit(random), [(); 2].map(|()| game.cell(random)));
        // No step is then quicker than a tick.
        let speed = *[0.5, 0.3, 0.125].choose(random).unwrap();
        let agent = Agent { at, goal: Goal::Stay(goal), speed, unit: unit.clone() };
        let own_map = Navigator::new(game.map.grid().clone().with_moves(game.crowd.moves()));
        let cost = own_map.find(&Query::new(at, goal).unit(unit)).unwrap().cost;
        if game.crowd.join(&mut game.map, &[agent]).is_err() || at == goal {
            continue;
        } else if seed % 2 == 0 {
            game.crowd.prepare(&mut game.map);
            indexed += usize::from(game.crowd.index_bytes() > 0);
        }
        let has_arrived = (0..cost.map_or(20, |_| 5000))
            .any(|_| !game.crowd.tick(&mut game.map).arrived.is_empty());
        assert_eq!(has_arrived, cost.is_some(), "seed {seed}");
        let (tick, part) = game.crowd.state().agents[0].ready;
        let time = tick as f64 + f64::from(part) / 720_720.0;
        assert!(
            (time - cost.unwrap_or(0.0) / speed).abs() < 1e-3,
            "seed {seed}: {time} for {cost:?} at {speed}"
        );
        trips += usize::from(has_arrived);
    }
    assert!(trips > 100 && indexed > 50, "{trips} {indexed}");
}

#[test]
fn an_agent_is_not_pushed_over_a_one_way_step_while_another_cell_is_free() {
    for cliff in [0, 2] {
        let agents = [((0, 1), exit(4, 1), 1), ((2, 1), stay(2, 1), 1)];
        let mut case = Case::drawn("...../...../.....", &agents);
        case.grid.edit_steps((0..5).map(|x| ((x, cliff), (x, 1), StepEdit::Block))).unwrap();
        let mut game = Game::new(case.grid, None);
        game.crowd.join(&mut game.map, &case.agents).unwrap();
        (0..20).for_each(|_| _ = game.tick());
        assert_eq!(Vec::from_iter(game.crowd.agents()), [(1, Cell::new(2, 1))]);
    }
}

/// Each tick is judged. One who is pushed into a link may have to wait at its start.
#[test]
fn nobody_overlaps_where_large_agents_stand_on_the_ends_of_many_links() {
    let mut links_taken = 0;
    for seed in 0..600 {
        let random = &mut random(seed);
        let mut game =
            Game::new(Grid::from_fn(9, 4, Moves::Four, |cell| cell.x != 3).unwrap(), None);
        (0..8).for_each(|_| game.edit(random, 4));
        for size in [2, 2, 3].into_iter().chain([1; 16]) {
            let (at, goal) = (game.cell(random), Goal::Stay(game.cell(random)));
            let agent = Agent { unit: Unit::new().size(size), ..Agent::new(at, goal) };
            _ = game.crowd.join(&mut game.map, &[agent]);
        }
        for _ in 0..12 {
            let is_far = |&(agent, to): &(usize, Cell), game: &Game| {
                game.crowd.motion(agent).unwrap().from.x.abs_diff(to.x) > 1
            };
            links_taken += game.tick().moved.iter().filter(|step| is_far(step, &game)).count();
        }
    }
    assert!(links_taken > 500, "{links_taken}");
}
