//! How a searching bot marks dead stones.
//!
//! It corrects each chain once. If its word does not stand it resumes play, once in a game, to
//! settle the matter on the board, and after that it gives way. So marking always ends.

use std::cell::RefCell;
use std::sync::Arc;

use henka_board::PointSet;
use henka_game::{EventKind, InformationState, Refusal, Simulation, View};
use henka_stones::Position;

/// A position, its immortal stones and its dead ones.
type Verdict = (Position, PointSet, PointSet);

thread_local! {
    /// The latest verdict on each board. Finding one costs as much as a search, and every action
    /// in marking asks for the same.
    static VERDICTS: RefCell<Vec<Option<Verdict>>> = const { RefCell::new(Vec::new()) };
}

/// The dead stones on one board.
pub(crate) fn dead_stones(world: &mut Simulation, board: usize) -> PointSet {
    let immortal = world.immortal(board);
    // Built afresh, so that the verdict depends on the stones alone.
    let position =
        Position::with_stones(world.position(board).board().clone(), world.position(board).iter());
    VERDICTS.with_borrow_mut(|verdicts| {
        verdicts.resize(world.roster().boards(), None);
        verdicts[board].take_if(|(known, known_immortal, _)| {
            !Arc::ptr_eq(known.board(), position.board())
                || known.hash() != position.hash()
                || *known_immortal != immortal
        });
        let judge = || {
            let dead = henka_score::dead_stones(&position, &immortal);
            (position, immortal, dead)
        };
        verdicts[board].get_or_insert_with(judge).2.clone()
    })
}

pub(crate) fn choose(me: InformationState, view: &View) -> Result<String, Refusal> {
    let (name, board) = (view.roster.name(me.seat()), view.roster.spec(me.seat()).board);
    let mut world = me.determinize(0);
    let (dead, marked) = (dead_stones(&mut world, board), &view.boards[board].dead);
    let position = world.position(board);
    let wrong = &(&dead - marked) | &(marked - &dead);

    let this_marking =
        view.events.iter().rev().take_while(|event| event.kind != EventKind::Marking);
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
    view.events.iter().any(|event| event.kind == EventKind::Resumed)
}
