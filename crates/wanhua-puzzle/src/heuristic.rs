//! A guess at the cost that is left: a puzzle's own, or a program's.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use wanhua_search::Strategy;

use crate::words::mistakes;
use crate::{Amount, Method, Puzzle, PuzzleError, Result, State, Text, words};

/// The most guesses of one function that are kept.
const MOST_KEPT: usize = 1 << 22;

/// A heuristic for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heuristic {
    /// Its name.
    pub name: String,
    /// Whether it is known to be admissible without an audit.
    pub trusted: bool,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Zero,
    /// One of the puzzle's own, by its number.
    Own(usize),
    Function(Function),
}

#[derive(Clone)]
struct Function(Arc<dyn Fn(State) -> Result<Amount> + Send + Sync>);

impl Heuristic {
    /// The heuristic that every puzzle has, which guesses 0.
    pub fn zero() -> Heuristic {
        Heuristic { name: "zero".into(), trusted: true, source: Source::Zero }
    }

    /// A program's heuristic for the states of one puzzle. [`Amount::guess`] makes its value of a
    /// float. The values are kept, since a trace asks for them at every step.
    pub fn from_fn(
        name: impl Into<String>,
        guess: impl Fn(State) -> Result<Amount> + Send + Sync + 'static,
    ) -> Heuristic {
        let kept = Mutex::new(HashMap::new());
        let keeping = move |state| {
            let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(&h) = lock().get(&state) {
                return Ok(h);
            }
            let h = guess(state)?;
            let mut kept = lock();
            if kept.len() == MOST_KEPT {
                kept.clear();
            }
            kept.insert(state, h);
            Ok(h)
        };
        let source = Source::Function(Function(Arc::new(keeping)));
        Heuristic { name: name.into(), trusted: false, source }
    }

    pub(crate) fn is_function(&self) -> bool {
        matches!(self.source, Source::Function(_))
    }
}

impl Puzzle {
    /// Its own heuristics.
    pub fn heuristics(&self) -> Vec<Heuristic> {
        let names = self.rules.heuristics().into_iter().enumerate();
        names
            .map(|(at, name)| Heuristic {
                name,
                trusted: at < self.trusted,
                source: Source::Own(at),
            })
            .collect()
    }

    /// The heuristic of this name, or without a name the file's first, or `manhattan`. A graph's
    /// table of h is refused once another goal has been set.
    pub fn heuristic(&self, name: Option<&str>) -> Result<Heuristic> {
        let mut all = self.heuristics();
        let is_meant = |(own, _): &&(String, Text)| name.map_or(all.is_empty(), |name| name == own);
        if let Some((_, why)) = self.rules.set_aside().iter().find(is_meant) {
            return Err(PuzzleError::new(mistakes::needs_other_table(why)));
        }
        all.push(Heuristic::zero());
        let default = if self.tiles.is_some() { "manhattan" } else { &all[0].name };
        let name = name.unwrap_or(default);
        let found = all.iter().find(|heuristic| heuristic.name == name).cloned();
        found.ok_or_else(|| {
            PuzzleError::unknown(words::heuristic(), name, all.iter().map(|h| &h.name))
        })
    }

    /// The heuristic for a strategy: as [`Puzzle::heuristic`], but a blind one needs none.
    #[doc(hidden)]
    pub fn heuristic_for(&self, strategy: Strategy, name: Option<&str>) -> Result<Heuristic> {
        let is_needless = name.is_none() && !strategy.is_informed();
        self.heuristic(name).or_else(|error| is_needless.then(Heuristic::zero).ok_or(error))
    }

    /// Why [`Method::auto`](crate::Method::auto) is a blind search, if the file has a heuristic.
    pub fn why_blind(&self) -> Option<Text> {
        match self.heuristics().first() {
            Some(first) => (!first.trusted).then(|| words::untrusted(&first.name)),
            None => self.rules.set_aside().first().map(|(_, why)| words::unused(why)),
        }
    }

    /// The last, and so the strongest, of the heuristics known to be admissible; else `zero`.
    pub(crate) fn trusted_heuristic(&self) -> Heuristic {
        self.heuristics()
            .into_iter()
            .rfind(|heuristic| heuristic.trusted)
            .unwrap_or(Heuristic::zero())
    }

    /// The heuristic of a drawing: the method's, or else a graph's first table of h, which is part
    /// of the question whether or not a search uses it.
    pub fn heuristic_to_show(&self, method: Option<&Method>) -> Option<Heuristic> {
        let used = method.filter(|method| method.options.strategy.is_informed());
        let own = || self.heuristics().into_iter().next().filter(|_| self.is_graph());
        used.map(|method| method.heuristic.clone()).or_else(own)
    }

    /// A heuristic's guess at the cost from a state to a goal.
    #[inline]
    pub fn estimate(&self, heuristic: &Heuristic, state: State) -> Result<Amount> {
        match &heuristic.source {
            Source::Zero => Ok(Amount::ZERO),
            Source::Own(number) => self.blame(state, self.rules.estimate(*number, state)),
            Source::Function(function) => self.blame(state, function.0(state)),
        }
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Function")
    }
}
