//! Orders and paths, as people and programs write them.

use wanhua_puzzle::{Choice, Limits, Method, Puzzle, Settings};

fn built_in(name: &str) -> Puzzle {
    Puzzle::built_in(name, &Settings::default()).unwrap()
}

/// A graph that is one path through these nodes.
fn chain(names: &[&str]) -> Puzzle {
    let edges: Vec<_> = names.windows(2).map(|pair| format!("{pair:?}")).collect();
    let (start, goal, edges) = (names[0], names[names.len() - 1], edges.join(", "));
    let source =
        format!("[graph]\ndirected = true\nstart = {start:?}\ngoal = {goal:?}\nedges = [{edges}]");
    Puzzle::from_toml(&source, &Settings::default()).unwrap()
}

fn bfs(puzzle: &Puzzle) -> Method {
    Choice { algo: Some("bfs".into()), ..Choice::default() }.method(puzzle).unwrap()
}

fn verdict(puzzle: &Puzzle, answer: &str) -> String {
    puzzle.check_order(&bfs(puzzle), answer, Limits::default()).unwrap().verdict().en
}

#[test]
fn a_right_order_is_right_in_any_list() {
    let graphs = [
        chain(&["(0, 0)", "(-1, 0)", "(0, 1)"]),
        chain(&["a;b", "Cluj-Napoca", "Washington, D.C.", "[x]", "Rimnicu Vilcea"]),
    ];
    let others = ["hanoi", "missionaries", "water-jugs", "huarong-dao"].map(built_in);
    let boards = ["123/405", "123/450"].map(|board| board.parse().unwrap());
    let tiles = Puzzle::tiles(boards[0], boards[1]).unwrap();
    for puzzle in graphs.iter().chain(&others).chain([&tiles]) {
        let mut labels = Vec::new();
        let note = |state, _| {
            labels.push(puzzle.label(state));
            labels.len() < 8
        };
        puzzle.order(&bfs(puzzle), Limits::default(), note).unwrap();
        let in_python = if puzzle.is_graph() { ("'", "'") } else { ("<State ", ">") };
        for (open, close) in [("", ""), ("\"", "\""), in_python] {
            let items: Vec<_> =
                labels.iter().map(|label| format!("{open}{label}{close}")).collect();
            for list in [", ", ",", "; ", "\n", ",\n"].map(|separator| items.join(separator)) {
                for answer in [format!("[{list}]"), format!("# mine\n(\n{list}\n)"), list] {
                    let check = puzzle.check_order(&bfs(puzzle), &answer, Limits::default());
                    assert_eq!(check.unwrap().right.len(), labels.len(), "{answer}");
                }
            }
        }
    }
}

#[test]
fn a_wrong_state_is_quoted_whole() {
    let cells = chain(&["(0, 0)", "(1, 0)", "(0, 1)"]);
    assert!(verdict(&cells, "[(0,0), (0, 1), (1, 0)]").ends_with("takes (1, 0), not `(0, 1)`."));
    let hanoi = built_in("hanoi");
    assert!(verdict(&hanoi, "peg=[A,A,A], peg=[B,B,A], x").ends_with("not `peg=[B,B,A]`."));
    assert!(verdict(&built_in("missionaries"), "9,9,9, 1,1,1").ends_with("not `9,9,9`."));
}

#[test]
fn a_loose_spelling_never_stands_for_other_states() {
    let puzzle = chain(&["S", "AB", "Ab", "(A)", "A", "B"]);
    assert_eq!(verdict(&puzzle, "s, AB, Ab, (A), a"), "The order is right.");
    for (answer, step) in [("S, A, B", 2), ("S, A B", 2), ("S, ab", 2), ("S, AB, Ab, (A), (A)", 5)]
    {
        assert!(verdict(&puzzle, answer).starts_with(&format!("Step {step} is wrong")), "{answer}");
    }
}

#[test]
fn nodes_of_one_letter_need_no_separators() {
    let puzzle = chain(&["S", "A", "C", "G"]);
    let lists = ["SACG", "sacg.", "[SACG]", "\"SACG\"。", "SA, CG.", "['S', 'A', 'C', 'G']"];
    for answer in lists.into_iter().chain(["S – A—C ⇒ G", "S=>A➔C⟶G"]) {
        assert_eq!(verdict(&puzzle, answer), "The order is right.", "{answer}");
        assert_eq!(puzzle.check(answer, Limits::default()).unwrap().status(), "solved", "{answer}");
    }
    assert!(verdict(&puzzle, "SCAG").ends_with("takes A, not `C`."));
    assert!(verdict(&puzzle, "Start").ends_with("not `Start`."));
    for names in [["S", "A", "B", "AB"], ["1", "2", "3", "4"]] {
        assert!(verdict(&chain(&names), &names[..3].concat()).starts_with("Step 1 is wrong"));
    }
}

#[test]
fn a_path_keeps_the_brackets_and_stops_of_its_names() {
    for (names, answers) in [
        (["(0, 0)", "(0, 1)"], ["(0,1)", "(0, 0) -> (0, 1)", "[(0, 0), (0,1)]"]),
        (["(0, 0)", "(0, 1)"], ["# a\n[(0, 0), (0, 1)]", "['(0, 0)', '(0, 1)']", "(0,0)(0,1)"]),
        (["(0,0)", "(0,0)K"], ["(0,0) -> (0,0)K", "(0,0) (0,0)K", "(0,0)K"]),
        (["(0,0)", "(0,0) key"], ["(0,0) -> (0,0) key", "(0,0) key", "[(0,0) → (0,0) key]"]),
        (["(0, 0)", "((0, 0), k)"], ["(0, 0) -> ((0, 0), k)", "(0,0), ((0,0),k)", "((0, 0), k)"]),
        (
            ["Paris", "Saint-Malo"],
            ["Paris -> Saint–Malo", "Paris – Saint-Malo", "Paris - Saint-Malo"],
        ),
        (["S", "G"], ["# mine\n['S','G']", "# mine\n[SG]\n# done", "[S, G].\n"]),
        (["A–B", "D.C."], ["D.C.", "A–B D.C.", "[A–B, D.C.]"]),
        (["(0, 0)", "(0, 1)"], ["(0, 0)\t(0, 1)", "(0,0),\t(0,1)", "(0, 0)\u{3000}(0, 1)"]),
        (["(0, →)", "(1, →)"], ["[(0, →), (1, →)]", "(0, →) → (1, →)", "(0,→)→(1,→)"]),
        (["a b", "c-d"], ["['a b', 'c-d']", "\"a b\" -> \"c-d\"", "“a b”，“c-d”"]),
        (["#1", "#2"], ["[#1,\n#2]", "#1\n#2.", "# mine\n[#1,\n#2].\n# done (at last)."]),
    ] {
        for answer in answers {
            let check = chain(&names).check(answer, Limits::default()).unwrap();
            assert_eq!(check.status(), "solved", "{answer}");
        }
    }
}

#[test]
fn a_last_name_that_looks_like_a_note_is_still_a_step() {
    for answer in ["[#1,\n#2,\n#1]", "#1\n#2\n#1.", "(#1\n#2\n#1 )."] {
        let check = chain(&["#1", "#2"]).check(answer, Limits::default()).unwrap();
        assert_ne!(check.status(), "solved", "{answer}");
    }
}

#[test]
fn letter_case_counts_only_where_it_tells_states_apart() {
    assert!(verdict(&built_in("hanoi"), "PEG=[a,a,a]").starts_with("Step 2 is missing"));
    let source = "version = 2\nboard = { start = 'aA./...', goal = '.../..a' }";
    let board = Puzzle::from_toml(source, &Settings::default()).unwrap();
    assert!(verdict(&board, "aA./...").starts_with("Step 2 is missing"));
    assert!(verdict(&board, "Aa./...").starts_with("Step 1 is wrong"));
}

#[test]
fn an_order_that_ends_at_a_limit_is_not_called_right() {
    let puzzle = built_in("romania");
    let check = |answer, steps| {
        puzzle.check_order(&Method::auto(&puzzle), answer, Limits { steps, ..Limits::default() })
    };
    assert!(check("Arad Sibiu", 2).unwrap_err().message().contains("limit of 2 steps"));
    assert_eq!(check("Arad Sibiu Rimnicu Vilcea Fagaras Pitesti", 6).unwrap().wrong, None);
}

#[test]
fn a_path_that_is_backwards_is_said_to_be() {
    let puzzle = chain(&["S", "A", "B", "G"]);
    let why = |answer| puzzle.check(answer, Limits::default()).unwrap().illegal.unwrap().why.en;
    assert!(why("G B A S").contains("backwards") && why("G B A").contains("backwards"));
    assert!(!why("G A B S").contains("backwards"));
}
