//! The people of an event at its tables: what the list says of them is what their seats say.

use std::sync::Arc;

use henka_tournament::{Amendment, Event, Substitute};
use serde_json::json;

use super::Club;
use crate::error::Result;
use crate::table::{Occupant, Play};
use crate::threads::{locked, spawn_blocking};

impl Club {
    /// Changes the list of entrants. A new name or rank also goes to the entrant's seats in every
    /// round, but not to one that somebody else has taken over.
    pub async fn amend(self: Arc<Self>, id: String, amendment: Amendment) -> Result<()> {
        let club = self.clone();
        let amend = move || {
            club.change_event(&id, |event| {
                let before = event.sittings_in_all_rounds();
                event.amend(amendment)?;
                Ok((before, event.sittings_in_all_rounds()))
            })
        };
        let (before, after) = spawn_blocking(amend).await?;
        let changes = before.into_iter().zip(after).rev();
        for (old, new) in changes.filter(|(old, new)| old != new) {
            let table = self.table(&new.game)?;
            if table.card().chairs.iter().any(|it| it.seat == old.seat && it.name == old.name) {
                table.with(move |play| play.rename(&new.seat, &new.name, new.rank)).await?;
            }
        }
        Ok(())
    }

    /// Gives a seat to somebody else, or to the same person on another device.
    pub async fn replace(
        self: Arc<Self>,
        game: String,
        seat: String,
        occupant: Occupant,
    ) -> Result<()> {
        let table = self.table(&game)?;
        table.with(move |play| self.reseat(play, &seat, occupant)).await
    }

    /// In an event, the game's result goes with the seat. With no name given, the person stays.
    fn reseat(&self, play: &mut Play, seat: &str, mut occupant: Occupant) -> Result<()> {
        let (_alone, game) = (locked(&self.organising), play.card.id.clone());
        let chair = play.card.chairs.iter().find(|chair| chair.seat.eq_ignore_ascii_case(seat));
        let found = self.event_of(&game).zip(chair.cloned());
        let found = found
            .and_then(|(event, chair)| Some((event.sitting(&game, &chair.seat)?, event, chair)));
        let Some((sitting, before, chair)) = found else { return play.reseat(seat, occupant) };
        let mut event = Event::clone(&before);
        match (&occupant.bot, occupant.name.trim()) {
            (Some(_), _) => event.substitute(&sitting, Substitute::Bot)?,
            (None, "") => (occupant.name, occupant.rank) = (chair.name, chair.rank),
            (None, name) => {
                event.substitute(&sitting, Substitute::Person(name))?;
                if let Some(now) = event.sitting(&game, &chair.seat).filter(|_| !event.teams) {
                    (occupant.name, occupant.rank) = (now.name, now.rank);
                }
            }
        }
        self.save_event(event, Vec::new())?;
        play.reseat(seat, occupant)
            .or_else(|fault| self.save_event(Event::clone(&before), Vec::new()).and(Err(fault)))
    }

    /// The game and the seat that await the person in a seat of an earlier round, if any do.
    pub fn onward(&self, game: &str, seat: &str) -> Result {
        let next = self.event_of(game).and_then(|event| event.onward(&event.sitting(game, seat)?));
        let Some(next) = next else { return Ok(json!({ "next": null })) };
        let card = self.table(&next.game)?.card();
        let next =
            card.result.is_none().then(|| json!({ "game": card.summary(), "seat": next.seat }));
        Ok(json!({ "next": next }))
    }
}
