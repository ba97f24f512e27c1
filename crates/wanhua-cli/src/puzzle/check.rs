//! `puzzle check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use wanhua::puzzle::{Illegal, read_text, words};

use super::args::{LimitArgs, Source, Voice};
use super::solve;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, one an argument or between semicolons [default: read from standard input]
    moves: Vec<String>,
    /// Read the moves from this file, one a line
    #[arg(long, conflicts_with = "moves")]
    file: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    voice: Voice,
}

pub fn run(Args { source, moves, file, limits, voice }: Args) -> Result<Verdict> {
    let puzzle = source.load()?;
    let answer = match &moves[..] {
        [] => read_text(file.as_deref().unwrap_or(Path::new("-")), source.encoding.as_deref())?,
        moves => moves.join("\n"),
    };
    let check = puzzle.check(&answer, limits.limits())?;
    if voice.json {
        let status = match (&check.illegal, check.solved) {
            (Some(_), _) => "illegal",
            (None, Some(_)) => "solved",
            (None, None) => "unfinished",
        };
        let illegal = check.illegal.map(|Illegal { number, text, why }| {
            json!({ "number": number, "move": text, "why": voice.of(&why) })
        });
        output::json(&json!({
            "status": status,
            "cost": check.cost,
            "claim": check.solved.map(<&str>::from),
            "illegal": illegal,
            "steps": solve::steps(&puzzle, &check.moves, voice)?,
        }))?;
    } else {
        solve::tell(&puzzle, &check.moves, voice)?;
        match (check.illegal, check.solved) {
            (Some(Illegal { number, text, why }), _) => {
                voice.say(words::illegal(number, text, why))?
            }
            (None, None) => voice.say(words::unfinished())?,
            (None, Some(claim)) => {
                voice.say(words::finished())?;
                voice.say(words::solved(check.moves.len(), check.cost))?;
                voice.say(claim.words())?;
            }
        }
    }
    Ok(Verdict::of(check.solved.is_some()))
}
