//! What blocks in a level of LDtk, and when the user is asked.

use serde_json::{Value, json};
use wanhua_formats::ReadOptions;

use crate::common::{assert_refused, folder, picture, plain, read, rules, walls};

/// A layer of 3 × 2 cells of 16 pixels.
fn layer(name: &str, kind: &str, key: &str, content: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 16,
           "__tilesetDefUid": 7, key: content})
}

fn int_grid(name: &str, values: [u32; 6]) -> Value {
    layer(name, "IntGrid", "intGridCsv", json!(values))
}

/// Tiles as their column, row and number.
fn placed(tiles: &[[u32; 3]]) -> Value {
    tiles.iter().map(|[x, y, id]| json!({"px": [16 * x, 16 * y], "t": id})).collect()
}

/// The definition of an IntGrid layer, whose values count from 1.
fn defined(name: &str, values: &[&str]) -> Value {
    let values =
        values.iter().zip(1..).map(|(name, value)| json!({"value": value, "identifier": name}));
    json!({"identifier": name, "intGridValues": values.collect::<Value>()})
}

fn project(definitions: &[Value], layers: &[Value]) -> String {
    let tags = json!([{"enumValueId": "Solid", "tileIds": [1]}, {"enumValueId": "Ice", "tileIds": [2]},
                      {"enumValueId": "Lava", "tileIds": []}]);
    json!({"defs": {"layers": definitions, "tilesets": [{"uid": 7, "enumTags": tags}]},
           "levels": [{"identifier": "L0", "layerInstances": layers}]})
    .to_string()
}

#[test]
fn a_field_with_members_or_elements_keeps_its_name() {
    let door = |x: u32, value: Value| {
        json!({"__identifier": "Door", "px": [16 * x, 0], "width": 16, "height": 16,
               "fieldInstances": [{"__identifier": "lockedBy", "__value": value}]})
    };
    let with = |unset: Value, set: Value, what: &str| {
        let doors =
            layer("E", "Entities", "entityInstances", json!([door(0, unset), door(1, set)]));
        picture(read("a", project(&[], &[doors]), &walls(what)))
    };
    let reference = json!({"entityIid": "k", "layerIid": "a"});
    for set in [json!([reference]), reference, json!({"cx": 0, "cy": 0}), json!([0])] {
        for unset in [json!(null), json!([]), json!([null]), json!("None")] {
            assert_eq!(with(unset, set.clone(), "Door+lockedBy"), ".#./...", "{set}");
        }
    }
    assert_eq!(with(json!(["Red"]), json!(["Red", "Blue"]), "lockedBy=Blue"), ".#./...");
}

#[test]
fn a_value_means_the_same_in_every_level() {
    let ladders = [int_grid("Collisions", [0, 2, 0, 0, 2, 0])];
    let text = project(&[defined("Collisions", &["walls", "ladder"])], &ladders);
    assert_refused(plain("a", &text), &["--wall value:ladder"]);
    assert_eq!(picture(read("a", &text, &walls("none"))), ".../...");
    let text = project(&[defined("Collisions", &["walls", "ground"])], &ladders);
    assert_refused(plain("a", &text), &["--wall value:ground"]);

    let stones = [int_grid("Collisions", [0, 1, 0, 0, 0, 0])];
    assert_eq!(
        picture(plain("a", project(&[defined("Collisions", &["stone"])], &stones))),
        ".#./..."
    );
    // No value is named as a wall, so a rule about something else leaves the question open.
    let text = project(&[defined("Collisions", &["stone", "ladder"])], &stones);
    for options in [rules([]), walls("Lava")] {
        assert_refused(read("a", &text, &options), &["--wall layer:Collisions", "`stone`"]);
    }
    assert_eq!(picture(read("a", &text, &walls("stone"))), ".#./...");
    assert_eq!(picture(read("a", &text, &walls("ladder"))), ".../...");
}

#[test]
fn a_group_names_its_values() {
    let definition = json!({"identifier": "Collisions",
        "intGridValues": [{"value": 1, "identifier": "dirt", "groupUid": 1},
            {"value": 2, "identifier": "ladder", "groupUid": 0}, {"value": 3, "groupUid": 1}],
        "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}]});
    let text = project(&[definition], &[int_grid("Collisions", [0, 2, 0, 1, 2, 3])]);
    assert_refused(plain("a", &text), &["--wall value:ladder", "group: `walls`"]);
    for what in ["walls", "group:walls", "none"] {
        assert_eq!(picture(read("a", &text, &walls(what))), ".../#.#");
    }
}

#[test]
fn tiles_that_are_named_as_walls_are_no_pictures() {
    let zones = [defined("Zones", &["walls"])];
    let beside = |tiles| project(&zones, &[tiles, int_grid("Zones", [0, 0, 0, 1, 1, 1])]);
    let tiles = |name| layer(name, "Tiles", "gridTiles", placed(&[[1, 0, 0]]));
    assert_eq!(picture(plain("a", beside(tiles("Collisions")))), ".#./###");
    assert_eq!(picture(plain("a", beside(tiles("Flowers")))), ".../###");
    let no_values = project(&zones, &[tiles("Houses"), int_grid("Zones", [0; 6])]);
    assert_refused(plain("a", no_values), &["--wall layer:Houses"]);

    let icy = layer("Decor", "Tiles", "gridTiles", placed(&[[1, 0, 2]]));
    assert_refused(plain("a", beside(icy)), &["--wall tag:Ice"]);

    let by_rule = |y| beside(layer("Walls", "AutoLayer", "autoLayerTiles", placed(&[[1, y, 0]])));
    assert_eq!(picture(plain("a", by_rule(1))), ".../###");
    assert_refused(plain("a", by_rule(0)), &["--wall layer:Walls"]);
}

#[test]
fn walls_that_go_beyond_the_collisions_may_only_guide_the_pictures() {
    let definitions = [defined("Plan", &["wall"]), defined("Collision", &["any"])];
    let layers = [int_grid("Plan", [1, 1, 0, 0, 0, 0]), int_grid("Collision", [1, 0, 0, 0, 0, 0])];
    let text = project(&definitions, &layers);
    assert_refused(plain("a", &text), &["--wall value:wall"]);
    assert_eq!(picture(read("a", &text, &walls("none"))), "#../...");
    assert_eq!(picture(read("a", &text, &walls("Plan"))), "##./...");
}

#[test]
fn tiles_have_their_tilesets_tags() {
    let tiles = placed(&[[0, 0, 0], [1, 0, 1], [2, 0, 2]]);
    let text = project(&[], &[layer("Terrain", "Tiles", "gridTiles", tiles.clone())]);
    assert_refused(plain("a", &text), &["tag: `Solid`, `Ice`"]);
    for (what, expected) in [("Solid", ".#./..."), ("tag:Ice", ".##/..."), ("Lava", ".#./...")] {
        assert_eq!(picture(read("a", &text, &walls(what))), expected);
    }
    let mut painted = int_grid("Zones", [0; 6]);
    painted["autoLayerTiles"] = tiles;
    assert_eq!(picture(read("a", project(&[], &[painted]), &walls("Ice"))), "..#/...");
}

#[test]
fn another_layers_offset_does_not_move_the_walls() {
    let definitions = [defined("Decor", &["floor"]), defined("Rock", &["walls"])];
    let moved = |mut layer: Value| {
        (layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]) = (json!(8), json!(8));
        layer
    };
    let rock = int_grid("Rock", [1, 1, 1, 1, 0, 1]);
    for decor in [int_grid("Decor", [0; 6]), int_grid("Decor", [1; 6])] {
        for layers in [[moved(decor.clone()), rock.clone()], [decor, moved(rock.clone())]] {
            assert_eq!(picture(plain("a", project(&definitions, &layers))), "###/#.#");
        }
    }
}

#[test]
fn a_levels_own_file_takes_its_names_from_the_project() {
    let level = json!({"layerInstances": [int_grid("Collisions", [0, 1, 0, 0, 0, 0])]}).to_string();
    for options in [rules([]), walls("walls")] {
        assert_refused(read("a", &level, &options), &["value: `0`, `1`", "pass the project"]);
    }
    assert_eq!(picture(read("a", &level, &walls("1"))), ".#./...");
    let project = project(&[defined("Collisions", &["walls", "ladder"])], &[]);
    let options = ReadOptions { project: Some("../p.ldtk".into()), ..walls("walls") };
    let files = [("../p.ldtk", &*project)];
    let map = wanhua_formats::read("a", level.as_bytes(), &options, &mut folder(&files));
    assert_eq!(picture(map), ".#./...");
}
