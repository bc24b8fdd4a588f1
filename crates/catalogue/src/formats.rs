//! The formats of input files: how each is read from disk, and the data that a script gets.

use std::path::Path;

use henka_game::{Refusal, Source, Value};
use henka_text::unknown;

use crate::{deck, referee_lines};

const SGF: &str = "sgf";
const GRAPH: &str = "graph";
const DECK: &str = "deck";
const PROGRAMME: &str = "programme";

/// The largest script or deck, and the largest other input file but for SGF, in bytes.
const MAX_SCRIPT: usize = 256 << 10;
const MAX_FILE: usize = 4 << 20;

pub(crate) fn read(format: &str, name: &str) -> Result<String, Refusal> {
    let (limit, decode): (usize, fn(&[u8]) -> String) = match format {
        Source::RULE | DECK | PROGRAMME => (MAX_SCRIPT, henka_text::decode),
        SGF => (henka_sgf::MAX_BYTES, henka_sgf::decode),
        GRAPH => (MAX_FILE, henka_text::decode),
        _ => return Err(Refusal::bad_input(no_such(format))),
    };
    // A name is one line of a record.
    if name.contains(char::is_control) {
        return Err(Refusal::bad_input("a file's name cannot hold a line break or a control code"));
    }
    let text = decode(&henka_text::read_file(Path::new(name), limit).map_err(Refusal::bad_input)?);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn parse(source: &Source) -> Result<Value, String> {
    match source.format.as_str() {
        SGF => sgf(&source.text),
        GRAPH => graph(&source.text),
        DECK => {
            deck::read_deck(&source.text).map(|it| deck::data(&it)).map_err(|it| it.to_string())
        }
        // A rule learns only its name. Whoever hosts the game checks it and runs it.
        PROGRAMME => Ok(source.name.as_str().into()),
        other => Err(no_such(other)),
    }
}

fn no_such(format: &str) -> String {
    unknown("format of file", format, [SGF, GRAPH, DECK, PROGRAMME])
}

pub(crate) fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

fn sgf(text: &str) -> Result<Value, String> {
    let game = henka_sgf::read(text, 1).map_err(|error| error.to_string())?;
    let moves = game.steps.iter().filter(|step| matches!(step, henka_sgf::Step::Move { .. }));
    let steps = game.steps.iter().flat_map(referee_lines).map(Value::Text);
    Ok(map([
        ("size", Value::Text(format!("{}x{}", game.width, game.height))),
        ("komi", game.komi.map_or(Value::Nothing, Value::Number)),
        ("rules", game.rules.map_or(Value::Nothing, Value::from)),
        ("handicap", game.handicap.into()),
        ("moves", moves.count().into()),
        ("steps", Value::List(steps.collect())),
    ]))
}

fn graph(text: &str) -> Result<Value, String> {
    let graph = henka_graph::read(text).map_err(|error| error.to_string())?;
    let points = graph.points.into_iter().map(|(name, place)| {
        let place =
            place.into_iter().flat_map(|at| [at.x, at.y]).map(|it| Value::Number(it.into()));
        Value::List(std::iter::once(Value::Text(name)).chain(place).collect())
    });
    let edges = graph.edges.into_iter().map(|(a, b)| Value::List(vec![a.into(), b.into()]));
    Ok(map([("points", Value::List(points.collect())), ("edges", Value::List(edges.collect()))]))
}
