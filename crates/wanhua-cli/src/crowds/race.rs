//! `wanhua race`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use wanhua::Cell;
use wanhua::crowd::{self, Event, Race, RaceOptions};
use wanhua::formats::Map;

use super::{on_map, screen};
use crate::map_args::ReadArgs;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// A map file, or a built-in name
    #[arg(default_value = "huanghua")]
    map: PathBuf,
    /// A gate; repeat it for more [default: the map's north, east, south and west, or its start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The goal [default: the map's]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<String>,
    /// How many lanterns, dealt to the gates in turn [default: one a gate, or 4 at a single gate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Race::MAX_LANTERNS as i64))]
    lanterns: Option<u16>,
    /// How many barriers each lantern may set
    #[arg(long, value_name = "N", default_value_t = RaceOptions::default().barriers)]
    barriers: u32,
    /// For how many rounds a barrier stands
    #[arg(long, value_name = "ROUNDS", default_value_t = RaceOptions::default().fade)]
    fade: u16,
    /// The same seed replays the same race
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Steer a lantern yourself, named by its number or its gate
    #[arg(long, value_name = "LANTERN", conflicts_with = "json")]
    play: Option<String>,
    /// The time between rounds in a terminal
    #[arg(long, value_name = "MS", default_value_t = 120)]
    delay: u16,
    /// Print each event as a JSON object, and draw nothing
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

pub fn run(arguments: &Args) -> Result<Verdict> {
    super::refuse_diagonals(&arguments.reading)?;
    let map = arguments.reading.load(&arguments.map)?;
    let (names, gates): (Vec<&str>, Vec<Cell>) = entrants(arguments, &map)?.into_iter().unzip();
    let goal = match &arguments.to {
        Some(text) => map.locate_one(text)?,
        None => *map.goals.first().context("the map marks no goal; give one with --to X,Y")?,
    };
    let Args { barriers, fade, seed, .. } = *arguments;
    let race = Race::new(&map.grid, &gates, goal, RaceOptions { barriers, fade, seed });
    let mut race = race.map_err(|error| on_map(error, &map))?;
    let player = arguments.play.as_deref().map(|text| find_lantern(text, &names)).transpose()?;

    if io::stdout().is_terminal() && !arguments.json {
        screen::show(
            &mut race,
            &map,
            &names,
            player,
            Duration::from_millis(arguments.delay.into()),
        )?;
    } else {
        ensure!(player.is_none(), "--play needs a terminal");
        while !race.is_over() {
            for event in race.play_round().iter().filter(|_| arguments.json) {
                output::json(&describe(event, race.rounds(), &map))?;
            }
        }
    }
    if !arguments.json {
        print_places(&race, &names)?;
    }
    Ok(Verdict::of(race.is_over()))
}

/// Each lantern's gate, with its name.
fn entrants<'a>(arguments: &'a Args, map: &Map) -> Result<Vec<(&'a str, Cell)>> {
    let mut gates: Vec<(&str, Cell)> =
        if arguments.from.is_empty() { crowd::gates(map) } else { Vec::new() };
    for text in &arguments.from {
        gates.extend(map.locate(text)?.into_iter().map(|cell| (text.as_str(), cell)));
    }
    ensure!(!gates.is_empty(), "the map marks no start; give one or more with --from X,Y");
    let count =
        arguments.lanterns.map_or(if gates.len() == 1 { 4 } else { gates.len() }, usize::from);
    Ok(gates.into_iter().cycle().take(count).collect())
}

fn find_lantern(text: &str, names: &[&str]) -> Result<usize> {
    let by_gate = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    let lantern = by_gate.or(text.parse().ok().filter(|&number| number < names.len()));
    lantern.with_context(|| {
        format!(
            "there is no lantern `{text}`; give a number from 0 to {}, or a gate such as {}",
            names.len() - 1,
            names[0]
        )
    })
}

fn describe(event: &Event, round: u64, map: &Map) -> Value {
    let own = |cell: &Cell| <[i32; 2]>::from(map.to_own(cell));
    let mut object = match event {
        Event::Moved { lantern, to } => {
            json!({"event": "moved", "lantern": lantern, "cell": own(to)})
        }
        Event::Finished { lantern, place } => {
            json!({"event": "finished", "lantern": lantern, "place": place})
        }
        Event::BarrierSet { lantern, cell } => {
            json!({"event": "barrier", "lantern": lantern, "cell": own(cell)})
        }
        Event::BarrierRefused { lantern, .. } => json!({"event": "refused", "lantern": lantern}),
        Event::BarrierFaded { cell } => json!({"event": "faded", "cell": own(cell)}),
    };
    object["round"] = round.into();
    object
}

fn print_places(race: &Race, names: &[&str]) -> Result<()> {
    let lanterns = race.lanterns().iter().enumerate();
    let mut finishers: Vec<_> =
        lanterns.filter_map(|(number, lantern)| Some((lantern.finish?, number))).collect();
    finishers.sort();
    for ((place, round), number) in finishers {
        output::line(format!("{place}. lantern {number} ({}), in round {round}", names[number]))?;
    }
    if !race.is_over() {
        output::line(format!("The race was left after round {}.", race.rounds()))?;
    }
    Ok(())
}
