//! An experiment from its plan to its results.

use std::path::PathBuf;
use std::sync::Arc;

use henka_game::Library;

use crate::climb::Climb;
use crate::error::{Result, refuse};
use crate::folder::{FAILED, Folder, MANIFEST};
use crate::journal::Journal;
use crate::ledger::Ledger;
use crate::manifest::Manifest;
use crate::play::Equipment;
use crate::pool::Pool;
use crate::report::Rows;
use crate::results::Groundwork;
use crate::schedule::Job;
use crate::scout::{Scout, scout};
use crate::setting::Setting;
use crate::shards::Shards;
use crate::supply::Supply;
use crate::{Draft, Progress, Results, Shard, Study, exact};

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
    pub(crate) manifest: Manifest,
    pub(crate) library: Arc<dyn Library>,
    pub(crate) settings: Vec<Setting>,
}

impl Experiment {
    /// Its manifest, as JSON.
    pub fn manifest(&self) -> String {
        self.manifest.text()
    }

    /// Plays the games that no earlier run has played. The results are the same on any number of
    /// threads. Those of a shard count its own games.
    pub fn run(
        mut self,
        shard: Shard,
        threads: usize,
        output: &Output,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Results> {
        // A folder of an earlier release is read as that release wrote it.
        if let Output::Folder { path, force: false } = output
            && let Ok(earlier) = Manifest::read(&path.join(MANIFEST))
            && earlier.asks_the_same_as(&self.manifest)
        {
            self.manifest = earlier;
        }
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
        let equipment = Equipment {
            library: self.library.clone(),
            seed: plan.seed,
            keeps_records: plan.records,
        };
        let (threads, is_closed, progress) =
            (threads.max(1), !self.manifest.is_current(), Progress::default());
        let mut pool = Pool { equipment, journal, threads, is_closed, progress, on_progress };
        let (settings, groundwork) = self.prepare(&mut pool)?;
        pool.expect(shard.games(&settings));
        let is_shown = matches!(output, Output::Folder { .. }) && shard == Shard::WHOLE;
        let results =
            self.gather(&settings, groundwork, shard, &mut pool, folder.as_ref(), is_shown)?;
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
        let mut experiment = Draft::of_manifest(&manifest, library).settle()?;
        experiment.manifest = manifest.clone();
        let (settings, groundwork) = experiment.prepare(&mut shards)?;
        // A first reading finds what is wrong before anything is written.
        let results = experiment.gather(
            &settings,
            groundwork.clone(),
            Shard::WHOLE,
            &mut shards,
            None,
            false,
        )?;
        let Output::Folder { path, force } = output else { return Ok(results) };
        let place = path.canonicalize().ok();
        if folders.iter().any(|folder| folder.canonicalize().ok() == place) {
            refuse!("{} holds one of the shards; choose another folder", path.display());
        }
        let (folder, _lock) = Folder::claim(path, &manifest, Shard::WHOLE, *force)?;
        experiment.gather(
            &settings,
            groundwork,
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

    /// Does what comes before the games that are counted, and says which those are to be.
    fn prepare(&self, supply: &mut impl Supply) -> Result<(Vec<Setting>, Arc<Groundwork>)> {
        let (plan, bases) = (&self.manifest.plan, &self.settings);
        let mut groundwork = Groundwork { exact: exact::of_arms(plan, bases), climb: None };
        let settings = if plan.study != Study::Komi {
            bases.clone()
        } else if !plan.climbs {
            let scouts = bases.iter().map(|base| Scout::new(plan, &self.library, base));
            let mut scouts = scouts.collect::<Result<Vec<_>>>()?;
            scout(&mut scouts, supply, &mut 0)?;
            scouts.iter().map(Scout::final_settings).collect::<Result<Vec<_>>>()?.concat()
        } else if groundwork.fair_komis().is_some() {
            let firsts = bases.iter().step_by(plan.bots.len());
            firsts.map(|base| base.with_games(0)).collect()
        } else {
            let (climb, settings) = Climb::make(plan, &self.library, bases, supply)?;
            groundwork.climb = Some(climb);
            settings
        };
        Ok((settings, Arc::new(groundwork)))
    }

    /// Takes in a shard's games. Records go to the folder, and so does all else if it is shown.
    fn gather(
        &self,
        settings: &[Setting],
        groundwork: Arc<Groundwork>,
        shard: Shard,
        supply: &mut impl Supply,
        folder: Option<&Folder>,
        is_shown: bool,
    ) -> Result<Results> {
        let (plan, shown) = (&self.manifest.plan, folder.filter(|_| is_shown));
        let rows = shown.map(|folder| Rows::create(folder, plan, settings)).transpose()?;
        let mut ledger = Ledger::new(plan, settings, folder, rows);
        let jobs = Job::all(settings).filter(|job| Shard::of(*job, shard.count) == shard);
        supply.deliver(settings, jobs, &mut |job, played| ledger.enter(job, played))?;
        let (tallies, failures) = ledger.close()?;
        let failed_records = folder.map(|it| it.path(FAILED)).filter(|it| it.exists());
        let results = Results::new(
            self.manifest.clone(),
            shard,
            &groundwork,
            tallies,
            failures,
            failed_records,
        );
        shown.map_or(Ok(()), |folder| results.write(folder))?;
        Ok(results)
    }
}
