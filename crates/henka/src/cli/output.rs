//! Where results go: the terminal, a pipe or a new file.

use std::fmt::Display;
use std::fs::{self, File};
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
    mention(&format!("warning: {text}"));
}

/// Prints something that is no part of the result.
pub fn mention(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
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
    match if overwrite && path.is_file() { replace(path, contents) } else { create(path, contents) }
    {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && !overwrite => {
            bail!("{} exists already; add --force to overwrite it", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }
}

/// Makes a new file, and leaves none that is only half written.
fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(contents);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// The old file stays until the new one is whole, so that a full disk loses nothing.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    create(&draft, contents)?;
    let replaced = fs::set_permissions(&draft, permissions).and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}
