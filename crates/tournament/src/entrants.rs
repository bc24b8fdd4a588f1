//! An event's list of entrants, and changes to it.

use henka_text::clipped;
use serde::{Deserialize, Serialize};

use crate::Event;
use crate::error::{EventError, Result, bad_input};
use crate::name::{identity, tidy_name, tidy_rank};

pub const MOST_ENTRANTS: usize = 400;

/// A player or a team. Their index among the event's entrants is their identity.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    /// No two on the list have the same.
    pub name: String,
    /// Such as `5k`. A team may have one for each member: `5k & 2d`.
    pub rank: Option<String>,
    /// Whether they sit out the coming rounds.
    pub away: bool,
    /// Whether they are off the list and the standings. Their games still count for the others.
    pub removed: bool,
}

/// Somebody who is to be put on the list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "an entrant is a name, or an object with a `name` and a `rank`")]
#[allow(missing_docs)]
pub enum Entry {
    Name(String),
    Ranked { name: String, rank: Option<String> },
}

/// A change to the list of entrants.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Amendment {
    Add(Vec<Entry>),
    /// Without a rank, the entrant keeps theirs.
    Rename {
        entrant: usize,
        name: String,
        rank: Option<String>,
    },
    Away {
        entrant: usize,
        away: bool,
    },
    Remove {
        entrant: usize,
    },
}

impl Event {
    /// Those who have not been removed, each with their index.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &Entrant)> {
        self.entrants.iter().enumerate().filter(|(_, entrant)| !entrant.removed)
    }

    pub(crate) fn named(&self, name: &str) -> Option<usize> {
        let wanted = identity(name);
        self.listed().find(|(_, entrant)| identity(&entrant.name) == wanted).map(|(index, _)| index)
    }

    /// Changes the list of entrants. After an error the event is to be discarded.
    pub fn amend(&mut self, amendment: Amendment) -> Result<()> {
        match amendment {
            Amendment::Add(entries) => {
                for entry in entries {
                    let (name, rank) = match entry {
                        Entry::Name(name) => (name, None),
                        Entry::Ranked { name, rank } => (name, rank),
                    };
                    if !tidy_name(&name)?.is_empty() {
                        self.enter(&name, rank.as_deref())?;
                    }
                }
            }
            Amendment::Rename { entrant, name, rank } => {
                self.rename(entrant, &name, rank.as_deref())?;
            }
            Amendment::Away { entrant, away } => self.entrant(entrant)?.away = away,
            Amendment::Remove { entrant } => self.entrant(entrant)?.removed = true,
        }
        Ok(())
    }

    /// Puts somebody on the list. One who was removed comes back as themselves, with their points.
    pub(crate) fn enter(&mut self, name: &str, rank: Option<&str>) -> Result<usize> {
        if self.listed().count() >= MOST_ENTRANTS {
            return Err(bad_input(format!("an event can have {MOST_ENTRANTS} entrants")));
        }
        let is_back = |it: &Entrant| it.removed && identity(&it.name) == identity(name);
        let index = self.entrants.iter().position(is_back).unwrap_or_else(|| {
            self.entrants.push(Entrant::default());
            self.entrants.len() - 1
        });
        self.rename(index, name, rank)?;
        (self.entrants[index].removed, self.entrants[index].away) = (false, false);
        Ok(index)
    }

    pub(crate) fn rename(&mut self, index: usize, name: &str, rank: Option<&str>) -> Result<()> {
        let name = tidy_name(name)?;
        if name.is_empty() {
            return Err(bad_input("an entrant needs a name"));
        }
        if self.named(&name).is_some_and(|other| other != index) {
            let name = clipped(&name);
            return Err(bad_input(format!("`{name}` is on the list twice; add an initial to one")));
        }
        let entrant = self.entrant(index)?;
        entrant.name = name;
        if let Some(rank) = rank {
            entrant.rank = tidy_rank(rank)?;
        }
        Ok(())
    }

    fn entrant(&mut self, index: usize) -> Result<&mut Entrant> {
        self.entrants.get_mut(index).ok_or(EventError::NoSuchEntrant)
    }
}
