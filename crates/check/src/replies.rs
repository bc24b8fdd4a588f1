//! All that a viewer can get out of a game by asking.

use henka_bot::Bot;
use henka_game::{Game, Viewer};
use serde_json::{Value, json};

/// The most characters of a reply that a message repeats.
const LONGEST_QUOTE: usize = 300;

/// The answers to `view`, and for a seat to `actions` and `suggest`.
pub(crate) fn replies(game: &Game, viewer: Viewer, bots: &[Bot]) -> Value {
    let mut replies = json!({ "view": game.view(viewer) });
    if let Viewer::Seat(seat) = viewer {
        let texts = game.choices(seat).map(|choices| {
            let texts: Vec<_> = choices.list.into_iter().map(|choice| choice.text).collect();
            json!([texts, choices.open, choices.cut_short])
        });
        replies["actions"] = texts.unwrap_or_else(|refusal| json!(refusal.message));
        let suggest =
            |bot: &Bot| bot.choose(game.information_state(seat), 1).unwrap_or_else(|it| it.message);
        replies["suggest"] = bots.iter().map(suggest).collect();
    }
    replies
}

/// The first place at which two replies differ, with what each has there.
pub(crate) fn difference(a: &Value, b: &Value) -> Option<String> {
    // Maps are equal in any order, but the order of their keys could tell a secret too.
    let differs =
        |a: &Value, b: &Value| a != b || serde_json::to_vec(a).ok() != serde_json::to_vec(b).ok();
    let (mut a, mut b, mut path) = (a, b, Vec::new());
    differs(a, b).then_some(())?;
    loop {
        let inner = match (a, b) {
            (Value::Object(x), Value::Object(y))
                if !x.contains_key("kind") && !x.contains_key("label") =>
            {
                x.iter().zip(y).find(|(x, y)| x.0 == y.0 && differs(x.1, y.1)).map(|(x, y)| {
                    path.push(x.0.as_str());
                    (x.1, y.1)
                })
            }
            (Value::Array(x), Value::Array(y)) if x.iter().chain(y).all(|it| !it.is_string()) => {
                let item = |list: &'_ [Value], at| list.get(at).cloned().unwrap_or_default();
                let at = (0..x.len().max(y.len())).find(|at| differs(&item(x, *at), &item(y, *at)));
                at.map(|at| (x.get(at).unwrap_or(&Value::Null), y.get(at).unwrap_or(&Value::Null)))
            }
            _ => None,
        };
        match inner {
            Some(inner) => (a, b) = inner,
            None => break,
        }
    }
    let [a, b] = [a, b].map(|it| match it {
        Value::Null => "nothing".to_owned(),
        it => it.to_string().chars().take(LONGEST_QUOTE).collect(),
    });
    Some(format!("{}:\n  in one game:  {a}\n  in the other: {b}", path.join(" > ")))
}
