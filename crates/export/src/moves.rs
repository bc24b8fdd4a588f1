//! The moves among a view's events.

use henka_board::Point;
use henka_game::{EventView, View};

/// Whether an event uses up a move.
pub(crate) fn is_move(event: &EventView) -> bool {
    event.kind.is_move()
}

/// The board of an event, from 0, if it is about one alone.
pub(crate) fn board_of(event: &EventView) -> Option<usize> {
    event.board.map(|board| board - 1)
}

/// Where an event happened, as far as its viewer knows.
pub(crate) fn points(event: &EventView) -> &[Point] {
    event.points.as_deref().unwrap_or_default()
}

/// The events of a view that concern a board.
pub(crate) fn events_on(view: &View, board: usize) -> impl Iterator<Item = &EventView> {
    view.events.iter().filter(move |event| board_of(event).is_none_or(|at| at == board))
}
