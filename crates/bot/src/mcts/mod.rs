//! The `mcts:N` bot: UCT with RAVE, over worlds that agree with what the seat knows.

mod analysis;
mod edges;
mod endgame;
mod playout;
mod shapes;
mod tactics;
mod tree;

use henka_game::{Action, Choice, Dice, InformationState, Refusal, View};

pub use analysis::{Candidate, analyse};
use endgame::Endgame;
use tree::{Node, Search};

/// A search has one imagined world for so many simulations, within these bounds.
const SIMULATIONS_A_WORLD: u32 = 50;
const WORLDS: (u32, u32) = (4, 32);

pub(crate) fn choose(
    me: InformationState,
    view: &View,
    simulations: u32,
    dice: &mut Dice,
    must_stop: &dyn Fn() -> bool,
) -> Result<String, Refusal> {
    let mut choices = open_choices(me, dice)?;
    if choices.len() <= 1 {
        return Ok(choices.pop().map_or_else(|| "pass".to_owned(), |only| only.text));
    }
    let actions = choices.iter().map(|choice| choice.action.clone()).collect();
    let nodes = search(me, view, actions, simulations, dice, &mut |_| must_stop());
    let best = nodes.first().and_then(|root| Some(&root.actions[*root.ranked().first()?]));
    match choices.into_iter().find(|choice| Some(&choice.action) == best) {
        Some(choice) => Ok(choice.text),
        None => crate::random::choose(me, view, dice),
    }
}

fn open_choices(me: InformationState, dice: &mut Dice) -> Result<Vec<Choice>, Refusal> {
    let mut choices = me.some_choices(dice)?.list;
    choices.retain(|choice| !choice.tried && !choice.action.is_resignation());
    Ok(choices)
}

/// The tree of a search among some actions. It is empty if the seat is to act in no world.
fn search(
    me: InformationState,
    view: &View,
    actions: Vec<Action>,
    simulations: u32,
    dice: &mut Dice,
    must_stop: &mut dyn FnMut(&[Node]) -> bool,
) -> Vec<Node> {
    let (seat, count) = (me.seat(), (simulations / SIMULATIONS_A_WORLD).clamp(WORLDS.0, WORLDS.1));
    let mut worlds = me.determinizations(dice.roll(), count as usize);
    worlds.iter_mut().for_each(|world| world.reopen(seat));
    let is_certain = worlds.len() == 1;
    worlds.retain_mut(|world| world.to_act().has(seat));
    let endgame = match &mut worlds[..] {
        [] => return Vec::new(),
        [world] if is_certain => Endgame::survey(world, seat, view, dice),
        _ => Endgame::default(),
    };
    Search::new(&worlds, seat, actions, endgame, simulations, dice).run(must_stop)
}
