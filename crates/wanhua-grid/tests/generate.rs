//! Generated maps have the shape that their kind promises, at any size.

use std::collections::HashSet;

use wanhua_grid::generate::{Layout, LayoutOptions, Recipe, RecipeError, far_ends};
use wanhua_grid::{Cell, Grid, Moves};

const LAYOUTS: [Layout; 5] = [
    Layout::Perfect,
    Layout::Braided { loops: 1.0 },
    Layout::Rooms { side: 7 },
    Layout::Caves { density: 0.45 },
    Layout::Noise { density: 0.3 },
];

fn make(layout: Layout, width: usize, height: usize, seed: u64) -> Grid {
    Recipe { layout, width, height, seed }.generate(Moves::Four).unwrap()
}

fn at_many_sizes(layout: Layout) -> impl Iterator<Item = Grid> {
    let sides = [1, 2, 3, 4, 5, 8, 21, 64, 67];
    sides.into_iter().flat_map(move |width| sides.map(|height| make(layout, width, height, 3)))
}

fn free(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| grid.is_free(cell))
}

fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    grid.lattice().neighbours(cell).filter(|&cell| grid.is_free(cell))
}

fn region(grid: &Grid, start: Cell) -> HashSet<Cell> {
    let (mut seen, mut stack) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = stack.pop() {
        stack.extend(neighbours(grid, cell).filter(|&next| seen.insert(next)));
    }
    seen
}

#[test]
fn mazes_and_rooms_are_connected() {
    for layout in [LAYOUTS[0], LAYOUTS[1], LAYOUTS[2], Layout::Rooms { side: 1 }] {
        for grid in at_many_sizes(layout) {
            let reached = region(&grid, free(&grid).next().unwrap());
            assert_eq!(reached.len(), grid.free_count(), "{layout:?} {grid:?}");
        }
    }
}

#[test]
fn a_perfect_maze_is_a_tree_that_fills_the_map() {
    for grid in at_many_sizes(Layout::Perfect) {
        let ends_of_edges: usize = free(&grid).map(|cell| neighbours(&grid, cell).count()).sum();
        assert_eq!(ends_of_edges / 2, grid.free_count() - 1, "{grid:?}");
        let junctions = ((grid.width() - 1) / 2).max(1) * ((grid.height() - 1) / 2).max(1);
        assert_eq!(grid.free_count(), 2 * junctions - 1, "{grid:?}");
    }
}

#[test]
fn a_fully_braided_maze_has_no_dead_end() {
    let grid = make(Layout::Braided { loops: 1.0 }, 60, 41, 1);
    assert!(free(&grid).all(|cell| neighbours(&grid, cell).count() >= 2));
}

#[test]
fn caves_are_noise_after_five_majority_votes() {
    for width in [5, 64, 131] {
        let mut expected = make(Layout::Noise { density: 0.45 }, width, 30, 9);
        for _ in 0..5 {
            let votes = |Cell { x, y }| {
                (0..9).filter(|n| expected.is_free((x + n % 3 - 1, y + n / 3 - 1))).count()
            };
            expected = Grid::from_fn(width, 30, Moves::Four, |cell| votes(cell) >= 5).unwrap();
        }
        let inside =
            |cell: &Cell| (1..width as i32 - 1).contains(&cell.x) && (1..29).contains(&cell.y);
        let caves = make(Layout::Caves { density: 0.45 }, width, 30, 9);
        assert!(free(&caves).eq(free(&expected).filter(inside)));
    }
}

#[test]
fn the_far_ends_span_one_region() {
    for grid in LAYOUTS.into_iter().flat_map(at_many_sizes) {
        match far_ends(&grid) {
            Some((start, goal)) => assert!(region(&grid, start).contains(&goal), "{grid:?}"),
            None => assert_eq!(grid.free_count(), 0),
        }
    }
    assert_eq!(far_ends(&make(Layout::Perfect, 9, 8, 0)), Some(((1, 1).into(), (7, 5).into())));
}

/// Users keep seeds in place of maps, so a change here breaks their levels.
#[test]
fn a_seed_always_gives_the_same_map() {
    let digest = |layout, seed| {
        let mix = |sum: u32, cell: Cell| sum.wrapping_mul(31) ^ (cell.y * 64 + cell.x) as u32;
        free(&make(layout, 40, 31, seed)).fold(0, mix)
    };
    assert_eq!(
        LAYOUTS.map(|layout| digest(layout, 1)),
        [4276761627, 2958169137, 1323707685, 1397374507, 3986766845]
    );
    assert!(LAYOUTS.into_iter().all(|layout| digest(layout, 1) != digest(layout, 2)));
}

#[test]
fn unsound_recipes_are_refused() {
    let error = |layout, width| {
        Recipe { layout, width, height: 9, seed: 0 }.generate(Moves::Four).unwrap_err()
    };
    assert!(matches!(error(Layout::Perfect, 0), RecipeError::Grid(_)));
    assert!(matches!(error(Layout::Perfect, usize::MAX), RecipeError::Grid(_)));
    assert!(matches!(error(Layout::Noise { density: f64::NAN }, 9), RecipeError::Share(..)));
    assert!(matches!(error(Layout::Braided { loops: 40.0 }, 9), RecipeError::Share(..)));
    assert_eq!(error(Layout::Rooms { side: 0 }, 9), RecipeError::NoRoom);
}

#[test]
fn a_kind_takes_only_its_own_options() {
    let plain = LayoutOptions::default();
    assert!(Layout::NAMES.iter().all(|kind| Layout::named(kind, plain).is_ok()));
    assert_eq!(Layout::named("hedge", plain), Err(RecipeError::UnknownKind("hedge".into())));
    let small = LayoutOptions { room: Some(3), ..plain };
    assert_eq!(Layout::named("Rooms", small), Ok(Layout::Rooms { side: 3 }));
    let refusal = RecipeError::Combination { option: "room", kind: "caves".into() };
    assert_eq!(Layout::named("caves", small), Err(refusal));
}

#[test]
fn hexagons_keep_the_same_promises() {
    let sizes = [(1, 1), (1, 9), (2, 5), (8, 3), (5, 5), (21, 30), (67, 40)];
    for moves in Moves::ALL.into_iter().filter(|moves| moves.lattice().is_hexagonal()) {
        for ((width, height), seed) in sizes.into_iter().zip(0..) {
            let [perfect, braided, rooms] = [0, 1, 2].map(|kind| {
                Recipe { layout: LAYOUTS[kind], width, height, seed }.generate(moves).unwrap()
            });
            for grid in [&perfect, &braided, &rooms] {
                assert_eq!(region(grid, free(grid).next().unwrap()).len(), grid.free_count());
            }
            let exits =
                |grid| Vec::from_iter(free(grid).map(|cell| neighbours(grid, cell).count()));
            assert_eq!(exits(&perfect).iter().sum::<usize>(), 2 * (perfect.free_count() - 1));
            if width > 20 {
                assert!(3 * perfect.free_count() > width * height, "{perfect:?}");
                assert!(!exits(&braided).contains(&1), "{braided:?}");
            }
        }
    }
}
