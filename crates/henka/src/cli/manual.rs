//! `henka manual`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use henka_author::{Page, look_up, pages};
use henka_text::{clipped, counted, nearest};

use super::output::{say, write_file};

/// Prints the manual for writing variants, or looks a word up in it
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
        let named = pages.iter().find(|page| page.name == asked);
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
            (None, None) => say(look_up(&pages, &self.words).ok_or_else(|| missing("nothing on"))?),
        }
    }

    fn write(&self, folder: &Path, pages: &[Page]) -> Result<()> {
        let paths: Vec<PathBuf> = pages.iter().map(|page| folder.join(&page.file)).collect();
        if let Some(taken) = paths.iter().find(|path| !self.force && path.exists()) {
            bail!("{} exists already; add --force to overwrite it", taken.display());
        }
        for (page, path) in pages.iter().zip(&paths) {
            let parent = path.parent().unwrap_or(folder);
            std::fs::create_dir_all(parent)
                .with_context(|| format!("cannot make the folder {}", parent.display()))?;
            write_file(path, page.text.as_bytes(), self.force)?;
        }
        say(format!("Wrote {} in {}.", counted(pages.len(), "file"), folder.display()))
    }
}

fn contents(pages: &[Page]) -> String {
    let rows = pages.iter().filter_map(|it| Some((it.name.as_str(), it.about?)));
    let rows = rows.chain([("WORD", "the functions and recipes that have a word")]);
    rows.map(|(name, about)| format!("henka manual {name:12} {about}\n")).collect()
}
