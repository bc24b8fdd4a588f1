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

/// The same for any line of a section. The head of a table of entries is left out.
fn line(line: &str) -> Option<String> {
    let is_head = line.is_empty() || line.starts_with("| write |") || line.starts_with("|---");
    entry(line).or_else(|| (!is_head).then(|| format!("{line}\n")))
}

/// The section of the reference that some words name, or else its entries that have them all; and
/// the recipes whose headings do.
pub fn look_up(pages: &[Page], words: &[String]) -> Option<String> {
    let has_all = |text: &str| {
        let text = text.to_lowercase();
        words.iter().all(|word| text.contains(&word.to_lowercase()))
    };
    let reference = sections(pages, "reference");
    let bare = |text: &str| text.to_lowercase().replace(' ', "").trim_end_matches('s').to_owned();
    let is_named =
        |section: &&String| section.lines().next().map(bare) == Some(bare(&words.concat()));
    let mut named: Vec<String> = match reference.iter().find(is_named) {
        Some(section) => section.lines().skip(1).filter_map(line).collect(),
        None => reference
            .iter()
            .flat_map(|it| it.lines())
            .filter_map(entry)
            .filter(|it| has_all(it))
            .collect(),
    };

    let cookbook = sections(pages, "cookbook");
    let recipes = cookbook.iter().flat_map(|section| section.split("\n### ").skip(1));
    let recipes = recipes.filter(|recipe| recipe.lines().next().is_some_and(has_all));
    named.extend(recipes.map(|recipe| format!("\n### {recipe}")));
    (!named.is_empty()).then(|| named.concat().trim().to_owned())
}
