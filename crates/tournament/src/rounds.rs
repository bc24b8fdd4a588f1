//! Making a round: from a game's seats and the rounds so far, to the people at each table.

use henka_game::Roster;
use henka_text::counted;

use crate::error::{EventError, Result, bad_input};
use crate::event::Place;
use crate::pairing::{Field, Past};
use crate::{Event, Pairing, Results, Round, Scoring, side_of};

pub const MOST_ROUNDS: usize = 50;

impl Event {
    fn places(&self, roster: &Roster) -> Vec<Place> {
        let mut places: Vec<Place> = Vec::new();
        for seat in roster.players() {
            let (name, side) = (roster.name(seat).to_owned(), side_of(roster.spec(seat)));
            match places.iter_mut().find(|it| self.teams && side.is_some() && it.side == side) {
                Some(place) => place.seats.push(name),
                None => places.push(Place { seats: vec![name], side }),
            }
        }
        places
    }

    /// What each of these entrants has behind them. A game that was made void was not played.
    fn pasts(&self, present: &[usize], results: Results) -> Vec<Past> {
        let fresh = Past { met: vec![[0; 2]; self.entrants.len()], ..Past::default() };
        let mut all = vec![fresh; self.entrants.len()];
        for round in &self.rounds {
            round.byes.iter().for_each(|entrant| all[*entrant].byes += 1);
            let sides = side_numbers(&round.places);
            let was_played = |it: &&Pairing| results(&it.game).is_none_or(|it| !it.is_void());
            for table in round.tables.iter().filter(was_played) {
                for (entrant, other, are_partners) in round.meetings(table) {
                    all[entrant].met[other][usize::from(are_partners)] += 1;
                }
                for (entrant, side) in table.entrants.iter().zip(&sides) {
                    let counts = &mut all[*entrant].sides;
                    counts.resize(counts.len().max(side + 1), 0);
                    counts[*side] += 1;
                }
            }
        }
        // In duplicate scoring one's opponent is part of the deal, and is drawn by lot.
        if self.scoring == Scoring::Wins {
            self.standings(results).iter().for_each(|it| all[it.entrant].form = it.points);
        }
        let among_present = |entrant: &usize| {
            let past = &all[*entrant];
            Past { met: present.iter().map(|other| past.met[*other]).collect(), ..past.clone() }
        };
        present.iter().map(among_present).collect()
    }

    /// A request names the round that it means, so that a second tap pairs no second round.
    pub fn check_is_next(&self, number: usize) -> Result<()> {
        let next = self.rounds.len() + 1;
        if number != next {
            let message = format!("the next round is number {next}; look again");
            return Err(EventError::Stale(message));
        }
        if next > MOST_ROUNDS {
            return Err(EventError::TooMany(format!("an event can have {MOST_ROUNDS} rounds")));
        }
        Ok(())
    }

    /// Pairs the next round. It is for the caller to give it its order, and its tables their games.
    pub fn pair(&self, roster: &Roster, results: Results, seed: u64) -> Result<Round> {
        let places = self.places(roster);
        let present = self.listed().filter(|(_, entrant)| !entrant.away);
        let present: Vec<usize> = present.map(|(index, _)| index).collect();
        if places.is_empty() || present.len() < places.len() {
            let (needed, here) = (counted(places.len(), "entrant"), present.len());
            return Err(bad_input(format!("a table takes {needed}, and the event has {here}")));
        }
        let (entrants, sides) = (self.pasts(&present, results), side_numbers(&places));
        let (tables, byes) = Field { entrants: &entrants, places: &sides }.pair(seed);
        let named = |some: Vec<usize>| some.into_iter().map(|index| present[index]).collect();
        let table = |entrants| Pairing { game: String::new(), entrants: named(entrants) };
        let tables = tables.into_iter().map(table).collect();
        Ok(Round { order: serde_json::Value::Null, open: false, places, tables, byes: named(byes) })
    }
}

/// For each place, the first place that is on its side.
fn side_numbers(places: &[Place]) -> Vec<usize> {
    let first =
        |place: &Place| places.iter().position(|it| it.side.is_some() && it.side == place.side);
    places.iter().enumerate().map(|(index, place)| first(place).unwrap_or(index)).collect()
}
