//! `--trace`: OPEN and CLOSED after each step.

use anyhow::Result;
use serde_json::{Value, json};
use wanhua::puzzle::{Entry, Format, Frame, Handout, Limits, Method, Puzzle, words};
use wanhua::search::{Bound, EventKind};

use super::args::Voice;
use crate::output;

pub fn print(
    puzzle: &Puzzle,
    method: &Method,
    format: Option<Format>,
    limits: Limits,
    voice: Voice,
) -> Result<()> {
    let (handout, mut printed) = (Handout::new(puzzle, method, voice.lang()), Ok(()));
    let mut keep = |result| {
        printed = result;
        printed.is_ok() && !output::is_closed()
    };
    let goes_on = match voice.json {
        true => handout.frames(limits, |frame| keep(output::json(&record(puzzle, frame))))?,
        false => {
            handout.write(format.unwrap_or_default(), limits, |line| keep(output::line(line)))?
        }
    };
    if goes_on {
        output::note(voice.of(&words::trace_ends(Handout::STEPS.to_string())));
    }
    printed
}

fn record(puzzle: &Puzzle, frame: &Frame) -> Value {
    let node = |&Entry { state, g, h, f, depth, parent, is_backward }: &Entry| {
        let (state, parent) = (puzzle.label(state), parent.map(|parent| puzzle.label(parent)));
        let mut node =
            json!({ "state": state, "g": g, "h": h, "f": f, "depth": depth, "parent": parent });
        if is_backward {
            node["backward"] = true.into();
        }
        node
    };
    let list = |entries: &[Entry]| entries.iter().take(Handout::NODES).map(node).collect::<Value>();
    let taken = frame.taken.filter(|(kind, _)| *kind != EventKind::Discarded);
    let dropped = frame.taken.filter(|_| taken.is_none());
    json!({
        "step": frame.step,
        "new_round": frame.restarted,
        "bound": frame.bound.map(|bound| match bound {
            Bound::Depth(depth) => json!(depth),
            Bound::Cost(f) => json!(f),
        }),
        "node": taken.map(|(_, entry)| node(&entry)),
        "dropped": dropped.map(|(_, entry)| node(&entry)),
        "open": list(&frame.open),
        "open_size": frame.open_size,
        "closed": list(&frame.closed),
        "closed_size": frame.closed.len(),
    })
}
