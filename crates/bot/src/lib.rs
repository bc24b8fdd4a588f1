//! Bots. Each gets a [`InformationState`], and so knows only what its seat knows. None knows a variant.

mod clock;
mod gtp;
mod marking;
mod mcts;
mod random;

use std::fmt;
use std::str::FromStr;

pub use clock::{Clock, Overtime};
use henka_game::{Dice, InformationState, Phase, Reason, Refusal};
use henka_text::{clipped, unknown};
pub use mcts::{Candidate, analyse};

/// The most simulations that `mcts:N` can be given for a move.
pub const MAX_SIMULATIONS: u32 = 1_000_000;

/// A way of choosing actions, in any variant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Picks evenly among the seat's actions, except that it never resigns, does not fill its own
    /// one-point eyes while it could pass, passes only when nothing else is left, and agrees to
    /// any marking.
    Random,
    /// Monte Carlo tree search, with so many simulations for each choice.
    Mcts(u32),
    /// Asks an outside program. It runs a command, so it must never come from a stranger.
    Gtp(gtp::Engine),
}

impl FromStr for Bot {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        let lower = name.trim().to_lowercase();
        let complaint = match lower.split_once(':').unwrap_or((&lower, "")) {
            _ if lower == "random" => return Ok(Self::Random),
            ("gtp", _) => {
                let command = name.split_once(':').unwrap_or_default().1;
                return gtp::Engine::new(command).map(Self::Gtp);
            }
            ("mcts", "") => "write it as `mcts:N`, with N simulations a move: `mcts:1000`".into(),
            ("mcts", count) => match count.parse() {
                Ok(count @ 1..=MAX_SIMULATIONS) => return Ok(Self::Mcts(count)),
                _ => format!(
                    "`mcts:N` takes a whole number from 1 to {MAX_SIMULATIONS}, not `{}`",
                    clipped(count)
                ),
            },
            _ => unknown("bot", name, ["random", "mcts:N", "gtp:COMMAND"]),
        };
        Err(Refusal::bad_input(complaint))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => out.write_str("random"),
            Self::Mcts(simulations) => write!(out, "mcts:{simulations}"),
            Self::Gtp(engine) => write!(out, "gtp:{engine}"),
        }
    }
}

impl Bot {
    /// Tells it how its seat's clock stands, just before a choice. An outside engine plans its own
    /// time; a search is stopped by its host.
    pub fn note_clock(&self, clock: Clock) {
        if let Self::Gtp(engine) = self {
            engine.note_clock(clock);
        }
    }

    /// A copy that borrows this one's outside programs when they are idle, and so seldom waits for
    /// one to start.
    pub fn sharing_programs(&self) -> Self {
        match self {
            Self::Gtp(engine) => Self::Gtp(engine.sharing()),
            other => other.clone(),
        }
    }

    /// What it would do in a seat, as `VERB [ARG …]`. One seed gives one choice.
    pub fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        self.choose_until(seat, seed, &|| false)
    }

    /// The same, except that a search ends with its best action so far once `must_stop` says so.
    pub fn choose_until(
        &self,
        seat: InformationState,
        seed: u64,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<String, Refusal> {
        let view =
            if matches!(self, Self::Random) { seat.view_without_events() } else { seat.view() };
        if !view.to_act.contains(&seat.seat()) {
            let name = view.roster.name(seat.seat());
            return Err(Refusal::new(
                Reason::NotYourTurn,
                format!("the game is not waiting for {name}"),
            ));
        }
        // With the move number mixed in, one seed serves for a whole game, and for all its seats.
        let moment = (seat.event_count() as u64) << 32 ^ u64::from(view.moves);
        let mut dice =
            Dice::new(Dice::new(seed).roll() ^ moment ^ (seat.seat().index() as u64) << 56);
        match *self {
            Self::Random => random::choose(seat, &view, &mut dice),
            Self::Mcts(_) if view.phase == Phase::Marking => marking::choose(seat, &view),
            Self::Mcts(simulations) => mcts::choose(seat, &view, simulations, &mut dice, must_stop),
            Self::Gtp(ref engine) => engine.choose(&view, seat),
        }
    }
}
