//! Bots at the table. A bot thinks on a copy of the game, away from the table, and then acts as a
//! person does: what it chose for a position that has since changed is stale.

use std::sync::Arc;
use std::time::Duration;

use henka_bot::Bot;
use henka_game::{Game, Seat};

use super::{Attempt, Play, Table};
use crate::error::Result;
use crate::threads::spawn_blocking;
use crate::token::{Token, random_seed};

/// A bot waits this long first, so that people can follow it.
const PAUSE: Duration = Duration::from_millis(250);
/// After so many failures in a row a bot rests until the game or its seat changes.
const MOST_FAILURES: u32 = 8;

/// How a seat's bot is getting on.
#[derive(Default)]
pub struct Mind {
    thinking: bool,
    failures: u32,
}

impl Mind {
    pub fn is_busy(&self) -> bool {
        self.thinking
    }

    pub fn is_stuck(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    pub fn take_heart(&mut self) {
        self.failures = 0;
    }
}

/// A choice that a bot has to make.
pub struct Thought {
    bot: Result<Bot>,
    game: Game,
    seat: Seat,
    token: Token,
    seen: String,
}

impl Play {
    /// A thought for each bot that is to act and not yet thinking.
    pub(super) fn thoughts(&mut self) -> Vec<Thought> {
        let thought = |&seat: &Seat| {
            let (chair, mind) = (self.chair(seat), &self.minds[seat.index()]);
            let bot = chair.bot.as_ref().filter(|_| !mind.thinking && !mind.is_stuck())?;
            Some(Thought {
                bot: self.house.bot(bot),
                game: self.game.clone(),
                seat,
                token: chair.token.clone(),
                seen: self.stamp_for(seat),
            })
        };
        let to_act = self.situation.to_act.iter().filter(|_| self.card.result.is_none());
        let thoughts: Vec<_> = to_act.filter_map(thought).collect();
        thoughts.iter().for_each(|thought| self.minds[thought.seat.index()].thinking = true);
        thoughts
    }

    fn act_as_bot(&mut self, seat: Seat, action: Result<String>, seen: String) {
        let before = self.game.journal().len();
        let attempt = |action| Attempt { action, id: None, seen: Some(seen) };
        let outcome = action.and_then(|action| self.act(seat, attempt(action)));
        let is_stale = outcome.is_err_and(|fault| fault.reason == "stale");
        let mind = &mut self.minds[seat.index()];
        mind.thinking = false;
        mind.failures += u32::from(!is_stale && self.game.journal().len() == before);
        self.changed |= mind.is_stuck();
    }
}

impl Thought {
    pub fn start(self, table: Arc<Table>) {
        let Self { bot, game, seat, token, seen } = self;
        tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            let action = spawn_blocking(move || {
                Ok(bot?.choose(game.information_state(seat), random_seed()?)?)
            });
            let action = action.await;
            let act = move |play: &mut Play| {
                // If the seat has changed hands meanwhile, so has its token.
                play.seat(Some(&token.0)).map(|seat| play.act_as_bot(seat, action, seen))
            };
            table.with(act).await
        });
    }
}
