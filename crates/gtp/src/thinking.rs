//! Choosing a move that GTP can say, in the time that is left.

use std::cell::Cell;
use std::time::{Duration, Instant};

use henka_bot::{Bot, Clock, Overtime};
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
    pub bot: Bot,
    seed: u64,
    /// The clocks of Black and White, if time is limited.
    clocks: [Option<Clock>; 2],
    /// A clock at the start of a game.
    at_start: Option<Clock>,
}

/// How long a search may take for one move.
fn allowance(clock: &Clock) -> Duration {
    let in_overtime = |time: Duration, count: u32| match clock.overtime {
        Overtime::ByoYomi { .. } => time.mul_f64(PERIOD_SHARE),
        _ => time.mul_f64(PERIOD_SHARE) / count.max(1),
    };
    match clock.overtime {
        _ if clock.count > 0 => in_overtime(clock.left, clock.count),
        Overtime::ByoYomi { period, periods: count }
        | Overtime::Canadian { period, stones: count } => {
            clock.left.mul_f64(MAIN_SHARE).max(in_overtime(period, count))
        }
        Overtime::None | Overtime::Fischer { .. } => clock.left.mul_f64(MAIN_SHARE),
    }
}

impl Thinker {
    pub fn new(bot: Bot, seed: u64) -> Self {
        Self { bot, seed, clocks: [None; 2], at_start: None }
    }

    /// Sets the main time and what follows it, or lifts the limit.
    pub fn set_time(&mut self, control: Option<(Duration, Overtime)>) {
        self.at_start =
            control.map(|(main, overtime)| Clock { main, overtime, left: main, count: 0 });
        self.reset_clocks();
    }

    pub fn reset_clocks(&mut self) {
        self.clocks = [self.at_start; 2];
    }

    /// In byo-yomi `count` is of periods, as KGS has it, and otherwise of stones.
    pub fn note_time_left(&mut self, colour: Colour, left: Duration, count: u32) {
        let unannounced = Clock { main: left, overtime: Overtime::None, left, count };
        self.clocks[colour as usize] =
            Some(Clock { left, count, ..self.at_start.unwrap_or(unannounced) });
    }

    /// Makes a seat's move, and returns its vertex, `pass` or `resign`.
    pub fn make_move(&self, session: &mut Session, seat: Seat, colour: Colour) -> Outcome {
        let clock = self.clocks[colour as usize];
        let (start, allowance) = (Instant::now(), clock.as_ref().map(allowance));
        clock.into_iter().for_each(|clock| self.bot.note_clock(clock));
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
