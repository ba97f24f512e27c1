//! `wanhua range`, `field` and `line-of-sight`: the questions that are not about one path.

use anyhow::{Context, Result, ensure};
use wanhua::formats::Map;
use wanhua::session::{Reply, Session};
use wanhua::{Cell, Level, Unit};

use super::flags::Start;
use super::rules::{UnitArgs, locate_all, split_number};
use super::words;
use super::world::World;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
struct Common {
    #[command(flatten)]
    world: World,
    #[command(flatten)]
    unit: UnitArgs,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

impl Common {
    fn load(&self) -> Result<(Map, Unit)> {
        let map = self.world.load()?;
        let unit = self.unit.options(&map)?.unit();
        Ok((map, unit))
    }
}

#[derive(clap::Args)]
pub struct RangeArgs {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    start: Start,
    /// The most that the way to a cell may cost
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    budget: f64,
}

pub fn range(RangeArgs { common, start, budget }: RangeArgs) -> Result<Verdict> {
    let (map, unit) = common.load()?;
    let (from, session) = (start.locate(&map)?, Session::new(map));
    let range = output::waiting("searching", || session.navigator().range(from, budget, &unit))?;
    let start = words::point(session.show(from));
    if common.json {
        output::json(&session.show_range(&range))?;
    } else if range.is_empty() {
        output::line(format_args!("The unit cannot stand on the start, {start}."))?;
    } else {
        let drawing = output::screen().draw_costs(session.navigator().grid(), &range, &[from]);
        let cells = words::count(range.len() as u64, "cell");
        output::line(format_args!("{drawing}{cells} within {budget} of {start}."))?;
    }
    Ok(Verdict::of(!range.is_empty()))
}

#[derive(clap::Args)]
pub struct FieldArgs {
    #[command(flatten)]
    common: Common,
    /// A cell or a named place, with any starting value; may be repeated [default: marked goals]
    #[arg(long, alias = "to", value_name = "CELL[=VALUE]", allow_hyphen_values = true)]
    sources: Vec<String>,
    /// Give only this cell or named place in the JSON; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, requires = "json")]
    at: Vec<String>,
}

pub fn field(FieldArgs { common, sources: texts, at }: FieldArgs) -> Result<Verdict> {
    let (map, unit) = common.load()?;
    let mut sources = Vec::new();
    for text in &texts {
        let (place, value) = split_number(text).context("--sources")?;
        let cells = map.locate(place).context("--sources")?;
        sources.extend(cells.into_iter().map(|cell| (cell, value.unwrap_or(0.0))));
    }
    if texts.is_empty() {
        ensure!(!map.goals.is_empty(), "the map marks no goal; give one with --sources X,Y");
        sources.extend(map.goals.iter().map(|&goal| (goal, 0.0)));
    }
    let at = locate_all(&map, &at).context("--at")?;
    let session = Session::new(map);
    let (navigator, grid) = (session.navigator(), session.navigator().grid());
    let field = output::waiting("searching", || navigator.field(sources.iter().copied(), &unit))?;
    if common.json {
        output::json(&session.show_field(&field, at)?)?;
    } else {
        let costs: Vec<_> =
            grid.cells().filter_map(|cell| Some((cell, field.cost(cell)?))).collect();
        let sources: Vec<Cell> = sources.iter().map(|&(cell, _)| cell).collect();
        let drawing = output::screen().draw_costs(grid, &costs, &sources);
        let cells = words::count(costs.len() as u64, "cell");
        output::line(format_args!("{drawing}{cells} can reach a source."))?;
    }
    Ok(Verdict::of(field.costs().any(|cost| cost.is_some())))
}

#[derive(clap::Args)]
pub struct SightArgs {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    start: Start,
    /// The other end, as X,Y or a place's name [default: the goal, if the map marks just one]
    #[arg(long, visible_alias = "goal", value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
}

pub fn line_of_sight(SightArgs { common, start, to }: SightArgs) -> Result<Verdict> {
    let (map, unit) = common.load()?;
    let from = start.locate(&map)?;
    let to = match (to, map.goals.as_slice()) {
        (Some(text), _) => map.locate_one(&text).context("--to")?,
        (None, [goal]) => *goal,
        (None, _) => anyhow::bail!("the map marks no single goal; give one with --to X,Y"),
    };
    let Level { navigator, frame, .. } = Level::new(map);
    let visible = navigator.line_of_sight(from, to, &unit)?;
    if common.json {
        output::json(&Reply::Sight { status: "ok", visible })?;
    } else {
        let drawing = output::screen().draw_sight(navigator.grid(), from, to);
        let (from, to) = (frame.to_own(from), frame.to_own(to));
        let verdict = if visible { "clear" } else { "blocked" };
        output::line(format_args!("{drawing}The line from {from} to {to} is {verdict}."))?;
    }
    Ok(Verdict::of(visible))
}
