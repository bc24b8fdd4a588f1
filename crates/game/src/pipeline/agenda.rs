//! What passes between the stages of one action, and is nothing between actions.

use std::collections::VecDeque;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use super::Move;
use crate::state::RuleId;
use crate::{Refusal, Seat, VerbId};

/// The most moves and decrees that one action can set off, and the most questions that can wait.
pub(super) const MAX_STEPS: usize = 200;

/// One seat's part in a round of sealed moves: a stone, or a pass.
pub(crate) type Sealed = (Seat, Colour, Option<Point>);

/// Something that a hook has asked for, to be done once it has returned. A number is a board.
#[derive(Debug, Clone)]
pub(super) enum Request {
    Play(Move),
    Together(usize, Vec<Sealed>),
    Pass(usize),
    /// With the reason, if the rule gives one.
    Skip(usize, Option<String>),
    EndMove(usize),
    EndTurn(usize),
    ForgetPasses(usize),
    Decree {
        text: String,
        lenient: bool,
    },
    Repeal(String),
}

/// A seat's wish to know why an action is not on offer, and what the rules have answered.
#[derive(Debug, Clone, Default)]
pub(super) struct Inquiry {
    /// The points about which it asks why they are barred.
    pub points: PointSet,
    pub bar: Option<Refusal>,
    /// Rules' own refusals: for a verb, and for one of its arguments or else for any.
    pub refusals: Vec<(VerbId, Option<usize>, Refusal)>,
}

/// One board's scores at the count.
#[derive(Clone)]
pub(super) struct Counted {
    pub scores: ByColour<f64>,
    /// Those on each part of its graph, if a rule could ask.
    pub parts: Vec<ByColour<f64>>,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    /// The seat whose action is being carried out.
    pub actor: Option<Seat>,
    pub queue: VecDeque<Request>,
    /// The move that `place` hooks may still change.
    pub landing: Option<Move>,
    /// How many changes of stones there were when the move under way began.
    pub move_start: usize,
    /// Whether that move is a round of sealed stones, and so has no one mover.
    pub together: bool,
    pub moves_again: bool,
    pub plays_another_leg: bool,
    /// Whether a rule has changed anything but its own memory since the game last settled.
    pub is_stirred: bool,
    /// Whether the action has got as far as the next turn, and perhaps its offers.
    pub has_settled: bool,
    pub retiring: Vec<RuleId>,
    /// Each board's scores, from the count until the game is decided.
    pub counted: Vec<Counted>,
    /// The empty points that no rule bars, once they have been worked out for this position.
    pub playable: Option<PointSet>,
    pub inquiry: Option<Box<Inquiry>>,
}

impl Agenda {
    /// Drops all that is waiting.
    pub fn clear(&mut self) {
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        *self = Self { queue, ..Self::default() };
    }
}
