//! Finding a puzzle by its name or path.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wanhua_puzzle::words::mistakes;
use wanhua_puzzle::{BuiltIn, MOST_BYTES, Puzzle, PuzzleError, Result, Settings, decode};

/// Reads a text file, or standard input for `-`. See [`decode`] for the encoding.
#[doc(hidden)]
pub fn read_text(path: &Path, encoding: Option<&str>) -> Result<String> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    let read = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let why = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => mistakes::no_such_file(),
        _ => error.to_string().into(),
    };
    read.map_err(|error| PuzzleError::new(mistakes::unreadable(why(error))))
        .and_then(|_| decode(&bytes, encoding))
        .map_err(|error| error.in_file(path.display()))
}

/// Loads a built-in puzzle, a puzzle file, an edge list (`.csv`, `.tsv` or `.txt`) or a board of
/// tiles such as `283/164/705`. A file that has a built-in puzzle's name is `./NAME`.
pub fn load(name: impl AsRef<Path>, settings: &Settings, encoding: Option<&str>) -> Result<Puzzle> {
    let path = name.as_ref();
    let name = path.to_string_lossy();
    let is_board = name.contains(char::is_numeric) && name.matches(char::is_alphabetic).count() < 2;
    if BuiltIn::named(&name).is_ok() {
        return Puzzle::built_in(&name, settings).map_err(|error| error.in_file(&name));
    }
    if !path.exists() && is_board {
        return Puzzle::built_in("tiles", &settings.clone().with("start", &name));
    }
    if !path.exists() && path.extension().is_none() && name != "-" {
        let names = BuiltIn::ALL.iter().map(|puzzle| puzzle.name);
        return Err(PuzzleError::unknown(mistakes::file_or_built_in_puzzle(), &name, names));
    }
    let text = read_text(path, encoding)?;
    // Windows hides the `.txt` that it adds to `river.toml`.
    let is_toml = path.with_extension("").extension().is_some_and(|inner| inner == "toml");
    let puzzle = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv" | "tsv" | "txt") if !is_toml => Puzzle::from_edge_list(&text, settings),
        _ => Puzzle::from_toml(&text, settings),
    };
    Ok(puzzle.map_err(|error| error.in_file(&name))?.in_file(&name))
}
