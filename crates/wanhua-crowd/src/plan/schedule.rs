//! Which method runs when: a first plan, then fresh plans while they pay, then repair.

use rand::RngExt;

use super::lacam::Verdict;
use super::lns::Lns;
use super::weights::Weights;
use super::{Planner, Solution};

/// The share of the budget that planning in turn may take.
const IN_TURN_SHARE: f64 = 0.5;
/// The share for which pushing and repair are each tried, and the share that pushing gets if it wins.
const TRIAL_SHARE: f64 = 0.05;
const ROLLOUT_SHARE: f64 = 0.45;
/// Repair is slow if its trial gains less than one part in so many.
const SLOW_REPAIR: u64 = 100;
/// Repair is at a local optimum after so many groups without gain, for each agent.
const FRUITLESS_GROUPS: usize = 30;

impl Planner {
    /// Tries each method in rounds of growing length, until one decides the task.
    pub(super) fn first_plan(&mut self) -> Verdict {
        let (mut weights, mut round) = (Weights::FIRST, 0);
        while !self.meter.is_spent() {
            let before = self.meter.steps;
            if let Some(solution) = self.roll_out(weights, u64::MAX) {
                return Verdict::Solved(solution);
            }
            let steps = (self.meter.steps - before).saturating_mul(1 << (round / 2).min(40)) / 2;
            let verdict = match round % 2 {
                0 => self.search_completely(steps),
                _ => self
                    .plan_in_turn(1.0, u64::MAX, steps)
                    .map_or(Verdict::Undecided, Verdict::Solved),
            };
            if !matches!(verdict, Verdict::Undecided) {
                return verdict;
            }
            (weights, round) = (weights.varied(&mut self.random, 1.0), round + 1);
        }
        Verdict::Undecided
    }

    pub(super) fn improve(&mut self, first: Solution) -> Solution {
        if self.is_done(&first) {
            return first;
        }
        let steps = (self.meter.steps_left() as f64 * IN_TURN_SHARE) as u64;
        let mut weights = Weights::FIRST;
        let (first_cost, in_turn) = (first.cost, self.plan_in_turn(0.0, first.cost, steps));
        let pushing_won = in_turn.is_none();
        let fresh =
            in_turn.unwrap_or_else(|| self.roll_out_again(&mut weights, first, TRIAL_SHARE));

        let mut repair = Lns::new(self, fresh.clone());
        let until = self.meter.share() + TRIAL_SHARE;
        while !self.is_done(&repair.solution) && self.meter.share() < until {
            repair.step(self);
        }
        // In tight mazes, routes are too entangled to repair, and whole new plans pay better.
        let (pushed, repaired) = (first_cost - fresh.cost, fresh.cost - repair.solution.cost);
        if pushing_won && repaired < pushed.max(fresh.cost / SLOW_REPAIR) {
            let again = self.roll_out_again(&mut weights, fresh, ROLLOUT_SHARE);
            if again.cost < repair.solution.cost {
                repair = Lns::new(self, again);
            }
        }
        self.keep_repairing(repair)
    }

    fn keep_repairing(&mut self, mut repair: Lns) -> Solution {
        let mut best = repair.solution.clone();
        while !self.is_done(&repair.solution) {
            repair.step(self);
            if repair.fruitless > FRUITLESS_GROUPS * self.agents.len() {
                // Keep this plan, and restart from another.
                let fresh = self.any_plan().unwrap_or_else(|| best.clone());
                best = best.cheaper(std::mem::replace(&mut repair, Lns::new(self, fresh)).solution);
            }
        }
        best.cheaper(repair.solution)
    }

    /// Spends a share of the budget on rollouts, each with a variation of the best weights so far.
    fn roll_out_again(
        &mut self,
        weights: &mut Weights,
        mut best: Solution,
        share: f64,
    ) -> Solution {
        let until = self.meter.share() + share;
        while self.meter.share() < until && !self.is_done(&best) {
            let varied = weights.varied(&mut self.random, 0.35);
            if let Some(solution) = self.roll_out(varied, best.cost) {
                (best, *weights) = (solution, varied);
            }
        }
        best
    }

    fn any_plan(&mut self) -> Option<Solution> {
        if self.random.random() {
            self.plan_in_turn(10.0, u64::MAX, self.meter.steps_left() / 4)
        } else {
            let weights = Weights::FIRST.varied(&mut self.random, 1.0);
            self.roll_out(weights, u64::MAX)
        }
    }

    fn is_done(&self, solution: &Solution) -> bool {
        solution.cost == self.lower_bound || self.meter.is_spent()
    }
}
