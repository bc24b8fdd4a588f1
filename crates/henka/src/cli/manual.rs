//! `henka manual`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use henka_author::{Page, look_up, pages};
use henka_text::{clipped, nearest};

use super::output::{say, write_file};

/// Prints a page of the manual, or looks a word up in the script reference and the cookbook
#[derive(Args)]
pub struct Manual {
    /// A page, or words to look up; with neither, the pages are listed
    #[arg(value_name = "PAGE|WORD")]
    words: Vec<String>,
    /// Writes that page as a file in this folder, or else every page
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// Overwrites files that exist
    #[arg(long, requires = "to")]
    force: bool,
}

impl Manual {
    pub fn run(self) -> Result<()> {
        let (pages, asked) = (pages()?, self.words.join(" ").to_lowercase());
        let named = pages.iter().find(|page| page.name == asked.trim_end_matches(".md"));
        let missing = |what: &str| {
            let near = nearest(&asked, pages.iter().map(|page| &page.name));
            let advice = near.map(|name| format!("did you mean `{name}`?"));
            let advice = advice.unwrap_or("`henka manual` lists the pages".to_owned());
            anyhow!("the manual has {what} `{}`; {advice}", clipped(&asked))
        };
        match (&self.to, named) {
            (Some(folder), Some(page)) => self.write(folder, std::slice::from_ref(page)),
            (Some(folder), None) if asked.is_empty() => self.write(folder, &pages),
            (Some(_), None) => Err(missing("no page")),
            (None, Some(page)) => say(&page.text),
            (None, None) if asked.is_empty() => say(contents(&pages)),
            (None, None) => say(look_up(&pages, &asked).ok_or_else(|| missing("nothing on"))?),
        }
    }

    fn write(&self, folder: &Path, pages: &[Page]) -> Result<()> {
        let files = pages.iter().map(Page::file).map(|(name, text)| (folder.join(name), text));
        let is_stale = |(path, text): &(PathBuf, String)| {
            !std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
        };
        let files: Vec<_> = files.filter(is_stale).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| !self.force && path.exists()) {
            bail!("{} exists already; add --force to overwrite it", taken.display());
        }
        for (path, text) in &files {
            let parent = path.parent().unwrap_or(folder);
            std::fs::create_dir_all(parent)
                .with_context(|| format!("cannot make the folder {}", parent.display()))?;
            write_file(path, text.as_bytes(), self.force)?;
            say(format!("Wrote {}", path.display()))?;
        }
        if files.is_empty() { say("Nothing has changed.") } else { Ok(()) }
    }
}

/// A line for each page but the catalogue's families, which its index leads to.
fn contents(pages: &[Page]) -> String {
    let main = pages.iter().filter(|page| !page.name.contains('/'));
    let rows = main.map(|page| (page.name.as_str(), page.about()));
    let rows =
        [("WORD …", "the functions and recipes that have some words")].into_iter().chain(rows);
    rows.map(|(name, about)| format!("henka manual {name:13} {about}\n")).collect()
}
