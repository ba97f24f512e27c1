//! An input is a scenario, then its patch file.

#![no_main]

use wanhua::Cell;
use wanhua::formats::scenario::{Command, Scenario};
use wanhua_fuzz::{accepted, companions, first_file};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (file, input) = first_file(input);
    let Some(scenario) = accepted(Scenario::read(file, &mut companions(input))) else { return };
    let (columns, rows) = (0..scenario.width as i32, 0..scenario.height as i32);
    let is_inside = |cell: Cell| columns.contains(&cell.x) && rows.contains(&cell.y);
    for command in &scenario.commands {
        match *command {
            Command::Query(task) => {
                assert!(is_inside(task.from) && is_inside(task.to));
                assert!(task.cost.is_none_or(|cost| cost.is_finite() && cost >= 0.0));
            }
            Command::Paste(paste) => {
                assert!(scenario.edits(paste).all(|(cell, _)| is_inside(cell)));
            }
        }
    }
});
