//! Bots. Each gets an [`InformationState`], and so knows only what its seat knows. None knows a variant.

mod agent;
mod clock;
mod effort;
mod gtp;
mod learned;
mod marking;
mod mcts;
mod name;
mod process;
mod random;

pub use agent::Agent;
pub use clock::{Clock, Overtime};
pub use effort::{Effort, MAX_SIMULATIONS};
use henka_game::{Dice, InformationState, Phase, Reason, Refusal, View};
pub use learned::{Heading, Judge, Learned, Lesson, Model, Subject};
use mcts::Thinker;
pub use mcts::{Candidate, Intuition, analyse};

/// How a bot plays, as a number that rises whenever one seed may give another choice than before.
pub const EDITION: u32 = 2;

/// A way of choosing actions, in any variant.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Bot {
    /// Picks evenly among the seat's actions, except that it never resigns, does not fill its own
    /// one-point eyes while it could pass, passes only when nothing else is left, and agrees to
    /// any marking.
    Random,
    /// Monte Carlo tree search, steered by go sense.
    Mcts(Effort),
    /// The same search, steered by what `henka train` has learned.
    Learned(Learned, Effort),
    /// Asks an outside program in GTP. It runs a command, so it must never come from a stranger.
    Gtp(gtp::Engine),
    /// Asks a function, or an outside program, in JSON. The same holds.
    Agent(Agent),
}

/// A bot's choice, and what else it weighed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Advice {
    /// What it would do, as `VERB [ARG …]`.
    pub action: String,
    /// The actions that a search tried, best first, each with its text. Other bots give none.
    pub candidates: Vec<(String, Candidate)>,
}

impl From<String> for Advice {
    fn from(action: String) -> Self {
        Self { action, candidates: Vec::new() }
    }
}

impl Bot {
    /// The search with so many simulations for each choice.
    pub const fn mcts(simulations: u32) -> Self {
        Self::Mcts(Effort::Simulations(simulations))
    }

    /// How much it thinks, if it is one of Henka's searches.
    pub fn effort(&self) -> Option<Effort> {
        match self {
            Self::Mcts(effort) | Self::Learned(_, effort) => Some(*effort),
            _ => None,
        }
    }

    /// Whether somebody else's code chooses for it.
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::Gtp(_) | Self::Agent(_))
    }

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
        self.advise(seat, seed, must_stop).map(|advice| advice.action)
    }

    /// The same, with the actions that it weighed.
    pub fn advise(
        &self,
        seat: InformationState,
        seed: u64,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Advice, Refusal> {
        let view =
            if matches!(self, Self::Random) { seat.view_without_events() } else { seat.view() };
        let dice = &mut dice_for(seat, &view, seed)?;
        let (guide, effort) = match self {
            Self::Random => return random::choose(seat, &view, dice).map(Advice::from),
            Self::Gtp(engine) => return engine.choose(&view, seat).map(Advice::from),
            Self::Agent(agent) => return agent.choose(seat, &view, dice.roll()).map(Advice::from),
            Self::Mcts(effort) => (None, *effort),
            Self::Learned(learned, effort) => (Some(learned.guide_for(seat)?), *effort),
        };
        match view.phase {
            Phase::Marking => marking::choose(seat, &view).map(Advice::from),
            _ => Thinker { me: seat, view: &view, guide, dice }.advise(effort, must_stop),
        }
    }
}

/// The dice for one choice of a seat that is to act. With the move number mixed in, one seed serves
/// for a whole game, and for all its seats.
fn dice_for(seat: InformationState, view: &View, seed: u64) -> Result<Dice, Refusal> {
    if !view.to_act.contains(&seat.seat()) {
        let name = view.roster.name(seat.seat());
        return Err(Refusal::new(
            Reason::NotYourTurn,
            format!("the game is not waiting for {name}"),
        ));
    }
    let moment = (seat.event_count() as u64) << 32 ^ u64::from(view.moves);
    Ok(Dice::new(Dice::new(seed).roll() ^ moment ^ (seat.seat().index() as u64) << 56))
}
