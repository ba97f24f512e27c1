//! Hexagonal maps of Tiled, and rules of hexagons in a map's own coordinates.

use wanhua_formats::{Format, Loss, Map, ReadOptions, Rule, write};
use wanhua_grid::{Cell, Moves, Navigator, StepEdit};

use crate::common::{assert_refused, damaged, plain, read, rules};

const LAYOUTS: [(&str, &str, Moves); 4] = [
    ("y", "odd", Moves::HexOddR),
    ("y", "even", Moves::HexEvenR),
    ("x", "odd", Moves::HexOddQ),
    ("x", "even", Moves::HexEvenQ),
];

/// A map of 6 × 6 tiles, as the editor would draw it.
#[derive(Clone, Copy, Debug)]
struct Drawn {
    layout: (&'static str, &'static str, Moves),
    /// The width, the height and the length of a side.
    tile: [i32; 3],
}

fn all() -> impl Iterator<Item = Drawn> {
    let tiles = [[14, 12, 6], [64, 32, 16], [32, 32, 0], [20, 20, 20], [29, 33, 15]];
    LAYOUTS.into_iter().flat_map(move |layout| tiles.map(|tile| Drawn { layout, tile }))
}

impl Drawn {
    fn tmx(self, more: &str, inside: &str) -> String {
        let ((axis, index, _), [width, height, side]) = (self.layout, self.tile);
        format!(
            r#"<map orientation="hexagonal" width="6" height="6" tilewidth="{width}" {more}
            tileheight="{height}" hexsidelength="{side}" staggeraxis="{axis}" staggerindex="{index}">
            <tileset firstgid="1" name="land"/>{inside}</map>"#
        )
    }

    /// The corners of a tile, clockwise, two of them twice.
    fn outline(self, Cell { x, y }: Cell) -> [[f64; 2]; 8] {
        let ((axis, index, _), [width, height, side]) = (self.layout, self.tile);
        let (side_x, side_y) = if axis == "x" { (side, 0) } else { (0, side) };
        let (a, b) = ((width - side_x) / 2, (height - side_y) / 2);
        let (c, d) = (a + side_x, b + side_y);
        let shifted = |line: i32| i32::from((line & 1 == 1) == (index == "odd"));
        let (left, top) = if axis == "x" {
            (x * c, (2 * y + shifted(x)) * d)
        } else {
            ((2 * x + shifted(y)) * c, y * d)
        };
        [(0, d), (0, b), (a, 0), (c, 0), (a + c, b), (a + c, d), (c, b + d), (a, b + d)]
            .map(|(x, y)| [left + x, top + y].map(f64::from))
    }

    fn middle(self, cell: impl Into<Cell>) -> [f64; 2] {
        let corners = self.outline(cell.into());
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 8.0)
    }

    fn holds(self, cell: Cell, [x, y]: [f64; 2]) -> bool {
        let corners = self.outline(cell);
        (0..8)
            .map(|at| (corners[at], corners[(at + 1) % 8]))
            .all(|(a, b)| a == b || (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) > 0.0)
    }

    fn object(self, more: &str, object: &str) -> Vec<Cell> {
        let file = self.tmx(more, &format!("<objectgroup>{object}</objectgroup>"));
        let map = read("a.tmx", file, &rules([Rule::wall("none")])).unwrap();
        map.objects[0].cells.iter().map(|cell| map.to_own(cell)).collect()
    }
}

fn distance(map: &Map, from: (i32, i32), to: (i32, i32)) -> Option<f64> {
    let [from, to] = [from, to].map(|end| map.to_grid(end).unwrap());
    Navigator::new(map.grid.clone()).distance(from, to).unwrap()
}

#[test]
fn the_file_gives_the_rule_and_no_other_is_taken() {
    let json = r#"{"orientation":"hexagonal","width":3,"height":3,"tilewidth":14,"tileheight":12,
        "hexsidelength":6,"staggeraxis":"x","staggerindex":"even","layers":[],"tilesets":[]}"#;
    assert_eq!(plain("a.json", json).unwrap().grid.moves(), Moves::HexEvenQ);
    for drawn in all() {
        let (file, own) = (drawn.tmx("", ""), drawn.layout.2);
        let map = plain("a.tmx", &file).unwrap();
        assert_eq!((map.grid.moves(), distance(&map, (0, 0), (2, 2))), (own, Some(3.0)));
        assert_eq!(Format::Text.losses(&map), [Loss::Hexagons(own)]);
        for file in [file.into_bytes(), write(&map, Format::Wanhua)] {
            for moves in Moves::ALL {
                let options = ReadOptions { moves, overrides_moves: true, ..rules([]) };
                match read("", &file, &options) {
                    again if moves == own => assert_eq!(again.unwrap().frame, map.frame),
                    again => assert_refused(again, &[&format!("--moves {moves} "), "hexagons"]),
                }
            }
        }
    }
    let file = all().next().unwrap().tmx("", "");
    assert_refused(plain("a", file.replace("\"odd\"", "\"third\"")), &["`third`"]);
    assert_refused(plain("a", file.replace("length=\"6", "length=\"13")), &["hexsidelength"]);
}

#[test]
fn each_pixel_belongs_to_the_hexagon_that_is_drawn_there() {
    for drawn in all() {
        let options = ReadOptions { pixels: true, ..rules([]) };
        let map = read("a.tmx", drawn.tmx("", ""), &options).unwrap();
        let (least, most) = map.frame.bounds(&map.grid);
        let corners = Vec::from_iter(map.grid.cells().flat_map(|cell| drawn.outline(cell)));
        let end = |axis: usize| corners.iter().map(|it| it[axis] as i32 - 1).max().unwrap();
        assert_eq!((least, most), (Cell::new(0, 0), Cell::new(end(0), end(1))), "{drawn:?}");
        for cell in map.grid.cells() {
            let middle = Cell::from(drawn.middle(cell).map(|it| it as i32));
            let own = map.to_own(cell);
            assert_eq!(own, middle, "{drawn:?}");
            for pixel in (0..66 * 36).map(|at| middle + (at % 66 - 33, at / 66 - 18)) {
                if drawn.holds(cell, [pixel.x, pixel.y].map(|it| f64::from(it) + 0.5)) {
                    assert_eq!(map.to_grid(pixel), Ok(cell), "{drawn:?} {pixel}");
                }
            }
        }
    }
}

#[test]
fn objects_cover_the_hexagons_under_them() {
    for drawn in all() {
        for (cell, more) in [((3, 3), ""), ((0, 2), ""), ((-3, -5), "infinite=\"1\"")] {
            let [x, y] = drawn.middle(cell);
            let point = format!(r#"<object name="A" x="{x}" y="{y}"><point/></object>"#);
            assert_eq!(drawn.object(more, &point), [cell.into()], "{drawn:?}");
        }
        let rectangle = r#"<object name="A" x="20.2" y="15.2" width="50" height="40"/>"#;
        let inside = (0..36).map(|at| Cell::new(at % 6, at / 6)).filter(|&cell| {
            let [x, y] = drawn.middle(cell);
            (20.2..70.2).contains(&x) && (15.2..55.2).contains(&y)
        });
        assert_eq!(drawn.object("", rectangle), Vec::from_iter(inside), "{drawn:?}");

        let ([x, y], [to_x, to_y]) = (drawn.middle((1, 1)), drawn.middle((4, 3)));
        let (dx, dy) = (to_x - x, to_y - y + 0.7);
        let line = format!(r#"<polyline points="0,0 {dx},{dy}"/>"#);
        let cells =
            drawn.object("", &format!(r#"<object name="A" x="{x}" y="{y}">{line}</object>"#));
        let crossed = (0..36).map(|at| Cell::new(at % 6, at / 6)).filter(|&cell| {
            let mut shares = (0..=2000).map(|at| f64::from(at) / 2000.0);
            shares.any(|share| drawn.holds(cell, [x + share * dx, y + share * dy]))
        });
        assert_eq!(cells, Vec::from_iter(crossed), "{drawn:?}");
    }
}

#[test]
fn an_offset_moves_each_tile_to_the_hexagon_under_it() {
    for drawn in all() {
        let [[x, y], [to_x, to_y]] = [(0, 0), (1, 1)].map(|cell| drawn.middle(cell));
        let (dx, dy) = (to_x - x, to_y - y);
        let tiles = (0..36).map(|at| if [7, 8, 13, 14].contains(&at) { "1" } else { "0" });
        let layers = format!(
            r#"<layer name="ground"><data encoding="csv">{}</data></layer>
            <layer name="rocks" offsetx="{dx}" offsety="{dy}"><data encoding="csv">{}</data></layer>"#,
            ["0"; 36].join(","),
            Vec::from_iter(tiles).join(",")
        );
        let map = read("a.tmx", drawn.tmx("", &layers), &rules([Rule::wall("rocks")])).unwrap();
        let moved = [(1, 1), (2, 1), (1, 2), (2, 2)].map(|cell| drawn.middle(cell));
        for cell in map.grid.cells() {
            let is_under = moved.iter().any(|[x, y]| drawn.holds(cell, [x + dx, y + dy]));
            assert_eq!(map.grid.is_free(cell), !is_under, "{drawn:?} {cell}");
        }
    }
}

#[test]
fn an_odd_origin_leaves_the_rule_true_in_the_maps_own_numbers() {
    let chunk = r#"<layer name="ground"><data encoding="csv">
        <chunk x="-3" y="-1" width="3" height="3">0,0,0,0,0,0,0,0,0</chunk></data></layer>"#;
    for layout @ (_, _, moves) in LAYOUTS {
        let file = Drawn { layout, tile: [14, 12, 6] }.tmx("infinite=\"1\"", chunk);
        let squares = file.replace("hexagonal", "orthogonal");
        let mut edited = plain("a.tmx", &squares).unwrap();
        edited.start = Some(Cell::new(0, 0));
        edited.grid.set_costs([((2, 2), 4.0)]).unwrap();
        edited.grid.edit_steps([((0, 0), (1, 0), StepEdit::Cost(2.0))]).unwrap();
        let saved = String::from_utf8(write(&edited, Format::Wanhua)).unwrap();
        let options = ReadOptions { moves, overrides_moves: true, ..rules([]) };
        let maps = [
            plain("a.tmx", &file).unwrap(),
            read("a.tmx", &squares, &options).unwrap(),
            read("", &saved, &options).unwrap(),
            plain("", saved.replace("\"8\"", &format!("\"{moves}\""))).unwrap(),
            edited.with_moves(moves).unwrap(),
        ];
        for (number, map) in maps.iter().enumerate() {
            assert_eq!((map.grid.moves(), map.grid.free_count()), (moves, 9));
            let middle = map.to_grid((-2, 0)).unwrap();
            let near = map.grid.cells().filter(|&cell| map.grid.can_step(middle, cell));
            let near = Vec::from_iter(near.map(|cell| map.to_own(cell)));
            assert_eq!(near.len(), 6);
            assert!(moves.lattice().neighbours((-2, 0)).all(|cell| near.contains(&cell)));
            if number >= 2 {
                let step = map.grid.step_rules().next().unwrap();
                let cells = [map.start.unwrap(), step.from, step.to].map(|cell| map.to_own(cell));
                assert_eq!(cells, [(-3, -1), (-3, -1), (-2, -1)].map(Cell::from));
                assert_eq!(map.grid.cost(map.to_grid((-1, 1)).unwrap()), Ok(4.0));
            }
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_else_can_be_saved() {
    let line =
        r#"<objectgroup><object x="9"><polyline points="0,0 40,30"/></object></objectgroup>"#;
    let file = all().next().unwrap().tmx("infinite=\"1\"", line);
    for bytes in damaged(file.as_bytes()) {
        if let Ok(map) = read("a.tmx", bytes, &rules([Rule::wall("none")])) {
            assert_eq!(plain("", write(&map, Format::Wanhua)).unwrap().frame, map.frame);
        }
    }
}
