//! `wanhua convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::destination::Destination;
use crate::maps::EditedMap;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true).args(["file", "output"]))]
pub struct Args {
    #[command(flatten)]
    map: EditedMap,
    /// The file to write: .map (Moving AI), .txt (text), .png, or .wanhua, which keeps all
    file: Option<PathBuf>,
    /// The same, as a flag
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let target = arguments.file.or(arguments.output).context("name the file to write")?;
    let format = wanhua::files::format_of(&target)?;
    let destination = Destination::claim(&target)?;
    let map = arguments.map.load()?;
    destination.save_map(&map, format)?;
    output::note_losses(&target, format.losses(&map));
    Ok(Verdict::Success)
}
