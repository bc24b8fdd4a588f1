//! Prisoners, areas and scores.

use henka_board::PointSet;
use henka_game::Context;
use henka_stones::Colour;

use super::api;
use crate::convert;
use crate::stage::sweep;
use crate::stop::Reply;
use crate::value::Value;

api!(
    /// How many stones a colour has taken since this rule came into force.
    fn prisoners_of(game: &Context, colour: Colour) -> u32 {
        game.prisoners(colour)
    }

    /// What White is given.
    #[get]
    fn komi(game: &Context) -> f64 {
        game.komi()
    }

    /// The points that rules have awarded to a colour.
    fn awarded_to(game: &Context, colour: Colour) -> f64 {
        game.awarded(colour)
    }

    /// A colour's stones, and the empty regions that touch that colour alone. In `score` and
    /// `outcome` the dead stones are already off the board.
    fn area_of(game: &Context, colour: Colour) -> PointSet {
        sweep(game.board(), 8);
        PointSet::clone(&game.areas().area[colour])
    }

    /// How many groups a colour has: its chains, joined through its own territory.
    fn groups_of(game: &Context, colour: Colour) -> i64 {
        sweep(game.board(), 8);
        game.areas().groups[colour].into()
    }

    /// The empty regions that touch one colour alone.
    fn territory_of(game: &Context, colour: Colour) -> PointSet {
        &area_of(game, colour) & &game.position().empty()
    }

    /// A colour's score, with komi and the awards so far. During play every stone counts as alive;
    /// in `outcome` it is the final score.
    fn score_of(game: &Context, colour: Colour) -> f64 {
        sweep(game.board(), 16);
        game.score_so_far(colour)
    }

    /// In `score` and `outcome`, the points from which dead stones have been taken.
    #[get]
    fn dead(game: &Context) -> PointSet {
        game.dead().clone()
    }

    /// Sets what White is given.
    #[set(komi)]
    fn set_komi(game: &mut Context, komi: &Value) -> Reply {
        game.set_komi(convert::number(komi)?)
    }

    /// Adds points to a colour's score, or with a negative number takes them away.
    fn award(game: &mut Context, colour: Colour, points: &Value) -> Reply {
        game.award(colour, convert::number(points)?)
    }

    /// Adds to the prisoners that a colour holds, or with a negative number spends some.
    fn add_prisoners(game: &mut Context, colour: Colour, count: i64) -> Reply {
        game.add_prisoners(colour, count.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
);
