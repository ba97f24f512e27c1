//! `puzzle solve`

use anyhow::Result;
use serde_json::{Value, json};
use wanhua::Status;
use wanhua::puzzle::{Handout, words};

use super::args::{LimitArgs, MethodArgs, Source, TraceArgs, Voice};
use super::report::{conclude, record, steps, tell};
use super::{picture, tables, trace};
use crate::destination::Destination;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    trace: TraceArgs,
    /// Count the best solutions
    #[arg(long, conflicts_with = "format")]
    count: bool,
    /// List the best solutions
    #[arg(long, conflicts_with = "format")]
    all: bool,
    #[command(flatten)]
    picture: picture::Args,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    voice: Voice,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let Args { voice, .. } = arguments;
    let limits = arguments.limits.limits();
    let (is_traced, format) = (arguments.trace.is_wanted(), arguments.trace.format);
    let is_shown = is_traced || arguments.picture.shows_search();
    arguments.picture.check(format)?;
    let file = Destination::claim_any(arguments.picture.output.as_deref())?;
    let puzzle =
        tables::equip(arguments.source.load()?, arguments.method.wants_tables(is_shown), voice)?;
    let method = arguments.method.method(&puzzle, is_shown)?;
    let note = arguments.method.note(&puzzle);
    if let Some(note) = note.clone().filter(|_| is_traced && !voice.json) {
        match format {
            Some(_) => output::note(voice.of(&note)),
            None => Handout::wrap(voice.of(&note)).into_iter().try_for_each(output::line)?,
        }
    }
    if is_traced {
        trace::print(&puzzle, &method, format, limits, voice)?;
    }
    let mut solution = puzzle.solve(&method, limits)?;
    let best =
        (arguments.count || arguments.all).then(|| puzzle.best_solutions(limits)).transpose()?;
    let count = best.as_ref().map(|best| best.as_ref().map_err(|&limit| limit)?.count());
    let best = best.and_then(Result::ok);
    puzzle.judge(&mut solution, best.as_ref().and_then(|best| best.cost));

    // What was asked for beyond the solution, and met a limit.
    let mut unmet = count.clone().and_then(Result::err);
    if voice.json {
        let mut record = record(&puzzle, &method, &solution, limits, voice);
        record["steps"] = steps(&puzzle, &solution.moves, voice)?;
        if let Some(note) = note {
            record["note"] = voice.of(&note).into();
        }
        if let Some(count) = count {
            // A count beyond 64 bits is a string, which no reader of JSON rounds.
            record["solutions"] = json!(count.ok().map(|count| {
                u64::try_from(&count).map_or_else(|_| json!(count.to_string()), Value::from)
            }));
        }
        output::json(&record)?;
    } else if format.is_none() {
        if solution.status == Status::Found {
            tell(&puzzle, &solution.moves, voice)?;
        }
        conclude(&puzzle, &method, &solution, limits, voice)?;
        if let Some(note) = note.filter(|_| !is_traced) {
            voice.say(note)?;
        }
        if let Some(Ok(count)) = count {
            voice.say(words::best_solutions(count.to_string()))?;
        }
    } else if solution.status != Status::Found {
        // A table that ends without a goal does not say why.
        output::note(voice.of(&puzzle.verdict(&solution, limits)));
    }
    // This comes first, since the list below may be too long to wait for.
    if let Some(file) = file {
        match arguments.picture.text(&puzzle, &method, &solution, limits, voice)? {
            Ok(text) => file.save(text.as_bytes())?,
            Err(limit) => unmet = Some(limit),
        }
    }
    let listed = best.iter().filter(|_| arguments.all).flat_map(|best| best.iter());
    for (number, moves) in (1_u64..).zip(listed).take_while(|_| !output::is_closed()) {
        if voice.json {
            output::json(&json!({ "solution": number, "steps": steps(&puzzle, &moves, voice)? }))?;
        } else {
            let names: Vec<_> =
                puzzle.steps(&moves)?.iter().map(|step| voice.of(&step.name)).collect();
            output::line(format_args!("{number:3}. {}", names.join("; ")))?;
        }
    }
    if let Some(limit) = unmet {
        output::note(voice.of(&words::limit(limit, limits)));
    }
    Ok(Verdict::of(solution.status == Status::Found && unmet.is_none()))
}
