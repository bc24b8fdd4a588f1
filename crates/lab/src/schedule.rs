//! The order of an experiment's games, their seeds, and the shard that plays each.

use std::fmt;
use std::str::FromStr;

use henka_game::Dice;
use serde::{Deserialize, Serialize};

use crate::LabError;
use crate::axis::MAX_SETTINGS;
use crate::error::{Result, refuse};
use crate::setting::Setting;

const MAX_SHARDS: u64 = 10_000;

/// One game to play.
#[derive(Debug, Clone, Copy)]
pub struct Job {
    /// Its place in the experiment, from 1. Scouting games count down from -1.
    pub number: i64,
    /// Its setting's place among those that are being played.
    pub setting: usize,
    /// How many games of that setting come before it.
    pub round: u64,
    /// What its seeds follow from. It is the same for the like game of every arm, so arms differ
    /// by their rules alone.
    pub draw: i64,
}

impl Job {
    /// A game of each setting in turn, so that all have their part of any beginning.
    pub fn all(settings: &[Setting]) -> impl Iterator<Item = Self> + Clone + use<'_> {
        let rounds = 0..settings.iter().map(|it| it.games).max().unwrap_or(0);
        let games = rounds.flat_map(|round| (0..settings.len()).map(move |index| (round, index)));
        let games = games.filter(|&(round, setting)| round < settings[setting].games);
        games.zip(1..).map(|((round, setting), number)| {
            let place = setting - settings.partition_point(|it| it.arm < settings[setting].arm);
            Self {
                number,
                setting,
                round,
                draw: (round * MAX_SETTINGS as u64) as i64 + place as i64,
            }
        })
    }

    /// The seed of the game's lot, and that of its bots. No bot can work out the one from the other.
    pub fn seeds(self, seed: i64) -> (i64, u64) {
        let mut dice = Dice::new(Dice::new(seed as u64).roll() ^ self.draw as u64);
        // 53 bits, so that any reader of JSON keeps it exactly.
        ((dice.roll() >> 11) as i64, dice.roll())
    }
}

/// One of several equal parts of an experiment: `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// The whole experiment.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Which of so many shards plays a game. Each gets its part of every setting.
    pub(crate) fn of(job: Job, count: u64) -> Self {
        Self { index: (job.round + job.setting as u64) % count + 1, count }
    }

    /// How many games it has.
    pub(crate) fn games(self, settings: &[Setting]) -> u64 {
        let part = |(place, setting): (u64, &Setting)| {
            let first = (self.index - 1 + self.count - place % self.count) % self.count;
            setting.games.saturating_sub(first).div_ceil(self.count)
        };
        (0..).zip(settings).map(part).sum()
    }
}

impl FromStr for Shard {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.trim().parse(), count.trim().parse()) {
            (Ok(index), Ok(count @ 1..=MAX_SHARDS)) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => refuse!("a shard is I/N, like 2/8, with I from 1 to N and N at most {MAX_SHARDS}"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = LabError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
