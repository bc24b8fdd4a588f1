//! Making moves. A move waits until the hook that asked for it has returned.

use henka_board::PointSet;
use henka_game::{Action, Halt, Hook, Seat, Table};
use rhai::Array;
use rhai::plugin::*;

use super::{Choice, Game, Move, Points};
use crate::convert::{self, expected, points};
use crate::sandbox::spend;
use crate::stage::{Reply, misuse, raise, table};

fn change(it: Move, edit: impl FnOnce(&mut henka_game::Move) -> Result<(), Halt>) -> Reply<Move> {
    table(|table| edit(table.waiting_move(it.0)?).map(|()| it))
}

fn sealed(choices: &Array) -> Result<Vec<(Seat, Action)>, Halt> {
    let choice = |it: &Dynamic| it.read_lock::<Choice>().map(|choice| choice.0.clone());
    choices.iter().map(|it| choice(it).ok_or_else(|| expected("a sealed choice", it))).collect()
}

#[export_module(manifest)]
pub mod api {
    /// Plays stones for the colour to move, as one move. The result can be refined, as in
    /// `game.play(to).lifting(from)`.
    #[rhai_fn(return_raw)]
    pub fn play(game: &mut Game, at: Dynamic) -> Reply<Move> {
        game.with(|table| {
            let planned = table.move_at(points(&at, table.board())?.iter());
            Ok(Move(Some(table.play(planned)?)))
        })
    }

    /// Refuses the action if playing there would be refused, and otherwise does nothing.
    #[rhai_fn(return_raw)]
    pub fn check(game: &mut Game, at: Dynamic) -> Reply {
        game.with(|table| table.check(table.move_at(points(&at, table.board())?.iter())))
    }

    /// In `unseal`, makes the sealed stones and passes as one move, which nothing can refuse.
    #[rhai_fn(return_raw)]
    pub fn play_together(game: &mut Game, choices: Array) -> Reply {
        game.with(|table| table.play_together(&sealed(&choices)?))
    }

    /// In `unseal`, the points that more than one seat chose.
    #[rhai_fn(return_raw)]
    pub fn clashes(_game: &mut Game, choices: Array) -> Reply<Points> {
        let mut chosen = PointSet::new();
        let choices = sealed(&choices).map_err(raise)?;
        let points = choices.iter().filter_map(|(_, action)| action.point());
        Ok(Points::from(points.filter(|point| !chosen.insert(*point))))
    }

    /// Passes for the colour to move.
    #[rhai_fn(return_raw)]
    pub fn pass(game: &mut Game) -> Reply {
        game.with(Table::pass)
    }

    /// Uses up the move of the colour to move. It is not a pass, and does not help to end play.
    #[rhai_fn(return_raw)]
    pub fn skip(game: &mut Game) -> Reply {
        game.with(Table::skip)
    }

    /// Uses up the move as `skip` does, but does not call it lost: for a verb that has changed the
    /// board with `put`, `shift` or `remove`.
    #[rhai_fn(return_raw)]
    pub fn end_move(game: &mut Game) -> Reply {
        game.with(Table::end_move)
    }

    /// Hands the turn to the next colour without a move.
    #[rhai_fn(return_raw)]
    pub fn end_turn(game: &mut Game) -> Reply {
        game.with(Table::end_turn)
    }

    /// Gives the mover one extra move after this one.
    #[rhai_fn(return_raw)]
    pub fn move_again(game: &mut Game) -> Reply {
        game.with(Table::move_again)
    }

    /// Where its stones will go.
    #[rhai_fn(get = "points", return_raw)]
    pub fn move_points(planned: &mut Move) -> Reply<Points> {
        table(|table| Ok(Points::from(table.waiting_move(planned.0)?.stones.iter().map(|it| it.0))))
    }

    /// Where it will put new stones: nowhere, if it only moves some.
    #[rhai_fn(get = "placed", return_raw)]
    pub fn move_placed(planned: &mut Move) -> Reply<Points> {
        table(|table| {
            let planned = table.waiting_move(planned.0)?;
            Ok(Points::from(
                planned.stones.iter().filter(|_| planned.lifted.is_empty()).map(|it| it.0),
            ))
        })
    }

    /// In `place`, refuses the action if the move would be refused as it now stands.
    #[rhai_fn(name = "check", return_raw)]
    pub fn check_move(planned: Move) -> Reply<Move> {
        spend(20);
        table(|table| {
            if table.hook() != Hook::Place {
                return Err(misuse("a move can be checked only in `place`; try `game.check`"));
            }
            let landing = table.waiting_move(planned.0)?.clone();
            table.check_landing(&landing).map(|()| planned)
        })
    }

    /// The stones that it will pick up first.
    #[rhai_fn(get = "lifted", return_raw)]
    pub fn move_lifted(planned: &mut Move) -> Reply<Points> {
        table(|table| Ok(Points(table.waiting_move(planned.0)?.lifted.clone())))
    }

    /// The colour as whose move it will be judged.
    #[rhai_fn(get = "colour", return_raw)]
    pub fn move_colour(planned: &mut Move) -> Reply<ImmutableString> {
        table(|table| Ok(table.waiting_move(planned.0)?.colour.name().into()))
    }

    /// Sends its stones to other points.
    #[rhai_fn(return_raw)]
    pub fn onto(planned: Move, at: Points) -> Reply<Move> {
        change(planned, |it| {
            it.stones = at.0.iter().map(|point| (point, it.colour)).collect();
            Ok(())
        })
    }

    /// Makes its stones another colour. Unless that is `"neutral"`, it is judged as that
    /// colour's move; the turn order is not affected.
    #[rhai_fn(return_raw)]
    pub fn coloured(planned: Move, colour: &str) -> Reply<Move> {
        change(planned, |it| {
            let colour = convert::colour(colour)?;
            it.stones.iter_mut().for_each(|stone| stone.1 = colour);
            it.colour = if colour.plays() { colour } else { it.colour };
            Ok(())
        })
    }

    /// First picks these stones up, so that they seem to move.
    #[rhai_fn(return_raw)]
    pub fn lifting(planned: Move, stones: Points) -> Reply<Move> {
        change(planned, |it| {
            it.lifted |= &stones.0;
            Ok(())
        })
    }

    /// Also takes these stones as prisoners, whatever their liberties.
    #[rhai_fn(return_raw)]
    pub fn taking(planned: Move, stones: Points) -> Reply<Move> {
        change(planned, |it| {
            it.taken |= &stones.0;
            Ok(())
        })
    }

    /// Puts a mark on its stones, which stays with them for as long as this rule lasts.
    #[rhai_fn(return_raw)]
    pub fn marked(planned: Move, mark: &str) -> Reply<Move> {
        table(|table| {
            let mark = table.new_mark(&convert::word("a mark", mark)?);
            table.waiting_move(planned.0)?.mark = Some(mark);
            Ok(planned)
        })
    }

    /// Gives its marked stones two eyes of their own, so that their chains cannot die.
    #[rhai_fn(return_raw)]
    pub fn immortal(planned: Move) -> Reply<Move> {
        change(planned, |it| {
            it.mark.as_mut().ok_or_else(|| misuse("mark the stones first"))?.immortal = true;
            Ok(())
        })
    }

    /// If it turns out to be illegal, the move is lost and not refused.
    #[rhai_fn(return_raw)]
    pub fn or_skip(planned: Move) -> Reply<Move> {
        change(planned, |it| {
            it.or_skip = true;
            Ok(())
        })
    }
}
