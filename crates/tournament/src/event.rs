//! An event: a list of entrants, and rounds that pair them into tables of any game's seats.

use serde::{Deserialize, Serialize};

use crate::error::{Result, bad_input};
use crate::{Amendment, Entrant, Entry, tidy_name};

/// A tournament. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    /// What its address ends with.
    pub id: String,
    /// Its title.
    pub name: String,
    /// When it was made, in milliseconds since 1970.
    #[serde(default)]
    pub created: Option<u64>,
    /// How results become points.
    pub scoring: Scoring,
    /// Whether an entrant is a team, which fills all the seats of a side.
    pub teams: bool,
    /// Rounds name an entrant by their place here, so one who is removed keeps it.
    pub entrants: Vec<Entrant>,
    /// Oldest first.
    pub rounds: Vec<Round>,
}

/// How results become points.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// A point for a win.
    #[default]
    Wins,
    /// Duplicate scoring: each result is compared with those of the same side at the other tables.
    Matchpoints,
}

/// Games that are played at the same time.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    /// How its games were asked for, which is kept and not read.
    pub order: serde_json::Value,
    /// Whether their seats can be taken by name.
    pub open: bool,
    pub(crate) places: Vec<Place>,
    /// The leaders' table comes first.
    pub tables: Vec<Pairing>,
    /// The entrants who were left over.
    pub byes: Vec<usize>,
}

/// What one entrant fills at a table.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place {
    pub seats: Vec<String>,
    /// A seat that only borrows colours has none.
    pub side: Option<String>,
}

/// One table of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    /// The id of its game.
    pub game: String,
    /// One for each place.
    pub entrants: Vec<usize>,
}

/// The organiser's request for an event.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    name: String,
    entrants: Vec<Entry>,
    #[serde(default)]
    scoring: Scoring,
    #[serde(default)]
    teams: bool,
}

impl Round {
    /// Each entrant of a table with each other, and whether the two are partners.
    pub(crate) fn meetings<'a>(
        &'a self,
        table: &'a Pairing,
    ) -> impl Iterator<Item = (usize, usize, bool)> {
        let seated = || table.entrants.iter().copied().zip(&self.places);
        seated().flat_map(move |(entrant, place)| {
            let others = seated().filter(move |(other, _)| *other != entrant);
            others.map(move |(other, its)| {
                (entrant, other, place.side.is_some() && its.side == place.side)
            })
        })
    }
}

impl Event {
    /// An event with no rounds yet.
    pub fn new(id: String, created: u64, plan: Plan) -> Result<Self> {
        let Plan { name, entrants, scoring, teams } = plan;
        let name = tidy_name(&name)?;
        if name.is_empty() {
            return Err(bad_input("an event needs a name"));
        }
        let mut event = Self {
            id,
            name,
            created: Some(created),
            scoring,
            teams,
            entrants: Vec::new(),
            rounds: Vec::new(),
        };
        event.amend(Amendment::Add(entrants))?;
        Ok(event)
    }
}
