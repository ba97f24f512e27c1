//! The stream gives the replies of the conformance suite.

#[path = "../client/mod.rs"]
mod client;

use std::path::Path;

use serde_json::{Map, Value};

/// A value, with the fields of kept replies put in.
fn filled(value: &Value, kept: &Map<String, Value>) -> Value {
    match value {
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| (name.clone(), filled(value, kept))).collect()
        }
        Value::String(text) => match text.strip_prefix('$').and_then(|name| name.split_once('.')) {
            Some((reply, field)) => kept[reply][field].clone(),
            None => value.clone(),
        },
        _ => value.clone(),
    }
}

fn has(reply: &Value, expected: &Value) -> bool {
    match (reply, expected) {
        (Value::Object(reply), Value::Object(fields)) => {
            fields.iter().all(|(name, value)| reply.get(name).is_some_and(|own| has(own, value)))
        }
        (Value::Array(own), Value::Array(items)) => {
            own.len() == items.len() && own.iter().zip(items).all(|(own, item)| has(own, item))
        }
        (Value::Number(own), Value::Number(number)) => own.as_f64() == number.as_f64(),
        _ => reply == expected,
    }
}

#[test]
fn every_reply_is_right() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (mut played, mut faults) = (0, String::new());
    for file in files.filter(|file| file.extension().is_some_and(|end| end == "jsonl")) {
        let mut ask = client::connect(&folder.join("yard.wanhua"));
        let mut kept = Map::new();
        for line in std::fs::read_to_string(&file).unwrap().lines() {
            let step = filled(&serde_json::from_str(line).unwrap(), &kept);
            let reply: Value = serde_json::from_str(&ask(&step["send"].to_string())).unwrap();
            let is_right = step
                .get("expect")
                .map_or(reply["status"] != "error", |expected| has(&reply, expected));
            if !is_right || step.get("differs").is_some_and(|other| has(&reply, other)) {
                faults += &format!("{line}\n    got {reply}\n");
            }
            kept.extend(step["keep"].as_str().map(|name| (name.to_owned(), reply)));
            played += 1;
        }
    }
    assert!(played > 150 && faults.is_empty(), "{faults}");
}
