//! Whole maps and recorded searches, as the studio asks for them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wanhua::session::Session;
use wanhua::{Options, Query, Strategy};

fn session() -> Session {
    Session::new(wanhua::builtin::huanghua())
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::to_value(session.reply(request.to_string().as_bytes())).unwrap()
}

fn column<T, const N: usize>(packed: &Value, read: fn([u8; N]) -> T) -> Vec<T> {
    let bytes = BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap();
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

fn load(text: &str) -> Value {
    json!({"op": "load_map", "name": "mine.txt", "bytes": BASE64_STANDARD.encode(text)})
}

#[test]
fn a_map_is_loaded_edited_and_saved() {
    let session = &mut session();
    ask(session, json!({"op": "set_moves", "moves": "4"}));
    assert_eq!(ask(session, load("S.#\n..G\n"))["moves"], "4");
    ask(session, json!({"op": "cost", "cells": [[0, 1]], "cost": 2.5}));
    let map = ask(session, json!({"op": "get_map"}));
    assert_eq!(column(&map["costs"], f32::from_le_bytes), [1.0, 1.0, -1.0, 2.5, 1.0, 1.0]);
    let saved = ask(session, json!({"op": "save_map", "name": "a.txt", "start": [1, 0]}));
    assert_eq!(column(&saved["bytes"], u8::from_le_bytes), b".S#\n..G\n");
    assert_eq!(saved["losses"], json!(["terrain"]));
}

#[test]
fn a_bad_request_names_its_fault_and_keeps_the_map() {
    let session = &mut session();
    for (request, fault) in [
        (load(""), "mine.txt: "),
        // The pixels are missing, so this is refused from its header.
        (load("P5 4096 4096 255 "), "the most is 2048 × 2048"),
        (json!({"op": "load_map", "name": "a.txt", "bytes": "?"}), "base64"),
        (json!({"op": "generate_map", "kind": "perfect", "size": [5000, 5000]}), "too large"),
        (json!({"op": "generate_map", "kind": "perfect", "size": [0, 9]}), "0"),
        (json!({"op": "save_map", "name": "a.gif"}), ".map"),
        (json!({"op": "set_moves", "moves": "6"}), "8-cut"),
        (json!({"op": "reset_map"}), "load_map"),
    ] {
        let reply = ask(session, request);
        assert!(reply["message"].as_str().unwrap().contains(fault), "{reply}");
        assert_eq!(session.world.info().width, 59);
    }
}

#[test]
fn every_trace_agrees_with_its_search_and_its_parents_add_up() {
    let session = &mut session();
    for seed in 0..8 {
        let map = ask(
            session,
            json!({"op": "generate_map", "kind": "noise", "size": [5, 4], "seed": seed}),
        );
        for algo in Options::algorithms().into_iter().filter(|&name| name != "navigator") {
            let mut query = json!({"from": map["start"], "goals": map["goals"], "algo": algo});
            let traced = ask(session, json!({"op": "trace", "query": query}));
            query["op"] = "path".into();
            let path = ask(session, query);
            assert_eq!((&traced["cost"], &traced["expanded"]), (&path["cost"], &path["expanded"]));

            let events = ask(session, json!({"op": "trace_events", "from": 0}));
            let kinds = column(&events["kinds"], u8::from_le_bytes);
            let [cells, parents] =
                ["cells", "parents"].map(|name| column(&events[name], i32::from_le_bytes));
            let g = column(&events["g"], f32::from_le_bytes);
            assert_eq!(traced["events"], kinds.len());
            assert_eq!(
                traced["expanded"],
                kinds.iter().filter(|&&kind| kind == 4).count(),
                "{algo}"
            );
            for (event, &parent) in parents.iter().enumerate() {
                let Ok(parent) = usize::try_from(parent) else {
                    assert_eq!((cells[event], g[event]), (cells[0], 0.0), "{algo}");
                    continue;
                };
                let (from, to) = (cells[parent], cells[event]);
                let step = ((from % 5 - to % 5) as f32).hypot((from / 5 - to / 5) as f32);
                assert!(parent < event && kinds[parent] == 4);
                assert!(
                    ["auto", "jps"].contains(&algo) || (g[parent] + step - g[event]).abs() < 1e-4,
                    "{algo}"
                );
            }
        }
    }
}

#[test]
fn recording_and_work_are_limited() {
    let session = &mut session();
    let map = wanhua::builtin::huanghua();
    let query = Query::new(map.start.unwrap(), map.goals[0]).algorithm(Strategy::Astar);
    let (short, whole) = (
        wanhua::session::studio::trace(&session.world, &query, 10, false).unwrap().0,
        wanhua::session::studio::trace(&session.world, &query, 1 << 20, false).unwrap().0,
    );
    assert_eq!((short.events, short.truncated, whole.truncated), (10, true, false));
    assert_eq!(short.answer, whole.answer);
    assert_eq!(ask(session, json!({"op": "trace_events", "from": u32::MAX}))["kinds"], "");

    session.world.limit_steps(50);
    let request = json!({"op": "path", "from": "north", "to": "pavilion", "algo": "iddfs", "steps": u64::MAX});
    assert_eq!(ask(session, request)["limit"], "steps");
}

#[test]
fn the_studio_is_given_hexagons_and_rules_on_steps() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use wanhua::formats::{Format, write};
    use wanhua::{Grid, Moves, StepEdit};

    let mut walled = Grid::new(2, 2, Moves::Four).unwrap();
    walled.edit_steps([((0, 0), (1, 0), StepEdit::Block)]).unwrap();
    let load = |grid: Grid| {
        let bytes = BASE64_STANDARD.encode(write(&grid.into(), Format::Wanhua));
        json!({"op": "load_map", "name": "a.wanhua", "bytes": bytes})
    };
    let mut studio = Session::for_studio(wanhua::builtin::huanghua().into());
    let mut ask = |request: Value| {
        serde_json::to_value(studio.reply(request.to_string().as_bytes())).unwrap()
    };
    assert_eq!(ask(load(walled))["steps"], BASE64_STANDARD.encode([1, 0, 0, 0, 0, 0, 0, 0]));
    let hexagons = ask(load(Grid::new(2, 2, Moves::HexOddR).unwrap()));
    assert_eq!((&hexagons["moves"], hexagons.get("steps")), (&json!("hex-odd-r"), None));
    assert_eq!(ask(json!({"op": "reset_map"}))["moves"], "8");
}

#[test]
fn an_interrupt_ends_a_traced_search() {
    let mut studio = Session::for_studio(wanhua::builtin::huanghua().into());
    studio.world.set_interrupt(|| false);
    let reply = studio.reply(br#"{"op":"trace","query":{"algo":"iddfs"}}"#).to_string();
    assert!(reply.contains("interrupted"), "{reply}");
}

#[test]
fn one_file_does_not_stand_for_two_of_its_name() {
    let tileset =
        BASE64_STANDARD.encode(r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"/>"#);
    let status = |second: &str| {
        let map = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
               <tileset firstgid="1" source="a/t.tsx"/><tileset firstgid="2" source="{second}"/></map>"#
        );
        let (bytes, files) =
            (BASE64_STANDARD.encode(map), json!({"t.tsx": tileset, "u.tsx": tileset}));
        let request = json!({"op": "load_map", "name": "m.tmx", "bytes": bytes, "files": files});
        Session::new(wanhua::builtin::huanghua()).reply(request.to_string().as_bytes()).to_string()
    };
    assert!(status("b/u.tsx").starts_with(r#"{"status":"ok""#), "{}", status("b/u.tsx"));
    assert!(status("b/t.tsx").contains("not among the files"));
}
