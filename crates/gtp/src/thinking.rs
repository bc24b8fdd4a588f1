//! Choosing a move that GTP can say, in the time that is left.

use std::cell::Cell;
use std::time::{Duration, Instant};

use henka_bot::Bot;
use henka_game::{Dice, InformationState, Reason, Refusal, Seat};
use henka_session::{BotFailure, Interruptible, Player, Session};
use henka_stones::Colour;
use henka_text::first_word;

use crate::protocol::{Failure, Outcome};

/// The part of the main time that one move may take, and of a period's time that its moves may.
const MAIN_SHARE: f64 = 1.0 / 40.0;
const PERIOD_SHARE: f64 = 0.7;
/// A search makes so many simulations even with no time left.
const LEAST_SIMULATIONS: u32 = 32;

pub(crate) struct Thinker {
    bot: Bot,
    seed: u64,
    /// How long Black and White may think about a move.
    allowance: [Option<Duration>; 2],
    /// What each may at the start of a game, and in any period of byo-yomi.
    at_start: Option<Duration>,
    in_byo_yomi: Duration,
}

fn share(seconds: usize, stones: usize) -> Duration {
    let part = if stones == 0 { MAIN_SHARE } else { PERIOD_SHARE / stones as f64 };
    Duration::from_secs_f64(seconds as f64 * part)
}

impl Thinker {
    pub fn new(bot: Bot, seed: u64) -> Self {
        Self { bot, seed, allowance: [None; 2], at_start: None, in_byo_yomi: Duration::ZERO }
    }

    pub fn set_time(&mut self, main: usize, period: usize, stones: usize) {
        let is_limited = if period > 0 { stones > 0 } else { main > 0 };
        self.in_byo_yomi = if stones > 0 { share(period, stones) } else { Duration::ZERO };
        self.at_start = is_limited.then(|| share(main, 0).max(self.in_byo_yomi));
        self.reset_clocks();
    }

    pub fn reset_clocks(&mut self) {
        self.allowance = [self.at_start; 2];
    }

    pub fn note_time_left(&mut self, colour: Colour, seconds: usize, stones: usize) {
        let floor = if stones == 0 { self.in_byo_yomi } else { Duration::ZERO };
        self.allowance[colour as usize] = Some(share(seconds, stones).max(floor));
    }

    /// Makes a seat's move, and returns its vertex, `pass` or `resign`.
    pub fn make_move(&self, session: &mut Session, seat: Seat, colour: Colour) -> Outcome {
        let (start, allowance) = (Instant::now(), self.allowance[colour as usize]);
        let made = Cell::new(0);
        let must_stop = &|| {
            made.set(made.get() + 1);
            made.get() >= LEAST_SIMULATIONS && allowance.is_some_and(|it| start.elapsed() >= it)
        };
        let player = InGtpWords(Interruptible { bot: &self.bot, must_stop });
        match session.let_act(&player, seat, self.seed) {
            Ok(action) => Ok(action.strip_prefix("play ").unwrap_or(&action).to_owned()),
            Err(BotFailure { refusal, action: Some(_) })
                if refusal.reason != Reason::ScriptError =>
            {
                Err(Failure::Other("the rules leave no move that GTP can say".to_owned()))
            }
            Err(failure) => Err((*failure.refusal).into()),
        }
    }
}

/// A player that keeps to the verbs that GTP has.
struct InGtpWords<P>(P);

impl<P: Player> Player for InGtpWords<P> {
    fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        sayable(self.0.choose(seat, seed)?, seat, seed)
    }

    fn guess(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        sayable(self.0.guess(seat, seed)?, seat, seed)
    }
}

/// In place of a verb that GTP lacks, a plain stone goes on the same point, or else on one drawn
/// by lot.
fn sayable(wish: String, seat: InformationState, seed: u64) -> Result<String, Refusal> {
    let (verb, args) = first_word(&wish);
    if ["play", "pass", "resign"].contains(&verb) {
        return Ok(wish);
    }
    let mut open = seat.choices()?.list;
    open.retain(|choice| !choice.tried && choice.action.is_play());
    let mut dice = Dice::new(seed ^ u64::from(seat.view_without_events().moves));
    let by_lot = || (!open.is_empty()).then(|| &open[dice.below(open.len())]);
    let same = open.iter().find(|choice| first_word(&choice.text).1 == args);
    Ok(same.or_else(by_lot).map_or("pass", |choice| &choice.text).to_owned())
}
