//! What a rule can do to the stones, apart from making moves.

use henka_board::{Grid, Offset, Point, PointSet};
use henka_game::{Context, Halt, Hook, Refusal};
use henka_stones::Colour;

use super::{Callback, api};
use crate::convert::{self, points, single};
use crate::sandbox::spend;
use crate::stage::{Stage, grid_of};
use crate::stop::{Flow, Reply};
use crate::value::Value;
use crate::value::token::Game;

/// Moves a stone, and pays for mending the chain that it leaves.
fn step(table: &mut Context, from: Point, to: Point) -> Reply {
    spend(table.position().at(from).map_or(0, |_| table.position().chain_size(from)));
    table.shift(&[(from, to)])
}

/// Moves a stone as far as it can go in a direction, and says where that is.
fn glide(table: &mut Context, from: Point, way: Offset) -> Reply<Point> {
    let ray = grid_of(table.board())?.ray(from, way);
    match ray.take_while(|at| table.position().at(*at).is_none()).last() {
        Some(to) => step(table, from, to).map(|()| to),
        None => Ok(from),
    }
}

fn stone_count(table: &Context) -> usize {
    table.board().len() - table.position().empty_points().len()
}

/// Sends every stone to the point that the lattice has for it, if it has one.
fn move_all(
    table: &mut Context,
    direction: &Value,
    to: impl Fn(&Grid, Point, Offset) -> Option<Point>,
) -> Reply {
    spend(stone_count(table) * 2);
    let (board, by) = (table.board().clone(), convert::offset(direction)?);
    let grid = grid_of(&board)?;
    table.shift_all(|from| to(grid, from, by), || all_move(by))
}

/// Points whose stones are about to change. Those are paid for, and so is mending the others and
/// going through the marks.
fn changing(value: &Value, table: &Context) -> Reply<PointSet> {
    spend((stone_count(table) + table.mark_count()) / 4);
    points(value, table.board()).inspect(|points| spend(points.len() * 4))
}

/// What everybody is told when all the stones move.
fn all_move(by: Offset) -> String {
    let parts = [(by.y, "up", "down"), (by.x, "right", "left")].into_iter();
    let parts = parts.filter(|part| part.0 != 0).map(|(length, forth, back)| {
        format!("{} {}", length.abs(), if length > 0 { forth } else { back })
    });
    format!("Every stone moves {}", henka_text::listed(parts, "and"))
}

api!(
    /// Puts stones down. That is not a move, and captures nothing. A stone in the way refuses the
    /// action, unless you write `at & game.empty`.
    fn put(game: &mut Context, colour: Colour, at: &Value) -> Reply {
        let at = changing(at, game).map_err(|halt| match (halt, at) {
            (Halt::Misuse(why), Value::Text(_)) if game.hook() == Hook::Setup => {
                Refusal::conflict(format!("the opening stones do not fit this board: {why}")).into()
            }
            (other, _) => other,
        })?;
        game.put(colour, &at)
    }

    /// Takes stones off, as nobody's prisoners.
    fn remove(game: &mut Context, stones: &Value) -> Reply {
        game.remove(&changing(stones, game)?)
    }

    /// Takes stones off as the mover's prisoners, and the mover's own as the opponent's. Neutral
    /// stones and chains that cannot die stay.
    fn capture(game: &mut Context, stones: &Value) -> Reply {
        game.capture(&changing(stones, game)?)
    }

    /// Moves one stone to an empty point.
    fn shift(game: &mut Context, stone: Point, to: Point) -> Reply {
        spend(20);
        step(game, stone, to)
    }

    /// Slides one stone in a direction until it meets a stone or an edge, and returns where it is.
    fn slide(game: &mut Context, stone: Point, direction: &Value) -> Reply<Point> {
        spend(20);
        glide(game, stone, convert::offset(direction)?)
    }

    /// Moves stones all at once, each to the point that a function gives for it, or off the board
    /// if that is none: `game.shift_each(game.board.row(3), |stone| stone.step("right"))`.
    fn shift_each(stage: &mut Stage, game: Game, stones: &PointSet, to: Callback) -> Flow {
        let stones = stage.at(game, |table| stones & &table.position().occupied())?;
        let (mut steps, mut lost) = (Vec::new(), PointSet::new());
        let mut answer = Value::Nothing;
        for from in stones.iter() {
            to(stage, from, &mut answer)?;
            match stage.at(game, |table| points(&answer, table.board()))?? {
                none if none.is_empty() => _ = lost.insert(from),
                to => steps.push((from, single(&to)?)),
            }
        }
        Ok(stage.at(game, |table| {
            spend(stones.len() * 20 + stone_count(table));
            table.remove(&lost)?;
            table.shift(&steps)
        })??)
    }

    /// Moves every stone in a direction. Those with no point to go to are taken off.
    fn shift_all(game: &mut Context, direction: &Value) -> Reply {
        move_all(game, direction, Grid::step)
    }

    /// Moves every stone in a direction, over any hole, and from each side round to the opposite.
    fn cycle_all(game: &mut Context, direction: &Value) -> Reply {
        move_all(game, direction, |grid, from, by| Some(grid.step_round(from, by)))
    }

    /// Turns stones to a colour. That is not a move, and captures nothing.
    fn recolour(game: &mut Context, stones: &Value, colour: Colour) -> Reply {
        game.recolour(&changing(stones, game)?, colour)
    }

    /// Puts a mark on stones, which stays with them for as long as this rule lasts.
    fn mark(game: &mut Context, stones: &Value, mark: &str) -> Reply {
        game.set_mark(&changing(stones, game)?, convert::name("a mark", mark)?, true)
    }

    /// Takes a mark from stones.
    fn unmark(game: &mut Context, stones: &Value, mark: &str) -> Reply {
        game.set_mark(&changing(stones, game)?, mark, false)
    }

    /// In `setup`, replays the `steps` of an SGF file up to a number of moves, with their
    /// prisoners and their ko.
    fn replay(game: &mut Context, steps: &[Value], moves: usize) -> Reply {
        game.replay(&convert::words(steps)?, moves as u32)
    }
);
