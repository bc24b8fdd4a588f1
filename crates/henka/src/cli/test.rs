//! `henka test`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use henka_catalogue::{Catalogue, DECK, PROGRAMME};
use henka_game::{Library, Source};
use henka_text::counted;

use super::output::say;

/// Runs scenarios and snapshots
#[derive(Args)]
pub struct Test {
    /// Scenario files, snapshots, scripts, or folders of them; or names in the club's folder
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Writes the snapshots that are missing or have changed
    #[arg(long)]
    accept: bool,
}

impl Test {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let library: Arc<dyn Library> = catalogue.clone();
        let (mut scenarios, mut snapshots, mut failed) = (0, 0, 0);
        for path in &self.paths {
            let own = [Source::RULE, DECK, PROGRAMME].into_iter().filter(|_| !path.exists());
            let mut own = own.filter_map(|it| catalogue.own_file(it, &path.to_string_lossy()));
            let path = &own.next().map_or(path.clone(), |file| file.path);
            let tested = henka_check::test_path(path, &library, self.accept);
            for failure in &tested.failures {
                say(format!("FAILED {failure}"))?;
                say("")?;
            }
            for file in &tested.accepted {
                say(format!("Wrote {}; read it before you keep it.", file.display()))?;
            }
            for script in &tested.without_snapshot {
                say(format!("{} has no snapshot; --accept writes one.", script.display()))?;
            }
            let passed = tested.snapshots + tested.accepted.len();
            if tested.scenarios + passed + tested.failures.len() == 0 {
                bail!("nothing to test in {}: no .scenario file and no snapshot", path.display());
            }
            scenarios += tested.scenarios;
            snapshots += passed;
            failed += tested.failures.len();
        }
        let (scenarios, snapshots) =
            (counted(scenarios, "scenario"), counted(snapshots, "snapshot"));
        say(format!("{scenarios} and {snapshots} passed."))?;
        if failed > 0 {
            bail!("{} failed", counted(failed, "test"));
        }
        Ok(())
    }
}
