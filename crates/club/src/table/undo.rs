//! Undo by consent.

use henka_game::{Entry, Seat, Viewer};
use henka_text::first_word;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Play;
use super::stamp::stale;
use crate::error::{Fault, Result};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    Ask,
    Accept,
    Decline,
}

/// A seat's wish to go back to just before its last action. Any accepted action ends it.
pub struct UndoRequest {
    asker: Seat,
    /// Those who have yet to consent.
    waiting: Vec<Seat>,
    declined_by: Option<Seat>,
}

fn author(entry: &Entry) -> &str {
    first_word(&entry.line).0
}

fn nothing() -> Fault {
    Fault::declined("forbidden", "there is nothing to take back")
}

impl Play {
    /// The place in the journal of a seat's last action. Neither a timeout nor a result is undone,
    /// and nor is what came before hidden stones were revealed.
    fn last_action(&self, seat: Seat) -> Option<usize> {
        let (journal, name) = (self.game().journal(), self.chair(seat).seat.as_str());
        if self.card.result.is_some() || self.chair(seat).official {
            return None;
        }
        let last =
            journal.iter().rposition(|it| it.accepted && [name, "referee"].contains(&author(it)));
        last.filter(|last| *last >= self.card.revealed_at && author(&journal[*last]) == name)
    }

    /// Whether a seat has a say: it is a person who still plays, or one whose action would go too.
    fn has_a_say(&self, seat: Seat, undone: &[Entry]) -> bool {
        let name = &self.chair(seat).seat;
        let leaving = [format!("{name} resign"), format!("referee timeout {name}")];
        let plays = !self.game().roster().spec(seat).official
            && !self.game().journal().iter().any(|it| it.accepted && leaving.contains(&it.line));
        let has_acted = undone.iter().any(|it| it.accepted && author(it) == name);
        self.chair(seat).bot.is_none() && (plays || has_acted && self.chair(seat).arrived)
    }

    /// `undos` is how many there had been when the seat spoke, so that no word counts twice.
    pub fn answer_undo(&mut self, seat: Seat, answer: Answer, undos: Option<u32>) -> Result<()> {
        match undos {
            Some(undos) if undos > self.card.undos => return Err(stale()),
            Some(undos) if undos < self.card.undos => return Ok(()),
            _ => {}
        }
        let pending = self.undo.as_mut().filter(|request| request.declined_by.is_none());
        match (answer, pending) {
            (Answer::Ask, None) => {
                let undone =
                    &self.game().journal()[self.last_action(seat).ok_or_else(nothing)?..];
                let others = self.game().roster().seats().filter(|other| *other != seat);
                let waiting = others.filter(|other| self.has_a_say(*other, undone)).collect();
                self.undo = Some(UndoRequest { asker: seat, waiting, declined_by: None });
            }
            (Answer::Ask, Some(request)) if request.asker == seat => {}
            (Answer::Accept, Some(request)) => request.waiting.retain(|other| *other != seat),
            (Answer::Decline, Some(request)) if request.asker == seat => self.undo = None,
            (Answer::Decline, Some(request)) if request.waiting.contains(&seat) => {
                request.declined_by = Some(seat);
            }
            (Answer::Ask, Some(_)) => {
                return Err(Fault::declined("forbidden", "another seat has asked already"));
            }
            _ => return Err(Fault::declined("stale", "nobody is asking you to undo")),
        }
        self.changed = true;
        match self.undo.take_if(|request| request.waiting.is_empty()) {
            Some(request) => self.commit_undo(self.last_action(request.asker).ok_or_else(nothing)?),
            None => Ok(()),
        }
    }

    pub(super) fn undo_frame(&self, viewer: Viewer) -> Value {
        let name = |seat: &Seat| self.chair(*seat).seat.as_str();
        let request = self.undo.as_ref().map(|request| {
            json!({
                "by": name(&request.asker),
                "waiting": request.waiting.iter().map(name).collect::<Vec<_>>(),
                "declinedBy": request.declined_by.as_ref().map(name),
            })
        });
        let may_ask = matches!(viewer, Viewer::Seat(seat) if self.last_action(seat).is_some());
        json!({ "count": self.card.undos, "request": request, "mayAsk": may_ask })
    }
}
