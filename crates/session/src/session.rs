//! The session, and the one way in which its game changes.

use std::collections::BTreeSet;

use henka_game::{Choices, Game, Reason, Refusal, Seat};
use henka_programme::Programme;
use henka_text::first_word;

use crate::marking::Proposal;
use crate::timing::Timekeeper;
use crate::{Millis, Timing};

/// A game with all that attends it. A refused action has changed nothing but what a sight rule told
/// of the try.
#[derive(Clone)]
pub struct Session {
    pub(crate) game: Game,
    pub(crate) programme: Programme,
    pub(crate) timekeeper: Timekeeper,
    pub(crate) proposal: Option<Proposal>,
    /// The rules that have come into play, while somebody wants to know.
    coverage: Option<BTreeSet<String>>,
}

/// A moment that a session can be rolled back to, as long as nothing before it is undone.
pub struct Savepoint {
    entries: usize,
    programme: Programme,
    timekeeper: Timekeeper,
}

impl Savepoint {
    /// How many entries the journal had.
    pub fn entries(&self) -> usize {
        self.entries
    }
}

impl Session {
    /// Hosts a game without time controls, and calls this moment time 0. The programme opens a new
    /// game, and goes on from where it last spoke in a resumed one. One that does not compile is
    /// refused.
    pub fn new(game: Game) -> Result<Self, Refusal> {
        let mut session = Self::with_timing(game, Timing::default(), 0)?;
        session.timekeeper.timing = Timing::running_from(session.programme.clock());
        Ok(session)
    }

    /// Hosts a game whose time was kept so far as `timing` says.
    pub fn with_timing(mut game: Game, timing: Timing, now: Millis) -> Result<Self, Refusal> {
        let programme = Programme::join(&mut game)?;
        let timekeeper = Timekeeper::new(&game, timing, now);
        Ok(Self { game, programme, timekeeper, proposal: None, coverage: None })
    }

    /// Hosts a game in which an official's seat acts like any other, whatever programme is named.
    pub fn without_programme(game: Game) -> Self {
        let timekeeper = Timekeeper::new(&game, Timing::default(), 0);
        Self { game, programme: Programme::default(), timekeeper, proposal: None, coverage: None }
    }

    /// The true game. A player may be shown only its views.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Stops hosting.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The game's programme, which does nothing if the game has none.
    pub fn programme(&self) -> &Programme {
        &self.programme
    }

    /// Carries out a seat's `VERB [ARG …]`, lets the programme answer, and moves the clocks on.
    pub fn act(&mut self, seat: Seat, action: &str) -> Result<(), Refusal> {
        self.enter(&format!("{} {action}", self.game.roster().name(seat)))
    }

    /// The same for a whole line, which begins with a seat's name or with `referee`.
    pub fn enter(&mut self, line: &str) -> Result<(), Refusal> {
        if self.timekeeper.is_closed {
            return Err(Refusal::new(Reason::NotYourTurn, "the game is over"));
        }
        let programme = &mut self.programme;
        observed(&mut self.game, &mut self.coverage, |game| programme.act(game, line))?;
        self.timekeeper.follow(&self.game, self.game.roster().find(first_word(line).0));
        Ok(())
    }

    /// All that a seat can do now, as far as it can know.
    pub fn choices(&mut self, seat: Seat) -> Result<Choices, Refusal> {
        observed(&mut self.game, &mut self.coverage, |game| game.choices(seat))
    }

    /// Takes back the last action that was not the programme's, with all that followed from it,
    /// and returns its line. Time that was spent or earned stays so.
    pub fn undo(&mut self) -> Result<String, Refusal> {
        let line = self.programme.undo(&mut self.game)?;
        self.timekeeper.follow_undo(&self.game);
        Ok(line)
    }

    /// Goes back to when the journal had so many entries. What the programme's clock has brought
    /// since then is said again.
    pub fn rewind(&mut self, entries: usize) {
        self.programme.rewind(&mut self.game, entries);
        self.timekeeper.follow_undo(&self.game);
    }

    /// This moment, for a host that may have to take back what it cannot save.
    pub fn savepoint(&self) -> Savepoint {
        let (programme, timekeeper) = (self.programme.clone(), self.timekeeper.clone());
        Savepoint { entries: self.game.journal().len(), programme, timekeeper }
    }

    /// Leaves no trace of what has happened since a savepoint, not even on the clocks.
    pub fn roll_back(&mut self, Savepoint { entries, programme, timekeeper }: Savepoint) {
        if self.game.journal().len() > entries {
            self.game.rewind(entries);
        }
        (self.programme, self.timekeeper) = (programme, timekeeper);
    }

    /// Does several things, or if one of them fails, none.
    pub fn transact<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let savepoint = self.savepoint();
        work(self).inspect_err(|_| self.roll_back(savepoint))
    }

    /// Does something, and names the rules that came into play in its actions and
    /// [choices](Self::choices). What a bot only thought about does not count.
    pub fn with_coverage<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, BTreeSet<String>) {
        self.coverage = Some(BTreeSet::new());
        (work(self), self.coverage.take().unwrap_or_default())
    }

    /// What the scripts have printed since this was last asked. It may hold secrets.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.game.take_printed()
    }
}

fn observed<T>(
    game: &mut Game,
    coverage: &mut Option<BTreeSet<String>>,
    work: impl FnOnce(&mut Game) -> T,
) -> T {
    let Some(coverage) = coverage else { return work(game) };
    let (result, rules) = game.with_coverage(work);
    coverage.extend(rules);
    result
}
