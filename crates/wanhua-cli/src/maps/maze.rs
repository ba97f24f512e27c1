//! `wanhua maze`: a new map from a seed.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use wanhua::Moves;
use wanhua::World;
use wanhua::formats::{Loss, Map};
use wanhua::generate::{Layout, LayoutOptions, Recipe};
use wanhua::session::MapFacts;

use super::words;
use crate::choice::choice;
use crate::destination::Destination;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// The cells across and down, walls included
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: (usize, usize),
    /// The kind of map: a perfect maze has one way between any two cells, and a braided one loops
    #[arg(long, default_value = "perfect", ignore_case = true, value_parser = PossibleValuesParser::new(Layout::NAMES))]
    kind: String,
    /// The same seed gives the same map on every machine
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// For braided, the chance that a dead end is knocked through [default: 1]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    loops: Option<f64>,
    /// For rooms, the longest side of a room [default: 15]
    #[arg(long, value_name = "CELLS")]
    room: Option<usize>,
    /// For caves and noise, the share of walls at the outset [default: 0.48 and 0.25]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<f64>,
    /// The movement rule, which a .wanhua file keeps; hexagons get mazes of their own [default: 8]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = choice::<Moves>())]
    moves: Option<Moves>,
    /// The file to write, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print the new map's facts as JSON
    #[arg(long)]
    json: bool,
}

fn parse_size(text: &str) -> Result<(usize, usize)> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(['x', 'X', '×', '*'])
        .and_then(|(width, height)| number(width).zip(number(height)))
        .context("give the width and the height as whole numbers, such as 101x51")
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let Args { size: (width, height), seed, loops, room, density, output: ref file, .. } =
        arguments;
    let format = wanhua::files::format_of(file)?;
    let destination = Destination::claim(file)?;
    let layout = Layout::named(&arguments.kind, LayoutOptions { loops, room, density })?;
    let recipe = Recipe { layout, width, height, seed };
    let progress = output::progress(1000, "generating");
    let report = |done: f64| progress.set_position((done * 1000.0) as u64);
    let map =
        Map::with_far_ends(recipe.generate_watched(arguments.moves.unwrap_or_default(), report)?);
    progress.set_message("writing");
    destination.save_map(&map, format)?;
    progress.finish_and_clear();
    // The ends are only a suggestion, and the last line names them.
    output::note_losses(file, format.losses(&map).into_iter().filter(|loss| *loss != Loss::Ends));

    if arguments.json {
        output::json(&MapFacts::of(&World::new(map)))?;
    } else {
        let ends = map.start.zip(map.goals.first());
        let ends = ends.map(|(start, goal)| format!("; try --from {start} --to {goal}"));
        let (free, ends) =
            (words::count(map.grid.free_count() as u64, "free cell"), ends.unwrap_or_default());
        output::note(format_args!("Wrote {}: {width} × {height}, {free}{ends}", file.display()));
    }
    Ok(Verdict::Success)
}
