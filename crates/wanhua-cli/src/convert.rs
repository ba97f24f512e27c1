//! `wanhua convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::map_args::MapArgs;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true).args(["file", "output"]))]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The file to write: .map (Moving AI), .txt (text) or .png
    file: Option<PathBuf>,
    /// The same, as a flag
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let target = arguments.file.or(arguments.output).context("name the file to write")?;
    let map = arguments.map.load()?;
    output::check_target(&target)?;
    for loss in wanhua::files::save(&target, &map)? {
        eprintln!("note: {} does not keep {loss}", target.display());
    }
    Ok(Verdict::Success)
}
