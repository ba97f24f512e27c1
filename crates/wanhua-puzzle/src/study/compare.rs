//! Every strategy and heuristic on one puzzle.

use wanhua_search::{Options, Repeats, Strategy};

use crate::{Claim, Heuristic, Limits, Method, Puzzle, Result, Solution};

/// The most steps of a search that catches repeats among ancestors only. Each step looks through
/// the whole path, and such a search may go on for ever.
const STEPS_WITH_ANCESTORS: u64 = 5_000;

/// How one method fared.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The method.
    pub method: Method,
    /// Its result. The claim draws on the other methods' results.
    pub solution: Solution,
    /// Its result when repeats are caught among ancestors only, in at most 5,000 steps, if the
    /// method itself keeps CLOSED.
    pub with_ancestors: Option<Solution>,
    /// How long the search took, by the clock of [`Puzzle::compare_timed`]; else 0.
    pub seconds: f64,
}

impl Puzzle {
    /// Runs each blind strategy once, and each informed one with each heuristic, under the other
    /// choices of `options`. A choice that a strategy refuses gives way to its default.
    pub fn compare(
        &self,
        strategies: &[Strategy],
        heuristics: &[Heuristic],
        options: Options,
        limits: Limits,
    ) -> Result<Vec<Comparison>> {
        let each: Vec<_> =
            strategies.iter().map(|&strategy| Options { strategy, ..options }).collect();
        self.compare_timed(&each, heuristics, limits, || 0.0)
    }

    /// [`Puzzle::compare`], with options for each strategy, and a clock that tells seconds.
    pub fn compare_timed(
        &self,
        each: &[Options],
        heuristics: &[Heuristic],
        limits: Limits,
        clock: impl Fn() -> f64,
    ) -> Result<Vec<Comparison>> {
        let (zero, mut rows) = ([Heuristic::zero()], Vec::new());
        for options in each.iter().map(|options| options.adapted()) {
            let keeps_lists = options.strategy.keeps_lists();
            let is_guided = options.strategy.is_informed() && !heuristics.is_empty();
            for heuristic in if is_guided { heuristics } else { &zero } {
                let method = Method { options, heuristic: heuristic.clone() };
                let began = clock();
                let solution = self.search_apart(&method, limits)?;
                let seconds = clock() - began;
                let with_ancestors =
                    (keeps_lists && options.repeats == Repeats::Closed).then(|| {
                        let options = Options { repeats: Repeats::Ancestors, ..options };
                        let limits =
                            Limits { steps: limits.steps.min(STEPS_WITH_ANCESTORS), ..limits };
                        self.search_apart(&Method { options, ..method.clone() }, limits)
                    });
                rows.push(Comparison {
                    with_ancestors: with_ancestors.transpose()?,
                    method,
                    solution,
                    seconds,
                });
            }
        }
        let proved = rows.iter().find(|row| row.solution.claim == Claim::Shortest);
        let least = proved.map_or_else(|| self.least_cost(limits), |row| Ok(row.solution.cost))?;
        for row in &mut rows {
            self.judge(&mut row.solution, least);
            row.with_ancestors.iter_mut().for_each(|solution| self.judge(solution, least));
        }
        Ok(rows)
    }

    /// A search that leaves no wide states behind, but for those of its solution.
    fn search_apart(&self, method: &Method, limits: Limits) -> Result<Solution> {
        // A program's heuristic knows only the states of this very puzzle.
        let Some(rules) = self.rules.scratch().filter(|_| !method.heuristic.is_function()) else {
            return self.search(self.start(), method, limits);
        };
        let (mut copy, mut state) = (self.clone(), self.start());
        copy.rules = rules;
        let mut solution = copy.search(state, method, limits)?;
        for step in &mut solution.moves {
            let own = self.moves(state)?.into_iter().find(|own| own.action == step.action);
            *step = own.expect("the copy has the same rules");
            state = step.to;
        }
        Ok(solution)
    }
}
