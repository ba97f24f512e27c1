//! Hexagons and rules on steps are drawn where they lie.

use wanhua::draw::{Picture, Screen};
use wanhua::{Grid, Moves, Navigator, Query, StepEdit};

fn drawn(grid: Grid, to: (i32, i32), columns: usize) -> String {
    let (navigator, query) = (Navigator::new(grid), Query::new((0, 0), to));
    let path = navigator.find(&query).unwrap();
    Screen { columns, rows: 24, colour: false }.draw(navigator.grid(), &query, &path)
}

fn with_rules(moves: Moves) -> Grid {
    let mut grid = Grid::new(3, 2, moves).unwrap();
    let blocked = [((0, 0), (1, 0)), ((1, 0), (0, 0)), ((1, 1), (0, 1))];
    grid.edit_steps(blocked.map(|(from, to)| (from, to, StepEdit::Block))).unwrap();
    grid.edit_steps([((2, 0), (2, 1), StepEdit::Cost(2.0))]).unwrap();
    grid
}

#[test]
fn a_terminal_shifts_rows_and_columns() {
    for (moves, drawing) in [
        (Moves::HexOddR, "S • G\n · ██·\n"),
        (Moves::HexEvenR, " S • G\n· ██·\n"),
        (Moves::HexOddQ, " S     G\n    •\n ·     ·\n   ███\n   ███\n"),
        (Moves::HexEvenQ, "    •\n S     G\n   ███\n · ███ ·\n"),
    ] {
        let grid = Grid::from_fn(3, 2, moves, |cell| (cell.x, cell.y) != (1, 1)).unwrap();
        assert_eq!(drawn(grid, (2, 0), 80), drawing, "{moves}");
    }
}

#[test]
fn a_terminal_marks_sides_or_says_that_it_cannot() {
    let marked = "    +\n  S | ·   ·\n    +     ≈\n  • → •   G\n";
    assert_eq!(drawn(with_rules(Moves::Four), (2, 1), 80), marked);
    for moves in Moves::ALL {
        let mut grid = Grid::new(40, 2, moves).unwrap();
        grid.set_step_rules(with_rules(moves).step_rules()).unwrap();
        assert!(drawn(grid.clone(), (2, 1), 60).contains("No room to draw the rules on steps"));
        for columns in 1..260 {
            let drawing = drawn(grid.clone(), (2, 1), columns);
            assert!(drawing.lines().all(|line| line.chars().count() <= columns), "{drawing}");
        }
    }
}

#[test]
fn a_picture_has_each_cell_and_side_in_its_place() {
    const WALL: [u8; 3] = [0xa5, 0xa2, 0x9e];
    const THIN_WALL: [u8; 3] = [0x2b, 0x2d, 0x33];
    for moves in Moves::ALL {
        let mut grid = with_rules(moves);
        grid.block([(1, 1)]).unwrap();
        let mut picture = Picture::new(&grid, 1);
        picture.add_map("", "");
        let decoder = png::Decoder::new(std::io::Cursor::new(picture.png()));
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;

        let (lattice, tall) = (moves.lattice(), 64.0 / 3_f64.sqrt());
        let size = match lattice.is_hexagonal() {
            true if lattice.shifts_columns() => [tall, 32.0],
            true => [32.0, tall],
            false => [32.0; 2],
        };
        // The map begins under its heading, at 24,72.
        let between = |one, other| {
            let [[x, y], [to_x, to_y]] = [one, other].map(|cell| lattice.to_pixel(cell, size));
            let (x, y) = (24 + x.midpoint(to_x) as usize, 72 + y.midpoint(to_y) as usize);
            pixels[4 * (y * width + x)..][..3].to_vec()
        };
        assert_eq!(between((1, 1), (1, 1)), WALL, "{moves}");
        assert_eq!(between((0, 0), (1, 0)), THIN_WALL, "{moves}");
        assert_ne!(between((1, 0), (2, 0)), THIN_WALL, "{moves}");
        assert_eq!(picture.svg().matches("zM").count() > 0, lattice.is_hexagonal());
    }
}
