//! An experiment from its plan to its results.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_game::{Library, Source};

use crate::error::{Result, refuse};
use crate::folder::{FAILED, Folder, GAMES};
use crate::journal::Journal;
use crate::ledger::Ledger;
use crate::manifest::{Manifest, VERSION, read_text};
use crate::play::Equipment;
use crate::pool::Pool;
use crate::report::Rows;
use crate::schedule::Job;
use crate::scout::{self, SCOUTING_GAMES, Scout};
use crate::setting::Setting;
use crate::shards::Shards;
use crate::shelf::Shelf;
use crate::supply::Supply;
use crate::{Plan, Progress, Results, Shard, Study, file};

/// A plan that may yet be changed, and where its scripts are to come from.
pub struct Draft {
    /// The plan.
    pub plan: Plan,
    /// How a manifest differs from this release and from the scripts as they are now.
    pub warnings: Vec<String>,
    shelf: Arc<Shelf>,
}

impl Draft {
    /// A plan whose paths lead from the current folder.
    pub fn new(plan: Plan, library: Arc<dyn Library>) -> Self {
        Self { plan, warnings: Vec::new(), shelf: Shelf::new(library, Path::new(""), Vec::new()) }
    }

    /// Reads an experiment file or a manifest. Those that come with Henka need no path.
    pub fn open(name: &str, library: Arc<dyn Library>) -> Result<Self> {
        let path = Path::new(name);
        if name.to_lowercase().ends_with(".json") {
            return Ok(Self::of_manifest(&Manifest::read(path)?, library));
        }
        let mut shipped = Catalogue::built_in("experiment");
        let text = match shipped.find(|(stem, _)| format!("{stem}.toml") == name && !path.exists())
        {
            Some((_, bytes)) => henka_text::decode(bytes),
            None => read_text(path)?,
        };
        let plan = file::read(&text).map_err(|error| error.within(name))?;
        let shelf = Shelf::new(library, path.parent().unwrap_or(path), Vec::new());
        Ok(Self { plan, warnings: Vec::new(), shelf })
    }

    fn of_manifest(manifest: &Manifest, library: Arc<dyn Library>) -> Self {
        let (sources, version) = (manifest.sources(), &manifest.version);
        let is_edited =
            |old: &&Source| library.find(&old.format, &old.name).is_ok_and(|it| it != **old);
        let edited = sources.iter().filter(is_edited).map(|Source { name, .. }| {
            format!("`{name}` has changed since the manifest was made; its text from then is used")
        });
        let outdated = (version != VERSION).then(|| {
            format!("the manifest is from Henka {version}, whose bots may have played otherwise")
        });
        let warnings = edited.chain(outdated).collect();
        Self {
            plan: manifest.plan.clone(),
            warnings,
            shelf: Shelf::new(library, Path::new(""), sources),
        }
    }

    /// Checks the plan, and fixes the text of its scripts.
    pub fn settle(self) -> Result<Experiment> {
        let (plan, library) = (self.plan, self.shelf.clone() as Arc<dyn Library>);
        plan.check()?;
        let settings = Setting::all(&plan, &library)?;
        if plan.study == Study::Komi {
            settings.iter().try_for_each(|base| Scout::new(&plan, &library, base).map(drop))?;
        }
        let manifest = Manifest::new(plan, self.shelf.kept().clone());
        Ok(Experiment { manifest, library, settings })
    }
}

/// Where an experiment's files go.
#[derive(Debug, Clone)]
pub enum Output {
    /// Into this folder. With `force`, the files of another experiment make way.
    #[allow(missing_docs)]
    Folder { path: PathBuf, force: bool },
    /// Nowhere, but until the run is over its games are kept in the user's data folder.
    Nowhere,
}

/// An experiment that is ready to run.
pub struct Experiment {
    manifest: Manifest,
    library: Arc<dyn Library>,
    settings: Vec<Setting>,
}

impl Experiment {
    /// Its manifest, as JSON.
    pub fn manifest(&self) -> String {
        self.manifest.text()
    }

    /// Plays the games that no earlier run has played. The results are the same on any number of
    /// threads. Those of a shard count its own games.
    pub fn run(
        &self,
        shard: Shard,
        threads: usize,
        output: &Output,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Results> {
        let plan = &self.manifest.plan;
        if matches!(output, Output::Nowhere) && (plan.records || shard != Shard::WHOLE) {
            refuse!("records and shards need a folder to go to: add `--out DIR`");
        }
        let (folder, journal) = match output {
            Output::Folder { path, force } => {
                let (folder, journal) = Folder::claim(path, &self.manifest, shard, *force)?;
                (Some(folder), journal)
            }
            Output::Nowhere => {
                self.scratch_folder().map_or_else(Default::default, |it| (Some(it.0), it.1))
            }
        };
        let scouting =
            if plan.study == Study::Komi { SCOUTING_GAMES } else { 0 } * self.settings.len() as u64;
        let total = scouting + shard.games(&self.settings);
        let equipment = Equipment {
            library: self.library.clone(),
            seed: plan.seed,
            keeps_records: plan.records,
        };
        let progress = Progress { total, ..Progress::default() };
        let mut pool = Pool { equipment, journal, threads: threads.max(1), progress, on_progress };
        let settings = self.final_settings(&mut pool)?;
        pool.progress.total = scouting + shard.games(&settings);
        let is_shown = matches!(output, Output::Folder { .. }) && shard == Shard::WHOLE;
        let results = self.gather(&settings, shard, &mut pool, folder.as_ref(), is_shown)?;
        drop(pool);
        if let (Some(folder), Output::Nowhere) = (folder, output) {
            folder.discard()?;
        }
        Ok(results)
    }

    /// The results of the one run of which these folders hold the shards. It plays no game.
    pub fn merge(
        folders: &[PathBuf],
        library: Arc<dyn Library>,
        output: &Output,
    ) -> Result<Results> {
        let (manifest, mut shards) = Shards::open(folders)?;
        if manifest.version != VERSION {
            refuse!("the shards are from Henka {}; merge them with that", manifest.version);
        }
        let experiment = Draft::of_manifest(&manifest, library).settle()?;
        let settings = experiment.final_settings(&mut shards)?;
        // A first reading finds what is wrong before anything is written.
        let results = experiment.gather(&settings, Shard::WHOLE, &mut shards, None, false)?;
        let Output::Folder { path, force } = output else { return Ok(results) };
        let place = path.canonicalize().ok();
        if folders.iter().any(|folder| folder.canonicalize().ok() == place) {
            refuse!("{} holds one of the shards; choose another folder", path.display());
        }
        let (folder, _lock) = Folder::claim(path, &manifest, Shard::WHOLE, *force)?;
        experiment.gather(
            &settings,
            Shard::WHOLE,
            &mut Shards::open(folders)?.1,
            Some(&folder),
            true,
        )
    }

    /// A folder to resume from. If none can be had, as when a twin of this run has it, the run does
    /// without.
    fn scratch_folder(&self) -> Option<(Folder, Journal)> {
        let path = henka_catalogue::data_folder()?.join("lab").join(self.manifest.id());
        Folder::claim(&path, &self.manifest, Shard::WHOLE, true).ok()
    }

    fn final_settings(&self, supply: &mut impl Supply) -> Result<Vec<Setting>> {
        let plan = &self.manifest.plan;
        if plan.study != Study::Komi {
            return Ok(self.settings.clone());
        }
        let scouts = self.settings.iter().map(|base| Scout::new(plan, &self.library, base));
        scout::settings(scouts.collect::<Result<_>>()?, supply)
    }

    /// Takes in a shard's games. Records go to the folder, and so does all else if it is shown.
    fn gather(
        &self,
        settings: &[Setting],
        shard: Shard,
        supply: &mut impl Supply,
        folder: Option<&Folder>,
        is_shown: bool,
    ) -> Result<Results> {
        let (plan, shown) = (&self.manifest.plan, folder.filter(|_| is_shown));
        let rows =
            shown.map(|folder| Rows::create(folder.path(GAMES), plan, settings)).transpose()?;
        let mut ledger = Ledger::new(plan, settings, folder, rows);
        let jobs = Job::all(settings).filter(|job| Shard::of(*job, shard.count) == shard);
        supply.deliver(settings, jobs, &mut |job, played| ledger.enter(job, played))?;
        let (tallies, failures) = ledger.close()?;
        let failed_records = folder.map(|it| it.path(FAILED)).filter(|it| it.exists());
        let results = Results::new(self.manifest.clone(), shard, tallies, failures, failed_records);
        shown.map_or(Ok(()), |folder| results.write(folder))?;
        Ok(results)
    }
}
