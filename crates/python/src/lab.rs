//! What `henka.lab` calls.

use std::collections::BTreeMap;
use std::path::PathBuf;

use henka_bot::{Agent, Bot};
use henka_game::Refusal;
use henka_lab::{Draft, LabError, Output, Plan, Shard};
use pyo3::prelude::*;

use crate::{CATALOGUE, Outcome, plain};

/// An experiment, in the words of the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    study: String,
    arms: Vec<String>,
    options: Vec<String>,
    over: Vec<String>,
    bots: Vec<String>,
    seats: Vec<String>,
    /// Python's own bots, which the others call `function:NAME`.
    functions: BTreeMap<String, Py<PyAny>>,
    games: Option<u64>,
    seed: i64,
    threads: usize,
    out: PathBuf,
}

/// Runs an experiment into its folder, and returns its results.
#[pyfunction]
pub fn run_lab(py: Python<'_>, request: Request) -> Outcome<Bound<'_, PyAny>> {
    let results = py.detach(|| run(request)).map_err(Refusal::bad_input)?;
    Ok(plain(py, &results)?)
}

fn run(request: Request) -> Result<serde_json::Value, LabError> {
    let mut plan = Plan::new(request.study.parse()?);
    request.arms.iter().try_for_each(|arm| plan.add_arm(arm))?;
    request.options.iter().try_for_each(|option| plan.set(option))?;
    request.over.iter().try_for_each(|axis| plan.sweep(axis))?;
    request.seats.iter().try_for_each(|seat| plan.seat(seat))?;
    if !request.bots.is_empty() {
        plan.use_bots(&request.bots)?;
    }
    (plan.games, plan.seed) = (request.games.unwrap_or(plan.games), request.seed);
    let mut draft = Draft::new(plan, CATALOGUE.clone());
    for (name, function) in request.functions {
        draft.introduce(Bot::Agent(Agent::function(&name, move |request| ask(&function, request))));
    }
    let output = Output::Folder { path: request.out, force: false };
    Ok(draft.settle()?.run(Shard::WHOLE, request.threads, &output, &mut |_| {})?.json())
}

fn ask(function: &Py<PyAny>, request: &serde_json::Value) -> Result<String, String> {
    let answer = Python::attach(|py| function.bind(py).call1((plain(py, request)?,))?.extract());
    answer.map_err(|error: PyErr| error.to_string())
}
