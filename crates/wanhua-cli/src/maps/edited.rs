//! A map, with the edits that flags make to it before any query.

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use wanhua::World;
use wanhua::formats::Map;
use wanhua::world::Call;
use wanhua::{Cell, IndexState, Options, StepEdit};

use super::rules::{locate_all, split_number};
use crate::map_args::MapArgs;
use crate::output::{note, waiting};

const HEADING: &str = "Editing the map";

#[derive(clap::Args)]
pub struct EditedMap {
    #[command(flatten)]
    pub map: MapArgs,
    /// Make a cell or a named place a wall; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = HEADING)]
    block: Vec<String>,
    /// Make a cell or a named place free, after any --block; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, help_heading = HEADING)]
    open: Vec<String>,
    /// Add a one-way move between two cells, which costs 1 unless given; may be repeated
    #[arg(long, value_name = "FROM:TO[=COST]", allow_hyphen_values = true, help_heading = HEADING)]
    link: Vec<String>,
    /// Forbid the step from a cell to one that shares a side with it; may be repeated
    #[arg(long, alias = "block-steps", value_name = "FROM:TO")]
    #[arg(allow_hyphen_values = true, help_heading = HEADING)]
    block_step: Vec<String>,
    /// Put a thin wall between two cells, which forbids both steps; may be repeated
    #[arg(long, value_name = "CELL:CELL", allow_hyphen_values = true, help_heading = HEADING)]
    block_between: Vec<String>,
    /// Allow a step, after those two flags; may be repeated
    #[arg(long, alias = "open-steps", value_name = "FROM:TO")]
    #[arg(allow_hyphen_values = true, help_heading = HEADING)]
    open_step: Vec<String>,
    /// Make a step cost so much more; 0 clears it; may be repeated
    #[arg(long, value_name = "FROM:TO=COST", allow_hyphen_values = true, help_heading = HEADING)]
    step_cost: Vec<String>,
}

impl EditedMap {
    pub fn load(&self) -> Result<Map> {
        let mut map = waiting("loading", || self.map.load())?;
        if let Some(cells) = locate_all(&map, &self.block).context("--block")? {
            map.grid.block(cells)?;
        }
        if let Some(cells) = locate_all(&map, &self.open).context("--open")? {
            map.grid.open(cells)?;
        }
        for text in &self.link {
            link(&mut map, text).with_context(|| format!("--link {text}"))?;
        }
        for (flag, texts, edit, is_both_ways) in [
            ("block-step", &self.block_step, StepEdit::Block, false),
            ("block-between", &self.block_between, StepEdit::Block, true),
            ("open-step", &self.open_step, StepEdit::Open, false),
        ] {
            for text in texts {
                edit_step(&mut map, text, edit, is_both_ways)
                    .with_context(|| format!("--{flag} {text}"))?;
            }
        }
        for text in &self.step_cost {
            step_cost(&mut map, text).with_context(|| format!("--step-cost {text}"))?;
        }
        Ok(map)
    }
}

fn link(map: &mut Map, text: &str) -> Result<()> {
    let (ends, cost) = split_number(text)?;
    let (from, to) = locate_pair(map, ends, "write FROM:TO or FROM:TO=COST, as in 1,2:8,9=3")?;
    Ok(map.grid.link(from, to, cost.unwrap_or(1.0))?)
}

fn step_cost(map: &mut Map, text: &str) -> Result<()> {
    let (ends, cost) = split_number(text)?;
    let cost = cost.context("write FROM:TO=COST, as in 1,2:2,2=3")?;
    edit_step(map, ends, StepEdit::Cost(cost), false)
}

fn edit_step(map: &mut Map, ends: &str, edit: StepEdit, is_both_ways: bool) -> Result<()> {
    let (from, to) = locate_pair(map, ends, "write a step as FROM:TO, as in 1,2:2,2")?;
    let steps = [(from, to, edit)].into_iter().chain(is_both_ways.then_some((to, from, edit)));
    Ok(map.grid.edit_steps(steps).map_err(|error| map.own_error(error))?)
}

fn locate_pair(map: &Map, text: &str, remedy: &'static str) -> Result<(Cell, Cell)> {
    let (from, to) = text.split_once(':').context(remedy)?;
    Ok((map.locate_one(from)?, map.locate_one(to)?))
}

/// Builds the index of the unit that some options name. `cap_flag` is the command's flag for the cap on memory, if it has one.
pub fn prepare(world: &mut World, options: &Options, cap_flag: Option<&str>) -> Result<()> {
    let unit = &Options::new().or(options, Call::Prepare);
    if waiting("building the index", || world.prepare(unit))? == IndexState::TooLarge {
        let cap = HumanBytes(world.navigator().memory_cap() as u64);
        let remedy = cap_flag.map(|flag| format!("; raise it with {flag}")).unwrap_or_default();
        note(format_args!("the index would pass its cap of {cap}, so a search answers{remedy}"));
    }
    Ok(())
}
