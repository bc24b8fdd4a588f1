//! An event: a list of entrants, and rounds that pair them into tables of any game's seats.

mod pairing;
mod rounds;
mod standings;

use henka_text::clipped;
pub use rounds::NextRound;
use serde::{Deserialize, Serialize};

use crate::error::{Fault, Result};
use crate::table::Order;
use crate::token::random_word;
use crate::{limits, names};

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub name: String,
    pub scoring: Scoring,
    /// Whether an entrant is a team, which fills all the seats of a side.
    pub teams: bool,
    /// Rounds name an entrant by their place here, so nobody who has been paired is taken out.
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    #[default]
    Wins,
    /// Duplicate scoring: each result is compared with those of the same side at the other tables.
    Matchpoints,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Whether they sit out the coming rounds.
    pub away: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    /// How its games were asked for, and whether their seats can be taken by name.
    pub order: Order,
    pub open: bool,
    pub places: Vec<Place>,
    pub tables: Vec<Pairing>,
    pub byes: Vec<usize>,
}

/// What one entrant fills at a table.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    seats: Vec<String>,
    /// A seat that only borrows colours has none.
    side: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    pub game: String,
    /// One for each place.
    entrants: Vec<usize>,
}

/// The organiser's request for an event.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    name: String,
    entrants: Vec<String>,
    #[serde(default)]
    scoring: Scoring,
    #[serde(default)]
    teams: bool,
}

/// A change to the list of entrants.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Amendment {
    Add(Vec<String>),
    Rename { entrant: usize, name: String },
    Away { entrant: usize, away: bool },
}

impl Round {
    /// Each entrant of a table with each other, and whether the two are partners.
    fn meetings<'a>(&'a self, table: &'a Pairing) -> impl Iterator<Item = (usize, usize, bool)> {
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
    pub fn new(plan: Plan) -> Result<Self> {
        let Plan { name, entrants, scoring, teams } = plan;
        let (id, name) = (random_word(10)?, names::tidy(&name)?);
        if name.is_empty() {
            return Err(Fault::bad_input("an event needs a name"));
        }
        let mut event = Self { id, name, scoring, teams, entrants: Vec::new(), rounds: Vec::new() };
        event.amend(Amendment::Add(entrants))?;
        Ok(event)
    }

    pub fn amend(&mut self, amendment: Amendment) -> Result<()> {
        match amendment {
            Amendment::Add(names) => {
                for name in names.iter().map(|name| names::tidy(name)) {
                    let name = name?;
                    if !name.is_empty() {
                        self.check_is_new(&name)?;
                        self.entrants.push(Entrant { name, away: false });
                    }
                    if self.entrants.len() > limits::ENTRANTS {
                        let message = format!("an event can have {} entrants", limits::ENTRANTS);
                        return Err(Fault::bad_input(message));
                    }
                }
            }
            Amendment::Rename { entrant, name } => {
                let name = names::tidy(&name)?;
                if name.is_empty() {
                    return Err(Fault::bad_input("an entrant needs a name"));
                }
                self.entrant(entrant)?.name.clear();
                self.check_is_new(&name)?;
                self.entrant(entrant)?.name = name;
            }
            Amendment::Away { entrant, away } => self.entrant(entrant)?.away = away,
        }
        Ok(())
    }

    fn entrant(&mut self, index: usize) -> Result<&mut Entrant> {
        self.entrants.get_mut(index).ok_or_else(|| Fault::not_found("there is no such entrant"))
    }

    fn check_is_new(&self, name: &str) -> Result<()> {
        if self.entrants.iter().all(|it| it.name.to_lowercase() != name.to_lowercase()) {
            return Ok(());
        }
        let name = clipped(name);
        Err(Fault::bad_input(format!("`{name}` is on the list twice; add an initial to one")))
    }
}
