//! A game's rules as flags, and the commands `range`, `field` and `line-of-sight`.

use serde_json::{Value, json};

use crate::common::Scratch;

#[test]
fn each_flag_changes_the_answer() {
    let scratch = Scratch::new();
    scratch.write("m.txt", "S.#.G\n..#..\n.....\n");
    for (command, status, words) in [
        ("path --diagonal 1", 0, "costs 6.00"),
        ("path --to 4,0 --to 0,2", 0, "to 0,2 costs 2.00"),
        ("path --open 2,0 --within 1", 0, "to 3,0 costs 3.00"),
        ("path --block 2,2 --partial", 1, "S X ██  G"),
        ("path --avoid 2,2", 1, "No path"),
        ("path --size 2", 1, "The goal, 4,0, is no place for this unit"),
        ("path --prices 0=2 --moves 4", 0, "costs 16.00"),
        ("path --surcharge 2,2=10 --moves 4", 0, "costs 18.00"),
        ("path --link 1,0:3,1=0.5 --moves 4 --smooth -o m.svg", 0, "S O ██"),
        ("path --open 2,0 --smooth", 0, "S * * * G"),
        ("compare --link 1,0:3,0 --json -o m.png", 0, r#""links":[1]"#),
        ("range --budget 1 --json", 0, r#""costs":[0.0,1.0,1.0]"#),
        ("range --budget 1 --from 2,0", 1, "cannot stand"),
        ("field --moves 4", 0, "8 7 ██1 S"),
        ("field --sources 0,0=2 --at 1,0 --json", 0, r#""costs":[3.0],"next":[[0,0]]"#),
        ("line-of-sight", 1, "is blocked"),
        ("line-of-sight --open 2,0 --json", 0, r#""visible":true"#),
        ("path --link 1,0", 2, "FROM:TO"),
        ("path --surcharge 1,0", 2, "CELL=COST"),
        ("path --json", 0, r#""engine":"jps""#),
        ("path --algo navigator --size 2 --to 0,1 --json", 0, r#""engine":"index""#),
        (
            "path --algo navigator --prices 0=2 --avoid 1,0 --json -o m.html",
            0,
            r#""engine":"index""#,
        ),
        ("compare --algo navigator --diagonal 1 --link 1,0:3,0 --json", 0, r#""engine":"index""#),
        ("path --algo jps --surcharge 2,2=1", 2, "does not combine with surcharges"),
        ("stream --memory-cap 1", 0, "would pass its cap of 1 B"),
        ("stream --memory-cap 1", 0, "raise it with --memory-cap"),
        ("path --prices 0=0", 2, "for almost free, give 0.001"),
        ("path --link 1,0:3,0=0", 2, "leave out its link"),
        ("stream --size 0", 2, "a size of 0"),
    ] {
        let run = scratch.run(&format!("{command} m.txt"));
        assert!(run.stdout.contains(words) || run.stderr.contains(words), "{command}: {run:?}");
        assert_eq!(run.status, status, "{command}");
    }
}

#[test]
fn the_stream_answers_from_its_indexes_while_a_tiled_level_is_edited() {
    // Each edit, and then the cost to the chest for all, and to the goal for a faction without keys.
    let rounds = [
        (json!({"op": "prepare", "prices": {}}), None, None),
        (
            json!({"op": "link", "from": "Downstairs", "to": "Upstairs", "cost": 2}),
            Some(22.0),
            Some(27.0),
        ),
        (json!({"op": "cost", "cells": [[4, 6]], "cost": 5}), Some(22.0), Some(31.0)),
        (json!({"op": "block", "cells": ["Hall"]}), Some(33.0), Some(31.0)),
        (json!({"op": "kind", "cells": [[4, 6]], "kind": 1}), Some(33.0), None),
        (json!({"op": "open", "cells": [[4, 1]]}), Some(19.0), Some(17.0)),
        (json!({"op": "unlink", "from": "Downstairs", "to": "Upstairs"}), None, None),
    ];
    let queries = [
        json!({"op": "path", "from": "Start", "to": "Chest", "prices": {}}),
        json!({"op": "path", "from": "Start", "to": "Goal"}),
        json!({"op": "path", "from": "Start", "to": "Chest"}),
    ];
    let mut input = String::new();
    for (edit, ..) in &rounds {
        input += &format!("{edit}\n");
        for query in &queries {
            let mut by_astar = query.clone();
            by_astar["algo"] = "astar".into();
            input += &format!("{query}\n{by_astar}\n");
        }
    }
    let scratch = Scratch::new();
    scratch.write("tower.tmx", include_str!("../../../examples/levels/tower.tmx"));
    let flags = "--wall Wall --cost effort --kind Door=1 --moves 4 --prices 1=wall";
    let replies = scratch.feed(&format!("stream tower.tmx {flags}"), input).objects();
    assert_eq!(replies.len(), 7 * rounds.len());
    for ((edit, with_keys, without), replies) in rounds.iter().zip(replies.chunks(7)) {
        assert_eq!(replies[0]["status"], "ok", "{edit}");
        for (pair, cost) in replies[1..].chunks(2).zip([*with_keys, *without, None]) {
            let both = |field: &str| Value::from_iter(pair.iter().map(|path| path[field].clone()));
            assert_eq!(both("engine"), json!(["index", "astar"]), "{edit}");
            assert_eq!(both("cost"), json!([cost, cost]), "{edit}");
        }
    }
}
