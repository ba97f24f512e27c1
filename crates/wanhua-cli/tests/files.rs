//! Loading and converting map files through the command.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::Scratch;

/// A scratch folder that holds the example levels.
fn levels() -> Scratch {
    let folder = Scratch::new();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/levels");
    for file in fs::read_dir(examples).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[track_caller]
fn answer(folder: &Scratch, line: &str) -> Value {
    folder.run(&format!("{line} --json")).object()
}

#[test]
fn rules_hold_in_the_order_of_their_flags() {
    let status = |rules| answer(&levels(), &format!("path harbour.tmx {rules}"))["status"].clone();
    assert_eq!(status("--wall Water --floor Bridge"), "found");
    assert_eq!(status("--floor Bridge --wall Water"), "unreachable");
}

#[test]
fn positions_are_the_editors_own() {
    let line = "path harbour.tmx --wall Water";
    let cells = answer(&levels(), &format!("{line} --from -4,3 --to -2,3"));
    assert_eq!(cells["waypoints"], json!([[-4, 3], [-2, 3]]));
    let pixels = answer(&levels(), &format!("{line} --pixels --from -64,50 --to -17.5,63"));
    assert_eq!(pixels["waypoints"], json!([[-56, 56], [-24, 56]]));
    levels().run(&format!("{line} --from -5,0")).assert_refused("x runs from -4 to 3");
}

#[test]
fn a_file_comes_before_a_built_in_map_and_a_folder_does_not() {
    let folder = levels();
    let path = folder.path("huanghua");
    fs::create_dir(&path).unwrap();
    assert_eq!(answer(&folder, "path huanghua --moves 4 --wall pavilion")["status"], "blocked");
    fs::remove_dir(&path).unwrap();
    fs::write(&path, "S.G\n").unwrap();
    assert_eq!(answer(&folder, "info huanghua")["width"], 3);
    folder.run("info huanhua").assert_refused("the built-in maps are: huanghua");
}

#[test]
fn missing_companions_are_named() {
    let folder = levels();
    fs::remove_file(folder.path("harbour.tsx")).unwrap();
    folder
        .run("info harbour.tmx")
        .assert_refused("harbour.tmx: cannot read the tileset `harbour.tsx`");
    let scenario = "version 1\n0 far/away/mouse.map 9 7 1 1 5 1 4\n";
    folder.write("a.scen", scenario);
    folder.run("bench a.scen").assert_refused("`mouse.map` is not beside it");
    folder.run("bench a.scen --map huanghua").assert_refused("9 × 7");
    folder.run("convert mouse.txt mouse.map");
    assert_eq!(answer(&folder, "bench a.scen --algo jps")["wrong"], 0);
}

#[test]
fn convert_keeps_the_cells_and_names_what_it_drops() {
    let folder = levels();
    for line in ["convert mouse.txt a.PNG", "convert a.PNG -o a.txt"] {
        let run = folder.run(line);
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "", ""));
    }
    assert_eq!(answer(&folder, "info a.txt"), answer(&folder, "info mouse.txt"));

    let run = folder.run("convert harbour.tmx a.map --wall Water --cost effort");
    assert_eq!(run.status, 0);
    for lost in ["terrain", "start or goals", "`Bridge`", "-4,0 becomes 0,0"] {
        assert!(run.stderr.contains(lost), "{run:?}");
    }
    assert_eq!(answer(&folder, "info a.map")["free"], 24);
    folder.run("convert mouse.txt a.tmx").assert_refused("end the name with .map");
    assert!(!folder.path("a.tmx").exists());
}

#[test]
fn no_result_replaces_the_file_that_it_came_from() {
    let scratch = Scratch::new();
    scratch.write("marsh.txt", "S~G\n");
    scratch.run("convert marsh.txt ./marsh.txt --cost ~=3").assert_refused("is an input");
    assert_eq!(scratch.read("marsh.txt"), b"S~G\n");

    assert_eq!(scratch.run("puzzle show six-animals -o mine.toml").status, 0);
    let puzzle = scratch.read("mine.toml");
    scratch.run("puzzle solve mine.toml -o mine.toml").assert_refused("end the name with .html");
    scratch.run("puzzle show romania -o mine.toml").assert_refused("exists");
    assert_eq!(scratch.read("mine.toml"), puzzle);
}

#[test]
fn a_wanhua_file_has_its_own_movement_rule_unless_one_is_given() {
    let folder = Scratch::new();
    folder.write("a.txt", "S.\n.G\n").run("convert a.txt a.wanhua --moves 4");
    let moves =
        |flags| folder.run(&format!("info a.wanhua --json {flags}")).object()["moves"].take();
    assert_eq!([moves(""), moves("--moves 8"), moves("--wall none")], ["4", "8", "4"]);
    assert_eq!(folder.run("path a.wanhua --json").object()["cost"], 2.0);

    let saved = folder.feed("stream a.wanhua", r#"{"op":"save_map","name":"b.wanhua"}"#).object();
    let own = format!(r#"{{"op":"load_map","name":"b.wanhua","bytes":{}}}"#, saved["bytes"]);
    let text = r#"{"op":"load_map","name":"b.txt","bytes":"Uy4KLkcK"}"#;
    let built_in = r#"{"op":"load_map","name":"huanghua"}"#;
    let requests = [text, built_in, &own, text].join("\n");
    for (flags, right) in [("", ["8", "8", "4", "4"]), (" --moves 8-cut", ["8-cut"; 4])] {
        let replies = folder.feed(&format!("stream a.txt{flags}"), requests.clone()).objects();
        assert_eq!(Vec::from_iter(replies.iter().map(|reply| &reply["moves"])), right);
    }
}
