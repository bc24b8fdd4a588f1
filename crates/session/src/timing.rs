//! Time: when a game begins, its pauses, what runs out, and what its programme does by the clock.

use std::time::Duration;

use henka_bot::Clock;
use henka_game::{Game, Refusal, Seat};
use serde::{Deserialize, Serialize};

use crate::turn::Turn;
use crate::{Account, Clocks, Control, Millis, Session};

/// All that a host must store, besides the record, to go on keeping a game's time.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    /// The players' clocks, if the game has a time control.
    pub clocks: Option<Clocks>,
    /// Since when its time has been stopped.
    paused: Option<Millis>,
    /// When it began, put off by the length of each pause since.
    began: Option<Millis>,
    /// What the programme's clock said then.
    head_start: Millis,
}

impl Timing {
    /// That of a game that has yet to begin.
    pub fn new(game: &Game, control: Option<Control>) -> Result<Self, Refusal> {
        let clocks = |control| Clocks::new(control, Turn::of(game).wait);
        Ok(Self { clocks: control.map(clocks).transpose()?, ..Self::default() })
    }

    pub(crate) fn running_from(programme_time: Duration) -> Self {
        Self { began: Some(0), head_start: programme_time.as_millis() as Millis, ..Self::default() }
    }

    /// Whether its time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// When the first clock runs out, if one runs.
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.clocks.as_ref()?.first_to_fall()?.0)
    }
}

/// Keeps a game's [`Timing`] in step with the game.
#[derive(Clone)]
pub(crate) struct Timekeeper {
    pub timing: Timing,
    /// Whether the host has ended the game, which the game itself knows nothing of.
    pub is_closed: bool,
    now: Millis,
    /// It is kept up to date only where there are clocks.
    turn: Turn,
}

impl Timekeeper {
    pub fn new(game: &Game, timing: Timing, now: Millis) -> Self {
        let turn = if timing.clocks.is_some() { Turn::of(game) } else { Turn::default() };
        Self { timing, is_closed: false, now, turn }
    }

    /// Charges the time so far, and runs just those clocks that should run from now on.
    fn restart_clocks(&mut self) {
        let is_running = self.timing.paused.is_none() && !self.is_closed;
        let Some(clocks) = &mut self.timing.clocks else { return };
        clocks.stop(self.now);
        let timed = self.turn.timed.iter().filter(|_| is_running);
        timed.filter_map(|seat| self.turn.account(*seat)).for_each(|it| clocks.run(it, self.now));
    }

    /// Moves the clocks on after an accepted action.
    pub fn follow(&mut self, game: &Game, actor: Option<Seat>) {
        let Some(clocks) = &mut self.timing.clocks else { return };
        let (before, after) = (&self.turn, self.turn.next(game));
        clocks.stop(self.now);
        // What neither moves nor ends the seat's turn earns nothing, or it could be done for ever.
        let has_moved = |seat: &Seat| after.moves > before.moves || !after.to_act.contains(seat);
        let mover = actor.filter(|seat| before.to_act.contains(seat)).filter(has_moved);
        if let Some(account) = mover.and_then(|seat| before.account(seat)) {
            clocks.credit_move(account);
        }
        if after.legs > before.legs && game.outcome().is_none() {
            clocks.reset();
        }
        clocks.hold(self.now, after.wait);
        self.turn = after;
        self.restart_clocks();
    }

    pub fn follow_undo(&mut self, game: &Game) {
        if self.timing.clocks.is_some() {
            self.turn = Turn::of(game);
            self.restart_clocks();
        }
    }

    /// The seat whose clock has run out, if one has.
    fn late_seat(&self) -> Option<Seat> {
        let (deadline, account) = self.timing.clocks.as_ref()?.first_to_fall()?;
        let mut timed = self.turn.timed.iter().copied().filter(|_| deadline <= self.now);
        timed.find(|seat| self.turn.account(*seat) == Some(account))
    }
}

impl Session {
    /// How the game's time stands.
    pub fn timing(&self) -> &Timing {
        &self.timekeeper.timing
    }

    /// The clock that a seat uses now, if it has one.
    pub fn clock_of(&self, seat: Seat) -> Option<Account> {
        Some(self.timing().clocks.as_ref()?.account(self.timekeeper.turn.account(seat)?))
    }

    /// The same as it stands at this moment, with its time control.
    pub(crate) fn clock_for_bot(&self, seat: Seat) -> Option<Clock> {
        let control = self.timing().clocks.as_ref()?.control;
        Some(self.clock_of(seat)?.reading(control, self.timekeeper.now))
    }

    /// Lets time pass up to `now`. A clock that has run out puts a timeout in the journal, and the
    /// programme says all that has fallen due. Returns whether the game or its timing has changed.
    pub fn advance_to(&mut self, now: Millis) -> bool {
        self.timekeeper.now = now.max(self.timekeeper.now);
        let mut has_changed = false;
        while let Some(seat) = self.timekeeper.late_seat() {
            has_changed = true;
            if self.enter(&format!("referee timeout {}", self.game.roster().name(seat))).is_err() {
                // Only a broken script refuses a timeout. Its game goes on without clocks.
                self.timekeeper.timing.clocks = None;
            }
        }
        let time = self.programme_time();
        if self.has_timed_programme() && self.programme.tick(&mut self.game, time) {
            has_changed = true;
            self.timekeeper.follow(&self.game, None);
        }
        has_changed
    }

    /// Lets time pass up to `now` that is charged to nobody, such as what a slow script has taken.
    pub fn excuse_until(&mut self, now: Millis) {
        let Timekeeper { timing, now: then, .. } = &mut self.timekeeper;
        timing.clocks.iter_mut().for_each(|clocks| clocks.stop(*then));
        *then = now.max(*then);
        self.timekeeper.restart_clocks();
    }

    /// Starts the clocks and the programme's clock, unless the game has begun already.
    pub fn begin(&mut self) {
        let Timekeeper { timing, now, .. } = &mut self.timekeeper;
        if timing.began.is_none() {
            timing.began = Some(*now);
            timing.clocks.iter_mut().for_each(|clocks| clocks.begin(*now));
            self.timekeeper.restart_clocks();
        }
    }

    /// Stops every clock. Seats may still act.
    pub fn pause(&mut self) {
        self.timekeeper.timing.paused.get_or_insert(self.timekeeper.now);
        self.timekeeper.restart_clocks();
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        let Timekeeper { timing, now, .. } = &mut self.timekeeper;
        if let (Some(paused), Some(began)) = (timing.paused.take(), &mut timing.began) {
            let since = paused.max(*began);
            let pause = now.saturating_sub(since);
            timing.clocks.iter_mut().for_each(|clocks| clocks.postpone(since, pause));
            *began += pause;
        }
        self.timekeeper.restart_clocks();
    }

    /// Closes a game that the host has decided from outside its rules, or opens it again. While it
    /// is closed no seat can act, and no clock runs.
    pub fn set_closed(&mut self, is_closed: bool) {
        if std::mem::replace(&mut self.timekeeper.is_closed, is_closed) != is_closed {
            self.timekeeper.restart_clocks();
        }
    }

    /// Whether a programme has yet to go by the clock in this game.
    pub fn has_timed_programme(&self) -> bool {
        self.programme.needs_clock() && self.game.outcome().is_none() && !self.timekeeper.is_closed
    }

    /// The time on the programme's clock.
    pub fn programme_time(&self) -> Duration {
        let Timing { paused, began, head_start, .. } = *self.timing();
        let run = began.map(|began| paused.unwrap_or(self.timekeeper.now).saturating_sub(began));
        Duration::from_millis(head_start + run.unwrap_or(0))
    }

    /// Sets the programme's clock, and leaves out whatever would have been due on the way. What is
    /// due in that very second is still to be said.
    pub fn set_programme_time(&mut self, time: Duration) {
        let Timekeeper { timing, now, .. } = &mut self.timekeeper;
        timing.began = timing.began.map(|_| *now);
        timing.paused = timing.paused.map(|_| *now);
        timing.head_start = time.as_millis() as Millis;
        self.programme.set_clock(time.saturating_sub(Duration::from_secs(1)));
    }

    /// When the programme's clock reaches its next second, if it is running.
    pub fn next_tick(&self) -> Option<Millis> {
        let Timing { paused, began, head_start, .. } = *self.timing();
        let began = began.filter(|_| paused.is_none() && self.has_timed_programme())?;
        Some((began + (self.programme.clock().as_secs() + 1) * 1000).saturating_sub(head_start))
    }

    /// Goes on with another version of the game, such as one that was replayed under changed
    /// scripts. Its time runs on, and its programme repeats nothing.
    pub fn replace_game(&mut self, game: Game) -> Result<(), Refusal> {
        let mut next = Self::with_timing(game, self.timing().clone(), self.timekeeper.now)?;
        next.programme.set_clock(self.programme.clock());
        *self = next;
        Ok(())
    }
}
