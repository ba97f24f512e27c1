//! Homework graphs: random ones against a walk of every path, and edge lists as people save them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_puzzle::*;
use wanhua_search::{GoalTest, Options, Repeats, Strategy, Ties};

fn read(text: &str) -> Result<Puzzle> {
    Puzzle::from_edge_list(text, &Settings::default())
}

fn tenths(count: u32) -> Amount {
    Amount::from_f64(f64::from(count) / 10.0).unwrap()
}

/// The cost of every path that visits no node twice and ends at its first goal.
fn walk(edges: &[(usize, usize, u32)], goals: &[usize], trail: &mut Vec<usize>) -> Vec<u32> {
    let here = trail[trail.len() - 1];
    if goals.contains(&here) {
        return vec![0];
    }
    let mut costs = Vec::new();
    for &(_, to, cost) in edges.iter().filter(|edge| edge.0 == here) {
        if !trail.contains(&to) {
            trail.push(to);
            costs.extend(walk(edges, goals, trail).into_iter().map(|rest| cost + rest));
            trail.pop();
        }
    }
    costs
}

#[test]
fn counts_claims_and_audits_match_a_walk_of_every_path() {
    const NODES: usize = 7;
    let (mut random, limits) = (ChaCha8Rng::seed_from_u64(4), Limits::default());
    let (mut misled, mut several) = (0, 0);
    for _ in 0..400 {
        let mut edges: Vec<_> = (0..NODES).map(|node| (node, node, 0)).collect();
        for _ in 0..random.random_range(5..25) {
            edges.push((
                random.random_range(0..NODES),
                random.random_range(0..NODES),
                random.random_range(0..4),
            ));
        }
        edges.sort_unstable();
        edges.dedup();
        let h: Vec<u32> = (0..NODES).map(|_| random.random_range(0..5)).collect();
        let goals = [NODES - 1, random.random_range(0..NODES)];
        let mut text =
            format!("directed\nstart,n0\ngoal,n{}\ngoal,n{}\nfrom,to,cost\n", goals[0], goals[1]);
        text.extend(
            edges.iter().map(|&(from, to, cost)| format!("n{from},n{to},{}\n", tenths(cost))),
        );
        text += "node,h\n";
        text.extend(h.iter().enumerate().map(|(node, &h)| format!("n{node},{}\n", tenths(h))));
        let puzzle = read(&text).unwrap();

        let costs = walk(&edges, &goals, &mut vec![0]);
        let least = costs.iter().min().copied();
        let count = costs.iter().filter(|&&cost| Some(cost) == least).count();
        let best = puzzle.best_solutions(limits).unwrap().unwrap();
        assert_eq!(
            (best.cost, best.count(), best.iter().count()),
            (least.map(tenths), Ok(count.into()), count),
            "{text}"
        );
        several += usize::from(count > 1);

        let heuristic = puzzle.heuristic(None).unwrap();
        for strategy in Strategy::all(4, 1.5) {
            let method = Method { options: strategy.into(), heuristic: heuristic.clone() };
            let solution = puzzle.solve(&method, limits).unwrap();
            assert!(
                solution.claim != Claim::Shortest || solution.cost == best.cost,
                "{strategy} {text}"
            );
            misled += usize::from(matches!(solution.claim, Claim::Beaten(_)));
        }

        let space = puzzle.explore(limits).unwrap().unwrap();
        let is_over = |&&state: &&State| {
            let node: usize = puzzle.label(state)[1..].parse().unwrap();
            walk(&edges, &goals, &mut vec![node]).into_iter().any(|cost| cost < h[node])
        };
        let audit = space.audit(&heuristic).unwrap();
        assert_eq!(
            audit.overestimates.len(),
            space.states().iter().filter(is_over).count(),
            "{text}"
        );
        let is_reached =
            |node| space.states().iter().any(|&state| puzzle.label(state) == format!("n{node}"));
        let falls =
            edges.iter().filter(|&&(from, to, cost)| is_reached(from) && h[from] > cost + h[to]);
        assert_eq!(audit.inconsistencies.len(), falls.count(), "{text}");
    }
    assert!(misled > 10 && several > 10);
}

#[test]
fn an_edge_list_reads_the_same_however_it_is_saved() {
    let clean =
        "directed,no\nstart,A\ngoal,C\nfrom,to,cost\nA,B,1.5\nB,C,1\nA,C,3\nnode,h\nA,2\nB,1\n";
    for text in [
        clean.to_string(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace(',', "  "),
        clean.replace(',', ", "),
        clean.replace(',', "，"),
        clean.replace(',', " ").replace("B C 1", "B, C, 1"),
        clean.replace(',', " ").replace("B C 1", "B，C，1"),
        clean.replace("from,to,cost\nA,B,1.5", "A，B，1.5"),
        clean.replace("cost\nA,B,1.5", "cost,note\nA,B,1.5,上坡，很陡"),
        clean.replace(',', ";").replace('.', ","),
        clean.replace('\n', ",,\n,,,\n"),
        clean.replace("from,to,cost", "Source,Target,Weight (km)"),
        clean.replace("from,to,cost\n", ""),
        clean.replace("A,C,3", "A,C,3\nC,A,3"),
        clean.replace("node,h\nA,2\nB,1", "h,node\n2,A\n1,B"),
        clean.replace("node,h\nA,2\nB,1", "id,h,node\n1,2,A\n2,1,B"),
        clean.replace("node,h\nA,2\nB,1", "node,why,h\nA,far off,2\nB,,1"),
        clean.replace("node,h\nA,2\nB,1", "h,node,Remarks\n2,A,3\n1,B,\"near,\nsee above\""),
        clean.replace("A,C,3", "#A,C,1\n\"# not this, either\",,\nA,C,3"),
        clean.replace('\n', ",checked\n"),
        format!("Homework 3, week 2\n\n{clean}"),
        "undirected\nstart,A\ngoal,C\ncost,to,from,,node,h\n1.5,B,A,,A,2\n1,C,B,,B,1\n3,C,A,,,\n"
            .into(),
    ] {
        let puzzle = read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let best = puzzle.best_solutions(Limits::default()).unwrap().unwrap();
        let h = puzzle.estimate(&puzzle.heuristic(Some("h")).unwrap(), puzzle.start());
        assert_eq!(puzzle.heuristics().len(), 1, "{text}");
        assert_eq!(
            (best.cost, best.iter().count(), h),
            (Some(tenths(25)), 1, Ok(2.into())),
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_edge_list_is_refused_at_its_line() {
    let top = "directed,no\nstart,A\ngoal,B\n";
    for (rest, line, message) in [
        ("from,to,cost\nA,B,-1", 5, "negative"),
        ("from,to,cost\nA,B,far", 5, "not `far`"),
        ("from,to,cost\nA，B，far，", 5, "not `far`"),
        ("from,to,cost\nA,B,1,5", 5, "more cells"),
        ("from,to,cost\nA,B,\"1,500\"", 5, "thousands"),
        ("from,to,cost\nA,B,1.200\nA,C,\"300,5\"", 5, "write `1200` or `1.2`"),
        ("from,to,cost\nA,B,\"2,5\"\nnode,h\nA,1.200", 7, "write `1200` or `1.2`"),
        ("from,to,cost\nA,B,1 200", 5, "no sign or space for thousands"),
        ("from,to,cost\nA,B,\"1.200,5\"", 5, "no sign or space for thousands"),
        ("from,to,cost\nA,B,1\nB,A,2", 6, "undirected"),
        ("from,to,minutes\nA,B,1", 4, "is `minutes` the cost"),
        ("from,to,km\nA,C,\nA,B,about 5", 4, "is `km` the cost"),
        ("from,to,cost\nA,B,1\nnode,h,h2\nA,1,far", 7, "not `far`"),
        ("from,to,cost\nA,B,1\nnode,h,sld\nA,1,far\nB,0,0", 7, "not `far`"),
        ("from,to\nA,B\ncity,C\nC,B", 7, "not `B`"),
        ("from,to,cost\nA,#1,1\n#2,B,1\nA,B,5", 6, "is this a note"),
        ("from,to,cost,note\nA,B,9,\"steep\nA,C,1\nC,B,1", 5, "not closed"),
        ("from,to,cost\nA,#1,1\n#1;B;1\nA,B,5", 6, "is this a note"),
        ("goal,B,C\nA,B,1\nA,C,1", 4, "each goal a row"),
        ("from,to,cost\nA,B,", 5, "lacks a number"),
        ("A,C\nA,B,1", 4, "header"),
        ("A,C,x\nA,B,1", 4, "header"),
        ("A，C,2\nA,B,1", 4, "is this an edge"),
        ("C;A;2\nA,B,1", 4, "is this an edge"),
        ("A C 2\nA,B,1", 4, "is this an edge"),
        ("from,to,cost\nA,B,1\nB,C,1\nnode,h\nA,1", 6, "no value for the node `C`"),
        ("from,to,cost\nA,C,1\nB,C,1\nnode,h\nA,1", 7, "no value for the node `C`"),
        ("from,to,cost\nA,C,1\nC,B,1\n\nA,2,2\nC,1,1", 8, "If these rows are heuristics"),
        ("A,B,9\nA,1,1\nB,1,0", 5, "If these rows are heuristics"),
        ("directed\nA,C,1\nc,B,1\nA,B,5", 6, "`c`; is it the node `C`"),
        ("directed\nA,Big c,1\nBigC,B,1\nBigC,D,5", 6, "`BigC`; is it the node `Big c`"),
        ("from,to,cost\nA,Bb,1", 3, "did you mean `Bb`"),
    ] {
        let error = read(&format!("{top}{rest}")).unwrap_err();
        assert!(
            error.message().contains(message) && error.place().unwrap().line == line,
            "{error}"
        );
    }
    assert!(
        read("start,A\ngoal,B\nA,B,1").unwrap_err().message().contains("whether it is directed")
    );
}

#[test]
fn nodes_may_have_the_names_of_headings() {
    let puzzle = read("directed\nstart,start\ngoal,city\nfrom,to\nstart,u\nu,v\nv,city").unwrap();
    assert_eq!(puzzle.solve(&Method::auto(&puzzle), Limits::default()).unwrap().moves.len(), 3);
}

fn least_cost(text: &str) -> Option<Amount> {
    let puzzle = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    puzzle.solve(&Method::auto(&puzzle), Limits::default()).unwrap().cost
}

#[test]
fn numbers_and_letter_case_are_taken_as_meant_where_they_are_no_slip() {
    for edges in [
        "S,G,9\nfrom,to,cost\nS,1,1\nG,1,1",
        "S,1,1\n1,G,1",
        "from,to\nS,A\nA,G\nA,1",
        "S,A,1\nA,G,1\nA,1,1\nA,2,1",
        "S,A,1\na,G,1\nA,G,1",
        "directed\nS,A,1\nA,G,1\nS,a,1\nA,s,1",
        "directed\nS,A,1\nA,G,1\na,G,1\nvertex,h\nS,0\nA,0\na,0",
        "S,A\u{a0}B,1\nA B,G,1",
    ] {
        let text = format!("undirected\nstart,S\ngoal,G\n{edges}");
        assert_eq!(least_cost(&text), Some(tenths(20)), "{text}");
    }
}

#[test]
fn a_workbook_is_called_one() {
    for bytes in [&b"PK\x03\x04\xff\xff"[..], b"\xd0\xcf\x11\xe0\xa1"] {
        assert!(decode(bytes, None).unwrap_err().message().contains("save it as CSV"));
    }
}

#[test]
fn a_name_may_begin_with_a_hash() {
    for edges in [
        "S,\"#1\",1\n\"#1\",G,1\nS,G,9",
        "#1,G,1\n# S,G,1\nS,#1,1\nS,G,9",
        "S,#1,1\n#2,G,0\n#1,#2,1\nS,G,9",
        "undirected\n\"#1\",S,1\n\"#1\",G,1\nS,G,9",
    ] {
        let text = format!("directed,yes\nstart,S\ngoal,G\nfrom,to,cost\n{edges}");
        assert_eq!(least_cost(&text), Some(2.into()), "{edges}");
    }
}

#[test]
fn edges_without_costs_may_have_remarks() {
    for (heading, remark) in [("note", "2 lanes"), ("road", "the old one")] {
        let edges = format!("from,to,{heading}\nS,u,\nu,v,{remark}\nv,G,new");
        assert_eq!(least_cost(&format!("directed\nstart,S\ngoal,G\n{edges}")), Some(3.into()));
    }
}

#[test]
fn a_table_of_h_serves_only_its_own_goal() {
    let tables = "from,to,cost\nS,A,1\nA,G,1\nnode,to G,to A\nS,0,1\nA,1,0\nG,0,1";
    for (own, goal, kept) in [
        ("goal,G", "g", &["to G", "to A"][..]),
        ("goal,G", "A", &["to A"]),
        ("goal,G", "S", &[]),
        ("", "G", &["to G"]),
    ] {
        let text = format!("undirected\nstart,S\n{own}\n{tables}");
        let puzzle =
            Puzzle::from_edge_list(&text, &Settings::default().with("goal", goal)).unwrap();
        assert!(puzzle.heuristics().iter().map(|h| &h.name).eq(kept), "{own} {goal}");
        assert_eq!(puzzle.heuristic(None).is_ok(), !kept.is_empty());
        assert_eq!(puzzle.heuristic(Some("to G")).is_ok(), kept.contains(&"to G"));
    }
}

#[test]
fn gbk_is_read_only_when_named() {
    let bytes = b"\xb1\xb1\xbe\xa9";
    assert_eq!(decode(bytes, Some("GBK")).unwrap(), "北京");
    assert!(decode(bytes, None).unwrap_err().message().contains("--encoding gbk"));
    assert_eq!(decode(b"\xff\xfeA\0", None).unwrap(), "A");
}

#[test]
fn a_trace_follows_the_conventions_chosen() {
    let puzzle =
        read("directed\nstart,S\ngoal,G\nS,B,1\nS,C,1\nS,A,1\nA,C,1\nA,G,2\nC,G,3").unwrap();
    let order = |ties, goal_test, repeats| {
        let options =
            Options { strategy: Strategy::Dijkstra, ties: Some(ties), goal_test, repeats };
        let mut closed = String::new();
        let watch = |frame: &Frame| {
            closed = frame.closed.iter().map(|entry| puzzle.label(entry.state)).collect();
            true
        };
        puzzle
            .trace(&Method { options, heuristic: Heuristic::zero() }, Limits::default(), watch)
            .unwrap();
        closed
    };
    assert_eq!(order(Ties::ByName, GoalTest::Expansion, Repeats::Closed), "SABCG");
    assert_eq!(order(Ties::Oldest, GoalTest::Expansion, Repeats::Closed), "SBCAG");
    assert_eq!(order(Ties::ByName, GoalTest::Generation, Repeats::Closed), "SA");
    assert_eq!(order(Ties::ByName, GoalTest::Expansion, Repeats::Ancestors), "SABCCG");
}

#[test]
fn names_stay_text_in_dot() {
    let source =
        r#"graph = { directed = true, start = 'a"]', goal = '\N&', edges = [['a"]', '\N&']] }"#;
    let puzzle = Puzzle::from_toml(source, &Settings::default()).unwrap();
    let moves = puzzle.moves(puzzle.start()).unwrap();
    let dot = puzzle.explore(Limits::default()).unwrap().unwrap().to_dot(&moves).unwrap();
    assert!(dot.contains(r#"label="a\"]""#) && dot.contains(r#"label="\\N&amp;""#), "{dot}");
    assert!(dot.contains(r#"0 -> 1 [label="1", color=red"#), "{dot}");
}

#[test]
fn three_decimals_are_read_unless_they_may_be_thousands() {
    let text = |separator: &str, first: &str, second: &str| {
        format!("directed\nstart|A\ngoal|C\nfrom|to|cost|note\nA|B|{first}|1.5\nB|C|{second}")
            .replace('|', separator)
    };
    for (separator, first, second, cost) in [
        (";", "1.200", "300.5", 301.7),
        (";", "0.200", "300,5", 300.7),
        (";", ".200", "0,5", 0.7),
        (";", "1234.500", "0,5", 1235.0),
        (";", "1.5e3", "0,5", 1500.5),
        (";", "1.4140", "1", 2.414),
        ("\t", "1.414", "1", 2.414),
        ("\t", "1.200", "3.000", 4.2),
        (",", "1.200", "300", 301.2),
    ] {
        assert_eq!(least_cost(&text(separator, first, second)), Amount::from_f64(cost), "{first}");
    }
    let padded =
        "directed\nstart|A\ngoal|B\nfrom|to|cost\nA|B|1.200\nA|C|1.000\nnode|h\nA|1.000\nC|inf";
    assert_eq!(least_cost(&padded.replace('|', "\t")), Amount::from_f64(1.2));
    for (separator, first, remedy) in [
        (";", "1.414", "`1414` or `1.4140`"),
        (";", "1,250", "`1250` or `1,25`"),
        ("\t", "10.000", "`10000` or `10`"),
    ] {
        let error = read(&text(separator, first, "300")).unwrap_err();
        assert!(error.message().ends_with(remedy) && error.place().unwrap().line == 5, "{error}");
    }
}
