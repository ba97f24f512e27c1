//! Matching what a person typed to a name: exactly, then ignoring case and spaces, then loosely.

use hashbrown::HashSet;

const POINTS: [char; 2] = ['.', '．'];

/// How nearly a text spells a name, the nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Exact,
    /// But for case and spaces.
    Folded,
    /// But for punctuation too, other than signs such as those of `x+1` and `-2`, and
    /// decimal points.
    Loose,
}

impl Likeness {
    pub const ALL: [Likeness; 3] = [Likeness::Exact, Likeness::Folded, Likeness::Loose];
}

/// What a text names.
#[derive(Debug, PartialEq)]
pub(crate) enum Named<T> {
    Nothing,
    One(T),
    /// It fits these alike, so it names none of them.
    Several(Vec<T>),
}

/// The thing that `text` names, among things that may each have several spellings. The nearest
/// likeness at which just one thing fits decides.
pub(crate) fn find<S: AsRef<str>, T: Ord>(
    text: &str,
    spellings: impl Iterator<Item = (S, T)> + Clone,
) -> Named<T> {
    let (folded_text, terms_of_text) = (folded(text), terms(text));
    let mut named = Named::Nothing;
    for likeness in Likeness::ALL {
        let fits = |name: &str| match likeness {
            Likeness::Exact => name == text,
            Likeness::Folded => folded(name) == folded_text,
            Likeness::Loose => are_alike(&terms(name), &terms_of_text),
        };
        let fitting = spellings.clone().filter(|(name, _)| fits(name.as_ref()));
        let mut things: Vec<T> = fitting.map(|(_, thing)| thing).collect();
        things.sort();
        things.dedup();
        match things.len() {
            1 => return Named::One(things.remove(0)),
            2.. if named == Named::Nothing => named = Named::Several(things),
            _ => {}
        }
    }
    named
}

/// A name without its case and spaces. A space between digits is kept: `1 2` is not `12`. So is
/// one beside a point between digits: `1 .5` is not `1.5`.
pub(crate) fn folded(name: &str) -> String {
    let mut folded = String::new();
    for word in name.split_whitespace() {
        let before = folded.strip_suffix(POINTS).unwrap_or(&folded);
        let after = word.strip_prefix(POINTS).unwrap_or(word);
        if before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric) {
            folded.push(' ');
        }
        folded.extend(word.chars().flat_map(char::to_lowercase));
    }
    folded
}

/// Whether any two of these differ by letter case alone.
pub(crate) fn differ_by_case(names: impl IntoIterator<Item = impl ToString>) -> bool {
    let names: HashSet<_> = names.into_iter().map(|name| name.to_string()).collect();
    names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len() < names.len()
}

/// A name's letters and digits, in lower case. Any two names that fit at all share these.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A word and the sign before it. The last term of a name has no word.
struct Term {
    sign: String,
    /// Whether the sign may only be joining two words, as in `A-C`, and so may be left out.
    may_join: bool,
    word: String,
}

/// Keeps the points of `1.5` and `.5`, and makes spaces of others, as in `No.5` and `1...5`.
fn with_only_decimal_points(name: &str) -> String {
    let is_decimal = |at: usize, point: char| {
        name[at + point.len_utf8()..].starts_with(char::is_numeric)
            && !name[..at].ends_with(|c: char| c.is_ascii_alphabetic() || POINTS.contains(&c))
    };
    let plain = |(at, c)| match POINTS.contains(&c) {
        true if is_decimal(at, c) => '.',
        true => ' ',
        false => c,
    };
    name.char_indices().map(plain).collect()
}

fn terms(name: &str) -> Vec<Term> {
    const SIGNS: &str = "+-*/<>=%^'×÷←↑→↓";
    let name = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name);
    let name = name.to_lowercase().replace(['−', '－'], "-").replace(['’', '′'], "'");
    let name = with_only_decimal_points(&name);
    let is_of_word = |c: char| c.is_alphanumeric() || c == '.';
    let (mut rest, mut terms) = (name.as_str(), Vec::new());
    loop {
        let (gap, after) = rest.split_at(rest.find(is_of_word).unwrap_or(rest.len()));
        let length = after.find(|c| !is_of_word(c)).unwrap_or(after.len());
        let word = after[..length].to_string();
        let mut sign: String = gap.chars().filter(|&c| SIGNS.contains(c)).collect();
        let is_between = !terms.is_empty() && !word.is_empty();
        let is_prefix = gap.ends_with(&sign) && !(is_between && gap == sign);
        if is_between && ["->", "=>", "→"].contains(&sign.as_str()) {
            sign.clear();
        }
        let may_join =
            !word.is_empty() && !sign.contains(['<', '←']) && (!is_prefix || sign == "+");
        let is_last = word.is_empty();
        terms.push(Term { sign, may_join, word });
        if is_last {
            return terms;
        }
        rest = &after[length..];
    }
}

fn are_alike(one: &[Term], other: &[Term]) -> bool {
    let lacks = |one: &Term, other: &Term| one.sign.is_empty() && other.may_join;
    let agree = |(one, other): (&Term, &Term)| {
        one.word == other.word && (one.sign == other.sign || lacks(one, other) || lacks(other, one))
    };
    one.len() > 1 && one.len() == other.len() && one.iter().zip(other).all(agree)
}
