//! The `random` bot.

use henka_game::{Choice, Dice, InformationState, Phase, Refusal, View};
use henka_stones::Colour;

pub(crate) fn choose(
    me: InformationState,
    view: &View,
    dice: &mut Dice,
) -> Result<String, Refusal> {
    if view.phase == Phase::Marking {
        return Ok("agree".to_owned());
    }
    let board = &view.boards[view.roster.spec(me.seat()).board];
    let stones = &board.stones;
    let own = view.holding[me.seat().index()];
    let is_own = |point| match stones.get(point) {
        Some(Colour::Unknown) => own.is_some() && me.recall(*point) == own,
        stone => stone.is_some() && stone.copied() == own,
    };
    let fills_eye = |choice: &Choice| {
        let neighbours = choice.places.map_or(&[][..], |point| board.graph.neighbours(point));
        !neighbours.is_empty()
            && neighbours.iter().all(|point| stones.contains_key(point))
            && neighbours.iter().all(is_own)
    };
    let mut worthy = me.some_choices(dice)?.list;
    let can_pass = worthy.iter().any(|choice| choice.action.is_pass());
    worthy.retain(|choice| {
        !(choice.action.is_pass()
            || choice.action.is_resignation()
            || choice.tried
            || can_pass && fills_eye(choice))
    });
    Ok(match worthy.len() {
        0 => "pass".to_owned(),
        count => worthy.swap_remove(dice.below(count)).text,
    })
}
