//! The contract of `wanhua puzzle`: JSON fields and exit statuses.

mod common;

use common::{Run, Scratch};
use serde_json::json;

/// Runs a command among the example puzzles.
fn run(line: &str) -> Run {
    let scratch = Scratch::new();
    for entry in std::fs::read_dir("../../examples/puzzles").unwrap().flatten() {
        scratch.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    scratch.run(&format!("puzzle {line}"))
}

#[test]
fn results_have_their_fields_and_status() {
    for (line, status, fields) in [
        ("solve six-animals --count", 0, json!({ "status": "found", "cost": 13, "solutions": 32 })),
        (
            "solve missionaries --set n=4 --count",
            1,
            json!({ "status": "unreachable", "solutions": 0 }),
        ),
        ("solve hanoi --set n=9 --states 50", 1, json!({ "status": "stopped", "cost": null })),
        ("solve queens.toml --set n=8 --count", 0, json!({ "cost": 8, "solutions": 92 })),
        ("solve frog.toml", 0, json!({ "cost": 7, "claim": "shortest", "algo": "dijkstra" })),
        ("solve romania --algo bfs", 0, json!({ "cost": 450, "claim": "fewest-steps" })),
        ("solve campus-gbk.csv --encoding gbk", 0, json!({ "cost": 4 })),
        ("solve 283/164/705 --goal 123/804/765 --algo bfs", 0, json!({ "cost": 5 })),
        ("audit six-animals", 0, json!({ "states": 34, "admissible": true, "overestimates": [] })),
        ("audit homework.csv", 0, json!({ "admissible": true, "consistent": false })),
        (
            "check romania Sibiu Fagaras Bucharest",
            0,
            json!({ "status": "solved", "claim": "beaten" }),
        ),
        ("check romania Sibiu Iasi", 1, json!({ "status": "illegal" })),
        ("tiles '2 8 3 1 6 4 7 0 5' --goal 123/804/765", 0, json!({ "cost": 5, "moves": "UULDR" })),
        ("tiles 867/254/301 --heuristic misplaced", 0, json!({ "cost": 31 })),
        (
            "tiles 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0 --heuristic pdb",
            1,
            json!({ "status": "unreachable", "expanded": 0 }),
        ),
    ] {
        let run = run(&format!("{line} --json"));
        assert_eq!(run.status, status, "{line}: {}", run.stderr);
        let record = run.object();
        for (key, value) in fields.as_object().unwrap() {
            assert_eq!(record.get(key), Some(value), "{line}: {key}");
        }
    }
}

#[test]
fn the_six_animals_are_told_in_both_languages() {
    for (lang, across, back) in [("en", " across to ", " back to "), ("zh", "去对岸", "返回此岸")]
    {
        let out = run(&format!("solve six-animals --lang {lang}")).stdout;
        assert_eq!((out.matches(across).count(), out.matches(back).count()), (7, 6));
    }
}

#[test]
fn bad_input_is_named() {
    for (line, message) in [
        ("solve six-animal", "did you mean `six-animals`?"),
        ("solve hanoi --set m=3", "no parameter `m`"),
        ("solve hanoi --set n=0", "out of range"),
        ("solve romania --to Bukarest", "did you mean `Bucharest`?"),
        ("solve romania --algo bfs --heuristic straight-line", "does not combine"),
        ("solve romania --algo jps", "maps"),
        ("audit six-animals --heuristic remainng", "did you mean `remaining`?"),
        ("solve campus-gbk.csv", "--encoding gbk"),
        ("solve absent.toml", "absent.toml: cannot read"),
        ("tiles 1 2 3", "9 or 16"),
    ] {
        run(line).assert_refused(message);
    }
}
