//! No result is lost, and no other file is harmed.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::common::Scratch;

const CROWD: &str = "crowd huanghua --lifelong --agents 2 --ticks 3";

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[expect(unsafe_code, reason = "a `kill` command would come too late")]
fn signal(child: &Child, signal: libc::c_int) {
    // SAFETY: the call takes two numbers, and touches no memory.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[test]
fn every_destination_is_checked_before_any_input_is_read() {
    let scratch = Scratch::new();
    let lines = [
        "path lost.txt -o gone/a.svg",
        "compare lost.txt -o gone/a.html",
        "convert lost.txt gone/a.txt",
        "maze --size 0x0 -o gone/a.txt",
        "puzzle solve lost.toml -o gone/a.dot",
        "puzzle show hanoi -o gone/a.toml",
        "race lost.txt -o gone/a.html",
        "crowd lost.txt lost.scen --agents 1 --plan gone/a",
        "crowd lost.txt lost.scen --agents 1 --plan a -o gone/a.html",
        "crowd lost.txt --lifelong --agents 1 --ticks 1 --arrivals gone/a",
    ];
    lines.iter().for_each(|line| scratch.run(line).assert_refused("there is no folder"));
    for folder in [".", "new/"] {
        scratch.run(&format!("{CROWD} --plan {folder}")).assert_refused("it is a folder");
    }
    assert_eq!(names(&scratch), [""; 0]);
}

#[test]
fn no_result_replaces_another_or_an_input() {
    let scratch = Scratch::new();
    symlink("same.html", scratch.path("link")).unwrap();
    for flags in ["--arrivals ./same.html", "--arrivals link", "-o same.html"] {
        scratch.run(&format!("{CROWD} --plan same.html {flags}")).assert_refused("two results");
    }
    assert_eq!(names(&scratch), ["link"]);
    assert_eq!(scratch.run(&format!("{CROWD} --plan /dev/null --arrivals /dev/null")).status, 0);

    let tiles = include_str!("../../../examples/levels/harbour.tsx");
    scratch.write("a.tmx", include_str!("../../../examples/levels/harbour.tmx"));
    scratch.write("harbour.tsx", tiles);
    let line = "crowd a.tmx --wall Water --lifelong --agents 1 --ticks 1 --plan harbour.tsx";
    scratch.run(line).assert_refused("harbour.tsx is an input");
    assert_eq!(scratch.read("harbour.tsx"), tiles.as_bytes());
    scratch.write("a.map", "..\n#.\n").write("a.scen", "version 1\n0 a.map 2 2 0 0 1 0 1\n");
    scratch.run("crowd a.map a.scen --agents 1 --plan a.scen").assert_refused("is an input");
}

#[test]
fn a_link_is_followed_and_a_mode_is_kept() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "S.G\n").write("far/old.txt", "old");
    fs::set_permissions(scratch.path("far/old.txt"), Permissions::from_mode(0o600)).unwrap();
    symlink("new.txt", scratch.path("far/next.txt")).unwrap();
    for (link, to, file) in [("a.txt", "old", "old"), ("b.txt", "next", "new")] {
        symlink(format!("far/{to}.txt"), scratch.path(link)).unwrap();
        assert_eq!(scratch.run(&format!("convert in.txt {link}")).status, 0);
        assert!(scratch.path(link).is_symlink());
        assert_eq!(scratch.read(&format!("far/{file}.txt")), b"S.G\n");
    }
    let mode = |name| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("far/old.txt"), mode("far/new.txt")), (0o600, mode("in.txt")));
    assert_eq!(fs::read_dir(scratch.path("far")).unwrap().count(), 3);
}

#[test]
fn a_fifo_and_a_standard_stream_are_written_as_they_are() {
    let scratch = Scratch::new();
    let fifo = scratch.write("in.txt", "S.G\n").path("fifo.txt");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let mut child = scratch.command("convert in.txt fifo.txt").spawn().unwrap();
    assert_eq!(scratch.read("fifo.txt"), b"S.G\n");
    assert!(child.wait().unwrap().success() && fifo.metadata().unwrap().file_type().is_fifo());

    let log = File::options().append(true).open(scratch.write("log", "before\n").path("log"));
    let mut command = scratch.command(&format!("{CROWD} --plan /dev/stdout"));
    assert!(command.stdout(log.unwrap()).status().unwrap().success());
    let log = String::from_utf8(scratch.read("log")).unwrap();
    assert!(log.starts_with("before\n0:(") && log.contains("goals a tick"), "{log}");
}

#[test]
fn a_closed_pipe_loses_no_file() {
    let lines = [
        "puzzle solve hanoi -o out.html",
        "puzzle solve hanoi --trace --all -o out.dot",
        "race --json -o out.html",
        "path huanghua -o out.svg",
        &format!("{CROWD} --plan /dev/stdout --arrivals out.csv"),
    ];
    for line in lines {
        let (open, closed) = (Scratch::new(), Scratch::new());
        assert_eq!(open.run(line).status, 0);
        assert!(closed.command(line).stdout(closed_pipe()).status().unwrap().success(), "{line}");
        let name = line.rsplit(' ').next().unwrap();
        assert!(closed.read(name) == open.read(name), "{line}");
    }
}

#[test]
fn a_closed_pipe_changes_no_status_and_ends_a_long_list() {
    let scratch = Scratch::new();
    // It has 2⁶⁰ best solutions.
    let forks: String = (0..60)
        .flat_map(|n| ["a", "b"].map(|side| format!("n{n},{side}{n}\n{side}{n},n{}\n", n + 1)))
        .collect();
    scratch.write("forks.csv", format!("directed\nstart,n0\ngoal,n60\nfrom,to\n{forks}"));
    scratch.write("shut.txt", "S#G\n");
    for (line, status) in [
        ("path shut.txt", 1),
        ("puzzle check six-animals lion", 1),
        ("puzzle solve hanoi --trace --steps 3", 1),
        ("puzzle solve forks.csv --all", 0),
    ] {
        let ended = scratch.command(line).stdout(closed_pipe()).output().unwrap();
        assert_eq!(ended.status.code(), Some(status), "{line}: {ended:?}");
    }
}

#[test]
fn a_closed_standard_error_changes_no_status() {
    let scratch = Scratch::new();
    for (line, status) in [("info lost.txt", 2), ("maze --size 5x5 -o a.txt", 0), ("--what", 2)] {
        let ended = scratch.command(line).stderr(closed_pipe()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}

#[test]
fn a_signal_during_a_write_leaves_the_old_file_and_no_other() {
    let scratch = Scratch::new();
    let is_writing = || {
        let mut entries = fs::read_dir(scratch.path("")).unwrap().flatten();
        entries.any(|it| it.file_name() != "a.map" && it.metadata().is_ok_and(|it| it.len() > 0))
    };
    // The write is short, so a run may get to its end before the signal does.
    let mut runs = (0..20).map(|_| {
        scratch.write("a.map", "old");
        let mut command = scratch.command("maze --kind empty --size 4000x4000 -o a.map");
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if is_writing() {
                signal(&child, libc::SIGTERM);
                break;
            }
        }
        let status = child.wait().unwrap();
        assert_eq!(names(&scratch), ["a.map"]);
        status.signal() == Some(libc::SIGTERM) && scratch.read("a.map") == b"old"
    });
    assert!(runs.any(|was_stopped| was_stopped));
}

#[test]
fn a_signal_that_was_ignored_stays_so() {
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_wanhua"), "stream", "huanghua"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut requests = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in [libc::SIGHUP, libc::SIGTERM] {
        writeln!(requests, r#"{{"op":"info"}}"#).unwrap();
        assert!(replies.next().unwrap().unwrap().contains("width"));
        signal(&child, number);
    }
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}
