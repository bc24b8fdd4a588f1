//! An outside engine in a seat, spoken to in GTP. It is told only what is in the seat's view.

mod briefing;
mod conversation;
mod process;
mod terms;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use henka_game::{InformationState, Phase, Reason, Refusal, View};
use henka_text::{clipped, words};

use crate::Clock;
use briefing::Briefing;
use conversation::Conversation;
use process::Fault;

/// A program that speaks GTP. It is started when first needed, and ends when this is dropped.
pub struct Engine {
    /// The program and its arguments. No shell sees them.
    command: Vec<String>,
    /// The running programs that are not thinking now.
    idle: Arc<Mutex<Vec<Conversation>>>,
    /// The seat's clock for the next choice, and when it stood so.
    clock: Mutex<Option<(Clock, Instant)>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    /// Splits a command at spaces outside double quotes.
    pub(crate) fn new(command: &str) -> Result<Self, Refusal> {
        let command = words(command).map_err(Refusal::bad_input)?;
        if command.is_empty() {
            return Err(Refusal::bad_input("write it as `gtp:COMMAND`: `gtp:gnugo --mode gtp`"));
        }
        Ok(Self { command, idle: Arc::default(), clock: Mutex::default() })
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
        let name = clipped(&self.command[0]);
        let briefing = Briefing::new(view, seat.seat()).map_err(|why| {
            Refusal::bad_input(format!("the GTP engine `{name}` cannot play here: {why}"))
        })?;
        let choices = seat.choices()?;
        let clock = locked(&self.clock).take();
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
        ask().map_err(|fault: Fault| {
            let reason = match fault {
                Fault::NotStarted(_) => Reason::BadInput,
                _ => Reason::named("engine-error"),
            };
            Refusal::new(reason, format!("the GTP engine `{name}` {fault}"))
        })
    }
}

/// A copy runs a program of its own, so that what one game asks of it cannot sway another.
impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { command: self.command.clone(), idle: Arc::default(), clock: Mutex::default() }
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.command == other.command
    }
}

impl Eq for Engine {}

/// The command, as it can be read back.
impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.command.iter().map(|word| henka_text::quoted(word)).collect();
        out.write_str(&words.join(" "))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Engine({self})")
    }
}
