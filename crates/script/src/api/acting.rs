//! What a rule can do to the course of the game.

use henka_game::{Context, Party, Reason};
use henka_stones::Colour;

use super::{Line, api};
use crate::convert::{self, party, points};
use crate::memory;
use crate::stop::{Reply, misuse};
use crate::value::Value;

fn refusal(game: &Context, line: Line, reason: Reason, why: &str) -> Reply {
    if game.hook().only_asks() {
        return Err(misuse("there is no action to refuse here; try `forbid` or `veto`"));
    }
    Err(game.refusal(reason, convert::plain(why), line.0).into())
}

api!(
    /// In `permit`, bars points for this turn. `why` is shown to a player who tries one.
    fn forbid(game: &mut Context, line: Line, barred: &Value, why: &str) -> Reply {
        game.forbid(&points(barred, game.board())?, line.0, || convert::plain(why))
    }

    /// In `permit`, bars all points but these.
    fn restrict(game: &mut Context, line: Line, allowed: &Value, why: &str) -> Reply {
        let barred = game.board().all() - &points(allowed, game.board())?;
        game.forbid(&barred, line.0, || convert::plain(why))
    }

    /// Refuses the action, which then has changed nothing.
    fn refuse(game: &Context, line: Line, why: &str) -> Reply {
        refusal(game, line, Reason::Forbidden, why)
    }

    /// Refuses the action with a reason for programs, such as `"ko"` or `"suicide"`.
    #[call(refuse)]
    fn refuse_as(game: &Context, line: Line, reason: &str, why: &str) -> Reply {
        refusal(game, line, Reason::named(convert::word("a reason", reason)?), why)
    }

    /// Adds a value to the ko history, for `has_seen`.
    fn remember(game: &mut Context, value: &Value) -> Reply {
        game.remember(memory::fingerprint(value)?)
    }

    /// Makes it a colour's move.
    #[set(to_move)]
    fn set_to_move(game: &mut Context, colour: Colour) -> Reply {
        game.set_to_move(colour)
    }

    /// Ends the game with a win for a colour, a seat or a side. `reason` is a word or two.
    fn win(game: &mut Context, who: &Value, reason: &str) -> Reply {
        game.win(party(who, game)?, &convert::plain(reason))
    }

    /// Takes a colour, a seat or a side out of the game, which goes on if two sides are left.
    fn lose(game: &mut Context, who: &Value, reason: &str) -> Reply {
        game.lose(party(who, game)?, &convert::plain(reason))
    }

    /// Ends the game with no winner. The reason `"draw"` makes it a draw.
    fn stop(game: &mut Context, reason: &str) -> Reply {
        game.win(Party::default(), &convert::plain(reason))
    }

    /// Ends play as two passes would.
    fn end_play(game: &mut Context) -> Reply {
        game.end_play(false)
    }

    /// Keeps the passes so far from helping to end play. That includes one that is under way,
    /// or that this hook has just made.
    fn forget_passes(game: &mut Context) -> Reply {
        game.forget_passes()
    }

    /// Ends play, and counts with every stone alive.
    fn count_now(game: &mut Context) -> Reply {
        game.end_play(true)
    }

    /// In `outcome`, carries each side's score forward and plays again from the start.
    fn play_another_leg(game: &mut Context) -> Reply {
        game.play_another_leg()
    }

    /// Brings a rule into force: `"atom for=10"`. If it cannot be, the action is refused.
    fn decree(game: &mut Context, text: &str) -> Reply {
        game.decree(text, false)
    }

    /// Brings a rule into force. If it cannot be, that is announced and the game goes on.
    fn try_decree(game: &mut Context, text: &str) -> Reply {
        game.decree(text, true)
    }

    /// Takes a decreed rule out of force.
    fn repeal(game: &mut Context, name: &str) -> Reply {
        game.repeal(name)
    }

    /// Takes this rule out of force when the action is done, as a rule that works once does.
    fn retire(game: &mut Context) -> Reply {
        game.retire()
    }
);
