//! Prisoners, areas and scores.

use henka_board::PointSet;
use rhai::plugin::*;

use super::{Game, Points};
use crate::convert;
use crate::stage::{self, Reply};

#[export_module(manifest)]
pub mod api {
    /// How many stones a colour has taken since this rule came into force.
    #[rhai_fn(return_raw)]
    pub fn prisoners_of(game: &mut Game, colour: &str) -> Reply<i64> {
        game.with(|table| Ok(table.prisoners(convert::colour(colour)?).into()))
    }

    /// What White is given.
    #[rhai_fn(get = "komi", return_raw)]
    pub fn komi(game: &mut Game) -> Reply<f64> {
        game.with(|table| Ok(table.komi()))
    }

    /// The points that rules have awarded to a colour.
    #[rhai_fn(return_raw)]
    pub fn awarded_to(game: &mut Game, colour: &str) -> Reply<f64> {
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

    /// The empty regions that touch one colour alone.
    #[rhai_fn(return_raw)]
    pub fn territory_of(game: &mut Game, colour: &str) -> Reply<Points> {
        let area = area_of(game, colour)?;
        game.with(|table| Ok(Points(&area.0 & &table.position().empty())))
    }

    /// A colour's score, with komi and the awards so far. During play every stone counts as alive;
    /// in `outcome` it is the final score.
    #[rhai_fn(return_raw)]
    pub fn score_of(game: &mut Game, colour: &str) -> Reply<f64> {
        stage::sweep(16)?;
        game.with(|table| Ok(table.score_so_far(convert::colour(colour)?)))
    }

    /// In `score` and `outcome`, the points from which dead stones have been taken.
    #[rhai_fn(get = "dead", return_raw)]
    pub fn dead(game: &mut Game) -> Reply<Points> {
        game.with(|table| Ok(Points(table.dead().clone())))
    }

    /// Sets what White is given.
    #[rhai_fn(set = "komi", return_raw)]
    pub fn set_komi(game: &mut Game, komi: Dynamic) -> Reply {
        game.with(|table| table.set_komi(convert::number(&komi)?))
    }

    /// Adds points to a colour's score, or with a negative number takes them away.
    #[rhai_fn(return_raw)]
    pub fn award(game: &mut Game, colour: &str, points: Dynamic) -> Reply {
        game.with(|table| table.award(convert::colour(colour)?, convert::number(&points)?))
    }

    /// Adds to the prisoners that a colour holds, or with a negative number spends some.
    #[rhai_fn(return_raw)]
    pub fn add_prisoners(game: &mut Game, colour: &str, count: i64) -> Reply {
        let count = count.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        game.with(|table| table.add_prisoners(convert::colour(colour)?, count))
    }
}
