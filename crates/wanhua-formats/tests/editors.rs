//! Tiled and LDtk, and the rules that say what their things mean.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use wanhua_formats::{FormatError, Map, Object, ReadOptions, Rule};
use wanhua_grid::Cell;

use crate::common::{assert_refused, damaged, folder, picture, plain, read, rules, walls};

const HARBOUR: &str = include_str!("../../../examples/levels/harbour.tmx");
const HARBOUR_TILES: &str = include_str!("../../../examples/levels/harbour.tsx");
const KEEP: &str = include_str!("../../../examples/levels/keep.ldtk");

fn read_among(
    text: &str,
    files: &[(&str, &str)],
    options: &ReadOptions,
) -> Result<Map, FormatError> {
    wanhua_formats::read("a", text.as_bytes(), options, &mut folder(files))
}

fn harbour(options: &ReadOptions) -> Result<Map, FormatError> {
    read_among(HARBOUR, &[("harbour.tsx", HARBOUR_TILES)], options)
}

fn keep(level: &str, options: ReadOptions) -> Result<Map, FormatError> {
    read("a", KEEP, &ReadOptions { level: Some(level.into()), ..options })
}

/// A map of 4 × 3 cells of 10 pixels, whose tileset starts at 1.
fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">
           <tileset firstgid="1" name="set"><tile id="1"><properties>
           <property name="deep" type="bool" value="false"/></properties></tile></tileset>
           {layers}</map>"#
    )
}

fn tmj(layers: &str) -> String {
    format!(
        r#"{{"orientation":"orthogonal","width":4,"height":3,"tilewidth":10,"tileheight":10,
            "tilesets":[{{"firstgid":1,"name":"set"}}],"layers":[{layers}]}}"#
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
}

fn packed(compression: &str, tiles: &[u32]) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let (mut packed, level) = (Vec::new(), flate2::Compression::default());
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

fn packed_layer(compression: &str, tiles: &[u32]) -> String {
    let data = packed(compression, tiles);
    tmx(&format!(
        r#"<layer name="a"><data encoding="base64" compression="{compression}"> {data} </data></layer>"#
    ))
}

#[test]
fn every_encoding_of_tiles_gives_the_same_map() {
    let flipped = 2 | 0xf000_0000;
    let tiles = [0, 1, 2, 2, 1, flipped, 1, 1, 2, 1, 1, 0];
    let list = tiles.map(|tile| tile.to_string()).join(",");
    let elements: String = tiles.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat();
    let mut files = vec![
        tmx(&layer("a", &list)),
        tmx(&format!("<group><layer><data>{elements}</data></layer></group>")),
        tmj(&format!(r#"{{"data":[{list}]}}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &tiles).replace('/', r"\/");
        let json =
            format!(r#"{{"encoding":"base64","compression":"{compression}","data":"{data}"}}"#);
        files.extend([packed_layer(compression, &tiles), tmj(&json)]);
    }
    for file in files {
        assert_eq!(picture(read("a", &file, &walls("tile:1"))), "..##/.#../#...", "{file}");
        assert_eq!(picture(read("a", &file, &walls("empty"))), "#.../..../...#");
    }
}

#[test]
fn later_rules_hold_over_earlier_ones() {
    assert_refused(
        harbour(&ReadOptions::default()),
        &["--wall", "`Water`", "`Bridge`", "`effort=4`"],
    );
    let (water, bridge) = (Rule::wall("Water"), Rule::floor("Bridge"));
    let bridged = harbour(&rules([water.clone(), bridge.clone()]));
    assert_eq!(picture(bridged), "S..##..G/......../...##.../...##...");
    assert_eq!(picture(harbour(&rules([bridge, water]))), "S..##..G/...##.../...##.../...##...");
    assert_eq!(
        picture(harbour(&rules([Rule::floor("tile:0")]))),
        "S#.##..G/.#.##.../.#.##.##/...##.#."
    );
}

#[test]
fn plain_names_are_walls_until_the_user_says_otherwise() {
    let ground = layer("Ground", "1,1,1,1, 1,1,1,1, 1,1,2,0");
    let solid = layer("Walls", "1,1,0,0, 0,0,0,0, 0,0,0,0");
    let pond = layer("Pond", "0,0,0,0, 0,0,0,1, 0,0,0,0");
    let map = tmx(&format!("{ground}{solid}"));
    assert_eq!(picture(plain("a", &map)), "##../..../....");
    assert_eq!(picture(read("a", &map, &rules([Rule::floor("Ground")]))), "##../..../...#");
    assert_eq!(picture(read("a", &map, &rules([Rule::floor("Walls")]))), "..##/####/####");
    assert_eq!(picture(read("a", &map, &walls("deep"))), "##../..../....");
    assert_eq!(picture(read("a", &map, &walls("deep=false"))), "##../..../..#.");
    assert_refused(plain("a", tmx(&ground)), &["say what is wall"]);

    let map = tmx(&format!("{ground}{solid}{pond}"));
    assert_refused(plain("a", &map), &["say whether", "--wall layer:Pond"]);
    assert_eq!(picture(read("a", &map, &walls("pond"))), "##../...#/....");
    assert_eq!(picture(plain("a", map.replace("Walls", "Collision"))), "##../..../....");
    assert_refused(read("a", map.replace("Pond", "1"), &walls("1")), &["`layer:1`, `tile:1`"]);
}

#[test]
fn objects_cover_the_cells_under_them() {
    let cases = [
        (r#"x="9" y="1" width="22" height="18">"#, ".##./.##./...."),
        (r#"x="0" y="10" width="30" height="2">"#, "..../###./...."),
        (r#"x="20" y="10"><point/>"#, "..../..#./...."),
        (r#"x="0" y="20" width="10" height="20" gid="1">"#, "#.../#.../...."),
        (r#"x="10" y="0" width="20" height="10" rotation="90">"#, "#.../#.../...."),
        (r#"x="0" y="0" width="40" height="30"><ellipse/>"#, ".##./####/.##."),
        (r#"x="0" y="0"><polygon points="0,0 31,0 0,31"/>"#, "###./##../#..."),
        (r#"x="5" y="4"><polyline points="0,0 20,20"/>"#, "##../.##./..#."),
        (r#"x="-1e30" y="20" width="2e30" height="1e9">"#, "..../..../####"),
    ];
    for (object, expected) in cases {
        let map =
            tmx(&format!(r#"<objectgroup name="Walls"><object {object}</object></objectgroup>"#));
        let mut map = plain("a", map).unwrap();
        (map.start, map.goals) = (None, Vec::new());
        assert_eq!(picture(Ok(map)), expected, "{object}");
    }
}

#[test]
fn objects_take_their_groups_offset_and_their_templates_shape() {
    let map = tmx(r#"<group offsetx="10"><objectgroup offsety="10">
                     <object template="t/crate.tx" x="0" y="10"/></objectgroup></group>"#);
    let template = r#"<template><tileset firstgid="1" source="s.json"/>
                      <object gid="1" width="20" height="10"/></template>"#;
    let files = [("t/crate.tx", template), ("t/s.json", r#"{"tiles":[{"id":0,"type":"Crate"}]}"#)];
    let map = read_among(&map, &files, &walls("none")).unwrap();
    assert_eq!(map.place("Crate").unwrap(), [Cell::new(1, 1), Cell::new(2, 1)]);
}

/// Each object's name, class, cells and properties, in a line.
fn objects(map: Result<Map, FormatError>) -> Vec<String> {
    let line = |object: &Object| {
        let cells = object.cells.iter().map(Cell::to_string);
        let properties = object.properties.iter().map(|(name, value)| format!("{name}={value}"));
        let head = [format!("{}:{}", object.name, object.class)];
        head.into_iter().chain(cells).chain(properties).collect::<Vec<_>>().join(" ")
    };
    map.unwrap().objects.iter().map(line).collect()
}

#[test]
fn objects_keep_their_own_cells_and_properties() {
    let map = tmx(r#"<objectgroup><properties><property name="storey" value="2"/></properties>
        <object name="Front" type="Door" x="0" y="0" width="20" height="10">
          <properties><property name="key" value="brass"/></properties></object>
        <object type="Door" x="30" y="20" width="10" height="10"/>
        <object gid="2" x="0" y="30" width="10" height="10"/>
        <object name="Far" gid="2" x="900" y="30" width="10" height="10">
          <properties><property name="deep" type="bool" value="true"/></properties></object>
        </objectgroup>"#);
    assert_eq!(
        objects(read("a", map, &walls("none"))),
        ["Front:Door 0,0 1,0 key=brass", "Door:Door 3,2", ": 0,2 deep=false", "Far: deep=true"]
    );
    assert_eq!(objects(harbour(&walls("Water")))[2], "Bridge: 3,1 4,1");
}

#[test]
fn entities_keep_their_own_cells_and_fields() {
    let doors = &objects(keep("Hall", walls("Door")))[2..];
    assert_eq!(doors, ["Door:Door 3,1 locked=true", "Door:Door 3,4 locked=false"]);
    let level = r#"{"layerInstances":[{"__identifier":"E","__type":"Entities","__cWid":2,"__cHei":1,
        "__gridSize":8,"entityInstances":[{"__identifier":"Lift","px":[8,0],"width":8,"height":8,
        "fieldInstances":[{"__identifier":"top","__value":{"cx":1,"cy":2}},
            {"__identifier":"foot","__value":{"cx":3,"cy":4}},
            {"__identifier":"stops","__value":[1,2]},{"__identifier":"key","__value":null}]}]}]}"#;
    assert_eq!(
        objects(read("a", level, &walls("none"))),
        [r#"Lift:Lift 1,0 foot={"cx":3,"cy":4} stops=[1,2] top={"cx":1,"cy":2}"#]
    );
}

#[test]
fn cells_keep_the_editors_numbers_and_pixels() {
    let map = harbour(&walls("Water")).unwrap();
    assert_eq!(map.to_own(map.start.unwrap()), Cell::new(-4, 0));
    let map = harbour(&ReadOptions { pixels: true, ..walls("Water") }).unwrap();
    assert_eq!(map.to_own(map.start.unwrap()), Cell::new(-56, 8));
    assert_eq!(map.locate_one("-0.5,16"), Ok(Cell::new(3, 1)));
    assert!(map.locate("64,0").unwrap_err().to_string().contains("from -64 to 63"));

    let start = r#"<objectgroup><object name="Start" x="35" y="5"/></objectgroup>"#;
    let slanted =
        tmx(start).replace("orthogonal", "isometric").replace("tilewidth=\"1", "tilewidth=\"2");
    let map = read("a", slanted, &ReadOptions { pixels: true, ..walls("none") }).unwrap();
    assert_eq!(map.start, Some(Cell::new(3, 0)));
    assert_eq!(map.to_own((3, 0)), Cell::new(60, 20));
    assert!(map.grid.cells().all(|cell| map.to_grid(map.to_own(cell)) == Ok(cell)));
}

#[test]
fn bad_tiled_maps_are_refused_by_name() {
    for file in [tmx(""), tmj("")] {
        assert_refused(plain("a", file.replace("orthogonal", "staggered")), &["staggered"]);
    }
    assert_refused(plain("a", HARBOUR), &["tileset `harbour.tsx`"]);
    assert_refused(
        read_among(HARBOUR, &[("harbour.tsx", "<a>\n<b")], &walls("1")),
        &["harbour.tsx: line 2"],
    );
    assert_refused(plain("a", tmx(&layer("Hills", "1,1"))), &["`Hills`", "too few"]);
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(plain("a", packed_layer(compression, &[0; 100_000])), &["too many"]);
    }
    assert_refused(plain("a", tmx("").replace("\"4\"", "\"20000\"")), &["16384"]);
    assert_refused(
        read_among(
            &HARBOUR.replace("\"-4\"", "\"-99999\""),
            &[("harbour.tsx", "<a/>")],
            &walls("1"),
        ),
        &["16384"],
    );
    let deep = "<group>".repeat(100_000) + &"</group>".repeat(100_000);
    assert_refused(plain("a", tmx(&deep)), &["nests"]);
    assert_refused(plain("a", tmj(&r#"{"layers":["#.repeat(100_000))), &["recursion"]);
    assert_refused(
        read("a", tmx(""), &ReadOptions { level: Some("0".into()), ..walls("1") }),
        &["--level"],
    );
}

#[test]
fn the_user_says_which_entities_block() {
    assert_refused(plain("a", KEEP), &["--level", "`Hall`, `Cellar`"]);
    assert_refused(keep("Attic", walls("Door")), &["no level `Attic`"]);
    assert_refused(keep("Hall", rules([])), &["--wall entity:Door", "`locked=true`"]);
    let middle_column = |what| {
        let map = keep("hall", walls(what)).unwrap();
        [1, 2, 4].map(|y| map.grid.is_free((3, y)))
    };
    assert_eq!(middle_column("none"), [true, false, true]);
    assert_eq!(middle_column("Door"), [false, false, false]);
    assert_eq!(middle_column("Door+locked"), [false, false, true]);
    assert_eq!(keep("0", walls("none")).unwrap().place("Door").unwrap().len(), 2);
    assert_eq!(picture(keep("1", rules([]))), "#####/#S.G#/#####");
    assert_eq!(picture(keep("1", walls("Door+locked"))), "#####/#S.G#/#####");
}

#[test]
fn ldtk_levels_may_lie_in_worlds_and_files_with_cells_of_several_sizes() {
    let project = r#"{"jsonVersion":"1.5.3","levels":[],"worlds":[{"identifier":"Earth","levels":[
        {"identifier":"Cave","layerInstances":null,"externalRelPath":"p/Cave.ldtkl"}]}]}"#;
    let level = r#"{"layerInstances":[
        {"__identifier":"Walls","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":16,"intGridCsv":[0,1]},
        {"__identifier":"Lava","__type":"IntGrid","__cWid":4,"__cHei":2,"__gridSize":8,"intGridCsv":[3,0,0,0,0,0,0,0]},
        {"__identifier":"E","__type":"Entities","__cWid":2,"__cHei":1,"__gridSize":16,"entityInstances":[
            {"__identifier":"Player","px":[12,16],"__pivot":[0.5,1],"width":8,"height":8}]}]}"#;
    assert_refused(plain("a", project), &["level file `p/Cave.ldtkl`"]);
    let options = ReadOptions { level: Some("Earth/Cave".into()), ..walls("Lava,Walls") };
    assert_eq!(picture(read_among(project, &[("p/Cave.ldtkl", level)], &options)), "#.##/.S##");
    assert_eq!(picture(read("a", level, &walls("Lava,Walls"))), "#.##/.S##");
    assert_refused(plain("a", level.replace("[0,1]", "[0]")), &["`Walls`", "1 values"]);
}

#[test]
fn damage_never_panics() {
    let hall = ReadOptions { level: Some("Hall".into()), ..walls("Door") };
    let mut refused = 0;
    for (text, options) in [(HARBOUR, walls("Water")), (KEEP, hall)] {
        for bytes in damaged(text.as_bytes()) {
            let mut files = folder(&[("harbour.tsx", HARBOUR_TILES)]);
            refused +=
                usize::from(wanhua_formats::read("a", &bytes, &options, &mut files).is_err());
        }
    }
    assert!(refused > HARBOUR.len() + KEEP.len());
}
