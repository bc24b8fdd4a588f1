//! Letting bots act in a real game.

use henka_game::{Game, MAX_LISTED, Reason, Refusal, Seat};

use crate::Bot;

impl Bot {
    /// Acts in a seat, and returns the line that was accepted: `black play D4`. Where stones are
    /// hidden a try may be refused, and then it chooses again.
    pub fn act(&self, game: &mut Game, seat: Seat, seed: u64) -> Result<String, Refusal> {
        let mut tries = 0;
        loop {
            let action = self.choose(game.perspective(seat), seed)?;
            let line = format!("{} {action}", game.roster().name(seat));
            let entries = game.journal().len();
            let Err(refusal) = game.act(&line) else { return Ok(line) };
            tries += 1;
            // A try that is not recorded has taught the seat nothing, so it would be made again.
            let is_recorded = game.journal().len() > entries;
            if !is_recorded || refusal.reason == Reason::ScriptError || tries > MAX_LISTED {
                return Err(refusal);
            }
        }
    }
}

/// The accepted actions after which a game between bots counts as unfinished: 20 for each point
/// of each board, and 200 more.
pub fn action_cap(game: &Game) -> usize {
    game.rehearsal().cap()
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
