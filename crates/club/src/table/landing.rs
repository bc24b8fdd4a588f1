//! Where a move would put its stones, for a player to see before confirming it. The move is tried
//! on a game that is imagined from what the seat knows, so the answer holds no secret.

use henka_board::PointSet;
use henka_game::{Game, InformationState, Seat};
use henka_stones::Colour;
use serde_json::{Value, json};

use super::Play;
use super::frame::indices;
use crate::error::Result;

/// A move is tried under so many lots, and only what they agree on is shown.
const LOTS: u64 = 8;

/// Its points, and their colour if they have one. Nothing, where it would be a guess or the action
/// is no move.
fn foreseen(perspective: InformationState, action: &str) -> Option<(PointSet, Option<Colour>)> {
    let (seat, view) = (perspective.seat(), perspective.view_without_events());
    if view.hidden || view.sealed || !view.to_act.contains(&seat) {
        return None;
    }
    let (mut world, spec) = (perspective.determinize(0), view.roster.spec(seat));
    let line = format!("{} {action}", spec.name);
    let action =
        world.candidates(seat).ok()?.into_iter().find(|it| world.line(seat, it) == line)?;
    let under = |lot| {
        let mut after = world.clone();
        after.reseed(lot);
        let has_moved = after.act(seat, &action).ok()? && after.moves() > world.moves();
        let (points, position) = (after.played(spec.board), after.position(spec.board));
        let mut colours = points.iter().filter_map(|point| position.at(point));
        let colour = colours.next().filter(|first| colours.all(|other| other == *first));
        has_moved.then(|| (points.clone(), colour))
    };
    (1..LOTS).try_fold(under(0)?, |(sure, colour), lot| {
        let (points, other) = under(lot)?;
        Some((&sure & &points, colour.filter(|_| colour == other)))
    })
}

pub fn landing(game: &Game, seat: Seat, action: &str) -> Value {
    let (points, colour) = foreseen(game.information_state(seat), action).unwrap_or_default();
    json!({ "points": indices(points.iter()), "colour": colour.map(Colour::name) })
}

impl Play {
    pub fn landing(&self, seat: Seat, action: &str) -> Result {
        Ok(landing(self.game(), seat, action))
    }
}
