//! A seat's action: played once, and only on the position that its sender saw.

use henka_game::{Reason, Seat};
use serde::Deserialize;
use serde_json::json;

use super::Play;
use super::stamp::stale;
use crate::error::{Fault, Result};
use crate::limits;

#[derive(Deserialize)]
pub struct Attempt {
    pub action: String,
    /// A name for the request. Sent again, it gets its first reply and does nothing.
    pub id: Option<String>,
    /// The `stamp` of the last push that the sender saw.
    pub seen: Option<String>,
}

impl Play {
    /// Carries out an action. The reply is the referee protocol's. One `at_desk` is also told whether
    /// the players hear of a refusal.
    pub fn act(&mut self, seat: Seat, attempt: Attempt, at_desk: bool) -> Result {
        let name = &self.chair(seat).seat;
        if attempt.id.as_ref().is_some_and(|id| id.len() > limits::REQUEST_ID) {
            let message = format!("an `id` can have at most {} bytes", limits::REQUEST_ID);
            return Err(Fault::bad_input(message));
        }
        let request = attempt.id.map(|id| format!("{name} {id}"));
        if let Some(request) = &request
            && let Some(reply) = self.house.store.receipt(&self.card.id, request)?
        {
            return serde_json::from_str(&reply).map_err(Fault::internal);
        }
        if !self.card.is_ruled() && attempt.seen.is_some_and(|seen| seen != self.stamp_for(seat)) {
            return Err(stale());
        }
        let mut commit = self.start_commit();
        let has_a_turn = !self.card.marking && self.game().to_act().has(seat);
        let outcome = self.session.act(seat, &attempt.action);
        self.session.take_printed();
        let is_entered = self.has_new_entries(&commit);
        let reply = match outcome {
            Ok(()) => {
                if has_a_turn {
                    self.session.begin();
                }
                json!({ "ok": true })
            }
            Err(refusal) if refusal.reason == Reason::BadInput => return Err(refusal.into()),
            Err(refusal) => {
                self.watch.failure =
                    Some(refusal.clone()).filter(|it| it.reason == Reason::ScriptError);
                let is_a_try = !matches!(refusal.reason, Reason::ScriptError | Reason::NotYourTurn);
                let words = refusal.for_players.clone();
                let mut reply = Fault::of_action(refusal).json();
                if let Some(words) = words {
                    reply["words"] = json!(words);
                }
                if at_desk && is_a_try {
                    reply["told"] = json!(is_entered);
                }
                reply
            }
        };
        if is_entered {
            commit.receipt = request.map(|request| (request, reply.to_string()));
            self.commit(commit)?;
        }
        Ok(reply)
    }
}
