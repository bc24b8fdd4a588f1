//! Making or reading a game, and finding the place for its record.

use std::path::Path;
use std::sync::Arc;

use henka_check::mistakes;
use henka_game::{Library, Refusal};
use henka_record::Replay;

use crate::autosave::{Autosave, Stamp};
use crate::{PlayError, Saving, Start};

const LONGEST_STEM: usize = 50;

pub fn open(
    library: &Arc<dyn Library>,
    start: &Start,
    saving: &Saving,
) -> Result<(Replay, Autosave), PlayError> {
    let (path, number, until) = match start {
        Start::File { path, game, until } => (path, *game, *until),
        Start::New(setup) => {
            let game = henka_check::start(library, setup)?;
            let replay = Replay { warnings: mistakes(&game), game, information: Vec::new() };
            return Ok((replay, autosave(stem(&setup.variant), saving)?));
        }
    };
    let stamp = Stamp::of(path);
    let mut replay = henka_record::open(path, number, library.clone())?;
    let entries = replay.game.journal().len();
    if let Some(until) = until {
        let refusal = |why| Refusal::bad_input(format!("{}: {why}", path.display()));
        replay.rewind_to_move(until).map_err(refusal)?;
    }
    let is_whole = replay.warnings.is_empty();
    replay.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", path.display()));

    let stem = stem(&path.to_string_lossy());
    let stays = match saving {
        Saving::Usual => true,
        Saving::To(other) | Saving::Over(other) => is_same_file(path, other),
        Saving::Nowhere => false,
    };
    // Going on from an earlier move must not cost the later ones.
    let goes_on = stays && replay.game.journal().len() == entries;
    let bytes = (goes_on && path.is_file()).then(|| std::fs::read(path).ok()).flatten();
    let Some(bytes) = bytes.filter(|bytes| is_record(bytes)) else {
        return Ok((replay, autosave(stem, saving)?));
    };
    let can_grow = is_whole && bytes.ends_with(b"\n") && is_utf8(&bytes);
    let autosave = match Autosave::resuming(stem.clone(), path, stamp, can_grow.then_some(entries))
    {
        Err(error @ PlayError::Unwritable(..)) => {
            replay.warnings.push(format!("{error}; the game goes on in a new file"));
            Autosave::fresh(stem)
        }
        autosave => autosave?,
    };
    Ok((replay, autosave))
}

fn autosave(stem: String, saving: &Saving) -> Result<Autosave, PlayError> {
    match saving {
        Saving::Usual => Ok(Autosave::fresh(stem)),
        Saving::Over(path) if path.exists() => {
            Autosave::resuming(stem, path, Stamp::of(path), None)
        }
        Saving::To(path) | Saving::Over(path) => Autosave::at(stem, path),
        Saving::Nowhere => Ok(Autosave::idle(stem)),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn is_record(bytes: &[u8]) -> bool {
    let text = henka_text::decode(bytes).to_lowercase();
    let heading = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('#');
    heading.is_some_and(|it| it.split_whitespace().take(2).eq(["henka", "record"]))
}

fn is_utf8(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && str::from_utf8(bytes).is_ok()
}

/// The start of a fresh file's name, made of nothing that a shell or a file system minds.
fn stem(source: &str) -> String {
    let names = source.split('+').filter_map(|part| Path::new(part).file_stem());
    let name = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("+");
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '+' { letter } else { '-' };
    let name: String = name.chars().map(safe).take(LONGEST_STEM).collect();
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("game").to_owned()
}
