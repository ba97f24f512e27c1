//! What blocks in a Tiled map, and when the user is asked.

use wanhua_formats::{FormatError, Map, ReadOptions, Rule};

use crate::common::{assert_refused, folder, picture, plain, read, rules, walls};

/// A map of 3 × 2 cells, whose tileset starts at 1.
fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
           <tileset firstgid="1" name="set">{tiles}</tileset>{layers}</map>"#
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
}

/// Tile 1 amid tile 0 on the ground, and a wall of tile 2 below.
fn ground_and(walls: &str) -> String {
    layer("Ground", "1,2,1,1,1,1") + &layer(walls, "0,0,0,3,3,3")
}

fn tile(id: u32, property: &str) -> String {
    format!(r#"<tile id="{id}"><properties><property {property}/></properties></tile>"#)
}

fn assert_asks(map: Result<Map, FormatError>, example: &str) {
    assert_refused(map, &[&format!("`--wall {example}`"), "The map holds"]);
}

#[test]
fn a_tile_with_a_collision_shape_is_asked_about_on_any_layer() {
    let shaped =
        r#"<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;
    for name in ["Walls", "Collisions"] {
        let map = tmx(shaped, &ground_and(name));
        assert_asks(plain("a", &map), "tile:shaped");
        assert_eq!(picture(read("a", &map, &walls("tile:shaped"))), ".#./###");
        assert_eq!(picture(read("a", &map, &walls("none"))), ".../###");
    }
}

#[test]
fn one_solid_thing_frees_no_other_layer() {
    let town = layer("Ground", "1,1,1,1,1,1") + &layer("Buildings", "0,2,0,0,2,0");
    let solid = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
    let crates = [
        format!(
            r#"<objectgroup><object y="16" width="16" height="16">{solid}</object></objectgroup>"#
        ),
        layer("Props", "0,0,0,3,0,0"),
        layer("Props", "0,0,0,1,0,0").replace("<data", &format!("{solid}<data")),
        layer("Walls", "0,0,0,1,0,0") + &layer("Collisions", "0,0,0,0,0,0"),
    ];
    for one in crates {
        let map = tmx(&format!(r#"<tile id="2">{solid}</tile>"#), &(town.clone() + &one));
        assert_asks(plain("a", &map), "layer:Buildings");
        assert_eq!(picture(read("a", &map, &walls("Buildings"))), ".#./##.");
    }
    let one_layer =
        tmx(&tile(1, r#"name="collides" value="true""#), &layer("World", "1,2,1,1,1,1"));
    assert_eq!(picture(plain("a", one_layer)), ".#./...");
}

#[test]
fn a_property_that_says_no_is_off() {
    let with = |value: &str| {
        let collision = |value| format!(r#"name="collision" propertytype="Kind" value="{value}""#);
        let tiles = tile(0, &collision(value)) + &tile(1, &collision("Full"));
        tmx(&tiles, &layer("Ground", "1,2,1,1,1,1"))
    };
    for no in ["None", "NONE", "False", "FALSE", "no", "No", "Off", "null", ""] {
        assert_eq!(picture(plain("a", with(no))), ".#./...", "{no}");
        assert_eq!(picture(read("a", with(no), &walls("collision"))), ".#./...", "{no}");
    }
    // Any other text is asked about, until a rule speaks of that property.
    for options in [rules([]), walls("tile:empty")] {
        assert_asks(read("a", with("OneWay"), &options), "property:collision=OneWay");
    }
    assert_eq!(picture(read("a", with("OneWay"), &walls("collision=Full"))), ".#./...");
    assert_eq!(picture(read("a", with("OneWay"), &walls("none"))), ".#./...");
    assert_eq!(picture(read("a", with("OneWay"), &walls("collision"))), "###/###");
}

#[test]
fn what_may_go_against_a_layers_name_is_asked_about() {
    let door = tmx(&tile(2, r#"name="collides" value="false""#), &ground_and("Walls"));
    assert_asks(plain("a", &door), "property:collides=false");
    assert_eq!(picture(read("a", &door, &walls("Walls"))), ".../###");

    let pond = tmx(&tile(1, r#"name="walkable" value="false""#), &ground_and("Collisions"));
    assert_asks(plain("a", &pond), "property:walkable=false");
    assert_eq!(picture(read("a", &pond, &walls("walkable=false"))), ".#./###");

    let whole_set = r#"<properties><property name="solid" value="true"/></properties>"#;
    assert_asks(plain("a", tmx(whole_set, &ground_and("Walls"))), "tileset:set");
    let storey = layer("Shelves", "0,2,0,0,0,0") + &layer("Walls", "0,0,0,3,3,3");
    assert_asks(
        plain("a", tmx(&tile(1, r#"name="floor" value="2""#), &storey)),
        "property:floor=2",
    );
    assert_refused(plain("a", tmx("", &ground_and("非solid"))), &["say what is wall"]);
}

#[test]
fn a_tile_with_a_property_is_no_mere_picture() {
    let map = tmx(&tile(1, r#"name="enter_from" value="up""#), &ground_and("Collisions"));
    assert_asks(plain("a", &map), "property:enter_from=up");
    assert_eq!(picture(read("a", &map, &walls("enter_from"))), ".#./###");
}

#[test]
fn walls_that_go_beyond_the_collisions_may_be_pictures() {
    let with = |drawn| tmx("", &(ground_and("Collisions") + &layer("Walls", drawn)));
    assert_eq!(picture(plain("a", with("0,0,0,1,1,0"))), ".../###");
    let taller = with("2,0,0,1,1,0");
    for options in [rules([]), walls("tile:empty")] {
        assert_asks(read("a", &taller, &options), "layer:Walls");
    }
    assert_eq!(picture(read("a", &taller, &walls("Walls"))), "#../###");
    assert_eq!(picture(read("a", &taller, &walls("none"))), ".../###");
}

#[test]
fn a_property_with_parts_keeps_its_name() {
    let tiles = r#"<tile id="0"><properties>
          <property name="loot" type="list"><item value="gold"/><item type="int" value="7"/></property>
          </properties></tile>
        <tile id="1"><properties><property name="body" type="class" propertytype="Body"/>
          <property name="ways" propertytype="Ways" value="Up,Left"/></properties></tile>
        <tile id="2"><properties><property name="body" type="class" propertytype="Body">
          <properties><property name="mass" value="3"/></properties></property>
          <property name="note">salt &amp; <!-- and -->pepper</property></properties></tile>"#;
    let map = tmx(tiles, &layer("a", "1,2,3,0,0,0"));
    let top_row = |what| picture(read("a", &map, &walls(what)))[..3].to_owned();
    for (what, expected) in [
        ("body", ".##"),
        ("mass=3", "..#"),
        ("loot", "#.."),
        ("loot=gold", "#.."),
        ("loot=5..9", "#.."),
        ("ways=Left", ".#."),
        ("note=salt & pepper", "..#"),
    ] {
        assert_eq!(top_row(what), expected, "{what}");
    }
}

const PROJECT: &str = r#"{"folders":["."],"propertyTypes":[
    {"name":"Rock","type":"class","useAs":["tile","object","layer"],
     "members":[{"name":"solid","type":"bool","value":true}]},
    {"name":"Shape","type":"class","useAs":["property"],"members":[
        {"name":"solid","type":"bool","value":false},{"name":"effort","type":"int","value":1}]},
    {"name":"Body","type":"class","useAs":["property"],"members":[
        {"name":"shape","type":"class","propertyType":"Shape","value":{"solid":true}}]},
    {"name":"Loop","type":"class","useAs":["tile"],"members":[
        {"name":"next","type":"class","propertyType":"Loop","value":{}}]},
    {"name":"Soil","type":"enum","storageType":"int","values":["Sand","Clay"]},
    {"name":"Ways","type":"enum","storageType":"int","valuesAsFlags":true,"values":["Up","Down"]}]}"#;

fn in_project(map: &str, options: ReadOptions) -> Result<Map, FormatError> {
    let options = ReadOptions { project: Some("../p".into()), ..options };
    wanhua_formats::read("a", map.as_bytes(), &options, &mut folder(&[("../p", PROJECT)]))
}

#[test]
fn a_class_has_its_projects_defaults_or_is_asked_about() {
    let of_class = r#"<tile id="1" type="Rock"/>"#.to_owned();
    let nested = r#"<tile id="1"><properties><property name="body" type="class" propertytype="Body">
        <properties><property name="shape" type="class" propertytype="Shape"><properties>
        <property name="effort" value="2"/></properties></property></properties>
        </property></properties></tile>"#;
    for (tiles, example) in [(&*of_class, "class:Rock"), (nested, "property:body")] {
        let map = tmx(tiles, &ground_and("Collisions"));
        assert_eq!(picture(in_project(&map, rules([]))), ".#./###");
        assert_asks(plain("a", &map), example);
        assert_refused(plain("a", &map), &["No Tiled project"]);
    }
    let changed = tile(1, r#"name="solid" value="false""#).replace("<tile", r#"<tile type="Rock""#);
    assert_eq!(picture(in_project(&tmx(&changed, &ground_and("Walls")), rules([]))), ".../###");
    let unknown = tmx(r#"<tile id="1" type="Bush"/>"#, &ground_and("Walls"));
    assert_asks(in_project(&unknown, rules([])), "class:Bush");

    let rocks = layer("a", "1,0,0,0,0,0").replace("<layer", r#"<layer class="Rock""#)
        + r#"<objectgroup><object type="Rock" x="40" y="8"/></objectgroup>"#;
    let map = in_project(&tmx("", &rocks), rules([]));
    assert_eq!(map.as_ref().unwrap().objects[0].properties["solid"], "true");
    assert_eq!(picture(map), "#.#/...");
    let endless = tmx(r#"<tile id="1" type="Loop"/>"#, "");
    assert_refused(in_project(&endless, rules([])), &["`Loop` nests"]);
}

#[test]
fn an_enum_that_is_stored_as_a_number_has_its_projects_names() {
    let tiles = tile(0, r#"name="soil" type="int" propertytype="Soil" value="0""#)
        + &tile(1, r#"name="ways" type="int" propertytype="Ways" value="2""#);
    let map = tmx(&tiles, &layer("a", "1,2,0,0,0,0"));
    assert_eq!(picture(in_project(&map, walls("soil=Sand"))), "#../...");
    assert_eq!(picture(in_project(&map, walls("ways=Down"))), ".#./...");
    assert_refused(in_project(&map, rules([Rule::wall("ways=Up")])), &["nothing here"]);
}

#[test]
fn old_json_keeps_its_properties() {
    let tmj = |tileset: &str, layer: &str| {
        format!(
            r#"{{"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,
              "tilesets":[{{"firstgid":1,"name":"set",{tileset}}}],"layers":[
              {{"name":"Ground","data":[1,2,1,1,1,1]}},{{{layer},"data":[0,0,0,1,1,1]}}]}}"#
        )
    };
    for tileset in [
        r#""tileproperties":{"1":{"collides":true}}"#,
        r#""tileproperties":{"1":{"collides":"true"}},"tiles":{"1":{"probability":1}}"#,
        r#""tiles":{"1":{"type":"Wall"}},"properties":{}"#,
        r#""tiles":{"1":{"objectgroup":{"objects":[],"properties":{"solid":true}}}}"#,
        r#""tiles":[{"id":1,"properties":[{"name":"p","type":"list","value":[
            {"type":"class","value":{"solid":true}}]}]}]"#,
    ] {
        for layer in [r#""name":"Walls""#, r#""name":"a","properties":{"solid":true}"#] {
            assert_eq!(picture(plain("a", tmj(tileset, layer))), ".#./###", "{tileset}");
        }
    }
}

#[test]
fn xml_may_have_a_doctype_and_blank_lines_but_no_entities() {
    let map = tmx("", &ground_and("Walls"));
    let head = "\n\n<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n";
    assert_eq!(picture(plain("a", format!("{head}{map}"))), ".../###");
    assert_refused(plain("a", format!("{head}<map width=\"x\"/>")), &["line 5", "`width`"]);
    assert_refused(plain("a", format!("{head}<map>\n<layer>")), &["line 6", "truncated"]);
    assert_refused(plain("a", format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{map}")), &["entities"]);
}

#[test]
fn the_editors_other_files_say_what_to_pass() {
    let simple = r#"{"identifier":"L0","width":48,"layers":["Collisions.png"],"entities":{}}"#;
    for (text, words) in [
        (simple, ["Super Simple Export", "pass the project"]),
        (r#"{"type":"world","maps":[{"fileName":"a.tmx"}]}"#, ["Tiled world", "pass one of"]),
        (r#"{"patterns":[]}"#, ["Tiled world", "pass one of"]),
        (PROJECT, ["Tiled project", "pass one of"]),
        ("<template><object/></template>", ["template", "pass the map"]),
    ] {
        assert_refused(plain("a", text), &words);
    }
}

#[test]
fn a_question_names_the_walls_so_far_and_both_answers() {
    let coin = r#"<objectgroup><object type="Coin" x="8" y="8"/></objectgroup>"#;
    let question = "say whether `object:Coin` is wall too: pass `--wall object:Coin` if it is, or \
                    `--wall none` if the only walls are `layer:Walls`.";
    assert_refused(plain("a", tmx("", &(ground_and("Walls") + coin))), &[question]);
    let one_way = tmx(&tile(1, r#"name="collision" value="OneWay""#), &ground_and("Walls"));
    assert_refused(read("a", one_way, &walls("tile:2")), &["`layer:Walls` and what you named."]);
}

#[test]
fn an_example_leaves_some_cells_free_and_is_text_to_a_shell() {
    assert_asks(plain("a", tmx("", &layer("All", "2,1,1,1,1,1"))), "tile:1");
    for (name, typed) in [("Big rocks", r#""layer:Big rocks""#), ("$Bo's", r"'layer:$Bo'\''s'")] {
        let map = tmx("", &ground_and(name));
        assert_asks(plain("a", &map), typed);
        assert_eq!(picture(read("a", &map, &walls(&format!("layer:{name}")))), ".../###");
    }
}

#[test]
fn an_object_whose_class_does_not_bear_out_its_name_is_asked_about() {
    let with = |layer: &str, class: &str| {
        let object = format!(r#"<object name="collisions" type="{class}" x="24" y="8"/>"#);
        tmx(
            "",
            &format!(
                r#"{}<objectgroup name="{layer}">{object}</objectgroup>"#,
                ground_and("Walls")
            ),
        )
    };
    let tutorial = with("Things", "tutorial");
    assert_asks(plain("a", &tutorial), "object:collisions");
    assert_eq!(picture(read("a", &tutorial, &walls("none"))), ".../###");
    assert_eq!(picture(read("a", &tutorial, &walls("object:collisions"))), ".#./###");
    for (layer, class) in [("Things", ""), ("Things", "Solid"), ("Obstacles", "Rock")] {
        assert_eq!(picture(plain("a", with(layer, class))), ".#./###", "{layer} {class}");
    }
}

#[test]
fn text_around_json_or_xml_is_named_as_the_fault() {
    let (xml, json) = (tmx("", ""), r#""orientation": "orthogonal", "width": 3}"#);
    for file in [format!("{{{json}"), format!("{{ {json}"), format!("{{\n  {json}"), xml] {
        for (above, below) in [("```json", "```"), ("// Level 1", ""), ("# By hand", "")] {
            let text = format!("{above}\n{file}\n{below}\n");
            assert_refused(plain("a.json", text), &["line 2", "JSON or XML begins here"]);
        }
    }
    assert_eq!(picture(read("a", "#..\n{.#\n", &walls("{"))), "#../#.#");
}
