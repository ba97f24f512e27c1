//! Finding travellers in a person's words.

use super::Crossing;
use crate::rules::plain;
use crate::{Text, words};

impl Crossing {
    /// How many of each traveller a person's words name. The longest name that fits is taken, so
    /// that `lion cub` is not the lion.
    pub(super) fn named(&self, text: &str) -> Result<Vec<i64>, Text> {
        let mut names: Vec<(String, Option<usize>)> = Vec::new();
        for (number, one) in self.travellers.iter().enumerate() {
            let texts = [&one.words].into_iter().chain(&one.singular);
            for name in texts.flat_map(|text| [&text.en, &text.zh]).chain([&one.id]) {
                let name = plain(name);
                names.push((name.trim_start_matches("the ").replace(' ', ""), Some(number)));
            }
        }
        let banks = self.places.iter().flat_map(|place| [plain(&place.en), plain(&place.zh)]);
        let fillers = words::FILLERS.iter().map(|word| word.to_string()).chain(banks);
        names.extend(fillers.map(|word| (word.replace(' ', ""), None)));

        let (mut counts, mut times) = (vec![0_i64; self.travellers.len()], None);
        let text = plain(text);
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let fits = names.iter().filter_map(|(name, who)| Some((after_name(rest, name)?, *who)));
            let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
            if let Some((after, who)) = fits.min_by_key(|(after, _)| after.len()) {
                if let Some(who) = who {
                    counts[who] += times.take().unwrap_or(1);
                }
                rest = after;
            } else if let (Ok(number), None) = (rest[..digits].parse::<u16>(), times) {
                (times, rest) = (Some(number.into()), &rest[digits..]);
            } else {
                return Err(words::no_such_traveller(rest.split(' ').next().unwrap_or(rest)));
            }
            rest = rest.trim_start();
        }
        times.map_or(Ok(counts), |number| Err(words::no_such_traveller(number.to_string())))
    }
}

/// What follows a name at the start of the text, which may have spaces where the name has none.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let after = name.chars().try_fold(text, |rest, c| rest.trim_start().strip_prefix(c))?;
    let last = name.chars().next_back()?;
    let runs_on = |next: char| {
        last.is_ascii_digit() && next.is_ascii_digit()
            || last.is_ascii_alphabetic() && next.is_ascii_alphabetic()
    };
    (!after.starts_with(runs_on)).then_some(after)
}
