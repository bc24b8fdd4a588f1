//! What a seat sees, unworded, for programs that look thousands of times a second.

use std::borrow::Cow;

use henka_board::{Point, PointSet};
use henka_scene::Figure;
use henka_stones::{ByColour, Colour, Position};

use crate::pipeline::Pipeline;
use crate::visibility::Shown;
use crate::{Audience, Panel, Phase, Roster, Seat, Turn, Viewer};

/// The present moment of a seat's [`View`](crate::View), without its events and without copies.
pub struct Sight<'a> {
    /// A game with the stones that the seat believes in.
    known: Cow<'a, Pipeline>,
    shown: Shown,
    seat: Seat,
}

/// One board in a [`Sight`].
#[non_exhaustive]
pub struct BoardSight<'a> {
    /// The graph and the stones.
    pub position: &'a Position,
    /// Where the last move put stones.
    pub played: &'a PointSet,
    /// The stones that are marked as dead.
    pub dead: &'a PointSet,
    /// How many stones each colour is known to have taken.
    pub prisoners: &'a ByColour<u32>,
    /// Whose move it is, and what has been counted.
    pub turn: &'a Turn,
    /// What White is given.
    pub komi: f64,
}

impl<'a> Sight<'a> {
    pub(crate) fn of(game: &Pipeline, seat: Seat) -> Self {
        let (known, display) = game.displayed_to(Viewer::Seat(seat), None);
        Self { known: Cow::Owned(known), shown: display.shown, seat }
    }

    pub(crate) fn of_open_game(game: &'a mut Pipeline, seat: Seat) -> Self {
        let shown = game.show_truth_to(Viewer::Seat(seat));
        Self { known: Cow::Borrowed(game), shown, seat }
    }

    /// Whose sight it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Who takes part.
    pub fn roster(&self) -> &Roster {
        &self.known.state.roster
    }

    /// The colour that the seat holds now.
    pub fn holding(&self) -> Option<Colour> {
        self.known.state.holding(self.seat)
    }

    /// The seats that the game is waiting for.
    pub fn to_act(&self) -> Audience {
        self.known.state.awaited()
    }

    /// What the seats at its board are doing.
    pub fn phase(&self) -> &Phase {
        self.known.state.phase(self.known.board_of(self.seat))
    }

    /// A board, counted from 0.
    pub fn board(&self, board: usize) -> BoardSight<'_> {
        let state = self.known.state.board(board);
        BoardSight {
            position: &state.position,
            played: &state.progress.last.played,
            dead: &state.markings.dead,
            prisoners: &state.progress.prisoners,
            turn: &state.progress.turn,
            komi: state.ledger.komi,
        }
    }

    /// Each point of a board that has a mark or a label, with that word.
    pub fn signs(&self, board: usize) -> impl Iterator<Item = (Point, &str)> {
        let marks = self.known.state.board(board).markings.marks.iter();
        marks.map(|(at, mark)| (*at, &*mark.name)).chain(self.shown.labels_on(board))
    }

    /// What the rules draw on a board.
    pub fn figures(&self, board: usize) -> impl Iterator<Item = &Figure> {
        self.shown.figures_on(board)
    }

    /// What the rules publish besides the boards.
    pub fn panels(&self) -> &[Panel] {
        self.shown.panels()
    }

    /// The names of the decreed rules that are in force.
    pub fn decrees(&self) -> impl Iterator<Item = &str> {
        let decreed = self.known.stack.in_force().filter(|it| it.decree.is_some() && it.is_named());
        decreed.map(|layer| layer.short_name())
    }
}
