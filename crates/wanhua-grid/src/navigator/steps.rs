//! Rules on steps, as users see them: thin walls, one-way steps and added costs.

use super::making::check_length;
use crate::map::costs::check_cost;
use crate::map::length;
use crate::map::steps::StepState;
use crate::{Cell, Grid, GridError, Moves, Navigator};

/// What a map says of the step from one cell to another that shares a side with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepRule {
    /// The cell that it leaves.
    pub from: Cell,
    /// The cell that it enters.
    pub to: Cell,
    /// Whether it is forbidden.
    pub is_blocked: bool,
    /// What is added to its cost. A step keeps this while it is blocked.
    pub cost: f64,
}

/// A change to some steps. See [`Grid::edit_steps`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepEdit {
    /// Forbids them. A thin wall is both directions.
    Block,
    /// Allows them again.
    Open,
    /// Makes them cost so much more, from 0.001 to 10⁶, as for a river. 0 clears it.
    Cost(f64),
}

impl StepEdit {
    fn apply(self, state: &mut StepState) -> Result<(), GridError> {
        match self {
            StepEdit::Block | StepEdit::Open => state.is_blocked = self == StepEdit::Block,
            StepEdit::Cost(0.0) => state.added = 0,
            StepEdit::Cost(cost) => {
                state.added = length::of_cost(check_cost(cost).or(Err(GridError::StepCost(cost)))?)
            }
        }
        Ok(())
    }
}

impl Grid {
    /// Changes steps, each from a cell to one that shares a side with it, in order. If any is refused,
    /// nothing changes.
    ///
    /// ```
    /// use wanhua_grid::{Grid, Moves, Navigator, StepEdit};
    ///
    /// let mut grid = Grid::new(2, 2, Moves::Four)?;
    /// grid.edit_steps([((0, 0), (1, 0), StepEdit::Block)])?;
    /// let navigator = Navigator::new(grid);
    /// assert_eq!(navigator.distance((0, 0), (1, 0))?, Some(3.0));
    /// assert_eq!(navigator.distance((1, 0), (0, 0))?, Some(1.0));
    /// # Ok::<(), wanhua_grid::GridError>(())
    /// ```
    pub fn edit_steps(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>, StepEdit)>,
    ) -> Result<(), GridError> {
        self.apply(|map| map.set_steps(edits, StepEdit::apply)).map(drop)
    }

    /// Gives steps the rules that [`Grid::step_rules`] has told of.
    pub fn set_step_rules(
        &mut self,
        rules: impl IntoIterator<Item = StepRule>,
    ) -> Result<(), GridError> {
        self.edit_steps(rules.into_iter().flat_map(|StepRule { from, to, is_blocked, cost }| {
            [if is_blocked { StepEdit::Block } else { StepEdit::Open }, StepEdit::Cost(cost)]
                .map(|edit| (from, to, edit))
        }))
    }

    /// Whether any step is blocked, or has an added cost.
    pub fn has_step_rules(&self) -> bool {
        !self.map.steps.is_empty()
    }

    /// Every step that is blocked or has an added cost, in the reading order of their starts.
    pub fn step_rules(&self) -> impl Iterator<Item = StepRule> {
        self.map.steps.all(&self.map.walls, self.lattice()).map(
            |(from, side, StepState { is_blocked, added })| StepRule {
                from,
                to: from.moved(side, 1),
                is_blocked,
                cost: length::to_given_cost(added),
            },
        )
    }

    /// The steps that rise by more than `climb` or fall by more than `drop`, given the height of every
    /// cell in reading order. Block them to make cliffs.
    pub fn steep_steps(
        &self,
        heights: &[f64],
        climb: f64,
        drop: f64,
    ) -> Result<Vec<(Cell, Cell)>, GridError> {
        check_length(self.width(), self.height(), heights.len())?;
        let walls = &self.map.walls;
        if let Some(index) = heights.iter().position(|height| !height.is_finite()) {
            return Err(GridError::Height(walls.cell(index)));
        }
        for (what, value) in [("`climb`", climb), ("`drop`", drop)] {
            GridError::check_not_negative(what, value)?;
        }
        let steps =
            self.cells().flat_map(|from| self.lattice().neighbours(from).map(move |to| (from, to)));
        let is_steep = |&(from, to): &(Cell, Cell)| {
            walls.contains(to)
                && !(-drop - length::SLACK..=climb + length::SLACK)
                    .contains(&(heights[walls.index(to)] - heights[walls.index(from)]))
        };
        Ok(steps.filter(is_steep).collect())
    }

    /// Refuses a movement rule under which a step that has a rule would cross no side.
    pub fn check_moves(&self, moves: Moves) -> Result<(), GridError> {
        let lost = self
            .step_rules()
            .find(|rule| moves.lattice().side_between(rule.from, rule.to).is_none());
        lost.map_or(Ok(()), |StepRule { from, to, .. }| Err(GridError::NoSide { from, to }))
    }
}

impl Navigator {
    /// See [`Grid::edit_steps`].
    pub fn edit_steps(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>, StepEdit)>,
    ) -> Result<(), GridError> {
        let changes = self.grid.apply(|map| map.set_steps(edits, StepEdit::apply))?;
        self.follow(&changes);
        Ok(())
    }
}
