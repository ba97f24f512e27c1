//! Small files that ask for much time or memory.

use wanhua_puzzle::*;

fn read(source: &str) -> Result<Puzzle> {
    Puzzle::from_toml(source, &Settings::default())
}

#[track_caller]
fn assert_refused(source: &str, words: &str) {
    let error = read(source).unwrap_err();
    assert!(error.message().contains(words), "{}", error.message());
}

fn with_actions(name: &str, loop_name: &str, count: usize) -> String {
    format!(
        "goal = 'x'\n[variables]\nx = false\n[[actions]]\nname = '{name}'\n\
         for = {{ {loop_name} = '1..{count}' }}\ndo = 'x = true'"
    )
}

#[test]
fn rules_and_their_words_count_as_pieces() {
    let long = "n".repeat(100_000);
    assert_eq!(read(&with_actions("go", "i", 20_000)).unwrap().breadth(), 20_000);
    assert_refused(&with_actions("go", "i", 300_000), "5 million pieces");
    assert_refused(&with_actions(&long, "i", 2000), "5 million pieces");
    assert_refused(&with_actions("go", &long, 2000), "5 million pieces");
}

#[test]
fn dangers_count_as_pieces_and_limit_the_loads() {
    let crossing = |holds: usize, dangers: usize| {
        let dangers = "{ who = 'a', with = 'a', unless = 'a' },".repeat(dangers);
        format!(
            "[crossing]\nholds = {holds}\ntravellers.a = {{ numbered = 60 }}\ndangers = [{dangers}]"
        )
    };
    assert_refused(&crossing(1, 20), "5 million pieces");
    assert_refused(&crossing(3, 1), "smaller boat");
}

#[test]
fn words_may_hold_very_many_expressions() {
    let source = format!("show = '{}'\n{}", "{x}".repeat(100_000), with_actions("go", "i", 1));
    let puzzle = read(&source).unwrap();
    assert_eq!(puzzle.describe(puzzle.start()).unwrap().en, "0".repeat(100_000));
}

#[test]
fn a_graph_has_a_greatest_number_of_heuristics() {
    let graph = "[graph]\ndirected = true\nstart = 'A'\ngoal = 'A'\nedges = [['A', 'A']]\n";
    let tables = |count| (0..count).map(|n| format!("[heuristics.h{n}]\n")).collect::<String>();
    assert_eq!(read(&format!("{graph}{}", tables(100))).unwrap().heuristics().len(), 100);
    assert_refused(&format!("{graph}{}", tables(101)), "at most 100 heuristics");
}

#[test]
fn a_large_graph_may_have_many_goals_and_names_in_another_case() {
    let rows = |row: fn(usize) -> String| (0..30_000).map(row).collect::<String>();
    let text = format!(
        "directed,yes\nstart,n7\n{}{}node,h\n{}",
        rows(|n| format!("n{n},{n},2\n")),
        rows(|n| format!("goal,{n}\n")),
        rows(|n| format!("N{n},1\n")),
    );
    let puzzle = Puzzle::from_edge_list(&text, &Settings::default()).unwrap();
    assert_eq!(puzzle.estimate(&puzzle.heuristics()[0], puzzle.start()), Ok(Amount::ONE));
}
