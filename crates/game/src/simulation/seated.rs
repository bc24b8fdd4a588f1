//! What a seat may ask of a simulation. The answers come from the true stones, so they are what the
//! seat knows only while the game has no [sight rule](Simulation::has_sight_rule).

use crate::pipeline::enumeration;
use crate::pipeline::listing::Lister;
use crate::{Action, FirstWords, Next, Refusal, Seat, Sight, Simulation, Verb, Viewer};

impl Simulation {
    /// Every verb that the game has known.
    pub fn verbs(&self) -> &[Verb] {
        &self.game.stack.verbs
    }

    /// Reads a seat's `VERB [ARG …]`.
    pub fn parse(&self, seat: Seat, text: &str) -> Result<Action, Refusal> {
        self.game.parse(seat, text)
    }

    /// How a seat's legal actions can begin.
    pub fn first_words(&mut self, seat: Seat) -> Result<FirstWords, Refusal> {
        self.run(|game| game.inquire(|game| enumeration::first_words(game, seat)))
    }

    /// How a seat's verb can go on after some of its arguments.
    pub fn narrow(&self, seat: Seat, verb: &str, given: &[&str]) -> Result<Next, Refusal> {
        let lister = Lister::new(&self.game, seat, Viewer::Seat(seat));
        lister.narrow(verb, given).map_err(|halt| self.game.explain(halt))
    }

    /// What a seat sees.
    pub fn sight(&mut self, seat: Seat) -> Sight<'_> {
        Sight::of_open_game(&mut self.game, seat)
    }
}
