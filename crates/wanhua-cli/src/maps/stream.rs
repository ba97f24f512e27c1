//! `wanhua stream`: a line of JSON out for each line in.

use std::io;

use anyhow::Result;
use wanhua::World;
use wanhua::session::Session;
use wanhua::world::Call;

use super::edited::{self, EditedMap};
use super::flags::{self, Method};
use super::rules::Rules;
use crate::output::Verdict;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: EditedMap,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    method: Method,
    /// Cap the repair that an edit does before its reply; `repair` requests do the rest
    #[arg(long, value_name = "N")]
    repair_steps: Option<u64>,
    /// The most memory that each unit's index may hold; past it, a search answers
    #[arg(long, value_name = "BYTES")]
    memory_cap: Option<usize>,
    /// Changes nothing, as the stream is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let algorithm = arguments.method.options().algorithm()?;
    let map = arguments.map.load()?;
    let options = arguments.method.options().or(&arguments.rules.options(&map)?, Call::Path);
    let mut world = World::new(map);
    world.set_defaults(options.clone())?;
    if let Some(bytes) = arguments.memory_cap {
        world.set_memory_cap(bytes);
    }
    if flags::uses_index(algorithm) {
        edited::prepare(&mut world, &options, Some("--memory-cap"))?;
    }
    world.set_repair_steps(arguments.repair_steps);
    let mut session = Session::from(world);
    session.overrides_moves = arguments.map.map.reading.moves.is_some();
    session.serve(io::stdin().lock(), io::stdout().lock())?;
    Ok(Verdict::Success)
}
