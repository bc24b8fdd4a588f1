//! Looking a word up in the reference and the cookbook.

use super::Page;

/// The sections of a page, each from its heading on.
fn sections(pages: &[Page], name: &str) -> Vec<String> {
    let page = pages.iter().filter(|page| page.name == name);
    page.flat_map(|page| page.text.split("\n## ").skip(1)).map(str::to_owned).collect()
}

/// A row of one of the reference's tables as lines for a terminal.
fn entry(row: &str) -> Option<String> {
    let row = row.strip_prefix("| `")?.trim_end_matches(['|', ' ']);
    let cells: Vec<String> = row.split(" | ").map(|cell| cell.replace("\\|", "|")).collect();
    let (usage, rest) = cells.split_first()?;
    let (meaning, gives) = rest.split_last()?;
    let gives = gives.iter().filter(|it| !it.is_empty()).map(|it| format!("  ({it})"));
    Some(format!("{}{}\n    {meaning}\n", usage.trim_end_matches('`'), gives.collect::<String>()))
}

/// The entries of the reference that have all of some words, and the recipes whose headings do.
pub fn look_up(pages: &[Page], words: &[String]) -> Option<String> {
    let has_all = |text: &str| {
        let text = text.to_lowercase();
        words.iter().all(|word| text.contains(&word.to_lowercase()))
    };
    let reference = sections(pages, "reference");
    let entries = reference.iter().flat_map(|section| section.lines()).filter_map(entry);
    let (mut named, described): (Vec<_>, Vec<_>) = (entries.filter(|entry| has_all(entry)))
        .partition(|entry| entry.lines().next().is_some_and(has_all));
    named.extend(described);

    let cookbook = sections(pages, "cookbook");
    let recipes = cookbook.iter().flat_map(|section| section.split("\n### ").skip(1));
    let recipes = recipes.filter(|recipe| recipe.lines().next().is_some_and(has_all));
    named.extend(recipes.map(|recipe| format!("\n### {recipe}")));
    (!named.is_empty()).then(|| named.concat().trim().to_owned())
}
