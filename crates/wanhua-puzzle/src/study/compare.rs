//! Every strategy and heuristic on one puzzle.

use wanhua_search::{GoalTest, Options, Repeats, Strategy};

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
}

impl Puzzle {
    /// Runs each blind strategy once, and each informed one with each heuristic, under the other
    /// choices of `options`. Those that keep no OPEN list test for the goal on expansion.
    pub fn compare(
        &self,
        strategies: &[Strategy],
        heuristics: &[Heuristic],
        options: Options,
        limits: Limits,
    ) -> Result<Vec<Comparison>> {
        let (zero, mut rows) = ([Heuristic::zero()], Vec::new());
        for &strategy in strategies {
            let keeps_lists =
                !matches!(strategy, Strategy::Iddfs | Strategy::Idastar | Strategy::HillClimb);
            let goal_test = if keeps_lists { options.goal_test } else { GoalTest::Expansion };
            let is_guided = strategy.is_informed() && !heuristics.is_empty();
            for heuristic in if is_guided { heuristics } else { &zero } {
                let options = Options { strategy, goal_test, ..options };
                let method = Method { options, heuristic: heuristic.clone() };
                let solution = self.search(self.start(), &method, limits)?;
                let with_ancestors =
                    (keeps_lists && options.repeats == Repeats::Closed).then(|| {
                        let options = Options { repeats: Repeats::Ancestors, ..options };
                        let limits =
                            Limits { steps: limits.steps.min(STEPS_WITH_ANCESTORS), ..limits };
                        self.search(self.start(), &Method { options, ..method.clone() }, limits)
                    });
                rows.push(Comparison {
                    with_ancestors: with_ancestors.transpose()?,
                    method,
                    solution,
                });
            }
        }
        let proved = rows.iter().find(|row| row.solution.claim == Claim::Shortest);
        let least = proved.map_or_else(|| self.least_cost(limits), |row| Ok(row.solution.cost))?;
        for row in &mut rows {
            row.solution.judge(least);
            row.with_ancestors.iter_mut().for_each(|solution| solution.judge(least));
        }
        Ok(rows)
    }
}
