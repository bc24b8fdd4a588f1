//! A table follows the room: its seat that may decree says what the caller has said.

use std::sync::Arc;

use henka_game::{Game, Reason, Refusal, Seat, Source, View, Viewer};
use henka_room::{Call, State};
use serde_json::{Value, json};

use super::Play;
use super::heard::{Effect, Heard};
use crate::error::Result;
use crate::shelf::with_pinned;

/// In its first so many moves a table holds back a rule under which one could only pass, as where
/// stones are to be moved and there are none yet. Two passes would end the game unplayed.
const OPENING: u32 = 10;
/// How many calls that are over a table remembers, for when an undo crosses their end.
const CLOSED_KEPT: usize = 12;

/// What a table has noticed since it last followed the room.
#[derive(Default)]
pub(super) struct Watch {
    /// The undos and the length of the journal then.
    seen: Option<(u32, usize)>,
    pub failure: Option<Refusal>,
}

/// The seat that may decree.
pub fn caller(game: &Game) -> Option<Seat> {
    let may_decree =
        |seat| game.choices(seat).is_ok_and(|it| it.open.iter().any(|it| it == "decree"));
    game.roster().seats().find(|seat| game.roster().spec(*seat).official && may_decree(*seat))
}

/// Whether a decree that is over has left a trace: a stone moved, or an event beside its own two.
fn has_done_something(before: &View, after: &View) -> bool {
    let stones = |view: &View| view.boards.iter().map(|it| it.stones.clone()).collect::<Vec<_>>();
    after.events.len() > before.events.len() + 2
        || before.to_act != after.to_act
        || stones(before) != stones(after)
        || before
            .boards
            .iter()
            .zip(&after.boards)
            .any(|(a, b)| a.komi != b.komi || a.prisoners != b.prisoners)
}

impl Play {
    /// Repeals what the room has ended, takes up what stands there, and notes what has come of each
    /// call. In marking that waits.
    pub(super) fn follow_room(&mut self) -> Result<()> {
        let Some(caller) = self.card.caller.clone() else { return Ok(()) };
        let room = self.house.room();
        let is_news = !Arc::ptr_eq(&std::mem::replace(&mut self.room, room.clone()), &room);
        self.changed |= is_news;
        if is_news {
            self.watch.seen = None;
        }
        let is_idle = self.watch.seen == Some(self.moment()) && self.watch.failure.is_none();
        if is_idle || self.card.result.is_some() || self.card.marking {
            return Ok(());
        }
        let mut commit = self.start_commit();
        let heard = &mut commit.card.heard;
        for ended in heard.iter_mut().filter(|it| it.is_open() && room.find(it.number).is_none()) {
            ended.closed_at = Some(self.game().journal().len());
            if let Some(repeal) = ended.repeal().filter(|_| ended.refusal.is_none()) {
                // It may be over already. If a script will not let go, the table's own caller has to.
                let _ = self.session.enter(&format!("{caller} {repeal}"));
            }
        }
        let id = self.card.id.clone();
        for call in room.standing().filter(|call| call.reaches(&id)) {
            if heard.iter().all(|it| it.number != call.number) {
                heard.extend(with_pinned(&call.words.sources(), || self.take_up(&caller, call)));
            }
        }
        self.note_effects(heard);
        self.note_failure(heard);
        let closed = heard.iter().filter(|it| !it.is_open()).count();
        let spare = heard.extract_if(.., |it| !it.is_open());
        spare.take(closed.saturating_sub(CLOSED_KEPT)).for_each(drop);
        if commit.card.heard != self.card.heard {
            self.commit(commit)?;
        }
        self.watch.seen = Some(self.moment());
        Ok(())
    }

    fn moment(&self) -> (u32, usize) {
        (self.card.undos, self.game().journal().len())
    }

    /// Says a call at this table, unless it is too early for it.
    fn take_up(&mut self, caller: &str, call: &Call) -> Option<Heard> {
        let (line, rule) = (format!("{caller} {}", call.action()), call.words.rule.clone());
        let (at, moves) = (self.game().journal().len(), self.game().moves());
        if rule.is_some() && moves < OPENING && self.would_stall(&line) {
            return None;
        }
        let mut heard =
            Heard { number: call.number, rule, tag: call.tag(), moves, at, ..Heard::default() };
        let before = self.game().view(Viewer::Referee);
        if let Err(refusal) = self.session.enter(&line) {
            heard.failure =
                (refusal.reason == Reason::ScriptError).then(|| refusal.message.clone());
            heard.refusal = Some(refusal.message);
        } else if heard.rule.is_some() {
            let after = self.game().view(Viewer::Referee);
            if heard.effect_among(&after.rules) == Effect::Over {
                heard.effect = if has_done_something(&before, &after) {
                    Effect::Instant
                } else {
                    Effect::Nothing
                };
            }
        }
        Some(heard)
    }

    fn note_effects(&self, all: &mut [Heard]) {
        let rules = std::cell::LazyCell::new(|| self.game().view(Viewer::Referee).rules);
        for heard in all.iter_mut().filter(|it| it.is_open()) {
            let Some(call) = self.room.find(heard.number) else { continue };
            let has_lapsed = call.state == State::Lapsed;
            heard.effect = match (&heard.rule, heard.moves_left(call, self.game().moves())) {
                _ if heard.refusal.is_some() || heard.was_instant() => heard.effect,
                (Some(_), _) => heard.effect_among(&rules),
                (None, Some(0)) => Effect::Over,
                (None, None) if has_lapsed => Effect::Over,
                (None, _) => Effect::InForce,
            };
            if has_lapsed && !heard.holds() {
                heard.closed_at = Some(self.game().journal().len());
            }
        }
    }

    /// Lays a script's breakdown at the door of the calls that brought the script. One that keeps a
    /// seat from being offered anything is found here, before any player looks.
    fn note_failure(&mut self, all: &mut [Heard]) {
        let failure = self.watch.failure.take();
        let mut suspects: Vec<_> =
            all.iter_mut().filter(|it| it.rule.is_some() && it.holds()).collect();
        if suspects.is_empty() {
            return;
        }
        let game = self.game();
        let failure =
            failure.or_else(|| game.to_act().seats().find_map(|seat| game.choices(seat).err()));
        let Some(Refusal { reason: Reason::ScriptError, message, origin, .. }) = failure else {
            return;
        };
        let is_in =
            |script: &str| origin.as_ref().is_some_and(|it| it.file == format!("{script}.rhai"));
        let is_culprit = |heard: &&mut Heard| heard.rule.as_deref().is_some_and(is_in);
        if suspects.iter().any(is_culprit) {
            suspects.retain(is_culprit);
        } else if game.sources().iter().any(|it| it.format == Source::RULE && is_in(&it.name)) {
            return;
        }
        suspects.into_iter().for_each(|heard| heard.failure = Some(message.clone()));
    }

    fn would_stall(&self, line: &str) -> bool {
        let mut game = self.game().clone();
        let is_stuck = |game: &Game, seat| {
            game.choices(seat).is_ok_and(|it| it.list.iter().all(|it| it.action.args().is_empty()))
        };
        game.act(line).is_ok()
            && game.to_act().seats().any(|it| is_stuck(&game, it) && !is_stuck(self.game(), it))
    }

    /// The room's calls that hold at this table, with the moves that each has left. One that was
    /// over at once is told for as long as it stands, since it is among the rules at no moment.
    pub(super) fn calls_frame(&self) -> Value {
        let describe = |heard: &Heard| {
            let call = self.room.find(heard.number)?;
            let mut described = self.room.describe(call);
            described["moves"] = json!(heard.moves_left(call, self.game().moves()));
            described["done"] = json!(heard.was_instant());
            (heard.holds() || heard.is_open() && heard.was_instant()).then_some(described)
        };
        self.card.heard.iter().filter(|_| self.card.result.is_none()).filter_map(describe).collect()
    }
}
