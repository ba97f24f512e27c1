//! From a line to a request, in one parse. A refusal adds what serde's errors leave unsaid: which
//! operations there are, and which field is at fault.

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, Error as _};
use serde_json::{Value, json};

use super::line::op;
use super::{MAX_LINE, RequestError};

/// Parses a request as one of the operations of `T`. Some languages write every number as a float,
/// so one such as `4.0` is taken for the whole number that it is.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, RequestError> {
    let is_float =
        |(digit, next): (u8, u8)| digit.is_ascii_digit() & matches!(next, b'.' | b'e' | b'E');
    // With no early exit, many bytes are compared at once.
    let pairs = text.bytes().zip(text[1..].bytes());
    let request = if pairs.fold(false, |any, pair| any | is_float(pair)) {
        let mut value = serde_json::from_str(text)?;
        make_whole(&mut value);
        serde_json::from_value(value)
    } else {
        serde_json::from_str(text)
    };
    request.map_err(|error| explain::<T>(text, error))
}

fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(float) = number.as_f64().filter(|float| *float == *float as i64 as f64) {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

/// The error for a request that could not be read as a `T`.
#[cold]
pub(super) fn explain<T: DeserializeOwned>(text: &str, error: serde_json::Error) -> RequestError {
    let Some(op) = op(text) else { return error.into() };
    if !ops::<T>().contains(&op.as_str()) {
        return RequestError::UnknownOp { op, known: ops::<T>().into() };
    }
    with_field::<T>(text, &op).unwrap_or(error).into()
}

/// The operations of `T`, which it lists when it is given none of them.
pub(super) fn ops<T: DeserializeOwned>() -> &'static [&'static str] {
    #[derive(Debug, thiserror::Error)]
    #[error("the request is refused")]
    struct Expected(&'static [&'static str]);

    impl de::Error for Expected {
        fn custom<M>(_: M) -> Expected {
            Expected(&[])
        }

        fn unknown_variant(_: &str, ops: &'static [&'static str]) -> Expected {
            Expected(ops)
        }
    }

    let nameless = MapDeserializer::<_, Expected>::new([("op", "")].into_iter());
    T::deserialize(nameless).err().map_or(&[], |expected| expected.0)
}

/// A request's error after the name of its field, unless it names that already. Serde reads a tagged
/// enum from a copy and loses the place, so the field is the one that gives the same error alone.
fn with_field<T: DeserializeOwned>(text: &str, op: &str) -> Option<serde_json::Error> {
    let mut request = serde_json::from_str(Some(text).filter(|_| text.len() <= MAX_LINE)?).ok()?;
    make_whole(&mut request);
    let message = T::deserialize(&request).err().map(|error| error.to_string());
    let message = message.filter(|message| !message.starts_with('`'))?;
    let field = field_at_fault(&request, &|mut part| {
        part["op"] = op.into();
        T::deserialize(part).is_err_and(|error| error.to_string() == message)
    })?;
    let is_named = message.contains(&format!("field `{field}`"));
    (!is_named).then(|| serde_json::Error::custom(format!("`{field}`: {message}")))
}

/// The innermost field of a value that `fails` with nothing beside it.
fn field_at_fault<'a>(value: &'a Value, fails: &dyn Fn(Value) -> bool) -> Option<&'a str> {
    match value {
        Value::Object(fields) if !fails(json!({})) => {
            let (name, inner) =
                fields.iter().find(|&(name, inner)| fails(json!({ name: inner })))?;
            field_at_fault(inner, &|part| fails(json!({ name: part }))).or(Some(name))
        }
        Value::Array(items) => {
            let item = items.iter().find(|item| item.is_object() && fails(json!([item])))?;
            field_at_fault(item, &|part| fails(json!([part])))
        }
        _ => None,
    }
}
