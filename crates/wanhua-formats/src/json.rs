//! What the readers of JSON files share.

use serde::Deserialize;
use serde_json::Value;

use crate::error::{FormatError, Result};
use crate::level::Label;

/// Reads `text` as the JSON of `what`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(what: &str, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() { "is truncated" } else { "is damaged, or too old" };
        FormatError::new(format!("this {what} {cause} ({error}); save it again from its editor"))
    })
}

/// Adds a label for a custom property or, if it has members, for each of those.
pub(crate) fn add_property(labels: &mut Vec<Label>, name: &str, value: &Value) {
    let value = match value {
        Value::Object(members) if !members.is_empty() => {
            return members.iter().for_each(|(name, value)| add_property(labels, name, value));
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    labels.push(Label { value: Some(value), ..Label::new("property", name) });
}
