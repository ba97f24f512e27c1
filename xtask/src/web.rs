//! The WebAssembly modules of the npm package and of the static studio.
//!
//! wasm-bindgen runs as a library, so that its version is always that of `Cargo.lock`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{built_files, cargo, copy, copy_licences, is_empty};

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGE: [&str; 2] = ["wanhua-wasm", "wanhua-wasm-readers"];
const STUDIO: &str = "wanhua-studio-wasm";

pub fn package(root: &Path) -> Result<PathBuf> {
    let folder = root.join("bindings").join("javascript").join("built");
    let modules = compile(root)?;
    for name in PACKAGE {
        bindgen(&modules, name)?.typescript(true).generate(&folder)?;
    }
    copy_licences(root, &folder).map(|()| folder)
}

pub fn studio(root: &Path, folder: PathBuf) -> Result<PathBuf> {
    ensure!(
        is_empty(&folder) || folder.join("studio.css").exists(),
        "{} holds other files, which might be overwritten; name a new folder",
        folder.display()
    );
    let modules = compile(root)?;
    // The second replaces the page's transport.
    for source in ["web", "static"] {
        copy(&root.join("crates").join("wanhua-studio").join(source), &folder)?;
    }
    bindgen(&modules, STUDIO)?.generate(folder.join("engine"))?;
    copy_licences(root, &folder).map(|()| folder)
}

/// Compiles every module, and returns their folder. Together they share one build of each library.
fn compile(root: &Path) -> Result<PathBuf> {
    let mut build = cargo(root);
    build.args(["build", "--profile", "wasm", "--target", TARGET]);
    build.args(PACKAGE.iter().chain([&STUDIO]).flat_map(|name| ["--package", name]));
    let files = built_files(&mut build)
        .with_context(|| format!("if `core` is missing, run `rustup target add {TARGET}`"))?;
    let module = files.iter().find(|file| file.extension().is_some_and(|end| end == "wasm"));
    Ok(module.context("cargo made no module")?.with_file_name(""))
}

fn bindgen(modules: &Path, name: &str) -> Result<Bindgen> {
    let module = modules.join(name.replace('-', "_")).with_extension("wasm");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(true);
    // A profiler needs the functions' names, and a download does not.
    bindgen
        .remove_name_section(env::var_os("WANHUA_NAMES").is_none())
        .remove_producers_section(true);
    Ok(bindgen)
}
