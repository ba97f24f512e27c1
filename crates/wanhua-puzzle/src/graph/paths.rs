//! Cutting a written path into the names of its nodes. A name may hold any separator, so a piece is cut
//! further only if it is not a name.

use super::Graph;
use crate::names::folded;
use crate::rules::Rules;

const ARROWS: [&str; 6] = ["->", "=>", "→", "⇒", "⟶", "➔"];
const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];
/// Those that names seldom hold come first.
const SEPARATORS: [&str; 11] = [",", "，", "、", ">", " - ", " – ", " — ", "—", "–", "-", " "];

impl Graph {
    pub(super) fn split_path<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let is_whole = |piece: &str| self.is_whole_name(piece);
        let cut = |pieces: Vec<&'a str>, separator: &str| {
            let cut_one = |piece: &'a str| match piece {
                _ if is_whole(piece) => vec![piece],
                _ if piece.split_whitespace().all(is_whole) => piece.split_whitespace().collect(),
                _ => piece.split(separator).map(str::trim).collect(),
            };
            pieces.into_iter().flat_map(cut_one).collect()
        };
        let spell_out = |piece: &'a str| {
            let letters = piece.split_inclusive(|_| true);
            let is_path = self.has_letter_names && letters.clone().all(is_whole);
            if is_path { letters.collect() } else { vec![piece] }
        };
        // Arrows go before tuples, for names like `(0, 0) key`, unless a tuple holds one: `(0, →)`.
        let tuples = || self.split_round_tuples(line).into_iter().skip(1).step_by(2);
        let is_in_tuple =
            |arrow: &&str| line.contains(arrow) && tuples().any(|it| it.contains(arrow));
        let (late, early): (Vec<_>, Vec<_>) = ARROWS.into_iter().partition(is_in_tuple);
        let pieces = early.into_iter().fold(vec![line], cut);
        let pieces = pieces.into_iter().flat_map(|piece| self.split_round_tuples(piece)).collect();
        let pieces = late.into_iter().chain(SEPARATORS).fold(pieces, cut);
        pieces.into_iter().flat_map(spell_out).collect()
    }

    /// Whether a text is a name but for letter case, quotes and the kind of dash. Spaces may separate
    /// names, unless they are in brackets.
    fn is_whole_name(&self, text: &str) -> bool {
        let fold = if text.starts_with('(') { folded } else { str::to_lowercase };
        let plain = |text| fold(text).replace(['–', '—'], "-");
        let unquoted = text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
        let mut spellings = std::iter::once(text).chain(unquoted.filter(|it| !it.starts_with('(')));
        self.name_meant(text).is_some_and(|name| spellings.any(|it| plain(name) == plain(it)))
    }

    /// By turns, the text between names that are like `(0, 1)`, and those names without any quotes.
    fn split_round_tuples<'a>(&self, text: &'a str) -> Vec<&'a str> {
        if self.is_whole_name(text) {
            return vec![text];
        }
        let marks = || ARROWS.iter().chain(&SEPARATORS).chain(&["()"]);
        let is_apart = |c: char| c.is_whitespace() || marks().any(|mark| mark.contains(c));
        let (mut pieces, mut done, mut start, mut depth) = (Vec::new(), 0, 0, 0usize);
        for (at, bracket) in text.match_indices(['(', ')']) {
            if bracket == "(" {
                (start, depth) = (if depth == 0 { at } else { start }, depth + 1);
                continue;
            }
            let is_outermost = depth == 1;
            depth = depth.saturating_sub(1);
            if !is_outermost {
                continue;
            }
            let (before, tuple, after) = (&text[done..start], &text[start..=at], &text[at + 1..]);
            let unquoted = |quote| before.strip_suffix(quote).zip(after.strip_prefix(quote));
            let (before, after) = unquoted('\'').or(unquoted('"')).unwrap_or((before, after));
            if before.chars().next_back().into_iter().chain(after.chars().next()).all(is_apart)
                && tuple.contains(',')
                && self.is_whole_name(tuple)
            {
                pieces.extend([before.trim(), tuple]);
                done = text.len() - after.len();
            }
        }
        pieces.push(text[done..].trim());
        pieces
    }
}
