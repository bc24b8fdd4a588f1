//! What a rule can ask the game.

use henka_board::PointSet;
use henka_game::{Halt, OptionKind};
use henka_stones::Position;
use henka_text::unknown;
use rhai::Array;
use rhai::plugin::*;

use super::{Board, Game, Points};
use crate::memo::{MOVES, NOTHING, TURNS};
use crate::sandbox::spend;
use crate::stage::{self, Reply, misuse};
use crate::{convert, memory};

pub(super) fn option_value(name: &str) -> Reply<Dynamic> {
    let (value, is_points) = stage::options(|options| match options.get(name) {
        Some((spec, value)) => Ok((convert::from_value(value), spec.kind == OptionKind::Points)),
        None => Err(misuse(unknown("option", name, options.iter().map(|(spec, _)| &spec.name)))),
    })?;
    if !is_points {
        return Ok(value);
    }
    stage::board(|board| Ok(Dynamic::from(Points(convert::points(&value, board)?))))
}

fn ataris(position: &Position) -> Result<Points, Halt> {
    let stones = position.iter().map(|(stone, _)| stone);
    Ok(Points::from(stones.filter(|stone| position.only_liberty(*stone).is_some())))
}

#[export_module]
pub mod api {
    /// The value of an option, whichever rule declares it.
    #[rhai_fn(return_raw)]
    pub fn option(_game: &mut Game, name: &str) -> Reply<Dynamic> {
        option_value(name)
    }

    /// The graph, with its rows, sides and centre.
    #[rhai_fn(get = "board")]
    pub fn board(_game: &mut Game) -> Board {
        Board
    }

    /// Which of several boards this is, from 1.
    #[rhai_fn(get = "board_number", return_raw)]
    pub fn board_number(game: &mut Game) -> Reply<i64> {
        game.glance(NOTHING, |table| Ok(table.board_index() as i64 + 1))
    }

    /// The game at another board, counted from 1.
    #[rhai_fn(return_raw)]
    pub fn on_board(game: &mut Game, number: i64) -> Reply<Game> {
        game.with(|table| match convert::count(number)?.checked_sub(1) {
            Some(index) if index < table.roster().boards() => Ok(Game(Some(index))),
            _ => Err(misuse(format!("there is no board {number}"))),
        })
    }

    /// Every stone.
    #[rhai_fn(get = "stones", return_raw)]
    pub fn stones(game: &mut Game) -> Reply<Points> {
        game.with(|table| Ok(Points(table.position().occupied())))
    }

    /// The stones of a colour.
    #[rhai_fn(return_raw)]
    pub fn stones_of(game: &mut Game, colour: &str) -> Reply<Points> {
        game.with(|table| Ok(Points(table.position().stones_of(convert::colour(colour)?).clone())))
    }

    /// The empty points.
    #[rhai_fn(get = "empty", return_raw)]
    pub fn empty(game: &mut Game) -> Reply<Points> {
        game.with(|table| Ok(Points(table.position().empty())))
    }

    /// The empty points that no rule's `permit` bars to the colour to move.
    #[rhai_fn(get = "playable", return_raw)]
    pub fn playable(game: &mut Game) -> Reply<Points> {
        game.with(|table| table.playable().map(Points))
    }

    /// Those of some points where a stone of the colour to move is not suicide, vetoed or ko.
    /// Each is tried and taken back, so keep the set small.
    #[rhai_fn(return_raw)]
    pub fn legal(game: &mut Game, points: Points) -> Reply<Points> {
        spend(points.0.len() * 20);
        game.with(|table| table.legal(&points.0, table.turn().to_move).map(Points))
    }

    /// The stones of chains that have no liberty and can die.
    #[rhai_fn(get = "without_liberty", return_raw)]
    pub fn without_liberty(game: &mut Game) -> Reply<Points> {
        stage::sweep(1)?;
        game.with(|table| Ok(Points(table.without_liberty())))
    }

    /// The stones of chains that have one liberty.
    #[rhai_fn(get = "in_atari", return_raw)]
    pub fn in_atari(game: &mut Game) -> Reply<Points> {
        stage::sweep(1)?;
        game.with(|table| ataris(table.position()))
    }

    /// The stones that were in atari before the move under way.
    #[rhai_fn(get = "was_in_atari", return_raw)]
    pub fn was_in_atari(game: &mut Game) -> Reply<Points> {
        stage::sweep(8)?;
        game.with(|table| ataris(&table.position_before()))
    }

    /// The stones that carry a mark.
    #[rhai_fn(return_raw)]
    pub fn marked(game: &mut Game, mark: &str) -> Reply<Points> {
        game.with(|table| Ok(Points(table.marked(mark))))
    }

    /// Where the move under way, or else the last move, put stones.
    #[rhai_fn(get = "played", return_raw)]
    pub fn played(game: &mut Game) -> Reply<Points> {
        game.with(|table| Ok(Points(table.played().clone())))
    }

    /// Where the move under way, or else the last, put new stones: nowhere, if it only moved some.
    #[rhai_fn(get = "placed", return_raw)]
    pub fn placed(game: &mut Game) -> Reply<Points> {
        game.with(|it| {
            Ok(Points(if it.travelled() { PointSet::new() } else { it.played().clone() }))
        })
    }

    /// The points from which the move under way, or else the last, captured stones.
    #[rhai_fn(get = "captured", return_raw)]
    pub fn captured(game: &mut Game) -> Reply<Points> {
        game.with(|table| Ok(Points::from(table.captured().iter().map(|(point, _)| *point))))
    }

    /// The points from which the move under way, or else the last, captured stones of one colour.
    #[rhai_fn(return_raw)]
    pub fn captured_from(game: &mut Game, colour: &str) -> Reply<Points> {
        game.with(|table| {
            let colour = convert::colour(colour)?;
            Ok(Points::from(table.captured().iter().filter(|it| it.1 == colour).map(|it| it.0)))
        })
    }

    /// The points from which another colour's last move captured stones of the colour to move.
    #[rhai_fn(get = "lost", return_raw)]
    pub fn lost(game: &mut Game) -> Reply<Points> {
        game.with(|table| {
            let own = Some(table.turn().to_move).filter(|own| *own != table.mover());
            Ok(Points::from(table.captured().iter().filter(|it| Some(it.1) == own).map(|it| it.0)))
        })
    }

    /// The colour as whose move the one under way, or else the last, is judged.
    #[rhai_fn(get = "mover", return_raw)]
    pub fn mover(game: &mut Game) -> Reply<ImmutableString> {
        game.glance(NOTHING, |table| Ok(table.mover().name().into()))
    }

    /// Whether the move under way, or else the last, is a pass.
    #[rhai_fn(get = "passed", return_raw)]
    pub fn passed(game: &mut Game) -> Reply<bool> {
        game.glance(NOTHING, |table| Ok(table.passed()))
    }

    /// The colour to move. It changes after `after_move`.
    #[rhai_fn(get = "to_move", return_raw)]
    pub fn to_move(game: &mut Game) -> Reply<ImmutableString> {
        game.glance(NOTHING, |table| Ok(table.turn().to_move.name().into()))
    }

    /// The colour that comes after the one to move.
    #[rhai_fn(get = "opponent", return_raw)]
    pub fn opponent(game: &mut Game) -> Reply<ImmutableString> {
        game.glance(NOTHING, |table| Ok(table.opponent(table.turn().to_move).name().into()))
    }

    /// The colour that comes after this one.
    #[rhai_fn(return_raw)]
    pub fn opponent_of(game: &mut Game, colour: &str) -> Reply<ImmutableString> {
        game.glance(NOTHING, |table| Ok(table.opponent(convert::colour(colour)?).name().into()))
    }

    /// The colours that are still in the game, in their order of play.
    #[rhai_fn(get = "colours", return_raw)]
    pub fn colours(game: &mut Game) -> Reply<Array> {
        game.glance(NOTHING, |table| {
            Ok(table.playing().iter().map(|colour| colour.name().into()).collect())
        })
    }

    /// `"play"`, or the phase of the question that is being asked.
    #[rhai_fn(get = "phase", return_raw)]
    pub fn phase(game: &mut Game) -> Reply<ImmutableString> {
        game.glance(NOTHING, |table| Ok(table.phase().into()))
    }

    /// The moves made since this rule came into force, passes included. In `after_move` and
    /// `next_colour`, the move under way counts.
    #[rhai_fn(get = "moves", return_raw)]
    pub fn moves(game: &mut Game) -> Reply<i64> {
        game.glance(MOVES, |table| Ok(table.turn().moves.into()))
    }

    /// The moves that a colour has made in the whole game.
    #[rhai_fn(return_raw)]
    pub fn moves_by(game: &mut Game, colour: &str) -> Reply<i64> {
        game.with(|table| Ok(table.turn().moves_by[convert::colour(colour)?].into()))
    }

    /// How often the turn has gone to another colour since this rule came into force.
    #[rhai_fn(get = "turns", return_raw)]
    pub fn turns(game: &mut Game) -> Reply<i64> {
        game.glance(TURNS, |table| Ok(table.turn().turns.into()))
    }

    /// The moves made so far in this turn, not counting extra ones.
    #[rhai_fn(get = "moves_this_turn", return_raw)]
    pub fn moves_this_turn(game: &mut Game) -> Reply<i64> {
        game.glance(NOTHING, |table| Ok(table.turn().moves_this_turn.into()))
    }

    /// How many moves the previous turn of the colour to move had.
    #[rhai_fn(get = "moves_last_turn", return_raw)]
    pub fn moves_last_turn(game: &mut Game) -> Reply<i64> {
        game.glance(NOTHING, |table| Ok(table.turn().moves_last_turn[table.turn().to_move].into()))
    }

    /// How many passes in a row the latest moves were.
    #[rhai_fn(get = "passes", return_raw)]
    pub fn passes(game: &mut Game) -> Reply<i64> {
        game.glance(NOTHING, |table| Ok(table.turn().passes.into()))
    }

    /// Which leg of the match this is, from 1.
    #[rhai_fn(get = "leg", return_raw)]
    pub fn leg(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.leg().into()))
    }

    /// How many stones a colour has taken since this rule came into force.
    #[rhai_fn(return_raw)]
    pub fn prisoners(game: &mut Game, colour: &str) -> Reply<i64> {
        game.with(|table| Ok(table.prisoners(convert::colour(colour)?).into()))
    }

    /// What White is given.
    #[rhai_fn(get = "komi", return_raw)]
    pub fn komi(game: &mut Game) -> Reply<f64> {
        game.with(|table| Ok(table.komi()))
    }

    /// The points that rules have awarded to a colour.
    #[rhai_fn(return_raw)]
    pub fn awarded(game: &mut Game, colour: &str) -> Reply<f64> {
        game.with(|table| Ok(table.awarded(convert::colour(colour)?)))
    }

    /// A colour's stones, and the empty regions that touch that colour alone. In `score` and
    /// `outcome` the dead stones are already off the board.
    #[rhai_fn(return_raw)]
    pub fn area_of(game: &mut Game, colour: &str) -> Reply<Points> {
        stage::sweep(8)?;
        game.with(|table| {
            Ok(Points(PointSet::clone(&table.areas().area[convert::colour(colour)?])))
        })
    }

    /// How many groups a colour has: its chains, joined through its own territory.
    #[rhai_fn(return_raw)]
    pub fn groups_of(game: &mut Game, colour: &str) -> Reply<i64> {
        stage::sweep(8)?;
        game.with(|table| Ok(table.areas().groups[convert::colour(colour)?].into()))
    }

    /// A number that stands for the stones on all boards.
    #[rhai_fn(get = "fingerprint", return_raw)]
    pub fn fingerprint(game: &mut Game) -> Reply<i64> {
        game.with(|table| Ok(table.fingerprint() as i64))
    }

    /// Whether this rule has called `remember` with such a value since the ko history began.
    #[rhai_fn(return_raw)]
    pub fn has_seen(game: &mut Game, value: Dynamic) -> Reply<bool> {
        game.with(|table| Ok(table.has_seen(memory::fingerprint(&value)?)))
    }
}
