//! A game's rules as flags, and the commands `range`, `field` and `line-of-sight`.

mod common;

use common::Scratch;

#[test]
fn each_flag_changes_the_answer() {
    let scratch = Scratch::new();
    scratch.write("m.txt", "S.#.G\n..#..\n.....\n");
    for (command, status, words) in [
        ("path --diagonal 1", 0, "costs 6.00"),
        ("path --to 4,0 --to 0,2", 0, "to 0,2 costs 2.00"),
        ("path --open 2,0 --within 1", 0, "to 3,0 costs 3.00"),
        ("path --block 2,2 --partial", 1, "S X ██  G"),
        ("path --avoid 2,2", 1, "No way"),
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
        ("path --algo navigator --size 2", 2, "does not combine with a size"),
        ("stream --size 0", 2, "a size of 0"),
    ] {
        let run = scratch.run(&format!("{command} m.txt"));
        assert!(run.stdout.contains(words) || run.stderr.contains(words), "{command}: {run:?}");
        assert_eq!(run.status, status, "{command}");
    }
}
