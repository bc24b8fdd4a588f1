//! A stone that a viewer cannot see is not given away by being moved.
//!
//! Twin games cannot find that, since to them all that an event says has been told.

use henka_game::{ArgKind, BoardView, Dice, EventKind, Game, Viewer};

use super::{Kind, Sound, attempt, flaw, offers, views};

/// How many games are played where a verb can move stones, and how many actions each has.
const GAMES: usize = 8;
const ACTIONS: usize = 10;

/// Plays games in which each verb is as likely as any other, so that the rare ones come up.
pub(super) fn keep_secrets(start: &Game, dice: &mut Dice) -> Sound {
    let moves_stones = |args: &[ArgKind]| matches!(args, [ArgKind::Path] | [ArgKind::Stone, _, ..]);
    let games = if start.verbs().iter().any(|verb| moves_stones(&verb.args)) { GAMES } else { 1 };
    for _ in 0..games {
        let mut game = start.clone();
        for _ in 0..ACTIONS {
            let view = game.view(Viewer::Referee);
            let Some(&seat) = view.to_act.first().filter(|_| view.hidden) else { break };
            let mut lines = offers::listed(&game, seat, dice)?.into_iter();
            let Some(line) = lines.find(|line| !line.ends_with(" pass")) else { break };
            let before = game.clone();
            if attempt(&mut game, &line)?.is_ok() {
                compare(&before, &game)?;
            }
        }
    }
    Ok(())
}

/// Examines a game's latest action.
pub(super) fn last_kept_secrets(game: &Game) -> Sound {
    let mut before = game.clone();
    if game.view(Viewer::Referee).hidden && before.undo().is_ok() {
        compare(&before, game)
    } else {
        Ok(())
    }
}

fn compare(before: &Game, after: &Game) -> Sound {
    let [was, is] = [before, after].map(|game| game.view(Viewer::Referee));
    let has_left = |(was, is): (&BoardView, &BoardView)| {
        was.stones.keys().any(|point| !is.stones.contains_key(point))
    };
    if !is.hidden || !was.boards.iter().zip(&is.boards).any(has_left) {
        return Ok(());
    }
    for viewer in views::onlookers(after) {
        let (old, new) = (before.view(viewer), after.view(viewer));
        let mut told = Vec::new();
        for event in new.events.iter().skip(old.events.len()) {
            let board = event.board.map_or(0, |number| number - 1);
            told.extend(event.points.iter().flatten().copied());
            let is_journey = matches!(event.kind, EventKind::Moved | EventKind::Shifted);
            let is_own = event.seat.as_deref() == Some(views::name(after, viewer));
            let (Some(seen), true) = (old.boards.get(board), is_journey && !is_own) else {
                continue;
            };
            let named = views::points_named(event, &new.board).into_iter();
            let mut named = named.filter_map(|name| new.board.point(name).ok());
            if let Some(from) = named.find(|it| !seen.stones.contains_key(it) && !told.contains(it))
            {
                let (name, from) = (views::name(after, viewer), new.board.name(from));
                let message = format!(
                    "a secret leaks: {name} saw no stone on {from}, but is told `{}`\n\
                     Show a stone that moves to `event.witnesses`, who saw it before.",
                    event.text
                );
                return flaw(Kind::Leak, after, message);
            }
        }
    }
    Ok(())
}
