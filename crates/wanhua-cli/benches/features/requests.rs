//! The same questions from Rust and through a pipe to `wanhua stream`, on a prepared map of rooms.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use wanhua::crowd::evade;
use wanhua::formats::{Format, Map};
use wanhua::generate::{Layout, Recipe};
use wanhua::search::Strategy;
use wanhua::{Cell, GridError, LiveField, Moves, Navigator, Query, Unit};

use crate::{SIDES, WANHUA, best_pass, print_heading, print_row};

/// A name, how many are asked in a pass, the requests between cells `A` and `B`, and the same in Rust.
type Feature = (&'static str, usize, &'static str, Call);
type Call = fn(&mut Navigator, Cell, Cell) -> Result<(), GridError>;

fn used<T>(result: Result<T, GridError>) -> Result<(), GridError> {
    black_box(result).map(drop)
}

const FEATURES: [Feature; 14] = [
    ("`path`", 2000, r#"{"op":"path","from":A,"to":B}"#, |map, a, b| used(map.path(a, b))),
    ("`distance`", 2000, r#"{"op":"distance","from":A,"to":B}"#, |map, a, b| {
        used(map.distance(a, b))
    }),
    ("`next_waypoint`", 2000, r#"{"op":"next_waypoint","from":A,"to":B}"#, |map, a, b| {
        used(map.next_waypoint(a, b))
    }),
    ("`is_reachable`", 2000, r#"{"op":"is_reachable","from":A,"to":B}"#, |map, a, b| {
        used(map.is_reachable(a, b))
    }),
    ("`line_of_sight`", 2000, r#"{"op":"line_of_sight","from":A,"to":B}"#, |map, a, b| {
        used(map.line_of_sight(a, b, &Unit::new()))
    }),
    ("`range` of 8", 2000, r#"{"op":"range","from":A,"budget":8}"#, |map, a, _| {
        used(map.range(a, 8.0, &Unit::new()))
    }),
    ("`path`, smoothed", 500, r#"{"op":"path","from":A,"to":B,"smooth":true}"#, |map, a, b| {
        used(map.smooth(&Query::new(a, b), &map.path(a, b)?))
    }),
    (
        "`path`, avoiding a cell",
        200,
        r#"{"op":"path","from":A,"to":B,"avoid":[[1,1]]}"#,
        |map, a, b| used(map.find(&Query::new(a, b).unit(Unit::new().avoid([(1, 1)])))),
    ),
    (
        "`path`, with a price",
        10,
        r#"{"op":"path","from":A,"to":B,"prices":{"0":2}}"#,
        |map, a, b| used(map.find(&Query::new(a, b).unit(Unit::new().price(0, 2.0)))),
    ),
    ("`field`", 3, r#"{"op":"field","sources":[A],"at":[B]}"#, |map, a, _| {
        used(map.field([(a, 0.0)], &Unit::new()))
    }),
    (
        "`field` within 20",
        20,
        r#"{"op":"field","sources":[A],"max_cost":20,"at":[B]}"#,
        |map, a, _| {
            let mut field = LiveField::new(map, [(a, 0.0)], Unit::new(), 20.0)?;
            used(field.advance(map, u64::MAX).map(|_| field.freeze()))
        },
    ),
    (
        "`path` by `dijkstra`",
        5,
        r#"{"op":"path","from":A,"to":B,"algo":"dijkstra"}"#,
        |map, a, b| used(map.find(&Query::new(a, b).algorithm(Strategy::Dijkstra))),
    ),
    ("`crowd_evade`", 5, r#"{"op":"crowd_evade","from":A,"to":B,"patrols":[]}"#, |map, a, b| {
        black_box(evade(map.grid(), a, b, &[], u64::MAX).expect("the ends are on the map"));
        Ok(())
    }),
    (
        "`block` and `open`",
        200,
        concat!(r#"{"op":"block","cells":[A]}"#, "\n", r#"{"op":"open","cells":[A]}"#),
        |map, a, _| used(map.block([a]).and_then(|_| map.open([a]))),
    ),
];

/// The seconds of the best pass of these lines, sent ahead of their replies.
fn through_pipe(map: &Path, lines: &str) -> Result<f64> {
    let mut wanhua = Command::new(WANHUA);
    wanhua.arg("stream").arg(map).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut stream = wanhua.spawn()?;
    let mut input = stream.stdin.take().context("no input")?;
    let (mut output, mut reply) =
        (BufReader::new(stream.stdout.take().context("no output")?), String::new());
    let time = best_pass(|| {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(lines.as_bytes()));
            let mut faults = 0;
            for _ in lines.lines() {
                reply.clear();
                output.read_line(&mut reply)?;
                let is_sound = [r#""status":"found""#, r#""status":"ok""#]
                    .iter()
                    .any(|status| reply.contains(status));
                faults += usize::from(!is_sound);
            }
            ensure!(faults == 0, "{faults} requests failed; the last reply was {reply}");
            Ok(())
        })
    });
    drop(input);
    stream.wait()?;
    time
}

pub fn time_all() -> Result<()> {
    let (folder, mut rows) = (tempfile::tempdir()?, FEATURES.map(|_| Vec::new()));
    for side in SIDES {
        let recipe =
            Recipe { layout: Layout::Rooms { side: 24 }, width: side, height: side, seed: 7 };
        let (map, file) =
            (Map::from(recipe.generate(Moves::Eight)?), folder.path().join("rooms.map"));
        std::fs::write(&file, wanhua::formats::write(&map, Format::of_name("rooms.map")?))?;
        let free: Vec<Cell> = map.grid.cells().filter(|&cell| map.grid.is_free(cell)).collect();
        let (mut navigator, mut random) = (Navigator::new(map.grid), ChaCha8Rng::seed_from_u64(7));
        navigator.prepare();
        for ((_, count, request, call), row) in FEATURES.into_iter().zip(&mut rows) {
            let mut any = || *free.choose(&mut random).expect("some cells are free");
            let pairs: Vec<(Cell, Cell)> = (0..count).map(|_| (any(), any())).collect();
            let line = |(a, b): &(Cell, Cell)| {
                request.replace('A', &format!("[{a}]")).replace('B', &format!("[{b}]")) + "\n"
            };
            let in_rust = best_pass(|| {
                Ok(pairs.iter().try_for_each(|&(a, b)| call(&mut navigator, a, b))?)
            })?;
            let piped = through_pipe(&file, &pairs.iter().map(line).collect::<String>())?;
            row.extend([in_rust, piped].map(|time| 1e6 * time / count as f64));
        }
    }
    let columns = SIDES.map(|side| [format!("Rust, {side}²"), "Stream".to_owned()]);
    print_heading("Rooms, µs", columns.as_flattened());
    FEATURES.iter().zip(&rows).for_each(|(feature, row)| print_row(feature.0, row));
    Ok(())
}
