//! Pictures into files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use henka_picture::{Document, Format, Paper};

use super::output::{warn, write_file};

/// A file to print, and its paper.
#[derive(Args)]
pub struct Printing {
    /// Writes it to a file for printing: .pdf, .svg or .png
    #[arg(long, value_name = "FILE")]
    pub to: Option<PathBuf>,
    /// The size of the pages: a4 or letter
    #[arg(long, default_value = "a4", requires = "to")]
    pub paper: Paper,
    /// Overwrites that file if it exists
    #[arg(long, requires = "to")]
    pub force: bool,
}

pub fn write_picture(picture: &Document, path: &Path, overwrite: bool) -> Result<()> {
    write_file(path, &picture.to(Format::of_file(path)?)?, overwrite)?;
    let missing: String = picture.missing_letters().into_iter().collect();
    if !missing.is_empty() {
        let letters = henka_text::clipped(&missing);
        warn(&format!(
            "no font on this machine has the letters `{letters}`; install one that does"
        ));
    }
    Ok(())
}
