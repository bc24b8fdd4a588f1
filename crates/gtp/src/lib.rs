//! A GTP 2 engine for any variant that GTP's words can express, with GoGui's rules commands.
//!
//! This crate judges no move and knows no variant. It opens no file but those that `loadsgf` names.

mod commands;
mod fitness;
mod gogui;
mod handicap;
mod protocol;
mod state;
mod thinking;

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{Library, Refusal, Setup};

use protocol::{Failure, Request};
use state::State;
use thinking::Thinker;

/// The longest command, in bytes.
const MAX_LINE: usize = 1 << 16;

/// One conversation with a controller.
pub struct Engine {
    state: State,
    thinker: Thinker,
    /// The width and height that GoGui was last told.
    told_size: Option<(usize, usize)>,
}

impl Engine {
    /// An engine for a variant, unless GTP cannot express that.
    pub fn new(library: Arc<dyn Library>, setup: Setup, bot: Bot) -> Result<Self, Refusal> {
        let thinker = Thinker::new(bot, setup.seed as u64);
        let state = State::new(library, setup)?;
        fitness::check(state.game())?;
        Ok(Self { state, thinker, told_size: None })
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        while let Some(line) = henka_text::read_line(&mut input, MAX_LINE)? {
            let Some(request) = Request::parse(&line.text) else { continue };
            let outcome = match line.is_cut && !line.text.contains('#') {
                true => Err(Failure::Other(format!("a command has at most {MAX_LINE} bytes"))),
                false => commands::obey(self, &request),
            };
            let quits = request.name == "quit" && outcome.is_ok();
            output.write_all(request.response(outcome).as_bytes())?;
            output.flush()?;
            if quits {
                break;
            }
        }
        Ok(())
    }
}
