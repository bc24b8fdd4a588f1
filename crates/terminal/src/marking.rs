//! Marking: a first proposal of the dead stones, and the score as it is marked.

use std::io;

use henka_board::{Point, PointSet};
use henka_game::{Game, Reason, Refusal, Seat, View, Viewer};
use henka_stones::Position;

use crate::session::{Obeyed, Session};

/// The stones that look dead on each board.
pub struct Proposal {
    /// The hashes of the positions for which it was made.
    hashes: Vec<u64>,
    dead: Vec<PointSet>,
}

fn positions(view: &View) -> Vec<Position> {
    let stones = view.boards.iter().map(|board| board.stones.iter().map(|(at, it)| (*at, *it)));
    stones.map(|stones| Position::with_stones(view.board.clone(), stones)).collect()
}

/// The stones on a seat's board that it can mark.
fn markable(game: &Game, seat: Seat) -> PointSet {
    let choices = game.choices(seat).unwrap_or_default().list;
    choices.iter().filter_map(|choice| choice.action.point()).collect()
}

/// How the game would end if every seat agreed now.
fn verdict(mut game: Game) -> Option<String> {
    let before = game.view(Viewer::Spectator);
    for seat in before.to_act {
        game.act(&format!("{} agree", before.roster.name(seat))).ok()?;
    }
    // A game of several legs has no outcome yet, but tells the score of this one.
    let leg = || game.view(Viewer::Spectator).events.into_iter().rfind(|event| event.kind == "leg");
    game.outcome().map(ToString::to_string).or_else(|| Some(leg()?.text))
}

impl Session {
    /// Who marks on a board: the seat at the prompt if it sits there, and else a person who does.
    fn marker(&self, board: usize) -> Option<Seat> {
        let roster = self.game.roster();
        let mut seats = self.holder.into_iter().chain(self.people()).chain(roster.players());
        seats.find(|seat| {
            roster.spec(*seat).board == board && !markable(&self.game, *seat).is_empty()
        })
    }

    fn proposed(&mut self) -> Vec<PointSet> {
        let hashes: Vec<u64> = positions(&self.public).iter().map(Position::hash).collect();
        if let Some(known) = self.proposal.as_ref().filter(|known| known.hashes == hashes) {
            return known.dead.clone();
        }
        self.proposal.insert(Proposal { hashes, dead: self.game.dead_stones() }).dead.clone()
    }

    /// The actions that turn the marks into the proposal.
    fn corrections(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (board, (dead, position)) in
            self.proposed().iter().zip(positions(&self.public)).enumerate()
        {
            let Some(seat) = self.marker(board) else { continue };
            let marked = &self.public.boards[board].dead;
            let wrong = &(dead - marked) | &(marked - dead);
            let chains: PointSet = wrong.iter().map(|stone| position.chain_head(stone)).collect();
            let name = self.game.roster().name(seat);
            lines.extend(
                chains.iter().map(|it| format!("{name} dead {}", self.public.board.name(it))),
            );
        }
        lines
    }

    pub fn offer_a_count(&mut self) -> io::Result<()> {
        if self.public.phase != "marking" || self.people().is_empty() {
            return Ok(());
        }
        let corrections = self.corrections();
        if let Some(verdict) = verdict(self.game.clone()) {
            self.console.say(&format!("As marked: {verdict}."))?;
        }
        if corrections.is_empty() {
            return self
                .console
                .say("Type `accept` to agree, or a point to mark or unmark its chain.");
        }
        let mut game = self.game.clone();
        let is_marked = corrections.iter().all(|line| game.act(line).is_ok());
        let result = verdict(game).filter(|_| is_marked).map(|it| format!(" Then: {it}."));
        let dead = self.proposal_in_words();
        self.console.say(&format!("Proposed as dead: {dead}.{}", result.unwrap_or_default()))?;
        self.console.say("Type `accept` for the proposal, a point to mark its chain, or `agree`.")
    }

    fn proposal_in_words(&mut self) -> String {
        let proposed = self.proposed();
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
        let Some(seat) = self.holder.filter(|_| self.public.phase == "marking") else {
            let message = "`accept` is for marking, once play has ended";
            return Err(Refusal::new(Reason::Forbidden, message).into());
        };
        let agreement = format!("{} agree", self.game.roster().name(seat));
        Ok(self.corrections().iter().chain([&agreement]).try_for_each(|line| self.act(line))?)
    }
}
