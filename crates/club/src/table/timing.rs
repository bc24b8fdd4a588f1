//! Whose clock runs, and what happens when it runs out.

use std::time::Duration;

use henka_game::{Game, Seat, View, Viewer};
use henka_stones::Colour;
use henka_storage::Millis;

use super::card::Card;
use super::play::{Play, Step};
use crate::clock::millis;
use crate::error::Result;

/// A game with an option of this name gives that many seconds before its clocks start.
const STUDY: &str = "study";

/// What the table needs to know of the game between two actions. None of it is a secret.
pub struct Situation {
    pub to_act: Vec<Seat>,
    /// The seats whose time runs.
    timed: Vec<Seat>,
    /// For each seat, the clock that it uses now.
    pub accounts: Vec<Option<String>>,
    /// For each seat, the colour that it holds now.
    pub holding: Vec<Option<Colour>>,
    moves: u32,
    legs: usize,
    pub is_marking: bool,
}

impl Situation {
    pub fn of(game: &Game) -> Self {
        let view = game.view(Viewer::Referee);
        let is_marking = view.phase == "marking";
        let mut timed = if is_marking { Vec::new() } else { view.to_act.clone() };
        // A board that has passed out may wait for another, but never hold up the game.
        let is_awake = |seat: &Seat| !is_resting(&view, view.roster.spec(*seat).board);
        if timed.iter().any(is_awake) {
            timed.retain(is_awake);
        }
        Self {
            timed,
            accounts: view.roster.seats().map(|seat| account(&view, seat)).collect(),
            moves: view.moves,
            legs: view.events.iter().filter(|event| event.kind == "leg").count(),
            is_marking,
            holding: view.holding,
            to_act: view.to_act,
        }
    }

    fn account(&self, seat: Seat) -> Option<&str> {
        self.accounts[seat.index()].as_deref()
    }
}

/// Those who win together and play on one board share a clock.
fn account(view: &View, seat: Seat) -> Option<String> {
    let (spec, colour) = (view.roster.spec(seat), view.holding[seat.index()]);
    let owner = spec.side.as_deref().or(colour.map(|it| it.name()));
    let owner = owner.or(view.to_act.contains(&seat).then_some(spec.name.as_str()))?;
    Some(format!("{owner} {}", spec.board + 1))
}

fn is_resting(view: &View, board: usize) -> bool {
    let events = view.events.iter().rev().filter(|it| it.board == Some(board + 1));
    let moves = events.filter(|it| ["moved", "passed", "resumed"].contains(&it.kind.as_str()));
    moves.take_while(|it| it.kind == "passed").count() >= view.roster.colours().iter().count()
}

impl Play {
    pub(super) fn begin_if_all_are_here(&self, card: &mut Card) {
        let is_here = |seat: Seat| card.chairs[seat.index()].arrived;
        if card.began.is_none() && self.game.roster().players().all(is_here) {
            card.began = Some(self.now());
            self.run_clocks(card, &self.situation);
        }
    }

    fn run_clocks(&self, card: &mut Card, situation: &Situation) {
        let (Some(clocks), Some(began)) = (&mut card.clocks, card.began) else { return };
        clocks.start.get_or_insert_with(|| {
            let study = self.game.options().get(STUDY).and_then(|(_, value)| value.number());
            began + millis(study.unwrap_or(0.0))
        });
        if card.paused.is_some() || card.result.is_some() {
            return;
        }
        let accounts = situation.timed.iter().filter_map(|seat| situation.account(*seat));
        accounts.for_each(|account| clocks.run(account, self.now()));
    }

    /// Has just those clocks run that should, after the organiser has changed a card.
    pub(super) fn reset_running_clocks(&self, card: &mut Card) {
        card.clocks.iter_mut().for_each(|clocks| clocks.stop(self.now()));
        self.run_clocks(card, &self.situation);
    }

    pub(super) fn pause(&self, card: &mut Card) {
        card.paused.get_or_insert(self.now());
    }

    /// The time for study and the game's own programme have stood still too.
    pub(super) fn resume(&self, card: &mut Card) {
        let (Some(paused), Some(began)) = (card.paused.take(), &mut card.began) else { return };
        let (since, start) =
            (paused.max(*began), card.clocks.as_mut().and_then(|it| it.start.as_mut()));
        let rest = self.now().saturating_sub(since);
        start.into_iter().filter(|start| **start > since).for_each(|start| *start += rest);
        *began += rest;
    }

    /// Charges the time up to a step, and starts the clocks of those who are to act after it.
    pub(super) fn move_clocks(&self, card: &mut Card, after: &Situation, step: &Step) {
        let before = &self.situation;
        let actor = step.actor.filter(|seat| before.to_act.contains(seat) && !before.is_marking);
        // A player's first action begins the game, but not a bot's, which is always there.
        if actor.is_some_and(|seat| self.chair(seat).bot.is_none()) {
            card.began.get_or_insert(step.began);
        }
        let Some(clocks) = &mut card.clocks else { return };
        clocks.stop(step.began);
        // What neither moves nor ends the seat's turn earns nothing, or it could be done for ever.
        let mover = actor.filter(|seat| after.moves > before.moves || !after.to_act.contains(seat));
        if let Some(account) = mover.and_then(|seat| before.account(seat)) {
            clocks.credit_move(account);
        }
        if after.legs > before.legs && !after.to_act.is_empty() {
            clocks.reset();
        }
        self.run_clocks(card, after);
    }

    /// Since when a programme that goes by the clock has been running.
    fn programme_began(&self) -> Option<Millis> {
        let is_running = self.card.result.is_none() && self.card.paused.is_none();
        self.card.began.filter(|_| is_running && self.programme.needs_clock())
    }

    /// When the table next has something to do by itself. A programme that nobody watches catches
    /// up later.
    pub(super) fn alarm(&self) -> Option<Millis> {
        let began = self.programme_began().filter(|_| !self.feeds.is_empty());
        let tick = began.map(|began| began + (self.programme.clock().as_secs() + 1) * 1000);
        tick.into_iter().chain(self.card.deadline()).min()
    }

    /// Does all that time has made due.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        self.call_time()?;
        self.follow_room()?;
        let Some(began) = self.programme_began() else { return Ok(()) };
        let (step, kept) = (self.step(), self.game.journal().len());
        let time = Duration::from_millis(step.began.saturating_sub(began));
        if self.programme.tick(&mut self.game, time) { self.commit(kept, step) } else { Ok(()) }
    }

    /// Records a timeout for each clock that has run out.
    fn call_time(&mut self) -> Result<()> {
        while let Some((deadline, account)) =
            self.card.clocks.as_ref().and_then(|clocks| clocks.first_to_fall())
            && deadline <= self.now()
        {
            let (situation, kept) = (&self.situation, self.game.journal().len());
            let late = situation.timed.iter().find(|it| situation.account(**it) == Some(account));
            let line = late.map(|seat| format!("referee timeout {}", self.chair(*seat).seat));
            if line.is_some_and(|line| self.game.act(&line).is_ok()) {
                self.commit(kept, self.step())?;
            } else {
                // Only a broken script refuses a timeout. Its game goes on without clocks.
                self.save_card(Card { clocks: None, ..self.card.clone() })?;
            }
        }
        Ok(())
    }
}
