//! Hexagons, rules on steps, and the options that say where and how a path ends.

use serde_json::json;

use crate::common::Scratch;

const HEXAGONS: &str = r#"<map orientation="hexagonal" width="3" height="3" tilewidth="14"
    tileheight="12" hexsidelength="6" staggeraxis="y" staggerindex="odd"><layer name="ground">
    <data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer></map>"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("hex.tmx", HEXAGONS).write("yard.txt", "S...\n....\n...G\n");
    scratch.write("nook.txt", "S#G\n.#.\n...\n");
    scratch
}

#[test]
fn a_hexagonal_map_keeps_its_rule_and_its_pixels() {
    let scratch = scratch();
    assert_eq!(scratch.run("path hex.tmx --from 0,0 --to 2,2 --json").object()["cost"], 3.0);
    scratch.run("info hex.tmx --moves 8").assert_refused("hexagons of `hex-odd-r`");
    assert!(scratch.run("convert hex.tmx a.txt").stderr.contains("--moves hex-odd-r"));

    let ask = "{\"from\":[7,6],\"to\":[10,15],\"op\":\"path\"}\n";
    let snapshot = scratch.feed("stream hex.tmx --pixels", "{\"op\":\"snapshot\"}\n").object();
    let restore = json!({"op": "restore", "bytes": snapshot["bytes"]});
    let replies = scratch.feed("stream yard.txt", format!("{restore}\n{ask}")).objects();
    assert_eq!(replies[1]["waypoints"], json!([[7, 6], [14, 15]]));
}

#[test]
fn the_hexagons_of_one_map_do_not_pass_to_the_next() {
    let scratch = scratch();
    let text = json!({"op": "load_map", "name": "a.txt", "bytes": "Uy4KLkcK"});
    let built_in = json!({"op": "load_map", "name": "huanghua"});
    let set = json!({"op": "set_moves", "moves": "hex-even-q"});
    for load in [text, built_in] {
        for (command, before, moves) in [
            ("stream hex.tmx", String::new(), "8"),
            ("stream yard.txt --moves hex-odd-q", String::new(), "hex-odd-q"),
            ("stream yard.txt", format!("{set}\n"), "hex-even-q"),
        ] {
            let replies = scratch.feed(command, format!("{before}{load}\n")).objects();
            assert_eq!(replies.last().unwrap()["moves"], moves, "{command}: {load}");
        }
    }
}

#[test]
fn a_pixel_past_all_numbers_is_refused() {
    let ask = json!({"op": "to_pixel", "at": [2, 2], "size": [1e308, 1e308]});
    assert_eq!(scratch().feed("stream hex.tmx", format!("{ask}\n")).object()["code"], "bad-value");
}

#[test]
fn flags_put_rules_on_steps_and_a_file_keeps_them() {
    let scratch = scratch();
    for (flags, there, back) in [
        ("--block-step 0,0:1,0", 3.0, 1.0),
        ("--block-between 0,0:1,0", 3.0, 3.0),
        ("--block-between 0,0:1,0 --open-step 0,0:1,0", 1.0, 3.0),
        ("--step-cost 0,0:1,0=0.5", 1.5, 1.0),
    ] {
        assert_eq!(scratch.run(&format!("convert yard.txt a.wanhua --moves 4 {flags}")).stderr, "");
        let cost =
            |ends| scratch.run(&format!("path a.wanhua {ends} --json")).object()["cost"].clone();
        assert_eq!([cost("--to 1,0"), cost("--from 1,0 --to 0,0")], [there, back], "{flags}");
        assert!(scratch.run("convert a.wanhua a.map").stderr.contains("thin walls"));
    }
    scratch.run("path yard.txt --block-step 0,0:1,1").assert_refused("0,0 and 1,1 share no side");
    scratch.run("path yard.txt --step-cost 0,0:1,0").assert_refused("FROM:TO=COST");
}

#[test]
fn flags_say_where_and_how_a_path_ends() {
    let scratch = scratch();
    for (arguments, cost) in [
        ("yard.txt --moves 4 --turn-cost 0.5", 5.5),
        ("yard.txt --moves 4 --beside", 4.0),
        ("nook.txt --moves 4 --within 2", 0.0),
        ("nook.txt --moves 4 --within 2 --in-sight", 4.0),
    ] {
        assert_eq!(scratch.run(&format!("path {arguments} --json")).object()["cost"], cost);
    }
    let stairs = scratch.run("path yard.txt --moves 4 --follow-line --json").object();
    assert!(stairs["waypoints"].as_array().unwrap().len() > 4, "{stairs}");
    assert_eq!(scratch.run("path yard.txt --max-cost 2 --json").object()["limit"], "cost");
    assert!(scratch.run("path yard.txt --beside").stdout.contains("Its goal is 3,2."));
    let stopped = scratch.run("path yard.txt --algo astar --steps 2 --partial");
    assert!(stopped.status == 1 && stopped.stdout.contains("best path so far"), "{stopped:?}");
    assert!(scratch.run("range nook.txt --budget 9 --stop-at 0,1").stdout.contains("2 cells"));
    assert!(scratch.run("field nook.txt --max-cost 1").stdout.contains("2 cells"));
}

#[test]
fn a_plan_is_checked_on_hexagons_and_against_blocked_steps() {
    let scratch = scratch();
    scratch.run("convert yard.txt steps.wanhua --block-step 0,0:1,0");
    scratch.write("a.scen", "version 1\n0 yard.txt 4 3 0 0 2 0 2\n");
    scratch.write("plan.txt", "0:(0,0),\n1:(1,0),\n2:(1,1),\n3:(2,0),\n");
    for (map, status, words) in [
        ("yard.txt --moves hex-odd-r", 0, "sum of costs 3"),
        ("yard.txt --moves hex-even-r", 1, "not next to it"),
        ("steps.wanhua", 1, "a step that is blocked"),
    ] {
        let run = scratch.run(&format!("crowd {map} a.scen --check plan.txt"));
        assert!(run.status == status && run.stdout.contains(words), "{run:?}");
    }
}

#[test]
fn the_record_of_a_live_crowd_passes_the_check() {
    let scratch = scratch();
    scratch.run("convert yard.txt steps.wanhua --block-step 1,1:2,1 --link 0,0:3,2");
    for map in ["yard.txt --moves hex-odd-r", "yard.txt --moves hex-even-q", "steps.wanhua"] {
        let live = format!("crowd {map} --lifelong --agents 3 --ticks 200 --plan plan.txt --json");
        assert!(scratch.run(&live).object()["goals_per_tick"].as_f64().unwrap() > 0.2, "{map}");
        let run = scratch.run(&format!("crowd {map} --check plan.txt"));
        assert!(run.stdout.starts_with("valid"), "{map}: {run:?}");
    }
}

#[test]
fn what_does_not_serve_them_says_so() {
    let scratch = scratch();
    scratch.run("convert yard.txt hexagons.wanhua --moves hex-odd-q");
    scratch.run("convert yard.txt steps.wanhua --block-step 0,0:1,0");
    scratch.write("a.scen", "version 1\n0 yard.txt 4 3 0 0 3 2 5\n");
    for (map, words) in [("hexagons.wanhua", "hexagons"), ("steps.wanhua", "rules on steps")] {
        for command in [
            "race MAP",
            "crowd MAP a.scen --agents 1 -o a.html",
            "bench a.scen --map MAP",
            "crowd MAP --lifelong --agents 1 --ticks 1 -o a.html",
        ] {
            let run = scratch.run(&command.replace("MAP", map));
            let is_named = run.stderr.replace(map, "").contains(words);
            assert!(run.status == 2 && is_named, "{command}: {run:?}");
        }
    }
    assert!(!scratch.path("a.html").exists());
}
