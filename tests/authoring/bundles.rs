//! `henka pack` and `henka load`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::harness::{Folder, Run};

const PICTURE: &[u8] = include_bytes!("../../crates/picture/tests/halves.png");
const TOWN: &str = r#"fn define(rule) {
    rule.builds_on("jokergo");
    rule.prefer("deck", "ours");
    rule.option("map", "plan", "The picture").file("picture");
}"#;

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn at(folder: &Folder, club: &str, command: &str) -> Run {
    folder.run(&Vec::from_iter(command.split(' ').chain(["--variants", club])))
}

#[test]
fn a_variant_travels_with_its_tests_and_all_that_it_uses() {
    let folder = Folder::new();
    folder.write("town.rhai", TOWN);
    folder.write("town.scenario", "new town.rhai size=5\nblack draw\nexpect rules town inland\n");
    folder.write("here/ours.txt", "card: Inland\ntext: Keep in.\ndecree: inland");
    folder.write("here/inland.rhai", r#"fn permit(game) { game.forbid(game.board.edge, "no"); }"#);
    folder.write("here/plan.png", PICTURE);
    folder.write("here/unused.rhai", "");
    assert_eq!(at(&folder, "here", "pack town.rhai").status, 0);

    let listed = at(&folder, "there", "load town.zip --list").out;
    let files =
        ["decks/ours.txt", "inland.rhai", "pictures/plan.png", "town.rhai", "town.scenario"];
    assert_eq!(Vec::from_iter(listed.lines().map(|it| it.trim_start_matches("new").trim())), files);
    assert!(!folder.path("there").exists());
    assert_eq!(at(&folder, "there", "load town.zip").status, 0);
    assert_eq!(std::fs::read(folder.path("there/pictures/plan.png")).unwrap(), PICTURE);
    let tested = at(&folder, "there", "test there");
    assert!(tested.out.contains("1 scenario"), "{tested:?}");
}

#[test]
fn loading_replaces_nothing_unasked() {
    let folder = Folder::new();
    folder.write("a.zip", zipped(&[("fresh.rhai", b"//! Fresh"), ("ours.rhai", b"//! Theirs")]));
    folder.write("atom.zip", zipped(&[("atom.rhai", b"//! Not the built-in one")]));
    folder.write("club/tuesday/Ours.rhai", "//! Ours");
    for file in ["a.zip", "atom.zip"] {
        let run = at(&folder, "club", &format!("load {file}"));
        assert!(
            run.status == 1 && run.out.contains("differs") && run.err.contains("--force"),
            "{run:?}"
        );
    }
    assert_eq!(folder.path("club").read_dir().unwrap().count(), 1);
    assert_eq!(at(&folder, "club", "load a.zip --force").status, 0);
    assert_eq!(folder.read("club/tuesday/Ours.rhai"), "//! Theirs");
}

#[test]
fn a_wrong_bundle_is_refused_whole() {
    let (folder, good) = (Folder::new(), ("good.rhai", &b""[..]));
    let padding = vec![b' '; henka_bundle::MAX_BYTES + 1];
    let cases = [
        (zipped(&[good, ("../out.rhai", b"")]), "leads out"),
        (zipped(&[good, ("decks\\..\\..\\out.rhai", b"")]), "leads out"),
        (zipped(&[good, ("a+b.rhai", b"")]), "letters, digits"),
        (zipped(&[good, ("more/good.rhai", b"")]), "has that name"),
        (zipped(&[good, ("pictures/map.png", b"<svg onload='alert(1)'/>")]), "not a PNG or JPEG"),
        (zipped(&[good, ("long.rhai", &padding[..300_000])]), "at most 262144 bytes"),
        (zipped(&[good, ("notes.txt", &padding)]), "bytes in all"),
        (zipped(&[("notes.txt", b"Bring biscuits")]), "no script"),
        (zipped(&[good])[..40].to_vec(), "damaged"),
    ];
    for (bytes, words) in cases {
        folder.write("a.zip", bytes);
        let run = at(&folder, "deep/club", "load a.zip");
        assert!(run.status == 1 && run.err.contains(words), "{run:?}");
        assert!(!folder.path("deep").exists());
    }
}

#[test]
fn the_first_bundle_that_was_released_loads_and_passes_its_tests() {
    let folder = Folder::new();
    folder.write("a.zip", include_bytes!("../frozen/bundle-1.zip"));
    assert_eq!(at(&folder, "club", "load a.zip").status, 0);
    assert!(at(&folder, "club", "test club").out.contains("1 scenario"));
}
