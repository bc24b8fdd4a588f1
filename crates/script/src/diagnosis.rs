//! Errors that show the script's line, a caret and the likely meaning.

use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use henka_game::{Halt, Origin, Reason, Refusal, Source};
use rhai::{EvalAltResult, Position};

use crate::advice::runtime;
use crate::sandbox::Insertion;

/// The most characters of a line that are shown on each side of the caret.
const CONTEXT: usize = 50;
const LONGEST_MESSAGE: usize = 400;

/// A mistake, at a byte offset in a script.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub offset: usize,
    pub message: String,
}

/// A script's text, under the name that its author knows it by.
pub(crate) struct Listing {
    pub name: String,
    pub text: Arc<str>,
    /// The text with its comments and the insides of its strings blanked, byte for byte.
    pub code: String,
    /// What the interpreter's text has that the author's has not, in order.
    pub insertions: Vec<Insertion>,
    line_starts: Vec<usize>,
}

pub(crate) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The name with which a text begins, or else its first character.
pub(crate) fn first_token(text: &str) -> &str {
    let word = text.find(|letter| !is_in_word(letter)).unwrap_or(text.len());
    &text[..word.max(text.chars().next().map_or(0, char::len_utf8))]
}

/// Text with nothing in it that a terminal would obey or reorder.
fn printable(letters: impl Iterator<Item = char>) -> String {
    let replace = |letter| match letter {
        '\t' | '\r' | '\n' => ' ',
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => '\u{fffd}',
        _ if letter == '\u{feff}' || char::is_control(letter) => '\u{fffd}',
        _ => letter,
    };
    letters.map(replace).collect()
}

fn shortened(text: &str, most: usize) -> String {
    printable(text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')))
}

fn blanked(text: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let (length, quoted) = if rest.starts_with("//") {
            (rest.find('\n').unwrap_or(rest.len()), false)
        } else if let Some(inside) = rest.strip_prefix("/*") {
            (inside.find("*/").map_or(rest.len(), |end| end + 4), false)
        } else if "\"'`".contains(first) {
            let mut escaped = false;
            let end = rest[1..].find(|letter| {
                let ends = !escaped && (letter == first || letter == '\n' && first != '`');
                escaped = !escaped && letter == '\\' && first != '`';
                ends
            });
            (end.map_or(rest.len(), |end| end + 2), true)
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let filler = if quoted { '"' } else { ' ' };
        code.extend(rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { filler }));
        rest = &rest[length..];
    }
    code
}

impl Listing {
    pub fn new(source: &Source) -> Self {
        let Source { name, text, .. } = source;
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self {
            name: if Source::is_path(name) { name.clone() } else { format!("{name}.rhai") },
            text: text.clone(),
            code: blanked(text),
            insertions: Vec::new(),
            line_starts: std::iter::once(0).chain(breaks).collect(),
        }
    }

    /// Where in the author's text the interpreter means.
    pub fn offset(&self, at: Position) -> usize {
        let Some(&start) = self.line_starts.get(at.line().unwrap_or(1) - 1) else {
            return self.text.len();
        };
        let mut inserted = self.insertions.iter().skip_while(|it| it.offset < start).peekable();
        let mut left = at.position().unwrap_or(1) - 1;
        for (within, letter) in self.text[start..].char_indices() {
            if let Some(insertion) = inserted.next_if(|it| it.offset == start + within) {
                left = left.saturating_sub(insertion.text.len());
            }
            if left == 0 || letter == '\n' {
                return start + within;
            }
            left -= 1;
        }
        self.text.len()
    }

    pub fn finding(&self, message: impl ToString, at: Position) -> Finding {
        Finding { offset: self.offset(at), message: message.to_string() }
    }

    /// A script error at a place.
    pub fn fault(&self, message: &str, at: Position) -> Refusal {
        self.report(&self.finding(message, at))
    }

    pub fn report(&self, Finding { offset, message }: &Finding) -> Refusal {
        let line = self.line_starts.partition_point(|start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..*offset];
        let after = self.text[*offset..].split('\n').next().unwrap_or_default().trim_end();
        let column = before.chars().count();
        let hidden = if column > 2 * CONTEXT { column - CONTEXT } else { 0 };
        let ellipsis = (hidden > 0).then_some('…');
        let mut shown = printable(ellipsis.into_iter().chain(before.chars().skip(hidden)));
        let (start, after) = (shown.len(), shortened(after, CONTEXT));
        shown += &after;
        let caret = AnnotationKind::Primary.span(start..start + first_token(&after).len());
        let name = shortened(&self.name, LONGEST_MESSAGE);
        let snippet = Snippet::source(&shown).line_start(line).path(&name).annotation(caret);
        let title = Level::ERROR.no_name().primary_title(shortened(message, LONGEST_MESSAGE));
        let text = Renderer::plain().term_width(400).render(&[title.element(snippet)]);
        // The renderer counts columns in the part of the line that it was given.
        let [counted, real] =
            [shown[..start].chars().count(), column].map(|it| format!(":{line}:{}\n", it + 1));
        let origin = Origin { file: self.name.clone(), line, column: Some(column + 1) };
        Refusal::new(Reason::ScriptError, text.replacen(&counted, &real, 1)).at(origin)
    }

    /// What a failed call means for the game. `function` is where the called function begins.
    pub fn failure(&self, error: EvalAltResult, function: Position) -> Halt {
        let (mut error, mut at) = (error, function);
        loop {
            at = if error.position().is_none() { at } else { error.position() };
            match error {
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = *inner,
                _ => break,
            }
        }
        // Where a limit is met says little about what used it up.
        let at = if error.is_system_exception() { function } else { at };
        if let EvalAltResult::ErrorRuntime(value, _) = &error
            && let Some(halt) = value.read_lock::<Halt>()
        {
            return match &*halt {
                Halt::Misuse(message) => {
                    let hint = runtime::hint(message, self.offset(at), self);
                    self.fault(&format!("{message}{hint}"), at).into()
                }
                other => other.clone(),
            };
        }
        self.report(&runtime::explain(error, self.offset(at), self)).into()
    }

    /// Where a function is defined.
    pub fn find_function(&self, name: &str) -> Position {
        let found = self.code.match_indices("fn").find_map(|(offset, _)| {
            let rest = self.code[offset + 2..].strip_prefix(char::is_whitespace)?.trim_start();
            (first_token(rest) == name).then_some(self.code.len() - rest.len())
        });
        found.and_then(|offset| self.position(offset)).unwrap_or(Position::NONE)
    }

    /// The interpreter's name for a place in the author's text.
    fn position(&self, offset: usize) -> Option<Position> {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let before = self.line_starts[line - 1]..offset;
        let inserted = self.insertions.iter().filter(|it| before.contains(&it.offset));
        let inserted: usize = inserted.map(|it| it.text.len()).sum();
        let column = self.text[before].chars().count() + inserted + 1;
        Some(Position::new(line.try_into().ok()?, column.try_into().ok()?))
    }
}
