//! Making moves. A move waits until the hook that asked for it has returned.

use henka_game::{Halt, Table};
use rhai::Array;
use rhai::plugin::*;

use super::{Choice, Game, Move, Points};
use crate::convert::{self, expected, points};
use crate::stage::{Reply, misuse, table};

fn change(it: Move, edit: impl FnOnce(&mut henka_game::Move) -> Result<(), Halt>) -> Reply<Move> {
    table(|table| edit(table.waiting_move(it.0)?).map(|()| it))
}

#[export_module]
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
        game.with(|table| {
            let choice = |it: &Dynamic| {
                Ok(it
                    .read_lock::<Choice>()
                    .ok_or_else(|| expected("a sealed choice", it))?
                    .0
                    .clone())
            };
            table.play_together(&choices.iter().map(choice).collect::<Result<Vec<_>, Halt>>()?)
        })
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
