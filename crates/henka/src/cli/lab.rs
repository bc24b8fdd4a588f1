//! `henka lab`.

mod progress;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand};
use henka_catalogue::Catalogue;
use henka_lab::{Draft, Experiment, Output, Plan, Results, Shard, Study};
use henka_train::Training;

use super::output::{say, warn};
use progress::Bar;

/// Lets bots play a variant, and says whether it is fair, what komi it needs and if skill matters
#[derive(Args)]
pub struct Lab {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plays one variant and measures it, or runs an experiment file (.toml) or a manifest (.json)
    Run(Common),
    /// Tells how each variant differs from the first, at several strengths of bot
    Compare(Common),
    /// Plays at each value of some options
    Sweep {
        /// An option and its values: size=5,7,9 or komi=0..8:2; repeatable
        #[arg(long, value_name = "KEY=VALUES", required = true)]
        over: Vec<String>,
        #[command(flatten)]
        common: Common,
    },
    /// Finds the fair komi, or the fair value of any option that is a number
    Komi {
        /// The option [default: komi]
        #[arg(long, value_name = "KEY")]
        option: Option<String>,
        /// The values to search [default: up to the number of points, either way]
        #[arg(long, value_name = "FROM..TO", allow_hyphen_values = true)]
        within: Option<String>,
        #[command(flatten)]
        common: Common,
    },
    /// Lets each bot play all the others, and gives their Elo ratings
    Ladder(Common),
    /// Joins the shards of an experiment into the result of one run
    Merge {
        /// The folder of each shard
        #[arg(value_name = "DIR", required = true)]
        shards: Vec<PathBuf>,
        #[command(flatten)]
        showing: Showing,
    },
}

/// What every study takes.
#[derive(Args)]
struct Common {
    /// Each variant, and after it any options of its own: go komi=0.5 mine.rhai size=7
    #[arg(value_name = "VARIANT", required = true)]
    arms: Vec<String>,
    /// Sets an option for every variant; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// The games of each setting [default: 100; for komi, 200 over all the values tried]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Plays as many games as give intervals of this reach each way: in percentage points, or for
    /// komi in points
    #[arg(long, value_name = "X", conflicts_with = "games")]
    precision: Option<f64>,
    /// Plays as many games as fit in about this time; for komi, climbs as far as does
    #[arg(long, value_name = "M", value_parser = super::minutes, conflicts_with_all = ["games", "precision", "shard"])]
    minutes: Option<Duration>,
    /// Starts each game with so many random actions [default: 0; between outside programs, 2]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// First trains a bot for each arm, for so many minutes each, to play in place of mcts
    #[arg(long, value_name = "M", value_parser = super::minutes, requires = "out")]
    train: Option<Duration>,
    /// Does not ask the solver, even on a tiny board
    #[arg(long)]
    no_solve: bool,
    /// random, mcts:N, learned:FILE, gtp:COMMAND or agent:COMMAND, or several with commas between
    /// [default: mcts:200; for compare, mcts:50,mcts:200; for ladder, mcts:50 doubled three times;
    /// for komi, ever stronger ones]
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// Gives a seat or a side a bot of its own; repeatable
    #[arg(long = "seat", value_name = "SEAT=BOT")]
    seats: Vec<String>,
    /// The number that decides every game [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// The actions after which a game is unfinished [default: 20 a point, and 200 more]
    #[arg(long, value_name = "N")]
    cap: Option<usize>,
    /// How many games are played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Keeps the record of every game
    #[arg(long)]
    records: bool,
    /// Plays only this part of the games, for `henka lab merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Prints the manifest, and plays nothing
    #[arg(long)]
    manifest: bool,
    /// Lets a gtp: or agent: bot that is named in a file run its command
    #[arg(long)]
    allow_commands: bool,
    #[command(flatten)]
    showing: Showing,
}

#[derive(Args)]
struct Showing {
    /// Writes the report, plots, CSV, JSON and manifest into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Drops the games of another experiment that are in that folder
    #[arg(long, requires = "out")]
    force: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Lab {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let (common, plan) = match self.command {
            Command::Run(common) if common.arms.iter().any(|arm| is_file(arm)) => {
                ensure!(common.arms.len() == 1, "a file is run alone; set options with --set");
                return common.conduct(common.open(catalogue)?);
            }
            Command::Run(common) => (common, Plan::new(Study::Run)),
            Command::Compare(common) => (common, Plan::new(Study::Compare)),
            Command::Ladder(common) => (common, Plan::new(Study::Ladder)),
            Command::Sweep { over, common } => {
                let mut plan = Plan::new(Study::Sweep);
                over.iter().try_for_each(|axis| plan.sweep(axis))?;
                (common, plan)
            }
            Command::Komi { option, within, common } => {
                let mut plan = Plan::new(Study::Komi);
                (plan.option, plan.within) = (option, within);
                (common, plan)
            }
            Command::Merge { shards, showing } => {
                return showing.show(&Experiment::merge(
                    &shards,
                    catalogue.clone(),
                    &showing.output(),
                )?);
            }
        };
        let mut draft = Draft::new(plan, catalogue.clone());
        for arm in &common.arms {
            ensure!(!is_file(arm), "a file names its own study, so run it with `henka lab run`");
            draft.plan.add_arm(arm)?;
        }
        common.conduct(draft)
    }
}

/// Whether a name is that of an experiment file or a manifest, and not of a variant.
fn is_file(name: &str) -> bool {
    [".toml", ".json"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

impl Common {
    fn open(&self, catalogue: &Arc<Catalogue>) -> Result<Draft> {
        let draft = Draft::open(&self.arms[0], catalogue.clone())?;
        if let Some(command) = draft.plan.command().filter(|_| !self.allow_commands) {
            let (file, command) = (&self.arms[0], henka_draw::printable(command));
            bail!(
                "{file} would run the command in `{command}`; if you trust it, add --allow-commands"
            );
        }
        draft.warnings.iter().for_each(|warning| warn(warning));
        Ok(draft)
    }

    /// What is given on the command line comes before what is in a file.
    fn amend(&self, plan: &mut Plan) -> Result<()> {
        self.settings.iter().try_for_each(|setting| plan.set(setting))?;
        self.seats.iter().try_for_each(|seat| plan.seat(seat))?;
        if !self.bots.is_empty() {
            plan.use_bots(&self.bots)?;
        }
        plan.games = self.games.unwrap_or(plan.games);
        plan.seed = self.seed.unwrap_or(plan.seed);
        plan.cap = self.cap.or(plan.cap);
        plan.records |= self.records;
        plan.opening = self.opening.or(plan.opening);
        plan.solves &= !self.no_solve;
        Ok(self.precision.map_or(Ok(()), |reach| plan.ask_for_precision(reach))?)
    }

    fn conduct(&self, mut draft: Draft) -> Result<()> {
        self.amend(&mut draft.plan)?;
        let threads = super::threads(self.threads);
        if let Some((time, out)) = self.train.zip(self.showing.out.as_ref()) {
            draft.train(&out.join("bots"), |game, path| {
                super::train::with_progress(&Training { game, path, time, threads }).map(drop)
            })?;
        }
        if let Some(time) = self.minutes {
            draft.fit_into(time, threads, &self.showing.output())?;
        }
        let experiment = draft.settle()?;
        if self.manifest {
            return say(experiment.manifest());
        }
        let (shard, mut bar) = (self.shard.unwrap_or(Shard::WHOLE), Bar::new());
        let results =
            experiment.run(shard, threads, &self.showing.output(), &mut |it| bar.show(it));
        bar.finish();
        self.showing.show(&results?)
    }
}

impl Showing {
    fn output(&self) -> Output {
        self.out.clone().map_or(Output::Nowhere, |path| Output::Folder { path, force: self.force })
    }

    fn show(&self, results: &Results) -> Result<()> {
        say(if self.json { results.json().to_string() } else { results.text() })?;
        if let Some(folder) = results.failed_records() {
            warn(&format!("some games failed; the first few records are in {}", folder.display()));
        }
        Ok(())
    }
}
