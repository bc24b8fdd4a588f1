//! Bots by name.

use std::str::FromStr;

use super::{Error, Game};

/// A player of any variant, who knows only what its seat knows.
///
/// It is parsed from `random`, `mcts:N` with N simulations a move or a time like `2s`,
/// `learned:FILE`, `gtp:COMMAND` or `agent:COMMAND`. The last three read a file or run a command, so
/// the name should not come from a stranger.
///
/// ```
/// let game = henka::Game::new("hexagonal size=3")?;
/// let bot: henka::Bot = "mcts:100".parse()?;
/// let action = bot.suggest(&game, "black", 7)?;
/// assert!(game.actions("black")?.contains(&action));
/// assert_eq!(bot.suggest(&game, "black", 7)?, action);
/// # Ok::<(), henka::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Bot(henka_bot::Bot);

impl Bot {
    /// What it would do in a seat. Within one release, one seed gives one choice.
    pub fn suggest(&self, game: &Game, seat: &str, seed: u64) -> Result<String, Error> {
        let known = game.session.game().information_state(game.seat(seat)?);
        self.0.choose(known, seed).map_err(Error::of)
    }

    /// Acts in a seat. A try that is refused for what the seat could not know is followed by
    /// another. One seed serves for a whole game.
    pub fn act(&self, game: &mut Game, seat: &str, seed: u64) -> Result<(), Error> {
        let seat = game.seat(seat)?;
        game.session.let_act(&self.0, seat, seed).map(drop).map_err(|it| Error::of(*it.refusal))
    }
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        name.parse().map(Self).map_err(Error::of)
    }
}
