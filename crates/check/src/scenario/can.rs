//! `expect SEAT can …`: comparing a seat's list of actions with a scenario's.

use henka_game::{Game, Reason, Seat};
use henka_text::unknown;

/// `can`, `can only` or `cannot`, and actions between commas. A verb alone stands for any use.
pub(super) fn actions(game: &Game, seat: Seat, text: &str) -> Result<(), String> {
    let mut forms = ["can only ", "can ", "cannot "].into_iter();
    let form = forms.find_map(|form| Some((form.trim(), text.strip_prefix(form)?)));
    let (form, stated) = form.ok_or("name the actions, with commas between them")?;
    let stated: Vec<&str> = stated.split(',').map(str::trim).filter(|it| *it != "none").collect();
    for action in &stated {
        let (verb, verbs) = (henka_text::first_word(action).0, game.verbs().iter());
        if verbs.clone().all(|known| known.name.to_lowercase() != verb) {
            return Err(unknown("verb", verb, verbs.map(|known| &known.name)));
        }
    }
    let name = game.roster().name(seat);
    let spelt: Result<Vec<_>, _> = stated.iter().map(|it| as_listed(game, name, it)).collect();
    let spelt = spelt?;
    let stated: Vec<&str> = spelt.iter().map(String::as_str).collect();
    let choices = game.choices(seat).map_err(|refusal| refusal.message)?;
    let listed: Vec<_> = choices.list.into_iter().map(|it| it.text).chain(choices.open).collect();
    let covers = |stated: &str, action: &str| {
        let action = action.to_lowercase();
        action == stated || henka_text::first_word(&action).0 == stated
    };
    let is_listed = |stated: &str| listed.iter().any(|action| covers(stated, action));
    let is_stated = |action: &&String| stated.iter().any(|stated| covers(stated, action));
    let (wrong, complaint): (Vec<&str>, _) = match form {
        "cannot" => (listed.iter().filter(is_stated).map(String::as_str).collect(), "can"),
        "can only" if stated.iter().all(|it| is_listed(it)) => {
            (listed.iter().filter(|it| !is_stated(it)).map(String::as_str).collect(), "can also")
        }
        _ => (stated.iter().copied().filter(|it| !is_listed(it)).collect(), "cannot"),
    };
    match wrong.len() {
        0 => Ok(()),
        1..=12 => Err(format!("{name} {complaint} say: {}", wrong.join(", "))),
        _ => Err(format!("{name} {complaint} say: {}, …", wrong[..12].join(", "))),
    }
}

/// An action as a list would spell it, so that no slip of the pen can pass for one that is barred.
fn as_listed(game: &Game, seat: &str, action: &str) -> Result<String, String> {
    let (mut after, (_, args)) = (game.clone(), henka_text::first_word(action));
    let is_beyond_spelling = args.is_empty() || args.parse::<f64>().is_ok();
    match after.act(&format!("{seat} {action}")) {
        Err(refusal) if refusal.reason == Reason::BadInput && !is_beyond_spelling => {
            Err(refusal.message)
        }
        _ => Ok(match after.journal().get(game.journal().len()) {
            Some(entry) => henka_text::first_word(&entry.line).1.to_lowercase(),
            None => action.to_owned(),
        }),
    }
}
