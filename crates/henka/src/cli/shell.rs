//! `henka completions` and `henka man`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{Args, Command};
use clap_complete::Shell;
use henka_catalogue::Catalogue;

use super::output::say;

/// Prints a script with which a shell completes commands, flags and variants
#[derive(Args)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, catalogue: &Catalogue) -> Result<()> {
        // A club's file may be named anything, and the shell would run what it is given.
        let is_plain = |name: &String| name.chars().all(|it| it.is_alphanumeric() || it == '-');
        let names = catalogue.list().into_iter().map(|listing| listing.about.name);
        let names = PossibleValuesParser::new(names.filter(is_plain).map(|name| &*name.leak()));
        let (mut command, mut script) = (offering(crate::command(), &names), Vec::new());
        clap_complete::generate(self.shell, &mut command, "henka", &mut script);
        say(String::from_utf8(script)?)
    }
}

/// The command, with these names as the values of every argument that is a variant.
fn offering(command: Command, names: &PossibleValuesParser) -> Command {
    let command = command.mut_args(|argument| {
        let shown = argument.get_value_names().and_then(<[_]>::first);
        match shown.is_some_and(|it| it.starts_with("VARIANT")) {
            true => argument.value_parser(names.clone()),
            false => argument,
        }
    });
    command.mut_subcommands(|command| offering(command, names))
}

/// Prints the man page
#[derive(Args)]
pub struct Man {
    /// Writes it to this folder, with a page for each command
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<()> {
        let Some(folder) = self.to else {
            let mut page = Vec::new();
            clap_mangen::Man::new(crate::command()).render(&mut page)?;
            return say(String::from_utf8(page)?);
        };
        std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(crate::command(), &folder))
            .with_context(|| format!("cannot write the pages in {}", folder.display()))
    }
}
