//! An outside engine in a seat, spoken to in GTP. It is told only what is in the seat's view.

mod briefing;
mod process;

use std::fmt;
use std::sync::{Mutex, PoisonError};

use henka_game::{Choices, EventKind, InformationState, Phase, Reason, Refusal, Seat, View};
use henka_text::{clipped, words};

use briefing::Briefing;
use process::{Fault, Process};

/// A program that speaks GTP. It is started when first needed, and ends when this is dropped.
pub struct Engine {
    /// The program and its arguments. No shell sees them.
    command: Vec<String>,
    session: Mutex<Option<Session>>,
}

impl Engine {
    /// Splits a command at spaces outside double quotes.
    pub(crate) fn new(command: &str) -> Result<Self, Refusal> {
        let command = words(command).map_err(Refusal::bad_input)?;
        if command.is_empty() {
            return Err(Refusal::bad_input("write it as `gtp:COMMAND`: `gtp:gnugo --mode gtp`"));
        }
        Ok(Self { command, session: Mutex::default() })
    }

    /// After a fault the program is ended, and the next call starts it afresh.
    pub(crate) fn choose(&self, view: &View, seat: InformationState) -> Result<String, Refusal> {
        let name = clipped(&self.command[0]);
        let briefing = Briefing::new(view, seat.seat()).map_err(|why| {
            Refusal::bad_input(format!("the GTP engine `{name}` cannot play here: {why}"))
        })?;
        let choices = seat.choices()?;
        let mut kept = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ask = || {
            let mut session = kept.take().map_or_else(|| Session::start(&self.command), Ok)?;
            session.brief(&briefing.commands)?;
            let action = match &view.phase {
                Phase::Marking => session.mark(view, seat.seat(), &choices)?,
                _ => session.generate(&briefing, &choices)?,
            };
            *kept = Some(session);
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

/// A copy runs a program of its own, so that two games never share a board.
impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { command: self.command.clone(), session: Mutex::default() }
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

struct Session {
    process: Process,
    /// The commands that would bring a fresh engine to where this one is.
    known: Vec<String>,
}

impl Session {
    fn start(command: &[String]) -> Result<Self, Fault> {
        Ok(Self { process: Process::start(command)?, known: Vec::new() })
    }

    /// Sends only what is new, so that an engine keeps its reading from move to move.
    fn brief(&mut self, commands: &[String]) -> Result<(), Fault> {
        for command in commands.strip_prefix(&self.known[..]).unwrap_or(commands) {
            self.process.ask(command)?;
        }
        self.known = commands.to_vec();
        Ok(())
    }

    fn generate(&mut self, briefing: &Briefing, choices: &Choices) -> Result<String, Fault> {
        let vertex = self.process.ask(&format!("genmove {}", briefing.colour))?;
        let (action, vertex) = match vertex.to_lowercase() {
            word if word == "pass" || word == "resign" => (word.clone(), word),
            _ => (format!("play {}", vertex.to_uppercase()), vertex.to_uppercase()),
        };
        if !choices.list.iter().any(|choice| choice.text == action && !choice.tried) {
            return Err(Fault::Illegal(clipped(&vertex)));
        }
        self.known.push(format!("play {} {vertex}", briefing.colour));
        Ok(action)
    }

    /// Marks each chain that the engine takes for dead, and agrees. It never insists, so two that
    /// differ still finish.
    fn mark(&mut self, view: &View, seat: Seat, choices: &Choices) -> Result<String, Fault> {
        let listed = match self.process.ask("final_status_list dead") {
            Err(Fault::Refused { .. }) => String::new(),
            answer => answer?,
        };
        let board = &view.boards[view.roster.spec(seat).board];
        let marking = view.events.iter().rev().take_while(|event| event.kind != EventKind::Marking);
        let discussed: Vec<_> = marking.flat_map(|event| event.points.iter().flatten()).collect();
        let dead = listed.split_whitespace().filter_map(|name| view.board.point(name).ok());
        let dead = dead.filter(|stone| !board.dead.contains(*stone) && !discussed.contains(&stone));
        let mut actions = dead.map(|stone| format!("dead {}", view.board.name(stone)));
        let on_offer = |action: &String| choices.list.iter().any(|choice| choice.text == *action);
        Ok(actions.find(on_offer).unwrap_or_else(|| "agree".to_owned()))
    }
}
