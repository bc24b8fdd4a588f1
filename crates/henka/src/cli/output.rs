//! Where results go: the terminal, a pipe or a new file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use henka_draw::Style;

/// Prints a result, with an error and not a panic if the reader has gone.
pub fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{}", text.to_string().trim_end_matches('\n'))?)
}

pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

/// Colour on a terminal, and plain text in a pipe or under NO_COLOR.
pub fn style() -> Style {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => Style::Plain,
        _ => Style::Coloured,
    }
}

/// Writes a file, over one that is there only if asked to.
pub fn write_file(path: &Path, contents: &[u8], overwrite: bool) -> Result<()> {
    let file = if overwrite { File::create(path) } else { File::create_new(path) };
    match file {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already; add --force to overwrite it", path.display())
        }
        file => file
            .and_then(|mut file| file.write_all(contents))
            .with_context(|| format!("cannot write {}", path.display())),
    }
}
