//! `henka.Game`.

use std::hash::{BuildHasher, RandomState};

use henka_draw::Style;
use henka_env::Environment;
use henka_game::{Reason, Refusal, Seat, Viewer};
use henka_record::Replay;
use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyTuple};
use serde_json::json;

use crate::{CATALOGUE, Outcome, new_game, plain};

/// The first so many whole numbers. To make them anew for each list would cost more than the step.
static NUMBERS: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
const READY_NUMBERS: usize = 1024;

/// A game of any variant, from a setup such as `"atom+toroidal size=9 seed=1"`.
///
/// An action is one or more words, and each word has a number that is fixed for the setup. Where
/// `play POINT` is on offer, the point alone is that action. A `seat` that is left out is the
/// first that is to act. Whatever raises leaves the game as it was.
#[pyclass(module = "henka")]
pub struct Game(pub Environment);

/// A seed, or else 53 random bits.
pub fn or_random(seed: Option<i64>) -> i64 {
    seed.unwrap_or_else(|| (RandomState::new().hash_one(()) >> 11) as i64)
}

impl Game {
    pub fn seat(&self, name: Option<&str>) -> Result<Seat, Refusal> {
        let first = || self.0.to_act().next().or(self.0.roster().players().next());
        match name {
            Some(name) => self.0.roster().seat(name),
            None => first().ok_or_else(|| Refusal::new(Reason::NotYourTurn, "nobody plays")),
        }
    }

    fn names(&self, seats: impl Iterator<Item = Seat>) -> Vec<&str> {
        seats.map(|seat| self.0.roster().name(seat)).collect()
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(setup: &str) -> Outcome<Self> {
        Ok(Self(Environment::new(new_game(setup)?)?))
    }

    /// The game at the end of a `.henka` record's text.
    #[staticmethod]
    fn from_record(text: &str) -> Outcome<Self> {
        let replay = Replay::of_record(text, CATALOGUE.clone()).map_err(Refusal::bad_input)?;
        Ok(Self(Environment::new(replay.game)?))
    }

    /// A new game of the same setup.
    #[pyo3(signature = (seed=None))]
    fn restart(&self, seed: Option<i64>) -> Outcome<Self> {
        Ok(Self(Environment::start(self.0.blueprint(), or_random(seed))?))
    }

    /// The seats that play, in the order of `returns`.
    #[getter]
    fn seats(&self) -> Vec<&str> {
        self.names(self.0.roster().players())
    }

    /// The seats that the game is waiting for.
    #[getter]
    fn to_act(&self) -> Vec<&str> {
        self.names(self.0.to_act())
    }

    /// Whether the rules have ended the game.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Each playing seat's reward: 1 for a win, -1 for a loss, and else 0.
    #[getter]
    fn returns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rewards =
            self.0.roster().players().map(|seat| (self.0.roster().name(seat), self.0.reward(seat)));
        py.import("henka.returns")?.call_method1("Returns", (rewards.collect::<Vec<_>>(),))
    }

    /// How many steps the game has had.
    #[getter]
    fn steps(&self) -> usize {
        self.0.steps()
    }

    /// The steps after which a batch or an environment truncates a game, unless told otherwise.
    #[getter]
    fn max_steps(&self) -> usize {
        self.0.blueprint().usual_max_steps()
    }

    /// How many action numbers there are.
    #[getter]
    fn num_actions(&self) -> usize {
        self.0.blueprint().words().len()
    }

    /// The shape of an observation: channels, rows and columns on a lattice, or channels and points.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.blueprint().shape())
    }

    /// What each channel of an observation holds.
    #[getter]
    fn channels(&self) -> Vec<String> {
        self.0.blueprint().channels()
    }

    /// Whether the rules draw by lot, whether they do so before the first action, and whether they
    /// keep secrets, as far as some random games show.
    #[getter]
    fn _traits(&self) -> (bool, bool, bool) {
        let blueprint = self.0.blueprint();
        (blueprint.draws_lot, blueprint.begins_with_lot, blueprint.has_secrets)
    }

    #[getter]
    fn _lots_drawn(&self) -> u64 {
        self.0.lots_drawn()
    }

    /// The word that an action number stands for.
    #[pyo3(signature = (action, seat=None))]
    fn action_word(&mut self, action: i64, seat: Option<&str>) -> Outcome<String> {
        Ok(self.0.word(self.seat(seat)?, action)?)
    }

    /// The action number of a word: a point, a verb or a value.
    #[pyo3(signature = (word, seat=None))]
    fn action_number(&mut self, word: &str, seat: Option<&str>) -> Outcome<usize> {
        Ok(self.0.number(self.seat(seat)?, word)?)
    }

    /// The numbers that a seat may choose now, as far as it can know, in rising order.
    #[pyo3(signature = (seat=None))]
    fn legal_actions<'py>(
        &mut self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> Outcome<Bound<'py, PyList>> {
        let ready = NUMBERS
            .get_or_init(py, || (0..READY_NUMBERS).map(|it| PyInt::new(py, it).unbind()).collect());
        let number = |number: usize| {
            ready.get(number).map_or_else(|| PyInt::new(py, number), |it| it.bind(py).clone())
        };
        Ok(PyList::new(py, self.0.legal(self.seat(seat)?)?.into_iter().map(number))?)
    }

    /// The same as an array with a flag for each number.
    #[pyo3(signature = (seat=None))]
    fn legal_action_mask<'py>(
        &mut self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> Outcome<Bound<'py, PyArray1<bool>>> {
        let mut mask = vec![false; self.num_actions()];
        self.0.write_mask(self.seat(seat)?, &mut mask)?;
        Ok(PyArray1::from_vec(py, mask))
    }

    /// Takes one number. A try that is refused for what the seat could not know is a step too.
    #[pyo3(signature = (action, seat=None))]
    fn step(&mut self, action: i64, seat: Option<&str>) -> Outcome<()> {
        Ok(self.0.step(self.seat(seat)?, action)?)
    }

    /// Makes a whole action, as in the referee protocol: `game.act("black", "play D4")`.
    fn act(&mut self, seat: &str, text: &str) -> Outcome<()> {
        Ok(self.0.act(self.seat(Some(seat))?, text)?)
    }

    /// Takes back the last step or action.
    fn undo(&mut self) -> Outcome<()> {
        Ok(self.0.undo()?)
    }

    /// What a seat knows now, as a new array of `float32`.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(
        &mut self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> Outcome<Bound<'py, PyArrayDyn<f32>>> {
        let shape = self.0.blueprint().shape();
        let mut values = vec![0.0; shape.iter().product()];
        self.0.observe(self.seat(seat)?, &mut values);
        Ok(PyArray1::from_vec(py, values).reshape(shape)?)
    }

    /// The neighbours on a seat's board now, as two rows of point numbers with each edge both ways.
    #[pyo3(signature = (seat=None))]
    fn adjacency<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> Outcome<Bound<'py, PyArray2<i64>>> {
        let edges = self.0.edges(self.seat(seat)?);
        let ends = |end: usize| edges.iter().map(move |edge| edge[end] as i64);
        let rows = [0, 1, 1, 0].into_iter().flat_map(ends).collect();
        Ok(PyArray1::from_vec(py, rows).reshape([2, 2 * edges.len()])?)
    }

    /// All that a seat has heard, said and seen, as text that is equal in just those games that
    /// the seat cannot tell apart.
    #[pyo3(signature = (seat=None))]
    fn information_state(&mut self, seat: Option<&str>) -> Outcome<String> {
        Ok(self.0.information_state(self.seat(seat)?)?)
    }

    /// A game that agrees with all that a seat knows. The rest, and the lot, are drawn afresh.
    #[pyo3(signature = (seat=None, seed=None))]
    fn resample(&mut self, seat: Option<&str>, seed: Option<i64>) -> Outcome<Self> {
        Ok(Self(self.0.resample(self.seat(seat)?, or_random(seed))?))
    }

    /// A copy for a search: its later draws by lot are its own, so it foretells none of this game's.
    #[pyo3(signature = (seed=None))]
    fn copy(&self, seed: Option<i64>) -> Outcome<Self> {
        let mut copy = self.0.clone();
        copy.reseed(or_random(seed))?;
        Ok(Self(copy))
    }

    /// What a seat, a `"spectator"` or the `"referee"` can see, as in the referee protocol.
    fn view<'py>(&mut self, py: Python<'py>, who: &str) -> Outcome<Bound<'py, PyAny>> {
        let game = self.0.game()?;
        let view = json!(game.view(game.roster().viewer(who)?));
        Ok(plain(py, &view)?)
    }

    /// The text of a `.henka` record of the game so far. It holds every secret.
    fn record(&mut self) -> Outcome<String> {
        Ok(self.0.record()?)
    }

    /// A picture of what a viewer sees.
    #[pyo3(signature = (who="referee"))]
    fn svg(&mut self, who: &str) -> Outcome<String> {
        let game = self.0.game()?.clone();
        let view = game.view(game.roster().viewer(who)?);
        let replay = Replay { game, information: Vec::new(), warnings: Vec::new() };
        let picture = henka_export::picture(&replay, &view, None).map_err(Refusal::bad_input)?;
        Ok(picture.to_svg().map_err(Refusal::bad_input)?)
    }

    fn _repr_svg_(&mut self) -> Outcome<String> {
        self.svg("referee")
    }

    fn __str__(&mut self) -> Outcome<String> {
        Ok(henka_draw::screen(&self.0.game()?.view_without_events(Viewer::Referee), Style::Plain))
    }

    fn __repr__(&mut self) -> Outcome<String> {
        let steps = self.0.steps();
        Ok(format!("<henka.Game of {} after {steps} steps>", self.0.game()?.setup().variant))
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&mut self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_load")?, (self.0.save()?,)))
    }

    #[staticmethod]
    fn _load(text: &str) -> Outcome<Self> {
        Ok(Self(Environment::load(text, CATALOGUE.clone())?))
    }
}
