//! The `wanhua` command: it parses, calls the library and shows the result.

// These macros panic if their stream is closed; `output` has what to use.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod choice;
mod completions;
mod convert;
mod crowds;
mod destination;
mod map_args;
mod maps;
mod output;
mod puzzle;
mod signals;
mod studio;
mod times;

use std::ffi::OsString;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use wanhua::puzzle::{Lang, PuzzleError, words};

use crate::output::Verdict;

/// Shortest paths, crowds and puzzles, by heuristic search.
#[derive(Parser)]
#[command(name = "wanhua", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Maps(Box<maps::Command>),
    /// Write a map in another format
    Convert(convert::Args),
    /// Solve, compare and audit state-space puzzles
    #[command(subcommand)]
    Puzzle(puzzle::Command),
    #[command(flatten)]
    Crowds(crowds::Command),
    /// Watch searches, puzzles and crowds in the browser
    Studio(studio::Args),
    /// Print a script that lets a shell complete commands and flags
    Completions(completions::Args),
}

/// Runs a command line, the program's name first, and returns its exit status: 0 for success, 1
/// for no full path or solution, and 2 for bad input or usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    signals::listen();
    let matches = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let verdict = match cli.command {
        Command::Maps(command) => maps::run(*command),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Puzzle(command) => puzzle::run(command),
        Command::Crowds(command) => crowds::run(command),
        Command::Studio(arguments) => studio::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
    };
    match verdict {
        Ok(Verdict::Success) => 0,
        Ok(Verdict::Failure) => 1,
        Err(error) if output::is_broken_pipe(&error) => 0,
        Err(error) => {
            let lang = language(&matches);
            let said =
                match error.chain().next().and_then(|outer| outer.downcast_ref::<PuzzleError>()) {
                    Some(own) => own.clone().in_language(lang).to_string(),
                    None => format!("{error:#}"),
                };
            output::note(words::mistakes::error(said).get(lang));
            2
        }
    }
}

/// The `--lang` of the command that was run, if it has one.
fn language(matches: &ArgMatches) -> Lang {
    match matches.subcommand() {
        Some((_, inner)) => language(inner),
        None => matches.try_get_one("lang").ok().flatten().copied().unwrap_or_default(),
    }
}
