//! Looking words up in the reference and the cookbook.

use super::Page;

/// The most recipes that are printed whole. Of more, only the headings are.
const MOST_RECIPES: usize = 4;

/// The words of a question that say nothing of its subject.
const IDLE: [&str; 9] = ["", "how", "do", "can", "i", "a", "an", "the", "my"];

/// The sections of a page, each from the words of its heading on.
fn sections<'a>(pages: &'a [Page], name: &str) -> Vec<&'a str> {
    let page = pages.iter().filter(|page| page.name == name);
    page.flat_map(|page| page.text.split("\n## ").skip(1)).collect()
}

fn heading(section: &str) -> &str {
    section.lines().next().unwrap_or_default()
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

/// A word as it is compared: in lower case, with no ending and no letter doubled.
fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let mut stems =
        ["ing", "es", "ed", "s", "e"].into_iter().filter_map(|it| word.strip_suffix(it));
    let mut letters = Vec::from_iter(stems.find(|stem| stem.len() > 2).unwrap_or(&word).chars());
    letters.dedup();
    letters.into_iter().collect()
}

fn stems(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !IDLE.contains(&word.to_lowercase().as_str())).map(stem).collect()
}

/// Whether each wanted stem begins a word of the text.
fn has_all(text: &str, wanted: &[String]) -> bool {
    let stems = stems(text);
    wanted.iter().all(|wanted| stems.iter().any(|stem| stem.starts_with(wanted)))
}

/// The section that the words name, or else the entries that have them all, by name first.
fn entries(pages: &[Page], wanted: &[String]) -> String {
    let reference = sections(pages, "reference");
    let is_named = |section: &&&str| stems(heading(section)) == wanted;
    if let Some(section) = reference.iter().find(is_named) {
        return section.lines().skip(1).filter_map(line).collect();
    }
    let entries = reference.iter().flat_map(|section| section.lines()).filter_map(entry);
    let mut found: Vec<String> = entries.filter(|entry| has_all(entry, wanted)).collect();
    found.sort_by_key(|entry| !has_all(heading(entry), wanted));
    found.concat()
}

/// The recipes whose headings have all the words, or else whose texts do.
fn recipes(pages: &[Page], wanted: &[String]) -> String {
    let cookbook = sections(pages, "cookbook");
    let all = cookbook.iter().flat_map(|section| section.split("\n### ").skip(1));
    let mut found: Vec<&str> = all.filter(|recipe| has_all(recipe, wanted)).collect();
    if found.iter().any(|recipe| has_all(heading(recipe), wanted)) {
        found.retain(|recipe| has_all(heading(recipe), wanted));
    }
    if found.len() <= MOST_RECIPES {
        return found.iter().map(|recipe| format!("\n### {recipe}")).collect();
    }
    let headings: String = found.iter().map(|recipe| format!("  {}\n", heading(recipe))).collect();
    format!("\nRecipes, which `henka manual` prints if you give words of one:\n{headings}")
}

/// What the reference and the cookbook have on some words.
pub fn look_up(pages: &[Page], words: &str) -> Option<String> {
    let wanted = stems(words);
    let found = entries(pages, &wanted) + recipes(pages, &wanted).as_str();
    (!wanted.is_empty() && !found.is_empty()).then(|| found.trim().to_owned())
}
