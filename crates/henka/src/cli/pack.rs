//! `henka pack`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_bundle::{Bundle, Item};
use henka_catalogue::Catalogue;
use henka_game::{Library, Source};

use super::output::{say, write_file};

/// Saves a variant with its tests, and the decks and pictures that it uses, as one file
#[derive(Args)]
pub struct Pack {
    /// Scripts, decks and programmes, by name or by path
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// The file to write [default: the first name, with .zip]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// Overwrites that file
    #[arg(long)]
    force: bool,
}

impl Pack {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let item = |name: &String| {
            let source = catalogue.find_any(name)?;
            let tests = catalogue.scenarios_of(&source).unwrap_or_default();
            let name =
                Path::new(name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            Ok(Item { source: Source { name, ..source }, tests })
        };
        let items = self.names.iter().map(item).collect::<Result<_>>()?;
        let bundle = Bundle::gather(&(catalogue.clone() as Arc<dyn Library>), items)?;
        let path = self.to.unwrap_or_else(|| format!("{}.zip", bundle.items[0].source.name).into());
        write_file(&path, &bundle.to_zip()?, self.force)?;
        let files =
            bundle.items.iter().flat_map(Item::files).map(|(path, _)| format!("\n  {path}"));
        say(format!("Wrote {}, which holds:{}", path.display(), files.collect::<String>()))
    }
}
