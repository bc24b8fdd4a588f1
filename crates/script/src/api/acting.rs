//! What a rule can do to the course of the game.

use henka_game::{Party, Reason, Table};
use rhai::plugin::*;

use super::Game;
use crate::convert::{self, party, points};
use crate::memory;
use crate::stage::{Reply, line_of, misuse};

#[export_module(manifest)]
pub mod api {
    /// In `permit`, bars points for this turn. `why` is shown to a player who tries one.
    #[rhai_fn(return_raw)]
    pub fn forbid(
        call: NativeCallContext,
        game: &mut Game,
        barred: Dynamic,
        why: ImmutableString,
    ) -> Reply {
        let line = line_of(&call);
        game.with(|it| it.forbid(&points(&barred, it.board())?, line, || convert::plain(&why)))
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
        game.with(|table| {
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

    /// Keeps the passes so far from helping to end play. That includes one that is under way,
    /// or that this hook has just made.
    #[rhai_fn(return_raw)]
    pub fn forget_passes(game: &mut Game) -> Reply {
        game.with(Table::forget_passes)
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
