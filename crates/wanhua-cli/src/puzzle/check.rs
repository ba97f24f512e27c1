//! `puzzle check`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;
use wanhua::puzzle::{Illegal, OrderCheck, Puzzle, read_text};

use super::args::{LimitArgs, MethodArgs, Source, Voice};
use super::{report, tables};
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, one in each argument, or separated by semicolons [default: read from standard input]
    moves: Vec<String>,
    /// Read the moves from this file, one a line
    #[arg(long, conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// Mark them as the states that the search takes from OPEN, in order, and not as moves
    #[arg(long)]
    order: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    voice: Voice,
}

pub fn run(Args { source, moves, file, order, method, limits, voice }: Args) -> Result<Verdict> {
    if method.is_given() && !order {
        bail!(
            "the options of a search do not combine with moves; add --order to mark an order of expansion"
        );
    }
    let puzzle = tables::equip(source.load()?, method.wants_tables(true), voice)?;
    let answer = match &moves[..] {
        [] => read_text(file.as_deref().unwrap_or(Path::new("-")), source.encoding.as_deref())?,
        moves => moves.join("\n"),
    };
    if order {
        method.note(&puzzle).into_iter().for_each(|note| output::note(voice.of(&note)));
        let check = puzzle.check_order(&method.method(&puzzle, true)?, &answer, limits.limits())?;
        return mark(&puzzle, &check, voice);
    }
    let check = puzzle.check(&answer, limits.limits())?;
    if voice.json {
        let status = check.status();
        let illegal = check.illegal.map(|Illegal { number, text, why }| {
            json!({ "number": number, "move": text, "why": voice.of(&why) })
        });
        output::json(&json!({
            "status": status,
            "cost": check.cost,
            "claim": check.solved.map(<&str>::from),
            "illegal": illegal,
            "steps": report::steps(&puzzle, &check.moves, voice)?,
        }))?;
    } else {
        report::tell(&puzzle, &check.moves, voice)?;
        check.verdict().into_iter().try_for_each(|sentence| voice.say(sentence))?;
    }
    Ok(Verdict::of(check.solved.is_some()))
}

fn mark(puzzle: &Puzzle, check: &OrderCheck, voice: Voice) -> Result<Verdict> {
    let message = check.verdict();
    if voice.json {
        output::json(&json!({
            "status": if check.wrong.is_some() { "wrong" } else { "right" },
            "right": Vec::from_iter(check.right.iter().map(|&state| puzzle.label(state))),
            "expected": check.expected.map(|state| puzzle.label(state)),
            "message": voice.of(&message),
        }))?;
    } else {
        voice.say(message)?;
    }
    Ok(Verdict::of(check.wrong.is_none()))
}
