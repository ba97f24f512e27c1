//! The states in a written order of expansion.
//!
//! A label may hold any separator. So the text is cut at all of them, and pieces are joined again
//! where they spell the state that the search takes.

use std::ops::Range;

use super::check::unnumbered;
use super::start::parts;
use crate::names::folded;
use crate::tiles::Board;
use crate::{Puzzle, State, file};

const COMMAS: [char; 3] = [',', '，', '、'];
const SEMICOLONS: [char; 2] = [';', '；'];
const FULL_STOPS: [char; 2] = ['.', '。'];
const BRACKETS: [(char, char); 5] =
    [('[', ']'), ('(', ')'), ('{', '}'), ('（', '）'), ('【', '】')];
const QUOTES: [(&str, &str); 6] =
    [("'", "'"), ("\"", "\""), ("`", "`"), ("‘", "’"), ("“", "”"), ("<State ", ">")];
/// The most brackets and quotes that are taken off one text.
const MOST_LAYERS: usize = 4;
/// The most pieces that are quoted as one wrong state.
const MOST_QUOTED: usize = 100;

/// An order of expansion as a person wrote it.
pub(super) struct Written<'a> {
    puzzle: &'a Puzzle,
    text: String,
    pub pieces: Vec<Piece>,
}

/// What stands between two separators.
pub(super) struct Piece {
    span: Range<usize>,
    /// Whether a comma follows it on a line that has semicolons, so that its state goes on.
    goes_on: bool,
}

impl<'a> Written<'a> {
    pub fn new(puzzle: &'a Puzzle, answer: &str) -> Written<'a> {
        let is_graph = puzzle.is_graph();
        let text = puzzle.bare_answer(answer);

        let mut pieces = Vec::new();
        let mut add = |piece: &str, goes_on| {
            if !piece.is_empty() {
                let start = piece.as_ptr().addr() - text.as_ptr().addr();
                pieces.push(Piece { span: start..start + piece.len(), goes_on });
            }
        };
        for line in text.lines().map(str::trim) {
            if is_graph {
                puzzle.split_line(line).into_iter().for_each(|piece| add(piece, false));
                continue;
            }
            let has_semicolons = line.contains(SEMICOLONS);
            for part in line.split(SEMICOLONS) {
                let cut = part.split(COMMAS).map(|piece| unnumbered(piece.trim()));
                let mut cut = cut.filter(|piece| !piece.is_empty()).peekable();
                while let Some(piece) = cut.next() {
                    add(piece, has_semicolons && cut.peek().is_some());
                }
            }
        }
        Written { puzzle, text, pieces }
    }

    /// How many of the pieces, from the first, name a state.
    pub fn spelling(&self, state: State, rest: &[Piece], minds_case: bool) -> Option<usize> {
        let (puzzle, label) = (self.puzzle, self.puzzle.label(state));
        let is_name = |piece: &Piece| puzzle.rules.is_name(&self.text[piece.span.clone()]);
        let fits = |&(length, text): &(usize, &str)| {
            let is_cut = rest[length - 1].goes_on && !label.contains(SEMICOLONS);
            let are_others = length > 1 && rest[..length].iter().all(is_name);
            // A name in brackets may be that of another node.
            let exact = layers(text).find(|text| *text == label || puzzle.rules.is_name(text));
            let is_near = |text| is_balanced(text) && puzzle.spells(text, &label, minds_case);
            !is_cut
                && exact.map_or_else(|| !are_others && layers(text).any(is_near), |it| it == label)
        };
        self.runs(rest).take(label.len() + 1).find(fits).map(|(length, _)| length)
    }

    /// What was most likely meant as the next state, unless nothing is left.
    pub fn next(&self, rest: &[Piece]) -> Option<String> {
        let puzzle = self.puzzle;
        let runs = || self.runs(rest).take(MOST_QUOTED);
        let name =
            runs().flat_map(|(_, text)| layers(text)).find(|text| puzzle.rules.is_name(text));
        let words = if puzzle.is_graph() { 0 } else { parts(&puzzle.label(puzzle.start())).len() };
        let is_whole = |&(length, text): &(usize, &str)| {
            let is_enough = match puzzle.tiles {
                Some(_) => layers(text).any(|text| text.parse::<Board>().is_ok()),
                None => parts(text).len() >= words,
            };
            let ends_part =
                self.text[rest[length - 1].span.end..].trim_start().starts_with(SEMICOLONS);
            ends_part || is_enough && is_balanced(text) && !rest[length - 1].goes_on
        };
        name.or_else(|| runs().find(is_whole).or(runs().last()).map(|run| run.1)).map(String::from)
    }

    /// The first piece, the first two and so on to the end of their line, each with its count.
    fn runs(&self, rest: &[Piece]) -> impl Iterator<Item = (usize, &str)> {
        let texts = rest.iter().map(|last| &self.text[rest[0].span.start..last.span.end]);
        (1..).zip(texts.take_while(|text| !text.contains('\n')))
    }
}

impl Puzzle {
    /// A list of states without its notes, the brackets or quotes round it, and its full stop.
    pub(super) fn bare_answer(&self, answer: &str) -> String {
        // A name may begin with `#`, and the last one has the end of the list after it.
        let has_name = |line| {
            let shorter =
                std::iter::successors(Some(line), |line: &&str| line.strip_suffix(is_end));
            shorter.take(MOST_LAYERS + 3).any(|line| !self.split_line(line.trim()).is_empty())
        };
        let is_note = |line| match self.is_graph() {
            true => str::starts_with(line, '#') && !has_name(line),
            false => line.starts_with("# "),
        };
        let lines = file::lines(answer).map(|(_, line)| line.trim());
        let text = Vec::from_iter(lines.filter(|line| !is_note(line))).join("\n");
        let start = self.label(self.start());
        let is_state = |text: &&str| {
            let label = self.rules.name_meant(text).unwrap_or(&start);
            self.rules.is_name(text) || self.spells(text, label, false)
        };
        let text = self.without_full_stop(text.trim());
        let list = layers(text).find(is_state).or(layers(text).last());
        self.without_full_stop(list.unwrap_or_default()).into()
    }

    /// In a graph's order a full stop ends the sentence, unless it ends a name.
    fn without_full_stop<'a>(&self, text: &'a str) -> &'a str {
        let mut endings = text.char_indices().rev().take(MOST_QUOTED).map(|(at, _)| &text[at..]);
        let has_stop =
            |ending| self.rules.name_meant(ending).is_some_and(|name| name.ends_with(FULL_STOPS));
        text.strip_suffix(FULL_STOPS)
            .filter(|_| self.is_graph() && !endings.any(has_stop))
            .unwrap_or(text)
    }

    /// Whether a text is this label, or another spelling of it and of no other.
    fn spells(&self, text: &str, label: &str, minds_case: bool) -> bool {
        if self.tiles.is_some() {
            text.parse::<Board>().is_ok_and(|board| board.to_string() == label)
        } else if self.is_graph() {
            folded(text) == folded(label) && self.rules.name_meant(text) == Some(label)
        } else if minds_case {
            parts(text) == parts(label)
        } else {
            parts(&text.to_lowercase()) == parts(&label.to_lowercase())
        }
    }
}

/// Whether a character may end a list.
fn is_end(c: char) -> bool {
    FULL_STOPS.contains(&c)
        || BRACKETS.iter().any(|&(_, close)| close == c)
        || QUOTES.iter().any(|(_, close)| close.ends_with(c))
}

/// A text, and then what stands inside each pair of brackets or quotes round all of it.
fn layers(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(text.trim()), |text| inside(text)).take(MOST_LAYERS + 1)
}

fn inside(text: &str) -> Option<&str> {
    let bracketed = BRACKETS.iter().find_map(|&(open, close)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| pairs_up(inner, open, close))
    });
    let quoted = QUOTES.iter().find_map(|&(open, close)| {
        text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    });
    bracketed.or(quoted).map(str::trim)
}

fn is_balanced(text: &str) -> bool {
    BRACKETS.iter().all(|&(open, close)| pairs_up(text, open, close))
}

fn pairs_up(text: &str, open: char, close: char) -> bool {
    let deeper =
        |depth: usize, c| (depth + usize::from(c == open)).checked_sub((c == close).into());
    text.chars().try_fold(0, deeper) == Some(0)
}
