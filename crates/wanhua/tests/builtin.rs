//! The built-in maps are what the manual says they are.

use wanhua::builtin::{self, huanghua};
use wanhua::{Cell, Moves, Navigator};

#[test]
fn every_name_gives_a_map() {
    assert!(builtin::NAMES.iter().all(|name| builtin::map(&name.to_uppercase()).is_some()));
    assert!(builtin::map("versailles").is_none());
}

#[test]
fn the_gates_are_equally_far_from_the_pavilion_with_four_moves() {
    let map = huanghua();
    let navigator = Navigator::new(map.grid.clone().with_moves(Moves::Four));
    let place = |name| map.only_cell(name).unwrap();
    let gates = ["north", "east", "south", "west"].map(place);
    assert_eq!([gates[0].y, gates[1].x, gates[2].y, gates[3].x], [0, 58, 88, 0]);
    for gate in gates {
        assert_eq!(navigator.distance(gate, place("pavilion")), Ok(Some(204.0)), "{gate}");
    }
    assert_eq!((map.start, &map.goals[..]), (Some(gates[0]), &[Cell::new(29, 44)][..]));
}

#[test]
fn huanghua_is_all_one_region() {
    let grid = huanghua().grid.with_moves(Moves::Four);
    assert_eq!((grid.width(), grid.height()), (59, 89));
    let navigator = Navigator::new(grid.clone());
    for cell in grid.cells() {
        assert_eq!(navigator.is_reachable(cell, (29, 44)), Ok(grid.is_free(cell)), "{cell}");
    }
}
