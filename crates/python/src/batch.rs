//! `henka.Batch`.

use henka_env::{Arrays, Blueprint};
use henka_game::Refusal;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::game::Game;
use crate::{Outcome, new_game};

/// The most games, the most threads, and the most numbers in all the observations.
const MAX_GAMES: usize = 1 << 20;
const MAX_THREADS: usize = 1024;
const MAX_OBSERVED: usize = 1 << 31;

/// Many games of one setup, stepped in Rust with the interpreter lock released.
///
/// Each array has a row for every game, and is the same array after every step: copy what you keep.
/// A game that has ended ignores its next action and starts again.
#[pyclass(module = "henka")]
pub struct Batch {
    games: henka_env::Batch,
    /// What the current player of each game knows.
    #[pyo3(get)]
    observation: Py<PyArrayDyn<f32>>,
    /// Which numbers that player may choose. In a game that has ended, all are allowed.
    #[pyo3(get)]
    legal_action_mask: Py<PyArrayDyn<bool>>,
    /// That player's place among the seats that play.
    #[pyo3(get)]
    current_player: Py<PyArrayDyn<i32>>,
    /// What each of those seats has got by the last step.
    #[pyo3(get)]
    rewards: Py<PyArrayDyn<f32>>,
    /// Whether the rules have ended each game.
    #[pyo3(get)]
    terminated: Py<PyArrayDyn<bool>>,
    /// Whether each has been cut off at `max_steps`.
    #[pyo3(get)]
    truncated: Py<PyArrayDyn<bool>>,
}

fn zeros<T: Element>(py: Python, rows: usize, row: &[usize]) -> Py<PyArrayDyn<T>> {
    PyArrayDyn::zeros(py, [&[rows], row].concat(), false).unbind()
}

fn lend<'py, T: Element>(
    py: Python<'py>,
    array: &Py<PyArrayDyn<T>>,
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    Ok(array.bind(py).try_readwrite()?)
}

fn values<'a, T: Element>(array: &'a mut PyReadwriteArrayDyn<T>) -> PyResult<&'a mut [T]> {
    Ok(array.as_slice_mut()?)
}

impl Batch {
    /// Lets the games write the arrays, while other threads of Python go on.
    fn write(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut henka_env::Batch, Arrays) -> Result<(), Refusal> + Send,
    ) -> Outcome<()> {
        let (mut observation, mut mask) =
            (lend(py, &self.observation)?, lend(py, &self.legal_action_mask)?);
        let (mut current_player, mut rewards) =
            (lend(py, &self.current_player)?, lend(py, &self.rewards)?);
        let (mut terminated, mut truncated) =
            (lend(py, &self.terminated)?, lend(py, &self.truncated)?);
        let arrays = Arrays {
            observation: values(&mut observation)?,
            mask: values(&mut mask)?,
            current_player: values(&mut current_player)?,
            rewards: values(&mut rewards)?,
            terminated: values(&mut terminated)?,
            truncated: values(&mut truncated)?,
        };
        let games = &mut self.games;
        Ok(py.detach(|| work(games, arrays))?)
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (setup, count, seed=0, threads=1, max_steps=None))]
    fn new(
        py: Python,
        setup: &str,
        count: usize,
        seed: i64,
        threads: usize,
        max_steps: Option<usize>,
    ) -> Outcome<Self> {
        let blueprint = Blueprint::of(&new_game(setup)?)?;
        let most = MAX_GAMES.min(MAX_OBSERVED / blueprint.shape().iter().product::<usize>());
        if !(1..=most).contains(&count) || !(1..=MAX_THREADS).contains(&threads) {
            let limits = format!(
                "a batch of this setup has 1 to {most} games and 1 to {MAX_THREADS} threads"
            );
            return Err(Refusal::bad_input(limits).into());
        }
        let max_steps = max_steps.unwrap_or_else(|| blueprint.usual_max_steps());
        let mut batch = Self {
            games: henka_env::Batch::new(&blueprint, count, seed as u64, threads, max_steps)?,
            observation: zeros(py, count, &blueprint.shape()),
            legal_action_mask: zeros(py, count, &[blueprint.words().len()]),
            current_player: zeros(py, count, &[]),
            rewards: zeros(py, count, &[blueprint.players().count()]),
            terminated: zeros(py, count, &[]),
            truncated: zeros(py, count, &[]),
        };
        batch.write(py, henka_env::Batch::observe).map(|()| batch)
    }

    /// Takes one action number for each game. A wrong number raises before any game has changed.
    fn step(&mut self, py: Python, actions: Bound<PyAny>) -> Outcome<()> {
        let actions: Vec<i64> = match actions.extract::<PyReadonlyArray1<i64>>() {
            Ok(array) => array.as_array().to_vec(),
            Err(_) => actions.try_iter()?.map(|item| item?.extract()).collect::<PyResult<_>>()?,
        };
        self.write(py, |games, arrays| games.step(&actions, arrays))
    }

    /// A copy of one of its games.
    fn game(&self, index: usize) -> PyResult<Game> {
        let game = self
            .games
            .game(index)
            .ok_or_else(|| PyIndexError::new_err(format!("no game {index}")))?;
        Ok(Game(game.clone()))
    }
}
