//! How the room stands, and what each table has made of each call.

use henka_game::Library;
use henka_room::{Call, State};
use serde_json::{Value, json};

use super::Club;
use super::calling::piles;
use crate::table::{Card, Effect, Heard};

const NO_CALLER: &str =
    "the game has no seat that may decree; when you make one, add a rule that has a caller";

impl Club {
    /// The calls that stand and the programme. The organiser also learns what is to come, what each
    /// table has made of each call, and of lapsed calls that some table still plays under.
    pub fn room_report(&self, is_organiser: bool, with_tables: bool) -> Value {
        let (room, mut cards) = (self.house.room(), self.cards());
        cards.retain(|card| card.result.is_none() && !card.unlisted);
        cards.sort_by_key(|card| (card.number, card.created));
        let call = |call: &Call| {
            let mut described = room.describe(call);
            let only = cards.iter().find(|card| call.table.as_ref() == Some(&card.id));
            described["tableNumber"] = json!(only.map(|card| card.number));
            if is_organiser {
                described["answers"] = cards.iter().filter_map(|card| answer(call, card)).collect();
                described["outdated"] = json!(self.is_outdated(call));
            }
            described
        };
        let is_listed = |call: &&Call| match call.state {
            State::Standing => {
                call.table.as_ref().is_none_or(|id| cards.iter().any(|it| it.id == *id))
            }
            _ => {
                is_organiser && cards.iter().any(|card| heard(call, card).is_some_and(Heard::holds))
            }
        };
        let event = room.event.as_ref().and_then(|id| self.event(id).ok()).filter(|_| with_tables);
        json!({
            "now": self.house.store.uptime.now(),
            "url": *self.venue.url(),
            "calls": room.unrepealed().filter(is_listed).map(call).collect::<Value>(),
            "programme": room.run.as_ref().map(|run| run.describe(is_organiser)),
            "piles": piles(&room),
            "paused": room.paused,
            "tables": cards.iter().filter(|_| with_tables).map(|it| it.summary()).collect::<Value>(),
            "event": event.map(|event| self.event_report(&event)),
        })
    }

    /// Whether the club now has another version of something that a call has read.
    fn is_outdated(&self, call: &Call) -> bool {
        let shelf = &self.house.shelf;
        call.words
            .sources()
            .iter()
            .any(|it| shelf.find(&it.format, &it.name).is_ok_and(|now| now != *it))
    }
}

fn heard<'a>(call: &Call, card: &'a Card) -> Option<&'a Heard> {
    card.heard.iter().find(|heard| heard.number == call.number)
}

fn answer(call: &Call, card: &Card) -> Option<Value> {
    let (answer, why) = match heard(call, card) {
        Some(Heard { failure: Some(why), .. }) => ("failed", why.as_str()),
        Some(Heard { refusal: Some(why), .. }) => ("refused", why.as_str()),
        Some(heard) => match heard.effect {
            Effect::InForce => ("taken", ""),
            Effect::Suspended => ("suspended", ""),
            Effect::Over | Effect::Instant => ("over", ""),
            Effect::Nothing => ("idle", ""),
        },
        None if call.state != State::Standing || !call.reaches(&card.id) => return None,
        None if card.caller.is_none() => ("refused", NO_CALLER),
        None if card.is_untouched() => ("absent", "nobody plays there on a screen"),
        None if card.marking => ("waiting", "dead stones are being marked"),
        None => ("waiting", "no move could be made under it yet"),
    };
    Some(json!({ "table": card.number, "answer": answer, "why": why }))
}
