//! The names of people, teams and events.

use henka_text::{clipped, one_line};

use crate::error::{Result, bad_input};

/// The most letters in a name.
const LONGEST: usize = 40;

/// A name as somebody gave it, made fit to show.
pub fn tidy_name(name: &str) -> Result<String> {
    let name = one_line(name);
    if name.chars().count() > LONGEST {
        let name = clipped(&name);
        return Err(bad_input(format!("a name can have {LONGEST} letters; `{name}` has more")));
    }
    Ok(name)
}
