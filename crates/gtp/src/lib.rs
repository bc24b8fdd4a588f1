//! A GTP 2 engine for any variant that GTP's words can express, with GoGui's rules commands.
//!
//! This crate judges no move and knows no variant. It opens no file but those that `loadsgf` names.

mod analysis;
mod commands;
mod fitness;
mod gogui;
mod handicap;
mod protocol;
mod state;
mod thinking;
mod time;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use henka_bot::Bot;
use henka_game::{Library, Refusal, Setup};
use henka_text::Line;

use analysis::Analysis;
use protocol::{Failure, Request};
use state::State;
use thinking::Thinker;

/// The longest command, in bytes.
const MAX_LINE: usize = 1 << 16;

/// The stack of the thread that searches, which is what a program's main thread has on Linux.
const SEARCH_STACK: usize = 8 << 20;

/// One conversation with a controller.
pub struct Engine {
    state: State,
    thinker: Thinker,
    /// The width and height that GoGui was last told.
    told_size: Option<(usize, usize)>,
    /// Whether it tells GoGui of its commands for rules.
    offers_rules: bool,
    /// The search that the latest command asked for, whose reports are its response.
    analysis: Option<Analysis>,
}

impl Engine {
    /// An engine for a variant, unless GTP cannot express that.
    pub fn new(library: Arc<dyn Library>, setup: Setup, bot: Bot) -> Result<Self, Refusal> {
        let thinker = Thinker::new(bot, setup.seed as u64);
        let state = State::new(library, setup)?;
        fitness::check(state.game())?;
        let offers_rules = gogui::needs_rules(state.game());
        Ok(Self { state, thinker, told_size: None, offers_rules, analysis: None })
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write + Send,
    ) -> io::Result<()> {
        let mut next_line = || henka_text::read_line(&mut input, MAX_LINE);
        let mut next = next_line()?;
        while let Some(line) = next {
            if let Some(request) = Request::parse(&line.text) {
                let outcome = match line.is_cut && !line.text.contains('#') {
                    true => Err(Failure::Other(format!("a command has at most {MAX_LINE} bytes"))),
                    false => commands::obey(self, &request),
                };
                if let Some(analysis) = self.analysis.take() {
                    next = analyse_until(&mut next_line, analysis, &request.id, &mut output)?;
                    continue;
                }
                let quits = request.name == "quit" && outcome.is_ok();
                output.write_all(request.response(outcome).as_bytes())?;
                output.flush()?;
                if quits {
                    break;
                }
            }
            next = next_line()?;
        }
        Ok(())
    }
}

/// Responds with the reports of a search until another line comes, and returns that line.
fn analyse_until(
    next_line: impl FnOnce() -> io::Result<Option<Line>>,
    analysis: Analysis,
    id: &str,
    output: &mut (impl Write + Send),
) -> io::Result<Option<Line>> {
    writeln!(output, "={id}").and_then(|()| output.flush())?;
    let must_stop = AtomicBool::new(false);
    let next = thread::scope(|scope| {
        let searcher = thread::Builder::new().stack_size(SEARCH_STACK);
        let search = searcher.spawn_scoped(scope, || analysis.run(&must_stop, output))?;
        let next = next_line();
        must_stop.store(true, Relaxed);
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(next)
    })?;
    writeln!(output).and_then(|()| output.flush())?;
    Ok(next)
}
