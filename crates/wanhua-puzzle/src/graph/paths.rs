//! Cutting a written path into the names of its nodes. A name may hold any separator, so a piece is cut
//! further only if it is not a name.

use super::Graph;
use crate::names::folded;
use crate::rules::Rules;

const ARROWS: [&str; 6] = ["->", "=>", "→", "⇒", "⟶", "➔"];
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
        let pieces = ARROWS.into_iter().fold(vec![line], cut);
        let pieces = pieces.into_iter().flat_map(|piece| self.split_round_tuples(piece)).collect();
        SEPARATORS.into_iter().fold(pieces, cut).into_iter().flat_map(spell_out).collect()
    }

    /// Whether a text is a name but for letter case and the kind of dash. Spaces may separate names, unless
    /// they are in brackets.
    fn is_whole_name(&self, text: &str) -> bool {
        let fold = if text.starts_with('(') { folded } else { str::to_lowercase };
        let plain = |text| fold(text).replace(['–', '—'], "-");
        self.name_meant(text).is_some_and(|name| plain(name) == plain(text))
    }

    /// The names in a text that are like `(0, 1)`, without any quotes, and the text between them.
    fn split_round_tuples<'a>(&self, text: &'a str) -> Vec<&'a str> {
        if self.is_whole_name(text) {
            return vec![text];
        }
        let is_apart = |c: char| "()".contains(c) || SEPARATORS.iter().any(|it| it.contains(c));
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
