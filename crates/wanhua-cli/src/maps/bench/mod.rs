//! `wanhua bench`: a scenario, timed and checked.

mod passes;
mod referee;

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{HumanBytes, HumanCount};
use wanhua::Moves;

use self::passes::{Bench, Report};
use super::flags::{self, Settings};
use super::words;
use crate::map_args::ReadArgs;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// A Moving AI scenario, of version 1 or 2
    scenario: PathBuf,
    /// The map [default: the file beside the scenario, of the name that it gives]
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// The algorithms to measure
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "auto")]
    #[arg(ignore_case = true, value_parser = flags::algorithms())]
    algo: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// Run so many passes, each from the same state, and report the fastest
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
    /// Cap the repair in an edit, and repair as much again after each query while any is left
    #[arg(long, value_name = "N")]
    repair_steps: Option<u64>,
    /// Print a line of JSON for each algorithm
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let methods = arguments.settings.options().for_each(&arguments.algo)?;
    let (scenario, map) =
        arguments.reading.load_scenario(&arguments.scenario, arguments.map.as_deref())?;
    let (file, queries) = (arguments.scenario.display(), scenario.tasks().count() as u64);
    ensure!(queries > 0, "{file} has no queries");
    let is_plain = !map.grid.lattice().is_hexagonal() && !map.grid.has_step_rules();
    ensure!(
        is_plain,
        "`bench` does not combine with hexagons or rules on steps; a scenario is for squares"
    );
    let mut bench = Bench::new(&scenario, &map.grid, arguments.repair_steps);
    if map.grid.moves() != Moves::Eight {
        bench.work_out_costs(&output::progress(queries, "working out the right costs"));
    }
    drop(map);

    let mut reports = Vec::new();
    for options in &methods {
        let passes = arguments.repeat.get();
        let progress = output::progress(queries * u64::from(passes), options.algorithm()?.name());
        let report = bench.best_of(passes, options, &progress)?;
        progress.finish_and_clear();
        if let Some(fault) = &report.first_fault {
            output::note(format_args!("{file}: {fault}"));
        }
        if arguments.json {
            output::json(&report)?;
        }
        reports.push(report);
    }
    if !arguments.json {
        output::line(table(&reports))?;
    }
    Ok(Verdict::of(reports.iter().all(|report| report.wrong == 0)))
}

fn table(reports: &[Report]) -> comfy_table::Table {
    let mut headings = vec!["algo", "queries", "wrong", "prepare", "mean", "p99", "total", "index"];
    if reports[0].edits > 0 {
        headings.extend(["edit p50", "edit max"]);
    }
    let mut table = output::table(&headings);
    for report in reports {
        let row = [
            report.algo.to_owned(),
            HumanCount(report.queries as u64).to_string(),
            HumanCount(report.wrong as u64).to_string(),
            words::time(report.prepare_ms * 1e3),
            words::time(report.mean_us),
            words::time(report.p99_us),
            words::time(report.total_ms * 1e3),
            HumanBytes(report.index_bytes as u64).to_string(),
            words::time(report.edit_p50_us),
            words::time(report.edit_max_us),
        ];
        table.add_row(&row[..headings.len()]);
    }
    words::align_numbers(&mut table, 1);
    table
}
