//! What the user says about a file that the file leaves open.

use wanhua_grid::Moves;

/// How to read a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// The movement rule of the grid.
    pub moves: Moves,
}
