//! Costs and kinds of ground, from each sort of file.

use wanhua_formats::{Format, Loss, Map, Meaning, Rule};

use crate::common::{assert_refused, folder, read, rules};

/// The cost of each cell of the top row, with 0 for a wall.
fn costs(map: &Map) -> Vec<f64> {
    let cost = |x| if map.grid.is_free((x, 0)) { map.grid.cost((x, 0)).unwrap() } else { 0.0 };
    (0..map.grid.width() as i32).map(cost).collect()
}

fn own(what: &str) -> Rule {
    Rule::new(what, Meaning::Cost(None))
}

#[test]
fn a_tables_numbers_can_be_its_costs() {
    let table = |text, given: &[Rule]| read("a.csv", text, &rules(given.to_vec()));
    let map = table("1,0,0.5,7", &[own("value"), Rule::wall("0")]).unwrap();
    assert_eq!(costs(&map), [1.0, 0.0, 0.5, 7.0]);
    assert_eq!(Format::Text.losses(&map), [Loss::Terrain]);
    assert_eq!(costs(&table("2,3", &[own("value")]).unwrap()), [2.0, 3.0]);
    let map = table("0,1,2", &[Rule::floor("0"), Rule::cost("2", 9.0)]).unwrap();
    assert_eq!(costs(&map), [1.0, 0.0, 9.0]);

    for text in ["1,0", "1,-2", "1,inf", "1,1e7"] {
        assert_refused(table(text, &[own("value")]), &["out of range", "--wall"]);
    }
    assert_refused(table("0,1,2", &[Rule::cost("2", 9.0)]), &["say what is wall"]);
    assert_refused(table("2,2", &[Rule::cost("2", f64::NAN)]), &["in `2`", "NaN"]);
}

#[test]
fn symbols_and_colours_have_costs() {
    let given = rules([own("1..9"), Rule::cost("~", 2.5), Rule::cost("3", 30.0)]);
    let map = read("a", "S#5~3G", &given).unwrap();
    assert_eq!(costs(&map), [1.0, 0.0, 5.0, 2.5, 30.0, 1.0]);
    assert_refused(read("a", "S~G", &rules([own("~")])), &["--cost ~=2"]);
    let map = read("a", "P2 3 1 255 0 100 255", &rules([Rule::cost("100", 4.0)])).unwrap();
    assert_eq!(costs(&map), [0.0, 4.0, 1.0]);
}

#[test]
fn tiles_have_costs_and_kinds() {
    let text = include_bytes!("../../../examples/levels/harbour.tmx");
    let tiles = [("harbour.tsx", include_str!("../../../examples/levels/harbour.tsx"))];
    let harbour = |rule| {
        wanhua_formats::read("a", text, &rules([Rule::wall("Water"), rule]), &mut folder(&tiles))
    };
    assert_eq!(costs(&harbour(own("effort")).unwrap()), [1.0, 4.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    let map = harbour(Rule::new("Mud", Meaning::Kind(3))).unwrap();
    assert_eq!([0, 1].map(|x| map.grid.kind((x, 0)).unwrap()), [0, 3]);
    assert!(Format::Png.losses(&map).contains(&Loss::Terrain));
}

#[test]
fn a_cost_of_nothing_is_refused_until_it_is_a_wall() {
    for nothing in ["0", "0.0", "null", "false"] {
        let text = format!(
            r#"{{"orientation":"orthogonal","width":3,"height":1,"tilewidth":8,"tileheight":8,
                "tilesets":[{{"firstgid":1,"name":"set","tiles":[
                    {{"id":1,"properties":[{{"name":"effort","value":{nothing}}}]}},
                    {{"id":2,"properties":[{{"name":"effort","value":2.5}}]}}]}}],
                "layers":[{{"type":"tilelayer","name":"Ground","data":[1,2,3]}}]}}"#
        );
        let with = |cost, wall: &str| read("a", &text, &rules([own(cost), Rule::wall(wall)]));
        let wall = format!("effort={nothing}");
        assert_refused(with("effort", "none"), &["out of range", &format!("`--wall {wall}`")]);
        assert_eq!(costs(&with("effort", &wall).unwrap()), [1.0, 0.0, 2.5]);
        assert_eq!(costs(&with("effort=1..9", "none").unwrap()), [1.0, 1.0, 2.5]);
    }
}
