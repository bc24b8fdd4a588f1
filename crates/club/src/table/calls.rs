//! A table follows the room: its seat that may decree says what the caller has said.

use std::sync::Arc;

use henka_game::{Game, Seat, Viewer};
use henka_room::{Call, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Play;
use crate::error::Result;

/// In its first so many moves a table holds back a rule under which one could only pass, as where
/// stones are to be moved and there are none yet. Two passes would end the game unplayed.
const OPENING: u32 = 10;
/// How many calls that are over a table remembers, for when an undo crosses their end.
const CLOSED_KEPT: usize = 12;

/// What a table made of a call.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heard {
    pub number: u32,
    pub refusal: Option<String>,
    rule: Option<String>,
    /// The moves made by then.
    moves: u32,
    /// The length of the journal when the table took it up, and when it saw that it was over.
    at: usize,
    closed_at: Option<usize>,
}

/// The seat that may decree.
pub fn caller(game: &Game) -> Option<Seat> {
    let may_decree =
        |seat| game.choices(seat).is_ok_and(|it| it.open.iter().any(|it| it == "decree"));
    game.roster().seats().find(|seat| game.roster().spec(*seat).official && may_decree(*seat))
}

/// Forgets what went with the entries of the journal from `kept` on, so that it is done again.
pub fn forget_since(heard: &mut Vec<Heard>, kept: usize) {
    heard.retain(|it| it.at <= kept);
    heard.iter_mut().for_each(|it| it.closed_at = it.closed_at.filter(|at| *at <= kept));
}

impl Play {
    /// Repeals what the room has ended, and takes up what stands there. In marking that waits.
    pub(super) fn follow_room(&mut self) -> Result<()> {
        let Some(caller) = self.card.caller.clone() else { return Ok(()) };
        let room = self.house.room();
        self.changed |= !Arc::ptr_eq(&std::mem::replace(&mut self.room, room.clone()), &room);
        if self.card.result.is_some() || self.card.marking {
            return Ok(());
        }
        let (mut commit, id) = (self.start_commit(), self.card.id.clone());
        let (mut heard, mut is_changed) = (self.card.heard.clone(), false);
        for index in 0..heard.len() {
            let state = room.find(heard[index].number).map_or(State::Repealed, |call| call.state);
            if heard[index].closed_at.is_some() || state == State::Standing {
                continue;
            }
            (heard[index].closed_at, is_changed) = (Some(self.game().journal().len()), true);
            let holds = |it: &Heard| it.closed_at.is_none() && it.refusal.is_none();
            if let Heard { rule: Some(rule), refusal: None, .. } = &heard[index]
                && state == State::Repealed
                && !heard.iter().any(|other| holds(other) && other.rule.as_ref() == Some(rule))
                && self.is_decreed(rule)
            {
                // If a script will not let go of it, the table's own caller has to.
                let _ = self.session.enter(&format!("{caller} repeal {rule}"));
            }
        }
        for call in room.standing_at(&id) {
            if heard.iter().all(|it| it.number != call.number)
                && let Some(answer) = self.take_up(&caller, call)
            {
                heard.push(answer);
                is_changed = true;
            }
        }
        let closed = heard.iter().filter(|it| it.closed_at.is_some()).count();
        let spare = heard.extract_if(.., |it| it.closed_at.is_some());
        spare.take(closed.saturating_sub(CLOSED_KEPT)).for_each(drop);
        commit.card.heard = heard;
        if is_changed { self.commit(commit) } else { Ok(()) }
    }

    fn is_decreed(&self, rule: &str) -> bool {
        self.game().view(Viewer::Referee).rules.iter().any(|it| it.decreed && it.name == rule)
    }

    /// Says a call at this table, unless it is too early for it.
    fn take_up(&mut self, caller: &str, call: &Call) -> Option<Heard> {
        let (at, moves, rule) =
            (self.game().journal().len(), self.game().moves(), call.words.rule.clone());
        let verb = if rule.is_some() { "decree" } else { "announce" };
        let line = format!("{caller} {verb} {}", call.words.text);
        if rule.is_some() && moves < OPENING && self.would_stall(&line) {
            return None;
        }
        let refusal = self.session.enter(&line).err().map(|it| it.message);
        Some(Heard { number: call.number, refusal, rule, moves, at, closed_at: None })
    }

    fn would_stall(&self, line: &str) -> bool {
        let mut game = self.game().clone();
        let is_stuck = |game: &Game, seat| {
            game.choices(seat).is_ok_and(|it| it.list.iter().all(|it| it.action.args().is_empty()))
        };
        game.act(line).is_ok()
            && game.to_act().seats().any(|it| is_stuck(&game, it) && !is_stuck(self.game(), it))
    }

    /// The room's calls that hold at this table, with the moves that free text has left.
    pub(super) fn calls_frame(&self) -> Value {
        let calls = self.room.standing_at(&self.card.id).filter(|_| self.card.result.is_none());
        let describe = |call: &Call| {
            let heard = self.card.heard.iter().find(|it| it.number == call.number)?;
            let left =
                call.words.moves.map(|it| (heard.moves + it).saturating_sub(self.game().moves()));
            let mut described = self.room.describe(call);
            described["moves"] = json!(left);
            (heard.refusal.is_none() && left != Some(0)).then_some(described)
        };
        calls.filter_map(describe).collect()
    }
}
