//! Stones of several colours.

use henka_board::PointSet;
use henka_game::Context;
use henka_stones::{Colour, Colours};

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::sweep;
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::Move;

fn further(colour: Colour) -> Reply<Colours> {
    match colour.plays() {
        true => Ok([colour].into_iter().collect()),
        false => Err(misuse(format!("a stone cannot be partly {colour}"))),
    }
}

api!(
    /// Gives its stones a further colour. They are then in a chain of each of their colours, and
    /// count for the first, unless another is a player's too.
    fn also_coloured(table: &mut Context, planned: Move, colour: Colour) -> Reply<Move> {
        let waiting = table.waiting_move(planned.0)?;
        waiting.further = waiting.further | further(colour)?;
        Ok(planned)
    }

    /// Gives stones a further colour. That is not a move, and captures nothing.
    fn add_colour(game: &mut Context, stones: &Value, colour: Colour) -> Reply {
        let stones = convert::points(stones, game.board())?;
        sweep(game.board(), stones.len().min(8));
        game.add_colours(&stones, further(colour)?)
    }

    /// The stones that have a colour, as their first or as a further one.
    fn stones_with(game: &Context, colour: Colour) -> PointSet {
        spend(game.position().mixed().len() / 4);
        game.position().stones_with(colour)
    }

    /// All the colours of the stone on the first of these points, as an array with its own first.
    #[get]
    fn colours(table: &Context, points: &PointSet) -> Vec<Colour> {
        let position = table.position();
        let colours = |at| position.at(at).into_iter().chain(position.further_colours(at).iter());
        points.first().into_iter().flat_map(colours).collect()
    }

    /// The stones of those chains without a liberty that have no stone on some points. A stone of
    /// several colours is among them if any of its chains is.
    fn without_liberty_apart_from(game: &Context, points: &PointSet) -> PointSet {
        sweep(game.board(), 1);
        let chains = game.chains_without_liberty().into_iter().map(|(_, chain)| chain);
        chains.filter(|it| !it.intersects(points)).fold(PointSet::new(), |all, it| &all | &it)
    }
);
