//! Opening a game's file, whichever kind it is.

use std::path::Path;
use std::sync::Arc;

use henka_game::Library;
use henka_text::ReadError;

use crate::import::import;
use crate::{Replay, reading};

/// The largest record, in bytes. It has room for an SGF file at that format's own limit.
const MAX_BYTES: usize = 2 * henka_sgf::MAX_BYTES;

/// Why a file gave no game.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// It could not be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// Its text is not a game.
    #[error("{path}: {why}")]
    #[allow(missing_docs)]
    Damaged { path: String, why: String },
}

/// Replays a `.henka` record, or a game of another program's file, counted from 1. The contents
/// decide which it is, and the name's ending only what is said of a file that is neither.
pub fn open(path: &Path, game: usize, library: Arc<dyn Library>) -> Result<Replay, RecordError> {
    open_as(path, game, None, library)
}

/// Like [`open`], by the rules of `variant`, which is what follows `new`, whatever the file says.
pub fn open_as(
    path: &Path,
    game: usize,
    variant: Option<&str>,
    library: Arc<dyn Library>,
) -> Result<Replay, RecordError> {
    let has_ending = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let limit = if has_ending("sgf") { henka_sgf::MAX_BYTES } else { MAX_BYTES };
    let bytes = henka_text::read_file(path, limit)?;
    let text = henka_text::decode(&bytes);
    let is_record = reading::version(&text).is_some()
        || has_ending("henka") && !text.trim_start().starts_with('(');
    let replay = match is_record {
        true if game != 1 => Err(format!("a record holds one game, so there is no game {game}")),
        true if variant.is_some() => Err("a record holds its own rules, so name no variant".into()),
        true => Replay::of_record(&text, library),
        false => import(&henka_sgf::decode(&bytes), game, variant, library),
    };
    replay.map_err(|why| RecordError::Damaged { path: path.display().to_string(), why })
}
