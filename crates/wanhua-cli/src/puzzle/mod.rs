//! Commands.

use crate::output::Verdict;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> anyhow::Result<Verdict> {
    match command {}
}
