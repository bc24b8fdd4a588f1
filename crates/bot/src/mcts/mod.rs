//! The `mcts:N` bot: UCT with RAVE, over worlds that agree with what the seat knows.

mod edges;
mod endgame;
mod playout;
mod shapes;
mod tactics;
mod tree;

use henka_game::{Dice, InformationState, Refusal, View};

use endgame::Endgame;
use tree::Search;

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
    let (seat, mut choices) = (me.seat(), me.some_choices(dice)?.list);
    choices.retain(|choice| !choice.tried && !choice.action.is_resignation());
    if choices.len() <= 1 {
        return Ok(choices.pop().map_or_else(|| "pass".to_owned(), |only| only.text));
    }
    let count = (simulations / SIMULATIONS_A_WORLD).clamp(WORLDS.0, WORLDS.1);
    let mut worlds = me.determinizations(dice.roll(), count as usize);
    worlds.iter_mut().for_each(|world| world.reopen(seat));
    let is_certain = worlds.len() == 1;
    worlds.retain_mut(|world| world.to_act().has(seat));
    let endgame = match &mut worlds[..] {
        [] => return crate::random::choose(me, view, dice),
        [world] if is_certain => Endgame::survey(world, seat, view, dice),
        _ => Endgame::default(),
    };
    let actions = choices.iter().map(|choice| choice.action.clone()).collect();
    let best = Search::new(&worlds, seat, actions, endgame, simulations, dice).run(must_stop);
    match choices.into_iter().find(|choice| Some(&choice.action) == best.as_ref()) {
        Some(choice) => Ok(choice.text),
        None => crate::random::choose(me, view, dice),
    }
}
