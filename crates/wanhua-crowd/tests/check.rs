//! The checker.

use wanhua_crowd::{Conflict, Costs, Fault, Task, check, check_for, check_moves};
use wanhua_grid::{Cell, Grid, Moves, StepEdit, Unit};

use crate::common::drawn;

/// Every agent's cell at each tick.
type Ticks<'a> = &'a [&'a [(i32, i32)]];

fn cells(ticks: Ticks) -> Vec<Vec<Cell>> {
    ticks.iter().map(|tick| tick.iter().map(|&cell| cell.into()).collect()).collect()
}

fn fault(grid: &Grid, ticks: Ticks) -> Option<Fault> {
    check_moves(grid, &cells(ticks)).err().map(|conflict| conflict.fault)
}

#[test]
fn each_fault_is_named_at_its_first_tick() {
    let tasks = [Task::new((0, 0), (1, 0)), Task::new((1, 0), (0, 0))];
    let verdict = |ticks: Ticks| check(&drawn("..#/..."), &tasks, &cells(ticks));
    let (starts, goals) = (&[(0, 0), (1, 0)], &[(1, 0), (0, 0)]);
    assert_eq!(
        verdict(&[starts, &[(0, 1), (0, 0)], &[(1, 1), (0, 0)], goals, goals]),
        Ok(Costs { sum_of_costs: 4, makespan: 3 })
    );
    let cases: [(Ticks, _); 8] = [
        (&[&[(0, 1), (1, 0)]], (0, 0, Fault::WrongStart)),
        (&[&[(0, 0)]], (0, 1, Fault::Unlisted)),
        (&[starts, goals], (1, 1, Fault::Swap(0))),
        (&[starts, &[(1, 0), (1, 0)]], (1, 1, Fault::Collision(0))),
        (&[starts, &[(1, 1), (1, 0)]], (1, 0, Fault::Jump)),
        (&[starts, &[(0, 0), (2, 0)]], (1, 1, Fault::InWall)),
        (&[starts, &[(i32::MIN, 0), (1, 0)]], (1, 0, Fault::InWall)),
        (&[starts, &[(1, 0), (1, 1)]], (1, 1, Fault::WrongEnd)),
    ];
    for (ticks, fault) in cases {
        let conflict = verdict(ticks).unwrap_err();
        assert_eq!((conflict.tick, conflict.agent, conflict.fault), fault, "{ticks:?}");
    }
}

#[test]
fn a_step_crosses_a_side_whatever_the_rule() {
    for moves in Moves::ALL {
        let grid = Grid::new(3, 3, moves).unwrap();
        let is_jump = |to: &Cell| fault(&grid, &[&[(1, 1)], &[(to.x, to.y)]]) == Some(Fault::Jump);
        let jumps: Vec<Cell> = grid.cells().filter(is_jump).collect();
        let expected: &[(i32, i32)] = match moves.to_string().as_str() {
            "hex-odd-r" => &[(0, 0), (0, 2)],
            "hex-even-r" => &[(2, 0), (2, 2)],
            "hex-odd-q" => &[(0, 0), (2, 0)],
            "hex-even-q" => &[(0, 2), (2, 2)],
            _ => &[(0, 0), (2, 0), (0, 2), (2, 2)],
        };
        assert_eq!(jumps, cells(&[expected])[0], "{moves}");
        for to in grid.lattice().neighbours((1, 1)) {
            let (here, there) = ((1, 1), (to.x, to.y));
            assert_eq!(fault(&grid, &[&[here, there], &[there, here]]), Some(Fault::Swap(0)));
            let mut grid = grid.clone();
            grid.edit_steps([
                (here, to, StepEdit::Block),
                (there, here.into(), StepEdit::Cost(5.0)),
            ])
            .unwrap();
            assert_eq!(fault(&grid, &[&[here], &[there]]), Some(Fault::BlockedStep));
            assert_eq!(fault(&grid, &[&[there], &[here]]), None);
        }
    }
}

#[test]
fn a_link_is_one_tick_in_one_direction() {
    let (mut grid, west, east) = (drawn("..#."), (0, 0), (3, 0));
    grid.link(west, east, 7.5).unwrap();
    let verdict = check(&grid, &[Task::new(west, east)], &cells(&[&[west], &[east]]));
    assert_eq!(verdict, Ok(Costs { sum_of_costs: 1, makespan: 1 }));
    assert_eq!(fault(&grid, &[&[east], &[west]]), Some(Fault::Jump));
    assert_eq!(fault(&grid, &[&[west, east], &[east, east]]), Some(Fault::Collision(0)));
    grid.link(east, west, 1.0).unwrap();
    assert_eq!(fault(&grid, &[&[west, east], &[east, west]]), Some(Fault::Swap(0)));
    grid.block([east]).unwrap();
    assert_eq!(fault(&grid, &[&[west], &[east]]), Some(Fault::InWall));
}

#[test]
fn a_link_passes_a_blocked_step_but_no_agent() {
    let (mut grid, west, east) = (drawn(".."), (0, 0), (1, 0));
    grid.edit_steps([(west, east, StepEdit::Block)]).unwrap();
    grid.link(west, east, 1.0).unwrap();
    assert_eq!(fault(&grid, &[&[west], &[east]]), None);
    assert_eq!(fault(&grid, &[&[west, east], &[east, west]]), Some(Fault::Swap(0)));
}

#[test]
fn a_kind_at_an_infinite_price_is_forbidden() {
    let mut grid = drawn("...");
    grid.set_kinds([((1, 0), 3)]).unwrap();
    let (tasks, ticks) = ([Task::new((0, 0), (2, 0))], cells(&[&[(0, 0)], &[(1, 0)], &[(2, 0)]]));
    let verdict = |unit: Unit| check_for(&grid, &unit, &tasks, &ticks);
    let forbidden = |x: i32, kind| {
        let (cell, fault) = (Cell::new(x, 0), Fault::ForbiddenKind(kind));
        Ok(Err(Conflict { tick: x as usize, agent: 0, cell, fault }))
    };
    assert_eq!(verdict(Unit::new().price(3, f64::INFINITY)), forbidden(1, 3));
    assert_eq!(verdict(Unit::new().price(0, f64::INFINITY)), forbidden(0, 0));
    assert_eq!(
        verdict(Unit::new().price(2, f64::INFINITY)),
        Ok(Ok(Costs { sum_of_costs: 2, makespan: 2 }))
    );
}
