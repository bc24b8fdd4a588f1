//! The list of actions tells the truth, a refusal changes nothing, and undo restores.

use henka_board::Point;
use henka_game::{ArgKind, Choices, Dice, Game, Reason, Seat, Verb, View, Viewer};
use henka_text::first_word;

use super::{Kind, Sound, attempt, course, flaw, views};

/// As a number of tries: enough for every action of a usual board.
pub(super) const ALL: usize = 400;

fn choices(game: &Game, seat: Seat) -> Sound<Choices> {
    game.choices(seat).or_else(|refusal| {
        // Listing tries every action, so one of them is probably the cause.
        let name = game.roster().name(seat);
        let verbs = game.verbs().iter().filter(|verb| verb.args == [ArgKind::Point]);
        for verb in verbs {
            for point in game.board().points().take(ALL) {
                let line = format!("{name} {} {}", verb.name, game.board().name(point));
                let _ = attempt(&mut game.clone(), &line)?;
            }
        }
        flaw(Kind::Script, game, refusal)
    })
}

/// The lines of a seat's listed actions, but for resigning, in a random order. The first of each
/// verb come before the rest.
pub(super) fn listed(game: &Game, seat: Seat, dice: &mut Dice) -> Sound<Vec<String>> {
    Ok(lines(game, seat, &choices(game, seat)?, dice))
}

fn lines(game: &Game, seat: Seat, choices: &Choices, dice: &mut Dice) -> Vec<String> {
    let mut texts: Vec<&str> = choices.list.iter().map(|it| it.text.as_str()).collect();
    texts.retain(|text| *text != "resign");
    texts.sort_by_cached_key(|_| dice.roll());
    let mut verbs = std::collections::BTreeSet::new();
    let (mut firsts, rest): (Vec<_>, Vec<_>) =
        texts.into_iter().partition(|it| verbs.insert(first_word(it).0));
    firsts.sort_by_cached_key(|_| dice.roll());
    let name = game.roster().name(seat);
    firsts.into_iter().chain(rest).map(|text| format!("{name} {text}")).collect()
}

/// Tries actions of the seats that are to act and of one other. The refused ones are tried on the
/// game itself, so that any trace of them shows when its record is replayed.
///
/// Gives one accepted action to go on with. Each verb is as likely as any other to be its verb, so
/// that the rare ones come up too.
pub(super) fn are_true(game: &mut Game, tries: usize, dice: &mut Dice) -> Sound<Option<String>> {
    let (before, view) = (game.clone(), game.view(Viewer::Referee));
    let mut seats: Vec<Seat> = game.roster().seats().collect();
    let other = seats[dice.below(seats.len())];
    seats.retain(|seat| tries == ALL || *seat == other || view.to_act.contains(seat));
    let mut first = None;
    for seat in seats {
        let choices = choices(&before, seat)?;
        course::has_a_way_out(&before, seat)?;
        for line in lines(&before, seat, &choices, dice).into_iter().take(tries) {
            first = first.or(accepts(&before, &view, &line)?);
        }
        let verbs = before.verbs().iter().filter(|verb| !choices.open.contains(&verb.name));
        let verbs: Vec<&Verb> = verbs.collect();
        for count in 0..tries {
            let verb = verbs[if count % 2 == 0 { 0 } else { dice.below(verbs.len()) }];
            let line = invented(&view, seat, verb, dice);
            match attempt(&mut before.clone(), &line).map(|outcome| outcome.is_ok())? {
                true => is_listed(&before, &view, &choices, &line)?,
                false => attempt(game, &line).map(drop)?,
            }
        }
    }
    refusals_changed_nothing(&before, game)?;
    let Some(mut first) = first else { return Ok(None) };
    let line = first.undo().unwrap_or_default();
    views::are_alike(&before, &first, &format!("undoing `{line}` does not restore the game"))?;
    Ok(Some(line))
}

/// The game after a listed action. Only what is hidden can be a reason to refuse one.
fn accepts(game: &Game, view: &View, line: &str) -> Sound<Option<Game>> {
    let mut after = game.clone();
    match attempt(&mut after, line)? {
        Ok(()) => Ok(Some(after)),
        Err(refusal)
            if view.hidden && !matches!(refusal.reason, Reason::BadInput | Reason::NotYourTurn) =>
        {
            Ok(None)
        }
        Err(refusal) => {
            flaw(Kind::Offer, game, format!("`{line}` is listed, but refused: {refusal}"))
        }
    }
}

/// A seat that cannot see the whole board may not know of all that it can do.
fn is_listed(game: &Game, view: &View, choices: &Choices, line: &str) -> Sound {
    let text = first_word(line).1;
    match view.hidden || choices.cut_short || choices.list.iter().any(|it| it.text == text) {
        true => Ok(()),
        false => flaw(Kind::Offer, game, format!("`{line}` is accepted, but not listed")),
    }
}

fn refusals_changed_nothing(before: &Game, after: &Game) -> Sound {
    const COMPLAINT: &str = "a refused action has changed the game";
    if before.journal().len() == after.journal().len() {
        return views::are_alike(before, after, COMPLAINT);
    }
    let [old, new] = [before, after].map(|game| {
        let mut view = game.view(Viewer::Referee);
        // A try that is told changes who has seen what, which a panel or a label may show.
        (view.events, view.panels) = Default::default();
        view.boards.iter_mut().for_each(|board| board.labels.clear());
        serde_json::to_string(&view).ok()
    });
    if old == new { Ok(()) } else { flaw(Kind::Replay, before, COMPLAINT) }
}

/// A well-formed use of a verb, spelt as a list would spell it.
fn invented(view: &View, seat: Seat, verb: &Verb, dice: &mut Dice) -> String {
    let board = &view.board;
    let mut line = format!("{} {}", view.roster.name(seat), verb.name);
    for kind in &verb.args {
        let point = Point::new(dice.below(board.len()));
        let near = board.neighbours(point);
        let next = near.get(dice.below(near.len())).copied().unwrap_or(point);
        let number = dice.below(3 * board.len()) as i64 - board.len() as i64;
        line += " ";
        line += &match kind {
            ArgKind::Point | ArgKind::Stone | ArgKind::AnyPoint => board.name(point).to_owned(),
            ArgKind::Path | ArgKind::Shape | ArgKind::Points => {
                format!("{} {}", board.name(point.min(next)), board.name(point.max(next)))
            }
            ArgKind::Whole | ArgKind::Number => number.to_string(),
            ArgKind::Word(words) if !words.is_empty() => words[dice.below(words.len())].clone(),
            _ => "nothing".to_owned(),
        };
    }
    line
}
