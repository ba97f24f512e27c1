//! Embeds the page again whenever a file of it changes.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
