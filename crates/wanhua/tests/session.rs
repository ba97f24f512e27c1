//! Requests and their replies.

use std::io::BufRead;

use serde_json::{Value, json};
use wanhua::formats::{Map, Place};
use wanhua::session::{MAX_LINE, Session};
use wanhua::{Cell, Grid, Moves, Options};

/// Five by three, all free.
fn field() -> Map {
    let door = Place::new("door", [(2, 0), (2, 1), (2, 2)]);
    Map { places: vec![door], ..Map::from(Grid::new(5, 3, Moves::Four).unwrap()) }
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::to_value(session.reply(request.to_string().as_bytes())).unwrap()
}

fn across(op: &str) -> Value {
    json!({"op": op, "from": [0, 0], "to": [4.0, 0.0]})
}

#[test]
fn every_query_follows_the_edits() {
    let session = &mut Session::new(field());
    assert_eq!(ask(session, json!({"op": "prepare"}))["status"], "ok");
    for (edit, status, cost, next) in [
        (json!({"op": "open", "cells": []}), "found", json!(4.0), json!([4, 0])),
        (json!({"op": "block", "cells": ["door"]}), "unreachable", json!(null), json!(null)),
        (json!({"op": "open", "cells": [[2, 0]]}), "found", json!(4.0), json!([4, 0])),
        (json!({"op": "block", "cells": [[4, 0]]}), "blocked", json!(null), json!(null)),
    ] {
        assert_eq!(ask(session, edit), json!({"status": "ok", "pending": false}));
        let path = ask(session, across("path"));
        assert_eq!((&path["status"], &path["cost"]), (&json!(status), &cost));
        assert_eq!(ask(session, across("distance")), json!({"status": status, "cost": cost}));
        let waypoint = ask(session, across("next_waypoint"));
        assert_eq!(waypoint, json!({"status": status, "waypoint": next}));
        assert_eq!(ask(session, across("is_reachable"))["reachable"], status == "found");
    }
    assert_eq!(ask(session, json!({"op": "info"}))["free"], 12);
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let mut session = Session::new(field());
    let before = session.world.info();
    let deep = format!(r#"{{"op":"block","cells":{}"#, "[".repeat(100_000));
    for (line, words) in [
        ("", "one JSON object"),
        (r#"["info"]"#, "one JSON object"),
        (r#"{"op":"info"} {"op":"info"}"#, "trailing"),
        (r#"{"from":[0,0]}"#, "missing field `op`"),
        (r#"{"op":"walk"}"#, "unknown op `walk`, expected one of `path`, `distance`"),
        (r#"{"op":"tick"}"#, "`crowd_tick`"),
        (r#"{"op":"tick"}"#, "`race_start`"),
        (r#"{"op":"tick"}"#, "`load_map`"),
        (r#"{"op":"set_moves","moves":"6"}"#, "one of 4, 8, 8-cut"),
        (r#"{"op":"path","from":[0,0],"goal":[1,1]}"#, "expected one of `from`, `to`"),
        (
            r#"{"to":[1.5,0],"op":"crowd_walk"}"#,
            "unknown op `crowd_walk`, expected one of `crowd_join`",
        ),
        (r#"{"from":[0,0],"op":"crowd_tick"}"#, "unknown field `from`"),
        (r#"{"op":"cost","cells":[],"cost":-1}"#, "-1"),
        (r#"{"op":"range","from":[0,0],"budget":1,"surcharge":[{"cells":[],"cost":-2}]}"#, "-2"),
        (r#"{"op":"info","all":true}"#, "unknown field `all`"),
        (r#"{"op":"block","cells":[[0,0],[5,0]]}"#, "5,0 is outside"),
        (r#"{"op":"block","cells":[[0,0],[1e30,0]]}"#, "within the map"),
        (r#"{"op":"block","cells":[[0.5,0]]}"#, "whole numbers"),
        (r#"{"op":"block","cells":[1,1]}"#, "a list of them"),
        (r#"{"op":"block","cells":[[1,1,1]]}"#, "[x,y]"),
        (r#"{"op":"block","cells":[[0,0],"gate"]}"#, "`door`"),
        (r#"{"op":"path","from":"door","to":[0,0]}"#, "3 cells"),
        (r#"{"op":"path","from":[0,0],"to":[1,1],"algo":"a*"}"#, "astar"),
        (r#"{"op":"path","from":[0,0],"to":[1,1],"depth":3}"#, "`depth` does not combine"),
        (&deep, "recursion limit"),
    ] {
        let reply = serde_json::to_value(session.reply(line.as_bytes())).unwrap();
        assert!(reply["message"].as_str().is_some_and(|text| text.contains(words)), "{reply}");
        assert_eq!(reply["status"], "error");
    }
    assert_eq!(session.world.info(), before);
}

#[test]
fn a_value_of_the_wrong_type_is_named_by_its_field() {
    let session = &mut Session::new(field());
    let agent = |period| json!({"at": [0, 0], "goal": "steered", "period": period});
    for (request, beginning) in [
        (json!({"op": "repair", "steps": -1}), "`steps`: invalid value"),
        (json!({"op": "advance_search", "id": 1.0, "steps": "9"}), "`steps`: invalid type"),
        (json!({"op": "step_route", "id": 1.5}), "`id`: an id must be"),
        (json!({"op": "range", "from": [0, 0], "budget": {"a": 1}}), "`budget`: invalid type"),
        (json!({"op": "path", "from": [0, 0], "to": 7}), "`to`: a cell must be"),
        (json!({"op": "path", "prices": {"1": "x"}}), "`prices`: invalid type"),
        (json!({"op": "start_route", "id": 1, "query": {"from": true}}), "`from`: a cell"),
        (json!({"op": "crowd_join", "agents": [agent(1), agent(-1)]}), "`period` must be a whole"),
        (json!({"op": "crowd_join", "agents": [{"goal": "steered"}]}), "`agents`: missing field"),
        (json!({"op": "generate_map", "kind": "rooms", "size": 9}), "`size`: invalid type"),
        (json!({"op": "restore", "bytes": "", "state_only": 1}), "`state_only`: invalid type"),
        (json!({"op": "link", "cost": 2}), "missing field `from`"),
        (json!({"op": "repair", "step": 2}), "unknown field `step`"),
    ] {
        let reply = ask(session, request);
        assert!(reply["message"].as_str().unwrap().starts_with(beginning), "{reply}");
    }
}

#[test]
fn a_request_may_override_the_defaults_and_its_answer_says_what_is_promised() {
    let session = &mut Session::new(field());
    session.world.set_defaults(Options::new().algo("bounded-dfs").depth(2)).unwrap();
    let mut with = |field: &str, value: Value| {
        let mut request = across("path");
        request[field] = value;
        ask(session, request)
    };
    assert_eq!(with("cells", json!(false))["limit"], "depth");
    assert_eq!(with("steps", json!(1))["limit"], "steps");
    assert_eq!(with("depth", json!(4))["promise"], "any-path");
    assert_eq!(with("algo", json!("astar"))["promise"], "shortest");
    assert_eq!(with("algo", json!("weighted-astar"))["factor"], 2.0);
}

#[test]
fn cells_are_in_the_maps_own_coordinates_and_a_place_means_its_nearest_cell() {
    let mut map = field();
    map.frame.origin = Cell::new(-10, 100);
    let session = &mut Session::new(map);
    let request = json!({"op": "path", "from": [-10, 102], "to": "door", "cells": true});
    let answer = ask(session, request.clone());
    assert_eq!(answer["waypoints"], json!([[-10, 102], [-8, 102]]));
    assert_eq!(answer["cells"], json!([[-10, 102], [-9, 102], [-8, 102]]));
    ask(session, json!({"op": "block", "cells": [[-9, 102], [-9, 101]]}));
    assert_eq!(ask(session, request)["waypoints"], json!([[-10, 102], [-10, 100], [-8, 100]]));
}

#[test]
fn capped_edits_say_that_repair_is_pending() {
    let session = &mut Session::new(Grid::new(200, 200, Moves::Eight).unwrap().into());
    session.world.set_repair_steps(Some(1));
    let wall: Vec<[i32; 2]> = (0..200).map(|y| [100, y]).collect();
    assert_eq!(ask(session, json!({"op": "block", "cells": wall}))["pending"], true);
    let query = json!({"op": "path", "from": [0, 0], "to": [199, 0]});
    assert_eq!(ask(session, query)["status"], "unreachable");
    assert_eq!(ask(session, json!({"op": "repair"}))["pending"], false);
}

#[test]
fn each_line_gets_one_line_whatever_it_holds() {
    let info = r#"{"op":"info"}"#;
    let longest = info.to_owned() + &" ".repeat(MAX_LINE - info.len());
    let text = format!("\u{feff}{info}\r\n\n{longest}\n{longest} \n{longest}{info}\n");
    let input = [text.as_bytes(), b"{\"op\":\"\xff\"}\n", info.as_bytes()].concat();
    let mut output = Vec::new();
    Session::new(field()).serve(&input[..], &mut output).unwrap();
    let lines: Vec<&str> = str::from_utf8(&output).unwrap().lines().collect();
    let expected = ["width", "object", "width", "16 MiB", "16 MiB", "UTF-8", "width"];
    assert_eq!(lines.len(), expected.len());
    for (line, words) in lines.into_iter().zip(expected) {
        assert!(line.contains(words), "{line}");
    }
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let session = &mut Session::new(field());
    assert_eq!(ask(session, json!({"op": "repair", "steps": 100.0}))["status"], "ok");
    let big = |size: f64| json!({"op": "path", "from": [0, 0], "to": [3, 1], "size": size});
    assert_eq!(ask(session, big(2.0))["cost"], 4.0);
    assert_eq!(ask(session, big(2.5))["status"], "error");
}

#[test]
fn a_repeated_place_cannot_stand_for_cells_without_end() {
    let grid = Grid::new(256, 256, Moves::Four).unwrap();
    let places = vec![Place::new("all", grid.cells())];
    let session = &mut Session::new(Map { places, ..Map::from(grid) });
    let (names, surcharges) = (vec!["all"; 1025], vec![json!({"cells": ["all"], "cost": 1}); 1025]);
    for request in [
        json!({"op": "block", "cells": names}),
        json!({"op": "field", "sources": names}),
        json!({"op": "range", "from": [0, 0], "budget": 1, "surcharge": surcharges}),
    ] {
        assert!(ask(session, request)["message"].as_str().unwrap().contains("only once"));
    }
}

#[test]
fn an_unknown_value_is_not_called_an_op() {
    let request = json!({"op": "generate_map", "kind": "hedge", "size": [9, 9]});
    let reply = ask(&mut Session::new(field()), request);
    assert!(reply["message"].as_str().unwrap().starts_with("unknown kind `hedge`"), "{reply}");
}

#[test]
fn a_new_map_has_no_crowd() {
    let session = &mut Session::new(field());
    let join = json!({"op": "crowd_join", "agents": [{"at": [1, 1], "goal": "steered"}]});
    assert_eq!(ask(session, join)["status"], "ok");
    assert_eq!(
        ask(session, json!({"op": "generate_map", "kind": "perfect", "size": [9, 9]}))["status"],
        "ok"
    );
    assert_eq!(ask(session, json!({"op": "block", "cells": [[1, 1]]}))["status"], "ok");
}

#[test]
fn a_snapshot_longer_than_any_other_line_is_restored_with_its_op_last() {
    let mut grid = Grid::new(1000, 1000, Moves::Eight).unwrap();
    grid.set_costs([((5, 5), 2.0)]).unwrap();
    let large = &mut Session::new(grid.into());
    let bytes = ask(large, json!({"op": "snapshot"}))["bytes"].take();
    let restore = json!({"bytes": bytes, "op": "restore"}).to_string();
    let other = restore.replace("restore", "load_map");
    assert!(restore.len() > MAX_LINE && restore.starts_with(r#"{"bytes""#));

    let (input, mut output) =
        (format!("{other}\n{restore}\n{{\"op\":\"checksum\"}}\n"), Vec::new());
    Session::new(field()).serve(input.as_bytes(), &mut output).unwrap();
    let replies: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(replies[0]["code"], "limit");
    assert_eq!(
        replies[1..],
        [json!({"status": "ok", "exact": true}), ask(large, json!({"op": "checksum"}))]
    );
}
