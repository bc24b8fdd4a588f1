//! What the root of an SGF file says of a game: its rules, its players and its result.

use henka_game::{EventKind, Game, Outcome, Value, View};
use henka_record::Replay;
use henka_stones::Colour;

/// How the game differs from plain go.
pub(crate) fn introduction(game: &Game) -> String {
    let rules = game.rules().skip(1).map(|about| format!("{}: {}", about.title, about.summary));
    rules.collect::<Vec<_>>().join("\n")
}

/// The marker of a game that is not plain go. It is not a bare name, which would have a reader apply
/// rules whose effects the file already shows.
pub(crate) fn variant(game: &Game) -> Option<String> {
    let names: Vec<&str> = game.rules().skip(1).map(|about| about.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("Henka:{}", names.join("+")))
}

/// The rule set that the game names, or else one that counts and treats suicide as it does.
pub(crate) fn rule_set(game: &Game) -> Option<String> {
    let named = game.option("rules");
    let name = match (game.option("scoring").as_str(), named.as_str()) {
        ("territory", _) => "japanese",
        ("aga", _) => "aga",
        ("stone", _) => "stone",
        (_, "chinese" | "new-zealand" | "tromp-taylor") => &named,
        _ if game.option("suicide") == "true" => "new-zealand",
        _ => return None,
    };
    Some(name.to_owned())
}

/// The file's own information comes first, and so holds. A key such as `PB:2` is for one board.
pub(crate) fn information(replay: &Replay, view: &View, board: usize) -> Vec<(String, String)> {
    let on_board = |(key, value): &(String, String)| {
        let key = key.strip_suffix(&format!(":{}", board + 1)).unwrap_or(key);
        henka_sgf::is_information(key).then(|| (key.to_owned(), value.clone()))
    };
    let mut all: Vec<_> = replay.information.iter().filter_map(on_board).collect();
    if view.boards.len() > 1 {
        all.push(("GN".to_owned(), format!("Board {}", board + 1)));
    }
    // The colours of a match's last leg say nothing of who won it.
    if let Some(outcome) = &view.result
        && !view.events.iter().any(|event| event.kind == EventKind::Leg)
    {
        all.push(("RE".to_owned(), result(outcome, view, board)));
    }
    all
}

fn result(outcome: &Outcome, view: &View, board: usize) -> String {
    let colour_of = |side: &String| {
        let mut seats = view.roster.seats().map(|seat| (view.roster.spec(seat), seat));
        let member = seats.find(|(it, _)| it.board == board && it.side.as_ref() == Some(side));
        member.map_or(Colour::named(side), |(_, seat)| view.holding[seat.index()])
    };
    let winner = match (outcome.winners.first().map(colour_of), outcome.reason.as_str()) {
        (None, "score" | "draw") => return "0".to_owned(),
        (None, _) => return "Void".to_owned(),
        (Some(None), _) => return "?".to_owned(),
        (Some(Some(Colour::Black)), _) => "B",
        (Some(Some(_)), _) => "W",
    };
    match (outcome.reason.as_str(), &outcome.scores[..]) {
        ("resign", _) => format!("{winner}+R"),
        ("time" | "timeout", _) => format!("{winner}+T"),
        ("score", [(_, a), (_, b)]) if a != b => {
            format!("{winner}+{}", Value::Number((a - b).abs()))
        }
        _ => format!("{winner}+"),
    }
}
