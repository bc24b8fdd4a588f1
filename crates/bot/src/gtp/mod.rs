//! An outside engine in a seat, spoken to in GTP. It is told only what is in the seat's view.

mod briefing;
mod conversation;
mod terms;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use henka_game::{InformationState, Phase, Refusal, View};

use crate::process::{CommandLine, Fault};
use crate::{Clock, Effort};
use briefing::Briefing;
use conversation::Conversation;

/// A program that speaks GTP. It is started when first needed, and ends when this is dropped.
pub struct Engine {
    command: CommandLine,
    /// The time that it is given for each move, unless the game has a clock.
    time: Option<Duration>,
    /// The running programs that are not thinking now.
    idle: Arc<Mutex<Vec<Conversation>>>,
    /// The seat's clock for the next choice, and when it stood so.
    clock: Mutex<Option<(Clock, Instant)>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    pub(crate) fn new(command: CommandLine, time: Option<Duration>) -> Self {
        Self { command, time, idle: Arc::default(), clock: Mutex::default() }
    }

    pub(crate) fn sharing(&self) -> Self {
        Self { idle: self.idle.clone(), ..self.clone() }
    }

    pub(crate) fn note_clock(&self, clock: Clock) {
        *locked(&self.clock) = Some((clock, Instant::now()));
    }

    /// An idle program, and if possible the one that has followed this game.
    fn take_idle(&self, briefing: &Briefing) -> Option<Conversation> {
        let mut idle = locked(&self.idle);
        let best = idle.iter().position(|it| it.follows(briefing)).or(idle.len().checked_sub(1));
        best.map(|index| idle.swap_remove(index))
    }

    /// After a fault the program is ended, and the next call starts it afresh.
    pub(crate) fn choose(&self, view: &View, seat: InformationState) -> Result<String, Refusal> {
        let name = format!("the GTP engine `{}`", self.command.program());
        let briefing = Briefing::new(view, seat.seat())
            .map_err(|why| Refusal::bad_input(format!("{name} cannot play here: {why}")))?;
        let choices = seat.choices()?;
        let each_move = || Some((Clock::for_each_move(self.time?), Instant::now()));
        let clock = locked(&self.clock).take().or_else(each_move);
        let must_capture = seat.option("ending") == "as-is" || crate::marking::is_disputed(view);
        let ask = || {
            let start = || Conversation::start(&self.command);
            let mut engine = self.take_idle(&briefing).map_or_else(start, Ok)?;
            engine.brief(&briefing, seat)?;
            let action = if view.phase == Phase::Marking {
                engine.mark(view, seat.seat(), &choices)?
            } else {
                engine.time(briefing.colour, clock)?;
                engine.generate(briefing.colour, must_capture, &choices)?
            };
            locked(&self.idle).push(engine);
            Ok(action)
        };
        ask().map_err(|fault: Fault| fault.blaming(&name))
    }
}

/// A copy runs a program of its own, so that what one game asks of it cannot sway another.
impl Clone for Engine {
    fn clone(&self) -> Self {
        Self::new(self.command.clone(), self.time)
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.command == other.command && self.time == other.time
    }
}

impl Eq for Engine {}

/// What follows `gtp:` in its name.
impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.time.iter().try_for_each(|time| write!(out, "{}:", Effort::Time(*time)))?;
        write!(out, "{}", self.command)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Engine({self})")
    }
}
