//! Scenarios: games in the referee's grammar, with what should come of them.

mod can;
mod expect;
mod read;
mod run;
mod write;

use std::path::Path;
use std::sync::Arc;

use henka_game::Library;

pub(crate) use write::steps;
pub use write::{kept_scenario, sample_scenario, scenario_text};

use crate::Failure;
use crate::beside::Beside;

/// Runs each scenario in the text of a file, up to its first failure. Gives the names of those
/// that pass. Paths in the text count from the file's folder.
pub fn run_scenarios(
    text: &str,
    file: &Path,
    library: &Arc<dyn Library>,
) -> Vec<Result<String, Failure>> {
    run_all(text, file, &Beside::file(file, library))
}

/// The same for scenarios that lie in no folder. They reach only what the library knows by name.
pub fn run_kept_scenarios(text: &str, library: &Arc<dyn Library>) -> Vec<Result<String, Failure>> {
    run_all(text, Path::new(""), library)
}

fn run_all(text: &str, file: &Path, library: &Arc<dyn Library>) -> Vec<Result<String, Failure>> {
    let run = |scenario: read::Scenario| match run::run(&scenario, library) {
        Ok(()) => Ok(scenario.name),
        Err((line, message)) => {
            Err(Failure { scenario: scenario.name, ..Failure::new(file, line, message) })
        }
    };
    read::scenarios(text).into_iter().map(run).collect()
}
