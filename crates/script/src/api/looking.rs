//! What a rule can ask the game.

use henka_board::{Point, PointSet};
use henka_game::{Context, OptionKind};
use henka_stones::{Colour, Position};
use henka_text::unknown;

use super::api;
use crate::sandbox::spend;
use crate::stage::{Stage, grid_of, sweep};
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::{Board, Game};
use crate::{convert, memory};

pub(super) fn option_value(stage: &mut Stage, name: &str) -> Reply<Value> {
    let options = stage.options()?;
    let Some((spec, data)) = options.get(name) else {
        return Err(misuse(unknown("option", name, options.iter().map(|(spec, _)| &spec.name))));
    };
    let value = convert::from_data(data);
    match spec.kind {
        OptionKind::Points => convert::points(&value, stage.graph()?).map(Value::Points),
        _ => Ok(value),
    }
}

fn ataris(position: &Position) -> PointSet {
    let stones = position.iter().filter(|(_, colour)| colour.plays()).map(|(stone, _)| stone);
    stones.filter(|stone| position.only_liberty(*stone).is_some()).collect()
}

api!(
    /// The value of an option, whichever rule declares it.
    #[fixed]
    fn option(stage: &mut Stage, _game: Game, name: &str) -> Reply<Value> {
        option_value(stage, name)
    }

    /// The graph, with its rows, sides and centre.
    #[get]
    fn board(_game: Game) -> Board {
        Board
    }

    /// Which of several boards this is, from 1.
    #[get]
    fn board_number(game: &Context) -> usize {
        game.board_index() + 1
    }

    /// The game at another board, counted from 1.
    fn on_board(game: &Context, number: usize) -> Reply<Game> {
        match number.checked_sub(1) {
            Some(index) if index < game.roster().boards() => Ok(Game(Some(index))),
            _ => Err(misuse(format!("there is no board {number}"))),
        }
    }

    /// Whether the game now has something that a rule could name in `needs`, such as `"turns"`.
    fn provides(game: &Context, what: &str) -> bool {
        game.provides(what)
    }

    /// Every stone.
    #[get]
    fn stones(game: &Context) -> PointSet {
        game.position().occupied()
    }

    /// The stones of a colour.
    fn stones_of(game: &Context, colour: Colour) -> PointSet {
        game.position().stones_of(colour).clone()
    }

    /// The empty points.
    #[get]
    fn empty(game: &Context) -> PointSet {
        game.position().empty()
    }

    /// The empty points that no rule's `permit` bars to the colour to move.
    #[get]
    fn playable(game: &mut Context) -> Reply<PointSet> {
        game.playable()
    }

    /// Those of some points where a stone of the colour to move is not suicide, vetoed or ko.
    /// Where a rule has a say in moves, each is tried and taken back, so keep the set small.
    fn legal(game: &mut Context, points: &PointSet) -> Reply<PointSet> {
        spend(points.len() * 20);
        game.legal_among(points)
    }

    /// Whether any of some points is `legal`. It stops at the first, so the set may be large.
    fn any_legal(game: &mut Context, points: &PointSet) -> Reply<bool> {
        for point in points.iter() {
            spend(20);
            if game.is_legal_at(point)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The empty points whose neighbours are all stones of a colour.
    fn eyes_of(game: &Context, colour: Colour) -> PointSet {
        sweep(game.board(), 1);
        game.position().eyes(colour)
    }

    /// The stones of the chains that touch two opposite sides. Sides that are joined do not count.
    #[get]
    fn side_to_side(game: &Context) -> Reply<PointSet> {
        sweep(game.board(), 1);
        let (position, mut across) = (game.position(), PointSet::new());
        let plays = |at: &Point| position.at(*at).is_some_and(Colour::plays);
        let heads = |side: &[Point]| -> PointSet {
            side.iter().copied().filter(plays).map(|at| position.chain_head(at)).collect()
        };
        for [side, opposite] in grid_of(game.board())?.open_sides() {
            across |= &(&heads(side) & &heads(opposite));
        }
        Ok(position.chains_at(&across))
    }

    /// The stones of chains that have no liberty and can die.
    #[get]
    fn without_liberty(game: &Context) -> PointSet {
        sweep(game.board(), 1);
        game.without_liberty()
    }

    /// The stones of chains that have one liberty.
    #[get]
    fn in_atari(game: &Context) -> PointSet {
        sweep(game.board(), 1);
        ataris(game.position())
    }

    /// The stones that were in atari before the move under way.
    #[get]
    fn was_in_atari(game: &Context) -> PointSet {
        sweep(game.board(), 8);
        ataris(&game.position_before())
    }

    /// The stones that carry a mark.
    fn marked(game: &Context, mark: &str) -> PointSet {
        spend(game.mark_count() / 4);
        game.marked(mark)
    }

    /// Where the move under way, or else the last move, put stones.
    #[get]
    fn played(game: &Context) -> PointSet {
        game.played().clone()
    }

    /// Where the move under way, or else the last, put new stones: nowhere, if it only moved some.
    #[get]
    fn placed(game: &Context) -> PointSet {
        if game.travelled() { PointSet::new() } else { game.played().clone() }
    }

    /// The points from which the move under way, or else the last, captured stones.
    #[get]
    fn captured(game: &Context) -> PointSet {
        game.captured().iter().map(|(point, _)| *point).collect()
    }

    /// The points from which the move under way, or else the last, captured stones of one colour.
    fn captured_from(game: &Context, colour: Colour) -> PointSet {
        game.captured().iter().filter(|it| it.1 == colour).map(|it| it.0).collect()
    }

    /// The points from which another colour's last move captured stones of the colour to move.
    #[get]
    fn lost(game: &Context) -> PointSet {
        game.lost()
    }

    /// A number that stands for the stones on all boards.
    #[get]
    fn fingerprint(game: &Context) -> i64 {
        game.fingerprint() as i64
    }

    /// Whether this rule has called `remember` with such a value since the ko history began.
    fn has_seen(game: &Context, value: &Value) -> Reply<bool> {
        Ok(game.has_seen(memory::fingerprint(value)?))
    }
);
