//! `wanhua completions`: a script that lets a shell complete commands, flags and their values.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Args { shell }: Args) -> Result<Verdict> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "wanhua", &mut script);
    output::line(String::from_utf8(script)?.trim())?;
    Ok(Verdict::Success)
}
