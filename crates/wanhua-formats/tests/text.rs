//! Moving AI maps and text mazes.

use wanhua_formats::{Format, Loss, Map, Place, Rule, Scenario, no_companions};
use wanhua_grid::Cell;

use crate::common::{assert_refused, damaged, picture, plain, read, resaved, rules, walls};

const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SPACED: &str = "# ###\n# # #\n#    \n#####\n";
const DRAWN: &str = "+---+---+\n| S |   |\n+   +   +\n|     G |\n+---+---+\n";

#[test]
fn files_read_the_same_however_they_are_saved() {
    let cases = [
        ("a.map", MOVING_AI, "...#/###."),
        ("a.txt", "S.#\n..G\n", "S.#/..G"),
        ("a.txt", SPACED, "#S###/#.#.#/#...G/#####"),
        ("a.txt", DRAWN, "#####/#S#.#/#.#.#/#..G#/#####"),
        ("a.txt", "o--o--o\n|s    |\no--o  o\n|e    |\no--o--o\n", "#####/#S..#/###.#/#G..#/#####"),
    ];
    for (name, text, expected) in cases {
        for bytes in resaved(text) {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(picture(plain(name, &bytes)), expected, "{shown:?}");
        }
    }
}

#[test]
fn content_tells_the_format_before_the_name_does() {
    assert_eq!(picture(plain("a.txt", MOVING_AI.to_uppercase())), "...#/###.");
    assert_eq!(picture(plain("a.map", "S#\n.G\n")), "S#/.G");
}

#[test]
fn a_moving_ai_map_that_lies_is_refused() {
    let with = |from: &str, to: &str| plain("a.map", MOVING_AI.replace(from, to));
    assert_refused(with("height 2", "height 3"), &["line 6", "2 of the 3 rows"]);
    assert_refused(with("height 2", "height 1"), &["line 6", "height 1", "2 rows"]);
    assert_refused(with("width 4", "width 5"), &["line 5", "4 cells", "width 5"]);
    assert_refused(with("width 4", "width 3"), &["line 5", "4 cells", "width 3"]);
    assert_refused(with("OTW.", "OT"), &["line 6", "ragged"]);
    assert_refused(with("OTW.", "OTé."), &["line 6", "'é' in column 3"]);
    assert_refused(with("width 4", "width 16385"), &["16384"]);
    assert_refused(with("width 4", "width -4"), &["line 3", "`-4`"]);
    assert_refused(with("width 4\n", ""), &["`width W`"]);
    assert_refused(with("octile", "hex"), &["`hex`"]);
    assert_refused(plain("a.map", " \n"), &["empty"]);
}

#[test]
fn spaces_are_floor_unless_they_are_a_margin() {
    assert_eq!(picture(plain("a", SPACED.replace("    \n", "\n"))), "#S###/#.#.#/#...G/#####");
    assert_eq!(picture(plain("a", "    ###\n    #S#\n    ###\n")), "###/#S#/###");
    assert_eq!(picture(plain("a", "  #  \nS # G\n     \n")), "..#../S.#.G/.....");
    assert_eq!(picture(plain("a", "  #  \n # S \n")), "..#../.#.S.");
    assert_eq!(picture(plain("a", "███\n█S█\n███\n")), "###/#S#/###");
    assert_refused(plain("a", "  # S\n\n G#\n"), &["line 2", "blank"]);
}

const BEND: &str = "#######/#S....#/#####.#/#G....#/#######";

/// `BEND`, with each cell drawn by `cell`, and `between` them.
fn spread(between: &str, cell: impl Fn(char) -> String) -> String {
    let row = |row: &str| row.chars().map(&cell).collect::<Vec<_>>().join(between) + "\n";
    BEND.split('/').map(row).collect()
}

#[test]
fn cells_that_are_set_apart_or_wide_are_closed_up() {
    let apart = [" ", "  ", "\t", ",", ", ", ";"].map(|between| spread(between, String::from));
    let doubled = ["", " "].map(|between| spread(between, |c| format!("{c}{c}")));
    let padded = spread("", |c| format!("{c}{}", if c.is_alphabetic() { ' ' } else { c }));
    for text in apart.iter().chain(&doubled).chain([&padded]) {
        for bytes in resaved(text) {
            assert_eq!(picture(plain("a", &bytes)), BEND, "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
    let digits = rules([Rule::wall("1"), Rule::floor("0")]);
    assert_eq!(picture(read("a", "1 0 0\nS 1 G\n", &digits)), "#../S#G");
}

#[test]
fn cells_that_may_be_set_apart_or_wide_are_refused() {
    let spaced = spread(" ", String::from);
    let blank = spaced.replace('.', " ");
    for text in [&blank, &spaced.replacen(". .", "..", 1), &spaced.replacen(". ", "", 1)] {
        assert_refused(plain("a", text), &["between the cells", "--floor \" \""]);
    }
    assert_refused(plain("a", spread(",", String::from).replace('.', "")), &["line 2", "empty"]);
    for floor in [" ", "."] {
        let wide = spread("", |c| format!("{c}{}", if c == '#' { c } else { '.' }));
        let wide = wide.replace('.', floor);
        assert_refused(plain("a", &wide), &["2 characters wide"]);
        assert_eq!(read("a", &wide, &rules([Rule::floor(floor)])).unwrap().grid.width(), 14);
    }
    assert_eq!(read("a", &blank, &rules([Rule::floor(" ")])).unwrap().grid.width(), 13);
    let floorless = "######\n##GG##\n######\n";
    assert_refused(plain("a", floorless), &["--wall \"#\""]);
    assert_eq!(read("a", floorless, &walls("#")).unwrap().goals.len(), 2);
    let enlarged = "######/######/##S.##/##.G##/######/######";
    assert_eq!(picture(plain("a", enlarged.replace('/', "\n"))), enlarged);
}

#[test]
fn doubtful_text_is_refused() {
    assert_refused(plain("a", "S.#\n.G\n...\n"), &["line 2", "2 cells"]);
    assert_refused(plain("a", "S.S\n..G\n"), &["line 1", "second start"]);
    assert_refused(plain("a", "S.x\n.~G\n"), &["line 1", "`x`, `~`", "--wall"]);
    assert_refused(plain("a", "#######\n#S   G#\n###\n"), &["line 3", "3 cells"]);
    assert_refused(plain("a", DRAWN.replace("| S |", "| S  |")), &["line 2", "does not fit"]);
    assert_refused(plain("a", DRAWN.replace("+   +   +\n", "")), &["alternate"]);
    assert_refused(plain("a", DRAWN.replacen("---", "-=-", 1)), &["line 1", "top edge"]);
    assert_refused(plain("a", "only words\n"), &["no map in this file"]);
    assert_refused(plain("a", [0, 1, 2, 200, 10, 0]), &["no map"]);
}

#[test]
fn a_word_that_could_be_a_row_is_not_taken_for_a_title() {
    let digits = |text| read("a", text, &rules([Rule::wall("1"), Rule::floor("0")]));
    assert_refused(digits("cave\n0110\n0000\n"), &["line 1", "`cave`", "blank line"]);
    assert_refused(digits("0110\n0000\nab0c\n"), &["line 3", "`ab0c`"]);
    assert_refused(plain("a", "w~^.\nS..G\n"), &["line 1", "title or a row"]);
    for titled in ["cave\n\n0110\n0000\n", "cavern\n0110\n0000\n", "a bc\n0110\n0000\n"] {
        assert_eq!(picture(digits(titled)), ".##./....");
    }
    assert_eq!(picture(plain("a", "Maze\n####\n#SG#\n")), "####/#SG#");
}

#[test]
fn rules_explain_other_symbols() {
    let options = rules([Rule::wall("X,+"), Rule::floor("~")]);
    assert_refused(read("a", "S~X\n.+G\n", &options), &["`+`"]);
    let options = rules([Rule::wall("X"), Rule::wall("+"), Rule::floor("~")]);
    assert_eq!(picture(read("a", "S~X\n.+G\n", &options)), "S.#/.#G");
    assert_eq!(picture(read("a.map", MOVING_AI, &rules([Rule::floor("W")]))), "...#/##..");
    assert_refused(read("a", "S.#\n", &walls("Lava")), &["`Lava`", "`#`"]);
}

#[test]
fn two_gaps_in_the_border_are_the_ends() {
    assert_eq!(picture(plain("a", "##...##\n#.....#\n#####.#\n")), "##.S.##/#.....#/#####G#");
    assert_eq!(picture(plain("a", "#.###\n#...#\n###S#\n")), "#G###/#...#/###S#");
    assert_eq!(picture(plain("a", "#.#.#\n#...#\n###.#\n")), "#.#.#/#...#/###.#");
    assert_eq!(picture(plain("a", "..#..\n.....\n..#..\n")), "..#../...../..#..");
}

#[test]
fn places_and_points_are_located_in_the_maps_own_numbers() {
    let mut map = plain("a", "....\n....\n").unwrap();
    map.frame.origin = Cell::new(-2, 5);
    map.places = vec![Place::new("Doors", [(0, 0), (3, 1)])];
    assert_eq!(map.locate_one("(-1, 6)"), Ok(Cell::new(1, 1)));
    for typed in ["-1，6", "（－１，\u{3000}６）", "【-1、6】"] {
        assert_eq!(map.locate_one(typed), Ok(Cell::new(1, 1)));
    }
    assert_eq!(map.locate("doors").unwrap().len(), 2);
    let message = |text| map.locate_one(text).unwrap_err().to_string();
    assert!(message("2,5").contains("x runs from -2 to 1 and y from 5 to 6"));
    assert!(message("doors").contains("`-2,5`, `1,6`"));
    assert!(message("0.5,5").contains("the places are `Doors`"));
    assert!(message("gate").contains("`[0,0]` in a message"));
    assert!(message("2147483647,-2147483647").contains("outside"));
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    assert_eq!(Format::MovingAi.losses(&plain("a", SPACED).unwrap()), []);
    let map = plain("a", DRAWN).unwrap();
    assert_eq!(Format::MovingAi.losses(&map), [Loss::Ends]);
    assert_eq!(Format::Text.losses(&map), []);
    let mut map = Map { start: Some(Cell::new(0, 0)), ..map };
    map.frame.origin.x = -3;
    map.places.push(Place::new("Door", [(1, 1)]));
    let losses = [Loss::Ends, Loss::Places(vec!["Door".into()]), Loss::Origin(Cell::new(-3, 0))];
    assert_eq!(Format::Text.losses(&map), losses);
}

#[test]
fn damage_never_panics_and_what_is_read_can_be_read_again() {
    for text in [MOVING_AI, SPACED, DRAWN, " é█.\n  █S\n"] {
        for map in damaged(text.as_bytes()).filter_map(|bytes| plain("a", bytes).ok()) {
            let again = plain("a", wanhua_formats::write(&map, Format::MovingAi)).unwrap();
            assert!(
                map.grid.cells().all(|cell| map.grid.is_free(cell) == again.grid.is_free(cell))
            );
        }
    }
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    let files: [&[u8]; 4] = [
        b"S.\r\n\xa8\x80G\r\n",
        b"0,1\r1,caf\xe9\r",
        b"<map>\n<layer name=\"\xc7\xbd\xb1\xda\"/></map>",
        b"version 1\n0 caf\xe9.map 1 1 0 0 0 0 0\n",
    ];
    for bytes in files {
        assert_refused(plain("a", bytes), &["line 2", "not UTF-8"]);
    }
    assert_refused(Scenario::read(files[3], &mut no_companions), &["line 2", "not UTF-8"]);
}
