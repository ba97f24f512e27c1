//! An input is a plan file, which is checked on a small map.

#![no_main]

use wanhua::crowd::{Task, check, check_moves, plan_file};
use wanhua::{Cell, Grid, Moves};
use wanhua_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(ticks) = accepted(plan_file::read(input)) else { return };
    let mut text = String::new();
    for (cells, tick) in ticks.iter().zip(0..) {
        plan_file::write_tick(&mut text, tick, cells.iter().copied());
    }
    assert_eq!(plan_file::read(text.as_bytes()).as_ref(), Ok(&ticks));

    let grid = Grid::from_fn(8, 8, Moves::Four, |cell| cell != Cell::new(2, 2)).unwrap();
    let is_legal = is_legal(&grid, &ticks);
    assert_eq!(accepted(check_moves(&grid, &ticks)).is_some(), is_legal);
    let ends = ticks[0].iter().zip(&ticks[ticks.len() - 1]);
    let tasks: Vec<Task> = ends.map(|(start, goal)| Task::new(start, goal)).collect();
    let costs = accepted(check(&grid, &tasks, &ticks));
    assert_eq!(costs.is_some(), is_legal);
    assert!(costs.is_none_or(|costs| costs.makespan < ticks.len() as u64));
    if let Some((_, fewer)) = tasks.split_last() {
        assert!(accepted(check(&grid, fewer, &ticks)).is_none());
    }
});

/// The rules, tried on every pair of agents.
fn is_legal(grid: &Grid, ticks: &[Vec<Cell>]) -> bool {
    ticks.iter().enumerate().all(|(tick, now)| {
        let before = &ticks[tick.saturating_sub(1)];
        (0..now.len()).all(|one| {
            let (from, to) = (before[one], now[one]);
            let meets = |other| now[other] == to || (now[other] == from && before[other] == to);
            grid.is_free(to) && (from == to || grid.can_step(from, to)) && !(0..one).any(meets)
        })
    })
}
