//! Runs every `console` block of the README and the manual.
//!
//! Each page has a scratch folder that holds a copy of `examples/`. The lines under `$ wanhua …`
//! must match what it prints, standard output first. A line `…` stands for any lines, and `…`
//! within a line for any text. The lines under `$ cat FILE` become that file, or must match it if
//! a command wrote it. `$ wanhua … < FILE` feeds a file to the command.
//!
//! A picture in `docs/pictures` must match the one of its name that a page's commands write. With
//! `WANHUA_GENERATE` set, as `cargo xtask generate` does, it is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::Scratch;

/// A command of a page, and the lines under it.
struct Example<'a> {
    line: usize,
    command: &'a str,
    shown: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut in_console = false;
    for (text, line) in page.lines().zip(1..) {
        if let Some(language) = text.strip_prefix("```") {
            in_console = language.trim() == "console";
        } else if in_console {
            match text.strip_prefix("$ ") {
                Some(command) => examples.push(Example { line, command, shown: Vec::new() }),
                None => examples.last_mut().expect("a block starts with `$ `").shown.push(text),
            }
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == line };
    line.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|skip| rest.get(skip..)).any(|end| line_matches(tail, end))
    })
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        ([], _) => lines.is_empty(),
        (["…", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern.trim_end(), line.trim_end()) && lines_match(patterns, lines)
        }
        (_, []) => false,
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    // The example game's build folder may hold gigabytes.
    for path in entries(from).filter(|path| !path.ends_with("target")) {
        let target = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_folder(&path, &target);
        } else {
            fs::copy(&path, target).unwrap();
        }
    }
}

/// What the command prints.
fn perform(example: &Example, scratch: &Scratch) -> String {
    if let Some(file) = example.command.strip_prefix("cat ") {
        if !scratch.path(file).exists() {
            scratch.write(file, example.shown.join("\n") + "\n");
        }
        return String::from_utf8(scratch.read(file)).unwrap();
    }
    let Some(arguments) = example.command.strip_prefix("wanhua ") else {
        return "(only `wanhua` and `cat` are run; mark other commands `text`)".into();
    };
    let run = match arguments.rsplit_once(" < ") {
        Some((arguments, file)) => scratch.feed(arguments, scratch.read(file)),
        None => scratch.run(arguments),
    };
    run.stdout + &run.stderr
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = entries(&root).chain(entries(&root.join("docs")));
    let mut faults = Vec::new();
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let (text, scratch) = (fs::read_to_string(&page).unwrap(), Scratch::new());
        copy_folder(&root.join("examples"), &scratch.path("examples"));
        for example in examples(&text) {
            let printed = perform(&example, &scratch);
            if !lines_match(&example.shown, &printed.lines().collect::<Vec<_>>()) {
                let (name, Example { line, command, .. }) = (page.file_name().unwrap(), example);
                faults.push(format!("{}:{line}: `{command}` printed:\n{printed}", name.display()));
            }
        }
        for picture in entries(&root.join("docs/pictures")) {
            let name = picture.file_name().unwrap().to_str().unwrap();
            if text.contains(&format!("pictures/{name}")) && scratch.path(name).exists() {
                if std::env::var_os("WANHUA_GENERATE").is_some() {
                    fs::copy(scratch.path(name), &picture).unwrap();
                }
                if fs::read(&picture).unwrap() != scratch.read(name) {
                    faults.push(format!("{name} is stale; run `cargo xtask generate`"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_ellipsis_stands_for_text_or_lines_and_nothing_else_is_loose() {
    assert!(lines_match(&["a…d", "…", "z"], &["abcd", "x", "y", "z"]));
    assert!(lines_match(&["…", "a…"], &["a"]));
    assert!(!lines_match(&["a…d"], &["abcde"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
    assert!(!lines_match(&["…", "b"], &["a"]));
}
