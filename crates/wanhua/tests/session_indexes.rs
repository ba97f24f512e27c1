//! Preparing units, and what the replies say of their indexes.

use serde_json::{Value, json};
use wanhua::session::Session;
use wanhua::{Cell, Grid, Moves, Options};

fn meadow() -> Session {
    Session::new(Grid::new(60, 60, Moves::Eight).unwrap().into())
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::to_value(session.reply(request.to_string().as_bytes())).unwrap()
}

/// What answers a path with these fields.
fn engine(session: &mut Session, mut fields: Value) -> Value {
    (fields["op"], fields["from"], fields["to"]) = (json!("path"), json!([0, 0]), json!([50, 30]));
    ask(session, fields)["engine"].take()
}

#[test]
fn units_are_prepared_side_by_side_and_the_defaults_fill_gaps() {
    let session = &mut meadow();
    session.world.set_defaults(Options::new().size(2).avoid([Cell::new(5, 5)])).unwrap();
    ask(session, json!({"op": "kind", "cells": [[9, 9]], "kind": 1}));
    let prices = json!({"1": 2.5, "2": null});
    let units = [json!({}), json!({"size": 1}), json!({"diagonal": 1.5, "prices": prices})];
    for (mut unit, search) in units.into_iter().zip(["jps", "jps", "astar"]) {
        assert_eq!(engine(session, unit.clone()), search);
        unit["op"] = "prepare".into();
        let reply = ask(session, unit.clone());
        let bytes = session.world.navigator().index_bytes();
        assert_eq!(reply, json!({"status": "ok", "index_bytes": bytes, "state": "ready"}));
        assert_eq!(engine(session, unit), "index");
    }
    let bytes = session.world.navigator().indexes().last().unwrap().bytes;
    assert_eq!(
        ask(session, json!({"op": "info"}))["indexes"][2],
        json!({"size": 2, "diagonal": 1.5, "prices": prices, "state": "ready", "bytes": bytes})
    );
    for removed in [true, false] {
        assert_eq!(ask(session, json!({"op": "unprepare", "size": 1}))["removed"], removed);
    }
    assert_eq!(engine(session, json!({"size": 1})), "jps");
    assert_eq!(engine(session, json!({"algo": "navigator"})), "index");

    let query = json!({"from": [0, 0], "to": [50, 30]});
    ask(session, json!({"op": "start_search", "id": 1, "query": query}));
    assert_eq!(
        ask(session, json!({"op": "advance_search", "id": 1, "steps": 1}))["engine"],
        "index"
    );
}

#[test]
fn a_unit_that_cannot_have_an_index_is_refused() {
    let session = &mut meadow();
    for (request, words) in [
        (json!({"op": "prepare", "avoid": [[1, 1]]}), "`avoid` does not combine with `prepare`"),
        (
            json!({"op": "unprepare", "surcharge": []}),
            "`surcharge` does not combine with `unprepare`",
        ),
        (json!({"op": "prepare", "size": 0}), "a size of 0"),
        (json!({"op": "prepare", "within": 1}), "`within` does not combine with `prepare`"),
    ] {
        let reply = ask(session, request);
        assert!(reply["message"].as_str().is_some_and(|text| text.contains(words)), "{reply}");
    }
    assert_eq!(session.world.info().indexes, []);
}

#[test]
fn every_edit_says_whether_repair_is_left() {
    let session = &mut meadow();
    let priced = json!({"op": "prepare", "prices": {"1": 3}});
    ask(session, priced.clone());
    session.world.set_repair_steps(Some(1));
    for edit in [
        json!({"op": "cost", "cells": [[9, 9]], "cost": 0.5}),
        json!({"op": "kind", "cells": [[20, 20]], "kind": 1}),
        json!({"op": "link", "from": [1, 1], "to": [40, 9]}),
        json!({"op": "unlink", "from": [1, 1], "to": [40, 9]}),
    ] {
        assert_eq!(ask(session, edit.clone())["pending"], true, "{edit}");
        assert_eq!(session.world.info().indexes[0].state, "pending");
        assert_ne!(engine(session, priced.clone()), "index");
        assert_eq!(
            ask(session, json!({"op": "repair"})),
            json!({"status": "ok", "pending": false})
        );
        assert_eq!(engine(session, priced.clone()), "index");
    }
}

#[test]
fn the_reply_that_drops_an_index_says_so() {
    let plain = ask(&mut meadow(), json!({"op": "prepare"}))["index_bytes"].as_u64().unwrap();
    for repair_steps in [None, Some(0)] {
        let session = &mut meadow();
        session.world.set_memory_cap(plain as usize + 1000);
        session.world.set_repair_steps(repair_steps);
        assert_eq!(ask(session, json!({"op": "prepare"}))["state"], "ready");
        let cells = Vec::from_iter((1..3600).step_by(7).map(|at| [at % 60, at / 60]));
        let mut reply = ask(session, json!({"op": "cost", "cells": cells, "cost": 2}));
        if repair_steps.is_some() {
            assert_eq!(reply, json!({"status": "ok", "pending": true}));
            reply = ask(session, json!({"op": "repair"}));
        }
        assert_eq!(reply["too_large"][0]["state"], "too-large");
        assert_eq!(reply["too_large"], ask(session, json!({"op": "info"}))["indexes"]);
        assert_eq!(
            ask(session, json!({"op": "repair"})),
            json!({"status": "ok", "pending": false})
        );
        assert_ne!(engine(session, json!({})), "index");
        assert_eq!(ask(session, json!({"op": "prepare"}))["state"], "too-large");
    }
}

#[test]
fn doors_that_shut_behind_agents_say_which_index_they_drop() {
    let plain = ask(&mut meadow(), json!({"op": "prepare"}))["index_bytes"].as_u64().unwrap();
    let doors = Vec::from_iter((0..900).map(|at| [at % 30 * 2 + 1, at / 30 * 2 + 1]));
    let agent = |&[x, y]: &[i32; 2]| json!({"at": [x, y], "goal": {"stay": [x - 1, y]}});
    for request in [
        json!({"op": "crowd_tick"}),
        json!({"op": "crowd_leave", "agents": Vec::from_iter(0..900)}),
        json!({"op": "crowd_clear"}),
    ] {
        let session = &mut meadow();
        session.world.set_memory_cap(plain as usize + 1000);
        ask(session, json!({"op": "prepare"}));
        ask(
            session,
            json!({"op": "crowd_join", "agents": Vec::from_iter(doors.iter().map(agent))}),
        );
        ask(session, json!({"op": "block_when_clear", "cells": doors}));
        ask(session, json!({"op": "crowd_prepare"}));
        assert_eq!(ask(session, request)["too_large"][0]["state"], "too-large");
    }
}

#[test]
fn a_new_map_or_rule_drops_the_indexes_and_keeps_the_caps() {
    let session = &mut meadow();
    session.world.set_memory_cap(12_345_678);
    session.world.set_repair_steps(Some(9));
    for request in [
        json!({"op": "set_moves", "moves": "4"}),
        json!({"op": "load_map", "name": "huanghua"}),
        json!({"op": "generate_map", "kind": "rooms", "size": [30, 30]}),
    ] {
        assert_eq!(ask(session, json!({"op": "prepare", "size": 2}))["state"], "ready");
        assert_eq!(ask(session, request)["status"], "ok");
        assert_eq!(session.world.info().indexes, []);
        let navigator = session.world.navigator();
        assert_eq!((navigator.memory_cap(), navigator.repair_steps()), (12_345_678, Some(9)));
    }
}
