//! What a seat can say, in the form from which the client makes its controls.

use std::collections::BTreeSet;

use henka_board::{PointSet, Shape, Symmetry};
use henka_game::{Arg, ArgKind, Choice, Game, Seat, Verb, Viewer};
use henka_text::first_word;
use serde_json::{Value, json};

use super::frame::letters;
use crate::error::Result;

fn kind_name(kind: &ArgKind) -> &'static str {
    match kind {
        ArgKind::Point => "point",
        ArgKind::Stone => "stone",
        ArgKind::AnyPoint => "any point",
        ArgKind::Whole | ArgKind::Number => "number",
        ArgKind::Word(_) => "word",
        ArgKind::Path => "path",
        ArgKind::Shape => "shape",
        ArgKind::Points => "set",
        ArgKind::Text => "text",
    }
}

/// Each verb on offer. One that begins with a point comes with those points, so that the common
/// action needs no further request.
pub fn offers(game: &Game, seat: Seat) -> Result {
    let choices = game.choices(seat)?;
    let offer = |verb: &Verb| {
        let mut listed =
            choices.list.iter().filter(|it| first_word(&it.text).0 == verb.name).peekable();
        // A list that was cut short may have stopped before this verb.
        let is_unlisted = || match verb.args.is_empty() {
            true => game.judge(seat, &verb.name, Viewer::Seat(seat)).is_ok(),
            false => game.narrow(seat, &verb.name, &[]).is_ok_and(|it| !it.words.is_empty()),
        };
        let is_listed = listed.peek().is_some() || choices.open.contains(&verb.name);
        if !(is_listed || choices.cut_short && is_unlisted()) {
            return None;
        }
        let start = |choice: &Choice| choice.action.args().first()?.points().first().copied();
        let starts: PointSet = listed.filter_map(start).collect();
        let has_starts = !choices.cut_short
            && matches!(verb.args.first(), Some(ArgKind::Point | ArgKind::Stone | ArgKind::Path));
        let starts =
            has_starts.then(|| letters(game.board(), |at| starts.contains(at).then_some('x')));
        let args: Vec<_> = verb.args.iter().map(kind_name).collect();
        Some(json!({ "verb": verb.name, "about": verb.about, "args": args, "starts": starts }))
    };
    Ok(game.verbs().iter().filter_map(offer).collect())
}

/// How an action that begins with these words can go on.
pub fn next(game: &Game, seat: Seat, begun: &str) -> Result {
    let (verb, given) = first_word(begun);
    let given: Vec<&str> = given.split_whitespace().collect();
    let kind =
        game.verbs().iter().find(|it| it.name == verb).and_then(|it| it.args.get(given.len()));
    if kind == Some(&ArgKind::Shape) {
        return Ok(json!({ "words": [], "mayStop": false, "shapes": shapes(game, seat, begun)? }));
    }
    let next = game.narrow(seat, verb, &given)?;
    Ok(json!({ "words": next.words, "mayStop": next.may_stop, "shapes": [] }))
}

/// The shapes that can end an action, in each way that they may be turned.
fn shapes(game: &Game, seat: Seat, begun: &str) -> Result<Value> {
    let (choices, prefix) = (game.choices(seat)?, format!("{} ", begun.trim()));
    let shape = |choice: &Choice| match choice.action.args().last()? {
        Arg::Shape(points) if choice.text.starts_with(&prefix) => {
            Shape::of(points, game.board().grid()?)
        }
        _ => None,
    };
    let mut shapes: Vec<Shape> = choices.list.iter().filter_map(shape).collect();
    if choices.cut_short {
        let shown = game.view(Viewer::Seat(seat)).panels.into_iter().flat_map(|it| it.shapes);
        shapes.extend(shown.flat_map(|shape| shape.turned(Symmetry::ALL)));
    }
    Ok(json!(shapes.iter().map(Shape::picture).collect::<BTreeSet<_>>()))
}
