//! Whose move it is, and how many have been made.

use rhai::plugin::*;
use rhai::{Array, Map};

use super::Game;
use crate::convert;
use crate::stage::Reply;

#[export_module(manifest)]
pub mod api {
    /// The colour as whose move the one under way, or else the last, is judged.
    #[rhai_fn(get = "mover", return_raw)]
    pub fn mover(game: &mut Game) -> Reply<ImmutableString> {
        game.with(|table| Ok(table.mover().name().into()))
    }

    /// Whether the move under way, or else the last, is a pass.
    #[rhai_fn(get = "passed", return_raw)]
    pub fn passed(game: &mut Game) -> Reply<bool> {
        game.with(|table| Ok(table.passed()))
    }

    /// The colour to move. It changes after `after_move`.
    #[rhai_fn(get = "to_move", return_raw)]
    pub fn to_move(game: &mut Game) -> Reply<ImmutableString> {
        game.with(|table| Ok(table.turn().to_move.name().into()))
    }

    /// The colour that comes after the one to move.
    #[rhai_fn(get = "opponent", return_raw)]
    pub fn opponent(game: &mut Game) -> Reply<ImmutableString> {
        game.with(|table| Ok(table.opponent(table.turn().to_move).name().into()))
    }

    /// The colour that comes after this one.
    #[rhai_fn(return_raw)]
    pub fn opponent_of(game: &mut Game, colour: &str) -> Reply<ImmutableString> {
        game.with(|table| Ok(table.opponent(convert::colour(colour)?).name().into()))
    }

    /// The colours that are still in the game, in their order of play.
    #[rhai_fn(get = "colours", return_raw)]
    pub fn colours(game: &mut Game) -> Reply<Array> {
        game.with(|table| Ok(table.playing().iter().map(|colour| colour.name().into()).collect()))
    }

    /// A map from each colour to this value: `this.left = game.per_colour(3)`.
    #[rhai_fn(return_raw)]
    pub fn per_colour(game: &mut Game, value: Dynamic) -> Reply<Map> {
        game.with(|table| {
            Ok(table
                .roster()
                .colours()
                .iter()
                .map(|it| (it.name().into(), value.clone()))
                .collect())
        })
    }

    /// `"play"`, or the phase of the question that is being asked.
    #[rhai_fn(get = "phase", return_raw)]
    pub fn phase(game: &mut Game) -> Reply<ImmutableString> {
        game.with(|table| Ok(table.phase().into()))
    }

    /// The moves made since this rule came into force, passes included. In `after_move` and
    /// `next_colour`, the move under way counts.
    #[rhai_fn(get = "moves", return_raw)]
    pub fn moves(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.turn().moves.into()))
    }

    /// The moves that a colour has made in the whole game.
    #[rhai_fn(return_raw)]
    pub fn moves_by(game: &mut Game, colour: &str) -> Reply<i64> {
        game.with(|table| Ok(table.turn().moves_by[convert::colour(colour)?].into()))
    }

    /// How often the turn has gone to another colour since this rule came into force.
    #[rhai_fn(get = "turns", return_raw)]
    pub fn turns(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.turn().turns.into()))
    }

    /// The moves made so far in this turn, not counting extra ones.
    #[rhai_fn(get = "moves_this_turn", return_raw)]
    pub fn moves_this_turn(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.turn().moves_this_turn.into()))
    }

    /// How many moves the previous turn of the colour to move had.
    #[rhai_fn(get = "moves_last_turn", return_raw)]
    pub fn moves_last_turn(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.turn().moves_last_turn[table.turn().to_move].into()))
    }

    /// How many passes in a row the latest moves were.
    #[rhai_fn(get = "passes", return_raw)]
    pub fn passes(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.turn().passes.into()))
    }

    /// Which leg of the match this is, from 1.
    #[rhai_fn(get = "leg", return_raw)]
    pub fn leg(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.leg().into()))
    }
}
