//! What one choice of self-play teaches.
//!
//! As in Gumbel AlphaZero, a short search is made from a noisy policy, and the policy's target is
//! itself, improved by what each action that was tried turned out to be worth. The value's target
//! is a λ-return of the searches' values.

use henka_game::{Game, InformationState, Refusal};

use super::features::{self, OfAction, Term};
use super::model::softmax;
use super::{Guide, Judge, Model, Survey};
use crate::Effort;
use crate::mcts::{Node, Shapes, Thinker, reward};

const EFFORT: Effort = Effort::Simulations(48);
/// By how much an action's log odds rise if it is worth a whole win more than its node.
const SHARPNESS: f32 = 12.0;
/// How much of a position's target comes from what follows it, and not from its own search.
const LAMBDA: f32 = 0.8;

/// One choice, with all that it takes to learn from it.
pub struct Lesson {
    /// What the seat chose, as `VERB [ARG …]`.
    pub action: String,
    side: Option<usize>,
    /// What the search thought the position worth to that side.
    value: f32,
    position: Vec<Term>,
    actions: Vec<OfAction>,
    targets: Vec<f32>,
}

impl Model {
    /// Chooses for a seat as in training. There is no lesson where there is nothing to search.
    pub fn practise(
        &self,
        me: InformationState,
        judge: Judge,
        seed: u64,
    ) -> Result<Option<Lesson>, Refusal> {
        let view = &me.view_without_events();
        let dice = &mut crate::dice_for(me, view, seed)?;
        let guide = Some(Guide { model: self, judge, explores: true });
        let mut thinker = Thinker { me, view, guide, dice };
        let (choices, worlds) = (thinker.open_choices()?, thinker.worlds(EFFORT));
        let actions = choices.iter().map(|choice| choice.action.clone()).collect();
        let tree = thinker.glance(&worlds, actions, EFFORT);
        let lesson = || {
            let (root, world, mut survey) = (tree.first()?, worlds.all.first()?, Survey::default());
            let best = *root.ranked().first()?;
            let choice = choices.iter().find(|choice| choice.action == root.actions[best])?;
            survey.take(world, me.seat(), &Shapes::new(world.board()));
            let mut position = Vec::new();
            features::of_position(&survey, |term| position.push(term));
            Some(Lesson {
                action: choice.text.clone(),
                side: world.side_of(me.seat()),
                value: root.edges[best].own.mean(),
                position,
                actions: root.actions.iter().map(|it| features::of_action(&survey, it)).collect(),
                targets: improved(&self.policy(&survey, &root.actions), root),
            })
        };
        Ok(lesson())
    }

    /// Learns from the lessons of one game, in the order in which they came.
    pub fn learn(&self, lessons: &[Lesson], game: &Game) {
        let (world, sides) = (game.simulation(), game.roster().sides().len());
        let at_the_end =
            |side| game.outcome().map_or(1.0 / sides as f32, |it| reward(it, side, &world));
        let mut returns: Vec<f32> = (0..sides).map(at_the_end).collect();
        for lesson in lessons.iter().rev() {
            let (own, others) =
                (lesson.side.unwrap_or(0), (1.0 - lesson.value) / (sides - 1).max(1) as f32);
            for (side, later) in returns.iter_mut().enumerate() {
                let now = if side == own { lesson.value } else { others };
                *later = LAMBDA * *later + (1.0 - LAMBDA) * now;
            }
            self.fit_value(&lesson.position, returns[own]);
            self.fit_policy(&lesson.actions, &lesson.targets);
        }
    }
}

fn improved(policy: &[f32], root: &Node) -> Vec<f32> {
    softmax(policy.iter().zip(&root.edges).map(|(prior, edge)| {
        let gain = match (edge.verdict, edge.visits) {
            (0, 0) => 0.0,
            (0, _) => edge.own.mean() - root.results.mean(),
            (verdict, _) => f32::from(verdict) / 2.0,
        };
        libm::logf(prior.max(1e-6)) + SHARPNESS * gain
    }))
}
