//! `henka.Bot`.

use pyo3::prelude::*;

use crate::Outcome;
use crate::game::{Game, or_random};

/// One of Henka's bots, by its name: `"random"`, `"mcts:1000"`, `"mcts:0.1s"`, `"learned:FILE"`,
/// `"gtp:COMMAND"` or `"agent:COMMAND"`. It knows only what its seat knows.
#[pyclass(module = "henka", frozen)]
pub struct Bot(henka_bot::Bot);

#[pymethods]
impl Bot {
    #[new]
    fn new(name: &str) -> Outcome<Self> {
        Ok(Self(name.parse()?))
    }

    /// What it would do in a seat, as text such as `"play D4"`. The game does not change.
    #[pyo3(signature = (game, seat=None, seed=None))]
    fn suggest(
        &self,
        py: Python,
        game: &mut Game,
        seat: Option<&str>,
        seed: Option<i64>,
    ) -> Outcome<String> {
        let (seat, seed) = (game.seat(seat)?, or_random(seed) as u64);
        Ok(py.detach(|| self.0.choose(game.0.game()?.information_state(seat), seed))?)
    }

    /// Makes one whole action in a seat, and returns its text.
    #[pyo3(signature = (game, seat=None, seed=None))]
    fn act(
        &self,
        py: Python,
        game: &mut Game,
        seat: Option<&str>,
        seed: Option<i64>,
    ) -> Outcome<String> {
        let (seat, seed) = (game.seat(seat)?, or_random(seed) as u64);
        Ok(py.detach(|| game.0.let_act(&self.0, seat, seed))?)
    }

    fn __repr__(&self) -> String {
        format!("henka.Bot({:?})", self.0.to_string())
    }
}
