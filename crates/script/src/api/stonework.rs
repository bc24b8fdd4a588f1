//! What a rule can do to the stones, apart from making moves.

use henka_board::{Grid, Offset, Point, PointSet};
use henka_game::{Halt, Hook, Refusal, Table};
use rhai::plugin::*;
use rhai::{Array, FnPtr};

use super::{Game, Points};
use crate::convert::{self, points, single};
use crate::sandbox::spend;
use crate::stage::{Reply, grid_of};

/// Moves a stone, and pays for mending the chain that it leaves.
fn step(table: &mut Table, from: Point, to: Point) -> Result<(), Halt> {
    spend(table.position().at(from).map_or(0, |_| table.position().chain_size(from)));
    table.shift(&[(from, to)])
}

/// Moves a stone as far as it can go in a direction, and says where that is.
fn glide(table: &mut Table, from: Point, way: Offset) -> Result<Point, Halt> {
    let ray = grid_of(table.board())?.ray(from, way);
    match ray.take_while(|at| table.position().at(*at).is_none()).last() {
        Some(to) => step(table, from, to).map(|()| to),
        None => Ok(from),
    }
}

fn stone_count(table: &Table) -> usize {
    table.board().len() - table.position().empty_points().len()
}

/// Sends every stone to the point that the lattice has for it, if it has one.
fn move_all(
    game: &Game,
    direction: &Dynamic,
    to: fn(&Grid, Point, Offset) -> Option<Point>,
) -> Reply {
    game.with(|table| {
        spend(stone_count(table) * 2);
        let (board, by) = (table.board().clone(), convert::offset(direction)?);
        let grid = grid_of(&board)?;
        table.shift_all(|from| to(grid, from, by), || all_move(by))
    })
}

/// Points whose stones are about to change. Those are paid for, and so is mending the others and
/// going through the marks.
fn changing(value: &Dynamic, table: &Table) -> Result<PointSet, Halt> {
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

#[export_module(manifest)]
pub mod api {
    /// Puts stones down. That is not a move, and captures nothing. A stone in the way refuses the
    /// action, unless you write `at & game.empty`.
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
        game.with(|it| glide(it, single(&stone.0)?, convert::offset(&direction)?).map(Points::of))
    }

    /// Looks up, right, down and left from a point, and slides the nearest stone each way if it is
    /// one of the `loose`: away if it is also one of the `repelled`, and else towards the point.
    /// None slides twice. Returns the points where those stones were and now are.
    #[rhai_fn(return_raw)]
    pub fn slide_nearest(
        game: &mut Game,
        point: Points,
        mut loose: Points,
        repelled: Points,
    ) -> Reply<Points> {
        spend(100);
        game.with(|table| {
            let (point, mut trail) = (single(&point.0)?, PointSet::new());
            for way in Offset::STRAIGHT {
                let is_stone = |at: &Point| table.position().at(*at).is_some();
                let nearest = grid_of(table.board())?.ray(point, way).find(is_stone);
                if let Some(from) = nearest.filter(|stone| loose.0.contains(*stone)) {
                    let way = if repelled.0.contains(from) { way } else { -way };
                    trail.extend([from, glide(table, from, way)?]);
                    loose.0 -= &trail;
                }
            }
            Ok(Points(trail))
        })
    }

    /// Moves stones all at once, each to the point that a function gives for it, or off the board
    /// if that is none: `game.shift_each(game.board.row(3), |stone| stone.step("right"))`.
    #[rhai_fn(return_raw)]
    pub fn shift_each(
        call: NativeCallContext,
        game: &mut Game,
        stones: Points,
        to: FnPtr,
    ) -> Reply {
        let stones = game.with(|table| Ok(&stones.0 & &table.position().occupied()))?;
        let (mut steps, mut lost) = (Vec::new(), PointSet::new());
        for from in stones.iter() {
            let answer = to.call_raw(&call, None, [Dynamic::from(Points::of(from))])?;
            game.with(|table| {
                match points(&answer, table.board())? {
                    none if none.is_empty() => drop(lost.insert(from)),
                    to => steps.push((from, single(&to)?)),
                }
                Ok(())
            })?;
        }
        game.with(|table| {
            spend(stones.len() * 20 + stone_count(table));
            table.remove(&lost)?;
            table.shift(&steps)
        })
    }

    /// Moves every stone in a direction. Those with no point to go to are taken off.
    #[rhai_fn(return_raw)]
    pub fn shift_all(game: &mut Game, direction: Dynamic) -> Reply {
        move_all(game, &direction, Grid::step)
    }

    /// Moves every stone in a direction, over any hole, and from each side round to the opposite.
    #[rhai_fn(return_raw)]
    pub fn cycle_all(game: &mut Game, direction: Dynamic) -> Reply {
        move_all(game, &direction, |grid, from, by| Some(grid.step_round(from, by)))
    }

    /// Turns stones to a colour. That is not a move, and captures nothing.
    #[rhai_fn(return_raw)]
    pub fn recolour(game: &mut Game, stones: Dynamic, colour: &str) -> Reply {
        game.with(|table| table.recolour(&changing(&stones, table)?, convert::colour(colour)?))
    }

    /// Puts a mark on stones, which stays with them for as long as this rule lasts.
    #[rhai_fn(return_raw)]
    pub fn mark(game: &mut Game, stones: Dynamic, mark: &str) -> Reply {
        game.with(|it| it.set_mark(&changing(&stones, it)?, &convert::word("a mark", mark)?, true))
    }

    /// Takes a mark from stones.
    #[rhai_fn(return_raw)]
    pub fn unmark(game: &mut Game, stones: Dynamic, mark: &str) -> Reply {
        game.with(|table| table.set_mark(&changing(&stones, table)?, mark, false))
    }

    /// In `setup`, replays the `steps` of an SGF file up to a number of moves, with their
    /// prisoners and their ko.
    #[rhai_fn(return_raw)]
    pub fn replay(game: &mut Game, steps: Array, moves: i64) -> Reply {
        game.with(|table| {
            table.replay(&convert::words(&steps.into())?, convert::count(moves)? as u32)
        })
    }
}
