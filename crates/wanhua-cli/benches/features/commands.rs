//! Whole commands, from start to exit.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::{SIDES, WANHUA, best_pass, print_heading, print_row};

/// In order, since the first ones make the files. `SIZE`, `SIDE`, `AGENTS` and `DISCS` grow with the input.
const COMMANDS: &[&str] = &[
    "maze --size SIZE --kind rooms -o rooms.txt",
    "maze --size SIZE -o maze.txt",
    "convert maze.txt maze.png",
    "convert maze.txt maze.map",
    "info maze.txt",
    "info maze.png",
    "info maze.map",
    "path rooms.txt",
    "path maze.txt --json",
    "path maze.txt --json --smooth --cells",
    "path maze.txt --json --algo navigator",
    "path maze.txt -o path.png",
    "path maze.txt -o path.svg",
    "path maze.txt -o path.html",
    "compare rooms.txt --algo bfs,astar,jps",
    "range rooms.txt --budget SIDE --json",
    "field rooms.txt",
    "crowd rooms.txt --agents AGENTS --lifelong --ticks 100",
    "puzzle solve hanoi --set n=DISCS",
    "puzzle solve hanoi --set n=DISCS --count",
    "puzzle audit hanoi --set n=DISCS",
];

fn run(command: &str, side: usize, folder: &Path) -> Result<()> {
    let discs = ((side * side) as f64 / 5.0).log(3.0).round();
    let line = (command.replace("SIZE", "SIDExSIDE").replace("SIDE", &side.to_string()))
        .replace("AGENTS", &side.min(100).to_string())
        .replace("DISCS", &discs.to_string());
    let mut wanhua = Command::new(WANHUA);
    let output = wanhua.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).output()?;
    ensure!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

pub fn time_all() -> Result<()> {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?, tempfile::tempdir()?];
    print_heading("Command, ms", &SIDES.map(|side| format!("{side}²")));
    for command in COMMANDS {
        let time = |(side, folder): (usize, &tempfile::TempDir)| {
            Ok(1e3 * best_pass(|| run(command, side, folder.path()))?)
        };
        let times: Vec<f64> = SIDES.into_iter().zip(&folders).map(time).collect::<Result<_>>()?;
        print_row(&format!("`{command}`"), &times);
    }
    let time = best_pass(|| run("path huanghua", 1, folders[0].path()))?;
    println!("\n`wanhua path huanghua`: {:.1} ms", 1e3 * time);
    Ok(())
}
