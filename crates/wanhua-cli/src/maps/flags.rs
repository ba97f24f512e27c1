//! The flags that several of these commands share.

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use wanhua::session::{QueryOptions, Session};
use wanhua::{Algorithm, Cell};

use crate::map_args::MapArgs;

/// A map, and two ends on it.
#[derive(clap::Args)]
pub struct Trip {
    #[command(flatten)]
    map: MapArgs,
    /// The start, as X,Y or a place's name [default: the one that the map marks]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal, as X,Y or a place's name; of several cells, the nearest [default: as marked]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
}

impl Trip {
    /// The map, the start and the goal.
    pub fn load(&self) -> Result<(Session, Cell, Cell)> {
        let map = self.map.load()?;
        let from = match &self.from {
            Some(text) => map.locate_one(text).context("--from")?,
            None => map.start.context("the map marks no start; give one with --from X,Y")?,
        };
        let goals = match &self.to {
            Some(text) => map.locate(text).context("--to")?,
            None if map.goals.is_empty() => bail!("the map marks no goal; give one with --to X,Y"),
            None => map.goals.clone(),
        };
        let session = Session::new(map);
        let to = session.nearest(from, &goals)?;
        Ok((session, from, to))
    }
}

/// One algorithm, and its settings.
#[derive(clap::Args)]
pub struct Method {
    /// How to search [default: auto]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = algorithms())]
    algo: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

impl Method {
    pub fn options(&self) -> QueryOptions {
        QueryOptions { algo: self.algo.clone(), ..self.settings.options() }
    }
}

/// The settings of whichever algorithms are run.
#[derive(clap::Args)]
pub struct Settings {
    /// The most steps that a way of bounded-dfs may have [default: 1000]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The weight on the heuristic of weighted-astar, 1 or more [default: 2]
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Stop a search after so many steps [default: a million for iddfs, idastar and bounded-dfs]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
}

impl Settings {
    pub fn options(&self) -> QueryOptions {
        QueryOptions { algo: None, depth: self.depth, weight: self.weight, steps: self.steps }
    }
}

pub fn algorithms() -> PossibleValuesParser {
    PossibleValuesParser::new(QueryOptions::names())
}

/// Whether a long run of queries by this algorithm begins with `prepare`.
pub fn uses_index(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Auto | Algorithm::Navigator)
}
