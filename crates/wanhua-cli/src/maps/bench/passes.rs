//! Playing a scenario against the clock.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;
use wanhua::formats::Scenario;
use wanhua::formats::scenario::{Command, Paste, Task};
use wanhua::{Cell, Grid, Navigator, Options, Path, Query, Repair, Status};

use super::referee::Referee;
use crate::maps::flags;
use crate::times::Times;

/// What one pass measured.
#[derive(Serialize)]
pub struct Report {
    pub algo: &'static str,
    pub queries: usize,
    pub wrong: usize,
    /// How many queries each engine answered.
    pub engines: BTreeMap<&'static str, usize>,
    pub prepare_ms: f64,
    pub mean_us: f64,
    pub p99_us: f64,
    pub total_ms: f64,
    pub index_bytes: usize,
    pub edits: usize,
    pub edit_p50_us: f64,
    pub edit_max_us: f64,
    pub repair_max_us: f64,
    #[serde(skip)]
    pub first_fault: Option<String>,
}

/// A query, and the patches since the last, which are one batch of edits.
struct Round {
    pastes: Vec<Paste>,
    task: Option<Task>,
}

pub struct Bench<'a> {
    scenario: &'a Scenario,
    /// The map before any patch.
    blank: Referee,
    rounds: Vec<Round>,
    repair_steps: Option<u64>,
}

impl<'a> Bench<'a> {
    pub fn new(scenario: &'a Scenario, grid: &Grid, repair_steps: Option<u64>) -> Bench<'a> {
        let (mut rounds, mut pastes) = (Vec::new(), Vec::new());
        for &command in &scenario.commands {
            match command {
                Command::Paste(paste) => pastes.push(paste),
                Command::Query(task) => {
                    rounds.push(Round { pastes: std::mem::take(&mut pastes), task: Some(task) });
                }
            }
        }
        rounds.push(Round { pastes, task: None });
        Bench { scenario, blank: Referee::new(grid), rounds, repair_steps }
    }

    fn batch(&self, round: &Round) -> Vec<(Cell, bool)> {
        round.pastes.iter().flat_map(|&paste| self.scenario.edits(paste)).collect()
    }

    /// Replaces the file's costs, which hold only for eight moves, by the referee's.
    pub fn work_out_costs(&mut self, progress: &ProgressBar) {
        let mut referee = self.blank.clone();
        for index in 0..self.rounds.len() {
            referee.edit(&self.batch(&self.rounds[index]));
            if let Some(task) = &mut self.rounds[index].task {
                task.cost = referee.least_cost(task.from, task.to);
                progress.inc(1);
            }
        }
    }

    /// The fastest of so many passes or, if they differ in that, the one with most wrong answers.
    pub fn best_of(
        &self,
        passes: u32,
        options: &Options,
        progress: &ProgressBar,
    ) -> Result<Report> {
        let mut best = self.pass(options, progress)?;
        for _ in 1..passes {
            let pass = self.pass(options, progress)?;
            if (best.wrong, pass.total_ms) < (pass.wrong, best.total_ms) {
                best = pass;
            }
        }
        Ok(best)
    }

    fn pass(&self, options: &Options, progress: &ProgressBar) -> Result<Report> {
        let algorithm = options.algorithm()?;
        let [mut preparing, mut queries, mut edits, mut repairs] = <[Times; 4]>::default();
        let (mut referee, first_state) = (self.blank.clone(), self.batch(&self.rounds[0]));
        referee.edit(&first_state);
        let mut navigator = preparing.time(|| {
            let mut navigator = Navigator::new(referee.to_grid());
            if flags::uses_index(algorithm) {
                navigator.prepare();
            }
            navigator
        });
        let index_bytes = navigator.index_bytes();
        navigator.set_repair_steps(self.repair_steps);

        let (mut answers, mut repair) = (Answers::default(), Repair::Done);
        for (index, round) in self.rounds.iter().enumerate() {
            if index > 0 && !round.pastes.is_empty() {
                let batch = self.batch(round);
                answers.judge(&referee, progress);
                referee.edit(&batch);
                repair = edits.time(|| navigator.edit(batch.iter().copied()))?;
            }
            let Some(task) = round.task else { break };
            let query = options.with_algorithm(Query::new(task.from, task.to))?;
            let path = queries.time(|| navigator.find(&query))?;
            answers.keep(task, &path);
            if answers.are_many() {
                answers.judge(&referee, progress);
            }
            if let (Repair::Pending, Some(steps)) = (repair, self.repair_steps) {
                repair = repairs.time(|| navigator.repair(steps));
            }
        }
        answers.judge(&referee, progress);
        let Answers { wrong, engines, first_fault, .. } = answers;
        let first_fault =
            first_fault.map(|(line, fault)| format!("line {line}: {algorithm} {fault}"));

        Ok(Report {
            algo: algorithm.name(),
            queries: queries.count(),
            wrong,
            engines,
            prepare_ms: milliseconds(preparing.sum()),
            mean_us: microseconds(queries.sum() / queries.count() as u32),
            p99_us: microseconds(queries.percentile(99)),
            total_ms: milliseconds(queries.sum() + edits.sum() + repairs.sum()),
            index_bytes,
            edits: edits.count(),
            edit_p50_us: microseconds(edits.percentile(50)),
            edit_max_us: microseconds(edits.percentile(100)),
            repair_max_us: microseconds(repairs.percentile(100)),
            first_fault,
        })
    }
}

/// Answers wait here to be judged together, since the referee's work after each query would drive
/// the engine's out of the processor's cache.
#[derive(Default)]
struct Answers {
    waiting: Vec<(Task, Status, Option<f64>, Range<usize>)>,
    waypoints: Vec<Cell>,
    wrong: usize,
    engines: BTreeMap<&'static str, usize>,
    first_fault: Option<(usize, String)>,
}

impl Answers {
    fn keep(&mut self, task: Task, path: &Path) {
        *self.engines.entry(path.engine.name()).or_default() += 1;
        let first = self.waypoints.len();
        self.waypoints.extend(&path.waypoints);
        self.waiting.push((task, path.status, path.cost, first..self.waypoints.len()));
    }

    fn are_many(&self) -> bool {
        self.waiting.len() >= 500 || self.waypoints.len() >= 1 << 22
    }

    fn judge(&mut self, referee: &Referee, progress: &ProgressBar) {
        progress.inc(self.waiting.len() as u64);
        for (task, status, cost, path) in self.waiting.drain(..) {
            if let Err(fault) = referee.judge(&task, status, cost, &self.waypoints[path]) {
                self.wrong += 1;
                self.first_fault.get_or_insert((task.line, fault.to_string()));
            }
        }
        self.waypoints.clear();
    }
}

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
