//! What a rule can ask the game.

use henka_board::{Point, PointSet};
use henka_game::{Halt, OptionKind};
use henka_stones::{Colour, Position};
use henka_text::unknown;
use rhai::plugin::*;

use super::{Board, Game, Points};
use crate::sandbox::spend;
use crate::stage::{self, Reply, grid_of, misuse};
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
    let stones = position.iter().filter(|(_, colour)| colour.plays()).map(|(stone, _)| stone);
    Ok(Points::from(stones.filter(|stone| position.only_liberty(*stone).is_some())))
}

#[export_module(manifest)]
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
        game.with(|table| Ok(table.board_index() as i64 + 1))
    }

    /// The game at another board, counted from 1.
    #[rhai_fn(return_raw)]
    pub fn on_board(game: &mut Game, number: i64) -> Reply<Game> {
        game.with(|table| match convert::count(number)?.checked_sub(1) {
            Some(index) if index < table.roster().boards() => Ok(Game(Some(index))),
            _ => Err(misuse(format!("there is no board {number}"))),
        })
    }

    /// Whether the game now has something that a rule could name in `needs`, such as `"turns"`.
    #[rhai_fn(return_raw)]
    pub fn provides(game: &mut Game, what: &str) -> Reply<bool> {
        game.with(|table| Ok(table.provides(what)))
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
        game.with(|table| {
            let legal = |at| table.is_legal_at(at).map(|legal| legal.then_some(at)).transpose();
            points.0.iter().filter_map(legal).collect::<Result<_, _>>().map(Points)
        })
    }

    /// Whether any of some points is `legal`. It stops at the first, so the set may be large.
    #[rhai_fn(return_raw)]
    pub fn any_legal(game: &mut Game, points: Points) -> Reply<bool> {
        game.with(|table| {
            for point in points.0.iter() {
                spend(20);
                if table.is_legal_at(point)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// The empty points whose neighbours are all stones of a colour.
    #[rhai_fn(return_raw)]
    pub fn eyes_of(game: &mut Game, colour: &str) -> Reply<Points> {
        stage::sweep(1)?;
        game.with(|table| {
            let (position, colour) = (table.position(), convert::colour(colour)?);
            Ok(Points::from(position.empty().iter().filter(|at| position.is_eye(*at, colour))))
        })
    }

    /// The stones of the chains that touch two opposite sides. Sides that are joined do not count.
    #[rhai_fn(get = "side_to_side", return_raw)]
    pub fn side_to_side(game: &mut Game) -> Reply<Points> {
        stage::sweep(1)?;
        game.with(|table| {
            let (position, mut across) = (table.position(), PointSet::new());
            let plays = |at: &Point| position.at(*at).is_some_and(Colour::plays);
            let heads = |side: &[Point]| -> PointSet {
                side.iter().copied().filter(plays).map(|at| position.chain_head(at)).collect()
            };
            for [side, opposite] in grid_of(table.board())?.open_sides() {
                across |= &(&heads(side) & &heads(opposite));
            }
            Ok(Points(position.chains_at(&across)))
        })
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

    /// The other colours' stones that touch the move under way, or else the last, and are in atari.
    #[rhai_fn(get = "put_in_atari", return_raw)]
    pub fn put_in_atari(game: &mut Game) -> Reply<Points> {
        game.with(|table| {
            let position = table.position();
            let beside = &table.board().around(table.played()) - position.stones_of(table.mover());
            Ok(Points(position.chains_at(&table.with_liberties(&beside, 1))))
        })
    }

    /// The stones that carry a mark.
    #[rhai_fn(return_raw)]
    pub fn marked(game: &mut Game, mark: &str) -> Reply<Points> {
        game.with(|table| {
            spend(table.mark_count() / 4);
            Ok(Points(table.marked(mark)))
        })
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
