//! Small files that ask for much time or memory.

use wanhua_formats::{ReadOptions, Scenario};

use crate::common::{assert_refused, folder, plain, read, walls};

fn tmx(side: usize, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1"
           tileheight="1">{inside}</map>"#
    )
}

fn assert_too_much(text: &str, companions: &[(&str, &str)]) {
    let map = wanhua_formats::read("a", text.as_bytes(), &walls("none"), &mut folder(companions));
    assert_refused(map, &["split the level"]);
}

#[test]
fn places_count_for_the_memory_that_they_take() {
    let objects = r#"<object name="Fog" width="1024" height="1024"/>"#.repeat(40);
    assert_too_much(&tmx(1024, &format!("<objectgroup>{objects}</objectgroup>")), &[]);
}

#[test]
fn a_long_name_counts_each_time_that_it_is_copied() {
    let name = "n".repeat(1 << 20);
    let tiles = r#"<tile id="1"/>"#.repeat(600);
    assert_too_much(&tmx(1, &format!(r#"<tileset name="{name}">{tiles}</tileset>"#)), &[]);
    let entities = [r#"{"__identifier":"E","px":[0,0]}"#; 600].join(",");
    let level = format!(
        r#"{{"layerInstances":[{{"__identifier":"{name}","__type":"Entities","__cWid":1,
            "__cHei":1,"__gridSize":8,"entityInstances":[{entities}]}}]}}"#
    );
    assert_too_much(&level, &[]);
}

#[test]
fn the_last_of_very_many_properties_holds() {
    let property = |number| format!(r#"<property name="p{}" value="{number}"/>"#, number % 50_000);
    let properties: String = (0..=50_000).map(property).collect();
    let object = format!("<object><properties>{properties}</properties></object>");
    let text = tmx(2, &format!("<objectgroup>{object}</objectgroup>"));
    assert_eq!(read("a", text, &walls("p0")).unwrap().grid.free_count(), 3);
}

#[test]
fn a_png_that_cannot_hold_its_pixels_is_refused_before_they_take_memory() {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, 16_384, 16_384).write_header());
    assert_refused(plain("a", bytes), &["too short for 16384 × 16384"]);
}

#[test]
fn the_cells_of_a_drawing_have_a_greatest_width() {
    let drawing = |width| format!("+{0}+\n|\n+{0}+\n", "-".repeat(width));
    assert_eq!(plain("a", drawing(63)).unwrap().grid.width(), 3);
    assert_refused(plain("a", drawing(64)), &["line 1", "65 characters apart"]);
}

#[test]
fn a_patch_file_is_read_once() {
    let patches = "patch a\n".repeat(3);
    let text = format!("version 2\nheight 1\nwidth 1\ncost 1 octile\n{patches}commands");
    let mut reads = 0;
    let mut companions = |_: &str| {
        reads += 1;
        Ok(b"patches 0".to_vec())
    };
    Scenario::read(text.as_bytes(), &mut companions).unwrap();
    assert_eq!(reads, 1);
}

#[test]
fn a_level_is_no_larger_than_its_tiles_can_account_for() {
    let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">0</chunk>"#);
    let far_apart = format!("<layer><data>{}{}</data></layer>", chunk(0), chunk(16_383));
    let entities = r#"{"layerInstances":[{"__identifier":"E","__type":"Entities","__cWid":16384,
        "__cHei":16384,"__gridSize":8}]}"#;
    for text in [&tmx(16_384, ""), &tmx(1, &far_apart), entities] {
        assert_refused(plain("a", text), &["16384 × 16384", "tiles in its file"]);
    }
    assert_refused(plain("a", tmx(16_384, "<layer><data>0,0</data></layer>")), &["too few"]);
}

#[test]
fn every_format_heeds_the_most_cells() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 3, 3).write_header());
    let ldtk = r#"{"layerInstances":[{"__identifier":"E","__type":"IntGrid","__cWid":3,"__cHei":3,
        "__gridSize":8}]}"#;
    let texts = [
        &tmx(3, "<layer><data>damaged</data></layer>"),
        ldtk,
        "P5 3 3 255 ",
        "#.#\n#.#\n#.#\n",
        "0,1,0\n0,1,0\n0,1,0\n",
        "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([png]) {
        let options = ReadOptions { max_cells: Some(4), ..walls("none") };
        assert_refused(read("a", bytes, &options), &["3 × 3 cells", "the most is 2 × 2"]);
    }
}
