//! Choosing a move that GTP can say, in the time that is left.

use std::time::{Duration, Instant};

use henka_bot::Bot;
use henka_game::{Dice, Game, Reason, Seat};
use henka_stones::Colour;

use crate::protocol::{Failure, Outcome};
use crate::session::act;

/// The part of the main time that one move may take, and of a period's time that its moves may.
const MAIN_SHARE: f64 = 1.0 / 40.0;
const PERIOD_SHARE: f64 = 0.7;
const TRIAL_SIMULATIONS: u32 = 32;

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

    /// Makes a seat's move, and returns its vertex, `pass` or `resign`. Where stones are hidden,
    /// that may take several tries. A resignation is left to the controller.
    pub fn make_move(&self, game: &mut Game, seat: Seat, colour: Colour) -> Outcome {
        for _ in 0..=game.board().len() {
            let vertex = self.choose(game, seat, colour)?;
            if vertex == "resign" {
                return Ok(vertex);
            }
            let tries = game.journal().len();
            match act(game, seat, Some(&*vertex).filter(|it| *it != "pass")) {
                Ok(()) => return Ok(vertex),
                Err(refusal) if refusal.reason == Reason::ScriptError => return Err(refusal.into()),
                Err(_) if game.journal().len() == tries => break,
                Err(_) => {}
            }
        }
        Err(Failure::Other("the rules leave no move that GTP can say".to_owned()))
    }

    /// If the bot wants a verb that GTP lacks, a plain stone goes on the same point, or else on
    /// one drawn by lot.
    fn choose(&self, game: &Game, seat: Seat, colour: Colour) -> Outcome {
        let wish = self.ask_bot(game, seat, self.allowance[colour as usize])?;
        match henka_text::first_word(&wish) {
            (word @ ("pass" | "resign"), _) | ("play", word) => Ok(word.to_owned()),
            (_, args) => {
                let choices = game.choices(seat)?.list;
                let untried = choices.iter().filter(|choice| !choice.tried);
                let open: Vec<_> = untried.filter_map(|it| it.text.strip_prefix("play ")).collect();
                let mut dice = Dice::new(self.seed ^ u64::from(game.moves()));
                let by_lot = || (!open.is_empty()).then(|| open[dice.below(open.len())]);
                let same = open.iter().copied().find(|vertex| *vertex == args);
                Ok(same.or_else(by_lot).unwrap_or("pass").to_owned())
            }
        }
    }

    /// Under a clock, a short search shows how many simulations there is time for.
    fn ask_bot(&self, game: &Game, seat: Seat, allowance: Option<Duration>) -> Outcome {
        let ask = |bot: &Bot| Ok(bot.choose(game.information_state(seat), self.seed)?);
        let (&Bot::Mcts(most), Some(allowance)) = (&self.bot, allowance) else {
            return ask(&self.bot);
        };
        let (start, trial) = (Instant::now(), most.min(TRIAL_SIMULATIONS));
        let hasty = ask(&Bot::Mcts(trial))?;
        let spent = start.elapsed();
        let affordable = f64::from(trial) * allowance.saturating_sub(spent).div_duration_f64(spent);
        match most.min(affordable as u32) {
            simulations if simulations > trial => ask(&Bot::Mcts(simulations)),
            _ => Ok(hasty),
        }
    }
}
