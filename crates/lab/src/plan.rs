//! What an experiment is to find out, and with which games.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use henka_bot::Bot;
use henka_game::{MAX_ACTIONS, Setup};
use henka_text::{clipped, quoted, unknown, words};
use serde::{Deserialize, Serialize};

use crate::LabError;
use crate::axis::Axis;
use crate::cast::bot_name;
use crate::error::{Result, refuse};

/// The most games that a setting can have.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;
/// The most arms, and the most bots.
const MAX_LISTED: usize = 16;

/// The question that an experiment asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Study {
    /// How does one variant play?
    Run,
    /// How do some arms differ from the first?
    Compare,
    /// What happens as options change?
    Sweep,
    /// At which value of an option is the game fair?
    Komi,
    /// How strong is each bot, and does more thinking win more?
    Ladder,
}

impl Study {
    const NAMED: [(&str, Self); 5] = [
        ("run", Self::Run),
        ("compare", Self::Compare),
        ("sweep", Self::Sweep),
        ("komi", Self::Komi),
        ("ladder", Self::Ladder),
    ];

    fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    fn usual_bots(self) -> &'static [&'static str] {
        match self {
            Self::Run | Self::Sweep => &["mcts:200"],
            Self::Komi => {
                &["mcts:60", "mcts:200", "mcts:600", "mcts:2000", "mcts:6000", "mcts:20000"]
            }
            Self::Compare => &["mcts:50", "mcts:200"],
            Self::Ladder => &["mcts:50", "mcts:100", "mcts:200", "mcts:400"],
        }
    }
}

impl FromStr for Study {
    type Err = LabError;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::NAMED.into_iter().find(|it| it.0.eq_ignore_ascii_case(name.trim()));
        let names = Self::NAMED.map(|it| it.0);
        found.map(|it| it.1).ok_or_else(|| LabError(unknown("study", name, names)))
    }
}

/// A variant with options of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arm {
    pub variant: String,
    pub options: BTreeMap<String, String>,
}

impl Arm {
    pub fn sets(&self, key: &str) -> bool {
        self.options.contains_key(key)
    }
}

/// The arm as one would write it.
impl fmt::Display for Arm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.variant)?;
        self.options.iter().try_for_each(|(key, value)| write!(out, " {key}={}", quoted(value)))
    }
}

/// All that decides an experiment's games, apart from the text of its scripts. Its methods take
/// what a user writes, on a command line or in a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub(crate) study: Study,
    /// The report's heading.
    pub title: Option<String>,
    pub(crate) arms: Vec<Arm>,
    /// The options of every arm that does not set them itself.
    pub(crate) options: BTreeMap<String, String>,
    /// What a sweep varies.
    pub(crate) over: Vec<Axis>,
    /// The option whose fair value is sought, if not `komi`.
    pub option: Option<String>,
    /// The values among which it is sought: `FROM..TO`.
    pub within: Option<String>,
    pub(crate) bots: Vec<String>,
    /// The seats and sides that have a bot of their own.
    pub(crate) seats: BTreeMap<String, String>,
    /// The games of each setting; in a search for a fair value, of each arm and bot.
    pub games: u64,
    /// The number that decides every game.
    pub seed: i64,
    /// The actions after which a game is unfinished, if not the usual number for its board.
    pub cap: Option<usize>,
    /// Whether every game's record is kept.
    pub records: bool,
    // What follows is left out of a manifest that does not use it, so that an older one keeps its id.
    /// How many first actions of a game are drawn at random, if not the usual number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<usize>,
    /// Whether the solver is asked too, where the board is small enough.
    #[serde(default, skip_serializing_if = "is_false")]
    pub solves: bool,
    /// Whether the bots are a ladder, which a search for a fair value climbs as far as it must.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) climbs: bool,
    /// The work after which it climbs no further, if not the usual amount.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) work: Option<u64>,
    /// How far the interval of a fair value may reach to each side, in thousandths.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) precision: Option<u64>,
    /// Whether each bot of a ladder meets all the others, and not just the one before it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) round_robin: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Plan {
    /// A plan with no arm yet, and the usual bots and number of games.
    pub fn new(study: Study) -> Self {
        Self {
            study,
            title: None,
            arms: Vec::new(),
            options: BTreeMap::new(),
            over: Vec::new(),
            option: None,
            within: None,
            bots: study.usual_bots().iter().map(ToString::to_string).collect(),
            seats: BTreeMap::new(),
            games: if study == Study::Komi { 200 } else { 100 },
            seed: 1,
            cap: None,
            records: false,
            opening: None,
            solves: true,
            climbs: study == Study::Komi,
            work: None,
            precision: None,
            round_robin: study == Study::Ladder,
        }
    }

    /// Adds an arm, as `VARIANT [KEY=VALUE …]`. A lone `KEY=VALUE` belongs to the latest arm.
    pub fn add_arm(&mut self, text: &str) -> Result {
        // A path may hold spaces without quotes, and so may a lone value.
        let signs = text.matches(['=', '"']).count();
        let words = match signs == usize::from(is_option(text)) {
            true => vec![text.trim().to_owned()],
            false => words(text).map_err(LabError::new)?,
        };
        for (index, word) in words.into_iter().enumerate() {
            match self.arms.last_mut() {
                Some(arm) if index > 0 || is_option(&word) => arm.options.extend([option(&word)?]),
                None if is_option(&word) => refuse!("name a variant before `{}`", clipped(&word)),
                _ => self.arms.push(Arm { variant: word, options: BTreeMap::new() }),
            }
        }
        Ok(())
    }

    /// Sets an option, as `KEY=VALUE`, for every arm that does not set it itself.
    pub fn set(&mut self, text: &str) -> Result {
        let setup = henka_record::setup("", &[text.to_owned()])?;
        match setup.options.is_empty() {
            true => self.seed = setup.seed,
            false => self.options.extend(setup.options),
        }
        Ok(())
    }

    /// Adds an option to sweep over, as `KEY=A,B,C` or `KEY=FROM..TO[:STEP]`.
    pub fn sweep(&mut self, text: &str) -> Result {
        let (key, values) = option(text)?;
        self.over.push(Axis::parse(key, &values)?);
        Ok(())
    }

    /// Replaces the bots. One text may name several, with commas between.
    pub fn use_bots(&mut self, texts: &[String]) -> Result {
        let names = texts.iter().flat_map(|text| match Bot::is_command(text) {
            true => vec![text.as_str()],
            false => text.split(',').collect(),
        });
        (self.bots, self.climbs) = (names.map(bot_name).collect::<Result<_>>()?, false);
        Ok(())
    }

    /// Asks for intervals that reach no further than this to each side: in percentage points for a
    /// share of the wins, and in the option's own units for a fair value.
    pub fn ask_for_precision(&mut self, reach: f64) -> Result {
        if !(0.001..=1000.0).contains(&reach) {
            refuse!("the precision must be from 0.001 to 1000");
        }
        // A share varies most when it is a half, and a difference has the variance of two.
        let games = (1.96 * 50.0 / reach).powi(2);
        match self.study {
            Study::Komi => self.precision = Some((reach * 1000.0).round() as u64),
            Study::Compare => self.games = (2.0 * games).ceil() as u64,
            _ => self.games = games.ceil() as u64,
        }
        Ok(())
    }

    /// Gives a seat or a side a bot of its own, as `SEAT=BOT`.
    pub fn seat(&mut self, text: &str) -> Result {
        let Some((seat, bot)) = text.split_once('=') else {
            refuse!("write it as SEAT=BOT, like `white=mcts:100`, not `{}`", clipped(text));
        };
        self.seats.insert(seat.trim().to_lowercase(), bot_name(bot)?);
        Ok(())
    }

    /// The first outside program that it would run.
    pub fn command(&self) -> Option<&str> {
        let mut bots = self.bots.iter().chain(self.seats.values());
        bots.find(|bot| Bot::is_command(bot)).map(String::as_str)
    }

    /// How the games of an arm are made, with values for the options that the study varies.
    pub(crate) fn setup(&self, arm: usize, values: &[(String, String)]) -> Setup {
        let (Arm { variant, options: own }, mut options) =
            (self.arms[arm].clone(), self.options.clone());
        options.extend(own.into_iter().chain(values.iter().cloned()));
        Setup { variant, options: options.into_iter().collect(), seed: self.seed }
    }

    /// The option whose fair value is sought.
    pub(crate) fn sought(&self) -> String {
        self.option.as_deref().unwrap_or("komi").trim().to_lowercase()
    }

    /// The options that the study itself sets.
    pub(crate) fn varied(&self) -> Vec<String> {
        match self.study {
            Study::Komi => vec![self.sought()],
            _ => self.over.iter().map(|axis| axis.option.clone()).collect(),
        }
    }

    /// Refuses what makes no sense whatever the variant.
    pub(crate) fn check(&self) -> Result {
        let (study, arms, bots) = (self.study, self.arms.len(), self.bots.len());
        let misplaced = [
            ("over", !self.over.is_empty() && study != Study::Sweep),
            ("option", self.option.is_some() && study != Study::Komi),
            ("within", self.within.is_some() && study != Study::Komi),
            ("seat", !self.seats.is_empty() && study == Study::Ladder),
        ];
        if let Some((key, _)) = misplaced.iter().find(|it| it.1) {
            refuse!("the study `{}` takes no `{key}`", study.name());
        }
        match study {
            _ if arms == 0 || bots == 0 => refuse!("an experiment needs a variant and a bot"),
            _ if arms.max(bots) > MAX_LISTED => {
                refuse!("an experiment has at most {MAX_LISTED} arms and {MAX_LISTED} bots")
            }
            Study::Run if arms > 1 => refuse!("`run` takes one variant; `compare` takes several"),
            Study::Run if bots > 1 => {
                refuse!("`run` takes one bot; give a seat another with `--seat SEAT=BOT`")
            }
            Study::Compare if arms < 2 => {
                refuse!("`compare` needs two arms or more, like `go mine.rhai`")
            }
            Study::Sweep if self.over.is_empty() => {
                refuse!("a sweep needs an option, like `--over komi=0..8:2`")
            }
            Study::Ladder if bots < 2 => {
                refuse!("a ladder needs two bots or more, like `mcts:100,mcts:200`")
            }
            _ => {}
        }
        if !(1..=MAX_GAMES).contains(&self.games) {
            refuse!("the number of games must be from 1 to {MAX_GAMES}");
        }
        if self.cap.is_some_and(|cap| !(1..=MAX_ACTIONS).contains(&cap)) {
            refuse!("the cap must be from 1 to {MAX_ACTIONS} actions");
        }
        let varied = self.varied();
        for (index, key) in varied.iter().enumerate() {
            if self.options.contains_key(key) || self.arms.iter().any(|arm| arm.sets(key)) {
                refuse!("the study varies `{}`, so it cannot also be set", clipped(key));
            }
            if varied[..index].contains(key) {
                refuse!("`{}` is swept twice; list its values once", clipped(key));
            }
        }
        Ok(())
    }
}

fn is_option(word: &str) -> bool {
    word.split_once('=').is_some_and(|(key, _)| !key.contains(['/', '\\', '.', ' ']))
}

fn option(text: &str) -> Result<(String, String)> {
    match henka_record::setup("", &[text.to_owned()])?.options.pop() {
        Some(option) => Ok(option),
        None => refuse!("an experiment has one seed, from which each game gets its own"),
    }
}
