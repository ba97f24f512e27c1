//! A map, with the edits that flags make to it before any query.

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use wanhua::World;
use wanhua::formats::Map;
use wanhua::world::Call;
use wanhua::{IndexState, Options};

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
        Ok(map)
    }
}

fn link(map: &mut Map, text: &str) -> Result<()> {
    let (ends, cost) = split_number(text)?;
    let (from, to) =
        ends.split_once(':').context("write FROM:TO or FROM:TO=COST, as in 1,2:8,9=3")?;
    Ok(map.grid.link(map.locate_one(from)?, map.locate_one(to)?, cost.unwrap_or(1.0))?)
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
