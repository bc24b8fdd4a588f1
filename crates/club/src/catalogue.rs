//! The rules as the organiser browses them: a list, pictures and forms.

use std::sync::Arc;
use std::time::{Duration, Instant};

use henka_bot::Bot;
use henka_game::{About, Game, Library, OptionKind, OptionSpec, Refusal, Setup, Source, Viewer};
use henka_picture::{Document, Scene};
use serde_json::{Value, json};

use crate::error::{Fault, Result};
use crate::shelf::{Shelf, with_pinned};

/// The family under which the club's own scripts are listed.
const OWN_FAMILY: &str = "club";
/// A rule's picture plays so many actions at random.
const SAMPLE_ACTIONS: u64 = 26;
/// A picture of a slow rule shows as many actions as were played in this time.
const PICTURE_TIME: Duration = Duration::from_secs(2);

pub fn list(shelf: &Shelf) -> Value {
    let mut listed: Vec<_> =
        shelf.catalogue().list().into_iter().map(|it| (it.about, it.family)).collect();
    for Source { name, text, .. } in shelf.stored(Source::RULE) {
        if listed.iter().all(|(known, _)| known.name != name) {
            listed.push((henka_script::about(&name, &text), OWN_FAMILY.to_owned()));
        }
    }
    listed.sort_by_key(|(_, family)| family != OWN_FAMILY);
    let entry = |(About { name, title, summary, details, .. }, family)| {
        json!({
            "name": name, "title": title, "summary": summary, "details": details, "family": family,
        })
    };
    listed.into_iter().map(entry).collect()
}

/// What a game's heading says: the titles of its rules, without the base if there are others.
pub fn title(game: &Game) -> String {
    let titles: Vec<&str> = game.rules().map(|rule| rule.title.as_str()).collect();
    titles[usize::from(titles.len() > 1)..].join(" + ")
}

fn plain_game(
    library: Arc<dyn Library>,
    name: &str,
    options: &[(&str, &str)],
) -> Result<Game, Refusal> {
    let options = options.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
    Game::new(library, Setup { variant: name.to_owned(), options, seed: 1 })
}

/// A position of a rule's game, as SVG. A small board reads better, where the rule allows one and
/// has no board of its own.
pub fn picture(shelf: &Shelf, name: &str) -> Result<String> {
    let mut game = plain_game(shelf.library(None), name, &[])?;
    if game.board().grid().is_some_and(|grid| grid.width() * grid.height() == game.board().len()) {
        game = plain_game(shelf.library(None), name, &[("size", "9")]).unwrap_or(game);
    }
    let began = Instant::now();
    for seed in (0..SAMPLE_ACTIONS).take_while(|_| began.elapsed() < PICTURE_TIME) {
        let Some(&seat) = game.view(Viewer::Referee).to_act.first() else { break };
        let Ok(action) = Bot::Random.choose(game.information_state(seat), seed) else { break };
        // In a hidden game some tries are refused, and the bot tries again.
        let _ = game.act(&format!("{} {action}", game.roster().name(seat)));
    }
    let viewer = game.roster().players().next().map_or(Viewer::Spectator, Viewer::Seat);
    let figures = henka_draw::diagrams(&game.view(viewer)).into_iter().map(Into::into).collect();
    let document = Document::position(&Scene { figures, ..Scene::default() });
    document.and_then(|document| document.to_svg()).map_err(Fault::internal)
}

/// An option as a field of a form. Every kind can be set as text, which is all that most get.
fn field(shelf: &Shelf, spec: &OptionSpec, value: &henka_game::Value) -> Value {
    let mut field = match &spec.kind {
        OptionKind::Flag => json!({ "kind": "flag" }),
        OptionKind::Whole(least, most) => {
            json!({ "kind": "number", "least": least, "most": most, "step": 1 })
        }
        OptionKind::Number { least, most, step } => {
            json!({ "kind": "number", "least": least, "most": most, "step": step })
        }
        OptionKind::Word(words) => json!({ "kind": "word", "words": words }),
        OptionKind::File(format) => {
            json!({ "kind": "file", "format": format, "words": shelf.names(format) })
        }
        OptionKind::Size => json!({ "kind": "size" }),
        _ => json!({ "kind": "text" }),
    };
    field["name"] = json!(spec.name);
    field["about"] = json!(spec.about);
    field["value"] = json!(value.to_string());
    field
}

/// The options of a game, those of a rule that has retired at its start included. Those of the base
/// rule are `common`.
pub fn fields(shelf: &Shelf, game: &Game) -> Result {
    let common = plain_game(shelf.library(None), shelf.base(), &[])?.options();
    let field = |(spec, value): (&OptionSpec, _)| {
        let mut field = field(shelf, spec, value);
        field["common"] = json!(common.get(&spec.name).is_some());
        field
    };
    let options = with_pinned(game.sources(), || game.setup().resolve(shelf.library(None)))?;
    Ok(options.iter().map(field).collect())
}

/// The options of a decree, under those of them that have been set.
pub fn decree_fields(shelf: &Shelf, rule: &str, settings: &[(String, String)]) -> Result {
    let options = henka_room::own_options(&shelf.library(None), rule, settings)?;
    Ok(options.iter().map(|(spec, value)| field(shelf, spec, value)).collect())
}
