//! The commands `path`, `compare`, `stream`, `maze` and `info`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::Scratch;

#[test]
fn the_exit_status_follows_the_outcome() {
    let scratch = Scratch::new();
    scratch.write("m.txt", "S..#.\n..G#.\n");
    for (flags, outcome, status, words) in [
        ("", "found", 0, "shortest path from 0,0 to 2,1 costs 2.41"),
        ("--to 0,0", "found", 0, "costs 0.00"),
        ("--algo greedy", "found", 0, "may be a shorter one"),
        ("--to 4,0", "unreachable", 1, "No path leads"),
        ("--to 3,0", "blocked", 1, "The goal, 3,0, is in a wall"),
        ("--from 3,1", "blocked", 1, "The start, 3,1, is in a wall"),
        ("--algo bounded-dfs --depth 1", "stopped", 1, "raise --depth"),
        ("--algo bfs --steps 1", "stopped", 1, "raise --steps"),
    ] {
        let run = scratch.run(&format!("path m.txt {flags}"));
        assert!(run.stdout.contains(words) && !run.stdout.contains('\x1b'), "{run:?}");
        assert_eq!(run.status, status, "{flags}");
        let run = scratch.run(&format!("path m.txt --json {flags}"));
        assert_eq!((run.status, &run.object()["status"]), (status, &json!(outcome)));
    }
}

#[test]
fn of_several_marked_goals_the_cheapest_is_taken() {
    let run = Scratch::new().write("m.txt", "G#S...G\n.#.####\n...####\n").run("path m.txt --json");
    assert_eq!(run.object()["waypoints"], json!([[2, 0], [6, 0]]));
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.write("bare.txt", "...\n.#.\n...\n");
    for (command, words) in [
        ("path bare.txt", "--from"),
        ("path bare.txt --from 0,0", "--to"),
        ("path huanghua --to -1,0", "outside"),
        ("path huanghua --from gate", "pavilion"),
        ("path huanghua --algo astar --weight 3", "`weight` does not combine with `astar`"),
        ("path huanghua -o path.gif", ".svg or .png"),
        ("compare huanghua --algo dfs,bfs --depth 3", "`depth` does not combine"),
        ("stream huanghua --algo weighted-astar --weight NaN", "NaN"),
        ("maze --size 20 -o m.map", "101x51"),
        ("maze --size 16385x3 -o m.map", "16384"),
        ("maze --size 9x9 -o m.doc", ".map"),
        ("maze --size 9x9 --density 0.3 -o m.map", "`density` does not combine"),
        ("maze --size 9x9 --kind noise --density 30 -o m.map", "from 0 to 1"),
    ] {
        scratch.run(command).assert_refused(words);
    }
}

#[test]
fn compare_runs_every_strategy_and_each_keeps_its_promise() {
    let scratch = Scratch::new();
    let lines = scratch.run("compare huanghua --moves 4 --steps 20000 --json -o all.svg").objects();
    assert_eq!(lines.len(), 13);
    let svg = String::from_utf8(scratch.read("all.svg")).unwrap();
    for line in lines {
        let (algo, cost) = (line["algo"].as_str().unwrap(), line["cost"].as_f64());
        assert!(svg.contains(&format!(">{algo}<")), "{algo} has a panel");
        match (algo, line["promise"].as_str().unwrap()) {
            ("iddfs" | "idastar", _) => assert_eq!(line["limit"], "steps"),
            (_, "shortest" | "fewest-steps") => assert_eq!(cost, Some(204.0), "{algo}"),
            _ => assert!(cost.is_none_or(|cost| cost >= 204.0), "{algo}"),
        }
    }
}

#[test]
fn an_exponential_strategy_stops_by_itself() {
    assert_eq!(Scratch::new().run("path huanghua --algo iddfs --json").object()["limit"], "steps");
}

#[test]
fn the_stream_replies_at_once_and_as_path_does() {
    let mut stream = Command::new(env!("CARGO_BIN_EXE_wanhua"))
        .args(["stream", "huanghua", "--algo", "jps"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = stream.stdin.take().unwrap();
    let mut replies = BufReader::new(stream.stdout.take().unwrap()).lines();
    // Half of the next request must not hold back this reply.
    input.write_all(b"{\"op\":\"path\",\"from\":\"north\",\"to\":[29,44]}\n{\"op\":").unwrap();
    let expected = Scratch::new().run("path huanghua --algo jps --json").stdout;
    assert_eq!(replies.next().unwrap().unwrap(), expected.trim_end());
    drop(input);
    assert!(replies.next().unwrap().unwrap().contains("error"));
    assert!(stream.wait().unwrap().success());
}

#[test]
fn a_new_map_reads_back_and_its_ends_are_joined() {
    let scratch = Scratch::new();
    for kind in ["perfect", "braided", "rooms", "caves", "noise"] {
        for file in ["m.map", "m.txt"] {
            let made = scratch.run(&format!("maze --size 40x31 --kind {kind} --json -o {file}"));
            let read = scratch.run(&format!("info {file} --json")).object();
            assert_eq!((&read["width"], &read["height"]), (&json!(40), &json!(31)));
            assert_eq!(read["free"], made.object()["free"], "{kind}");
        }
        assert_eq!(scratch.run("path m.txt -o path.png").status, 0, "{kind}");
        assert!(scratch.read("path.png").starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_picture_never_replaces_its_own_map() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("maze --size 9x9 -o m.png").status, 0);
    let map = scratch.read("m.png");
    for command in ["path", "compare"] {
        let run = scratch.run(&format!("{command} m.png --from 1,1 --to 7,7 -o ./m.png"));
        assert!(run.status == 2 && run.stderr.contains("is an input"), "{run:?}");
    }
    assert_eq!(scratch.read("m.png"), map);
}

#[test]
fn a_strategy_that_maps_lack_is_refused_as_one_for_puzzles() {
    for line in ["path huanghua --algo", "compare huanghua --algo bfs --algo"] {
        for name in ["bidirectional", "beam", "RBFS"] {
            let run = Scratch::new().run(&format!("{line} {name}"));
            run.assert_refused(&format!("`{name}` is for puzzles and graphs, not maps"));
        }
    }
}
