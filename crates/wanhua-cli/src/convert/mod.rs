//! `wanhua convert`.

use crate::output::Verdict;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Verdict> {
    anyhow::bail!("no format can be written yet")
}
