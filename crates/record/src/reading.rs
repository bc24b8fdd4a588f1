//! Reading a record.

use std::sync::Arc;

use henka_game::{ArgKind, Game, Library, Reason, Source};
use henka_text::{clipped, first_word, words};

use crate::{Replay, VERSION, parse_setup};

/// The lines of a record that have been read, apart from its actions.
#[derive(Default)]
struct Comments {
    information: Vec<(String, String)>,
    /// The format, name and text of each source that the next command may use.
    sources: Vec<(String, String, String)>,
}

impl Comments {
    /// Takes in what follows a `#`, and says whether it opens the actions.
    fn read(&mut self, comment: &str) -> Result<bool, String> {
        if let Some(line) = comment.strip_prefix('|') {
            let (_, _, text) =
                self.sources.last_mut().ok_or("this line belongs to no `# source`")?;
            match line.strip_prefix('\u{a0}') {
                // Mail and web pages turn every space into a no-break one.
                Some(rest) => text.push_str(&rest.replace('\u{a0}', " ")),
                None => text.push_str(line.strip_prefix(' ').unwrap_or(line)),
            }
            text.push('\n');
            return Ok(false);
        }
        let (word, rest) = first_word(comment);
        match (word.to_lowercase().as_str(), rest) {
            ("actions", "") => return Ok(true),
            ("source", _) => match <[String; 2]>::try_from(words(rest).unwrap_or_default()) {
                Ok([format, name]) => self.sources.push((format, name, String::new())),
                Err(_) => return Err("write it as `# source FORMAT NAME`".to_owned()),
            },
            ("info", _) => match (first_word(rest), self.information.last_mut()) {
                ((key, line), Some((last, text))) if last == key => text.extend(["\n", line]),
                ((key, line), _) => self.information.push((key.to_owned(), line.to_owned())),
            },
            _ => {}
        }
        Ok(false)
    }

    fn take_sources(&mut self) -> Vec<Source> {
        let sources = self.sources.drain(..);
        let sources =
            sources.map(|(format, name, text)| Source { format, name, text: text.into() });
        sources.map(|source| henka_catalogue::from_record(&source)).collect()
    }
}

/// The version on a text's first line, if that is a record's.
pub(crate) fn version(text: &str) -> Option<String> {
    let first = text.trim_start_matches('\u{feff}').trim_start().lines().next()?.to_lowercase();
    match first.strip_prefix('#')?.split_whitespace().collect::<Vec<_>>()[..] {
        ["henka", "record", version, ..] => Some(version.to_owned()),
        _ => None,
    }
}

fn check_version(text: &str) -> Result<(), String> {
    let found = version(text).ok_or(format!(
        "line 1: this is not a Henka record, which begins `# henka record {VERSION}`"
    ))?;
    let major = found.split('.').next().and_then(|major| major.parse::<f64>().ok());
    match major {
        _ if found == VERSION.to_string() => Ok(()),
        Some(major) if major >= VERSION.into() => Err(format!(
            "this record is from a newer release of Henka: its version is {}, and this release \
             reads up to version {VERSION}",
            clipped(&found)
        )),
        _ => Err(format!("line 1: there is no record version `{}`", clipped(&found))),
    }
}

pub(crate) fn read(text: &str, library: Arc<dyn Library>) -> Result<Replay, String> {
    check_version(text)?;
    let lines = text.trim_start_matches('\u{feff}').split_inclusive('\n').zip(1..);
    let mut lines = lines.map(|(line, number)| (number, line.trim_start(), line.ends_with('\n')));
    let at = |number: usize| move |why: String| format!("line {number}: {why}");
    let mut comments = Comments::default();
    let mut new = None;
    loop {
        let Some((number, line, _)) = lines.next() else {
            return Err("the record is cut off before its `# actions` line".to_owned());
        };
        match (comment_in(line), first_word(line)) {
            (Some(comment), _) if comments.read(comment).map_err(at(number))? => break,
            (Some(_), _) | (_, ("", _)) => {}
            (_, (word, rest)) if word.eq_ignore_ascii_case("new") && new.is_none() => {
                new = Some((number, rest))
            }
            _ => {
                return Err(at(number)(format!("`{}` does not belong here", clipped(line.trim()))));
            }
        }
    }
    let (number, new) = new.ok_or("the record has no `new` line")?;
    let game = parse_setup(new).and_then(|it| Game::restart(library, it, &comments.take_sources()));
    let mut game = game.map_err(|refusal| at(number)(refusal.message))?;

    let mut warnings = Vec::new();
    for (number, line, is_whole) in lines.filter(|(_, line, _)| !line.is_empty()) {
        let read = match comment_in(line) {
            Some(comment) => comments.read(comment).map(drop),
            None if !is_whole && could_go_on(&game, line) => Err(String::new()),
            None => act(&mut game, line, &comments.take_sources(), is_whole),
        };
        match read {
            Err(why) if is_whole => return Err(at(number)(why)),
            Err(_) => warnings.push(at(number)(format!(
                "the record is cut off in `{}`, and is read up to its last whole action",
                clipped(line)
            ))),
            Ok(()) => {}
        }
    }
    if !comments.sources.is_empty() && warnings.is_empty() {
        warnings.push(
            "the record is cut off in a script, and is read up to its last whole action".into(),
        );
    }
    Ok(Replay { game, information: comments.information, warnings })
}

fn comment_in(line: &str) -> Option<&str> {
    line.strip_prefix('#').map(|comment| comment.trim_end_matches(['\n', '\r']))
}

/// A refused try belongs in a record if somebody is told of it.
fn act(game: &mut Game, line: &str, sources: &[Source], is_whole: bool) -> Result<(), String> {
    let before = game.journal().len();
    match game.replay(line, sources) {
        Err(refusal) if game.journal().len() == before => Err(match refusal.reason {
            Reason::ScriptError if is_whole => refusal.message,
            _ => format!("`{}` is refused: {refusal}", clipped(line.trim())),
        }),
        _ => Ok(()),
    }
}

/// Whether an unfinished line could be the start of a different action, as `D1` is of `D16`.
fn could_go_on(game: &Game, line: &str) -> bool {
    let (verb, args) = first_word(first_word(line).1);
    let Some(verb) = game.verbs().iter().find(|it| it.name.eq_ignore_ascii_case(verb)) else {
        return true;
    };
    let last = line.rsplit(' ').next().unwrap_or_default().to_uppercase();
    let extends = |name: &str| name.len() > last.len() && name.to_uppercase().starts_with(&last);
    match verb.args.last() {
        None => args.is_empty() && game.verbs().iter().any(|other| extends(&other.name)),
        Some(ArgKind::Point | ArgKind::Stone) => {
            !last.is_empty() && game.board().points().any(|point| extends(game.board().name(point)))
        }
        Some(ArgKind::Word(words)) if !words.is_empty() => words.iter().any(|word| extends(word)),
        Some(_) => true,
    }
}
