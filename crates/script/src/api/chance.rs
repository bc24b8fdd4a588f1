//! Drawing by lot.

use std::ops::{Range, RangeInclusive};

use henka_board::Point;
use henka_game::{Halt, Table};
use rhai::Array;
use rhai::plugin::*;

use super::{Game, Points};
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{Reply, misuse};

fn draw<T>(table: &mut Table, items: &mut Vec<T>) -> Result<Option<T>, Halt> {
    if items.is_empty() {
        return Ok(None);
    }
    Ok(Some(items.swap_remove(table.lot(items.len())?)))
}

#[export_module(manifest)]
pub mod api {
    /// Draws by lot a whole number from 0 up to but not including `count`.
    #[rhai_fn(return_raw)]
    pub fn lot(game: &mut Game, count: i64) -> Reply<i64> {
        game.with(|table| match convert::count(count)? {
            0 => Err(misuse("there is nothing to draw from")),
            count => Ok(table.lot(count)? as i64),
        })
    }

    /// Draws by lot a whole number in a range: `game.lot(1..=6)` rolls a die.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_through(game: &mut Game, range: RangeInclusive<i64>) -> Reply<i64> {
        lot_up_to(game, *range.start()..range.end().saturating_add(1))
    }

    /// Draws by lot a whole number in a range: `game.lot(1..=6)` rolls a die.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_up_to(game: &mut Game, range: Range<i64>) -> Reply<i64> {
        Ok(range.start + lot(game, range.end.saturating_sub(range.start).max(0))?)
    }

    /// Draws one item of an array by lot, or `()` from an empty one.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_of_items(game: &mut Game, mut items: Array) -> Reply<Dynamic> {
        game.with(|table| Ok(draw(table, &mut items)?.unwrap_or_default()))
    }

    /// Draws one of some points by lot.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_of_points(game: &mut Game, points: Points) -> Reply<Points> {
        lot_of_several(game, points, 1)
    }

    /// Draws so many of some points by lot, or all of them if there are fewer.
    #[rhai_fn(name = "lot", return_raw)]
    pub fn lot_of_several(game: &mut Game, points: Points, count: i64) -> Reply<Points> {
        spend(points.0.len() / 4);
        game.with(|table| {
            let mut left: Vec<Point> = points.0.iter().collect();
            let draws = 0..convert::count(count)?.min(left.len());
            let drawn = draws.filter_map(|_| draw(table, &mut left).transpose());
            drawn.collect::<Result<_, _>>().map(Points)
        })
    }

    /// Draws by lot, and is true so many times in a hundred.
    #[rhai_fn(return_raw)]
    pub fn chance(game: &mut Game, percent: i64) -> Reply<bool> {
        Ok(lot(game, 100)? < percent)
    }

    /// An array in an order drawn by lot. Do not keep a secret order: draw as you reveal.
    #[rhai_fn(return_raw)]
    pub fn shuffled(game: &mut Game, mut items: Array) -> Reply<Array> {
        game.with(|table| {
            for last in (1..items.len()).rev() {
                items.swap(last, table.lot(last + 1)?);
            }
            Ok(items)
        })
    }
}
