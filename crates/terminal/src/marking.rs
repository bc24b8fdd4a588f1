//! Marking: the proposed dead stones, and the score as it is marked.

use std::io;

use henka_board::{Point, PointSet};
use henka_game::{Reason, Refusal, Seat};
use henka_session::Verdict;

use crate::terminal::{Obeyed, Terminal};

impl Terminal {
    fn verdict(&self, dead: &[PointSet]) -> Option<String> {
        Some(match self.session.verdict(dead, &|_| None)? {
            Verdict::Over(outcome) => outcome.to_string(),
            Verdict::Leg(sentence) => sentence,
        })
    }

    pub fn offer_a_count(&mut self) -> io::Result<()> {
        if self.people().is_empty() {
            return Ok(());
        }
        let Ok(proposed) = self.session.proposal() else { return Ok(()) };
        let marked = self.session.marks();
        if let Some(verdict) = self.verdict(&marked) {
            self.console.say(&format!("As marked: {verdict}."))?;
        }
        if marked == proposed {
            let advice = "Type `accept` to agree, or a point to mark or unmark its chain.";
            return self.console.say(advice);
        }
        let result = self.verdict(&proposed).map(|it| format!(" Then: {it}.")).unwrap_or_default();
        self.console.say(&format!("Proposed as dead: {}.{result}", self.in_words(&proposed)))?;
        self.console.say("Type `accept` for the proposal, a point to mark its chain, or `agree`.")
    }

    fn in_words(&self, proposed: &[PointSet]) -> String {
        let name = |point: Point| self.public.board.name(point);
        let boards = proposed.iter().zip(1..).filter(|(dead, _)| !dead.is_empty());
        let boards = boards.map(|(dead, number)| {
            let place =
                if proposed.len() > 1 { format!(" on board {number}") } else { String::new() };
            dead.iter().map(name).collect::<Vec<_>>().join(" ") + place.as_str()
        });
        Some(boards.collect::<Vec<_>>().join("; "))
            .filter(|it| !it.is_empty())
            .unwrap_or("none".into())
    }

    pub fn accept(&mut self, _: &str) -> Obeyed {
        let Some(seat) = self.holder.filter(|_| self.session.is_marking()) else {
            let message = "`accept` is for marking, once play has ended";
            return Err(Refusal::new(Reason::Forbidden, message).into());
        };
        let markers: Vec<Seat> = [seat].into_iter().chain(self.people()).collect();
        let proposed = self.session.proposal()?;
        Ok(self.change(Some(seat), |session| {
            session.mark_every_board(&proposed, &markers)?;
            session.act(seat, "agree")
        })?)
    }
}
