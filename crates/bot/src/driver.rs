//! Letting bots act in a real game.

use henka_game::{Game, Reason, Refusal, Seat};

use crate::Bot;

/// How many refusals that teach a seat nothing are put up with for one action.
const MAX_BLIND_TRIES: u64 = 200;

impl Bot {
    /// Acts in a seat, and returns the line that was accepted: `black play D4`. A try that is
    /// refused for what the seat could not know is followed by another.
    pub fn act(&self, game: &mut Game, seat: Seat, seed: u64) -> Result<String, Refusal> {
        self.act_by(game, seat, seed, Game::act)
    }

    /// The same, with each try carried out by something other than [`Game::act`].
    pub fn act_by(
        &self,
        game: &mut Game,
        seat: Seat,
        seed: u64,
        mut carry_out: impl FnMut(&mut Game, &str) -> Result<(), Refusal>,
    ) -> Result<String, Refusal> {
        let mut blind_tries = 0;
        loop {
            // A refusal by lot is not recorded, so the bot would only make the same try again.
            let action = match blind_tries {
                0 => self.choose(game.information_state(seat), seed)?,
                MAX_BLIND_TRIES => "pass".to_owned(),
                _ => Self::Random.choose(game.information_state(seat), seed ^ blind_tries)?,
            };
            let line = format!("{} {action}", game.roster().name(seat));
            let entries = game.journal().len();
            let Err(refusal) = carry_out(game, &line) else { return Ok(line) };
            let is_broken = matches!(refusal.reason, Reason::ScriptError | Reason::BadInput);
            if is_broken || action == "pass" {
                return Err(refusal);
            }
            if game.journal().len() == entries {
                blind_tries += 1;
            }
        }
    }
}

/// The accepted actions after which a game between bots counts as unfinished: 20 for each point
/// of each board, and 200 more.
pub fn action_cap(game: &Game) -> usize {
    game.simulation().cap()
}

/// Lets bots act until the game is over, waits only for seats without a bot, or has had `cap` more
/// actions. Returns how many they made. Seats that are to act together take turns at going first.
pub fn play_game<'a>(
    game: &mut Game,
    bot_of: impl Fn(Seat) -> Option<&'a Bot>,
    seed: u64,
    cap: usize,
) -> Result<usize, Refusal> {
    let mut last = None;
    for made in 0..cap {
        let ready: Vec<_> =
            game.to_act().seats().filter_map(|it| Some((it, bot_of(it)?))).collect();
        let next = ready.iter().find(|(seat, _)| Some(*seat) > last).or(ready.first());
        let Some(&(seat, bot)) = next else { return Ok(made) };
        bot.act(game, seat, seed)?;
        last = Some(seat);
    }
    Ok(cap)
}
