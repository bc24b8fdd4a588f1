//! What each hook did to an action, for the author of its rule.

use std::collections::BTreeMap;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use super::Pipeline;
use crate::refusal::Flow;
use crate::{Answer, Call, Halt, Hook};

/// One call of a hook.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HookCall {
    /// The short name of its rule.
    pub rule: String,
    /// The hook.
    pub hook: Hook,
    /// The verb that it carried out, if it is a [`Hook::Handle`].
    pub verb: Option<String>,
    /// What came of it. Notes that the rule keeps for itself are not among these.
    pub effects: Vec<Effect>,
}

/// Something that a hook did on its board.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Stones of a colour are where they were not.
    Put(Colour, PointSet),
    /// Stones are gone.
    Removed(PointSet),
    /// The move under way is to land elsewhere, or in another colour.
    Redirected,
    /// It asked for a move, a pass or a decree, to follow when it has returned.
    Requested,
    /// A colour gained points.
    Awarded(Colour, f64),
    /// The mover has another move.
    MovesAgain,
    /// It named the colour to move next.
    Named(Colour),
    /// It said something.
    Said,
    /// It ended the game.
    Ended,
    /// It refused the action, or broke down, in these words.
    Refused(String),
}

/// All that an [`Effect`] can be read from.
pub(super) struct Snapshot {
    stones: BTreeMap<Point, Colour>,
    awards: ByColour<f64>,
    landing: Option<Vec<(Point, Colour)>>,
    requests: usize,
    notices: usize,
    moves_again: bool,
    is_over: bool,
}

impl Snapshot {
    pub fn of(game: &mut Pipeline, board: usize) -> Self {
        Self {
            stones: game.state.position(board).iter().collect(),
            awards: game.state.board(board).ledger.awards,
            landing: game.agenda.landing.as_ref().map(|it| it.stones.to_vec()),
            requests: game.agenda.queue.len(),
            notices: game.listener.referee().map_or(0, |visibility| visibility.pending()),
            moves_again: game.agenda.moves_again,
            is_over: game.state.outcome().is_some(),
        }
    }

    fn effects_until(&self, after: &Self) -> Vec<Effect> {
        let put = |colour| {
            let is_new = |at: &Point| self.stones.get(at) != Some(&colour);
            let own = after.stones.iter().filter(|it| *it.1 == colour).map(|it| *it.0);
            let points: PointSet = own.filter(is_new).collect();
            (!points.is_empty()).then_some(Effect::Put(colour, points))
        };
        let awarded = |colour| {
            let gain = after.awards[colour] - self.awards[colour];
            (gain != 0.0).then_some(Effect::Awarded(colour, gain))
        };
        let gone: PointSet =
            self.stones.keys().copied().filter(|at| !after.stones.contains_key(at)).collect();
        let has_ended = after.is_over && !self.is_over;
        // A change of the stones and the end of the game raise notices of their own.
        let has_spoken = after.notices > self.notices && after.stones == self.stones && !has_ended;
        let others = [
            (!gone.is_empty()).then_some(Effect::Removed(gone)),
            (after.landing != self.landing).then_some(Effect::Redirected),
            (after.requests > self.requests).then_some(Effect::Requested),
            (after.moves_again && !self.moves_again).then_some(Effect::MovesAgain),
            has_spoken.then_some(Effect::Said),
            has_ended.then_some(Effect::Ended),
        ];
        let by_colour = Colour::ALL.into_iter().flat_map(|colour| [put(colour), awarded(colour)]);
        by_colour.chain(others).flatten().collect()
    }
}

impl HookCall {
    /// A call that has just given its answer.
    pub(super) fn new(
        game: &mut Pipeline,
        (layer, board): (usize, usize),
        call: Call,
        before: &Snapshot,
        answer: &Flow<Answer>,
    ) -> Self {
        let effects = match answer {
            Err(Halt::Unforeseeable) => Vec::new(),
            Err(halt) => vec![Effect::Refused(game.explain(halt.clone()).message)],
            Ok(Answer::Colour(next)) => vec![Effect::Named(*next)],
            Ok(_) => before.effects_until(&Snapshot::of(game, board)),
        };
        let verb = match call {
            Call::Handle(_, verb, _) => Some(game.stack.verbs[verb.index()].name.clone()),
            _ => None,
        };
        let rule = game.stack.layers[layer].short_name().to_owned();
        Self { rule, hook: call.hook(), verb, effects }
    }
}
