//! The formats of input files: how each is read from disk, and the data that a script gets.

use std::path::Path;

use henka_game::{About, Refusal, Source, Value};
use henka_scene::Image;
use henka_text::{counted, unknown};

use crate::{deck, referee_lines};

const SGF: &str = "sgf";
const GRAPH: &str = "graph";
/// The format of decks and dice.
pub const DECK: &str = "deck";
/// The format of the scripts that play a caller.
pub const PROGRAMME: &str = "programme";
/// Every format, that of rules first.
pub const FORMATS: [&str; 6] = [Source::RULE, DECK, PROGRAMME, Source::PICTURE, GRAPH, SGF];

/// The largest script or deck, and the largest other input file but for SGF, in bytes.
const MAX_SCRIPT: usize = 256 << 10;
const MAX_FILE: usize = 4 << 20;

/// How the names of a format's files end, the usual way first.
pub fn endings(format: &str) -> &'static [&'static str] {
    match format {
        Source::RULE | PROGRAMME => &["rhai"],
        DECK => &["txt"],
        GRAPH => &["dot", "gv", "graphml", "g6", "s6", "adjlist", "edgelist"],
        SGF => &["sgf", "gib", "ngf", "ugf", "ugi"],
        Source::PICTURE => &["png", "jpg", "jpeg"],
        _ => &[],
    }
}

/// What kind of file this is. Where the ending leaves that open, its folder or its text tells: a
/// programme's hooks take a `caller`, and a deck has a card.
pub fn format_of(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let has_ending = |format| endings(format).iter().any(|it| name.ends_with(&format!(".{it}")));
    let is = |format: &str, is_sign: fn(&str) -> bool| {
        let has_sign = |text: String| {
            text.lines().any(|line| is_sign(&line.replace(char::is_whitespace, "").to_lowercase()))
        };
        path.parent().is_some_and(|folder| folder.ends_with(format!("{format}s")))
            || path.is_file() && read(format, &path.to_string_lossy()).is_ok_and(has_sign)
    };
    match [Source::RULE, DECK, GRAPH, SGF, Source::PICTURE]
        .into_iter()
        .find(|format| has_ending(format))?
    {
        _ if name.ends_with(".d.rhai") => None,
        Source::RULE if is(PROGRAMME, |it| it.starts_with("fn") && it.contains("(caller")) => {
            Some(PROGRAMME)
        }
        DECK if !is(DECK, |it| it.starts_with("card:") || it.starts_with("face:")) => None,
        format => Some(format),
    }
}

/// How a file presents itself in a list.
pub(crate) fn about(format: &str, name: &str, text: &str) -> About {
    let mut about = About { name: name.to_owned(), ..henka_script::about(name, text) };
    if let (DECK, Ok(cards)) = (format, deck::read_deck(text)) {
        about.summary = counted(cards.iter().map(|card| card.count).sum(), "card") + ".";
    }
    about
}

/// The largest file of a format, if there is such a format.
pub fn most_bytes(format: &str) -> Option<usize> {
    match format {
        Source::RULE | DECK | PROGRAMME => Some(MAX_SCRIPT),
        SGF => Some(henka_sgf::MAX_BYTES),
        GRAPH => Some(MAX_FILE),
        Source::PICTURE => Some(Image::MAX_BYTES),
        _ => None,
    }
}

pub(crate) fn read(format: &str, name: &str) -> Result<String, Refusal> {
    let limit = most_bytes(format).ok_or_else(|| Refusal::bad_input(no_such(format)))?;
    // A name is one line of a record.
    if name.contains(char::is_control) {
        return Err(Refusal::bad_input("a file's name cannot hold a line break or a control code"));
    }
    let bytes = henka_text::read_file(Path::new(name), limit).map_err(Refusal::bad_input)?;
    decode(format, &bytes).map_err(|why| Refusal::bad_input(format!("{name}: {why}")))
}

/// The text that stands for a file of a format, as it was saved. For a picture that is Base64.
pub fn decode(format: &str, bytes: &[u8]) -> Result<String, String> {
    let text = match format {
        SGF => henka_sgf::decode(bytes),
        Source::PICTURE => Image::from_file(bytes).map_err(|why| why.to_string())?.to_text(),
        _ => henka_text::decode(bytes),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn parse(source: &Source) -> Result<Value, String> {
    match source.format.as_str() {
        SGF => sgf(&source.text),
        GRAPH => graph(source),
        DECK => {
            deck::read_deck(&source.text).map(|it| deck::data(&it)).map_err(|it| it.to_string())
        }
        Source::PICTURE => {
            let [width, height] =
                Image::from_text(&source.text).map_err(|it| it.to_string())?.size();
            Ok(map([("width", width.into()), ("height", height.into())]))
        }
        // A rule learns only its name. Whoever hosts the game checks it and runs it.
        PROGRAMME => Ok(source.name.as_str().into()),
        other => Err(no_such(other)),
    }
}

/// A file as a record must hold it, for it to mean the same in every release.
pub fn to_record(source: &Source) -> Source {
    labelled(source, henka_graph::label_to_record)
}

/// A file out of a record, as it must be read today to mean what it did.
pub fn from_record(source: &Source) -> Source {
    labelled(source, henka_graph::label_to_replay)
}

fn labelled(source: &Source, label: fn(&str, &str) -> Option<&'static str>) -> Source {
    match (source.format == GRAPH).then(|| label(&source.name, &source.text)).flatten() {
        Some(label) => {
            Source { text: format!("{label}\n{}", source.text).into(), ..source.clone() }
        }
        None => source.clone(),
    }
}

fn no_such(format: &str) -> String {
    unknown("format of file", format, [SGF, GRAPH, DECK, PROGRAMME, Source::PICTURE])
}

pub(crate) fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn sgf(text: &str) -> Result<Value, String> {
    let game = henka_sgf::read(text, 1).map_err(|error| error.to_string())?;
    let moves = game.steps.iter().filter(|step| matches!(step, henka_sgf::Step::Move { .. }));
    let steps = game.steps.iter().flat_map(referee_lines).map(Value::Text);
    let markers = game.markers.iter().map(|marker| Value::Text(marker.to_string()));
    Ok(map([
        ("size", Value::Text(format!("{}x{}", game.width, game.height))),
        ("komi", game.komi.map_or(Value::Nothing, Value::Number)),
        ("rules", game.rules.map_or(Value::Nothing, Value::from)),
        ("markers", Value::List(markers.collect())),
        ("handicap", game.handicap.into()),
        ("moves", moves.count().into()),
        ("steps", Value::List(steps.collect())),
    ]))
}

fn graph(Source { name, text, .. }: &Source) -> Result<Value, String> {
    let graph = henka_graph::read_named(name, text).map_err(|error| error.to_string())?;
    let points = graph.points.into_iter().map(|(name, place)| {
        let place =
            place.into_iter().flat_map(|at| [at.x, at.y]).map(|it| Value::Number(it.into()));
        Value::List(std::iter::once(Value::Text(name)).chain(place).collect())
    });
    let edges = graph.edges.into_iter().map(|(a, b)| Value::List(vec![a.into(), b.into()]));
    Ok(map([("points", Value::List(points.collect())), ("edges", Value::List(edges.collect()))]))
}
