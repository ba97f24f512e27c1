//! The arguments that name a map and say how to read it.
//!
//! An argument that takes `X,Y` or a place's name is a `String` with `allow_hyphen_values`, for
//! [`Map::locate`] or [`Map::locate_one`]. Cells are shown through [`Map::to_own`].

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;
use wanhua::Moves;
use wanhua::formats::{Map, ReadOptions, Scenario};

/// A map, and how to read it.
#[derive(clap::Args)]
pub struct MapArgs {
    /// A map file, or a built-in name such as `huanghua`
    pub map: PathBuf,
    #[command(flatten)]
    pub reading: ReadArgs,
}

impl MapArgs {
    pub fn load(&self) -> Result<Map> {
        self.reading.load(&self.map)
    }
}

/// How to read a map, for commands that name it in their own way.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// When a diagonal step is allowed: never, past no wall, past one, or always [default: 8]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = moves_parser())]
    pub moves: Option<Moves>,
}

fn moves_parser() -> impl TypedValueParser<Value = Moves> {
    PossibleValuesParser::new(Moves::VARIANTS).try_map(|name| name.parse::<Moves>())
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { moves: self.moves.unwrap_or_default() }
    }

    pub fn load(&self, map: impl AsRef<Path>) -> Result<Map> {
        Ok(wanhua::files::load_with(map, &self.options())?)
    }

    /// A scenario and the map on which it starts: `map`, or else the one that it names.
    pub fn load_scenario(&self, scenario: &Path, map: Option<&Path>) -> Result<(Scenario, Map)> {
        Ok(wanhua::files::load_scenario(scenario, map, &self.options())?)
    }
}
