//! The syntax of GTP: commands, their arguments, and responses.

use std::fmt;

use henka_game::{Reason, Refusal};
use henka_stones::Colour;

/// The longest side for which GTP has names.
pub(crate) const MAX_SIDE: usize = 25;

/// Why a command failed. All but the last have the specification's own wording.
#[derive(Debug)]
pub(crate) enum Failure {
    UnknownCommand,
    Syntax,
    UnacceptableSize,
    IllegalMove,
    CannotUndo,
    CannotScore,
    CannotLoad,
    BoardNotEmpty,
    InvalidStones,
    BadVertexList,
    Other(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::UnknownCommand => "unknown command",
            Self::Syntax => "syntax error",
            Self::UnacceptableSize => "unacceptable size",
            Self::IllegalMove => "illegal move",
            Self::CannotUndo => "cannot undo",
            Self::CannotScore => "cannot score",
            Self::CannotLoad => "cannot load file",
            Self::BoardNotEmpty => "board not empty",
            Self::InvalidStones => "invalid number of stones",
            Self::BadVertexList => "bad vertex list",
            Self::Other(message) => message,
        })
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Other(refusal.message)
    }
}

impl Failure {
    /// A move's refusal. A broken script is not the move's fault, so it speaks for itself.
    pub fn of_move(refusal: Refusal) -> Self {
        if refusal.reason == Reason::ScriptError { refusal.into() } else { Self::IllegalMove }
    }
}

pub(crate) type Outcome<T = String> = Result<T, Failure>;

/// Success, with nothing to say.
pub(crate) const DONE: Outcome = Ok(String::new());

pub(crate) struct Request {
    pub id: String,
    pub name: String,
    pub args: Vec<String>,
}

impl Request {
    /// Reads a line as section 3.1 says. One that is empty or only a comment is no request.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.replace('\t', " ");
        let line =
            line.replace(|letter: char| letter.is_ascii_control() || letter == '\u{feff}', "");
        let words = line.split('#').next()?.split(' ').filter(|word| !word.is_empty());
        let mut words = words.map(str::to_owned).peekable();
        words.peek()?;
        let id = words.next_if(|word| is_digits(word)).unwrap_or_default();
        Some(Self { id, name: words.next().unwrap_or_default(), args: words.collect() })
    }

    /// An empty line would end a response, so none is left inside it.
    pub fn response(&self, outcome: Outcome) -> String {
        let (sign, text) = outcome.map_or_else(|why| ('?', why.to_string()), |text| ('=', text));
        let lines = text.split('\n').map(|line| line.replace(char::is_control, " "));
        let kept = lines.enumerate().filter(|(index, line)| *index == 0 || !line.trim().is_empty());
        let text = kept.map(|(_, line)| line).collect::<Vec<_>>().join("\n");
        format!("{sign}{} {text}\n\n", self.id)
    }
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The arguments, if there are just so many.
pub(crate) fn exactly<const N: usize>(args: &[String]) -> Outcome<&[String; N]> {
    args.try_into().map_err(|_| Failure::Syntax)
}

pub(crate) fn int(word: &str) -> Outcome<usize> {
    let number = word.parse::<i32>().ok().filter(|_| is_digits(word));
    number.map(|number| number as usize).ok_or(Failure::Syntax)
}

pub(crate) fn float(word: &str) -> Outcome<f64> {
    word.parse().ok().filter(|number| (*number as f32).is_finite()).ok_or(Failure::Syntax)
}

pub(crate) fn colour(word: &str) -> Outcome<Colour> {
    match word.to_lowercase().as_str() {
        "b" | "black" => Ok(Colour::Black),
        "w" | "white" => Ok(Colour::White),
        _ => Err(Failure::Syntax),
    }
}

/// A point's name, which may be off the board, or none for a pass.
pub(crate) fn vertex(word: &str) -> Outcome<Option<String>> {
    let word = word.to_ascii_uppercase();
    match word.as_bytes() {
        b"PASS" => Ok(None),
        [b'A'..=b'H' | b'J'..=b'Z', ..] => Ok(Some(format!("{}{}", &word[..1], int(&word[1..])?))),
        _ => Err(Failure::Syntax),
    }
}
