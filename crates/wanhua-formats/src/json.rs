//! What the readers of JSON files share.

use std::collections::BTreeMap;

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
    match value {
        Value::Object(members) if !members.is_empty() => {
            members.iter().for_each(|(name, value)| add_property(labels, name, value));
        }
        _ => labels.push(Label { value: Some(text(value)), ..Label::new("property", name) }),
    }
}

/// The properties of an [`Object`](crate::Object). Of two with one name, the later holds.
pub(crate) fn properties<'a>(
    given: impl Iterator<Item = (&'a String, &'a Value)>,
) -> BTreeMap<String, String> {
    let set = given.filter(|(_, value)| !value.is_null());
    set.map(|(name, value)| (name.clone(), text(value))).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
