//! Letting bots act, and the one policy for a bot whose action is refused.
//!
//! - If the refusal told the seat something, as in a hidden game, the bot chooses again.
//! - If it told nothing, as when a rule refuses by lot, the bot would only make the same try. So
//!   the seat tries at random, and in the end passes.
//! - If the bot or a script is broken, or even the pass is refused, the bot has failed. The game
//!   stays as it is, and the host says why.

use henka_bot::{Bot, Clock};
use henka_game::{Game, InformationState, Reason, Refusal, Seat};

use crate::Session;

/// How many refusals that tell a seat nothing are put up with for one action.
const MAX_BLIND_TRIES: u64 = 200;

/// Whatever chooses a seat's actions, each as `VERB [ARG …]`.
pub trait Player {
    /// What it would do.
    fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal>;

    /// What it tries once its choice has been refused for no reason that it can know.
    fn guess(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        Bot::Random.choose(seat, seed)
    }

    /// Hears how its seat's clock stands, just before it chooses.
    fn note_clock(&self, _: Clock) {}
}

impl Player for Bot {
    fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        Bot::choose(self, seat, seed)
    }

    fn note_clock(&self, clock: Clock) {
        Bot::note_clock(self, clock);
    }
}

/// A bot that cuts its search short when the host says so, as when its time is up.
pub struct Interruptible<'a> {
    /// The bot.
    pub bot: &'a Bot,
    /// Asked after each simulation.
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Player for Interruptible<'_> {
    fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        self.bot.choose_until(seat, seed, self.must_stop)
    }

    fn note_clock(&self, clock: Clock) {
        self.bot.note_clock(clock);
    }
}

/// Why a bot could not act.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{refusal}")]
pub struct BotFailure {
    /// What went wrong.
    pub refusal: Box<Refusal>,
    /// The action that was refused, unless the bot could not even choose. If there is one, both it
    /// and the refusal are the seat's secret.
    pub action: Option<String>,
}

/// The accepted actions after which a game between bots counts as unfinished: 20 for each point
/// of each board, and 200 more.
pub fn action_cap(game: &Game) -> usize {
    game.simulation().cap()
}

impl Session {
    /// Has a player make one action in a seat, and returns it. One seed serves for a whole game.
    pub fn let_act(
        &mut self,
        player: &dyn Player,
        seat: Seat,
        seed: u64,
    ) -> Result<String, BotFailure> {
        let mut blind_tries = 0;
        loop {
            let (known, entries) = (self.game.information_state(seat), self.game.journal().len());
            if let Some(clock) = self.clock_for_bot(seat) {
                player.note_clock(clock);
            }
            let action = match blind_tries {
                0 => player.choose(known, seed),
                MAX_BLIND_TRIES => Ok("pass".to_owned()),
                _ => player.guess(known, seed ^ blind_tries),
            };
            let action =
                action.map_err(|refusal| BotFailure { refusal: refusal.into(), action: None })?;
            let Err(refusal) = self.act(seat, &action) else { return Ok(action) };
            let is_broken = matches!(refusal.reason, Reason::ScriptError | Reason::BadInput);
            if is_broken || action == "pass" {
                return Err(BotFailure { refusal: refusal.into(), action: Some(action) });
            }
            blind_tries += u64::from(self.game.journal().len() == entries);
        }
    }

    /// The same, except that in marking the player has its whole say: it marks every stone that it
    /// takes for dead, and then agrees or resumes.
    pub fn let_take_turn(
        &mut self,
        player: &dyn Player,
        seat: Seat,
        seed: u64,
    ) -> Result<(), BotFailure> {
        let most = if self.is_marking() { self.game.board().len() + 1 } else { 1 };
        for _ in 0..most {
            self.let_act(player, seat, seed)?;
            if !self.is_marking() || !self.game.to_act().has(seat) {
                break;
            }
        }
        Ok(())
    }

    /// The seat that goes next, of those that are to act and that `is_ready` takes. Seats that are
    /// to act together take turns at going first.
    pub fn next_to_act(&self, last: Option<Seat>, is_ready: impl Fn(Seat) -> bool) -> Option<Seat> {
        let ready: Vec<Seat> = self.game.to_act().seats().filter(|seat| is_ready(*seat)).collect();
        ready.iter().find(|seat| Some(**seat) > last).or(ready.first()).copied()
    }

    /// Lets bots act until the game is over, waits only for seats without a bot, or has had `cap`
    /// more actions. Returns how many they made.
    pub fn let_bots_play<'a>(
        &mut self,
        bot_of: impl Fn(Seat) -> Option<&'a Bot>,
        seed: u64,
        cap: usize,
    ) -> Result<usize, BotFailure> {
        let mut last = None;
        for made in 0..cap {
            last = self.next_to_act(last, |seat| bot_of(seat).is_some());
            let Some((seat, bot)) = last.zip(last.and_then(&bot_of)) else { return Ok(made) };
            self.let_act(bot, seat, seed)?;
        }
        Ok(cap)
    }
}
