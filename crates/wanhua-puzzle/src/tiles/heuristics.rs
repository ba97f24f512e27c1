//! Lower bounds on the moves that a board needs, without tables. None counts the blank.
//!
//! Each takes the board as the tile in each cell, so that a packed one need not be unpacked.

use super::Board;

#[derive(Clone)]
pub(super) struct Distances {
    width: usize,
    height: usize,
    /// For each tile, how far it is from home in each cell; 0 for the blank.
    steps: Vec<u8>,
    /// The column and the row of each tile's home; none for the blank.
    homes: Vec<[usize; 2]>,
}

impl Distances {
    pub fn to(goal: Board) -> Distances {
        let (cells, width) = (goal.cells(), goal.width());
        let (mut steps, mut homes) = (vec![0; cells], vec![[usize::MAX; 2]]);
        for home in goal.homes()[1..cells].iter().map(|&home| usize::from(home)) {
            steps.extend((0..cells).map(|cell| goal.distance(cell, home) as u8));
            homes.push([home % width, home / width]);
        }
        Distances { width, height: goal.height(), steps, homes }
    }

    fn each(&self, tile: impl Fn(usize) -> u8) -> impl Iterator<Item = i32> {
        let cells = self.homes.len();
        (0..cells).map(move |cell| self.steps[usize::from(tile(cell)) * cells + cell].into())
    }

    pub fn misplaced(&self, tile: impl Fn(usize) -> u8) -> i32 {
        self.each(tile).filter(|&steps| steps > 0).count() as i32
    }

    pub fn manhattan(&self, tile: impl Fn(usize) -> u8) -> i32 {
        self.each(tile).sum()
    }

    /// Of the tiles that are in their home row or column, those that stay in it keep their order.
    /// Each of the others leaves it and comes back, which is two moves more.
    pub fn linear_conflict(&self, tile: impl Fn(usize) -> u8) -> i32 {
        let home = |x, y| self.homes[usize::from(tile(y * self.width + x))];
        let in_row = |row| {
            let homes = (0..self.width).map(|x| home(x, row));
            out_of_order(homes.filter(|&[_, y]| y == row).map(|[x, _]| x))
        };
        let in_column = |column| {
            let homes = (0..self.height).map(|y| home(column, y));
            out_of_order(homes.filter(|&[x, _]| x == column).map(|[_, y]| y))
        };
        let leavers = (0..self.height).map(in_row).chain((0..self.width).map(in_column));
        self.manhattan(&tile) + 2 * leavers.sum::<i32>()
    }
}

/// How many of these places, all below 128, are left out of a longest rising subsequence.
fn out_of_order(places: impl Iterator<Item = usize>) -> i32 {
    // A bit for the least end of a rising subsequence of each length.
    let (mut ends, mut count) = (0_u128, 0);
    for place in places {
        let greater = ends & u128::MAX << place;
        ends ^= greater & greater.wrapping_neg() | 1 << place;
        count += i32::from(greater != 0);
    }
    count
}
