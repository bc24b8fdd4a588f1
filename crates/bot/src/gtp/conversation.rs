//! One running engine, and what it has been told.

use std::time::Instant;

use henka_game::{Choices, EventKind, InformationState, Seat, View};
use henka_stones::Colour;
use henka_text::clipped;

use super::briefing::Briefing;
use super::terms::{self, Vocabulary};
use crate::Clock;
use crate::process::{CommandLine, Fault, Language, Process};

pub(super) struct Conversation {
    process: Process,
    vocabulary: Vocabulary,
    /// The commands that would bring a fresh engine to where this one is.
    position: Vec<String>,
    /// The latest commands that gave it the rules and the time control.
    rules: Option<String>,
    time_settings: Option<String>,
}

impl Conversation {
    pub fn start(command: &CommandLine) -> Result<Self, Fault> {
        let mut process = Process::start(command, Language::Gtp)?;
        let listed = process.suggest("list_commands")?;
        let vocabulary = listed.split_whitespace().map(str::to_owned).collect();
        Ok(Self { process, vocabulary, position: Vec::new(), rules: None, time_settings: None })
    }

    /// Whether it has been told the start of this game, and nothing else.
    pub fn follows(&self, briefing: &Briefing) -> bool {
        briefing.commands(&self.vocabulary).starts_with(&self.position)
    }

    /// Sends only what is new, so that an engine keeps its reading from move to move.
    pub fn brief(&mut self, briefing: &Briefing, seat: InformationState) -> Result<(), Fault> {
        let rules = terms::rules(seat, &self.vocabulary);
        tell_once(&mut self.process, rules, &mut self.rules)?;
        let commands = briefing.commands(&self.vocabulary);
        for command in commands.strip_prefix(&self.position[..]).unwrap_or(&commands) {
            self.process.ask(command)?;
        }
        self.position = commands;
        Ok(())
    }

    /// Tells it a clock as that was at some moment, or that it has none.
    pub fn time(&mut self, colour: Colour, clock: Option<(Clock, Instant)>) -> Result<(), Fault> {
        let settings = match clock {
            Some((clock, _)) => terms::time_settings(&clock, &self.vocabulary),
            // GTP's way to lift a limit that an earlier game set.
            None => self.time_settings.as_ref().map(|_| "time_settings 0 1 0".to_owned()),
        };
        tell_once(&mut self.process, settings, &mut self.time_settings)?;
        if let Some((clock, since)) = clock.filter(|_| self.vocabulary.contains("time_left")) {
            let left = terms::time_left(&clock, since.elapsed(), &self.vocabulary);
            self.process.suggest(&format!("time_left {colour} {left}"))?;
        }
        self.process.allow(clock.map(|(clock, _)| clock.until_flag()).unwrap_or_default());
        Ok(())
    }

    /// With `must_capture`, dead stones will be counted as alive, so it should not pass before
    /// it has taken them.
    pub fn generate(
        &mut self,
        colour: Colour,
        must_capture: bool,
        choices: &Choices,
    ) -> Result<String, Fault> {
        let cleanup = "kgs-genmove_cleanup";
        let verb =
            if must_capture && self.vocabulary.contains(cleanup) { cleanup } else { "genmove" };
        let vertex = self.process.ask(&format!("{verb} {colour}"))?;
        let (action, vertex) = match vertex.to_lowercase() {
            word if word == "pass" || word == "resign" => (word.clone(), word),
            _ => (format!("play {}", vertex.to_uppercase()), vertex.to_uppercase()),
        };
        if !choices.list.iter().any(|choice| choice.text == action && !choice.tried) {
            return Err(Fault::Illegal(clipped(&vertex)));
        }
        self.position.push(format!("play {colour} {vertex}"));
        Ok(action)
    }

    /// Marks each chain that the engine takes for dead, and agrees. It never insists, so two that
    /// differ still finish.
    pub fn mark(&mut self, view: &View, seat: Seat, choices: &Choices) -> Result<String, Fault> {
        let listed = self.process.suggest("final_status_list dead")?;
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

/// Gives a setting, unless it is the one that was given last.
fn tell_once(
    process: &mut Process,
    command: Option<String>,
    last: &mut Option<String>,
) -> Result<(), Fault> {
    if let Some(new) = command.as_ref().filter(|_| command != *last) {
        process.suggest(new)?;
    }
    *last = command;
    Ok(())
}
