//! `evade` against a search of every cell at every tick.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;
use wanhua_crowd::{CrowdError, Evader, Patrol, evade, evade_for};
use wanhua_grid::{Cell, Moves, StepEdit};
use wanhua_search::Status;

use crate::common::*;

fn is_safe(patrols: &[Patrol], tick: usize, from: Cell, to: Cell) -> bool {
    patrols.iter().all(|Patrol { cells, loops }| {
        let at = |tick: usize| {
            cells[if *loops { tick % cells.len() } else { tick.min(cells.len() - 1) }]
        };
        at(tick + 1) != to && (at(tick), at(tick + 1)) != (to, from)
    })
}

#[test]
fn the_arrival_is_the_earliest() {
    let (mut waits, mut jumps, mut proofs) = (0, 0, 0);
    for seed in 0..3000 {
        let random = &mut random(seed);
        let grid = noise(random, 6, 4, 0.2);
        let Ground { grid, unit, walled } = Ground::of_seed(random, seed, grid, 6);
        let cells = some_cells(random, &walled, 6);
        let wander = |&start: &Cell| {
            let mut cells = vec![start];
            for _ in 0..random.random_range(0..8) {
                cells.push(*steps(&grid, cells[cells.len() - 1]).choose(random).unwrap());
            }
            let both_ways = cells.windows(2).all(|pair| steps(&grid, pair[1]).contains(&pair[0]));
            match both_ways && random.random() {
                true => Patrol::looping(cells.iter().chain(cells.iter().rev())),
                false => Patrol::once(cells),
            }
        };
        let patrols: Vec<Patrol> = cells[2..].iter().map(wander).collect();
        let mut reached = BTreeSet::from([cells[0]]);
        let earliest = (0..150).find(|&tick| {
            let arrived = reached.contains(&cells[1]);
            let moves = reached
                .iter()
                .flat_map(|&from| steps(&walled, from).into_iter().map(move |to| (from, to)));
            reached = moves
                .filter(|&(from, to)| is_safe(&patrols, tick, from, to))
                .map(|(_, to)| to)
                .collect();
            arrived
        });
        let evasion = evade_for(&grid, &unit, cells[0], cells[1], &patrols, 5000).unwrap();
        assert_eq!(evasion.arrival(), earliest, "seed {seed}");
        for (tick, pair) in evasion.cells.windows(2).enumerate() {
            assert!(
                steps(&walled, pair[0]).contains(&pair[1])
                    && is_safe(&patrols, tick, pair[0], pair[1])
            );
            waits += usize::from(pair[0] == pair[1]);
            jumps += usize::from(is_jump(&grid, pair[0], pair[1]));
        }
        proofs += usize::from(evasion.status == Status::Unreachable);
    }
    assert!(waits > 200 && jumps > 200 && proofs > 200, "{waits}, {jumps}, {proofs}");
}

#[test]
fn the_player_swaps_with_none_of_the_patrols_that_leave_a_cell_by_links() {
    let (mut grid, [west, hub, east]) = (drawn("..#.#.."), [(1, 0), (3, 0), (5, 0)]);
    for (from, to) in [(west, hub), (hub, west), (east, hub), (hub, east)] {
        grid.link(from, to, 1.0).unwrap();
    }
    let patrols = [Patrol::once([hub, west, (0, 0)]), Patrol::once([hub, east, (6, 0)])];
    for from in [west, east] {
        assert_eq!(evade(&grid, from, hub, &patrols, 100).unwrap().status, Status::Unreachable);
    }
    assert_eq!(evade(&grid, east, hub, &patrols[..1], 100).unwrap().arrival(), Some(1));
}

#[test]
fn a_patrol_obeys_blocked_steps_and_takes_no_diagonal() {
    let mut grid = drawn(".../...").with_moves(Moves::Eight);
    grid.edit_steps([((1, 0), (0, 0), StepEdit::Block)]).unwrap();
    for cell in [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, -1)] {
        let evasion = evade(&grid, (2, 0), (2, 1), &[Patrol::once([Cell::new(1, 0), cell])], 100);
        assert_eq!(evasion, Err(CrowdError::BadPatrol { patrol: 0, tick: 1, cell }));
    }
}

#[test]
fn each_outcome_is_told_apart() {
    let status = |from, patrol, steps| {
        evade(&drawn(".....#"), from, (4, 0), &[patrol], steps).map(|evasion| evasion.status)
    };
    assert_eq!(status((0, 0), Patrol::once([(2, 0)]), 100), Ok(Status::Unreachable));
    assert_eq!(status((2, 0), Patrol::once([(2, 0)]), 100), Ok(Status::Blocked));
    assert_eq!(status((5, 0), Patrol::once([(2, 0)]), 100), Ok(Status::Blocked));
    assert!(matches!(status((1, 0), Patrol::once([(0, 0)]), 1), Ok(Status::Stopped(_))));
    let jump = CrowdError::BadPatrol { patrol: 0, tick: 3, cell: Cell::new(1, 0) };
    assert_eq!(status((0, 0), Patrol::looping([(1, 0), (2, 0), (3, 0)]), 100), Err(jump));
}

#[test]
fn an_evader_arrives_earliest_whatever_it_was_asked_before() {
    let mut waits = 0;
    for seed in 0..100 {
        let random = &mut random(seed);
        let grid = noise(random, 6, 4, 0.2);
        let grid = Ground::of_seed(random, seed, grid, 4).walled;
        let cells = some_cells(random, &grid, 12);
        let mut evader = Evader::new(&grid, cells[0]).unwrap();
        for &from in &cells {
            let barriers =
                [(); 6].map(|()| (*cells.choose(random).unwrap(), random.random_range(0..12)));
            let is_open = |to: Cell, tick: usize| {
                to == from || barriers.iter().all(|&(cell, last)| cell != to || tick > last.into())
            };
            let mut reached = BTreeSet::from([from]);
            let earliest = (0..50).find(|&tick| {
                let arrived = reached.contains(&cells[0]);
                let next = reached.iter().flat_map(|&at| steps(&grid, at));
                reached = next.filter(|&to| is_open(to, tick + 1)).collect();
                arrived
            });
            let evasion = evader.evade(from, &barriers, random.random()).unwrap();
            assert_eq!(evasion.arrival(), earliest, "seed {seed}");
            for (tick, pair) in evasion.cells.windows(2).enumerate() {
                assert!(steps(&grid, pair[0]).contains(&pair[1]) && is_open(pair[1], tick + 1));
                waits += usize::from(pair[0] == pair[1]);
            }
        }
    }
    assert!(waits > 50);
}
