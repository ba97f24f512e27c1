//! How a world's values are spelled in JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use strum::IntoEnumIterator;

use crate::world::{
    Call, Kind, Location, Locations, Name, OptionInfo, Options, PerCell, Prices, Value,
};

/// The options of the call with this number.
pub(super) struct OptionsOf<const CALL: u8>(pub(super) Options);

impl<'de, const CALL: u8> Deserialize<'de> for OptionsOf<CALL> {
    fn deserialize<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        fields.deserialize_map(OptionsVisitor(CALL)).map(OptionsOf)
    }
}

struct OptionsVisitor(u8);

impl<'de> Visitor<'de> for OptionsVisitor {
    type Value = Options;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Options, A::Error> {
        let mut options = Options::new();
        while let Some(name) = fields.next_key::<String>()? {
            let Some(info) = Options::info(&name).filter(is_in_query) else {
                let call = call_numbered(self.0);
                let known = options_of(call).map(|info| info.name);
                let known =
                    Vec::from_iter(fields_beside(call).iter().copied().chain(known)).join("`, `");
                return Err(de::Error::custom(format!(
                    "unknown field `{name}`, expected one of `{known}`"
                )));
            };
            let value = next_value(&mut fields, info.kind);
            let value = value.map_err(|error| de::Error::custom(format!("`{name}`: {error}")))?;
            value
                .map_or(Ok(()), |value| info.set(&mut options, value))
                .map_err(de::Error::custom)?;
        }
        Ok(options)
    }
}

pub(super) fn call_numbered(number: u8) -> Call {
    Call::iter().nth(number.into()).expect("it is the number of a call")
}

/// The options that a request for this call may hold.
pub(super) fn options_of(call: Call) -> impl Iterator<Item = &'static OptionInfo> {
    Options::of(call).filter(is_in_query)
}

/// The stream gives an `id` beside the query.
fn is_in_query(info: &&OptionInfo) -> bool {
    info.kind != Kind::Name
}

/// The fields of a request that are not options.
fn fields_beside(call: Call) -> &'static [&'static str] {
    match call {
        Call::Prepare | Call::Unprepare => &[],
        Call::Paths | Call::Distances => &["queries"],
        Call::Range => &["from", "budget"],
        Call::Field => &["sources", "at"],
        Call::StartField => &["id", "sources"],
        Call::CrowdJoin => &["at", "goal"],
        _ => &["from", "to"],
    }
}

/// Null leaves an option out.
fn next_value<'de, A: MapAccess<'de>>(
    fields: &mut A,
    kind: Kind,
) -> Result<Option<Value>, A::Error> {
    Ok(match kind {
        Kind::Flag => fields.next_value::<Option<_>>()?.map(Value::Flag),
        Kind::Whole | Kind::Number => fields.next_value::<Option<_>>()?.map(Value::Number),
        Kind::Text => fields.next_value::<Option<_>>()?.map(Value::Text),
        Kind::Name => fields.next_value::<Option<_>>()?.map(Value::Name),
        Kind::Cells => fields.next_value::<Option<_>>()?.map(Value::Cells),
        Kind::PerCell => fields.next_value::<Option<_>>()?.map(Value::PerCell),
        Kind::Prices => {
            fields.next_value::<Option<_>>()?.map(|PricesField(all)| Value::Prices(all))
        }
        Kind::Surcharges => fields
            .next_value::<Option<Vec<SurchargeField>>>()?
            .map(|all| Value::Surcharges(all.into_iter().map(|one| (one.cells, one.cost)).into())),
    })
}

pub(super) struct PricesField(Prices);

impl PricesField {
    pub(super) fn of(field: &Option<PricesField>) -> Option<&Prices> {
        field.as_ref().map(|field| &field.0)
    }
}

impl<'de> Deserialize<'de> for PricesField {
    /// JSON's keys are text, and it has no infinity: null is a wall.
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let price = |(kind, cost): (String, Option<f64>)| match kind.parse() {
            Ok(kind) => Ok((kind, cost.unwrap_or(f64::INFINITY))),
            Err(_) => Err(de::Error::custom(format!(
                "`{kind}` is not a kind; a kind is a whole number from 0 to 255"
            ))),
        };
        let prices = BTreeMap::deserialize(value)?.into_iter().map(price);
        Ok(PricesField(Prices(prices.collect::<Result<_, _>>()?)))
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Surcharge"))]
#[serde(deny_unknown_fields, expecting = r#"a surcharge such as {"cells":[[1,2]],"cost":5}"#)]
pub(super) struct SurchargeField {
    cells: Locations,
    cost: f64,
}

/// A point is read as floats, since some languages write every number as `3.0`.
impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Location, D::Error> {
        const WANTED: &str = "a cell must be [x,y] or a place's name, `cells` a list of them, and `pairs` a list such as [[[0,0],[1,0]]]";
        given.deserialize_any(LocationVisitor).map_err(|error| {
            // Serde reports a missing field through its type.
            let is_missing = error.to_string().starts_with("missing field");
            if is_missing { error } else { de::Error::custom(WANTED) }
        })
    }
}

struct LocationVisitor;

impl<'de> Visitor<'de> for LocationVisitor {
    type Value = Location;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a cell")
    }

    fn visit_unit<E>(self) -> Result<Location, E> {
        Ok(Location::Omitted)
    }

    fn visit_str<E>(self, name: &str) -> Result<Location, E> {
        Ok(name.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Location, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(numbers))
            .map(Location::Point)
    }
}

impl<'de> Deserialize<'de> for Locations {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Locations, D::Error> {
        Vec::deserialize(given).map(Locations)
    }
}

impl<'de> Deserialize<'de> for PerCell {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<PerCell, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "give one number for all the cells, or a list with one for each"
        )]
        enum Numbers {
            All(f64),
            Each(Vec<f64>),
        }
        Ok(match Numbers::deserialize(given)? {
            Numbers::All(number) => number.into(),
            Numbers::Each(numbers) => numbers.into(),
        })
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Name, D::Error> {
        match serde_json::Value::deserialize(given)? {
            serde_json::Value::String(text) if text.len() <= 256 => Some(Name::Text(text)),
            id => id.as_number().and_then(serde_json::Number::as_i128).map(Name::Number),
        }
        .ok_or_else(|| {
            de::Error::custom("an id must be a whole number, or a text of at most 256 bytes")
        })
    }
}
