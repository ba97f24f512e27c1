//! What every build needs: cargo, other programs, and copies of files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// The cargo profile of the native packages: `WANHUA_PROFILE`, or else `release`.
pub fn profile() -> String {
    env::var("WANHUA_PROFILE").unwrap_or("release".into())
}

/// Runs a program to its end, and gives what it printed.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}; is it installed?"))?;
    ensure!(
        output.status.success(),
        "{program} failed\n{}",
        String::from_utf8_lossy(&output.stdout)
    );
    Ok(output.stdout)
}

/// Runs a `cargo build`, and lists the files that it made. Only cargo knows where they go.
pub fn built_files(build: &mut Command) -> Result<Vec<PathBuf>> {
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = build.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "the build failed");
    let mut files = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let message = message?;
        let names = message["filenames"].as_array().into_iter().flatten();
        files.extend(names.filter_map(Value::as_str).map(PathBuf::from));
    }
    Ok(files)
}

/// Whether a folder holds nothing, or is not there.
pub fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none())
}

pub fn copy_licences(root: &Path, folder: &Path) -> Result<()> {
    ["LICENSE-APACHE", "LICENSE-MIT"]
        .iter()
        .try_for_each(|name| copy(&root.join(name), &folder.join(name)))
}

/// Copies a file, or all that a folder holds.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let failure = || format!("cannot write {}", to.display());
    if !from.is_dir() {
        return fs::copy(from, to).map(drop).with_context(failure);
    }
    fs::create_dir_all(to).with_context(failure)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
