//! `wanhua crowd --lifelong`.

use anyhow::Result;
use serde_json::json;
use wanhua::crowd::{Errand, Lifelong, plan_file};

use super::args::Args;
use super::replay::{CrowdRecording, Figures};
use crate::destination::Destination;
use crate::output::{self, Verdict, milliseconds};
use crate::times::Times;

pub fn run(arguments: &Args, agents: usize, ticks: u64) -> Result<Verdict> {
    let plan_text = Destination::claim_any(arguments.plan.as_deref())?;
    let page = Destination::claim_any(arguments.output.as_deref())?;
    let arrivals = Destination::claim_any(arguments.arrivals.as_deref())?;
    let map = arguments.map.load()?;
    let moves = arguments.map.reading.moves;
    let mut lifelong = Lifelong::new(&map.grid, moves, agents, arguments.seed)?;
    let (mut record, mut times) = (String::new(), Times::default());
    let starts = lifelong.crowd().agents().map(|(_, cell)| cell).collect();
    let recording =
        arguments.output.as_ref().map(|_| CrowdRecording::new(&map.grid, starts, None, ticks));
    let mut recording = recording.transpose()?;
    let progress = output::progress(ticks, "ticks");
    for tick in 0..=ticks {
        if tick > 0 {
            times.time(|| lifelong.tick());
            progress.inc(1);
            if let Some(recording) = &mut recording {
                recording.push(lifelong.crowd().agents().map(|(_, cell)| cell));
            }
        }
        if arguments.plan.is_some() {
            plan_file::write_tick(
                &mut record,
                tick,
                lifelong.crowd().agents().map(|(_, cell)| map.to_own(cell)),
            );
        }
    }
    drop(progress);

    if let Some(file) = plan_text {
        file.save(record.as_bytes())?;
    }
    let (rate, never, longest) =
        (lifelong.goals_per_tick(), lifelong.never_arrived(), lifelong.longest_trip());
    if let Some((page, mut recording)) = page.zip(recording) {
        recording.add_errands(&lifelong);
        let figures =
            Figures::Lifelong { goals_per_tick: rate, never_arrived: never, longest_trip: longest };
        recording.save(page, figures)?;
    }
    if let Some(file) = arrivals {
        let line = |&Errand { agent, goal, given, reached }| {
            let reached = reached.map(|tick| tick.to_string()).unwrap_or_default();
            format!("{agent},{},{given},{reached}\n", map.to_own(goal))
        };
        file.save(lifelong.errands().iter().map(line).collect::<String>().as_bytes())?;
    }

    let mean = milliseconds(times.sum().div_f64(ticks.max(1) as f64));
    let [p99, max] = [99, 100].map(|percent| milliseconds(times.percentile(percent)));
    if arguments.json {
        output::json(&json!({
            "goals_per_tick": rate,
            "never_arrived": never,
            "longest_trip": longest,
            "tick_mean_ms": mean,
            "tick_p99_ms": p99,
            "tick_max_ms": max,
        }))?;
    } else {
        output::line(format!(
            "{rate:.2} goals a tick; {never} agents never arrived; the longest trip took {longest} ticks"
        ))?;
        output::line(format!(
            "a tick took {mean:.2} ms on average, {p99:.2} ms at the 99th percentile, and {max:.2} ms at most"
        ))?;
    }
    Ok(Verdict::Success)
}
