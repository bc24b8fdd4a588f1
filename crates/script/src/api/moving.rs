//! Making moves. A move waits until the hook that asked for it has returned.

use henka_board::PointSet;
use henka_game::{Action, Context, Hook, Seat};
use henka_stones::Colour;

use super::api;
use crate::convert::{self, expected, points};
use crate::sandbox::spend;
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::Move;

fn sealed(choices: &[Value]) -> Reply<Vec<(Seat, Action)>> {
    let choice = |value: &Value| match value {
        Value::Choice(choice) => Ok((*choice.0).clone()),
        _ => Err(expected("a sealed choice", value)),
    };
    choices.iter().map(choice).collect()
}

api!(
    /// Plays stones for the colour to move, as one move. The result can be refined, as in
    /// `game.play(to).lifting(from)`.
    fn play(game: &mut Context, at: &Value) -> Reply<Move> {
        let planned = game.move_at(points(at, game.board())?.iter());
        Ok(Move(Some(game.play(planned)?)))
    }

    /// Refuses the action if playing there would be refused, and otherwise does nothing.
    fn check(game: &mut Context, at: &Value) -> Reply {
        game.check(game.move_at(points(at, game.board())?.iter()))
    }

    /// In `unseal`, makes the sealed stones and passes as one move, which nothing can refuse.
    fn play_together(game: &mut Context, choices: &[Value]) -> Reply {
        game.play_together(&sealed(choices)?)
    }

    /// Passes for the colour to move.
    fn pass(game: &mut Context) -> Reply {
        game.pass()
    }

    /// Uses up the move of the colour to move. It is not a pass, and does not help to end play.
    fn skip(game: &mut Context) -> Reply {
        game.skip()
    }

    /// The same, and tells everybody why the move is lost.
    #[call(skip)]
    fn skip_because(game: &mut Context, why: &str) -> Reply {
        game.skip_because(why)
    }

    /// Uses up the move as `skip` does, but does not call it lost: for a verb that has changed the
    /// board with `put`, `shift` or `remove`.
    fn end_move(game: &mut Context) -> Reply {
        game.end_move()
    }

    /// Hands the turn to the next colour without a move.
    fn end_turn(game: &mut Context) -> Reply {
        game.end_turn()
    }

    /// Gives the mover one extra move after this one.
    fn move_again(game: &mut Context) -> Reply {
        game.move_again()
    }

    /// Where its stones will go.
    #[get(points)]
    fn move_points(table: &mut Context, planned: Move) -> Reply<PointSet> {
        Ok(table.waiting_move(planned.0)?.stones.iter().map(|it| it.0).collect())
    }

    /// Where it will put new stones: nowhere, if it only moves some.
    #[get(placed)]
    fn move_placed(table: &mut Context, planned: Move) -> Reply<PointSet> {
        let travels = !table.waiting_move(planned.0)?.lifted.is_empty();
        if travels { Ok(PointSet::new()) } else { move_points(table, planned) }
    }

    /// In `place`, refuses the action if the move would be refused as it now stands.
    #[call(check)]
    fn check_move(table: &mut Context, planned: Move) -> Reply<Move> {
        spend(20);
        if table.hook() != Hook::Place {
            return Err(misuse("a move can be checked only in `place`; try `game.check`"));
        }
        let landing = table.waiting_move(planned.0)?.clone();
        table.check_landing(&landing).map(|()| planned)
    }

    /// The stones that it will pick up first.
    #[get(lifted)]
    fn move_lifted(table: &mut Context, planned: Move) -> Reply<PointSet> {
        Ok(table.waiting_move(planned.0)?.lifted.clone())
    }

    /// The colour as whose move it will be judged.
    #[get(colour)]
    fn move_colour(table: &mut Context, planned: Move) -> Reply<Colour> {
        Ok(table.waiting_move(planned.0)?.colour)
    }

    /// Sends its stones to other points.
    fn onto(table: &mut Context, planned: Move, at: &PointSet) -> Reply<Move> {
        let waiting = table.waiting_move(planned.0)?;
        waiting.stones = at.iter().map(|point| (point, waiting.colour)).collect();
        Ok(planned)
    }

    /// Makes its stones another colour. Unless that is `"neutral"`, it is judged as that
    /// colour's move; the turn order is not affected.
    fn coloured(table: &mut Context, planned: Move, colour: Colour) -> Reply<Move> {
        let waiting = table.waiting_move(planned.0)?;
        waiting.stones.iter_mut().for_each(|stone| stone.1 = colour);
        waiting.colour = if colour.plays() { colour } else { waiting.colour };
        Ok(planned)
    }

    /// First picks these stones up, so that they seem to move.
    fn lifting(table: &mut Context, planned: Move, stones: &PointSet) -> Reply<Move> {
        table.waiting_move(planned.0)?.lifted |= stones;
        Ok(planned)
    }

    /// Also takes these stones as prisoners, whatever their liberties.
    fn taking(table: &mut Context, planned: Move, stones: &PointSet) -> Reply<Move> {
        table.waiting_move(planned.0)?.taken |= stones;
        Ok(planned)
    }

    /// Puts a mark on its stones, which stays with them for as long as this rule lasts.
    fn marked(table: &mut Context, planned: Move, mark: &str) -> Reply<Move> {
        let mark = table.new_mark(convert::name("a mark", mark)?);
        table.waiting_move(planned.0)?.mark = Some(mark);
        Ok(planned)
    }

    /// Gives its marked stones two eyes of their own, so that their chains cannot die.
    fn immortal(table: &mut Context, planned: Move) -> Reply<Move> {
        let mark = table.waiting_move(planned.0)?.mark.as_mut();
        mark.ok_or_else(|| misuse("mark the stones first"))?.immortal = true;
        Ok(planned)
    }

    /// If it turns out to be illegal, the move is lost and not refused.
    fn or_skip(table: &mut Context, planned: Move) -> Reply<Move> {
        table.waiting_move(planned.0)?.or_skip = true;
        Ok(planned)
    }
);
