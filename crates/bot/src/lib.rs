//! Bots. Each gets a [`Perspective`], and so knows only what its seat knows.

mod random;

use std::str::FromStr;

use henka_game::{Dice, Perspective, Reason, Refusal};
use henka_text::unknown;

/// A way of choosing actions, in any variant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Picks evenly among the seat's actions, except that it never resigns, does not fill its own
    /// one-point eyes while it could pass, passes only when nothing else is left, and agrees to
    /// any marking.
    Random,
}

impl FromStr for Bot {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        match name.to_lowercase().as_str() {
            "random" => Ok(Self::Random),
            _ => Err(Refusal::bad_input(unknown("bot", name, ["random"]))),
        }
    }
}

impl Bot {
    /// What it would do in a seat, as `VERB [ARG …]`. One seed gives one choice.
    pub fn choose(&self, seat: Perspective, seed: u64) -> Result<String, Refusal> {
        let view = seat.view();
        if !view.to_act.contains(&seat.seat()) {
            let name = view.roster.name(seat.seat());
            return Err(Refusal::new(
                Reason::NotYourTurn,
                format!("the game is not waiting for {name}"),
            ));
        }
        // With the move number mixed in, one seed serves for a whole game.
        let mut dice = Dice::new(
            Dice::new(seed).roll() ^ (view.events.len() as u64) << 32 ^ u64::from(view.moves),
        );
        match self {
            Self::Random => Ok(random::choose(&view, seat.seat(), seat.choices()?, &mut dice)),
        }
    }
}
