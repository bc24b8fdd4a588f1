//! Actions that cannot be taken again: spending a verb that is on offer once, or ending a layout.
//!
//! Playouts time these badly, so within one search doing it now nearly always looks best, or else
//! is lost among hundreds of other actions. They get a search of their own, and must beat the rest
//! by a bar that falls as the board fills.

use henka_game::{Action, Dice, Seat, Simulation};

use super::Node;
use crate::Effort;

/// The search for the commitment gets one of so many parts of the effort.
const PARTS: u32 = 3;
/// What keeping a verb is taken to be worth on an empty board, as a share of the wins.
const FOR_KEEPING: f32 = 0.15;
/// With no more than this part of the board empty, it is worth nothing.
const LATE: f32 = 0.35;
/// A seat without a colour can put off the others' best reply for ever by naming points, and a
/// search would. So its plain words are favoured by this much, and more as the board fills.
const FOR_GETTING_ON: f32 = 0.15;
/// How many actions may pass before a seat that has used a verb is offered verbs again.
const LONGEST_WAIT: usize = 12;

pub(super) struct Commitment {
    /// The verbs that commit the seat.
    verbs: Vec<usize>,
    /// By how much they must do better than the others.
    bar: f32,
    /// By how many standard errors more.
    caution: f32,
}

impl Commitment {
    /// The commitment among a seat's actions, if there is one and also a way to put it off.
    pub fn among(actions: &[Action], world: &Simulation, seat: Seat) -> Option<Self> {
        let position = world.position(world.roster().spec(seat).board);
        let empty = position.empty_points().len() as f32 / position.board().len() as f32;
        let verbs = actions.chunk_by(|a, b| a.verb_index() == b.verb_index()).map(|it| &it[0]);
        let others = verbs.filter(|action| !action.is_play() && !action.is_pass());
        let (verbs, bar, caution): (Vec<_>, _, _) = if world.holding(seat).is_none() {
            let is_laying_out = actions.iter().any(|action| action.point().is_some());
            let words = others.filter(|action| is_laying_out && action.args().is_empty());
            (words.map(Action::verb_index).collect(), -FOR_GETTING_ON - (1.0 - empty) / 2.0, 0.0)
        } else {
            let earliness = ((empty - LATE) / (1.0 - LATE)).max(0.0);
            let can_wait = actions.iter().any(Action::is_play);
            let spent = others.filter(|action| can_wait && is_spent_by(action, world, seat));
            (spent.map(Action::verb_index).collect(), FOR_KEEPING * earliness, 1.5 * earliness)
        };
        (!verbs.is_empty()).then_some(Self { verbs, bar, caution })
    }

    /// The trees of both searches, with the better first.
    pub fn weigh(
        &self,
        actions: Vec<Action>,
        effort: Effort,
        mut search: impl FnMut(Vec<Action>, Effort) -> Vec<Node>,
    ) -> [Vec<Node>; 2] {
        let (final_ones, others) =
            actions.into_iter().partition(|action| self.verbs.contains(&action.verb_index()));
        let [part, rest] = effort.split(PARTS);
        let [later, now] = [search(others, rest), search(final_ones, part)];
        let is_due = now.first().zip(later.first()).is_some_and(|(now, later)| {
            let error = (now.results.variance() + later.results.variance()).sqrt();
            now.results.mean() - later.results.mean() > self.bar + self.caution * error
        });
        if is_due { [now, later] } else { [later, now] }
    }
}

/// Whether a seat could have used a verb at its next turn, unless it uses it now.
fn is_spent_by(action: &Action, world: &Simulation, seat: Seat) -> bool {
    let is_offered_later = |first: &Action| {
        let (mut world, dice) = (world.clone(), &mut Dice::new(0));
        world.act(seat, first).ok().filter(|is_accepted| *is_accepted)?;
        for _ in 0..LONGEST_WAIT {
            if world.to_act().has(seat) {
                let actions = world.some_candidates(seat, dice).ok()?;
                return Some(actions.iter().any(|it| it.verb_index() == action.verb_index()));
            }
            let other = world.draw_seat(dice)?;
            if world.play_any(other, dice, |_, _| true).ok()?.is_none() {
                world.act_randomly(dice).ok()?;
            }
        }
        None
    };
    let instead = action.point().map_or_else(Action::pass, Action::play);
    is_offered_later(action) == Some(false) && is_offered_later(&instead) == Some(true)
}
