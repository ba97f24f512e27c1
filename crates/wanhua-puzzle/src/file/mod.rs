//! From bytes to text, and from a puzzle file to its rules.

mod item;

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use toml::de::{DeTable, DeValue};

pub(crate) use item::Item;

use crate::error::mistake;
use crate::expr::{Scope, Wording};
use crate::words::mistakes;
use crate::{Puzzle, PuzzleError, Result, Span, crossing, graph, machine, pieces, tiles};

/// The largest file that is read.
pub const MOST_BYTES: usize = 64 << 20;

/// Turns a file's bytes into text. A byte-order mark decides the encoding; failing that,
/// `encoding` does, such as `gbk`; failing that, it is UTF-8.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String> {
    if bytes.len() > MOST_BYTES {
        return Err(PuzzleError::new(mistakes::file_too_large()));
    }
    let named = |label: &str| {
        let common = ["utf-8", "gbk", "gb18030", "big5", "utf-16le", "windows-1252"];
        Encoding::for_label(label.as_bytes())
            .ok_or_else(|| PuzzleError::unknown(mistakes::encoding(), label, common))
    };
    let (text, used, damaged) = encoding.map_or(Ok(UTF_8), named)?.decode(bytes);
    if !damaged {
        return Ok(text.into_owned());
    }
    // How .xlsx and .ods files begin, and .xls files.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(PuzzleError::new(mistakes::workbook()));
    }
    let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    let message = mistakes::wrong_encoding(used.name());
    Err(PuzzleError::new(message).at(&(at..at)).within(&text))
}

/// Each line with its place, whatever ends it.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (Span, &str)> {
    text.split(['\n', '\r']).scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end + 1;
        Some((span, line))
    })
}

/// Values that replace a file's own: its parameters, or the `start` and `goal` of a graph or a
/// board, or whether a graph is `directed`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// These settings and one more, which overrides any of the same name.
    pub fn with(mut self, name: &str, value: impl ToString) -> Settings {
        self.0.push((name.trim().into(), value.to_string().trim().into()));
        self
    }

    pub(crate) fn without(&self, name: &str) -> Settings {
        Settings(self.0.iter().filter(|(key, _)| key != name).cloned().collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn allow(&self, names: &[&str]) -> Result<()> {
        match self.0.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((name, _)) => Err(PuzzleError::unknown(mistakes::parameter(), name, names)),
            None => Ok(()),
        }
    }
}

/// Whether a file is of a kind that reads the setting `start` itself.
pub(crate) fn has_own_start(source: &str) -> bool {
    DeTable::parse(source).is_ok_and(|root| {
        root.get_ref().keys().any(|key| ["graph", "tiles", "board"].contains(&&**key.get_ref()))
    })
}

/// Reads a puzzle file.
pub(crate) fn read(source: &str, settings: &Settings) -> Result<Puzzle> {
    let table = DeTable::parse(source).map_err(|error| {
        PuzzleError::new(mistakes::not_toml(error.message().trim_end()))
            .at(&error.span().unwrap_or(0..0))
    })?;
    let value = DeValue::Table(table.into_inner());
    let root = Item::root(&value, source);
    let version = match root.get("version") {
        None => 1,
        Some(item) => match item.number()?.whole() {
            Some(version @ 1..=2) => version,
            _ => return mistake(&item.span, mistakes::later_version()),
        },
    };
    let allow = |keys: &[&str]| root.allow(&[&["version", "title", "about"], keys].concat());
    let mut puzzle = if let Some(table) = root.get("crossing") {
        allow(&["parameters", "crossing", "heuristics"])?;
        Puzzle::new(Arc::new(crossing::read(&root, &table, settings)?))
    } else if let Some(table) = root.get("graph") {
        allow(&["graph", "heuristics"])?;
        Puzzle::new(Arc::new(graph::read(&root, &table, settings)?))
    } else if let Some(table) = root.get("tiles") {
        allow(&["tiles"])?;
        Puzzle::of_tiles(tiles::read(table, settings, version)?)
    } else if let Some(table) = root.get("board") {
        allow(&["board", "pieces", "moves"])?;
        Puzzle::trusting(Arc::new(pieces::read(&root, &table, settings)?))
    } else {
        let own = ["parameters", "variables", "actions", "forbidden", "goal", "heuristics", "show"];
        // The other kinds are here to be suggested for a misspelling.
        allow(&[&own[..], &["crossing", "graph", "tiles", "board"]].concat())?;
        Puzzle::new(Arc::new(machine::read(&root, settings)?))
    };
    for (key, text) in [("title", &mut puzzle.title), ("about", &mut puzzle.about)] {
        if let Some(item) = root.get(key) {
            let filled = |_| {
                let mut scope = Scope::of_parameters(&root, settings).ok()?;
                Wording::of(&item).ok()?.lower(&mut scope).ok()?.fill(0_u64).ok()
            };
            // Braces that hold no expression of the parameters are only text.
            *text = root.get("parameters").and_then(filled).map_or_else(|| item.text(), Ok)?;
        }
    }
    Ok(puzzle)
}
