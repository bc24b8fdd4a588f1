//! A plan on its way to being an experiment.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use henka_bot::Bot;
use henka_catalogue::Catalogue;
use henka_game::{Game, Library, Source};

use crate::cast::{ARM, Cast};
use crate::error::{Result, cannot, refuse};
use crate::folder::MANIFEST;
use crate::manifest::{Manifest, read_text};
use crate::plan::MAX_GAMES;
use crate::play::Equipment;
use crate::schedule::Job;
use crate::scout::{SCOUTING_GAMES, Scout};
use crate::setting::Setting;
use crate::shelf::Shelf;
use crate::{Experiment, LabError, Output, Plan, Study, file};

/// The part of an experiment's time that may go on finding out how fast its games are.
const FOR_TIMING: f64 = 0.05;

/// A plan that may yet be changed, and where its scripts are to come from.
pub struct Draft {
    /// The plan.
    pub plan: Plan,
    /// How a manifest differs from this release and from the scripts as they are now.
    pub warnings: Vec<String>,
    shelf: Arc<Shelf>,
    cast: Cast,
}

impl Draft {
    /// A plan whose paths lead from the current folder.
    pub fn new(plan: Plan, library: Arc<dyn Library>) -> Self {
        Self::on_shelf(plan, Shelf::new(library, Path::new(""), Vec::new()))
    }

    fn on_shelf(plan: Plan, shelf: Arc<Shelf>) -> Self {
        Self { plan, warnings: Vec::new(), shelf, cast: Cast::default() }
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
        Ok(Self::on_shelf(plan, shelf))
    }

    pub(crate) fn of_manifest(manifest: &Manifest, library: Arc<dyn Library>) -> Self {
        let sources = manifest.sources();
        let is_edited =
            |old: &&Source| library.find(&old.format, &old.name).is_ok_and(|it| it != **old);
        let edited = sources.iter().filter(is_edited).map(|Source { name, .. }| {
            format!("`{name}` has changed since the manifest was made; its text from then is used")
        });
        let outdated = "the manifest is from an earlier release, whose bots played otherwise";
        let warnings =
            edited.chain((!manifest.is_current()).then(|| outdated.to_owned())).collect();
        let shelf = Shelf::new(library, Path::new(""), sources);
        Self { warnings, ..Self::on_shelf(manifest.plan.clone(), shelf) }
    }

    /// Makes a bot that no text can describe, such as a function, known to the plan by its name.
    pub fn introduce(&mut self, bot: Bot) {
        self.cast.add(bot);
    }

    /// Has a bot trained for each arm, into a folder, and puts those in place of the plan's searches.
    pub fn train<E: From<LabError>>(
        &mut self,
        folder: &Path,
        mut train: impl FnMut(&Game, &Path) -> Result<(), E>,
    ) -> Result<(), E> {
        self.plan.check()?;
        let path = folder.join(format!("arm-{ARM}.bot")).display().to_string();
        let learned = |name: &String| match name.strip_prefix("mcts:") {
            Some(effort) => Ok(format!("learned:{effort}:{path}")),
            None => refuse!("only `mcts:N` can be trained, and not `{name}`"),
        };
        self.plan.bots = self.plan.bots.iter().map(learned).collect::<Result<_>>()?;
        let games = (0..self.plan.arms.len())
            .map(|arm| Game::new(self.shelf.clone(), self.plan.setup(arm, &[])));
        let games = games.collect::<Result<Vec<_>, _>>().map_err(LabError::from)?;
        std::fs::create_dir_all(folder).map_err(cannot("make the folder", folder))?;
        (1..).zip(&games).try_for_each(|(arm, game): (usize, _)| {
            train(game, Path::new(&path.replace(ARM, &arm.to_string())))
        })
    }

    /// Times a few games, and plans as many as so many threads can play in a time. A run that has
    /// been begun in the output's folder keeps its number.
    pub fn fit_into(&mut self, time: Duration, threads: usize, output: &Output) -> Result {
        if let Output::Folder { path, force: false } = output
            && let Ok(Manifest { plan: begun, .. }) = Manifest::read(&path.join(MANIFEST))
        {
            (self.plan.games, self.plan.work) = (begun.games, begun.work);
            return Ok(());
        }
        let mut settings = self.settings()?;
        settings.retain(|it| !self.plan.climbs || it.lineup.places[0] == 1);
        let equipment =
            Equipment { library: self.shelf.clone(), seed: self.plan.seed, keeps_records: false };
        let (began, mut rounds, mut work) = (Instant::now(), 0, 0);
        while rounds == 0 || began.elapsed() < time.mul_f64(FOR_TIMING) {
            for setting in &settings {
                let job =
                    Job { number: 0, setting: 0, round: rounds, draw: i64::MIN + rounds as i64 };
                let actions = equipment.play(setting, job, false)?.actions;
                work +=
                    (actions * setting.sample.board().len()) as u64 * setting.lineup.simulations();
            }
            rounds += 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, |it| it.get()).min(threads);
        let times =
            time.saturating_sub(began.elapsed()).div_duration_f64(began.elapsed()) * cores as f64;
        if self.plan.climbs {
            // The lower rungs together take about a tenth.
            self.plan.work = Some((0.9 * times * work as f64) as u64 / settings.len() as u64);
        } else {
            let scouting = if self.plan.study == Study::Komi { SCOUTING_GAMES } else { 0 };
            self.plan.games =
                ((times * rounds as f64) as u64).saturating_sub(scouting).clamp(1, MAX_GAMES);
        }
        Ok(())
    }

    fn settings(&mut self) -> Result<Vec<Setting>> {
        let (plan, library) = (&self.plan, self.shelf.clone() as Arc<dyn Library>);
        plan.check()?;
        let settings = Setting::all(plan, &library, &mut self.cast)?;
        if plan.study == Study::Komi {
            let mut firsts = settings.iter().filter(|it| it.lineup.places[0] == 0);
            firsts.try_for_each(|base| Scout::new(plan, &library, base).map(drop))?;
        }
        Ok(settings)
    }

    /// Checks the plan, and fixes the text of its scripts.
    pub fn settle(mut self) -> Result<Experiment> {
        let settings = self.settings()?;
        let manifest = Manifest::new(self.plan, self.shelf.kept().clone(), self.cast.models()?);
        Ok(Experiment { manifest, library: self.shelf, settings })
    }
}
