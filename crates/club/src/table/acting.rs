//! A seat's action: played once, and only on the position that its sender saw.

use std::hash::{DefaultHasher, Hash, Hasher};

use henka_game::{EventKind, Reason, Seat, View, Viewer};
use henka_text::first_word;
use serde::Deserialize;
use serde_json::json;

use super::Play;
use crate::error::{Fault, Result};
use crate::limits;

/// The core's events for a change of the rules in force.
const RULE_CHANGES: [EventKind; 3] = [EventKind::Decreed, EventKind::Repealed, EventKind::Expired];

#[derive(Deserialize)]
pub struct Attempt {
    pub action: String,
    /// A name for the request. Sent again, it gets its first reply and does nothing.
    pub id: Option<String>,
    /// The `stamp` of the last push that the sender saw.
    pub seen: Option<String>,
}

pub(super) fn stale() -> Fault {
    Fault::declined("stale", "the game has changed since; look again")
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
                let is_a_try = !matches!(refusal.reason, Reason::ScriptError | Reason::NotYourTurn);
                let mut reply = Fault::of_action(refusal).json();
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

    pub(super) fn stamp_for(&self, seat: Seat) -> String {
        let pushed = self.pushed_stamp(seat).map(str::to_owned);
        pushed.unwrap_or_else(|| self.stamp(seat, &self.game().view(Viewer::Seat(seat))))
    }

    /// A digest of what a seat's next action rests on. It holds only what the seat knows, and not
    /// what others may do meanwhile: seal a choice, move on another board, agree.
    pub(super) fn stamp(&self, seat: Seat, view: &View) -> String {
        let (spec, mut hasher) = (view.roster.spec(seat), DefaultHasher::new());
        let own = self.game().journal().iter().filter(|it| first_word(&it.line).0 == spec.name);
        let changes = view.events.iter().filter(|it| RULE_CHANGES.contains(&it.kind));
        (self.card.undos, own.count(), changes.count()).hash(&mut hasher);
        if !spec.official {
            (&view.phase, view.to_act.contains(&seat)).hash(&mut hasher);
            view.boards[spec.board].stones.hash(&mut hasher);
            view.boards.iter().for_each(|board| board.dead.hash(&mut hasher));
        }
        format!("{:016x}", hasher.finish())
    }
}
