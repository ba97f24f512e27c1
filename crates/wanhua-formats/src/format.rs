//! Which format a file has, and the way to its reader and writer.

use std::io;

use crate::error::{FormatError, Result};
use crate::{Map, ReadOptions, lines, moving_ai, text};

/// Gives the bytes of a file that another names, by its path from that file's folder.
pub type Companions<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// The callback for a file that stands alone.
pub fn no_companions(_: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "only the main file was given"))
}

/// A format that maps can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A Moving AI benchmark map.
    MovingAi,
    /// A text maze of `#` and `.`.
    Text,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_name(name: &str) -> Result<Format> {
        match extension(name).as_str() {
            "map" => Ok(Format::MovingAi),
            "txt" | "maze" => Ok(Format::Text),
            _ => Err(FormatError::new("end the name with .map (Moving AI) or .txt (text)")),
        }
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Reads a map. Its format is told from its content and, failing that, from its `name`.
pub fn read(name: &str, bytes: &[u8], options: &ReadOptions, _: Companions<'_>) -> Result<Map> {
    let text = lines::decode(bytes);
    if moving_ai::has_header(&text) || extension(name) == "map" {
        return moving_ai::read(&text, options);
    }
    text::read(&text, options)
}

/// The bytes of a map in a format.
pub fn write(map: &Map, format: Format) -> Vec<u8> {
    match format {
        Format::MovingAi => moving_ai::write(&map.grid),
        Format::Text => text::write(map),
    }
}

/// The bytes of a companion file, or an error that names it.
pub(crate) fn fetch(companions: Companions<'_>, what: &str, path: &str) -> Result<Vec<u8>> {
    companions(path).map_err(|error| {
        FormatError::new(format!(
            "cannot read the {what} `{path}`, from this file's folder: {error}"
        ))
    })
}
