//! Asking the user about whatever neither the file's own names nor the rules explain.

use std::collections::HashSet;

use super::select::{holdings, select};
use super::{Label, Thing};
use crate::Rule;
use crate::error::{FormatError, Result, list};
use crate::options::shell_word;

/// Why a thing is asked about, wherever it lies.
#[derive(Clone, Debug)]
pub(crate) struct Doubt {
    about: Label,
    is_firm: bool,
}

impl Doubt {
    /// It may block. Any rule about walls or floors ends the doubt.
    pub(crate) fn mild(about: &Label) -> Doubt {
        Doubt { about: about.clone(), is_firm: false }
    }

    /// The file speaks of walls here, but not plainly. Only a rule about this ends the doubt.
    pub(crate) fn firm(about: &Label) -> Doubt {
        Doubt { about: about.clone(), is_firm: true }
    }
}

/// Asks about the likeliest thing that is still open, on a map of this many `cells`.
pub(super) fn check_walls_are_plain(things: &[Thing], rules: &[Rule], cells: usize) -> Result<()> {
    let (mut named, mut answered) = (HashSet::new(), HashSet::new());
    for rule in rules {
        for (thing, label) in select(rule, things)? {
            named.insert(std::ptr::from_ref(thing));
            if !rule.is_terrain() {
                let about = thing.doubt.iter().map(|doubt| &doubt.about).chain([label]);
                answered.extend(about.map(|label| (label.kind, &label.name)));
            }
        }
    }
    let walls = || rules.iter().filter(|rule| !rule.is_terrain());
    if walls().any(|rule| rule.what.eq_ignore_ascii_case("none")) {
        return Ok(());
    }
    let is_told = walls().next().is_some();
    let has_walls = is_told || things.iter().any(|thing| thing.is_free == Some(false));
    // A level of one layer called `Ground` has its walls somewhere, unless nothing is on it.
    let is_bare =
        |thing: &Thing| thing.runs.is_empty() || thing.labels == [Label::new("tile", "empty")];
    let doubts_all = !has_walls && rules.is_empty() && !things.iter().all(is_bare);
    let is_open = |thing: &&Thing| {
        let is_unknown = match &thing.doubt {
            Some(Doubt { about, is_firm: true }) => !answered.contains(&(about.kind, &about.name)),
            _ => !is_told && (thing.is_free.is_none() || doubts_all),
        };
        is_unknown && !thing.runs.is_empty() && !named.contains(&std::ptr::from_ref(*thing))
    };
    let likeliest = |thing: &&Thing| (thing.is_free.is_some(), thing.is_object);
    let Some(open) = things.iter().filter(is_open).min_by_key(likeliest) else {
        return Ok(());
    };
    let about = argument(subject(open, things, cells));
    let known = known_walls(things);
    let question = if known.is_empty() && !is_told {
        format!(
            "say what is wall: pass --wall with any name below, as in `--wall {about}`, or \
             `--wall none`"
        )
    } else if known.contains(&about) {
        format!(
            "say whether all of `{about}` is wall, as only a part plainly is: pass `--wall {about}` \
             if it is, or `--wall none` to leave the rest free. --wall takes any name below"
        )
    } else {
        let named = (!known.is_empty()).then(|| list(known));
        let known =
            Vec::from_iter(named.into_iter().chain(is_told.then(|| "what you named".into())));
        format!(
            "say whether `{about}` is wall too: pass `--wall {about}` if it is, or `--wall none` \
             if the only walls are {}. --wall takes any name below",
            known.join(" and ")
        )
    };
    Err(FormatError::new(format!("{question}; --floor names what is free. {}", holdings(things))))
}

/// The label by which a thing is asked about. A layer that fills the map would leave no cell free.
fn subject<'a>(open: &'a Thing, things: &[Thing], cells: usize) -> &'a Label {
    if let Some(doubt) = &open.doubt {
        return &doubt.about;
    }
    let first = &open.labels[0];
    let runs = things.iter().filter(|thing| thing.labels.first() == Some(first));
    let covered: u64 = runs.flat_map(|thing| &thing.runs).map(|run| run.length as u64).sum();
    let tile = open.labels.iter().find(|label| label.kind == "tile");
    tile.filter(|_| covered >= cells as u64).unwrap_or(first)
}

/// The names that have made walls on this map without a rule, each once.
fn known_walls(things: &[Thing]) -> Vec<String> {
    let walls =
        things.iter().filter(|thing| thing.is_free == Some(false) && !thing.runs.is_empty());
    let tells = |label: &&Label| label.speaks_of_walls() && label.is_on();
    let mut seen = HashSet::new();
    let labels = walls.filter_map(|wall| wall.labels.iter().find(tells));
    labels.map(argument).filter(|name| seen.insert(name.clone())).collect()
}

/// A label as it is typed in a shell.
fn argument(Label { kind, name, value, .. }: &Label) -> String {
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let value = value.as_deref().filter(|value| is_plain(value));
    let value = value.map_or_else(String::new, |value| format!("={value}"));
    shell_word(&format!("{kind}:{name}{value}"))
}
