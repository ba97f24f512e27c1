//! The web site: the manual, a reference for each interface, and the studio.

mod book;
mod references;
mod stream;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::{is_empty, run};
use crate::web;

pub fn build(root: &Path, folder: PathBuf) -> Result<PathBuf> {
    ensure!(
        is_empty(&folder),
        "{} holds files, which would be deleted; name a new folder",
        folder.display()
    );
    let (site, scratch) = (path::absolute(&folder)?, root.join("target/site"));
    if scratch.exists() {
        fs::remove_dir_all(&scratch)?;
    }
    // The book comes first, since mdBook empties its folder.
    book::build(root, &scratch.join("book"), &site)?;
    references::build(root, &scratch, &site.join("reference"))?;
    web::studio(root, site.join("studio"))?;
    run(Command::new("lychee")
        .arg("--config")
        .arg(root.join("xtask/site/lychee.toml"))
        .arg("--root-dir")
        .args([&site, &site]))?;
    Ok(folder)
}
