//! `henka referee`.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_check::Gate;

/// Referees games for another program: a command a line in, a line of JSON out
#[derive(Args)]
pub struct Referee {}

impl Referee {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let printed = |line: &str| drop(writeln!(io::stderr(), "{line}"));
        let mut referee = henka_referee::Referee::new(Gate::default().before(catalogue.clone()));
        Ok(referee.serve(io::stdin().lock(), io::stdout().lock(), printed)?)
    }
}
