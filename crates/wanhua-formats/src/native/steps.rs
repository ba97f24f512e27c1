//! The rules on steps in a file: a line for each step that has one.

use std::collections::HashSet;

use serde::Deserialize;
use wanhua_grid::{Grid, GridError, StepRule};

use super::source::{Part, Source};
use crate::error::Result;
use crate::memory;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `from`, `to`, and `blocked` or `cost`")]
struct Entry {
    from: [i32; 2],
    to: [i32; 2],
    #[serde(default)]
    blocked: bool,
    #[serde(default)]
    cost: f64,
}

pub(super) fn entry(StepRule { from, to, is_blocked, cost }: StepRule) -> String {
    let blocked = if is_blocked { r#", "blocked": true"# } else { "" };
    let cost = if cost == 0.0 { String::new() } else { format!(r#", "cost": {cost}"#) };
    format!(r#"{{"from": [{}, {}], "to": [{}, {}]{blocked}{cost}}}"#, from.x, from.y, to.x, to.y)
}

pub(super) fn add<'a>(source: Source<'a>, steps: &[Part<'a>], grid: &mut Grid) -> Result<()> {
    memory::check_steps(grid, steps.len())?;
    let mut seen = HashSet::new();
    let rules = steps.iter().map(|&part| {
        let Entry { from, to, blocked, cost } = source.part(part, "a step")?;
        let (from, to) = (source.check(part, from, grid)?, source.check(part, to, grid)?);
        if !grid.lattice().neighbours(from).any(|cell| cell == to) {
            return Err(source.error(part, GridError::NoSide { from, to }));
        }
        if cost != 0.0 {
            Grid::check_cost(cost).map_err(|error| source.error(part, error))?;
        }
        if !seen.insert((from, to)) {
            return Err(source.error(part, "this step is given twice; remove one"));
        }
        Ok(StepRule { from, to, is_blocked: blocked, cost })
    });
    let rules: Vec<StepRule> = rules.collect::<Result<_>>()?;
    Ok(grid.set_step_rules(rules)?)
}
