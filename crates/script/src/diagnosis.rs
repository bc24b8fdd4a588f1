//! Errors that show the script's line, a caret and the likely meaning.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use henka_game::{Halt, Reason, Refusal};
use rhai::{EvalAltResult, ParseError, Position};

use crate::engine::{MAX_CALL_DEPTH, MAX_ITEMS, MAX_OPERATIONS, MAX_TEXT};

/// A script's text, under the name that its author knows it by.
pub(crate) struct Listing {
    pub name: String,
    pub text: std::sync::Arc<str>,
}

impl Listing {
    /// A script error at a place.
    pub fn fault(&self, message: &str, at: Position) -> Refusal {
        let (line, column) = (at.line().unwrap_or(1), at.position().unwrap_or(1));
        let before: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let within = self.text[before..].char_indices().nth(column - 1);
        let start = within.map_or(self.text.len(), |(offset, _)| before + offset);
        let rest = &self.text[start..];
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let length = word.unwrap_or(rest.len()).max(rest.chars().next().map_or(0, char::len_utf8));
        let caret = AnnotationKind::Primary.span(start..start + length);
        let snippet = Snippet::source(&*self.text).path(&self.name).annotation(caret);
        let report = [Level::ERROR.no_name().primary_title(message).element(snippet)];
        Refusal::new(Reason::ScriptError, Renderer::plain().render(&report))
    }

    pub fn unreadable(&self, error: &ParseError) -> Refusal {
        self.fault(&error.err_type().to_string(), error.position())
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
        let message = match error {
            EvalAltResult::ErrorRuntime(value, _) => match value.try_cast_result::<Halt>() {
                Ok(Halt::Misuse(message)) => message,
                Ok(halt) => return halt,
                Err(thrown) => crate::convert::plain(&thrown.to_string()),
            },
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!("this ran for over {MAX_OPERATIONS} steps; is there an endless loop?")
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                format!(
                    "functions call each other over {MAX_CALL_DEPTH} deep; does one call itself?"
                )
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                format!("this grew past the limit of {MAX_ITEMS} items or {MAX_TEXT} bytes of text")
            }
            EvalAltResult::ErrorPropertyNotFound(name, _) => {
                format!("nothing called `{name}` has been set here")
            }
            mut other => other.clear_position().to_string(),
        };
        self.fault(&message, at).into()
    }

    /// Where a function is defined.
    pub fn find_function(&self, name: &str) -> Position {
        let found = self.text.lines().enumerate().find_map(|(index, line)| {
            let rest = line.trim_start().strip_prefix("fn")?.trim_start();
            let is_it = rest.strip_prefix(name)?.trim_start().starts_with('(');
            is_it.then(|| (index + 1, line[..line.len() - rest.len()].chars().count() + 1))
        });
        let position =
            found.and_then(|(line, column)| Some((line.try_into().ok()?, column.try_into().ok()?)));
        position.map_or(Position::NONE, |(line, column)| Position::new(line, column))
    }
}
