//! The command `bench`.

use serde_json::Value;

use crate::common::Scratch;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n";

fn scenario(cost: f64) -> Scratch {
    let query = |ends: &str, cost| format!("0 maps/m.map 5 3 {ends} {cost}\n");
    let scratch = Scratch::new();
    let text = format!("version 1\n{}{}", query("0 0 2 2", cost), query("0 0 4 0", 0.0));
    scratch.write("m.map", MAP).write("m.scen", text);
    scratch
}

fn counts(line: &Value) -> [u64; 3] {
    ["queries", "wrong", "edits"].map(|field| line[field].as_u64().unwrap())
}

#[test]
fn each_algorithm_gets_a_line_with_every_field() {
    let run = scenario(2.83).run("bench m.scen --algo auto,astar --repeat 2 --json");
    let lines = run.objects();
    assert_eq!((run.status, lines.len(), lines[1]["algo"].as_str()), (0, 2, Some("astar")));
    for (line, engine) in lines.into_iter().zip(["index", "astar"]) {
        assert_eq!(counts(&line), [2, 0, 0]);
        assert_eq!(line["engines"], serde_json::json!({engine: 2}));
        let fields = "prepare_ms mean_us p99_us total_ms index_bytes edit_p50_us edit_max_us";
        assert!(fields.split(' ').all(|field| line[field].is_number()), "{line}");
    }
}

#[test]
fn a_wrong_cost_fails_and_names_its_line() {
    let run = scenario(2.84).run("bench m.scen --json");
    assert_eq!((run.status, counts(&run.object())), (1, [2, 1, 0]));
    assert!(run.stderr.contains("line 2: auto says 2.828, but the least cost is 2.840"), "{run:?}");
}

#[test]
fn other_moves_are_checked_against_a_search_and_not_the_file() {
    let scratch = Scratch::new();
    scratch.run("maze --size 30x30 --kind noise -o m.map");
    let queries: String =
        (0..30).map(|n| format!("0 m.map 30 30 {n} 0 {} 29 1\n", 29 - n)).collect();
    scratch.write("m.scen", format!("version 1\n{queries}"));
    for moves in ["4", "8-cut", "8-squeeze"] {
        let run = scratch.run(&format!("bench m.scen --moves {moves} --algo auto,dfs --json"));
        let wrong: Vec<bool> = run.objects().iter().map(|line| line["wrong"] != 0).collect();
        assert_eq!(wrong, [false, true], "{moves}");
    }
}

#[test]
fn patches_in_a_row_are_one_edit_and_the_first_are_none() {
    let patch = |number, cell| format!("patch {number}\nheight 1\nwidth 1\nmap\n{cell}\n");
    let header = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch d.patch\ncommands\n";
    let commands = "P 0 0 1 0\nQ 0 0 0 2 0 4\nP 0 0 1 1\nQ 0 0 0 2 0 -1\n\
                    P 0 1 1 1\nP 0 1 1 0\nQ 0 0 0 2 0 2\n";
    let scratch = Scratch::new();
    scratch.write("d.patch", format!("type patch\npatches 2\n{}{}", patch(0, '@'), patch(1, '.')));
    scratch.write("d.scen", format!("{header}{commands}"));
    for flags in ["--repeat 2", "--repair-steps 1", "--moves 8-cut"] {
        let run = scratch.run(&format!("bench d.scen --json {flags}"));
        assert_eq!(counts(&run.object()), [3, 0, 2], "{flags}");
    }
    scratch.write("d.scen", header).run("bench d.scen").assert_refused("no queries");
}
