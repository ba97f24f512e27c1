//! The `puzzle_…` operations.

use serde_json::{Value, json};
use wanhua::session::Session;
use wanhua::session::puzzles::{MAX_GRAPH, MAX_MOVES, MAX_TEXT, MAX_TREE};

fn ask(request: Value) -> Value {
    let reply = Session::new(wanhua::builtin::huanghua()).reply(request.to_string().as_bytes());
    serde_json::from_str(&reply.to_string()).unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn animals(op: &str, moves: &[Value]) -> Value {
    ask(json!({ "op": op, "puzzle": { "name": "six-animals" }, "moves": moves }))
}

#[test]
fn every_built_in_solution_can_be_played_back() {
    for entry in items(&ask(json!({ "op": "puzzle_list" }))["puzzles"]) {
        let solved = ask(json!({ "op": "puzzle_solve", "puzzle": { "name": entry["name"] } }));
        let steps = items(&solved["story"]["steps"]);
        let moves: Vec<_> = steps.iter().map(|step| &step["move"]["en"]).collect();
        let puzzle = json!({ "toml": entry["toml"] });
        let played = ask(json!({ "op": "puzzle_play", "puzzle": puzzle, "moves": moves }));
        assert_eq!(played["story"], solved["story"], "{}", entry["name"]);
        assert_eq!(played["story"]["verdict"]["en"], "No solution costs less.");
    }
}

#[test]
fn a_refused_move_says_who_would_be_eaten() {
    let reply = animals("puzzle_play", &[json!("wolf")]);
    assert_eq!(reply["refused"]["en"], "the wolf cub would be eaten (near bank)");
    assert_eq!(reply["story"]["steps"], json!([]));
    assert_eq!(animals("puzzle_hint", &[json!("wolf")])["status"], "error");
}

#[test]
fn hints_lead_to_the_goal() {
    let mut moves = Vec::new();
    for left in (1..=13).rev() {
        let reply = animals("puzzle_hint", &moves);
        assert_eq!(reply["steps_left"], left);
        moves.push(reply["hint"]["move"]["en"].clone());
    }
    assert_eq!(animals("puzzle_play", &moves)["story"]["solved"], true);
}

#[test]
fn a_session_does_not_confuse_one_puzzle_with_the_last() {
    let mut session = Session::new(wanhua::builtin::huanghua());
    for (discs, cost) in [(2, 3), (3, 7), (3, 7), (2, 3)] {
        let puzzle = json!({ "name": "hanoi", "set": { "n": discs } });
        let request = json!({ "op": "puzzle_solve", "puzzle": puzzle }).to_string();
        let reply = session.reply(request.as_bytes()).to_string();
        assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()["story"]["cost"], cost);
    }
}

#[test]
fn every_tree_is_the_search_that_was_counted() {
    for name in ["romania", "water-jugs", "bridge-and-torch", "wolf-goat-cabbage"] {
        for algo in items(&ask(json!({ "op": "puzzle_list" }))["algos"]) {
            let (puzzle, method) = (json!({ "name": name }), json!({ "algo": algo }));
            let reply = ask(json!({ "op": "puzzle_study", "puzzle": puzzle, "method": method }));
            let (nodes, edges) = (items(&reply["tree"]["nodes"]), items(&reply["graph"]["edges"]));
            assert!(nodes.len() <= MAX_TREE);
            for node in nodes {
                let Some(parent) = node["parent"].as_u64() else { continue };
                let parent = &nodes[parent as usize];
                let cost = node["g"].as_i64().unwrap() - parent["g"].as_i64().unwrap();
                let [from, to] =
                    if node["backward"] == true { [node, parent] } else { [parent, node] };
                let joins = |edge: &Value| {
                    edge["from"] == from["state"]
                        && edge["to"] == to["state"]
                        && edge["cost"] == cost
                };
                assert!(edges.iter().any(joins), "{name} {algo}: {node}");
                let comes_again =
                    algo == "rbfs" || algo == "bidirectional" && node["fate"] == "reached";
                assert!(comes_again || parent["ended"] == node["born"], "{name} {algo}");
            }
            if reply["tree"]["whole"] == true {
                let fated = |fate| nodes.iter().filter(move |node| node["fate"] == fate);
                assert_eq!(reply["expanded"], fated("expanded").count(), "{name} {algo}");
                let cost = fated("reached").next().map_or(&Value::Null, |goal| &goal["g"]);
                // Two searches meet short of the goal.
                assert!(algo == "bidirectional" || reply["cost"] == *cost, "{name} {algo}");
            }
        }
    }
}

#[test]
fn an_audit_marks_its_counterexamples() {
    let edges =
        "directed,yes\nstart,S\ngoal,G\n\nfrom,to,cost\nS,A,1\nA,G,2\n\nnode,h\nS,3\nA,5\nG,0";
    let method = json!({ "algo": "astar" });
    let request = json!({ "op": "puzzle_study", "puzzle": { "edges": edges }, "method": method, "audit": true });
    let reply = ask(request);
    let column =
        |rows: &Value, key: &str| items(rows).iter().map(|row| row[key].clone()).collect::<Value>();
    assert_eq!(column(&reply["states"], "label"), json!(["S", "A", "G"]));
    assert_eq!(column(&reply["states"], "overestimates"), json!([null, 2, null]));
    assert_eq!(column(&reply["graph"]["edges"], "inconsistent"), json!([false, true]));
    assert_eq!(reply["audit"]["overestimates"], json!([1]));
}

#[test]
fn a_heuristic_that_cannot_be_used_is_refused_or_explained() {
    let puzzle = json!({ "name": "romania", "set": { "start": "Iasi", "goal": "Fagaras" } });
    let study = |method| ask(json!({ "op": "puzzle_study", "puzzle": puzzle, "method": method }));
    let why = "is for the goal Bucharest, not Fagaras";
    assert!(study(json!({ "algo": "greedy" }))["message"].as_str().unwrap().contains(why));
    assert!(study(json!({}))["summary"].to_string().contains(why));
    assert_eq!(study(json!({ "algo": "dijkstra" }))["cost"], 530);
}

#[test]
fn a_mistake_is_placed_as_an_editor_counts() {
    let toml = "title = \"河🐯\"\ngoal = \"pda == 1\"\n[variables]\npad = { start = 0, max = 1 }\n\
                [[actions]]\nname = \"hop\"\ndo = \"pad = 1\"";
    let reply = ask(json!({ "op": "puzzle_solve", "puzzle": { "toml": toml } }));
    assert_eq!((&reply["status"], &reply["line"]), (&json!("mistake"), &json!(2)));
    assert_eq!(reply["span"], json!([22, 25]));
}

fn solve_text(text: &str) -> Value {
    ask(json!({ "op": "puzzle_solve", "puzzle": { "text": text } }))
}

#[test]
fn a_text_is_read_as_what_it_looks_like() {
    for entry in items(&ask(json!({ "op": "puzzle_list" }))["puzzles"]) {
        let puzzle = json!({ "text": entry["toml"] });
        let reply = ask(json!({ "op": "puzzle_play", "puzzle": puzzle, "moves": [] }));
        assert_eq!((&reply["status"], &reply["format"]), (&json!("ok"), &json!("toml")));
    }
    let edges = solve_text("h = distance\ndirected,yes\nstart,x=1\ngoal,[a]\nx=1,[a],5");
    assert_eq!((&edges["format"], &edges["story"]["cost"]), (&json!("edges"), &json!(5)));
    let unfinished = solve_text("[crossing\nholds = 2");
    assert_eq!((&unfinished["format"], &unfinished["line"]), (&json!("toml"), &json!(1)));
}

#[test]
fn a_mistake_in_an_edge_list_is_at_its_row() {
    let graph = "directed,yes\nstart,S\ngoal,G\nfrom,to,cost\nS,A,1\nA,G,1\nnode,h\nS,1\nA,1\n";
    for (text, line, cause) in [
        (graph.replace("A,G,1", "A,G,1\nA,X,1"), 7, "no value for the node `X`"),
        (graph.replace("h\nS,1\nA,1", "h\nS,1"), 7, "no value for the node `A`"),
        (format!("{graph}S,G,4"), 10, "is this an edge"),
        (format!("{graph}G,0,5"), 10, "decimals"),
    ] {
        let reply = solve_text(&text);
        assert_eq!(reply["line"], line, "{reply}");
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn no_answer_advises_a_flag() {
    let study = |method| {
        ask(json!({ "op": "puzzle_study", "puzzle": { "name": "romania" }, "method": method }))
    };
    let odd =
        json!({ "name": "tiles", "set": { "start": "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15" } });
    for (reply, advice) in [
        (solve_text("directed,yes\ngoal,G\nS,G,1"), "add the row `start,A`"),
        (study(json!({ "algo": "bounded-dfs", "depth": 1 })), "Raise the depth"),
        (ask(json!({ "op": "puzzle_play", "puzzle": odd, "moves": [] })), "The goal 0 1 2 3/"),
    ] {
        let reply = reply.to_string();
        assert!(reply.contains(advice) && !reply.contains("--"), "{reply}");
    }
}

#[test]
fn the_rules_have_their_numbers() {
    let story = |puzzle: Value| {
        ask(json!({ "op": "puzzle_play", "puzzle": puzzle, "moves": [] }))["story"].clone()
    };
    let couples = story(json!({ "name": "jealous-couples", "set": { "n": 4, "boat": 3 } }));
    assert!(couples["about"]["en"].as_str().unwrap().starts_with("4 couples"));
    assert_eq!(couples["facts"][0]["en"], "At most 3 can cross at once.");
    let bridge = story(json!({ "name": "bridge-and-torch" }));
    assert!(bridge["facts"][1]["en"].as_str().unwrap().ends_with("A 1, B 2, C 5 and D 10."));
    let toml =
        "about = 'The set {a, b}'\nparameters.n = 2\n[crossing]\nholds = 'n'\ntravellers = ['a']";
    assert_eq!(story(json!({ "toml": toml }))["about"]["en"], "The set {a, b}");
}

#[test]
fn a_board_says_where_its_pieces_stand() {
    let puzzle = json!({ "name": "huarong-dao" });
    let reply = ask(json!({ "op": "puzzle_play", "puzzle": puzzle, "moves": ["1,3 down"] }));
    let (kinds, after) = (&reply["story"]["pieces"], &reply["story"]["steps"][0]["to"]["places"]);
    assert_eq!(kinds[1]["name"]["en"], "Cao Cao");
    assert_eq!((&kinds[1]["places"], &kinds[1]["targets"]), (&json!([[1, 0]]), &json!([[1, 3]])));
    assert_eq!(after[3], json!([[2, 3], [0, 4], [1, 4], [3, 4]]));
}

#[test]
fn an_interrupt_ends_a_search() {
    let mut session = Session::new(wanhua::builtin::huanghua());
    session.world.set_interrupt(|| false);
    let reply = session.reply(br#"{"op":"puzzle_study","puzzle":{"name":"huarong-dao"}}"#);
    assert!(reply.to_string().contains("interrupted"), "{reply}");
}

#[test]
fn requests_name_no_file_and_are_limited() {
    let solve = |puzzle: Value| ask(json!({ "op": "puzzle_solve", "puzzle": puzzle }));
    for (puzzle, cause) in [
        (json!({ "name": "../../examples/puzzles/frog.toml" }), "no built-in puzzle"),
        (json!({ "path": "frog.toml" }), "unknown field"),
        (json!({ "name": "hanoi", "toml": "" }), "one of"),
        (json!({ "toml": " ".repeat(MAX_TEXT + 1) }), "1 MiB"),
    ] {
        let reply = solve(puzzle);
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
    let too_many = animals("puzzle_play", &vec![json!("lion_cub"); MAX_MOVES + 1]);
    assert_eq!(too_many["status"], "error");

    let large = json!({ "name": "hanoi", "set": { "n": 13 } });
    let reply = ask(json!({ "op": "puzzle_study", "puzzle": large }));
    assert_eq!((&reply["status"], &reply["graph"]["whole"]), (&json!("stopped"), &json!(false)));
    assert_eq!(reply["graph"]["states"], MAX_GRAPH);
}
