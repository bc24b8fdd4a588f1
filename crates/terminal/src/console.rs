//! Lines in and text out, on a terminal or through pipes.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use henka_draw::{Style, printable};

use crate::completion::Vocabulary;
use crate::editor::{Editor, Typing};

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1 << 16;
/// Homes the cursor, and erases the screen and then the scrollback.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
const ERASE_LINE: &str = "\r\x1b[K";

/// A request for a line.
#[derive(Default)]
pub struct Prompt {
    pub text: String,
    /// Whether what is typed must be neither shown nor remembered.
    pub is_sealed: bool,
    pub vocabulary: Vocabulary,
}

pub enum Input {
    Line(String),
    TooLong,
    /// No line came in the time allowed. The request stands.
    Silence,
    End,
}

/// Lines are read on a thread, so that a clock can run while nobody types.
pub struct Console {
    /// Asks for a line, and says whether earlier ones are to be forgotten first.
    requests: Sender<bool>,
    inputs: Receiver<io::Result<Input>>,
    /// What is on the line being edited, where a person is typing.
    typing: Option<Typing>,
    is_reading: bool,
    /// Whether something has been printed over the line being edited.
    is_overdrawn: Cell<bool>,
    must_forget: bool,
    pasted: VecDeque<String>,
    pub style: Style,
}

impl Console {
    pub fn new(style: Style) -> io::Result<Self> {
        let (requests, asked) = mpsc::channel();
        let (replies, inputs) = mpsc::channel();
        let typing = io::stdin().is_terminal().then(Typing::default);
        let mut editor = typing.clone().map(Editor::new).transpose()?;
        std::thread::Builder::new().spawn(move || {
            asked.into_iter().try_for_each(|must_forget| {
                let input = match &mut editor {
                    Some(editor) => editor.read(must_forget),
                    None => read_piped(&mut io::stdin().lock()),
                };
                replies.send(input).ok()
            })
        })?;
        Ok(Self {
            requests,
            inputs,
            typing,
            is_reading: false,
            is_overdrawn: Cell::new(false),
            must_forget: false,
            pasted: VecDeque::new(),
            style,
        })
    }

    /// Whether a person is typing.
    pub fn is_interactive(&self) -> bool {
        self.typing.is_some()
    }

    /// How many columns there are, if the output goes to a terminal.
    pub fn width(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// The next line, unless `patience` runs out first.
    pub fn read(&mut self, prompt: Prompt, patience: Option<Duration>) -> io::Result<Input> {
        if let Some(line) = self.pasted.pop_front() {
            return Ok(Input::Line(line));
        }
        let (text, is_sealed) = (prompt.text.clone(), prompt.is_sealed);
        if let Some(typing) = &self.typing {
            typing.ask(prompt);
            if self.is_overdrawn.take() {
                self.control(&typing.shown())?;
            }
        }
        if !std::mem::replace(&mut self.is_reading, true) {
            let asked = self.requests.send(std::mem::take(&mut self.must_forget));
            asked.map_err(|_| io::Error::other("the input has failed"))?;
        }
        let input = match self.inputs.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Timeout) => return Ok(Input::Silence),
            input => input.unwrap_or(Ok(Input::End))?,
        };
        self.is_reading = false;
        let Input::Line(lines) = input else { return Ok(input) };
        self.pasted.extend(lines.split(['\n', '\r']).map(str::to_owned));
        let line = self.pasted.pop_front().unwrap_or_default();
        self.pasted.retain(|line| !line.is_empty());
        // With the lines that were piped in, the output reads as a whole dialogue.
        if !self.is_interactive() && !line.trim().is_empty() {
            self.say(&format!("{text}{}", if is_sealed { "" } else { &line }))?;
        }
        Ok(Input::Line(line))
    }

    /// Prints text that may come from anywhere, without its control codes.
    pub fn say(&self, text: &str) -> io::Result<()> {
        self.draw(&printable(text))
    }

    /// Prints text in a manner, where there is colour.
    pub fn stress(&self, text: &str, manner: anstyle::Style) -> io::Result<()> {
        match self.style {
            Style::Plain => self.say(text),
            Style::Coloured => {
                let text = printable(text);
                text.lines().try_for_each(|line| self.draw(&format!("{manner}{line}{manner:#}")))
            }
        }
    }

    /// Prints a drawing, with its colours.
    pub fn draw(&self, drawing: &str) -> io::Result<()> {
        if self.is_reading && self.is_interactive() {
            self.is_overdrawn.set(true);
            self.control(ERASE_LINE)?;
        }
        writeln!(io::stdout(), "{}", drawing.trim_end())
    }

    pub fn warn(&self, text: &str) {
        let _ = writeln!(io::stderr(), "warning: {}", printable(text));
    }

    /// Leaves nothing of what was shown or typed: on the screen, in its scrollback or in the history.
    pub fn clear(&mut self) -> io::Result<()> {
        self.must_forget = true;
        if self.is_interactive() || io::stdout().is_terminal() {
            self.control(CLEAR)
        } else {
            Ok(())
        }
    }

    /// Control codes go to the terminal even when the output does not.
    fn control(&self, codes: &str) -> io::Result<()> {
        if io::stdout().is_terminal() {
            io::stdout().write_all(codes.as_bytes()).and_then(|()| io::stdout().flush())
        } else if io::stderr().is_terminal() {
            io::stderr().write_all(codes.as_bytes())
        } else {
            Ok(())
        }
    }
}

fn read_piped(input: &mut impl BufRead) -> io::Result<Input> {
    Ok(match henka_text::read_line(input, MAX_LINE)? {
        None => Input::End,
        Some(line) if line.is_cut => Input::TooLong,
        Some(line) => Input::Line(line.text.trim_start_matches('\u{feff}').to_owned()),
    })
}
