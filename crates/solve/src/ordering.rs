//! Guesses at which action is best. They decide only what is tried first.

use henka_board::Point;
use henka_bot::Intuition;
use henka_game::{Action, Seat, Simulation};
use rustc_hash::FxHashMap;

use crate::prover::with_room;
use crate::symmetry::{Likeness, Symmetries};

/// What the bot's surest intuition counts for, in liberties.
const FOR_INTUITION: f32 = 8.0;

/// An action, in a form that holds for every image of its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hint {
    /// A verb at a point of the upright position.
    At(u16, Point),
    /// One that is so far from the end of the list.
    Other(u16),
}

pub(crate) struct Ordering {
    pub symmetries: Symmetries,
    intuition: Intuition,
    /// For each side as the prover, the action that last settled each position.
    hints: [FxHashMap<u64, Hint>; 2],
}

impl Ordering {
    pub fn new(start: &Simulation) -> Self {
        let (symmetries, intuition) = (Symmetries::of(start.board()), Intuition::new(start));
        Self { symmetries, intuition, hints: Default::default() }
    }

    pub fn hint_for(&self, likeness: Likeness, actions: &[Action], index: usize) -> Hint {
        match actions[index].point() {
            Some(point) => Hint::At(
                actions[index].verb_index() as u16,
                self.symmetries.upright(likeness, point),
            ),
            None => Hint::Other((actions.len() - index) as u16),
        }
    }

    /// The place among a position's actions of the one that last settled it, or an image of it.
    pub fn hint(&self, prover: usize, likeness: Likeness, actions: &[Action]) -> Option<usize> {
        self.find(*self.hints[prover].get(&likeness.key)?, likeness, actions)
    }

    pub fn find(&self, hint: Hint, likeness: Likeness, actions: &[Action]) -> Option<usize> {
        (0..actions.len()).find(|index| self.hint_for(likeness, actions, *index) == hint)
    }

    pub fn note(&mut self, prover: usize, likeness: Likeness, actions: &[Action], index: usize) {
        if index < actions.len() {
            let hint = self.hint_for(likeness, actions, index);
            with_room(&mut self.hints[prover]).insert(likeness.key, hint);
        }
    }

    /// What the bot thinks of each action before it is made.
    pub fn intuitions(&self, actions: &[Action], world: &Simulation, seat: Seat) -> Vec<f32> {
        self.intuition.of(actions, world, seat).into_iter().map(|it| it * FOR_INTUITION).collect()
    }
}

/// How good a position looks for a seat.
pub(crate) fn promise(world: &Simulation, seat: Seat) -> f32 {
    let position = world.position(world.roster().spec(seat).board);
    let each = world.roster().colours().iter().map(|colour| {
        let stones = position.stones_of(colour);
        let in_atari = stones.iter().filter(|it| position.only_liberty(*it).is_some()).count();
        let strength = (stones.len() - in_atari + 2 * position.liberties(stones).len()) as f32;
        if world.holding(seat) == Some(colour) { strength } else { -strength }
    });
    each.sum()
}
