//! What is kept of one game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    pub number: i64,
    pub seed: i64,
    pub end: End,
    /// The side that each seat played for, if it kept to one.
    pub sides: Vec<Option<usize>>,
    /// The side of a ladder's challenger.
    pub challenger: Option<usize>,
    pub moves: u32,
    pub actions: usize,
    /// The stones that were taken as prisoners.
    pub captures: usize,
    /// How many actions a seat could choose from, on average.
    pub branching: f64,
    pub first_move: Vec<String>,
    /// How often each verb was said.
    pub verbs: BTreeMap<String, u64>,
    /// The moves at which each verb that plain go lacks was said.
    pub timing: BTreeMap<String, Vec<u32>>,
    /// Those of them that were on offer in place of `play`.
    pub optional: BTreeSet<String>,
    /// In how many actions each rule came into play.
    pub rules: BTreeMap<String, u64>,
    /// The hash of each script that came in after the start.
    pub scripts: BTreeMap<String, String>,
    pub record: Option<String>,
    /// Each accepted action, with its seat. A journal of the first edition has none.
    #[serde(default)]
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Finished {
        /// Places in the list of sides.
        winners: Vec<usize>,
        /// Each side's score, if the game was counted.
        scores: Vec<f64>,
        reason: String,
    },
    /// It reached the cap.
    #[default]
    Unfinished,
    /// A script or an engine broke down, with this message.
    Failed(String),
}

impl End {
    /// A side's share of the win, among so many sides. With no winner, all share it.
    pub fn share(&self, side: usize, sides: usize) -> Option<f64> {
        let Self::Finished { winners, .. } = self else { return None };
        Some(match winners.len() {
            0 => 1.0 / sides as f64,
            count if winners.contains(&side) => 1.0 / count as f64,
            _ => 0.0,
        })
    }
}
