//! Wanhua's own map file.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_formats::{Format, Frame, Map, Meaning, Object, Place, ReadOptions, Rule, Scale, write};
use wanhua_grid::{Cell, Grid, Moves, StepEdit};

use crate::common::{assert_refused, damaged, picture, plain, read, resaved, rules};

// Releases have saved files like these, so they are never written again.
const DRAWING: &str = include_str!("version-1.wanhua");
const YARD: &str = include_str!("version-2.wanhua");

fn text(map: &Map) -> String {
    String::from_utf8(write(map, Format::Wanhua)).unwrap()
}

fn yard() -> Map {
    plain("a.wanhua", YARD).unwrap()
}

/// All that a map holds, found without the writer.
fn facts(Map { grid, start, goals, places, objects, frame }: &Map) -> String {
    let cell = |cell| (grid.is_free(cell), grid.cost(cell).unwrap().to_bits(), grid.kind(cell));
    let (cells, links) = (Vec::from_iter(grid.cells().map(cell)), Vec::from_iter(grid.links()));
    let steps = Vec::from_iter(grid.step_rules());
    format!(
        "{:?}",
        (grid.width(), grid.moves(), cells, links, steps, start, goals, places, objects, frame)
    )
}

fn random_map(dice: &mut ChaCha8Rng) -> Map {
    const NAMES: [&str; 6] = ["", "\"ends\"", "a\\b\n\0", "迷宫 🏮", "layerInstances", "</map>"];
    let (width, height) = (dice.random_range(1..20), dice.random_range(1..20));
    let cell = |dice: &mut ChaCha8Rng| {
        Cell::new(dice.random_range(0..width), dice.random_range(0..height))
    };
    let cells = |dice: &mut ChaCha8Rng, least| {
        Vec::from_iter((0..dice.random_range(least..6)).map(|_| cell(dice)))
    };
    let cost = |dice: &mut ChaCha8Rng| match dice.random_range(0..8) {
        0 => 0.001,
        1 => 1e6,
        _ => f64::from_bits(dice.random_range(0.001_f64.to_bits()..1e6_f64.to_bits())),
    };
    let name = |dice: &mut ChaCha8Rng| NAMES[dice.random_range(0..NAMES.len())].to_owned();

    let moves = Moves::ALL[dice.random_range(0..Moves::ALL.len())];
    let mut map = Map::from(Grid::new(width as usize, height as usize, moves).unwrap());
    for _ in 0..dice.random_range(0..40) {
        map.grid.block(cells(dice, 0)).unwrap();
        map.grid.set_costs([(cell(dice), cost(dice))]).unwrap();
        map.grid.set_kinds([(cell(dice), dice.random())]).unwrap();
        let from = cell(dice);
        let to = moves.lattice().neighbours(from).nth(dice.random_range(0..6));
        let edit = if dice.random() { StepEdit::Block } else { StepEdit::Cost(cost(dice)) };
        let to = to.filter(|&to| map.grid.check(to).is_ok());
        map.grid.edit_steps(to.map(|to| (from, to, edit))).unwrap();
    }
    for from in cells(dice, 0) {
        map.grid.link(from, cell(dice), cost(dice)).unwrap();
        map.places.push(Place::new(name(dice), cells(dice, 1)));
        let mut object = Object::default();
        (object.name, object.class, object.cells) = (name(dice), name(dice), cells(dice, 0));
        object.properties.insert(name(dice), name(dice));
        map.objects.push(object);
    }
    (map.start, map.goals) = (cells(dice, 0).pop(), cells(dice, 0));
    if dice.random() {
        let [corner, across, down] = [(); 3].map(|()| [cost(dice) + 0.1, -cost(dice)]);
        let scale = Scale { corner, across, down: down.map(f64::abs), hexagons: None };
        let stride = if moves.lattice().is_hexagonal() { 2 } else { 1 };
        let origin = Cell::from([(); 2].map(|()| stride * dice.random_range(-99..99)));
        map.frame = Frame { origin, scale, in_pixels: dice.random() };
    }
    map
}

#[test]
fn any_map_comes_back_exactly_under_any_name() {
    for seed in 0..500 {
        let map = random_map(&mut ChaCha8Rng::seed_from_u64(seed));
        let again = plain(["a.wanhua", "", "a.json"][seed as usize % 3], text(&map)).unwrap();
        assert_eq!(facts(&again), facts(&map), "seed {seed}");
        assert_eq!(text(&again), text(&map), "seed {seed}");
        assert_eq!(Format::Wanhua.losses(&map), []);
    }
}

#[test]
fn an_edit_of_one_cell_changes_a_line_or_so() {
    for seed in 0..300 {
        let mut map = random_map(&mut ChaCha8Rng::seed_from_u64(seed));
        let (before, cell) = (text(&map), (0, seed as i32 % map.grid.height() as i32));
        match seed % 3 {
            0 => drop(map.grid.edit([(cell, !map.grid.is_free(cell))]).unwrap()),
            1 => map.grid.set_costs([(cell, 7.25)]).unwrap(),
            _ => map.grid.set_kinds([(cell, !map.grid.kind(cell).unwrap())]).unwrap(),
        }
        let after = text(&map);
        let (old, new) = (Vec::from_iter(before.lines()), Vec::from_iter(after.lines()));
        let same = |(old, new): &(&&str, &&str)| old == new;
        let above = old.iter().zip(&new).take_while(same).count();
        let below = old[above..].iter().rev().zip(new[above..].iter().rev()).take_while(same);
        let changed = old.len().max(new.len()) - above - below.count();
        // The first cost or kind brings the two lines of its list.
        assert!((1..=if old.len() == new.len() { 1 } else { 3 }).contains(&changed), "seed {seed}");
    }
}

#[test]
fn version_2_means_what_the_manual_says() {
    let map = yard();
    let (grid, door) = (&map.grid, Cell::new(2, 1));
    assert_eq!(picture(Ok(yard())), "S.#.G/..#../..#..");
    assert_eq!([(0, 1), (1, 1), (2, 1)].map(|cell| grid.cost(cell).unwrap()), [0.1, 1.0, 3.0]);
    assert_eq!((grid.kind(door), grid.moves()), (Ok(7), Moves::Four));
    assert_eq!(Vec::from_iter(grid.links()), [(Cell::new(1, 0), Cell::new(3, 0), 2.0)]);
    assert_eq!((map.only_cell("door"), map.to_own(door)), (Ok(door), Cell::new(8, 40)));
    assert_eq!(map.objects[0].properties["key"], "brass");
    assert!(text(&map).lines().eq(YARD.lines()));
}

#[test]
fn a_drawing_of_version_1_opens_whole() {
    for name in ["a.wanhua", ""] {
        let map = read(name, DRAWING, &ReadOptions { moves: Moves::Four, ..rules([]) }).unwrap();
        let costs = map.grid.cells().map(|cell| (cell.x, cell.y, map.grid.cost(cell).unwrap()));
        let costs = Vec::from_iter(costs.filter(|&(_, _, cost)| cost != 1.0));
        assert_eq!(costs, [(3, 3, 10.0), (4, 3, 2.0), (5, 4, 3.0)]);
        assert_eq!(map.grid.moves(), Moves::Four);
        assert_eq!(picture(Ok(map)), "...#..G/.S.#.../...#.../......./#..#..G");
    }
}

#[test]
fn the_files_rule_holds_unless_it_is_overridden() {
    for (overrides_moves, moves) in [(false, Moves::Four), (true, Moves::EightCut)] {
        let options = ReadOptions { moves: Moves::EightCut, overrides_moves, ..rules([]) };
        assert_eq!(read("a.wanhua", YARD, &options).unwrap().grid.moves(), moves);
    }
}

#[test]
fn rules_name_places_and_change_nothing_else() {
    let ruled = |given: &[Rule]| facts(&read("a.wanhua", YARD, &rules(given.to_vec())).unwrap());
    let mut map = yard();
    map.grid.set_costs([((2, 1), 1.0)]).unwrap();
    map.grid.set_kinds([((3, 2), 9), ((4, 2), 9)]).unwrap();
    assert_eq!(ruled(&[Rule::cost("Door", 1.0), Rule::new("Pond", Meaning::Kind(9))]), facts(&map));
    let mut map = yard();
    map.grid.edit([((2, 1), true), ((3, 2), false), ((4, 2), false)]).unwrap();
    assert_eq!(ruled(&[Rule::floor("Door"), Rule::wall("Pond")]), facts(&map));
    map.grid.edit_steps([((0, 0), (1, 0), StepEdit::Block)]).unwrap();
    let again = read("a.wanhua", text(&map), &rules([Rule::wall("Pond")])).unwrap();
    assert_eq!(facts(&again), facts(&map));
    assert_refused(read("a.wanhua", YARD, &rules([Rule::wall("Lake")])), &["Lake", "Pond"]);
}

#[test]
fn any_line_end_indent_or_order_of_fields_reads_the_same() {
    for file in [DRAWING, YARD] {
        let right = facts(&plain("a.wanhua", file).unwrap());
        let sorted: serde_json::Value = serde_json::from_str(file).unwrap();
        let reformatted = [format!("{sorted}"), format!("{sorted:#}")].map(String::into_bytes);
        for bytes in resaved(file).into_iter().chain(reformatted) {
            match plain("", &bytes) {
                titled if bytes.starts_with(b"My") => assert_refused(titled, &["no title"]),
                map => assert_eq!(facts(&map.unwrap()), right),
            }
        }
    }
    assert_eq!(facts(&plain("", YARD.replace("\"4\"", "4")).unwrap()), facts(&yard()));
}

#[test]
fn what_is_new_or_wrong_is_refused_with_its_line() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    for (right, wrong, line, words) in [
        ("\"version\": 2", "\"version\": 3, \"layers\": 2", 3, "upgrade Wanhua"),
        ("\"start\"", "\"floors\": [], \"start\"", 7, "unknown field `floors`"),
        ("\"start\"", "\"moves\": 8, \"start\"", 7, "duplicate field `moves`"),
        ("\"cost\": 2", "\"cost\": 2, \"both\": true", 19, "unknown field `both`"),
        ("\"4\"", "\"knight\"", 5, "`knight` is no movement rule"),
        ("[5, 3]", "[5, 4]", 4, "3 rows"),
        ("[5, 3]", "[6, 3]", 30, "5 cells"),
        ("[5, 3]", "[99999999, 99999999]", 4, "16"),
        ("\"..#..\"\n", "\"..S..\"\n", 32, "`S` is no cell"),
        ("[4, 0]\n", "[5, 0]\n", 9, "outside"),
        ("[[3, 2], [4, 2]]", "[]", 13, "no cell"),
        ("[2.5]", "[2.5, 2]", 22, "outside"),
        ("[2.5]", "[0]", 22, "cost"),
        ("[2.5]", &deep, 22, "damaged"),
        ("\"at\": [4, 0]", "\"at\": [1, 1]", 23, "1,1 has two values"),
        ("[7]", "[256]", 26, "256"),
        ("2}\n", "2}, {\"from\": [1, 0], \"to\": [3, 0], \"cost\": 3}\n", 19, "twice"),
        ("[16, 0]", "[0, 0]", 6, "span a cell"),
        ("[-2, 1]", "[2147483647, 1]", 6, "origin"),
        ("  ]\n}", "", 34, "truncated"),
    ] {
        let file = YARD.replace('\r', "").replacen(right, wrong, 1);
        for file in [file.replace('\n', "\r\n"), file.replace('\n', "\r"), file] {
            assert_refused(plain("", file), &[&format!("line {line}: "), words]);
        }
    }
    assert_refused(plain("a.wanhua", "{}"), &["`version`"]);
    assert_refused(plain("a.wanhua", DRAWING.replace("[7,5]", "[5,7]")), &["7 × 5"]);
    assert_refused(plain("a.wanhua", DRAWING.replace("[33,", "[35,")), &["outside"]);
    for file in [DRAWING, YARD] {
        let options = ReadOptions { max_cells: Some(14), ..rules([]) };
        assert_refused(read("a.wanhua", file, &options), &["too large"]);
    }
}

#[test]
fn a_damaged_file_is_refused_or_else_is_a_sound_map() {
    for bytes in [DRAWING, YARD].into_iter().flat_map(|file| damaged(file.as_bytes())) {
        if let Ok(map) = plain("a.wanhua", bytes) {
            assert_eq!(facts(&plain("a.wanhua", text(&map)).unwrap()), facts(&map));
        }
    }
}
