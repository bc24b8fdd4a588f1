//! `henka manual`, and the pages that are generated.

use std::path::{Path, PathBuf};

use crate::harness::{Folder, Run};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

fn manual(words: &str) -> String {
    let run = Folder::new().run(&Vec::from_iter(["manual"].into_iter().chain(words.split(' '))));
    assert_eq!(run.status, 0, "{run:?}");
    run.out
}

#[test]
fn the_generated_pages_are_up_to_date() {
    let advice = "is stale; run `cargo run -- manual --to docs --force`";
    let files = Vec::from_iter(henka_author::pages().unwrap().iter().map(henka_author::Page::file));
    for (name, text) in &files {
        let kept = std::fs::read_to_string(docs().join(name)).unwrap_or_default();
        assert!(kept == *text, "docs/{name} {advice}");
    }
    let families = files.iter().filter(|(name, _)| name.starts_with("catalogue/")).count();
    let kept = docs().join("catalogue").read_dir().unwrap().count();
    assert_eq!(kept, families, "docs/catalogue has a page of a family that is no more");
}

#[test]
fn every_hook_and_function_has_a_meaning_and_every_rule_a_page() {
    let reference = manual("reference");
    let rows = Vec::from_iter(reference.lines().filter(|line| line.starts_with("| `")));
    assert!(rows.len() > 200);
    assert_eq!(rows.iter().find(|row| row.ends_with("|  |")), None);
    let pages = henka_author::pages().unwrap();
    for listing in henka_catalogue::Catalogue::new().list() {
        let section = format!("\n## {}\n\n**{}.**", listing.about.name, listing.about.title);
        assert!(pages.iter().any(|page| page.text.contains(&section)), "{section}");
    }
}

#[test]
fn a_link_in_the_manual_leads_to_a_page_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.replace(|it: char| !it.is_alphanumeric() && !" -".contains(it), "");
        kept.trim().replace(' ', "-").to_lowercase()
    };
    let files = docs().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([docs().join("../README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| link.contains(".md") && !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = std::fs::read_to_string(page.with_file_name(file)).expect(link);
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            let is_there = wanted.is_empty() || headings.any(|it| anchor(it) == wanted);
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

#[test]
fn a_word_finds_a_section_its_functions_and_its_recipes() {
    assert!(manual("hooks").contains("fn veto(game)"));
    assert!(manual("Liberties").starts_with("points.liberties"));
    assert!(manual("game.ask_sealed").starts_with("game.ask_sealed(whom, phase)"));
    assert!(manual("flipping stones").contains("game.recolour(caught"));
    assert!(manual("how do I forbid passing?").contains("fn stuck(game, seat)"));
    let Run { status, err, .. } = Folder::new().run(&["manual", "tutoriel"]);
    assert!(status == 1 && err.contains("did you mean `tutorial`?"), "{err}");
}

#[test]
fn the_manual_is_written_out_but_over_nobodys_changes() {
    let folder = Folder::new();
    folder.write("out/cookbook.md", "My notes");
    let refused = folder.run(&["manual", "--to", "out"]);
    assert!(refused.status == 1 && refused.err.contains("cookbook.md exists"), "{refused:?}");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
    assert_eq!(folder.run(&["manual", "--to", "out", "--force"]).status, 0);
    assert!(folder.read("out/cookbook.md").starts_with("# Cookbook"));
    assert!(folder.read("out/henka.d.rhai").contains("fn get played(game: Game) -> Points;"));
}
