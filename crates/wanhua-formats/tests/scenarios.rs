//! Both versions of Moving AI's scenarios.

use wanhua_formats::scenario::Command;
use wanhua_formats::{FormatError, Scenario};
use wanhua_grid::Cell;

use crate::common::{assert_refused, damaged, folder, resaved};

const FIRST: &str = "version 1\n\
                     0\tmaps/old/my map.map\t4\t3\t0\t0\t3\t2\t3.83\n\
                     0\tmaps/old/my map.map\t4\t3\t1\t1\t2\t2\t0\n\
                     0\tmaps/old/my map.map\t4\t3\t1\t1\t1\t1\t0\n";
const SECOND: &str = "version 2\nheight 3\nwidth 4\ncost 2 hops octile\npatch a.patch\ncommands\n\
                      Q 0 0 0 3 0 7 3\nP 0 0 2 1\nQ 0 0 0 2 1 -1 -1\n";
const PATCH: &str = "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@.\n";

fn read(bytes: impl AsRef<[u8]>, patch: &str) -> Result<Scenario, FormatError> {
    Scenario::read(bytes.as_ref(), &mut folder(&[("a.patch", patch)]))
}

fn costs(scenario: &Scenario) -> Vec<Option<f64>> {
    scenario.tasks().map(|task| task.cost).collect()
}

#[test]
fn version_1_names_its_map_and_marks_no_path_with_0() {
    let spaced = FIRST.replace("version 1", "version 1.0").replace('\t', " ");
    for bytes in resaved(FIRST).into_iter().chain([spaced.into_bytes()]) {
        let scenario = read(bytes, "").unwrap();
        assert_eq!(scenario.map.as_deref(), Some("my map.map"));
        assert_eq!(costs(&scenario), [Some(3.83), None, Some(0.0)]);
        assert_eq!(scenario.tasks().next().unwrap().to, Cell::new(3, 2));
    }
}

#[test]
fn version_2_pastes_patches_and_takes_the_octile_cost() {
    for bytes in resaved(SECOND) {
        let scenario = read(bytes, PATCH).unwrap();
        assert_eq!(costs(&scenario), [Some(3.0), None]);
        let Command::Paste(paste) = scenario.commands[1] else { panic!("the paste is missing") };
        let edits: Vec<_> = scenario.edits(paste).collect();
        assert_eq!(edits, [(Cell::new(2, 1), false), (Cell::new(3, 1), true)]);
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for cost in ["-2", "NaN", "inf", "1e400", "far"] {
        assert_refused(read(FIRST.replace("3.83", cost), ""), &["line 2", cost]);
    }
    assert_refused(
        read(FIRST.replace("3\t2\t3.83", "4\t2\t3.83"), ""),
        &["line 2", "4,2 is outside"],
    );
    assert_refused(read(FIRST.replacen("my map", "other", 1), ""), &["line 3", "one map"]);
    assert_refused(read("version 1\n0 a.map 4 3 0 0\n", ""), &["line 2", "6 of the 9"]);
    assert_refused(read("version 3\n", ""), &["version `3`"]);

    let with = |from: &str, to: &str| read(SECOND.replace(from, to), PATCH);
    assert_refused(with("P 0 0 2 1", "P 0 0 3 1"), &["line 8", "outside the map"]);
    assert_refused(with("P 0 0 2 1", "P 0 1 2 1"), &["line 8", "no patch 1"]);
    assert_refused(with("octile", "euclid"), &["line 4", "`octile`"]);
    assert_refused(with("width 4", "width 99999"), &["16384"]);
    assert_refused(with("a.patch", "b.patch"), &["patch file `b.patch`"]);
    assert_refused(read(SECOND, &PATCH.replace("@.", "@")), &["a.patch: line 7", "width 2"]);
    assert_refused(read(SECOND, &PATCH.replace("patches 1", "patches 2")), &["2 patches"]);
}

#[test]
fn whatever_survives_damage_stays_on_the_map() {
    for bytes in damaged(FIRST.as_bytes()).chain(damaged(SECOND.as_bytes())) {
        let Ok(scenario) = read(bytes, PATCH) else { continue };
        let cells = scenario.commands.iter().flat_map(|command| match *command {
            Command::Query(task) => vec![task.from, task.to],
            Command::Paste(paste) => scenario.edits(paste).map(|(cell, _)| cell).collect(),
        });
        for Cell { x, y } in cells {
            assert!((x as usize) < scenario.width && (y as usize) < scenario.height);
        }
    }
}
