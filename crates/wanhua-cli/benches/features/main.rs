//! Each feature on a small input, a large one, and one ten times as large: as a command, through
//! the stream, and from Rust.
//!
//! `cargo bench -p wanhua-cli --bench features`

mod commands;
mod requests;

use std::time::Instant;

use anyhow::Result;

const WANHUA: &str = env!("CARGO_BIN_EXE_wanhua");

/// The last has ten times the cells of the one before.
const SIDES: [usize; 3] = [64, 512, 1619];

/// The seconds of the best of as many passes as fit in 0.3 s, and of two at least.
fn best_pass(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 2 || began.elapsed().as_secs_f64() < 0.3 {
        let clock = Instant::now();
        work()?;
        times.push(clock.elapsed().as_secs_f64());
    }
    Ok(times.into_iter().fold(f64::INFINITY, f64::min))
}

fn print_heading(name: &str, columns: &[String]) {
    println!("\n| {name} | {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len()));
}

fn print_row(name: &str, figures: &[f64]) {
    let decimals = |figure: f64| usize::from(figure < 100.0) + usize::from(figure < 10.0);
    let cells = figures.iter().map(|&figure| format!(" {figure:.*} |", decimals(figure)));
    println!("| {name} |{}", cells.collect::<String>());
}

fn main() -> Result<()> {
    commands::time_all()?;
    requests::time_all()
}
