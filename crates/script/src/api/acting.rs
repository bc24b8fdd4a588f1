//! What a rule can do to the stones and to the course of the game.

use henka_board::{Point, PointSet};
use henka_game::{Halt, Hook, Party, Reason, Refusal, Table};
use rhai::Array;
use rhai::plugin::*;

use super::{Game, Points};
use crate::convert::{self, party, points, single};
use crate::memory;
use crate::sandbox::spend;
use crate::stage::{Reply, grid_of, line_of, misuse};

fn draw<T>(table: &mut Table, mut items: Vec<T>) -> Result<Option<T>, Halt> {
    if items.is_empty() {
        return Ok(None);
    }
    Ok(Some(items.swap_remove(table.lot(items.len())?)))
}

/// Moves a stone, and pays for mending the chain that it leaves.
fn step(table: &mut Table, from: Point, to: Point) -> Result<(), Halt> {
    spend(table.position().at(from).map_or(0, |_| table.position().chain_size(from)));
    table.shift(&[(from, to)])
}

/// Points whose stones are about to change. Those are paid for, and so is mending the others.
fn changing(value: &Dynamic, table: &Table) -> Result<PointSet, Halt> {
    let stones = table.board().len() - table.position().empty_points().len();
    points(value, table.board()).inspect(|points| spend(points.len() * 4 + stones / 4))
}

#[export_module]
pub mod api {
    /// Puts stones on empty points. That is not a move, and captures nothing.
    #[rhai_fn(return_raw)]
    pub fn put(game: &mut Game, colour: &str, at: Dynamic) -> Reply {
        game.with(|table| {
            let at = changing(&at, table).map_err(|halt| match halt {
                Halt::Misuse(why) if at.is_string() && table.hook() == Hook::Setup => {
                    Refusal::conflict(format!("the opening stones do not fit this board: {why}"))
                        .into()
                }
                other => other,
            });
            table.put(convert::colour(colour)?, &at?)
        })
    }

    /// Takes stones off, as nobody's prisoners.
    #[rhai_fn(return_raw)]
    pub fn remove(game: &mut Game, stones: Dynamic) -> Reply {
        game.with(|table| table.remove(&changing(&stones, table)?))
    }

    /// Takes stones off as the mover's prisoners, and the mover's own as the opponent's. Neutral
    /// stones and chains that cannot die stay.
    #[rhai_fn(return_raw)]
    pub fn capture(game: &mut Game, stones: Dynamic) -> Reply {
        game.with(|table| table.capture(&changing(&stones, table)?))
    }

    /// Moves one stone to an empty point.
    #[rhai_fn(return_raw)]
    pub fn shift(game: &mut Game, stone: Points, to: Points) -> Reply {
        spend(20);
        game.with(|table| step(table, single(&stone.0)?, single(&to.0)?))
    }

    /// Slides one stone in a direction until it meets a stone or an edge, and returns where it is.
    #[rhai_fn(return_raw)]
    pub fn slide(game: &mut Game, stone: Points, direction: Dynamic) -> Reply<Points> {
        spend(20);
        game.with(|table| {
            let from = single(&stone.0)?;
            let ray = grid_of(table.board())?.ray(from, convert::offset(&direction)?);
            let to = ray.take_while(|at| table.position().at(*at).is_none()).last().unwrap_or(from);
            if to != from {
                step(table, from, to)?;
            }
            Ok(Points::of(to))
        })
    }

    /// In `setup`, replays the `steps` of an SGF file up to a number of moves, with their
    /// prisoners and their ko.
    #[rhai_fn(return_raw)]
    pub fn replay(game: &mut Game, steps: Array, moves: i64) -> Reply {
        game.with(|table| {
            table.replay(&convert::words(&steps.into())?, convert::count(moves)? as u32)
        })
    }

    /// In `permit`, bars points for this turn. `why` is shown to a player who tries one.
    #[rhai_fn(return_raw)]
    pub fn forbid(
        call: NativeCallContext,
        game: &mut Game,
        barred: Dynamic,
        why: ImmutableString,
    ) -> Reply {
        let line = line_of(&call);
        game.deed(move |it| it.forbid(&points(&barred, it.board())?, line, || convert::plain(&why)))
    }

    /// In `permit`, bars all points but these.
    #[rhai_fn(return_raw)]
    pub fn restrict(
        call: NativeCallContext,
        game: &mut Game,
        allowed: Dynamic,
        why: ImmutableString,
    ) -> Reply {
        let line = line_of(&call);
        game.deed(move |table| {
            let barred = table.board().all() - &points(&allowed, table.board())?;
            table.forbid(&barred, line, || convert::plain(&why))
        })
    }

    /// Refuses the action, which then has changed nothing.
    #[rhai_fn(return_raw)]
    pub fn refuse(call: NativeCallContext, game: &mut Game, why: &str) -> Reply {
        refuse_as(call, game, "forbidden", why)
    }

    /// Refuses the action with a reason for programs, such as `"ko"` or `"suicide"`.
    #[rhai_fn(name = "refuse", return_raw)]
    pub fn refuse_as(call: NativeCallContext, game: &mut Game, reason: &str, why: &str) -> Reply {
        game.with(|table| {
            if table.hook().only_asks() {
                return Err(misuse("there is no action to refuse here; try `forbid` or `veto`"));
            }
            let reason = Reason::named(&convert::word("a reason", reason)?);
            Err(table.refusal(reason, convert::plain(why), line_of(&call)).into())
        })
    }

    /// Adds a value to the ko history, for `has_seen`.
    #[rhai_fn(return_raw)]
    pub fn remember(game: &mut Game, value: Dynamic) -> Reply {
        game.with(|table| table.remember(memory::fingerprint(&value)?))
    }

    /// Makes it a colour's move.
    #[rhai_fn(set = "to_move", return_raw)]
    pub fn set_to_move(game: &mut Game, colour: &str) -> Reply {
        game.with(|table| table.set_to_move(convert::colour(colour)?))
    }

    /// Sets what White is given.
    #[rhai_fn(set = "komi", return_raw)]
    pub fn set_komi(game: &mut Game, komi: Dynamic) -> Reply {
        game.with(|table| table.set_komi(convert::number(&komi)?))
    }

    /// Adds points to a colour's score, or with a negative number takes them away.
    #[rhai_fn(return_raw)]
    pub fn award(game: &mut Game, colour: &str, points: Dynamic) -> Reply {
        game.with(|table| table.award(convert::colour(colour)?, convert::number(&points)?))
    }

    /// Ends the game with a win for a colour, a seat or a side. `reason` is a word or two.
    #[rhai_fn(return_raw)]
    pub fn win(game: &mut Game, who: Dynamic, reason: &str) -> Reply {
        game.with(|table| table.win(party(&who, table)?, &convert::plain(reason)))
    }

    /// Takes a colour, a seat or a side out of the game, which goes on if two sides are left.
    #[rhai_fn(return_raw)]
    pub fn lose(game: &mut Game, who: Dynamic, reason: &str) -> Reply {
        game.with(|table| table.lose(party(&who, table)?, &convert::plain(reason)))
    }

    /// Ends the game with no winner. The reason `"draw"` makes it a draw.
    #[rhai_fn(return_raw)]
    pub fn stop(game: &mut Game, reason: &str) -> Reply {
        game.with(|table| table.win(Party::default(), &convert::plain(reason)))
    }

    /// Ends play as two passes would.
    #[rhai_fn(return_raw)]
    pub fn end_play(game: &mut Game) -> Reply {
        game.with(|table| table.end_play(false))
    }

    /// Ends play, and counts with every stone alive.
    #[rhai_fn(return_raw)]
    pub fn count_now(game: &mut Game) -> Reply {
        game.with(|table| table.end_play(true))
    }

    /// In `outcome`, carries each side's score forward and plays again from the start.
    #[rhai_fn(return_raw)]
    pub fn play_another_leg(game: &mut Game) -> Reply {
        game.with(Table::play_another_leg)
    }

    /// Draws by lot a whole number from 0 up to but not including `count`.
    #[rhai_fn(return_raw)]
    pub fn lot(game: &mut Game, count: i64) -> Reply<i64> {
        game.with(|table| match convert::count(count)? {
            0 => Err(misuse("there is nothing to draw from")),
            count => Ok(table.lot(count)? as i64),
        })
    }

    /// Draws one item of an array by lot, or `()` from an empty one.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_of_items(game: &mut Game, items: Array) -> Reply<Dynamic> {
        game.with(|table| Ok(draw(table, items)?.unwrap_or_default()))
    }

    /// Draws one of some points by lot.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_of_points(game: &mut Game, points: Points) -> Reply<Points> {
        game.with(|table| Ok(Points::from(draw(table, points.0.iter().collect::<Vec<Point>>())?)))
    }

    /// An array in an order drawn by lot. Do not keep a secret order: draw as you reveal.
    #[rhai_fn(return_raw)]
    pub fn shuffled(game: &mut Game, mut items: Array) -> Reply<Array> {
        game.with(|table| {
            for last in (1..items.len()).rev() {
                items.swap(last, table.lot(last + 1)?);
            }
            Ok(items)
        })
    }

    /// Brings a rule into force: `"atom for=10"`. If it cannot be, the action is refused.
    #[rhai_fn(return_raw)]
    pub fn decree(game: &mut Game, text: &str) -> Reply {
        game.with(|table| table.decree(text, false))
    }

    /// Brings a rule into force. If it cannot be, that is announced and the game goes on.
    #[rhai_fn(return_raw)]
    pub fn try_decree(game: &mut Game, text: &str) -> Reply {
        game.with(|table| table.decree(text, true))
    }

    /// Takes a decreed rule out of force.
    #[rhai_fn(return_raw)]
    pub fn repeal(game: &mut Game, name: &str) -> Reply {
        game.with(|table| table.repeal(name))
    }

    /// Takes this rule out of force when the action is done, as a rule that works once does.
    #[rhai_fn(return_raw)]
    pub fn retire(game: &mut Game) -> Reply {
        game.with(Table::retire)
    }
}
