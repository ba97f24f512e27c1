//! Traces for people, orders of expansion, other starts and infinite guesses.

use unicode_width::UnicodeWidthStr;
use wanhua_puzzle::tiles::{Layout, Solver, Tables};
use wanhua_puzzle::{
    Amount, Choice, Format, Frame, Handout, Lang, Limits, Method, Puzzle, Settings,
};
use wanhua_search::{Repeats, Textbook};

fn built_in(name: &str, start: Option<&str>) -> wanhua_puzzle::Result<Puzzle> {
    Puzzle::built_in(
        name,
        &start.iter().fold(Settings::default(), |all, start| all.with("start", start)),
    )
}

fn graph(rows: &str) -> Puzzle {
    Puzzle::from_edge_list(
        &format!("directed,yes\nstart,S\ngoal,G\nfrom,to,cost\n{rows}"),
        &Settings::default(),
    )
    .unwrap()
}

fn method(puzzle: &Puzzle, algo: &str, book: Option<Textbook>, repeats: Option<Repeats>) -> Method {
    Choice { algo: Some(algo.into()), ..Choice::default() }
        .following(book, None, repeats)
        .method(puzzle)
        .unwrap()
}

fn written(puzzle: &Puzzle, method: &Method, format: Format) -> String {
    Handout::new(puzzle, method, Lang::En).to_text(format, Limits::default()).unwrap()
}

#[test]
fn each_course_has_its_own_depth_first_order() {
    let puzzle = graph("S,A,1\nS,B,1\nA,B,1\nA,C,1\nA,D,1\nB,C,1\nD,G,1");
    let order =
        |book, repeats| written(&puzzle, &method(&puzzle, "dfs", book, repeats), Format::Order);
    assert_eq!(order(None, Some(Repeats::Expanded)), "S, A, B, C, D, G\n");
    assert_eq!(order(Some(Textbook::Cs188), None), "S, B, C, A, D, G\n");
    assert_eq!(order(None, None), "S, A, C, D, G\n");
}

#[test]
fn a_file_s_heuristic_may_be_infinite_but_not_reckon_with_infinity() {
    let read = |more: &str, h: &str| {
        let source = format!(
            "goal = 'x == 2'\nvariables.x = {{ start = 0, max = 3 }}\n{more}\nheuristics.h = '{h}'\n\
             actions = {{ for.n = '1..3', name = 'to {{n}}', when = 'n > x', do = 'x = n' }}"
        );
        Puzzle::from_toml(&source, &Settings::default())
    };
    let puzzle = read("", "0 if x == 2 else (inf if x == 3 else 1)").unwrap();
    let astar = method(&puzzle, "astar", None, None);
    assert!(written(&puzzle, &astar, Format::Text).contains("{x=3}(g=1 h=inf f=inf)"));
    let space = puzzle.explore(Limits::default()).unwrap().unwrap();
    assert!(space.audit(&astar.heuristic).unwrap().is_consistent());
    for h in ["inf - 1", "min(inf, 2)", "1 if inf else 0"] {
        assert!(read("", h).unwrap_err().message().contains("inf if CONDITION"), "{h}");
    }
    let own = read("parameters.inf = 7", "inf").unwrap();
    assert_eq!(own.estimate(&own.heuristic(None).unwrap(), own.start()), Ok(7.into()));
}

#[test]
fn every_trace_fits_80_columns_and_every_order_is_marked_right() {
    let limits = Limits { steps: 30, ..Limits::default() };
    let long = graph(&format!("S,{0},1\n{0},G,1", "长".repeat(90)));
    let puzzles =
        ["romania", "hanoi", "missionaries", "tiles"].map(|name| built_in(name, None).unwrap());
    for puzzle in puzzles.iter().chain([&long]) {
        for strategy in Choice::default().strategies() {
            let method = &method(puzzle, strategy.into(), None, None);
            for lang in [Lang::En, Lang::Zh] {
                let text =
                    Handout::new(puzzle, method, lang).to_text(Format::Text, limits).unwrap();
                assert!(text.lines().all(|line| line.width() <= 80), "{text}");
            }
            let order =
                Handout::new(puzzle, method, Lang::En).to_text(Format::Order, limits).unwrap();
            let check = puzzle.check_order(method, &order, Limits::default()).unwrap();
            assert!(check.wrong.is_none_or(|why| why.en.contains("is missing")), "{order}");
        }
    }
}

#[test]
fn the_first_wrong_step_of_an_order_is_named() {
    let puzzle = built_in("romania", None).unwrap();
    let wrong = |answer| {
        let check = puzzle.check_order(&Method::auto(&puzzle), answer, Limits::default()).unwrap();
        check.wrong.map_or(String::new(), |why| why.en)
    };
    assert_eq!(wrong("arad sibiu rimnicu vilcea fagaras pitesti"), "");
    assert_eq!(
        wrong("Arad -> Sibiu -> Fagaras"),
        "Step 3 is wrong: the search takes Rimnicu Vilcea, not `Fagaras`."
    );
    assert_eq!(wrong("Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti."), "");
    assert_eq!(wrong("Arad"), "Step 2 is missing: the search goes on to Sibiu.");
    assert!(
        wrong("Arad,Sibiu,Rimnicu Vilcea,Fagaras,Pitesti,Bucharest,Arad")
            .starts_with("Step 7, `Arad`, is one too many")
    );
}

#[test]
fn a_full_stop_may_end_an_order_or_its_last_name() {
    for (edges, answer) in [
        ("S,A,1\nA,G,1", "[S, A, G]."),
        ("S,A,1\nA,G,1", "(S, A.)"),
        ("S,A,1\nA,G,1", "S、A、G。"),
        ("S,Washington D.C.,1\nWashington D.C.,G,1", "s, washington d.c."),
    ] {
        let puzzle = graph(edges);
        let check = puzzle.check_order(&Method::auto(&puzzle), answer, Limits::default());
        assert_eq!(check.unwrap().wrong, None, "{answer}");
    }
}

#[test]
fn names_with_hyphens_may_stand_between_spaces() {
    let puzzle = graph("S,Cluj-Napoca,1\nCluj-Napoca,G,1");
    let (answer, limits) = ("S Cluj-Napoca G", Limits::default());
    assert_eq!(puzzle.check_order(&Method::auto(&puzzle), answer, limits).unwrap().wrong, None);
    assert_eq!(puzzle.check(answer, limits).unwrap().status(), "solved");
}

#[test]
fn names_stay_text_in_tables() {
    let puzzle = graph("S,=1|\\x_%<b>,1\nS,@a,1\n@a,G,5");
    let table = |format| written(&puzzle, &method(&puzzle, "bfs", None, None), format);
    assert!(table(Format::Markdown).contains(r"| =1\|\\x\_%\<b\> |"));
    assert!(
        table(Format::Latex).contains(
            r"& =\allowbreak{}1\textbar{}\textbackslash{}x\_\%\textless{}b\textgreater{} &"
        )
    );
    assert!(table(Format::Csv).contains("\n2,'=1|"));
    assert!(table(Format::Csv).contains("\n3,'@a,S,1,1,\"G (2, @a)\","));
}

#[test]
fn an_infinite_guess_is_read_shown_and_audited() {
    let toml = "graph = { directed = true, start = 'S', goal = 'G', edges = [['S','D',1], ['S','G',9]] }\n\
                heuristics.h = { S = 1, D = inf }";
    let table = graph("S,D,1\nS,G,9\nnode,h\nS,1\nD,∞");
    for puzzle in [table, Puzzle::from_toml(toml, &Settings::default()).unwrap()] {
        let method = method(&puzzle, "astar", None, None);
        assert_eq!(written(&puzzle, &method, Format::Order), "S, G\n");
        assert!(written(&puzzle, &method, Format::Text).contains("D(g=1 h=inf f=inf) from S"));
        let space = puzzle.explore(Limits::default()).unwrap().unwrap();
        assert!(space.audit(&method.heuristic).unwrap().is_consistent());
    }
}

#[test]
fn any_state_can_be_the_start_of_a_search_from_both_ends() {
    for name in ["six-animals", "missionaries", "water-jugs", "hanoi"] {
        let puzzle = built_in(name, None).unwrap();
        let space = puzzle.explore(Limits::default()).unwrap().unwrap();
        for (&state, distance) in space.states().iter().zip(space.distances().unwrap()) {
            let moved = built_in(name, Some(&puzzle.label(state))).unwrap();
            let both = method(&moved, "bidirectional", None, None);
            assert_eq!(moved.solve(&both, Limits::default()).unwrap().cost, distance, "{name}");
        }
        assert!(built_in(name, Some("nowhere")).unwrap_err().to_string().contains("such as"));
    }
}

#[test]
fn the_branching_factor_is_that_of_a_full_tree() {
    let puzzle = graph("S,A,1\nS,B,1\nA,C,1\nA,D,1\nB,E,1\nB,G,1");
    let solution = puzzle.solve(&method(&puzzle, "bfs", None, None), Limits::default()).unwrap();
    assert_eq!(solution.cost, Some(Amount::from(2)));
    assert!((solution.branching_factor().unwrap() - 2.0).abs() < 1e-9);
}

#[test]
fn rbfs_keeps_in_closed_only_the_path_that_it_is_on() {
    let puzzle = built_in("romania", None).unwrap();
    let mut lists = Vec::new();
    let note = |frame: &Frame| {
        lists
            .push(Vec::from_iter(frame.closed.iter().map(|one| puzzle.label(one.state))).join(","));
        true
    };
    puzzle.trace(&method(&puzzle, "rbfs", None, None), Limits::default(), note).unwrap();
    let (sibiu, vilcea) = ("Arad,Sibiu", "Arad,Sibiu,Rimnicu Vilcea");
    assert_eq!(lists[..6], ["", "Arad", sibiu, sibiu, sibiu, vilcea]);
    assert_eq!(lists[7], format!("{vilcea},Pitesti,Bucharest"));
}

#[test]
fn an_order_may_spell_its_boards_as_a_start_may() {
    let puzzle = built_in("tiles", Some("123/405/786")).unwrap();
    let bfs = method(&puzzle, "bfs", None, None);
    let right = |answer| puzzle.check_order(&bfs, answer, Limits::default()).unwrap().right.len();
    for answer in ["123/405/786", "1 2 3/4 _ 5/7 8 6", "123405786", "(1,2,3,4,0,5,7,8,6)"] {
        assert_eq!(right(answer), 1, "{answer}");
    }
    assert_eq!(right("123/450/786"), 0);
}

#[test]
fn tiles_keep_another_start_when_they_are_given_tables() {
    let boards = ["123/456/708", "123/456/780"].map(|board| board.parse().unwrap());
    let moved = Puzzle::tiles(boards[0], boards[1]).unwrap().starting_at("123/456/078").unwrap();
    assert_eq!(moved.boards().unwrap()[0].to_string(), "123/456/078");
    let solver = |goal| Solver::new(goal, Tables::build(Layout::for_goal(goal), |_| {}).into());
    let puzzle = moved.with_tables(solver).unwrap();
    let solution = puzzle.solve(&Method::auto(&puzzle), Limits::default()).unwrap();
    assert_eq!(solution.cost, Some(2.into()));
}

#[test]
fn a_mistake_in_the_start_of_a_board_is_named() {
    let source = "version = 2\nboard = { start = 'a../...', goal = '.../..a' }";
    let error =
        Puzzle::from_toml(source, &Settings::default().with("start", ".a./..")).unwrap_err();
    assert!(error.message().contains("row 2"), "{error}");
}

#[test]
fn a_latex_table_can_break_across_pages() {
    let puzzle =
        graph(&String::from_iter((0..90).map(|n| format!("S,Town {n},1\nTown {n},G,1\n"))));
    let table = written(&puzzle, &method(&puzzle, "bfs", None, None), Format::Latex);
    assert!(table.starts_with("% Needs \\usepackage{longtable}\n"));
    assert!(table.ends_with("\\end{longtable}}\n"));
    assert!(table.lines().all(|row| row.len() < 400));
    assert_eq!(table.matches("Town 89 (1, S)").count(), 90);
}

#[test]
fn a_table_marks_where_two_searches_meet() {
    let puzzle = built_in("romania", None).unwrap();
    let table = written(&puzzle, &method(&puzzle, "bidirectional", None, None), Format::Markdown);
    assert!(table.contains("| 11 | Rimnicu Vilcea (the searches meet) |"));
}

#[test]
fn a_chinese_list_goes_on_under_its_first_node() {
    let puzzle = built_in("romania", None).unwrap();
    let method = Method::auto(&puzzle);
    let text = Handout::new(&puzzle, &method, Lang::Zh).to_text(Format::Text, Limits::default());
    let indent = " ".repeat("  OPEN 表：  ".width());
    assert!(text.unwrap().contains(&format!("来自 Arad,\n{indent}Timisoara")));
}

#[test]
fn one_node_is_not_plural() {
    let work = |count| wanhua_puzzle::words::work("bfs", count, 3).en;
    assert_eq!(work(1), "bfs expanded 1 node and generated 3.");
    assert_eq!(work(11), "bfs expanded 11 nodes and generated 3.");
}
