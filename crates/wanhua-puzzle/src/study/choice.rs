//! From the words in which users choose a search to a method.

use wanhua_search::{GoalTest, Options, Repeats, Strategy, Textbook, Ties};

use crate::words::mistakes;
use crate::{Heuristic, Method, Puzzle, PuzzleError, Result, words};

/// How to search, as users spell it. What is left out takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// A strategy's name; `None` or `auto` for one that is sure to find the best.
    pub algo: Option<String>,
    /// A heuristic's name.
    pub heuristic: Option<String>,
    /// The bound of `bounded-dfs`.
    pub depth: Option<u32>,
    /// The weight of `weighted-astar`.
    pub weight: Option<f64>,
    /// The tie rule.
    pub ties: Option<Ties>,
    /// When goals are tested.
    pub goal_test: GoalTest,
    /// How repeated states are caught.
    pub repeats: Repeats,
    /// The width of `beam`.
    pub width: Option<u32>,
    /// A course whose conventions stand in for the defaults.
    pub course: Option<Course>,
}

/// A textbook's conventions, less those that the user has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    textbook: Textbook,
    goal_test: Option<GoalTest>,
    repeats: Option<Repeats>,
}

impl Choice {
    /// The bound of `bounded-dfs`, if none is given.
    pub const DEPTH: u32 = 20;
    /// The weight of `weighted-astar`, if none is given.
    pub const WEIGHT: f64 = 2.0;

    /// The same under a textbook, if any, and with this goal test and these repeats, if given.
    #[must_use]
    pub fn following(
        self,
        textbook: Option<Textbook>,
        goal_test: Option<GoalTest>,
        repeats: Option<Repeats>,
    ) -> Choice {
        let course = textbook.map(|textbook| Course { textbook, goal_test, repeats });
        Choice {
            course,
            goal_test: goal_test.unwrap_or_default(),
            repeats: repeats.unwrap_or_default(),
            ..self
        }
    }

    /// Whether tiles are to be solved on pattern databases.
    pub fn wants_tables(&self) -> bool {
        match &self.heuristic {
            Some(name) => name == "pdb",
            None => self.algo.as_deref().is_none_or(|name| ["auto", "idastar"].contains(&name)),
        }
    }

    /// Every strategy, with this depth, weight and width.
    pub fn strategies(&self) -> [Strategy; 14] {
        Strategy::all(self.depth.unwrap_or(Self::DEPTH), self.weight.unwrap_or(Self::WEIGHT))
            .map(|strategy| self.widened(strategy))
    }

    fn widened(&self, strategy: Strategy) -> Strategy {
        match (strategy, self.width) {
            (Strategy::Beam { .. }, Some(width)) => Strategy::Beam { width },
            _ => strategy,
        }
    }

    /// The one of [`Choice::strategies`] that has this name.
    pub fn strategy(&self, name: &str) -> Result<Strategy> {
        if ["jps", "navigator"].contains(&name) {
            return Err(PuzzleError::new(mistakes::only_maps(name)));
        }
        let all = self.strategies();
        let (depth, weight) =
            (self.depth.unwrap_or(Self::DEPTH), self.weight.unwrap_or(Self::WEIGHT));
        let named = Strategy::named(name, depth, weight).map(|strategy| self.widened(strategy));
        named.ok_or_else(|| PuzzleError::unknown(words::strategy(), name, all.map(<&str>::from)))
    }

    /// A strategy under these conventions.
    pub fn conventions(&self, strategy: Strategy) -> Options {
        let Some(Course { textbook, goal_test, repeats }) = self.course else {
            return Options {
                strategy,
                ties: self.ties,
                repeats: self.repeats,
                goal_test: self.goal_test,
            };
        };
        let book = textbook.options(strategy);
        Options {
            strategy,
            ties: self.ties.or(book.ties),
            repeats: repeats.unwrap_or(book.repeats),
            goal_test: goal_test.unwrap_or(book.goal_test),
        }
    }

    /// The options of the strategy that is named, or else of `auto`.
    pub fn options(&self, auto: Strategy) -> Result<Options> {
        let strategy = match self.algo.as_deref() {
            None | Some("auto") => auto,
            Some(name) => self.strategy(name)?,
        };
        let unused = [
            ("heuristic", self.heuristic.is_some() && !strategy.is_informed()),
            ("width", self.width.is_some() && !matches!(strategy, Strategy::Beam { .. })),
            ("depth", self.depth.is_some() && !matches!(strategy, Strategy::BoundedDfs { .. })),
            (
                "weight",
                self.weight.is_some() && !matches!(strategy, Strategy::WeightedAstar { .. }),
            ),
        ];
        if let Some((option, _)) = unused.into_iter().find(|&(_, is_unused)| is_unused) {
            let why = mistakes::no_use_for(option, strategy.to_string());
            return Err(PuzzleError::new(why));
        }
        Ok(self.conventions(strategy))
    }

    /// The method for one puzzle, with a heuristic that is not among its own.
    pub fn method_with(&self, puzzle: &Puzzle, heuristic: Heuristic) -> Result<Method> {
        let informed = Choice { heuristic: Some(Heuristic::zero().name), ..self.clone() };
        Ok(Method { heuristic, ..informed.method(puzzle)? })
    }

    /// The method for one puzzle.
    pub fn method(&self, puzzle: &Puzzle) -> Result<Method> {
        let auto = Method::auto(puzzle);
        let options = self.options(match auto.options.strategy {
            Strategy::Dijkstra if self.heuristic.is_some() => Strategy::Astar,
            Strategy::Idastar
                if self.goal_test == GoalTest::Generation || self.repeats == Repeats::Expanded =>
            {
                Strategy::Astar
            }
            strategy => strategy,
        })?;
        let heuristic = match self.heuristic.as_deref() {
            None if options.strategy == auto.options.strategy => auto.heuristic,
            // Tables are not built for a board that parity rules out.
            Some("pdb") if puzzle.why_unsolvable().is_some() => auto.heuristic,
            name => puzzle.heuristic_for(options.strategy, name)?,
        };
        Ok(Method { options, heuristic })
    }
}
