//! `wanhua path`: one query, drawn.

use std::io::IsTerminal;

use anyhow::Result;
use wanhua::draw::Screen;
use wanhua::search::{Limit, Promise};
use wanhua::{Algorithm, Grid, Path, Query, Status};

use super::flags::{Method, Trip};
use super::picture::PictureFile;
use super::words;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    trip: Trip,
    #[command(flatten)]
    method: Method,
    /// Write the way and the explored cells to an SVG or PNG file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PictureFile>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Give every cell of the way in the JSON, as well as its waypoints
    #[arg(long, requires = "json")]
    cells: bool,
}

pub fn run(arguments: Args) -> Result<Verdict> {
    let (mut session, from, to) = arguments.trip.load()?;
    let query = arguments.method.options().query(from, to)?;
    if query.algorithm == Algorithm::Navigator {
        session.navigator_mut().prepare();
    }
    let (grid, path) = (session.navigator().grid(), session.navigator().find(&query)?);
    if let Some(file) = &arguments.output {
        file.save(grid, &[(query.clone(), path.clone())])?;
    }
    if arguments.json {
        output::json(&session.answer(&path, arguments.cells))?;
    } else {
        let ends = [from, to].map(|cell| words::point(session.show(cell)));
        output::line(screen().draw(grid, &query, &path) + &summary(grid, &query, &path, ends))?;
    }
    Ok(Verdict::of(path.is_found()))
}

/// What is piped or saved does not depend on the window that it came from.
fn screen() -> Screen {
    if !std::io::stdout().is_terminal() {
        return Screen { columns: 100, rows: 50, colour: false };
    }
    let size = crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let colour = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
    Screen { columns: columns.into(), rows: rows.into(), colour }
}

fn summary(grid: &Grid, query: &Query, path: &Path, [from, to]: [String; 2]) -> String {
    let expanded = words::count(path.counts.expanded, "node") + " expanded";
    match (path.cost, path.status) {
        (Some(cost), _) => {
            let waypoints = words::count(path.waypoints.len() as u64, "waypoint");
            let facts = format!("from {from} to {to} costs {cost:.2}.\n{waypoints}, {expanded}.");
            if path.promise == Promise::Shortest {
                return format!("The shortest way {facts}");
            }
            let (algorithm, promise) = (query.algorithm, words::promise(path.promise));
            format!("This way {facts}\nThere may be a shorter one: {algorithm} finds {promise}.")
        }
        (None, Status::Blocked) if grid.is_free(query.from) => {
            format!("The goal, {to}, is in a wall.")
        }
        (None, Status::Blocked) => format!("The start, {from}, is in a wall."),
        (None, status @ Status::Stopped(limit)) => {
            let remedy = match limit {
                Limit::Steps => "raise --steps, or try another --algo",
                Limit::Depth => "raise --depth",
                Limit::Nodes | Limit::LocalMinimum => "try another --algo",
            };
            let cause = words::status(status);
            format!("Stopped ({cause}) with {expanded}.\nThere may still be a way: {remedy}.")
        }
        (None, _) => format!("No way leads from {from} to {to}."),
    }
}
