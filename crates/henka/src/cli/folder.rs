//! Which folder holds the club's own variants.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use henka_catalogue::{Catalogue, data_folder};
use henka_game::Library;

use super::output::warn;

const VARIABLE: &str = "HENKA_VARIANTS";

#[derive(Args)]
pub struct Folder {
    /// The folder of the club's own variants [default: $HENKA_VARIANTS, or henka/variants in your
    /// data folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 900)]
    variants: Option<PathBuf>,
}

impl Folder {
    pub fn catalogue(self) -> Arc<Catalogue> {
        let from_environment = std::env::var_os(VARIABLE).filter(|it| !it.is_empty());
        let named = self.variants.or(from_environment.map(PathBuf::from));
        if let Some(folder) = named.as_ref().filter(|folder| !folder.is_dir()) {
            warn(&format!("there is no folder {} of the club's variants", folder.display()));
        }
        let folder = named.or_else(|| Some(data_folder()?.join("variants")));
        folder.map_or_else(Catalogue::new, Catalogue::with_folder)
    }
}

/// Names each file in the club's folder that does not pass the gate.
pub fn warn_of_unusable_files(catalogue: &Arc<Catalogue>) {
    let library: Arc<dyn Library> = catalogue.clone();
    for (path, why) in catalogue.complaints(|source| henka_check::problems(&library, source)) {
        warn(&format!("{} cannot be used: {why}", path.display()));
    }
}
