//! What a file leaves to its user, as data for a program that offers the choices.

use crate::error::Result;
use crate::kind::Kind;
use crate::reading::kind_of;
use crate::{Companions, ReadOptions, Rule, read};

/// No file has anything of this name. A reader that is asked for it refuses, with what it does have.
const NOTHING: &str = "\0";

/// Something that a [`Rule`] can name, or a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Its sort, such as `layer`, `tile`, `value` or `object`. A rule names it as `kind:name`.
    pub kind: &'static str,
    /// Its name or number, and a property's value after `=`.
    pub name: String,
}

impl Choice {
    pub(crate) fn new(kind: &'static str, name: impl ToString) -> Choice {
        Choice { kind, name: name.to_string() }
    }
}

/// The options that mean something for a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choices {
    /// The levels of an LDtk project.
    pub levels: Vec<String>,
    /// What rules can name in the level that the options give, or else in the first.
    pub things: Vec<Choice>,
    /// Whether it is an image, and so takes a `threshold`.
    pub takes_threshold: bool,
    /// Whether it is a maze that can be read with `thin_walls`.
    pub takes_thin_walls: bool,
}

/// Lists the choices in a file, which is read up to three times for that. The rules of `options` are
/// not used. It is refused if no choice could make it a map.
///
/// ```
/// use wanhua_formats::{ReadOptions, choices, no_companions};
///
/// let things = choices("a.csv", b"0,2,0\n0,7,0\n", &ReadOptions::default(), &mut no_companions)?.things;
/// assert_eq!(Vec::from_iter(things.iter().map(|one| &one.name)), ["0", "2", "7"]);
/// # Ok::<(), wanhua_formats::FormatError>(())
/// ```
pub fn choices(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    companions: Companions<'_>,
) -> Result<Choices> {
    let kind = kind_of(name, bytes)?.0;
    let takes_threshold = kind.is_image();
    let threshold = takes_threshold.then_some(0);
    let plain = ReadOptions { rules: Vec::new(), threshold, thin_walls: false, ..options.clone() };
    let mut try_with = |options| read(name, bytes, &options, companions);

    let asked = try_with(ReadOptions { level: Some(NOTHING.into()), ..plain.clone() });
    let offered = asked.err().and_then(|error| error.choices).unwrap_or_default();
    let levels = Vec::from_iter(offered.into_iter().map(|level| level.name));
    let takes_thin_walls =
        kind == Kind::Text && try_with(ReadOptions { thin_walls: true, ..plain.clone() }).is_ok();
    let level = plain.level.clone().or((!levels.is_empty()).then(|| "0".into()));
    let things = match try_with(ReadOptions { rules: vec![Rule::wall(NOTHING)], level, ..plain }) {
        Err(mut error) => error.choices.take().ok_or(error)?.into(),
        Ok(_) => Vec::new(),
    };
    Ok(Choices { levels, things, takes_threshold, takes_thin_walls })
}
