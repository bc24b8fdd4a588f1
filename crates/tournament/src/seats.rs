//! Who is in which seat. A person is an entrant, or one member of a team, and is followed from
//! round to round as that, whatever they are called.

use henka_text::clipped;

use crate::error::{Result, bad_input};
use crate::event::Place;
use crate::name::identity;
use crate::{Entrant, Event, Pairing, Round};

/// A seat of one of an event's games, and who is in it.
#[derive(Clone, PartialEq)]
pub struct Sitting {
    /// The game's id.
    pub game: String,
    /// The seat's name.
    pub seat: String,
    /// The index of the entrant.
    pub entrant: usize,
    /// The name of the person in the seat.
    pub name: String,
    /// Their rank, if it is known.
    pub rank: Option<String>,
    /// Which of the entrant's seats at the table it is, and which of the table's places they fill.
    member: usize,
    place: usize,
}

/// Who takes over a seat.
pub enum Substitute<'a> {
    /// Somebody who is on the list, or is now put on it.
    Person(&'a str),
    /// A bot, which is in no standings.
    Bot,
}

impl Place {
    /// One member's part of a team's `A & B`, if there is a part for each seat.
    fn part<'a>(&self, whole: &'a str, member: usize) -> Option<&'a str> {
        let parts: Vec<_> = whole.split('&').collect();
        (parts.len() == self.seats.len()).then(|| parts[member].trim())
    }
}

impl Event {
    /// Everybody at one table of a round.
    pub fn sittings(&self, round: &Round, table: &Pairing) -> Vec<Sitting> {
        let mut all = Vec::new();
        for (index, (&entrant, place)) in table.entrants.iter().zip(&round.places).enumerate() {
            let Entrant { name, rank, .. } = &self.entrants[entrant];
            all.extend(place.seats.iter().enumerate().map(|(member, seat)| Sitting {
                game: table.game.clone(),
                seat: seat.clone(),
                entrant,
                name: place.part(name, member).unwrap_or(name).to_owned(),
                rank: rank.as_deref().and_then(|rank| place.part(rank, member)).map(Into::into),
                member,
                place: index,
            }));
        }
        all
    }

    /// Every seat of every game, the oldest round first.
    pub fn sittings_in_all_rounds(&self) -> Vec<Sitting> {
        self.rounds.iter().flat_map(|round| self.sittings_in(round)).collect()
    }

    fn sittings_in(&self, round: &Round) -> Vec<Sitting> {
        round.tables.iter().flat_map(|table| self.sittings(round, table)).collect()
    }

    /// The index of the round that a game is part of, and that of its table.
    pub fn find_game(&self, game: &str) -> Option<(usize, usize)> {
        let table_in = |round: &Round| round.tables.iter().position(|table| table.game == game);
        self.rounds.iter().enumerate().find_map(|(index, round)| Some((index, table_in(round)?)))
    }

    /// Who is in a seat of a game.
    pub fn sitting(&self, game: &str, seat: &str) -> Option<Sitting> {
        let (round, table) = self.find_game(game)?;
        let round = &self.rounds[round];
        self.sittings(round, &round.tables[table]).into_iter().find(|it| it.seat == seat)
    }

    /// Where the same person sits in the latest round, if that is a later one. Where a team now has
    /// fewer seats, its other members share the last.
    pub fn onward(&self, from: &Sitting) -> Option<Sitting> {
        let mut now = self.sittings_in(self.rounds.last()?).into_iter();
        let next = now.rfind(|it| it.entrant == from.entrant && it.member <= from.member);
        next.filter(|next| next.game != from.game)
    }

    /// Gives a seat to somebody else. A team keeps its game, and has a new member. A player loses
    /// theirs to the substitute, and sits out the coming rounds.
    pub fn substitute(&mut self, sitting: &Sitting, substitute: Substitute) -> Result<()> {
        let Some((round, table)) = self.find_game(&sitting.game) else { return Ok(()) };
        let newcomer = match substitute {
            Substitute::Person(name) if identity(name) == identity(&sitting.name) => return Ok(()),
            Substitute::Person(name) if self.teams => {
                return self.change_member(round, sitting, name);
            }
            Substitute::Person(name) => self.free_entrant(round, name)?,
            Substitute::Bot if self.teams => return Ok(()),
            Substitute::Bot => {
                self.entrants.push(Entrant {
                    name: "Bot".into(),
                    removed: true,
                    ..Entrant::default()
                });
                self.entrants.len() - 1
            }
        };
        if round + 1 == self.rounds.len() {
            (self.entrants[sitting.entrant].away, self.entrants[newcomer].away) = (true, false);
        }
        self.rounds[round].byes.retain(|entrant| *entrant != newcomer);
        self.rounds[round].tables[table].entrants[sitting.place] = newcomer;
        Ok(())
    }

    fn free_entrant(&mut self, round: usize, name: &str) -> Result<usize> {
        let entrant = self.named(name).map_or_else(|| self.enter(name, None), Ok)?;
        if self.rounds[round].tables.iter().any(|table| table.entrants.contains(&entrant)) {
            return Err(bad_input(format!("`{}` has a game in this round already", clipped(name))));
        }
        Ok(entrant)
    }

    /// A team that is not named for its members keeps its name.
    fn change_member(&mut self, round: usize, sitting: &Sitting, name: &str) -> Result<()> {
        let team = self.entrants[sitting.entrant].name.clone();
        let mut members: Vec<_> = team.split('&').map(str::trim).collect();
        if members.len() < 2
            || members.len() != self.rounds[round].places[sitting.place].seats.len()
        {
            return Ok(());
        }
        members[sitting.member] = name;
        self.rename(sitting.entrant, &members.join(" & "), Some(""))
    }
}
