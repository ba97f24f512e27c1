//! Rules on steps in files.

use wanhua_formats::{Format, Loss, Map, ReadOptions, Rule, apply_options, write};
use wanhua_grid::{Cell, Grid, GridError, Moves, Navigator, StepEdit};

use crate::common::{assert_refused, picture, plain, read, resaved, rules};

const MAZE: &str = "\
+---+---+---+
| S |     G |
+   +   +---+
|     ~     |
+---+---+---+
";

fn thin() -> ReadOptions {
    ReadOptions { thin_walls: true, ..rules([Rule::cost("~", 3.0)]) }
}

#[test]
fn a_drawing_has_thin_walls_on_request() {
    for bytes in resaved(MAZE) {
        let map = read("a.txt", bytes, &thin()).unwrap();
        let steps = map.grid.step_rules().map(|it| format!("{}>{}", it.from, it.to));
        assert_eq!(Vec::from_iter(steps), ["0,0>1,0", "1,0>0,0", "2,0>2,1", "2,1>2,0"]);
        assert_eq!(Navigator::new(map.grid.clone()).distance((0, 0), (2, 0)), Ok(Some(6.0)));
        assert_eq!(Format::Text.losses(&map), [Loss::Terrain, Loss::Steps]);
        assert_eq!(picture(Ok(map)), "S.G/...");
    }
    assert_eq!(plain("a.txt", MAZE.replace('~', " ")).unwrap().grid.width(), 7);
    let gaps = "+   +---+\n| ~     |\n+---+   +\n|        \n+---+---+\n";
    assert_eq!(picture(read("a.txt", gaps, &thin())), "S./.G");
}

#[test]
fn what_thin_walls_would_lose_is_refused() {
    for (right, wrong) in [("|     G |", "|   G   |"), ("| S |    ", "| S |   ~")] {
        assert_refused(read("a", MAZE.replace(right, wrong), &thin()), &["line 2", "between"]);
    }
    for file in ["S~#\n..G\n", "type octile\nheight 1\nwidth 1\nmap\n.\n"] {
        assert_refused(read("a", file, &thin()), &["--thin-walls is for"]);
    }
    let grid = Grid::new(2, 2, Moves::Four).unwrap();
    assert_refused(apply_options(grid.into(), &thin()), &["--thin-walls is for"]);
    let hexagons = ReadOptions { moves: Moves::HexOddR, ..thin() };
    assert_refused(read("a", MAZE, &hexagons), &["--thin-walls", "hex-odd-r"]);
}

#[test]
fn a_step_that_would_cross_no_side_is_refused() {
    let mut map = Map::from(Grid::new(2, 2, Moves::HexOddR).unwrap());
    map.grid.edit_steps([((1, 0), (0, 1), StepEdit::Block)]).unwrap();
    map.frame.origin = Cell::new(10, 20);
    let file = String::from_utf8(write(&map, Format::Wanhua)).unwrap();
    let step = r#"{"from": [1, 0], "to": [0, 1], "blocked": true}"#;
    for (right, wrong, words) in [
        ("hex-odd-r", "8", "1,0 and 0,1 share no side"),
        ("[0, 1], \"blocked", "[0, 2], \"blocked", "outside"),
        ("\"blocked\": true", "\"cost\": -1", "cost"),
        ("blocked", "closed", "unknown field `closed`"),
        (step, &format!("{step}, {step}"), "twice"),
    ] {
        assert_refused(plain("", file.replace(right, wrong)), &["line 8: ", words]);
    }
    let (from, to) = (Cell::new(11, 20), Cell::new(10, 21));
    assert_eq!(map.with_moves(Moves::Eight).unwrap_err(), GridError::NoSide { from, to });
}
