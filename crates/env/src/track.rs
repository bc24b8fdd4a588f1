//! A game that is refereed only when somebody asks.
//!
//! While no rule hides anything, actions are made on a silent copy, which is several times as fast.
//! The game with its events and its record catches up when one of those is wanted.

use std::sync::Arc;

use henka_game::{
    Action, Audience, FirstWords, Game, Next, Outcome, Reason, Refusal, Seat, Sight, Simulation,
    Verb,
};

#[derive(Clone)]
pub struct Track {
    game: Arc<Game>,
    /// The seed with which that game has yet to begin again.
    restart: Option<i64>,
    /// What it has yet to hear of.
    pending: Vec<Deed>,
    /// The game as it now stands.
    world: Simulation,
}

#[derive(Clone)]
enum Deed {
    Act(Seat, Action),
    Reseed(i64),
}

impl Track {
    pub fn new(game: Game) -> Self {
        Self { world: game.simulation(), game: Arc::new(game), restart: None, pending: Vec::new() }
    }

    /// This game, which must not have begun, under another seed.
    pub fn restarted(&self, seed: i64) -> Result<Self, Refusal> {
        if self.world.lots_drawn() > 0 || self.is_hidden() {
            return self.game.reseeded(seed).map(Self::new);
        }
        let mut track = Self { restart: Some(seed), ..self.clone() };
        track.world.reseed(seed as u64);
        Ok(track)
    }

    /// The truth, for what is no secret: who is to act, and how the game has ended.
    pub fn world(&self) -> &Simulation {
        &self.world
    }

    fn is_hidden(&self) -> bool {
        self.world.has_sight_rule()
    }

    pub fn to_act(&self) -> Audience {
        self.world.to_act()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.world.outcome()
    }

    pub fn verbs(&self) -> &[Verb] {
        self.world.verbs()
    }

    /// How many entries the game's journal has, once it has caught up.
    pub fn entries(&self) -> usize {
        self.game.journal().len() + self.pending.len()
    }

    /// The refereed game.
    pub fn game(&mut self) -> Result<&Game, Refusal> {
        if let Some(seed) = self.restart.take() {
            self.game = Arc::new(self.game.reseeded(seed)?);
        }
        for deed in std::mem::take(&mut self.pending) {
            let game = Arc::make_mut(&mut self.game);
            let done = match deed {
                Deed::Act(seat, action) => game.act_as(seat, &action),
                Deed::Reseed(seed) => game.act(&format!("referee reseed {seed}")),
            };
            done.inspect_err(|_| self.world = game.simulation())?;
        }
        Ok(&self.game)
    }

    /// Does anything with the refereed game.
    pub fn change<T>(
        &mut self,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.game()?;
        let done = work(Arc::make_mut(&mut self.game));
        self.world = self.game.simulation();
        done
    }

    /// Tries an action that the seat had reason to think legal. Only a broken rule is an error.
    pub fn attempt(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        if self.is_hidden() {
            let is_fault =
                |it: &Refusal| matches!(it.reason, Reason::ScriptError | Reason::Conflict);
            return self.change(|game| {
                game.act_as(seat, &action).err().filter(is_fault).map_or(Ok(()), Err)
            });
        }
        if self.world.act(seat, &action)? {
            self.pending.push(Deed::Act(seat, action));
        }
        if self.is_hidden() { self.game().map(drop) } else { Ok(()) }
    }

    /// Makes all later draws by lot follow another seed.
    pub fn reseed(&mut self, seed: i64) -> Result<(), Refusal> {
        if self.outcome().is_none() {
            self.world.reseed(seed as u64);
            self.pending.push(Deed::Reseed(seed));
        }
        if self.is_hidden() { self.game().map(drop) } else { Ok(()) }
    }

    pub fn first_words(&mut self, seat: Seat) -> Result<FirstWords, Refusal> {
        match self.is_hidden() {
            true => self.game.information_state(seat).first_words(),
            false => self.world.first_words(seat),
        }
    }

    pub fn narrow(&self, seat: Seat, verb: &str, given: &[&str]) -> Result<Next, Refusal> {
        match self.is_hidden() {
            true => self.game.narrow(seat, verb, given),
            false => self.world.narrow(seat, verb, given),
        }
    }

    pub fn sight(&mut self, seat: Seat) -> Sight<'_> {
        match self.is_hidden() {
            true => self.game.information_state(seat).sight(),
            false => self.world.sight(seat),
        }
    }
}
