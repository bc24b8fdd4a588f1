//! Drawing by lot.

use std::ops::{Range, RangeInclusive};

use henka_board::{Point, PointSet};
use henka_game::Context;

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stop::{Reply, misuse};
use crate::value::Value;

api!(
    /// Draws by lot a whole number from 0 up to but not including `count`.
    fn lot(game: &mut Context, count: usize) -> Reply<usize> {
        if count == 0 {
            return Err(misuse("there is nothing to draw from"));
        }
        game.lot(count)
    }

    /// Draws by lot a whole number in a range: `game.lot(1..=6)` rolls a die.
    #[call(lot)]
    fn lot_through(game: &mut Context, range: &RangeInclusive<i64>) -> Reply<i64> {
        lot_up_to(game, &(*range.start()..range.end().saturating_add(1)))
    }

    /// Draws by lot a whole number in a range: `game.lot(1..=6)` rolls a die.
    #[call(lot)]
    fn lot_up_to(game: &mut Context, range: &Range<i64>) -> Reply<i64> {
        let count = convert::count(range.end.saturating_sub(range.start).max(0))?;
        Ok(range.start + lot(game, count)? as i64)
    }

    /// Draws one item of an array by lot, or `()` from an empty one.
    #[call(lot)]
    fn lot_of_items(game: &mut Context, items: &[Value]) -> Reply<Value> {
        Ok(if items.is_empty() { Value::Nothing } else { items[game.lot(items.len())?].clone() })
    }

    /// Draws one of some points by lot.
    #[call(lot)]
    fn lot_of_points(game: &mut Context, points: &PointSet) -> Reply<PointSet> {
        let count = points.len();
        spend(count / 4);
        let drawn = if count == 0 { None } else { points.nth(game.lot(count)?) };
        Ok(drawn.into_iter().collect())
    }

    /// Draws so many of some points by lot, or all of them if there are fewer.
    #[call(lot)]
    fn lot_of_several(game: &mut Context, points: &PointSet, count: usize) -> Reply<PointSet> {
        spend(points.len() / 4);
        let mut left: Vec<Point> = points.iter().collect();
        (0..count.min(left.len())).map(|_| Ok(left.swap_remove(game.lot(left.len())?))).collect()
    }

    /// Draws by lot, and is true so many times in a hundred.
    fn chance(game: &mut Context, percent: i64) -> Reply<bool> {
        Ok((game.lot(100)? as i64) < percent)
    }

    /// An array in an order drawn by lot. Do not keep a secret order: draw as you reveal.
    fn shuffled(game: &mut Context, items: &[Value]) -> Reply<Vec<Value>> {
        let mut items = items.to_vec();
        for last in (1..items.len()).rev() {
            items.swap(last, game.lot(last + 1)?);
        }
        Ok(items)
    }
);
