//! Telling a file's format from its content and its name.

use crate::error::{FormatError, Result};
use crate::{lines, moving_ai, text};

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Png,
    Pgm,
    MovingAi,
    /// XML or JSON.
    Editor,
    Csv,
    Text,
}

pub(crate) fn image_kind(bytes: &[u8]) -> Result<Option<Kind>> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Ok(Some(Kind::Png)),
        [b'P', b'2' | b'5', space, ..] if space.is_ascii_whitespace() => Ok(Some(Kind::Pgm)),
        [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'B', b'M', _, _, _, _, 0, 0, ..] => {
            Err(FormatError::new("JPEG, GIF and BMP are not read; save the image as PNG"))
        }
        [b'P', b'K', 3, 4, ..] => {
            Err(FormatError::new("this is a workbook or an archive; save it as CSV, or unpack it"))
        }
        _ => Ok(None),
    }
}

pub(crate) fn text_kind(text: &str, extension: &str) -> Result<Kind> {
    let Some(first) = lines::filled(text).next() else {
        return Err(FormatError::new("the file is empty"));
    };
    if text.bytes().take(1024).any(|byte| byte == 0) {
        return Err(text::not_a_map());
    }
    if extension == "scen" {
        return Err(FormatError::new("this is a scenario; pass its map, or run it with `bench`"));
    }
    Ok(match extension {
        _ if first.text.starts_with(['<', '{']) => Kind::Editor,
        _ if moving_ai::has_header(text) || first.after("type").is_some() => Kind::MovingAi,
        "csv" | "tsv" if !is_maze_row(last_row(text)) => Kind::Csv,
        _ if is_table_row(last_row(text)) => Kind::Csv,
        "map" if !text.contains(['#', '|']) => Kind::MovingAi,
        _ => Kind::Text,
    })
}

/// The last line with a letter or a digit, which is no title.
fn last_row(text: &str) -> &str {
    let last =
        text.rsplit(['\n', '\r']).take(100).find(|line| line.contains(char::is_alphanumeric));
    last.unwrap_or_default().trim()
}

/// Whether a row has walls, or digits with nothing between them.
fn is_maze_row(row: &str) -> bool {
    row.contains('#') || (row.len() > 1 && row.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a row is of several numbers.
fn is_table_row(row: &str) -> bool {
    let is_separator = |c: char| ",;\t ".contains(c);
    row.contains(is_separator)
        && row.contains(|c: char| c.is_ascii_digit())
        && row.chars().all(|c| c.is_ascii_digit() || is_separator(c) || "-.\"".contains(c))
}

pub(crate) fn is_ldtk(json: &str) -> bool {
    json.contains("\"layerInstances\"") || json.contains("\"jsonVersion\"")
}
