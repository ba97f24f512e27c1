//! A JSON Schema of the messages. Most of it is derived; here are the types that `json` reads itself.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::json::{OptionsOf, PricesField, SurchargeField, call_numbered, options_of};
use super::request::{CrowdRequest, Request};
use super::{PROTOCOL, Reply, puzzles, race, studio};
use crate::world::{Kind, Location, Locations, Name, PerCell};

/// The JSON Schema of every request, and of every reply but those about puzzles. They are its
/// definitions `Request` and `Reply`.
pub fn schema() -> Value {
    let mut read = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut written = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let families = [
        Request::json_schema,
        CrowdRequest::json_schema,
        race::Request::json_schema,
        studio::Request::json_schema,
        puzzles::Request::json_schema,
    ];
    let families = families.map(|family| family(&mut read).to_value());
    let requests = families.iter().filter_map(|family| family["oneOf"].as_array()).flatten();
    let reply = written.subschema_for::<Reply>();
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    definitions.insert("Request".into(), json!({ "oneOf": Vec::from_iter(requests) }));
    json!({
        "$schema": read.settings().meta_schema,
        "title": format!("The messages of `wanhua stream`, version {PROTOCOL}"),
        "$comment": "Written by `cargo xtask generate`.",
        "anyOf": [{ "$ref": "#/$defs/Request" }, reply],
        "$defs": definitions,
    })
}

macro_rules! schemas {
    ($($type:ty as $name:literal: |$generator:pat_param| $schema:tt;)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    Location as "Cell": |generator| {
        "description": "[x, y] in the map's own coordinates, or the name of a place.",
        "anyOf": [generator.subschema_for::<[f64; 2]>(), { "type": "string" }],
    };
    Locations as "Cells": |generator| {
        "description": "In a list, a name stands for all the cells of its place.",
        "type": "array",
        "items": generator.subschema_for::<Location>(),
    };
    PerCell as "PerCell": |_| {
        "description": "One number for all the cells, or a list with one for each.",
        "type": ["number", "array"],
        "items": { "type": "number" },
    };
    Name as "Id": |_| {
        "description": "A whole number, or a text of at most 256 bytes.",
        "type": ["integer", "string"],
        "maxLength": 256,
    };
}

impl<const CALL: u8> JsonSchema for OptionsOf<CALL> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Options{CALL}").into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = Map::new();
        for info in options_of(call_numbered(CALL)) {
            let mut schema = option(info.kind, generator);
            schema.insert("description".into(), info.doc.into());
            // Many calls share an option, so it is defined once.
            let name = format!("option.{}", info.name);
            properties.insert(info.name.into(), json!({ "$ref": format!("#/$defs/{name}") }));
            generator.definitions_mut().insert(name, schema.into());
        }
        json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}

impl JsonSchema for PricesField {
    fn schema_name() -> Cow<'static, str> {
        "Prices".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        option(Kind::Prices, generator)
    }
}

/// Null leaves an option out.
fn option(kind: Kind, generator: &mut SchemaGenerator) -> Schema {
    match kind {
        Kind::Flag => generator.subschema_for::<Option<bool>>(),
        Kind::Whole => json_schema!({ "type": ["integer", "null"], "minimum": 0 }),
        Kind::Number => generator.subschema_for::<Option<f64>>(),
        Kind::Text => generator.subschema_for::<Option<String>>(),
        Kind::Name => generator.subschema_for::<Option<Name>>(),
        Kind::Cells => generator.subschema_for::<Option<Locations>>(),
        Kind::PerCell => generator.subschema_for::<Option<PerCell>>(),
        Kind::Prices => json_schema!({
            "type": ["object", "null"],
            "propertyNames": { "pattern": "^[0-9]+$" },
            "additionalProperties": { "description": "Null is a wall.", "type": ["number", "null"] },
        }),
        Kind::Surcharges => generator.subschema_for::<Option<Vec<SurchargeField>>>(),
    }
}
