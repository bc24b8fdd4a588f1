//! A child process that answers each line that it is sent, or is found out.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use henka_game::{Reason, Refusal};
use henka_text::{clipped, quoted, words};

/// The variable that says how many seconds an answer may take, and what holds without it.
const PATIENCE_VARIABLE: &str = "HENKA_GTP_SECONDS";
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a program has to finish after `quit`, or to say why it stopped.
const GRACE: Duration = Duration::from_millis(300);
/// The most bytes that are read for one answer, and for one line of a program's log.
const MAX_ANSWER: u64 = 1 << 20;
const MAX_LOG_LINE: u64 = 200;

/// What went wrong, worded to follow the engine's name.
#[derive(Debug)]
pub(crate) enum Fault {
    NotStarted(String),
    Stopped { command: String, last_words: String },
    Silent { command: String, patience: Duration },
    Babbled { command: String, language: Language },
    Refused { command: String, why: String },
    Illegal(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotStarted(why) => write!(out, "cannot be started: {why}"),
            Self::Stopped { command, last_words } => {
                write!(out, "stopped before it answered `{command}`")?;
                if last_words.is_empty() { Ok(()) } else { write!(out, ": {last_words}") }
            }
            Self::Silent { command, patience } => write!(
                out,
                "did not answer `{command}` in {} s; {PATIENCE_VARIABLE} sets that limit",
                patience.as_secs_f64()
            ),
            Self::Babbled { command, language } => {
                write!(out, "did not answer `{command}` in {}", language.name())
            }
            Self::Refused { command, why } => write!(out, "refused `{command}`: {why}"),
            Self::Illegal(vertex) => write!(out, "chose `{vertex}`, which is an illegal move"),
        }
    }
}

impl Fault {
    /// The refusal of a program that is called so.
    pub fn blaming(self, program: &str) -> Refusal {
        let reason = match self {
            Self::NotStarted(_) => Reason::BadInput,
            _ => Reason::named("engine-error"),
        };
        Refusal::new(reason, format!("{program} {self}"))
    }
}

/// What a program speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Gtp,
    /// A line of JSON for each line.
    Json,
}

impl Language {
    fn name(self) -> &'static str {
        if self == Self::Gtp { "GTP" } else { "JSON" }
    }

    fn read_answer(self, output: &mut impl BufRead) -> Option<Answer> {
        if self == Self::Gtp { read_gtp_answer(output) } else { read_json_answer(output) }
    }
}

/// A program and its arguments, split at spaces outside double quotes. No shell sees them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub fn parse(text: &str, usage: &str) -> Result<Self, Refusal> {
        match words(text).map_err(Refusal::bad_input)? {
            words if words.is_empty() => Err(Refusal::bad_input(format!("write it as {usage}"))),
            words => Ok(Self(words)),
        }
    }

    pub fn program(&self) -> String {
        clipped(&self.0[0])
    }
}

/// The command, as it can be read back.
impl fmt::Display for CommandLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "))
    }
}

enum Answer {
    Success(String),
    Failure(String),
    Endless,
}

/// Threads do all reading and writing, so that a program which does neither blocks nobody.
pub(crate) struct Process {
    child: Child,
    language: Language,
    commands: Sender<String>,
    answers: Receiver<Answer>,
    last_words: Receiver<String>,
    patience: Duration,
    /// How long the next answer may take, if that is longer.
    allowance: Duration,
}

impl Process {
    pub fn start(CommandLine(command): &CommandLine, language: Language) -> Result<Self, Fault> {
        let patience = patience()?;
        let mut program = Command::new(&command[0]);
        program.args(&command[1..]);
        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = program.spawn().map_err(|error| {
            Fault::NotStarted(match error.kind() {
                io::ErrorKind::NotFound => "there is no such program".to_owned(),
                _ => error.to_string(),
            })
        })?;
        let ((commands, to_send), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
            let mut output = BufReader::new(output);
            thread::spawn(move || {
                to_send.iter().try_for_each(|command: String| {
                    input.write_all(format!("{command}\n").as_bytes()).ok()?;
                    answered.send(language.read_answer(&mut output)?).ok()
                })
            });
        }
        let (logged, last_words) = mpsc::channel();
        if let Some(log) = child.stderr.take() {
            thread::spawn(move || logged.send(last_line(BufReader::new(log))));
        }
        Ok(Self {
            child,
            language,
            commands,
            answers,
            last_words,
            patience,
            allowance: Duration::ZERO,
        })
    }

    /// Lets the next answer take as long as a game's clock does.
    pub fn allow(&mut self, time: Duration) {
        self.allowance = time;
    }

    /// Gives a command that play can do without. The answer is empty if the program refuses it.
    pub fn suggest(&mut self, command: &str) -> Result<String, Fault> {
        match self.ask(command) {
            Err(Fault::Refused { .. }) => Ok(String::new()),
            answer => answer,
        }
    }

    pub fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.exchange(command, command)
    }

    /// Sends a line, which a fault is to call by the name `command`, and waits for the answer.
    pub fn exchange(&mut self, line: &str, command: &str) -> Result<String, Fault> {
        // If the program has gone, the wait for its answer says so.
        let _ = self.commands.send(line.to_owned());
        let patience = self.patience.max(std::mem::take(&mut self.allowance));
        let command = command.to_owned();
        match self.answers.recv_timeout(patience) {
            Ok(Answer::Success(text)) => Ok(text),
            Ok(Answer::Failure(why)) => Err(Fault::Refused { command, why: clipped(&why) }),
            Ok(Answer::Endless) => Err(Fault::Babbled { command, language: self.language }),
            Err(RecvTimeoutError::Timeout) => Err(Fault::Silent { command, patience }),
            Err(RecvTimeoutError::Disconnected) => {
                let last_words = self.last_words.recv_timeout(GRACE).unwrap_or_default();
                Err(Fault::Stopped { command, last_words })
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.language == Language::Gtp {
            let _ = self.commands.send("quit".to_owned());
        }
        // Its input closes with this channel, and its log when it ends.
        self.commands = mpsc::channel().0;
        let _ = self.last_words.recv_timeout(GRACE);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn patience() -> Result<Duration, Fault> {
    let Ok(text) = std::env::var(PATIENCE_VARIABLE) else { return Ok(PATIENCE) };
    let seconds = text.trim().parse().ok().filter(|seconds| *seconds > 0.0);
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
        let text = clipped(&text);
        Fault::NotStarted(format!("{PATIENCE_VARIABLE} must be a number of seconds, not `{text}`"))
    })
}

/// The next answer, or none if the output ends first. Lines before it, as of a banner, are skipped.
fn read_gtp_answer(output: &mut impl BufRead) -> Option<Answer> {
    let (mut output, mut text) = (output.take(MAX_ANSWER), String::new());
    while let Some(line) = read_line(&mut output) {
        if !text.is_empty() && line.is_empty() {
            let body = text[1..].trim().to_owned();
            return Some(if text.starts_with('=') {
                Answer::Success(body)
            } else {
                Answer::Failure(body)
            });
        }
        if !text.is_empty() || line.starts_with(['=', '?']) {
            text.extend([&line, " "]);
        }
    }
    (output.limit() == 0).then_some(Answer::Endless)
}

/// The next line that is not blank.
fn read_json_answer(output: &mut impl BufRead) -> Option<Answer> {
    let mut output = output.take(MAX_ANSWER);
    let line = std::iter::from_fn(|| read_line(&mut output)).find(|line| !line.is_empty());
    if output.limit() == 0 { Some(Answer::Endless) } else { line.map(Answer::Success) }
}

fn last_line(mut log: impl BufRead) -> String {
    let lines = std::iter::from_fn(|| read_line(&mut log.by_ref().take(MAX_LOG_LINE)));
    lines.filter(|line| !line.is_empty()).last().unwrap_or_default()
}

/// A line without its control characters and outer spaces.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.read_until(b'\n', &mut bytes).ok().filter(|read| *read > 0)?;
    let line = String::from_utf8_lossy(&bytes).replace('\t', " ").replace(char::is_control, "");
    Some(line.trim().to_owned())
}
