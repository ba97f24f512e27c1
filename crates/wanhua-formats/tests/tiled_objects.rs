//! On which cells Tiled's objects and layers lie.

use wanhua_formats::{Map, ReadOptions};
use wanhua_grid::Cell;

use crate::common::{assert_refused, folder, picture, plain, read, walls};

/// A map with cells of 10 pixels.
fn tmx([width, height]: [usize; 2], inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10"
           tileheight="10"><tileset firstgid="1" name="set" tilewidth="10" tileheight="10"/>
           {inside}</map>"#
    )
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

/// The walls alone, without the ends that gaps in the border give.
fn walls_of(text: String) -> String {
    picture(plain("a", text).map(|map| Map::from(map.grid)))
}

fn lines(size: [usize; 2], lines: &[&str]) -> String {
    let line = |points: &&str| format!(r#"<object><polyline points="{points}"/></object>"#);
    walls_of(tmx(size, &objects("Walls", &lines.iter().map(line).collect::<String>())))
}

#[test]
fn a_line_takes_no_cell_that_it_only_reaches() {
    assert_eq!(lines([4, 3], &["20,0 20,10", "20,20 20,30"]), ".##./..../.##.");
    assert_eq!(lines([3, 3], &["10,15 20,15"]), ".../.#./...");
    assert_eq!(lines([3, 3], &["12,10 15,20 18,10"]), ".../.#./...");
    assert_eq!(lines([3, 3], &["0,0 30,30"]), "##./###/.##");
    assert_eq!(lines([3, 3], &["0,0 10,10 20,20"]), "##./##./...");
    let flat = r#"<object x="10" y="10" width="10"/>"#;
    assert_eq!(walls_of(tmx([3, 3], &objects("Walls", flat))), ".#./.#./...");
}

#[test]
fn a_closed_outline_has_four_like_sides() {
    for ring in ["10,10 40,10 40,40 10,40 10,10", "40,40 40,10 10,10 10,40 40,40"] {
        assert_eq!(lines([5, 5], &[ring]), "...../.###./.#.#./.###./.....");
    }
    assert_eq!(lines([3, 3], &["0,0 30,0 30,30 0,30 0,0"]), "###/#.#/###");
}

#[test]
fn a_line_reads_the_same_in_every_mirror() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..400 {
        let mut point = || [0; 2].map(|_| 5 * random.random_range(0..=12));
        let mut points: Vec<[i32; 2]> = (0..2 + round % 3).map(|_| point()).collect();
        if points[0] == points[1] {
            continue;
        }
        points.extend((round % 2 == 0).then_some(points[0]));
        // The cells of the line, which is turned before it is read, and turned back after.
        let cells = |turn: fn([i32; 2], i32) -> [i32; 2]| {
            let turned = points.iter().map(|&point| turn(point, 60));
            let text: String = turned.map(|[x, y]| format!("{x},{y} ")).collect();
            let line = format!(r#"<object><polyline points="{text}"/></object>"#);
            let map = plain("a", tmx([6, 6], &objects("Walls", &line))).unwrap();
            let cells = map.objects[0].cells.iter().map(|&cell| turn(cell.into(), 5));
            cells.collect::<std::collections::BTreeSet<_>>()
        };
        let upright = cells(|point, _| point);
        assert_eq!(upright, cells(|[x, y], side| [side - x, y]), "{points:?}");
        assert_eq!(upright, cells(|[x, y], _| [y, x]), "{points:?}");
    }
}

#[test]
fn a_stray_click_among_the_walls_is_asked_about() {
    let map = tmx([3, 1], &objects("Walls", r#"<object width="10" height="10"/><object x="20"/>"#));
    assert_refused(plain("a", &map), &["whether all of `layer:Walls`", "--wall layer:Walls"]);
    assert_eq!(picture(read("a", &map, &walls("none"))), "#..");
    assert_eq!(picture(read("a", &map, &walls("Walls"))), "#.#");
}

#[test]
fn a_capsule_has_round_ends() {
    let capsule = |size| objects("Walls", &format!("<object {size}><capsule/></object>"));
    let lying = tmx([8, 4], &capsule(r#"width="80" height="40""#));
    assert_eq!(walls_of(lying), ".######./########/########/.######.");
    let standing = tmx([4, 5], &capsule(r#"width="40" height="50""#));
    assert_eq!(walls_of(standing), ".##./####/####/####/.##.");
}

#[test]
fn a_tile_object_lies_where_its_picture_is() {
    let tall = r#"<tile id="0"><image width="10" height="20"/></tile>"#;
    let cut = r#"<tile id="0" width="20" height="10"><image width="90" height="90"/></tile>"#;
    let moved = r#"<tileoffset x="10" y="0"/>"#;
    for (tileset, object, expected) in [
        ("", r#"x="10" y="10""#, ".#./.../..."),
        (tall, r#"x="10" y="20""#, ".#./.#./..."),
        (cut, r#"x="10" y="20""#, ".../.##/..."),
        (moved, r#"x="0" y="10" width="10" height="10""#, ".#./.../..."),
        (moved, r#"x="-10" y="10" width="20" height="10""#, ".##/.../..."),
    ] {
        let map = tmx([3, 3], &objects("Walls", &format!(r#"<object gid="1" {object}/>"#)));
        let map = map.replacen("/>", &format!(">{tileset}</tileset>"), 1);
        assert_eq!(walls_of(map), expected, "{tileset} {object}");
    }
}

#[test]
fn an_object_takes_from_its_template_only_what_it_leaves_out() {
    let template = r#"<template><object name="Pit" width="30" height="10">
                      <polygon points="0,0 30,0 30,30 0,30"/></object></template>"#;
    let map =
        tmx([3, 3], &objects("a", r#"<object template="t" name="" gid="0"><ellipse/></object>"#));
    let files = [("t", template)];
    let map = wanhua_formats::read("a", map.as_bytes(), &walls("Pit"), &mut folder(&files));
    assert_eq!(picture(map), "###/.../...");
}

#[test]
fn offsets_move_tiles_and_objects_alike() {
    let start = objects("a", r#"<object name="Start" x="5" y="5"><point/></object>"#);
    let wall = layer(r#"name="Walls""#, "0,1,0");
    let ground = layer(r#"name="Ground""#, "1,1,1");
    for offset in [r#"offsetx="10""#, r#"offsetx="6""#, r#"offsety="-10""#] {
        let map = tmx([3, 1], &format!("{ground}<group {offset}>{wall}{start}</group>"));
        assert_eq!(picture(plain("a", &map)), "S#.", "{offset}");
        assert_eq!(picture(plain("a", map.replace("orthogonal", "isometric"))), "S#.", "{offset}");
    }
    let room = tmx([3, 1], &format!(r#"<group offsetx="10">{wall}{start}</group>"#));
    let map = read("a", room, &ReadOptions { pixels: true, ..ReadOptions::default() }).unwrap();
    assert_eq!(map.to_own(map.start.unwrap()), Cell::new(15, 5));

    for (offset, expected) in [("10", ".##"), ("5", ".#."), ("-5", ".#."), ("-9", "##.")] {
        let more = layer(&format!(r#"name="Obstacles" offsetx="{offset}""#), "0,1,0");
        assert_eq!(walls_of(tmx([3, 1], &format!("{more}{wall}"))), expected, "{offset}");
    }
}

#[test]
fn a_layer_may_have_its_own_place_and_size() {
    let column = layer(r#"name="Walls" x="1" width="2" height="3""#, "1,0,1,0,0,0");
    assert_eq!(walls_of(tmx([3, 2], &column)), ".#./.#.");
}

#[test]
fn an_infinite_map_holds_its_objects() {
    let chunk = r#"<chunk x="0" y="0" width="3" height="1">1,0,0</chunk>"#;
    let ends = |x: &str| {
        let ends = format!(
            r#"<object name="Start" x="25" y="5"/><object name="Goal" x="{x}" y="5"/>
               <object name="Wall" x="-10" y="-10" width="20" height="10"/>"#
        );
        tmx([30, 20], &(layer(r#"name="Walls""#, chunk) + &objects("a", &ends)))
    };
    let map = plain("a", ends("45"));
    assert_eq!(map.as_ref().unwrap().frame.origin, Cell::new(-1, -1));
    assert_eq!(picture(map), "##..../.#.S.G");
    assert_refused(plain("a", ends("1e6")), &["16384"]);
    assert_refused(plain("a", ends("1e30")), &["too far"]);

    let bare = tmx([1, 1], &objects("a", r#"<object name="Wall" x="25" y="5"/>"#));
    assert_eq!(picture(plain("a", bare.replace("<map", r#"<map infinite="1""#))), "..#");
}

#[test]
fn an_oblique_map_has_square_cells_that_are_drawn_slanted() {
    let inside = layer(r#"name="Walls""#, "0,1,0,0,0,0")
        + &objects("a", r#"<object name="Start" x="25" y="15"/>"#);
    let skewed =
        |skew: &str| tmx([3, 2], &inside).replace("orthogonal\"", &format!("oblique\" {skew}"));
    let in_pixels = ReadOptions { pixels: true, ..ReadOptions::default() };
    let map = read("a", skewed(r#"skewx="8""#), &in_pixels).unwrap();
    assert_eq!(map.to_own((2, 1)), Cell::new(37, 15));
    assert_eq!(map.frame.bounds(&map.grid), (Cell::new(0, 0), Cell::new(45, 19)));
    assert_eq!(picture(Ok(map)), ".#./..S");
    assert_refused(plain("a", skewed(r#"skewx="10" skewy="10""#)), &["`skewx`"]);
}

#[test]
fn a_monsters_spawner_is_not_the_start() {
    let with = |things: &str| {
        let inside = layer(r#"name="Walls""#, "0,1,0") + &objects("a", things);
        picture(plain("a", tmx([3, 1], &inside)))
    };
    let rat = r#"<object name="Rat" type="spawn" x="20" width="10" height="10"/>"#;
    assert_eq!(with(rat), ".#.");
    assert_eq!(with(r#"<object name="Spawn" type="Rat"/>"#), ".#.");
    let of_rats = r#"<properties><property name="monster" value="rat"/></properties>"#;
    assert_eq!(with(&format!(r#"<object name="Spawn">{of_rats}</object>"#)), ".#.");
    assert_eq!(with(r#"<object name="Spawn"/>"#), "S#.");
    assert_eq!(with(&format!(r#"{rat}<object name="Player" type="spawn"/>"#)), "S#.");
}

#[test]
fn a_gap_does_not_stand_in_for_an_end_that_is_off_the_map() {
    let corridor = layer(r#"name="Walls""#, "1,1,1,0,0,0,1,1,1");
    assert_eq!(picture(plain("a", tmx([3, 3], &corridor))), "###/S.G/###");
    let beyond = corridor + &objects("a", r#"<object name="Goal" x="90"/>"#);
    assert_eq!(picture(plain("a", tmx([3, 3], &beyond))), "###/.../###");
}
