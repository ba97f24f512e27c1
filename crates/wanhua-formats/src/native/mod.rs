//! Wanhua's own map file, `.wanhua`: JSON that keeps all of a [`Map`].
//!
//! What a later release adds is a new field that is left out when it is
//! empty. A reader refuses a field or a movement rule that it does not know, so a file opens whole
//! or not at all. The version changes only if a field changes its meaning.

mod source;
mod steps;
mod version_1;
mod version_2;
mod writing;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use self::source::Source;
pub(crate) use self::writing::write;
use crate::error::{FormatError, Result};
use crate::{Map, ReadOptions, level};

/// The value of the field `format`, and the extension.
pub(crate) const NAME: &str = "wanhua";
const VERSION: u32 = 2;

/// The fields that tell the format and its version, whatever else the file holds.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `version`")]
struct Header<'a> {
    format: Option<String>,
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    /// Version 1 has these two, and no `format`.
    ends: Option<IgnoredAny>,
    terrain: Option<IgnoredAny>,
}

impl Header<'_> {
    fn is_ours(&self) -> bool {
        let is_drawing = self.ends.is_some() && self.terrain.is_some();
        self.format.as_ref().map_or(is_drawing, |format| format == NAME)
    }
}

/// Whether some JSON is a `.wanhua` file.
pub(crate) fn is_native(json: &str) -> bool {
    let has_name = json.contains("\"wanhua\"");
    // Most editors' files are thus parsed only once. Damaged JSON is judged by the name alone.
    (has_name || json.contains("\"ends\""))
        && serde_json::from_str(json).map_or(has_name, |header: Header| header.is_ours())
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Map> {
    let source = Source(text);
    let header: Header = source.whole()?;
    let version = header.version.filter(|_| header.is_ours()).ok_or_else(|| {
        FormatError::new(
            "a .wanhua file has `\"format\": \"wanhua\"` and a `version`; add them or, if this is \
             another format, rename the file",
        )
    })?;
    let mut map = match source.part(version, "the version")? {
        1 => version_1::read(source, options)?,
        VERSION => version_2::read(source, options)?,
        other => {
            let problem = format!(
                "this file is of version {other}, and this release reads 1 to {VERSION}; upgrade \
                 Wanhua"
            );
            return Err(source.error(version, problem));
        }
    };
    map.frame.in_pixels |= options.pixels;
    level::repaint_places(map, options)
}
