//! `henka load`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;
use henka_bundle::{Bundle, Item};
use henka_catalogue::Catalogue;
use henka_game::Library;

use super::output::{say, warn, write_file};

/// Shows what is in a file from `henka pack` or the studio, and adds it to the club's own variants
#[derive(Args)]
pub struct Load {
    /// The bundle
    file: PathBuf,
    /// Only shows what is in it
    #[arg(long)]
    list: bool,
    /// Replaces whatever has the same name and differs
    #[arg(long, conflicts_with = "list")]
    force: bool,
}

/// What writing a file would do.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Adds,
    Nothing,
    Replaces,
}

struct Arrival {
    path: PathBuf,
    contents: Vec<u8>,
    change: Change,
}

/// An item's files. They go where the club has that item already, if it does.
fn arrivals(item: &Item, catalogue: &Catalogue, folder: &Path) -> Vec<Arrival> {
    let (format, name) = (&item.source.format, &item.source.name);
    let own = catalogue.own_file(format, name).map(|file| file.path);
    let is_built_in = Catalogue::built_in(format).any(|(known, _)| known == name);
    let arrival = |(index, (path, contents)): (usize, (String, Vec<u8>))| {
        let path = match &own {
            Some(own) if index == 0 => own.clone(),
            Some(own) => own.with_extension("scenario"),
            None => folder.join(path),
        };
        let change = match std::fs::read(&path) {
            Ok(old) if old == contents => Change::Nothing,
            Err(_) if !is_built_in => Change::Adds,
            _ => Change::Replaces,
        };
        Arrival { path, contents, change }
    };
    item.files().into_iter().enumerate().map(arrival).collect()
}

impl Load {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let bytes = henka_text::read_file(&self.file, henka_bundle::MAX_BYTES)?;
        let bundle = Bundle::from_zip(&bytes).with_context(|| self.file.display().to_string())?;
        let folder =
            catalogue.folder().context("there is no home folder; name one with --variants")?;
        let all =
            Vec::from_iter(bundle.items.iter().flat_map(|it| arrivals(it, catalogue, folder)));
        for Arrival { path, change, .. } in &all {
            let state = match change {
                Change::Adds => "new",
                Change::Nothing => "the same",
                Change::Replaces => "differs",
            };
            say(format!("{state:10}{}", path.strip_prefix(folder).unwrap_or(path).display()))?;
        }
        bundle.ignored.iter().try_for_each(|path| say(format!("{:10}{path}", "left out")))?;
        let library = bundle.library(&(catalogue.clone() as Arc<dyn Library>));
        for Item { source, .. } in &bundle.items {
            let problems = henka_check::problems(&library, source);
            problems
                .iter()
                .take(1)
                .for_each(|it| warn(&format!("`{}` cannot be used: {it}", source.name)));
        }
        if self.list {
            return Ok(());
        } else if !self.force && all.iter().any(|it| it.change == Change::Replaces) {
            bail!("nothing was loaded; add --force to replace what differs");
        }
        for Arrival { path, contents, .. } in all.iter().filter(|it| it.change != Change::Nothing) {
            let parent = path.parent().unwrap_or(folder);
            std::fs::create_dir_all(parent)
                .with_context(|| format!("cannot make {}", parent.display()))?;
            write_file(path, contents, self.force)?;
        }
        say(format!("Loaded into {}", folder.display()))
    }
}
