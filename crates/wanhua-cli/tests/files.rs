//! Loading and converting map files through the command.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder that holds the example levels.
fn levels() -> TempDir {
    let folder = TempDir::new().unwrap();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/levels");
    for file in fs::read_dir(examples).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error of a command line.
fn run(folder: &TempDir, line: &str) -> (i32, String, String) {
    let output =
        cargo_bin_cmd!("wanhua").current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn answer(folder: &TempDir, line: &str) -> Value {
    let (_, output, messages) = run(folder, &format!("{line} --json"));
    serde_json::from_str(&output).expect(&messages)
}

#[track_caller]
fn assert_refused(folder: &TempDir, line: &str, words: &str) {
    let (status, _, messages) = run(folder, line);
    assert!(status == 2 && messages.contains(words), "{status}: {messages}");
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
    assert_refused(&levels(), &format!("{line} --from -5,0"), "x runs from -4 to 3");
}

#[test]
fn a_file_comes_before_a_built_in_map_and_a_folder_does_not() {
    let folder = levels();
    let path = folder.path().join("huanghua");
    fs::create_dir(&path).unwrap();
    assert_eq!(answer(&folder, "path huanghua --moves 4 --wall pavilion")["status"], "blocked");
    fs::remove_dir(&path).unwrap();
    fs::write(&path, "S.G\n").unwrap();
    assert_eq!(answer(&folder, "info huanghua")["width"], 3);
    assert_refused(&folder, "info huanhua", "the built-in maps are: huanghua");
}

#[test]
fn missing_companions_are_named() {
    let folder = levels();
    fs::remove_file(folder.path().join("harbour.tsx")).unwrap();
    assert_refused(
        &folder,
        "info harbour.tmx",
        "harbour.tmx: cannot read the tileset `harbour.tsx`",
    );
    let scenario = "version 1\n0 far/away/mouse.map 9 7 1 1 5 1 4\n";
    fs::write(folder.path().join("a.scen"), scenario).unwrap();
    assert_refused(&folder, "bench a.scen", "`mouse.map` is not beside it");
    assert_refused(&folder, "bench a.scen --map huanghua", "9 × 7");
    run(&folder, "convert mouse.txt mouse.map");
    assert_eq!(answer(&folder, "bench a.scen --algo jps")["wrong"], 0);
}

#[test]
fn convert_keeps_the_cells_and_names_what_it_drops() {
    let folder = levels();
    let silent = (0, String::new(), String::new());
    assert_eq!(run(&folder, "convert mouse.txt a.PNG"), silent);
    assert_eq!(run(&folder, "convert a.PNG -o a.txt"), silent);
    assert_eq!(answer(&folder, "info a.txt"), answer(&folder, "info mouse.txt"));

    let (status, _, notes) = run(&folder, "convert harbour.tmx a.map --wall Water --cost effort");
    assert_eq!(status, 0);
    for lost in ["terrain", "start or goals", "`Bridge`", "-4,0 becomes 0,0"] {
        assert!(notes.contains(lost), "{notes}");
    }
    assert_eq!(answer(&folder, "info a.map")["free"], 24);
    assert_refused(&folder, "convert mouse.txt a.tmx", "end the name with .map");
    assert!(!folder.path().join("a.tmx").exists());
}

#[test]
fn no_result_replaces_the_file_that_it_came_from() {
    let scratch = Scratch::new();
    scratch.write("marsh.txt", "S~G\n");
    scratch.run("convert marsh.txt ./marsh.txt --cost ~=3").assert_refused("is an input");
    assert_eq!(scratch.read("marsh.txt"), b"S~G\n");

    assert_eq!(scratch.run("puzzle show six-animals -o mine.toml").status, 0);
    let puzzle = scratch.read("mine.toml");
    scratch.run("puzzle solve mine.toml -o mine.toml").assert_refused("is an input");
    assert_eq!(scratch.read("mine.toml"), puzzle);
}
