//! Editing a line on a terminal, with history and completion.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, Cmd, ColorMode, CompletionType, Config, Context, KeyEvent};

use crate::console::{Input, Prompt};

/// The prompt and what has been typed after it, to draw again after an announcement.
#[derive(Clone, Default)]
pub struct Typing(Arc<Mutex<String>>);

impl Typing {
    pub fn get(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, text: String) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = text;
    }
}

pub struct Editor {
    lines: rustyline::Editor<Helper, MemHistory>,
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
        Ok(Self { lines, typing })
    }

    pub fn read(&mut self, prompt: Prompt, must_forget: bool) -> io::Result<Input> {
        match self.edit(prompt, must_forget) {
            Ok(line) => Ok(Input::Line(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Input::End),
            // A key that is not UTF-8 spoils one line, and not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Input::Line(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn edit(&mut self, prompt: Prompt, must_forget: bool) -> rustyline::Result<String> {
        if must_forget {
            self.lines.clear_history()?;
        }
        let (text, is_sealed) = (prompt.text.clone(), prompt.is_sealed);
        self.typing.set(text.clone());
        self.lines.set_helper(Some(Helper { prompt, typing: self.typing.clone() }));
        // The cursor would show the length of a sealed line.
        let _hidden = if is_sealed { self.lines.set_cursor_visibility(false)? } else { None };
        let line = self.lines.readline(&text)?;
        if !is_sealed {
            self.lines.add_history_entry(line.trim())?;
        }
        Ok(line)
    }
}

struct Helper {
    prompt: Prompt,
    typing: Typing,
}

impl rustyline::Helper for Helper {}
impl Validator for Helper {}

impl Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(match self.prompt.is_sealed {
            true => (at, Vec::new()),
            false => self.prompt.vocabulary.complete(&line[..at]),
        })
    }
}

impl Hinter for Helper {
    type Hint = String;

    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<String> {
        self.typing.set(format!("{}{}", self.prompt.text, self.highlight(line, at)));
        None
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.prompt.is_sealed { "".into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        self.prompt.is_sealed
    }
}
