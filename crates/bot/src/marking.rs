//! How a searching bot marks dead stones.
//!
//! It corrects each chain once. If its word does not stand it resumes play, once in a game, to
//! settle the matter on the board, and after that it gives way. So marking always ends.

use henka_board::PointSet;
use henka_game::{Perspective, Refusal, View};

pub(crate) fn choose(me: Perspective, view: &View) -> Result<String, Refusal> {
    let (name, board) = (view.roster.name(me.seat()), view.roster.spec(me.seat()).board);
    let mut world = me.imagine(0);
    let immortal = world.immortal(board);
    let position = world.position(board);
    let (dead, marked) = (henka_score::dead_stones(position, &immortal), &view.boards[board].dead);
    let wrong = &(&dead - marked) | &(marked - &dead);

    let this_marking = view.events.iter().rev().take_while(|event| event.kind != "marking");
    let mine = this_marking.filter(|event| event.seat.as_deref() == Some(name));
    let corrected: PointSet = mine.flat_map(|it| it.points.iter().flatten().copied()).collect();
    let (choices, to_correct) = (me.choices()?.list, &wrong - &corrected);
    let correction =
        choices.iter().find(|it| it.action.point().is_some_and(|at| to_correct.contains(at)));
    if let Some(choice) = correction {
        return Ok(choice.text.clone());
    }
    let own = view.holding[me.seat().index()];
    let is_wronged = wrong.iter().any(|at| (position.at(at) == own) == marked.contains(at));
    let can_resume = choices.iter().any(|choice| choice.text == "resume");
    Ok(if is_wronged && can_resume && !is_disputed(view) { "resume" } else { "agree" }.to_owned())
}

/// Whether play has been resumed, so that dead stones had better be captured.
pub(crate) fn is_disputed(view: &View) -> bool {
    view.events.iter().any(|event| event.kind == "resumed")
}
