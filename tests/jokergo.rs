//! Jokergo: decrees, cards and programmes. The rules of each script are in its scenarios.

mod decks;
mod decrees;
mod programmes;
mod shuffling;

use henka_catalogue::Catalogue;
use henka_game::{Game, Viewer};
use serde_json::{Value, json};

fn game(new: &str) -> Game {
    Game::new(Catalogue::new(), henka_record::parse_setup(new).unwrap()).unwrap()
}

/// What everybody sees: each seat, a spectator and the referee.
fn views(game: &Game) -> Value {
    let seats = game.roster().seats().map(Viewer::Seat);
    seats.chain([Viewer::Spectator, Viewer::Referee]).map(|it| json!(game.view(it))).collect()
}

/// The text of each event of a kind in a view.
fn told(view: &Value, kind: &str) -> Vec<String> {
    let events = view["events"].as_array().unwrap().iter().filter(|event| event["kind"] == kind);
    events.map(|event| event["text"].as_str().unwrap().to_owned()).collect()
}

/// The names of the decreed rules in a view.
fn decreed(view: &Value) -> Vec<String> {
    let rules = view["rules"].as_array().unwrap().iter().filter(|rule| rule["decreed"] == true);
    rules.map(|rule| rule["name"].as_str().unwrap().to_owned()).collect()
}
