//! Which format a file has, and the way to its reader.

use std::io;

use crate::error::{FormatError, Result};
use crate::level::{self, Thing};
use crate::{Map, ReadOptions, lines, moving_ai, text};
#[cfg(feature = "readers")]
use crate::{csv, image, ldtk, tiled};

/// Gives the bytes of a file that another names, by its path from that file's folder.
pub type Companions<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// The callback for a file that stands alone.
pub fn no_companions(_: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "only the main file was given"))
}

/// The bytes of a companion file, or an error that names it.
pub(crate) fn fetch(companions: Companions<'_>, what: &str, path: &str) -> Result<Vec<u8>> {
    companions(path).map_err(|error| {
        let path = path.escape_debug();
        FormatError::new(format!(
            "cannot read the {what} `{path}`, from this file's folder: {error}"
        ))
    })
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Png,
    Pgm,
    MovingAi,
    /// XML or JSON.
    Editor,
    Csv,
    Text,
}

/// Reads a map. Its format is told from its content and, failing that, from its `name`.
///
/// ```
/// use wanhua_formats::{ReadOptions, no_companions, read};
///
/// let map = read("maze.txt", b"S.#\n..G\n", &ReadOptions::default(), &mut no_companions)?;
/// assert_eq!((map.grid.free_count(), map.goals.len()), (5, 1));
/// # Ok::<(), wanhua_formats::FormatError>(())
/// ```
pub fn read(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    #[cfg_attr(not(feature = "readers"), expect(unused_variables))] companions: Companions<'_>,
) -> Result<Map> {
    let image = image_kind(bytes)?;
    let text = if image.is_some() { "".into() } else { lines::decode(bytes) };
    let kind = image.map_or_else(|| text_kind(&text, &extension(name)), Ok)?;
    check_options(kind, &text, options)?;
    match kind {
        Kind::MovingAi => moving_ai::read(&text, options),
        Kind::Text => text::read(&text, options),
        #[cfg(feature = "readers")]
        Kind::Png => image::read(&image::png::decode(bytes)?, options),
        #[cfg(feature = "readers")]
        Kind::Pgm => image::read(&image::pgm::decode(bytes)?, options),
        #[cfg(feature = "readers")]
        Kind::Editor if is_ldtk(&text) => ldtk::read(&text, options, companions),
        #[cfg(feature = "readers")]
        Kind::Editor => tiled::read(&text, options, companions),
        #[cfg(feature = "readers")]
        Kind::Csv => csv::read(&text, options),
        #[cfg(not(feature = "readers"))]
        _ => Err(FormatError::new("images, CSV, Tiled and LDtk need the feature `readers`")),
    }
}

/// Applies options to a map that came from no file. Their rules name its places.
pub fn apply_options(map: Map, options: &ReadOptions) -> Result<Map> {
    check_options(Kind::Text, "", options)?;
    let things = map.places.iter().map(Thing::from).collect();
    level::repaint(Map { grid: map.grid.with_moves(options.moves), ..map }, options, || things)
}

fn image_kind(bytes: &[u8]) -> Result<Option<Kind>> {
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

fn text_kind(text: &str, extension: &str) -> Result<Kind> {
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

fn is_ldtk(json: &str) -> bool {
    json.contains("\"layerInstances\"") || json.contains("\"jsonVersion\"")
}

/// Refuses an option that would do nothing, since its user expects something of it.
fn check_options(kind: Kind, text: &str, options: &ReadOptions) -> Result<()> {
    let is_image = matches!(kind, Kind::Png | Kind::Pgm);
    let problem = if options.level.is_some() && !(kind == Kind::Editor && is_ldtk(text)) {
        "--level is for LDtk projects"
    } else if options.threshold.is_some() && !is_image {
        "--threshold is for images"
    } else if options.pixels && !is_image && kind != Kind::Editor {
        "--pixels is for Tiled and LDtk, whose cells have a size"
    } else {
        return Ok(());
    };
    Err(FormatError::new(format!("{problem}; leave it out")))
}
