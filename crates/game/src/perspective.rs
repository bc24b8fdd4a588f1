//! A game from one seat.

use crate::{Choices, Game, Refusal, Seat, View, Viewer};

/// All that a bot is given. It holds the true game, and lets out only what its seat may know.
#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    pub(crate) game: &'a Game,
    pub(crate) seat: Seat,
}

impl Perspective<'_> {
    /// The seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What the seat can see.
    pub fn view(&self) -> View {
        self.game.view(Viewer::Seat(self.seat))
    }

    /// What the seat can do.
    pub fn choices(&self) -> Result<Choices, Refusal> {
        self.game.choices(self.seat)
    }
}
