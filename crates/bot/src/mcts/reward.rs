//! What the end of a game is worth.

use henka_game::{Outcome, Simulation};

/// The part of a reward that is for the margin, so that a decided game is still played properly.
const FOR_MARGIN: f32 = 0.06;

/// What an outcome is worth to a side, from 0 to 1.
pub(crate) fn reward(outcome: &Outcome, side: usize, world: &Simulation) -> f32 {
    let sides = world.roster().sides();
    let win = match outcome.winners.len() {
        0 => 1.0 / sides.len() as f32,
        count if outcome.winners.contains(&sides[side]) => 1.0 / count as f32,
        _ => 0.0,
    };
    let Some((_, own)) = outcome.scores.get(side) else { return win };
    let others = outcome.scores.iter().enumerate().filter(|it| it.0 != side).map(|it| it.1.1);
    let lead = (own - others.reduce(f64::max).unwrap_or(0.0)) as f32;
    let margin = 0.5 + 0.5 * lead / (lead.abs() + world.board().len() as f32 / 4.0);
    // Among many sides wins are rare, and say less about a move than the margin does.
    let share = if sides.len() > 2 { 0.5 } else { FOR_MARGIN };
    (1.0 - share) * win + share * margin
}
