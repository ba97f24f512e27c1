//! The requests that carry a game's rules.

use serde_json::{Value, json};
use wanhua::formats::{Map, Place};
use wanhua::session::Session;
use wanhua::{Cell, Grid, Moves};

/// Five by three, all free, from 10,20, with a column called `river` in the middle.
fn valley() -> Session {
    let mut map = Map::from(Grid::new(5, 3, Moves::Four).unwrap());
    map.places.push(Place::new("river", [(2, 0), (2, 1), (2, 2)]));
    map.frame.origin = Cell::new(10, 20);
    let mut session = Session::new(map);
    session.world.prepare(&wanhua::Options::new()).unwrap();
    session
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::to_value(session.reply(request.to_string().as_bytes())).unwrap()
}

/// A request from the top left to the top right, with more fields.
fn across(op: &str, mut fields: Value) -> Value {
    (fields["op"], fields["from"]) = (json!(op), json!([10, 20]));
    if fields.get("goals").is_none() {
        fields["to"] = json!([14, 20]);
    }
    fields
}

#[test]
fn every_option_reaches_every_query() {
    let session = &mut valley();
    ask(session, json!({"op": "kind", "cells": ["river"], "kind": 7}));
    for (fields, status, cost) in [
        (json!({"goals": [[14, 22], "river"]}), "found", Some(2.0)),
        (json!({"within": 1}), "found", Some(3.0)),
        (json!({"size": 2}), "blocked", None),
        (json!({"avoid": [[12, 20]]}), "found", Some(6.0)),
        (json!({"avoid": ["river"], "partial": true}), "partial", Some(1.0)),
        (json!({"prices": {"7": 2.5}}), "found", Some(5.5)),
        (json!({"prices": {"7": null}}), "unreachable", None),
        (json!({"surcharge": [{"cells": ["river"], "cost": 10}]}), "found", Some(14.0)),
    ] {
        let mut by = |op| ask(session, across(op, fields.clone()));
        assert_eq!(by("distance"), json!({"status": status, "cost": cost}), "{fields}");
        assert_eq!(by("path")["cost"], json!(cost));
        assert_eq!(by("next_waypoint")["status"], status);
        assert_eq!(by("is_reachable")["reachable"], status == "found");
    }
}

#[test]
fn costs_and_links_are_edits_and_a_link_is_one_way() {
    let session = &mut valley();
    ask(session, json!({"op": "cost", "cells": ["river"], "cost": 3}));
    assert_eq!(ask(session, across("distance", json!({})))["cost"], 6.0);
    ask(session, json!({"op": "block", "cells": ["river"]}));
    ask(session, json!({"op": "link", "from": [11, 20], "to": [14, 22], "cost": 0.5}));
    let path = ask(session, across("path", json!({"smooth": true})));
    assert_eq!((&path["cost"], &path["links"]), (&json!(3.5), &json!([1])));
    assert_eq!(path["smooth"], json!([[10, 20], [11, 20], [14, 22], [14, 20]]));
    let back = json!({"op": "is_reachable", "from": [14, 20], "to": [10, 20]});
    assert_eq!(ask(session, back)["reachable"], false);
    for removed in [true, false] {
        let unlink = json!({"op": "unlink", "from": [11, 20], "to": [14, 22]});
        assert_eq!(ask(session, unlink)["removed"], removed);
    }
}

#[test]
fn ranges_fields_and_sight_are_in_the_maps_own_coordinates() {
    let session = &mut valley();
    let range =
        ask(session, json!({"op": "range", "from": [10, 20], "budget": 1, "avoid": [[10, 21]]}));
    assert_eq!(
        range,
        json!({"status": "ok", "cells": [[10, 20], [11, 20]], "costs": [0.0, 1.0], "parents": [null, [10, 20]]})
    );
    let field = ask(
        session,
        json!({"op": "field", "sources": ["river"], "values": [-5], "at": [[14, 21]]}),
    );
    assert_eq!((&field["costs"], &field["next"]), (&json!([-3.0]), &json!([[13, 21]])));
    assert_eq!(ask(session, json!({"op": "field", "sources": [[10, 20]]}))["costs"][14], 6.0);
    assert_eq!(ask(session, across("line_of_sight", json!({})))["visible"], true);
    assert_eq!(
        ask(session, across("line_of_sight", json!({"avoid": ["river"]})))["visible"],
        false
    );
}

#[test]
fn searches_and_routes_follow_edits_under_their_ids() {
    let session = &mut valley();
    let query = json!({"from": [10, 20], "to": [14, 20], "algo": "astar"});
    for op in ["start_search", "start_route"] {
        ask(session, json!({"op": op, "id": "orc", "query": query}));
    }
    let advance = |steps| json!({"op": "advance_search", "id": "orc", "steps": steps});
    assert_eq!(ask(session, advance(1))["status"], "stopped");
    ask(session, json!({"op": "block", "cells": [[11, 20]]}));
    for _ in 0..2 {
        let slice = ask(session, advance(100));
        assert_eq!((&slice["cost"], &slice["restarts"]), (&json!(6.0), &json!(1)));
    }
    assert_eq!(
        ask(session, json!({"op": "step_route", "id": "orc"})),
        json!({"status": "found", "position": [10, 21], "moved": true, "left": 5, "renewals": 1})
    );

    let start = |id| json!({"op": "start_search", "id": id, "query": query});
    for id in 1..64 {
        assert_eq!(ask(session, start(id))["status"], "ok");
    }
    assert_eq!(ask(session, start(0))["status"], "error");
    assert_eq!(ask(session, json!({"op": "drop_search", "id": "orc"}))["removed"], true);
    assert_eq!(ask(session, start(0))["status"], "ok");
}

#[test]
fn a_bad_option_is_named_and_changes_nothing() {
    let session = &mut valley();
    let unsound = json!({"from": [10, 20], "to": [14, 20], "size": 0});
    for (request, words) in [
        (json!({"op": "cost", "cells": ["river"], "cost": 0}), "0.001"),
        (json!({"op": "cost", "cells": ["river", [0, 0]], "cost": 9}), "outside"),
        (across("link", json!({"cost": -1})), "0.001"),
        (across("path", json!({"goals": [], "to": "river"})), "either"),
        (across("path", json!({"goals": []})), "empty"),
        (across("path", json!({"diagonal": 3})), "from 1 to 2"),
        (across("path", json!({"prices": {"mud": 2}})), "`mud`"),
        (across("distance", json!({"algo": "dfs"})), "`algo` does not combine"),
        (json!({"op": "field", "sources": ["river"], "values": []}), "one number"),
        (json!({"op": "start_search", "id": 1, "query": unsound}), "size"),
        (json!({"op": "advance_search", "id": 1, "steps": 1}), "no search has the id 1"),
    ] {
        let reply = ask(session, request);
        assert!(reply["message"].as_str().is_some_and(|text| text.contains(words)), "{reply}");
    }
    assert_eq!(ask(session, across("distance", json!({})))["cost"], 4.0);
}
