//! A crowd's state as plain data, its digest, closed cells, and its memory.

use std::collections::BTreeMap;

use wanhua_crowd::{Agent, AgentState, Agents, Crowd, CrowdError, CrowdState, Goal};
use wanhua_grid::{Cell, Moves, Navigator, Unit};

use crate::common::game::Game;
use crate::common::*;

#[test]
fn every_state_that_a_crowd_comes_to_makes_a_crowd() {
    let mut seen = [0; 5];
    for seed in 0..30 {
        let (random, mut digests) = (&mut random(seed), BTreeMap::new());
        let mut game = Game::random(random, 12);
        for round in 0..300 {
            let _may_be_refused = game.change(random);
            let (state, mut map) = (game.crowd.state(), game.map.clone());
            let mut again = Game { crowd: Agents::from_state(&mut map, &state).unwrap(), map };
            assert_eq!((&again.crowd.state(), again.crowd.digest()), (&state, game.crowd.digest()));
            assert_eq!(digests.entry(game.crowd.digest()).or_insert(state.clone()), &state);
            for (place, AgentState { number, agent, steer, .. }) in state.agents.iter().enumerate()
            {
                let grid = game.map.grid();
                seen[0] += usize::from(matches!(agent.goal, Goal::Stay(to) if !grid.is_free(to)));
                seen[1] += usize::from(matches!(agent.goal, Goal::Chase(who) if who > *number));
                seen[2] += usize::from(*number != place);
                seen[3] += usize::from(steer.is_some());
                assert_eq!(again.crowd.motion(*number), game.crowd.motion(*number));
            }
            seen[4] += state.closed.len();
            let (newcomer, mut same) =
                ([Agent::new(game.cell(random), Goal::Steered)], game.clone());
            let numbers = again.crowd.join(&mut again.map, &newcomer);
            assert_eq!(numbers, same.crowd.join(&mut same.map, &newcomer));
            again.tick();
            if round % 2 == 0 {
                game.tick();
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

fn changed(change: fn(&mut CrowdState)) -> Result<Agents, CrowdError> {
    let one = |number, at: Cell, goal| AgentState {
        number,
        agent: Agent::new(at, goal),
        has_arrived: false,
        steer: None,
        step: (at, 0),
        ready: (0, 0),
    };
    let first = one(0, Cell::new(0, 0), Goal::Stay(Cell::new(3, 0)));
    let agents = vec![first, one(2, Cell::new(1, 0), Goal::Steered)];
    let mut state = CrowdState { ticks: 5, agents, ..CrowdState::default() };
    change(&mut state);
    Agents::from_state(&mut Navigator::new(drawn("..#./....")), &state)
}

#[test]
fn every_part_of_a_state_counts_in_the_digest() {
    let changes: [fn(&mut CrowdState); _] = [
        |_| {},
        |state| state.ticks += 1,
        |state| state.moves = Some(Moves::Eight),
        |state| state.tick_steps = Some(9),
        |state| state.agents[1].number = 1,
        |state| state.agents[0].agent.at.y = 1,
        |state| state.agents[0].agent.goal = Goal::Exit(Cell::new(3, 0)),
        |state| state.agents[0].agent.goal = Goal::Stay(Cell::new(3, 1)),
        |state| state.agents[0].agent.goal = Goal::Chase(2),
        |state| state.agents[0].agent.speed = 0.5,
        |state| state.agents[0].agent.unit = Unit::new().price(1, 2.0),
        |state| state.agents[0].ready.0 = 7,
        |state| state.agents[0].ready.1 = 7,
        |state| state.agents[0].has_arrived = true,
        |state| state.agents[1].steer = Some(Cell::new(2, 0)),
        |state| state.closed.push(Cell::new(0, 0)),
    ];
    let digests = changes.map(|change| changed(change).unwrap().digest());
    assert_eq!(std::collections::BTreeSet::from(digests).len(), digests.len());
}

#[test]
fn a_state_that_no_crowd_has_is_refused() {
    let refuses = |words: &str, change| {
        let message = changed(change).err().expect(words).to_string();
        assert!(message.contains(words), "{message}");
    };
    refuses("more ticks", |state| state.ticks = u64::MAX);
    refuses("another shape", |state| state.moves = Some(Moves::ALL[7]));
    refuses("too great", |state| state.agents[1].number = 8);
    refuses("too great", |state| state.agents[1].number = usize::MAX);
    refuses("listed twice", |state| state.agents[1].number = 0);
    refuses("the same cell", |state| state.agents[1].agent.at.x = 0);
    refuses("the same cell", |state| state.agents[0].agent.unit = Unit::new().size(2));
    refuses("in a wall", |state| state.agents[1].agent.at.x = 2);
    refuses("in a wall", |state| state.agents[1].agent.unit = Unit::new().size(2));
    refuses("size", |state| state.agents[1].agent.unit = Unit::new().size(257));
    refuses("outside", |state| state.agents[1].agent.at.x = i32::MIN);
    refuses("outside", |state| state.agents[0].agent.goal = Goal::Exit(Cell::new(4, 0)));
    refuses("no agent 1", |state| state.agents[0].agent.goal = Goal::Chase(1));
    refuses("a speed of", |state| state.agents[0].agent.speed = f64::NAN);
    refuses("can have arrived", |state| state.agents[1].has_arrived = true);
    refuses("a step to take", |state| state.agents[0].steer = Some(Cell::new(0, 1)));
    refuses("cannot step", |state| state.agents[1].steer = Some(Cell::new(i32::MIN, i32::MIN)));
    refuses("any step", |state| state.agents[0].ready.0 = u64::MAX);
    refuses("more parts", |state| state.agents[0].ready.1 = u32::MAX);
    refuses("outside", |state| state.closed.push(Cell::new(0, 2)));
    refuses("is a wall", |state| state.closed.push(Cell::new(2, 0)));
}

#[test]
fn a_closed_cell_is_no_wall_and_can_be_opened() {
    let mut game = Game::new(drawn("...."), None);
    let agent = Agent::new((0, 0), Goal::Stay(Cell::new(3, 0)));
    game.crowd.join(&mut game.map, &[agent]).unwrap();
    let cells = [Cell::new(0, 0), Cell::new(2, 0)];
    game.crowd.set_closed(&cells, true).unwrap();
    (0..5).for_each(|_| drop(game.tick()));
    assert_eq!(game.crowd.cell(0), Ok(Cell::new(1, 0)));
    game.crowd.set_closed(&cells, false).unwrap();
    game.tick();
    assert_eq!(game.tick().arrived, [0]);
}

#[test]
fn the_estimate_of_memory_is_enough() {
    let random = &mut random(0);
    let grids = [noise(random, 120, 90, 0.0), noise(random, 120, 90, 0.35), maze(random, 131, 0)];
    for (grid, count) in grids.iter().flat_map(|grid| [(grid, 1), (grid, 1500)]) {
        let (tasks, mut indexes) = (some_tasks(random, grid, count), 0);
        let wall = grid.cells().find(|&cell| tasks.iter().all(|task| task.start != cell)).unwrap();
        let taken = allocation_counter::measure(|| {
            let mut crowd = Crowd::new(grid).unwrap();
            for task in &tasks {
                crowd.join(task.start, Goal::Stay(task.goal)).unwrap();
            }
            crowd.block([wall]).and_then(|()| crowd.open([wall])).unwrap();
            (0..30).for_each(|_| drop(crowd.tick()));
            indexes = crowd.index_bytes() as u64;
        });
        // An index takes as much again while it is built.
        let estimate = Agents::estimate_bytes(grid, count, 1) + 2 * indexes;
        assert!(taken.bytes_max <= estimate, "{} taken, {estimate} estimated", taken.bytes_max);
    }
}
