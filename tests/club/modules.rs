//! The shape of the server's source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn source_under(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// The first word of each path that follows `crate::`, alone or in braces.
fn modules_named(source: &str) -> BTreeSet<String> {
    let first_word = |path: &str| {
        path.trim_start().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect()
    };
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

#[test]
fn the_server_s_modules_import_each_other_in_no_circle() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../club/src");
    let module = |path: &Path| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut imports = modules_named(&source_under(path));
        imports.remove(&name);
        (name, imports)
    };
    let mut left: BTreeMap<_, _> =
        std::fs::read_dir(folder).unwrap().map(|entry| module(&entry.unwrap().path())).collect();
    assert!(left["routes"].contains("club"));
    while let Some((name, _)) =
        left.iter().find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it)))
    {
        left.remove(&name.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {left:?}");
}
