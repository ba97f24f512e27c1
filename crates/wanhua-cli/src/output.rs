//! What every command shares in showing its results.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use comfy_table::{LineStyle, Table, TableStyle};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use wanhua::draw::Screen;
use wanhua::formats::Loss;

/// How a command ended, when its input was sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Success,
    /// No full path or solution, or a wrong answer.
    Failure,
}

impl Verdict {
    pub fn of(success: bool) -> Verdict {
        if success { Verdict::Success } else { Verdict::Failure }
    }
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints a line of results. A closed pipe does not end the command, whose files and status are
/// still wanted.
pub fn line(text: impl std::fmt::Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => Ok(written?),
    }
}

/// Whether nobody reads the results any more, so that a long list can stop.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Prints a message on standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl std::fmt::Display) {
    _ = writeln!(io::stderr().lock(), "{text}");
}

/// Says what a file that was written does not keep.
pub fn note_losses(file: &Path, losses: impl IntoIterator<Item = Loss>) {
    for loss in losses {
        note(format_args!("note: {} does not keep {loss}", file.display()));
    }
}

/// Prints one object on one line.
pub fn json(object: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(object)?)
}

/// An empty table in the style that all commands use.
pub fn table(headings: impl IntoIterator<Item = impl ToString>) -> Table {
    let mut table = Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─').junction('─')));
    table.set_header(headings.into_iter().map(|heading| heading.to_string()));
    table
}

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress(length: u64, message: impl Into<String>) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    ProgressBar::new(length)
        .with_style(style.expect("the template is sound"))
        .with_message(message.into())
        .with_finish(ProgressFinish::AndClear)
}

/// Does work of unknown length behind a spinner, if standard error is a terminal.
pub fn waiting<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    let result = work();
    spinner.finish_and_clear();
    result
}

/// What is piped or saved does not depend on the window that it came from.
pub fn screen() -> Screen {
    if !io::stdout().is_terminal() {
        return Screen { columns: 100, rows: 50, colour: false };
    }
    let size = crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let colour = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
    Screen { columns: columns.into(), rows: rows.into(), colour }
}

pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
