//! Lists the manual's pages for the crate to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |name| env::var_os(name).map(PathBuf::from).unwrap_or_default();
    // A package has its own copy. A checkout has a link, which Windows may make a plain file.
    let own = folder("CARGO_MANIFEST_DIR").join("docs");
    let docs = if own.is_dir() { own } else { own.with_file_name("../../docs") };
    println!("cargo::rerun-if-changed={}", docs.display());

    let mut files =
        fs::read_dir(docs)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|ending| ending == "md"));
    files.sort();
    let entry = |file: &Path| {
        format!("({:?}, include_str!({file:?})),\n", file.file_stem().unwrap_or_default())
    };
    let entries: String = files.iter().map(|file| entry(file)).collect();
    fs::write(folder("OUT_DIR").join("pages.rs"), format!("&[\n{entries}]"))
}
