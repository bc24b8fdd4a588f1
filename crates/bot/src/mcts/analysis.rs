//! What a search thinks of each action, for somebody who watches it.

use std::collections::HashMap;

use henka_game::{Action, Dice, InformationState, Refusal};

use super::{Node, Thinker};
use crate::{Bot, Effort, MAX_SIMULATIONS};

/// The most actions in the line of a candidate.
const LONGEST_LINE: usize = 16;

/// An action that a search has tried.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Candidate {
    /// The action, and then the likeliest replies for as long as the seats alternate.
    pub line: Vec<Action>,
    /// How many simulations began with it.
    pub visits: u32,
    /// What they were worth to the seat, from 0 to 1. This is mostly the share that it won.
    pub value: f32,
}

/// Gives a search's candidates so far, best first.
type Progress<'a> = &'a dyn Fn() -> Vec<Candidate>;

/// Searches the actions that are allowed, with all that a bot has learned, until `must_stop` says so or a search's limit is reached.
/// Returns the candidates, best first.
pub fn analyse(
    bot: &Bot,
    me: InformationState,
    seed: u64,
    is_allowed: &dyn Fn(&Action) -> bool,
    must_stop: &mut dyn FnMut(Progress) -> bool,
) -> Result<Vec<Candidate>, Refusal> {
    let guide =
        if let Bot::Learned(learned, _) = bot { Some(learned.guide_for(me)?) } else { None };
    let mut thinker = Thinker { me, view: &me.view(), guide, dice: &mut Dice::new(seed) };
    let choices = thinker.open_choices()?.into_iter().map(|choice| choice.action);
    let actions: Vec<Action> = choices.filter(is_allowed).collect();
    if actions.is_empty() {
        return Ok(Vec::new());
    }
    let watch = &mut |nodes: &[Node]| must_stop(&|| candidates(nodes));
    let effort = Effort::Simulations(MAX_SIMULATIONS);
    let mut worlds = thinker.worlds(effort);
    let endgame = thinker.survey(&mut worlds);
    Ok(candidates(&thinker.search(&worlds, actions, &endgame, effort, watch)))
}

pub(super) fn candidates(nodes: &[Node]) -> Vec<Candidate> {
    // Where lot leads from one edge to several nodes, the line follows the most visited.
    let mut children = HashMap::<_, usize>::new();
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let child = children.entry(node.parent).or_insert(index);
        if node.results.count > nodes[*child].results.count {
            *child = index;
        }
    }
    let next = |&(node, edge): &(usize, usize)| {
        let child =
            *children.get(&(node, edge)).filter(|it| nodes[**it].seat != nodes[node].seat)?;
        Some((child, *nodes[child].ranked().first()?))
    };
    let candidate = |edge: usize| {
        let steps = std::iter::successors(Some((0, edge)), next).take(LONGEST_LINE);
        let line = steps.map(|(node, edge)| nodes[node].actions[edge].clone()).collect();
        let edge = &nodes[0].edges[edge];
        Candidate { line, visits: edge.visits, value: edge.own.mean() }
    };
    nodes.first().into_iter().flat_map(Node::ranked).map(candidate).collect()
}
