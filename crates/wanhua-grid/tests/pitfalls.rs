//! Small maps on which pathfinding libraries are known to go wrong, and input that must be refused.

use std::f64::consts::SQRT_2;

use wanhua_grid::{Algorithm, Cell, Grid, GridError, Moves, Navigator, Path, Query, Repair, Unit};
use wanhua_search::{Status, Strategy};

use crate::common::Oracle;

fn drawn(rows: &str, moves: Moves) -> Navigator {
    let mut navigator = Navigator::new(Oracle::drawn(rows, moves).grid());
    navigator.prepare();
    navigator
}

fn open(width: usize, height: usize, moves: Moves) -> Navigator {
    drawn(&vec![".".repeat(width); height].join("/"), moves)
}

/// The answers of every exact algorithm that takes the query, which must agree on this cost.
fn exact(navigator: &Navigator, query: &Query, cost: f64) -> Vec<Path> {
    let strategies = [Strategy::Astar, Strategy::Dijkstra, Strategy::Idastar].map(Algorithm::from);
    let algorithms =
        [Algorithm::Auto, Algorithm::Jps, Algorithm::Navigator].into_iter().chain(strategies);
    let answers = algorithms.map(|algorithm| navigator.find(&query.clone().algorithm(algorithm)));
    let paths: Vec<Path> = answers
        .filter(|answer| !matches!(answer, Err(GridError::Combination { .. })))
        .map(Result::unwrap)
        .collect();
    assert!(
        paths.len() >= 4 && paths.iter().all(|path| (path.cost.unwrap() - cost).abs() < 1e-8),
        "{paths:?}"
    );
    paths
}

fn cells<const N: usize>(cells: [(i32, i32); N]) -> [Cell; N] {
    cells.map(Cell::from)
}

const SQUARE_MOVES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCut, Moves::EightSqueeze];

#[test]
fn diagonals_are_neither_overestimated_nor_missed() {
    let squeezed = |rows| drawn(rows, Moves::EightSqueeze);
    exact(&squeezed("S#../.#../...G"), &Query::new((0, 0), (3, 2)), 3.0 + SQRT_2);
    exact(&squeezed("S.../.#../...G"), &Query::new((0, 0), (3, 2)), 1.0 + 2.0 * SQRT_2);
    exact(&squeezed("..##/..##/##../##.."), &Query::new((0, 0), (3, 3)), 3.0 * SQRT_2);
}

#[test]
fn an_open_line_has_two_waypoints_and_no_move_has_one() {
    let navigator = open(10, 10, Moves::Eight);
    for path in exact(&navigator, &Query::new((0, 0), (7, 0)), 7.0) {
        assert_eq!(path.waypoints, cells([(0, 0), (7, 0)]));
    }
    for algorithm in Algorithm::all(5, 2.0) {
        let path = navigator.find(&Query::new((4, 4), (4, 4)).algorithm(algorithm)).unwrap();
        assert_eq!((path.cost, path.waypoints), (Some(0.0), vec![Cell::new(4, 4)]));
    }
}

#[test]
fn the_same_query_gives_the_same_path() {
    let (navigator, query) = (open(3, 3, Moves::Four), Query::new((0, 0), (2, 2)));
    let paths = exact(&navigator, &query, 4.0);
    assert_eq!(paths[0].waypoints, cells([(0, 0), (0, 2), (2, 2)]));
    assert_eq!(exact(&navigator, &query, 4.0), paths);
}

#[test]
fn the_heuristic_knows_of_weights_and_portals() {
    let mut weighted = open(4, 2, Moves::Four);
    weighted.set_costs([((1, 0), 2.0)]).unwrap();
    exact(&weighted, &Query::new((0, 0), (3, 0)), 4.0);
    weighted.set_costs((0..4).map(|x| ((x, 1), 0.25))).unwrap();
    exact(&weighted, &Query::new((0, 0), (3, 0)), 2.0);

    let mut wrapped = open(5, 5, Moves::Four);
    (0..5).for_each(|y| wrapped.link((4, y), (0, y), 1.0).unwrap());
    assert!(
        exact(&wrapped, &Query::new((3, 2), (0, 0)), 4.0).iter().all(|path| path.links.len() == 1)
    );
}

#[test]
fn a_partial_path_ends_on_the_nearest_and_then_the_cheapest_cell() {
    for path in exact(&drawn("S.#", Moves::Eight), &Query::new((0, 0), (2, 0)).partial(true), 1.0) {
        assert_eq!((path.status, path.waypoints.last()), (Status::Partial, Some(&Cell::new(1, 0))));
    }
    let sealed = drawn("......./.#####./.##G##./.#####./.#####./#######", Moves::Four);
    exact(&sealed, &Query::new((6, 4), (3, 2)).partial(true), 7.0);
    let ring = drawn("...../.###./.#G#./.###./.....", Moves::Four);
    exact(&ring, &Query::new((4, 3), (2, 2)).partial(true), 1.0);
}

#[test]
fn a_unit_does_not_block_itself() {
    let unit = Unit::new().avoid([(0, 0), (2, 0)]);
    exact(&open(3, 1, Moves::Eight), &Query::new((0, 0), (2, 0)).unit(unit), 2.0);
}

#[test]
fn lines_keep_to_the_rule_both_ways() {
    let (navigator, query) = (drawn("#S/G.", Moves::Eight), Query::new((1, 0), (0, 1)));
    let line = navigator.smooth(&query, &navigator.find(&query).unwrap()).unwrap();
    assert_eq!(line, cells([(1, 0), (1, 1), (0, 1)]));

    let sees =
        |rows, moves, from, to| drawn(rows, moves).line_of_sight(from, to, &Unit::new()).unwrap();
    assert!(
        !sees("S#./..G", Moves::Eight, (0, 0), (2, 1))
            && !sees("S#./..G", Moves::Eight, (2, 1), (0, 0))
    );
    assert_eq!(
        SQUARE_MOVES.map(|moves| sees("S#/.G", moves, (0, 0), (1, 1))),
        [false, false, true, true]
    );
    assert_eq!(
        SQUARE_MOVES.map(|moves| sees("S#/#G", moves, (0, 0), (1, 1))),
        [false, false, false, true]
    );
}

#[test]
fn a_split_costs_only_its_smaller_side() {
    let mut grid = Grid::new(1000, 1000, Moves::Eight).unwrap();
    grid.set_repair_steps(Some(100));
    assert_eq!(grid.block((0..=20).flat_map(|along| [(along, 20), (20, along)])), Ok(Repair::Done));
    let path = Navigator::new(grid).path((900, 900), (5, 5)).unwrap();
    assert_eq!((path.status, path.counts.expanded), (Status::Unreachable, 0));
}

#[test]
fn a_bad_batch_is_refused_whole() {
    let mut navigator = open(3, 3, Moves::Eight);
    let outside = GridError::Outside { cell: Cell::new(3, 0), width: 3, height: 3 };
    assert_eq!(navigator.block([(1, 1), (3, 0)]), Err(outside.clone()));
    assert_eq!(navigator.set_costs([((1, 1), 5.0), ((3, 0), 5.0)]), Err(outside.clone()));
    assert_eq!(navigator.path((0, 0), (3, 0)), Err(outside));
    for cost in [0.0, -1.0, 1e7, f64::NAN, f64::INFINITY] {
        assert!(matches!(
            navigator.set_costs([((1, 1), 5.0), ((0, 0), cost)]),
            Err(GridError::Cost(_))
        ));
        assert!(matches!(navigator.link((0, 0), (2, 2), cost), Err(GridError::Cost(_))));
    }
    exact(&navigator, &Query::new((0, 0), (2, 2)), 2.0 * SQRT_2);
}

#[test]
fn bad_sizes_and_options_are_named() {
    for (width, height) in [(0, 5), (16_385, 1), (usize::MAX, usize::MAX)] {
        assert_eq!(
            Grid::new(width, height, Moves::Eight).err(),
            Some(GridError::Size { width, height })
        );
    }
    let (navigator, query) = (open(3, 3, Moves::Eight), Query::new((0, 0), (1, 1)));
    let refusal = |query: Query| navigator.find(&query).unwrap_err().to_string();
    assert!(refusal(query.clone().unit(Unit::new().size(0))).starts_with("a size of 0"));
    assert!(
        refusal(query.clone().unit(Unit::new().diagonal(f64::NAN)))
            .starts_with("a diagonal of NaN")
    );
    assert!(refusal(query.clone().within(-1.0)).starts_with("`within` is -1"));
    assert!(
        refusal(Query::nearest((0, 0), Vec::<Cell>::new()))
            .starts_with("the list of goals is empty")
    );
    let big = query.clone().unit(Unit::new().size(2)).algorithm(Algorithm::Navigator);
    assert!(refusal(big).starts_with("the navigator has no index for this unit"));
    let priced = query.unit(Unit::new().price(0, 2.0)).algorithm(Algorithm::Jps);
    assert_eq!(refusal(priced), "`jps` does not combine with prices; use `auto`");
}

#[test]
fn a_total_that_overflows_is_an_error() {
    let mut navigator = Navigator::new(
        Grid::from_fn(16_384, 3, Moves::Four, |cell| cell.y != 1 || cell.x == 16_383).unwrap(),
    );
    navigator.set_costs(navigator.grid().cells().map(|cell| (cell, 1e6))).unwrap();
    assert_eq!(navigator.distance((0, 0), (5000, 0)), Ok(Some(5e9)));
    assert_eq!(navigator.distance((0, 0), (0, 2)), Err(GridError::Overflow));
    assert_eq!(navigator.field([((0, 0), 0.0)], &Unit::new()), Err(GridError::Overflow));
}

#[test]
fn the_longest_sides_work_both_ways_round() {
    for is_tall in [false, true] {
        let turned = |along, across| {
            if is_tall { Cell::new(across, along) } else { Cell::new(along, across) }
        };
        let Cell { x: width, y: height } = turned(16_384, 2);
        let mut navigator = open(width as usize, height as usize, Moves::Four);
        navigator.block([turned(9000, 0)]).unwrap();
        for algorithm in [Algorithm::Navigator, Algorithm::Jps, Strategy::Astar.into()] {
            let query = Query::new(turned(0, 0), turned(16_383, 0)).algorithm(algorithm);
            assert_eq!(navigator.find(&query).unwrap().cost, Some(16_385.0));
        }
    }
}

#[test]
fn a_click_on_a_nearby_wall_floods_nothing() {
    let mut navigator = open(300, 300, Moves::Eight);
    navigator.block([(9, 9)]).unwrap();
    for unit in [Unit::new().size(2), Unit::new().avoid([(200, 200)])] {
        let path = navigator.find(&Query::new((0, 0), (9, 9)).partial(true).unit(unit)).unwrap();
        assert!(path.status == Status::Partial && path.counts.expanded < 100, "{path:?}");
    }
}
