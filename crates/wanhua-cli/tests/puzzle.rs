//! The contract of `wanhua puzzle`: JSON fields and exit statuses.

use serde_json::json;

use crate::common::{Run, Scratch};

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
        ("solve romania --from Iasi --to Fagaras --algo bfs", 0, json!({ "cost": 530 })),
        ("solve romania --to bucharest", 0, json!({ "algo": "astar", "claim": "shortest" })),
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
fn a_trace_and_an_audit_say_what_the_heuristic_did() {
    let scratch = Scratch::new();
    let edges = "from,to,cost\nS,A,1\nA,B,1\nS,B,3\nB,G,3\nnode,h\nS,0\nA,4\nB,0\n";
    scratch.write("reopen.csv", format!("directed,yes\nstart,S\ngoal,G\n{edges}"));
    let out = |line: &str| scratch.run(&format!("puzzle {line}")).stdout;
    assert!(out("audit reopen.csv").contains("4 nodes with it and 3 without: one more with it."));
    let why = "The heuristic `h` is not used, as it is not known to be admissible";
    assert!(out("solve reopen.csv --trace").starts_with(why));
    assert!(out("solve reopen.csv").contains(why) && out("solve reopen.csv --json").contains(why));
    assert!(!out("solve reopen.csv --algo dijkstra").contains(why));
    assert!(out("solve romania --algo greedy --trace").contains("Sibiu(g=140 h=253 f=253)"));
}

#[test]
fn a_wrong_move_is_not_taken_for_the_right_one() {
    let scratch = Scratch::new();
    let actions = "{ name = 'x+1', when = 'x < 2', do = 'x += 1' }, \
                   { name = 'x-1', when = 'x > 0', do = 'x -= 1' }";
    let variables = "variables.x = { start = 1, max = 2 }";
    scratch.write("x.toml", format!("goal = 'x == 2'\n{variables}\nactions = [{actions}]"));
    let record = scratch.run("puzzle check x.toml 'x - 1' --json").object();
    assert_eq!(
        (&record["status"], &record["steps"][0]["move"]),
        (&json!("unfinished"), &json!("x-1"))
    );
}

#[test]
fn bad_input_is_named() {
    for (line, message) in [
        ("solve six-animal", "did you mean `six-animals`?"),
        ("solve hanoi --set m=3", "no parameter `m`"),
        ("solve hanoi --set n=0", "out of range"),
        ("solve romania --to Bukarest", "did you mean `Bucharest`?"),
        ("solve romania --algo bfs --heuristic straight-line", "does not combine"),
        (
            "solve romania --from Iasi --to Fagaras --algo greedy",
            "for the goal Bucharest, not Fagaras",
        ),
        ("audit romania --to Fagaras", "for the goal Bucharest"),
        ("solve romania --format html -o key.html", "to save the table"),
        ("solve romania --algo jps", "maps"),
        ("audit six-animals --heuristic remainng", "did you mean `remaining`?"),
        ("solve campus-gbk.csv", "--encoding gbk"),
        ("solve absent.toml", "absent.toml: cannot read"),
        ("solve absent.toml --lang zh", "absent.toml: 无法读取：没有这个文件"),
        ("tiles 1 2 3", "between the rows"),
    ] {
        run(line).assert_refused(message);
    }
}

#[test]
fn a_table_that_ends_without_a_goal_says_why() {
    let stopped = run("solve romania --algo dfs --repeats none --steps 3 --format order");
    assert_eq!((stopped.status, stopped.stdout.trim()), (1, "Arad, Zerind, Arad"));
    assert!(stopped.stderr.contains("raise it with --steps"), "{stopped:?}");
    assert_eq!(run("solve romania --format csv").stderr, "");
    run("solve romania --format latex -o trace.tex").assert_refused("to save a trace");
}

#[test]
fn a_drawing_keeps_names_as_text_and_can_withhold_the_answer() {
    let scratch = Scratch::new();
    scratch.write("g.csv", "directed,no\nstart,S\ngoal,<b>&\nfrom,to,cost\nS,<b>&,2\nnode,h\nS,1");
    let drawn = |name: &str, flags: &str| {
        scratch.run(&format!("puzzle solve g.csv --algo astar -o {name} {flags}"));
        std::fs::read_to_string(scratch.path(name)).unwrap()
    };
    for subject in ["--draw graph", "--draw tree"] {
        let (answer, question) =
            (drawn("a.svg", subject), drawn("q.svg", &format!("{subject} --no-answer")));
        assert!(answer.contains(">&lt;b&gt;&amp;<") && question.contains("h=1"), "{answer}");
        assert!(
            answer.contains("#c0262d")
                && !question.contains("#c0262d")
                && !question.contains(">#1<")
        );
    }
    let dot = drawn("q.dot", "--no-answer");
    assert!(dot.matches("->").count() == 1 && dot.contains("h=1") && !dot.contains("red"), "{dot}");
    let page = drawn("p.html", "");
    assert!(page.contains(r#"data-view="puzzles""#) && !page.contains("<b>&"));
}
