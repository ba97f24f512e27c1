//! What can be wrong with a request.

use wanhua_grid::{Cell, GridError, Moves};

use crate::{Agents, MAX_CELLS};

/// A request that was refused. Nothing has changed. Agents are numbered from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum CrowdError {
    #[error(
        "a map of {width} × {height} cells is too large for a crowd; the most is {MAX_CELLS} cells"
    )]
    MapTooLarge { width: usize, height: usize },
    #[error("a crowd's agents do not take {0}; use routes")]
    Unserved(&'static str),
    #[error("the cells cannot change their shape under agents; clear the crowds first")]
    Reshaped,
    #[error(
        "a plan, its check and an evasion do not take {what}, as their agents are one cell each and cross one side or link a tick; {remedy}"
    )]
    NotForPlans { what: &'static str, remedy: &'static str },
    #[error("the {end} of agent {agent}, {cell}, is outside the map")]
    EndOutside { agent: usize, end: &'static str, cell: Cell },
    #[error("the {end} of agent {agent}, {cell}, is in a wall")]
    EndInWall { agent: usize, end: &'static str, cell: Cell },
    #[error(
        "agent {agent} cannot stand on its {end}, {cell}: it is too large for the place, or the ground is forbidden to it"
    )]
    NoFit { agent: usize, end: &'static str, cell: Cell },
    #[error(
        "a speed of {0} is out of range; give a finite number of 0.000000001 or more, such as 0.5 or 2"
    )]
    Speed(f64),
    #[error("a crowd cannot move by `{crowd}` on a map of `{map}`, whose cells have another shape")]
    Lattice { crowd: Moves, map: Moves },
    #[error(
        "a crowd's agents may have at most {} different sizes and prices at once",
        Agents::MAX_UNITS
    )]
    TooManyUnits,
    #[error(transparent)]
    Unit(#[from] GridError),
    #[error("agents {first} and {second} have the same {end}, {cell}; each needs its own")]
    SharedEnd { first: usize, second: usize, end: &'static str, cell: Cell },
    #[error("cell {cell} is outside the map")]
    Outside { cell: Cell },
    #[error("cell {cell} cannot be blocked, as agent {agent} stands there")]
    WallOnAgent { agent: usize, cell: Cell },
    #[error("there is no agent {agent}")]
    NoAgent { agent: usize },
    #[error("agent {agent} cannot step to {cell}, which is not a free cell next to it")]
    BadStep { agent: usize, cell: Cell },
    #[error(
        "agent {agent} cannot step to {cell}: the crowd's moves, its size, its prices or a rule on steps forbid it"
    )]
    BarredStep { agent: usize, cell: Cell },
    #[error("{agents} agents do not fit; the map has room for {room}")]
    TooMany { agents: usize, room: usize },
    #[error("patrol {patrol} has no cells; give it at least one")]
    EmptyPatrol { patrol: usize },
    #[error(
        "patrol {patrol} cannot come to {cell} at tick {tick}; each tick it must wait, step to a free cell next to it, or take a link"
    )]
    BadPatrol { patrol: usize, tick: usize, cell: Cell },
    #[error("no crowd has this state: {reason}")]
    BadState { reason: &'static str },
    #[error("agent {agent} cannot have this state: {reason}")]
    BadAgentState { agent: usize, reason: &'static str },
}

impl CrowdError {
    /// The same error, with its cell in other coordinates, such as a map's own.
    #[must_use]
    pub fn with_cell(mut self, convert: impl FnOnce(Cell) -> Cell) -> CrowdError {
        use CrowdError::*;
        match &mut self {
            EndOutside { cell, .. }
            | EndInWall { cell, .. }
            | NoFit { cell, .. }
            | SharedEnd { cell, .. }
            | Outside { cell }
            | WallOnAgent { cell, .. }
            | BarredStep { cell, .. }
            | BadStep { cell, .. }
            | BadPatrol { cell, .. } => *cell = convert(*cell),
            MapTooLarge { .. }
            | Unserved(_)
            | Reshaped
            | NotForPlans { .. }
            | Speed(_)
            | Lattice { .. }
            | TooManyUnits
            | Unit(_)
            | NoAgent { .. }
            | TooMany { .. }
            | EmptyPatrol { .. }
            | BadState { .. }
            | BadAgentState { .. } => {}
        }
        self
    }
}
