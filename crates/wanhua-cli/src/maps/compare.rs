//! `wanhua compare`: one query, by every strategy.

use std::time::Instant;

use anyhow::Result;
use indicatif::HumanCount;
use serde::Serialize;
use wanhua::session::PathReply;
use wanhua::world::Call;
use wanhua::{Algorithm, Budget, GridError, Location, Options, Path, Query, Status};

use super::flags::{self, Settings, Trip};
use super::picture::{PictureFile, PictureName};
use super::{edited, words};
use crate::output::{self, Verdict};

/// The most steps of any search unless the user says, so that even the largest map gets its table.
const MOST_STEPS: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    trip: Trip,
    /// The algorithms to compare [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = flags::algorithms())]
    algo: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// Write a panel for each strategy to an SVG or PNG file, or a replay to an HTML file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureName>,
    /// Print a line of JSON for each strategy
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    algo: &'static str,
    #[serde(flatten)]
    answer: PathReply,
    reopened: u64,
    largest_open: u64,
    time_us: f64,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let mut names: Vec<&str> = arguments.algo.iter().map(String::as_str).collect();
    if names.is_empty() {
        names = Options::algorithms().split_off(1);
    }
    let methods = arguments.settings.options().for_each(&names)?;
    let picture = arguments.output.as_ref().map(PictureFile::claim).transpose()?;
    let (mut world, from, rules) = arguments.trip.load()?;
    let smooth = rules.smooth.unwrap_or(false);

    let (mut searches, mut times) = (Vec::new(), Vec::new());
    let progress = output::progress(methods.len() as u64, "");
    for options in progress.wrap_iter(methods.iter()) {
        let mut query =
            world.query(from, Location::Omitted, &options.clone().or(&rules, Call::Path))?;
        progress.set_message(query.algorithm.name());
        if query.algorithm == Algorithm::Navigator {
            progress.suspend(|| edited::prepare(&mut world, &rules, None))?;
            query.budget = Budget::UNLIMITED;
        } else if options.steps.is_none() {
            query.budget.steps = query.budget.steps.min(MOST_STEPS);
        }
        let clock = Instant::now();
        let path = match world.navigator().find(&query) {
            Err(GridError::Combination { algorithm, option }) if arguments.algo.is_empty() => {
                progress.suspend(|| {
                    output::note(format_args!(
                        "{algorithm} is left out: it does not combine with {option}"
                    ))
                });
                continue;
            }
            answer => answer?,
        };
        times.push(clock.elapsed().as_nanos() as f64 / 1e3);
        searches.push((query, path));
    }
    progress.finish_and_clear();

    if let Some(file) = picture {
        file.save(&world, &searches, smooth)?;
    }
    if arguments.json {
        for ((query, path), &time_us) in searches.iter().zip(&times) {
            let (algo, answer) =
                (query.algorithm.name(), (&world.answer(query, path.clone(), &rules)?).into());
            let (reopened, largest_open) = (path.counts.reopened, path.counts.largest_open);
            output::json(&Line { algo, answer, reopened, largest_open, time_us })?;
        }
    } else {
        output::line(table(&searches, &times))?;
    }
    Ok(Verdict::of(searches.iter().any(|(_, path)| path.is_found())))
}

fn table(searches: &[(Query, Path)], times: &[f64]) -> comfy_table::Table {
    let mut table = output::table(["algo", "promise", "cost", "expanded", "most open", "time"]);
    for ((query, path), &time) in searches.iter().zip(times) {
        table.add_row([
            query.algorithm.to_string(),
            match path.promise {
                wanhua::search::Promise::Within(factor) => format!("within {factor}×"),
                promise => promise.to_string().replace('-', " "),
            },
            match (path.cost, path.status) {
                (Some(cost), Status::Partial) => format!("partial {cost:.2}"),
                (Some(cost), Status::Stopped(_)) => format!("stopped at {cost:.2}"),
                (Some(cost), _) => format!("{cost:.2}"),
                (None, status) => words::status(status),
            },
            HumanCount(path.counts.expanded).to_string(),
            HumanCount(path.counts.largest_open).to_string(),
            words::time(time),
        ]);
    }
    words::align_numbers(&mut table, 2);
    table
}
