//! Text that people give, made fit to show.

use crate::error::{Fault, Result};
use crate::limits;

/// Text on one line, without the codes that would turn the text around it.
pub fn one_line(text: &str, what: &str, limit: usize) -> Result<String> {
    let is_code = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let text = text.replace(is_code, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > limit {
        let text = henka_text::clipped(&text);
        return Err(Fault::bad_input(format!(
            "{what} can have {limit} letters; `{text}` has more"
        )));
    }
    Ok(text)
}

/// The name of a person, a team or an event.
pub fn tidy(name: &str) -> Result<String> {
    one_line(name, "a name", limits::NAME)
}
