//! What can be told of a line before it is parsed.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{MAX_LINE, RequestError};

/// The text of a line that may be a request.
pub(super) fn text(line: &[u8]) -> Result<&str, RequestError> {
    if line.len() > MAX_LINE && !holds_snapshot(line) {
        return Err(RequestError::TooLong);
    }
    // Windows tools put a byte order mark before the first line.
    let text = str::from_utf8(line)?.trim_start_matches('\u{feff}').trim();
    if text.starts_with('{') { Ok(text) } else { Err(RequestError::NotAnObject) }
}

/// Whether a long line may be a `restore`, whose `op` can come last. This is the base64 of the first
/// bytes of every snapshot.
pub(super) fn holds_snapshot(line: &[u8]) -> bool {
    line[..line.len().min(256)].windows(9).any(|text| text == b"\"V0FOSFVB")
}

/// The most memory that a request takes once it is parsed, where an object may be a whole query.
pub(super) fn bytes_to_parse(text: &str) -> usize {
    let count = |symbol| text.bytes().filter(|&byte| byte == symbol).count();
    if text.len() < 4096 { 0 } else { (count(b'{') * 16 + count(b',') * 3).saturating_mul(64) }
}

/// A request's operation. Nothing after it is read, and it usually comes first.
pub(super) fn op(text: &str) -> Option<String> {
    struct OpVisitor<'a>(&'a mut Option<String>);

    impl<'de> Visitor<'de> for OpVisitor<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while fields.next_key::<String>()?.is_some_and(|key| key != "op") {
                fields.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(fields.next_value()?);
            Ok(())
        }
    }

    let mut op = None;
    // Stopping early counts as an error. Any real one is for `parse` to report.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(OpVisitor(&mut op));
    op
}
