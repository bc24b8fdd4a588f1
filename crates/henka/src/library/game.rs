//! A game, as its referee holds it.

use std::fmt;

use henka_game::{Refusal, Seat};
use henka_record::Replay;
use henka_session::Session;

use super::{CATALOGUE, Error, Outcome, View};

/// A game of any variant. It knows every secret, so players should get only their [`View`].
///
/// It can be cloned and sent to another thread. A programme is not run here: the caller's
/// seat acts like any other.
#[derive(Clone)]
pub struct Game {
    pub(super) session: Session,
    /// Who played, where and when, as a record told it.
    information: Vec<(String, String)>,
}

impl Game {
    /// Starts a game from a variant and its options: `go size=9 komi=6.5`. A variant is a catalogue
    /// name, a path ending in `.rhai`, or several joined by `+`. Without `seed=N`, lot is random.
    ///
    /// It opens the files that are named, as does a decree, so neither should come from a stranger.
    pub fn new(setup: &str) -> Result<Self, Error> {
        let setup = henka_record::parse_setup(setup).map_err(Error::of)?;
        let game = henka_game::Game::new(CATALOGUE.clone(), setup).map_err(Error::of)?;
        Ok(Self { session: Session::without_programme(game), information: Vec::new() })
    }

    /// Replays the text of a `.henka` record, which opens no file. One that was cut off gives the
    /// game as of its last whole action.
    pub fn from_record(text: &str) -> Result<Self, Error> {
        let replay = Replay::of_record(text, CATALOGUE.clone());
        let replay = replay.map_err(|why| Error::of(Refusal::bad_input(why)))?;
        let session = Session::without_programme(replay.game);
        Ok(Self { session, information: replay.information })
    }

    /// The text of a `.henka` record of the game so far. It holds every secret.
    pub fn record(&self) -> String {
        henka_record::record_text(self.session.game(), &self.information)
    }

    /// Everybody who takes part.
    pub fn seats(&self) -> Vec<String> {
        self.names(self.session.game().roster().seats())
    }

    /// The seats that the game is waiting for. There are none once it is over.
    pub fn to_act(&self) -> Vec<String> {
        self.names(self.session.game().to_act().seats())
    }

    /// What a seat can do now, as far as it can know. The list stops at 10,000, and leaves out
    /// verbs that take free text.
    ///
    /// ```
    /// let game = henka::Game::new("go size=2x1")?;
    /// assert_eq!(game.actions("black")?, ["play A1", "play B1", "pass", "resign"]);
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn actions(&self, seat: &str) -> Result<Vec<String>, Error> {
        let choices = self.session.game().choices(self.seat(seat)?).map_err(Error::of)?;
        Ok(choices.list.into_iter().map(|choice| choice.text).collect())
    }

    /// Makes a seat's action. A refusal holds nothing that the seat may not know.
    ///
    /// ```
    /// let mut game = henka::Game::new("go size=9")?;
    /// game.act("black", "play D4")?;
    /// assert_eq!(game.act("white", "play D4").unwrap_err().reason(), "occupied");
    /// assert_eq!(game.to_act(), ["white"]);
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn act(&mut self, seat: &str, action: &str) -> Result<(), Error> {
        self.session.act(self.seat(seat)?, action).map_err(Error::of)
    }

    /// Takes back the last accepted action, with all that followed from it.
    ///
    /// ```
    /// let mut game = henka::Game::new("go size=9")?;
    /// game.act("black", "play D4")?;
    /// game.undo()?;
    /// assert_eq!(game.to_act(), ["black"]);
    /// assert!(game.undo().is_err());
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn undo(&mut self) -> Result<(), Error> {
        self.session.undo().map(drop).map_err(Error::of)
    }

    /// What a seat, a `spectator` or the `referee` can see now.
    ///
    /// ```
    /// let mut game = henka::Game::new("phantom")?;
    /// game.act("black", "play D4")?;
    /// assert_eq!(game.view("black")?.stones(0), [("D4", "black")]);
    /// assert_eq!(game.view("white")?.stones(0), []);
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn view(&self, viewer: &str) -> Result<View, Error> {
        Ok(View(
            self.session
                .game()
                .view(self.session.game().roster().viewer(viewer).map_err(Error::of)?),
        ))
    }

    /// How the game ended, once it has.
    ///
    /// ```
    /// let mut game = henka::Game::new("go size=3 komi=0.5 ending=as-is")?;
    /// for (seat, action) in [("black", "play B2"), ("white", "pass"), ("black", "pass")] {
    ///     game.act(seat, action)?;
    /// }
    /// let outcome = game.outcome().expect("two passes end it");
    /// assert_eq!(outcome.winners, ["black"]);
    /// assert_eq!(outcome.scores, [("black".into(), 9.0), ("white".into(), 0.5)]);
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.session.game().outcome().map(Outcome::of)
    }

    pub(super) fn seat(&self, name: &str) -> Result<Seat, Error> {
        self.session.game().roster().seat(name).map_err(Error::of)
    }

    fn names(&self, seats: impl Iterator<Item = Seat>) -> Vec<String> {
        seats.map(|seat| self.session.game().roster().name(seat).to_owned()).collect()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (variant, moves) = (&self.session.game().setup().variant, self.session.game().moves());
        out.debug_struct("Game").field("variant", variant).field("moves", &moves).finish()
    }
}
