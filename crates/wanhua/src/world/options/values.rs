//! The values of options, as a language without types gives them.

use std::io;

use strum::IntoStaticStr;
use wanhua_grid::bytes::Decode;

use crate::world::{Locations, Name, Options, PerCell};

/// What kinds of ground cost a unit; infinity for a wall.
#[derive(Clone, Debug, Default, PartialEq, Decode)]
pub struct Prices(pub Vec<(u8, f64)>);

impl<List: IntoIterator<Item = (u8, f64)>> From<List> for Prices {
    fn from(list: List) -> Prices {
        Prices(list.into_iter().collect())
    }
}

/// So much more to enter some cells.
#[derive(Clone, Debug, PartialEq, Decode)]
pub struct Surcharge {
    /// The cells.
    pub cells: Locations,
    /// What is added to a step into one.
    pub cost: f64,
}

/// A list of them, from pairs of cells and a cost.
#[derive(Clone, Debug, Default, PartialEq, Decode)]
pub struct Surcharges(pub Vec<Surcharge>);

impl<Cells: Into<Locations>, List: IntoIterator<Item = (Cells, f64)>> From<List> for Surcharges {
    fn from(list: List) -> Surcharges {
        let each = list.into_iter().map(|(cells, cost)| Surcharge { cells: cells.into(), cost });
        Surcharges(each.collect())
    }
}

/// What an option is given: the [`Value`] of the same name, or a number for `Whole`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[allow(missing_docs, reason = "they are those of a value")]
pub enum Kind {
    Flag,
    Whole,
    Number,
    Text,
    Name,
    Cells,
    PerCell,
    Prices,
    Surcharges,
}

/// The value of an option. A binding may send it as Borsh, so a new variant goes last.
#[derive(Clone, Debug, PartialEq, Decode)]
#[allow(missing_docs, reason = "each holds what it is named for")]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    Name(Name),
    Cells(Locations),
    PerCell(PerCell),
    Prices(Prices),
    Surcharges(Surcharges),
}

/// A list of rows of the table, each with its value. A world's refusal of one is inside the error.
impl Decode for Options {
    #[inline]
    fn deserialize_reader<R: io::Read>(bytes: &mut R) -> io::Result<Options> {
        let mut options = Options::new();
        for _ in 0..u32::deserialize_reader(bytes)? {
            let (row, value) = <(u8, Value)>::deserialize_reader(bytes)?;
            let info = Options::TABLE.get(usize::from(row)).ok_or(io::ErrorKind::InvalidData)?;
            info.set(&mut options, value).map_err(io::Error::other)?;
        }
        Ok(options)
    }
}

pub(super) trait FromValue: Sized {
    const KIND: Kind;
    const WANTED: &str;

    fn from_value(value: Value) -> Option<Self>;

    /// A flag that is off asks for nothing, so any call may be given it.
    fn asks_for_any(&self) -> bool {
        true
    }
}

macro_rules! from_values {
    ($($type:ty: $kind:ident, $wanted:literal, $value:pat $(if $guard:expr)? => $made:expr;)*) => {$(
        impl FromValue for $type {
            const KIND: Kind = Kind::$kind;
            const WANTED: &str = $wanted;

            fn from_value(value: Value) -> Option<$type> {
                match value {
                    $value $(if $guard)? => Some($made),
                    _ => None,
                }
            }
        }
    )*};
}

from_values! {
    u32: Whole, "a whole number from 0 to 4294967295",
        Value::Number(number) if f64::from(number as u32) == number => number as u32;
    u64: Whole, "a whole number, 0 or more",
        Value::Number(number) if number >= 0.0 && number.trunc() == number => number as u64;
    f64: Number, "a number", Value::Number(number) => number;
    String: Text, "a text", Value::Text(text) => text;
    Name: Name, "a whole number or a text", Value::Name(name) => name;
    Locations: Cells, "a list of cells", Value::Cells(cells) => cells;
    PerCell: PerCell, "a number or a list of numbers", Value::PerCell(numbers) => numbers;
    Prices: Prices, "a cost for each kind", Value::Prices(prices) => prices;
    Surcharges: Surcharges, "a list of cells with costs", Value::Surcharges(all) => all;
}

impl FromValue for bool {
    const KIND: Kind = Kind::Flag;
    const WANTED: &str = "true or false";

    fn from_value(value: Value) -> Option<bool> {
        if let Value::Flag(flag) = value { Some(flag) } else { None }
    }

    fn asks_for_any(&self) -> bool {
        *self
    }
}
