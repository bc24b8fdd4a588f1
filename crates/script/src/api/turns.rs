//! Whose move it is, and how many have been made.

use henka_game::Context;
use henka_stones::Colour;

use super::api;
use crate::value::{Collection, Text, Value};

api!(
    /// The colour as whose move the one under way, or else the last, is judged.
    #[get]
    fn mover(game: &Context) -> Colour {
        game.mover()
    }

    /// Whether the move under way, or else the last, is a pass.
    #[get]
    fn passed(game: &Context) -> bool {
        game.passed()
    }

    /// The colour to move. It changes after `after_move`.
    #[get]
    fn to_move(game: &Context) -> Colour {
        game.turn().to_move
    }

    /// The colour that comes after the one to move.
    #[get]
    fn opponent(game: &Context) -> Colour {
        game.opponent(game.turn().to_move)
    }

    /// The colour that comes after this one.
    fn opponent_of(game: &Context, colour: Colour) -> Colour {
        game.opponent(colour)
    }

    /// The colours that are still in the game, in their order of play.
    #[get]
    fn colours(game: &Context) -> Vec<Value> {
        game.playing().iter().map(Value::from).collect()
    }

    /// A map from each colour to this value: `this.left = game.per_colour(3)`.
    fn per_colour(game: &Context, value: &Value) -> Collection {
        game.roster().colours().iter().map(|colour| (colour.into(), value.clone())).collect()
    }

    /// `"play"`, or the phase of the question that is being asked.
    #[get]
    fn phase(game: &Context) -> Text {
        game.phase().name().into()
    }

    /// The moves made since this rule came into force, passes included. In `after_move` and
    /// `next_colour`, the move under way counts.
    #[get]
    fn moves(game: &Context) -> i64 {
        game.turn().moves.into()
    }

    /// The moves that a colour has made in the whole game.
    fn moves_by(game: &Context, colour: Colour) -> i64 {
        game.turn().moves_by[colour].into()
    }

    /// How often the turn has gone to another colour since this rule came into force.
    #[get]
    fn turns(game: &Context) -> i64 {
        game.turn().turns.into()
    }

    /// The moves made so far in this turn, not counting extra ones.
    #[get]
    fn moves_this_turn(game: &Context) -> i64 {
        game.turn().moves_this_turn.into()
    }

    /// How many moves the previous turn of the colour to move had.
    #[get]
    fn moves_last_turn(game: &Context) -> i64 {
        game.turn().moves_last_turn[game.turn().to_move].into()
    }

    /// How many passes in a row the latest moves were.
    #[get]
    fn passes(game: &Context) -> i64 {
        game.turn().passes.into()
    }

    /// Which leg of the match this is, from 1.
    #[get]
    fn leg(game: &Context) -> i64 {
        game.leg().into()
    }
);
