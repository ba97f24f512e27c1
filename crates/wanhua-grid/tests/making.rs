//! Grids from arrays hold what their arrays say.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_grid::{Cell, Grid, GridError, Moves, Navigator, Query, Unit};

#[test]
fn an_array_of_any_size_gives_the_grid_that_edits_would() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let (width, height) = (random.random_range(1..40), random.random_range(1..40));
        let choices = [0.0_f32, f32::INFINITY, 1.0, 1.0, 1.0, 1.0, 0.25, 7.0];
        let kinds = random.random_range(3..=choices.len());
        let costs: Vec<f32> =
            (0..width * height).map(|_| choices[random.random_range(0..kinds)]).collect();
        let free: Vec<u8> = costs.iter().map(|cost| u8::from(cost.is_normal())).collect();

        let mut edited = Navigator::new(Grid::new(width, height, Moves::Eight).unwrap());
        let cells: Vec<Cell> = edited.grid().cells().collect();
        edited.edit(cells.iter().zip(&free).map(|(cell, &free)| (cell, free == 1))).unwrap();
        let mut agree = |made: Grid, edited: &Navigator| {
            assert_eq!(made.free_count(), edited.grid().free_count());
            assert_eq!(made.has_costs(), edited.grid().has_costs());
            let (fresh, made) = (Navigator::new(made.clone()), Navigator::new(made));
            for _ in 0..10 {
                let [from, to] = [(); 2].map(|()| cells[random.random_range(0..cells.len())]);
                assert_eq!(fresh.clone().path(from, to), edited.path(from, to));
                assert_eq!(made.path(from, to), edited.path(from, to));
            }
        };
        agree(Grid::from_free(width, height, Moves::Eight, &free).unwrap(), &edited);
        let priced = cells.iter().zip(&costs).filter(|(_, cost)| cost.is_normal());
        edited.set_costs(priced.map(|(cell, &cost)| (cell, cost.into()))).unwrap();
        agree(Grid::from_costs(width, height, Moves::Eight, &costs).unwrap(), &edited);
    }
}

#[test]
fn a_bad_array_is_refused_at_its_first_bad_cell() {
    let cell = Cell::new(0, 1);
    let free = Grid::from_free(2, 2, Moves::Four, &[1, 0, 2, 3]);
    assert_eq!(free.unwrap_err(), GridError::NotZeroOrOne { cell, value: 2.0 });
    for cost in [-1.0, 1e-9, 1e7, f64::NEG_INFINITY, f64::NAN] {
        let error = Grid::from_costs(2, 2, Moves::Four, &[1.0, 0.0, cost, cost]).unwrap_err();
        assert!(matches!(error, GridError::CellCost { cell: at, .. } if at == cell), "{cost}");
    }
    let short = Grid::from_free(2, 2, Moves::Four, &[1; 3]);
    assert_eq!(short.unwrap_err(), GridError::Length { width: 2, height: 2, length: 3 });
}

#[test]
fn kinds_may_be_set_all_at_once() {
    let mut grid = Grid::new(3, 1, Moves::Four).unwrap();
    assert!(grid.set_all_kinds(&[0, 1]).is_err());
    grid.set_all_kinds(&[0, 1, 2]).unwrap();
    let (map, unit) = (Navigator::new(grid), Unit::new().price(1, 5.0).price(2, f64::INFINITY));
    assert_eq!(map.can_stand((1, 0), &unit), Ok(true));
    assert_eq!(map.can_stand((2, 0), &unit), Ok(false));
    assert_eq!(map.find(&Query::new((0, 0), (1, 0)).unit(unit)).unwrap().cost, Some(5.0));
}
