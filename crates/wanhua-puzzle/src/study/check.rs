//! Checking a person's own moves.

use crate::{Amount, Claim, Limits, Move, Puzzle, Result, State, Text, file, words};

/// The most steps spent on finding out whether an answer is the best.
const STEPS_FOR_THE_BEST: u64 = 5_000_000;

/// What a list of moves comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// The moves up to the first that is illegal.
    pub moves: Vec<Move>,
    /// Their cost.
    pub cost: Amount,
    /// The first move that is illegal.
    pub illegal: Option<Illegal>,
    /// If all are legal and end at a goal, how their cost compares with the least.
    pub solved: Option<Claim>,
}

/// A move that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal {
    /// Its place in the list, from 1.
    pub number: usize,
    /// What was written.
    pub text: String,
    /// Why it cannot be made.
    pub why: Text,
}

impl Check {
    /// `solved`, `unfinished` or `illegal`.
    pub fn status(&self) -> &'static str {
        match (&self.illegal, self.solved) {
            (Some(_), _) => "illegal",
            (None, Some(_)) => "solved",
            (None, None) => "unfinished",
        }
    }

    /// What it comes to, in sentences.
    pub fn verdict(&self) -> Vec<Text> {
        match (&self.illegal, self.solved) {
            (Some(Illegal { number, text, why }), _) => vec![words::illegal(*number, text, why)],
            (None, None) => vec![words::unfinished()],
            (None, Some(claim)) => {
                vec![words::finished(), words::solved(self.moves.len(), self.cost), claim.words()]
            }
        }
    }
}

impl Puzzle {
    /// The move that a person means by `text`, or why it cannot be made: who would be eaten, say.
    pub fn read_move(&self, state: State, text: &str) -> Result<Result<Move, Text>> {
        self.blame(state, self.rules.read_move(state, text.trim()))
    }

    /// Makes the moves of an answer from the start. They stand on lines of their own or between
    /// semicolons, perhaps numbered; a line that starts with `#`, and not with a name, is a note.
    pub fn check(&self, answer: &str, limits: Limits) -> Result<Check> {
        let bare = self.is_graph().then(|| self.bare_answer(answer));
        let lines = file::lines(bare.as_deref().unwrap_or(answer)).map(|(_, line)| line.trim());
        self.check_moves(&Vec::from_iter(lines.flat_map(|line| self.split_line(line))), limits)
    }

    /// [`Puzzle::check`] of moves that are already apart.
    pub fn check_moves(&self, texts: &[impl AsRef<str>], limits: Limits) -> Result<Check> {
        let texts: Vec<_> = texts.iter().map(AsRef::as_ref).collect();
        let read = |state, text: &str| {
            Ok(self.read_move(state, text)?.map_err(|why| (text.to_string(), why)))
        };
        self.follow(&texts, |text| self.rules.names_start(text), read, limits)
    }

    /// [`Puzzle::check`] of the states of a path. The start may be left out.
    pub fn check_path(&self, path: &[State], limits: Limits) -> Result<Check> {
        let read = |from, to: State| {
            let why = || (self.label(to), words::no_move_between(self.label(from), self.label(to)));
            Ok(self.move_between(from, to)?.ok_or_else(why))
        };
        self.follow(path, |state| state == self.start(), read, limits)
    }

    /// `read` gives the move that a part of an answer means, or else its text and why it means none.
    fn follow<T: Copy>(
        &self,
        answer: &[T],
        is_start: impl Fn(T) -> bool,
        read: impl Fn(State, T) -> Result<Result<Move, (String, Text)>>,
        limits: Limits,
    ) -> Result<Check> {
        // The moves that can be made, and whether they are all and end at a goal.
        let walk = |parts: &mut dyn Iterator<Item = &T>| -> Result<(Check, bool)> {
            let mut check =
                Check { moves: Vec::new(), cost: Amount::ZERO, illegal: None, solved: None };
            let (mut state, mut parts) = (self.start(), parts.copied().peekable());
            parts.next_if(|&part| is_start(part));
            for (number, part) in (1..).zip(parts) {
                match read(state, part)? {
                    Ok(step) => {
                        (state, check.cost) = (step.to, check.cost.saturating_add(step.cost));
                        check.moves.push(step);
                    }
                    Err((text, why)) => {
                        check.illegal = Some(Illegal { number, text, why });
                        return Ok((check, false));
                    }
                }
            }
            Ok((check, self.is_goal(state)?))
        };
        let (mut check, is_solved) = walk(&mut answer.iter())?;
        if let Some(Illegal { why, .. }) = &mut check.illegal
            && walk(&mut answer.iter().rev()).is_ok_and(|(_, is_solved)| is_solved)
        {
            *why = words::backwards(&*why);
        }
        if is_solved {
            let least =
                self.least_cost(Limits { steps: limits.steps.min(STEPS_FOR_THE_BEST), ..limits })?;
            let against =
                |least| Claim::against(check.cost, self.but_for_rounding(least, &check.moves));
            check.solved = Some(least.map_or(Claim::AnyPath, against));
        }
        Ok(check)
    }

    /// The moves on one line of an answer.
    pub(super) fn split_line<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let rules = &self.rules;
        if !line.is_empty() && rules.is_name(line) {
            return vec![line];
        }
        let parts = line.split([';', '；']).map(|part| unnumbered(part.trim()));
        let mut texts: Vec<_> = parts.flat_map(|part| rules.split_moves(part)).collect();
        texts.retain(|text| !text.is_empty());
        let is_note =
            line.starts_with('#') && !texts.first().is_some_and(|text| rules.is_name(text));
        if is_note { Vec::new() } else { texts }
    }
}

/// A move without the `3.` or `3)` before it.
pub(super) fn unnumbered(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = [". ", ") "].iter().find_map(|mark| rest.strip_prefix(mark));
    after.filter(|_| rest.len() < text.len()).map_or(text, str::trim_start)
}
