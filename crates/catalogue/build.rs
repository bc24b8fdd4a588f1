//! Finds the folders that the crate embeds, and rebuilds it when a file in them changes.
//!
//! They are linked into the crate so that `cargo package` copies them. A checkout on Windows may
//! have no links, and then they are found at the top of the workspace.

use std::path::PathBuf;

fn main() {
    let own = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let root = if own.join("variants").is_dir() { own } else { own.join("../..") };
    println!("cargo::rustc-env=HENKA_EMBEDDED={}", root.display());
    for folder in ["variants", "scripts"] {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
    }
}
