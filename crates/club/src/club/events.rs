//! The club's events, and the games of their rounds.

use std::sync::Arc;

use henka_text::{clipped, listed};
use henka_tournament::{Decision, Event, Pairing, Plan, Round, Sitting};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Club, Setting};
use crate::calendar::{self, Timestamp};
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::{Occupant, Order, Play, Ruling, Unsaved};
use crate::threads::{locked, spawn_blocking};
use crate::token::{random_seed, random_word};

/// The organiser's request for a round.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NextRound {
    number: usize,
    order: Order,
    /// Whether players may take their seats by name, and need no link.
    #[serde(default)]
    open: bool,
}

impl Club {
    pub fn event(&self, id: &str) -> Result<Arc<Event>> {
        let event = locked(&self.events).iter().find(|event| event.id == id).cloned();
        event.ok_or_else(|| Fault::not_found(format!("there is no event `{}`", clipped(id))))
    }

    /// Newest first.
    pub fn event_list(&self) -> Value {
        let entry = |event: &Arc<Event>| {
            json!({
                "id": event.id, "name": event.name, "date": self.time_of(event).map(calendar::date),
                "entrants": event.listed().count(), "rounds": event.rounds.len(),
            })
        };
        let events = locked(&self.events).clone();
        events.iter().rev().map(entry).collect()
    }

    /// The event that a game is part of.
    pub fn event_of(&self, game: &str) -> Option<Arc<Event>> {
        locked(&self.events).iter().rfind(|event| event.find_game(game).is_some()).cloned()
    }

    /// When its first round was paired, or until then when it was made.
    pub(super) fn time_of(&self, event: &Event) -> Option<Timestamp> {
        let first =
            event.rounds.first().and_then(|round| self.table(&round.tables.first()?.game).ok());
        first.map(|table| table.card().created).or(event.created)
    }

    fn decision(&self, game: &str) -> Option<Decision> {
        self.table(game).ok()?.card().decision.clone()
    }

    /// Saves an event together with any new games of its own. It blocks.
    pub(super) fn save_event(&self, event: Event, games: Vec<Unsaved>) -> Result<()> {
        let text = serde_json::to_string(&event).map_err(Fault::internal)?;
        self.seat(games, Some((event.id.clone(), text)))?;
        let mut events = locked(&self.events);
        match events.iter_mut().find(|known| known.id == event.id) {
            Some(known) => *known = Arc::new(event),
            None => events.push(Arc::new(event)),
        }
        Ok(())
    }

    /// Makes an event, and puts it on the projector.
    pub fn plan(&self, plan: Plan) -> Result<String> {
        if locked(&self.events).len() >= limits::EVENTS {
            return Err(Fault::too_many(format!("a club can keep {} events", limits::EVENTS)));
        }
        let event = Event::new(random_word(10)?, calendar::now(), plan)?;
        let id = event.id.clone();
        self.save_event(event, Vec::new())?;
        // The event is made, so a disk that is full by now must not make it seem otherwise.
        let _ = self.set(Setting::Event(Some(id.clone())));
        Ok(id)
    }

    pub(super) fn change_event<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Event) -> Result<T>,
    ) -> Result<T> {
        let _alone = locked(&self.organising);
        let mut event = Event::clone(&*self.event(id)?);
        let outcome = change(&mut event)?;
        self.save_event(event, Vec::new()).map(|()| outcome)
    }

    /// Its games stay.
    pub fn delete_event(&self, id: &str) -> Result<()> {
        let _alone = locked(&self.organising);
        self.house.store.delete_event(self.event(id)?.id.clone())?;
        locked(&self.events).retain(|event| event.id != id);
        Ok(())
    }

    fn check_has_results(&self, round: &Round) -> Result<()> {
        let cards = round.tables.iter().filter_map(|it| Some(self.table(&it.game).ok()?.card()));
        let late = cards.filter(|card| card.result.is_none());
        let late: Vec<_> = late.map(|card| format!("table {}", card.number)).collect();
        if late.is_empty() {
            return Ok(());
        }
        let late = listed(late, "and");
        let message = format!("there is no result yet from {late}; enter one, or void the game");
        Err(Fault::declined("forbidden", message))
    }

    pub fn pair(&self, id: &str, next: NextRound) -> Result<()> {
        let _alone = locked(&self.organising);
        let (mut event, sample) = (Event::clone(&*self.event(id)?), next.order.game(&self.house)?);
        event.check_is_next(next.number)?;
        event.rounds.last().map(|last| self.check_has_results(last)).transpose()?;
        let mut round = event.pair(sample.roster(), &|game| self.decision(game), random_seed()?)?;
        (round.order, round.open) = (json!(next.order), next.open);
        let game = |table| {
            let mut order = next.order.clone();
            for Sitting { seat, name, rank, .. } in event.sittings(&round, table) {
                order.seats.insert(seat, Occupant { name, rank, bot: None, open: next.open });
            }
            Play::prepare(&self.house, order)
        };
        let mut games = round.tables.iter().map(game).collect::<Result<Vec<_>>>()?;
        for (game, table) in games.iter_mut().zip(&mut round.tables) {
            let card = &mut game.play.card;
            card.round = Some(format!("{}, round {}", event.name, event.rounds.len() + 1));
            table.game = card.id.clone();
        }
        event.rounds.push(round);
        self.save_event(event, games)
    }

    /// Takes the last round back. Its games stay, and those without a result are made void.
    pub async fn unpair(self: Arc<Self>, id: String, number: usize) -> Result<()> {
        let stale = || Fault::declined("stale", "only the last round can be taken back");
        let event = self.event(&id)?;
        let round = event.rounds.last().filter(|_| number == event.rounds.len());
        for pairing in &round.ok_or_else(stale)?.tables {
            let table = self.table(&pairing.game)?;
            if table.card().result.is_none() {
                table.with(|play| play.rule(Ruling::Void, None)).await?;
            }
        }
        let pop = move |event: &mut Event| {
            let is_last = number == event.rounds.len();
            event.rounds.pop_if(|_| is_last).map(drop).ok_or_else(stale)
        };
        spawn_blocking(move || self.change_event(&id, pop)).await
    }

    /// All that everybody may know of an event.
    pub fn event_report(&self, event: &Event) -> Value {
        let table = |table: &Pairing| Some(self.table(&table.game).ok()?.card().summary());
        let round = |round: &Round| {
            let tables: Value = round.tables.iter().filter_map(table).collect();
            let seated: Vec<_> = round.tables.iter().flat_map(|table| &table.entrants).collect();
            json!({ "tables": tables, "seated": seated, "byes": round.byes })
        };
        let Event { id, name, scoring, teams, entrants, rounds, .. } = event;
        json!({
            "id": id, "name": name, "scoring": scoring, "teams": teams, "entrants": entrants,
            "date": self.time_of(event).map(calendar::date),
            "rounds": rounds.iter().map(round).collect::<Value>(),
            "standings": event.standings(&|game| self.decision(game)),
            "shown": self.house.room().event.as_ref() == Some(id),
        })
    }

    pub fn standings_csv(&self, id: &str) -> Result<String> {
        Ok(self.event(id)?.csv(&|game| self.decision(game)))
    }
}
