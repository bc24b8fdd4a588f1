//! Editing a line on a terminal, with history and completion.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, Cmd, ColorMode, CompletionType, Config, Context, KeyEvent};

use crate::console::{Input, Prompt};

/// The line being edited. A programme may change the game, and so the prompt, in mid-line.
#[derive(Clone, Default)]
pub struct Typing(Arc<Mutex<(Prompt, String)>>);

impl Typing {
    fn lock(&self) -> MutexGuard<'_, (Prompt, String)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn ask(&self, prompt: Prompt) {
        self.lock().0 = prompt;
    }

    fn is_sealed(&self) -> bool {
        self.lock().0.is_sealed
    }

    /// The prompt and as much of the line as may be shown, to draw again after an announcement.
    pub fn shown(&self) -> String {
        let (prompt, line) = &*self.lock();
        format!("{}{}", prompt.text, if prompt.is_sealed { "" } else { line })
    }
}

pub struct Editor {
    lines: rustyline::Editor<Typing, MemHistory>,
    typing: Typing,
}

impl Editor {
    pub fn new(typing: Typing) -> io::Result<Self> {
        let behavior =
            if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
        // A sealed line is hidden by the highlighter, which runs only where colour is on.
        let config = Config::builder()
            .behavior(behavior)
            .completion_type(CompletionType::List)
            .color_mode(ColorMode::Forced)
            .build();
        let mut lines =
            rustyline::Editor::with_history(config, MemHistory::new()).map_err(io::Error::other)?;
        // What one seat has deleted, the next could otherwise paste.
        lines.bind_sequence(KeyEvent::ctrl('Y'), Cmd::Noop);
        lines.set_helper(Some(typing.clone()));
        Ok(Self { lines, typing })
    }

    pub fn read(&mut self, must_forget: bool) -> io::Result<Input> {
        match self.edit(must_forget) {
            Ok(line) => Ok(Input::Line(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Input::End),
            // A key that is not UTF-8 spoils one line, and not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Input::Line(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn edit(&mut self, must_forget: bool) -> rustyline::Result<String> {
        if must_forget {
            self.lines.clear_history()?;
        }
        self.typing.lock().1.clear();
        let (text, is_sealed) = (self.typing.shown(), self.typing.is_sealed());
        // The cursor would show the length of a sealed line.
        let _hidden = if is_sealed { self.lines.set_cursor_visibility(false)? } else { None };
        let line = self.lines.readline(&text)?;
        if !self.typing.is_sealed() {
            self.lines.add_history_entry(line.trim())?;
        }
        Ok(line)
    }
}

impl rustyline::Helper for Typing {}
impl Validator for Typing {}

impl Completer for Typing {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(match self.is_sealed() {
            true => (at, Vec::new()),
            false => self.lock().0.vocabulary.complete(&line[..at]),
        })
    }
}

impl Hinter for Typing {
    type Hint = String;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<String> {
        line.clone_into(&mut self.lock().1);
        None
    }
}

impl Highlighter for Typing {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.is_sealed() { "".into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        self.is_sealed()
    }
}
