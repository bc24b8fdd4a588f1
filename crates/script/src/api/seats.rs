//! Seats, and what they are asked.

use henka_board::PointSet;
use henka_game::{Arg, Context, Seat};
use henka_stones::Colour;

use super::api;
use crate::convert::{self, party};
use crate::stop::{Reply, misuse};
use crate::value::token::Choice;
use crate::value::{Text, Value};

api!(
    /// The seats that play, in order.
    #[get]
    #[fixed]
    fn seats(game: &Context) -> Vec<Value> {
        game.roster().players().map(Value::Seat).collect()
    }

    /// The seat of this name.
    #[fixed]
    fn seat(game: &Context, name: &str) -> Reply<Seat> {
        game.roster().seat(name).map_err(misuse)
    }

    /// The seat that makes a colour's next move, or `()`.
    fn holder_of(game: &Context, colour: Colour) -> Option<Seat> {
        game.holder(colour)
    }

    /// Makes a seat the only one to hold a colour.
    fn give(game: &mut Context, colour: Colour, seat: Seat) -> Reply {
        game.give(colour, seat)
    }

    /// Waits for one action from a seat or a colour before the next move. Meanwhile the game is
    /// in this phase, and only this rule's `offer` is heard.
    fn ask(game: &mut Context, whom: &Value, phase: &str) -> Reply {
        game.ask(party(whom, game)?, convert::word("a phase", phase)?, false)
    }

    /// Waits for a secret action from each of some seats or colours, and then calls `unseal` with
    /// them all. In the phase `"play"` they choose among ordinary moves.
    fn ask_sealed(game: &mut Context, whom: &Value, phase: &str) -> Reply {
        game.ask(party(whom, game)?, convert::word("a phase", phase)?, true)
    }

    /// What it is called.
    #[get]
    #[call(to_string)]
    #[call(to_debug)]
    fn name(table: &Context, seat: Seat) -> Text {
        table.roster().name(seat).into()
    }

    /// The colour that it holds now, or `()`.
    #[get]
    fn colour(table: &Context, seat: Seat) -> Option<Colour> {
        table.holding(seat)
    }

    /// The side that it plays for now, or `()`.
    #[get]
    fn side(table: &Context, seat: Seat) -> Option<Text> {
        Some(table.roster().sides()[table.side_of_seat(seat)?].as_str().into())
    }

    /// The board at which it sits, from 1.
    #[get]
    fn board_number(table: &Context, seat: Seat) -> usize {
        table.roster().spec(seat).board + 1
    }

    /// Whether they are the same seat.
    #[call("==")]
    fn same(seat: Seat, other: Seat) -> bool {
        seat == other
    }

    /// Whether they are different seats.
    #[call("!=")]
    fn different(seat: Seat, other: Seat) -> bool {
        seat != other
    }

    /// The seat that sealed it.
    #[get(seat)]
    fn choice_seat(choice: &Choice) -> Seat {
        choice.0.0
    }

    /// The verb that was sealed.
    #[get(verb)]
    fn choice_verb(table: &Context, choice: &Choice) -> Text {
        table.verb_of(&choice.0.1).into()
    }

    /// The points that were sealed. A pass has none.
    #[get(points)]
    fn choice_points(choice: &Choice) -> PointSet {
        let action = &choice.0.1;
        action
            .point()
            .map_or_else(|| action.args().iter().flat_map(Arg::points).collect(), PointSet::of)
    }

    /// The verb's first argument, or `()`.
    #[get(value)]
    fn choice_value(choice: &Choice) -> Option<Value> {
        choice.0.1.args().first().map(convert::from_arg)
    }
);
