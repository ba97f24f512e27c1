//! What version 2 of the state has after all that version 1 had. A change to these types needs a new
//! `FORMAT`.

use wanhua_formats::Hexagons;
use wanhua_grid::bytes::{Decode, Encode};
use wanhua_grid::{Grid, Lattice, Query, StepRule};

use super::map::Point;
use crate::world::{Result, World};

#[derive(Default, Encode, Decode)]
pub(super) struct Additions {
    /// Each with whether it is blocked, and its added cost.
    steps: Vec<(Point, Point, bool, f64)>,
    /// For each route and then each search, in order: its `turn_cost` and `max_cost`, and its `beside`,
    /// `in_sight` and `follow_line`.
    rules: Vec<([f64; 2], [bool; 3])>,
    /// The layout and the overlap of an editor's hexagons.
    hexagons: Option<(Lattice, f64)>,
}

impl Additions {
    pub(super) fn of(world: &World) -> Additions {
        let step = |rule: StepRule| (rule.from.into(), rule.to.into(), rule.is_blocked, rule.cost);
        let routes = world.routes.held.entries.values().map(|held| held.item.route.query());
        let searches = world.searches.entries.values().map(|held| held.item.search.query());
        let rules = routes
            .chain(searches)
            .map(Query::further_rules)
            .map(|one| ([one.turn_cost, one.max_cost], [one.beside, one.in_sight, one.follow_line]))
            .collect();
        let hexagons = world.level.frame.scale.hexagons.map(|it| (it.lattice, it.overlap));
        Additions { steps: world.grid().step_rules().map(step).collect(), rules, hexagons }
    }

    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        self.hexagons.map(|(lattice, overlap)| Hexagons { lattice, overlap })
    }

    pub(super) fn add_steps(&self, grid: &mut Grid) -> Result<()> {
        let rule = |&(from, to, is_blocked, cost): &(Point, Point, bool, f64)| StepRule {
            from: from.into(),
            to: to.into(),
            is_blocked,
            cost,
        };
        Ok(grid.set_step_rules(self.steps.iter().map(rule))?)
    }

    /// Gives each query that it is called with the next rules, if there are any.
    pub(super) fn rules(&self) -> impl FnMut(Query) -> Query {
        let mut rules = self.rules.iter();
        move |query| match rules.next() {
            Some(&([turn_cost, max_cost], [beside, in_sight, follow_line])) => query
                .turn_cost(turn_cost)
                .max_cost(max_cost)
                .beside(beside)
                .in_sight(in_sight)
                .follow_line(follow_line),
            None => query,
        }
    }
}
