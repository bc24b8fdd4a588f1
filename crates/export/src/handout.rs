//! What a club prints before a game: a board, the rules and the cards.

use henka_board::Shape;
use henka_game::{Game, OptionKind, Refusal, Value, Viewer};
use henka_picture::{Card, Document, Figure, Handout, Paper, Table};
use henka_text::{clipped, listed, unknown};

use crate::ExportError;

/// The format of the files that hold cards.
const DECK: &str = "deck";

/// The game's board without stones, at the size of real ones.
pub fn empty_board(game: &Game, paper: Paper) -> Result<Document, ExportError> {
    Ok(Document::empty_board(game.board().clone(), &game.title(), paper)?)
}

/// The rules of a game on one page, with its starting position, verbs and options.
pub fn handout(game: &Game, paper: Paper) -> Result<Document, ExportError> {
    let named: Vec<_> = game.distinctive_rules().collect();
    let mut paragraphs = Vec::new();
    for about in &named {
        paragraphs.push(match named[..] {
            [_] => about.summary.clone(),
            _ => format!("{}: {}", about.title, about.summary),
        });
        paragraphs.extend(about.details.split("\n\n").map(unwrapped));
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    let roster = game.roster();
    paragraphs.push(format!("Seats: {}.", listed(roster.seats().map(|it| roster.name(it)), "and")));

    let verbs = game.verbs().iter().map(|verb| vec![verb.usage(), verb.about.clone()]);
    let options = game.options();
    let options = options.iter().filter(|(_, value)| !value.to_string().is_empty());
    let options =
        options.map(|(it, value)| vec![it.name.clone(), value.to_string(), it.about.clone()]);
    let table = |title: &str, rows| Table { title: title.to_owned(), header: Vec::new(), rows };
    let start = henka_draw::diagrams(&game.view(Viewer::Spectator)).into_iter().next();
    let handout = Handout {
        title: game.title(),
        paragraphs,
        figure: start.map(|diagram| Figure { diagram, caption: "At the start".to_owned() }),
        tables: vec![
            table("What you can do", verbs.collect()),
            table("Settings", options.collect()),
        ],
        footer: format!("henka play {}", game.setup().variant),
    };
    Ok(Document::handout(&handout, paper)?)
}

/// A paragraph of Markdown without the line breaks that only kept its source narrow.
fn unwrapped(paragraph: &str) -> String {
    let mut text = String::new();
    for line in paragraph.lines().map(str::trim) {
        let is_numbered = line.split_once(". ").is_some_and(|it| it.0.parse::<u8>().is_ok());
        let starts_item = is_numbered || ["- ", "* ", "|"].iter().any(|it| line.starts_with(it));
        if !text.is_empty() {
            text.push(if starts_item { '\n' } else { ' ' });
        }
        text += &line.replace("**", "");
    }
    text
}

/// The cards of an option whose file is a deck, to cut out. Without a name, it is the first such.
pub fn cards(game: &Game, option: Option<&str>, paper: Paper) -> Result<Document, ExportError> {
    let options = game.options();
    let is_deck = |kind: &OptionKind| matches!(kind, OptionKind::File(format) if format == DECK);
    let decks = options.iter().filter(|(spec, _)| is_deck(&spec.kind));
    let decks: Vec<&str> = decks.map(|(spec, _)| spec.name.as_str()).collect();
    let first = decks.first().ok_or_else(|| ExportError::NoDeck(clipped(&game.setup().variant)))?;
    let name = option.unwrap_or(first).to_lowercase();
    let deck = options.get(&name).filter(|(spec, _)| is_deck(&spec.kind));
    let (_, deck) =
        deck.ok_or_else(|| Refusal::bad_input(unknown("deck option", &name, &decks)))?;
    Ok(Document::cards(&game.title(), &deck.items().iter().map(card).collect::<Vec<_>>(), paper)?)
}

/// A deck's data lists every copy.
fn card(data: &Value) -> Card {
    let text = |key| data.get(key).map(Value::to_string).unwrap_or_default();
    let shape = Shape::from_picture(&text("shape")).ok();
    Card { title: text("title"), sentence: text("sentence"), shape, count: 1 }
}
