//! The `new` line: `new VARIANT [KEY=VALUE …]`.

use std::hash::{BuildHasher, RandomState};

use henka_game::{Refusal, Setup, parse_settings};
use henka_text::{clipped, quoted, words};

/// A variant with options written as `KEY=VALUE`. Without a `seed`, one is drawn at random.
pub fn setup(variant: &str, settings: &[String]) -> Result<Setup, Refusal> {
    if settings.iter().any(|setting| setting.contains(char::is_control)) {
        return Err(Refusal::bad_input("an option cannot hold a line break or a control code"));
    }
    let (seeds, options): (Vec<_>, Vec<_>) =
        parse_settings(settings)?.into_iter().partition(|(key, _)| key == "seed");
    let seed = match seeds.last() {
        // 53 bits, so that any reader of JSON keeps it exactly.
        None => (RandomState::new().hash_one(()) >> 11) as i64,
        Some((_, text)) => text.trim().parse().map_err(|_| {
            let text = clipped(text);
            Refusal::bad_input(format!("`seed` must be a whole number under 2^63, not `{text}`"))
        })?,
    };
    Ok(Setup { variant: variant.to_owned(), options, seed })
}

/// Reads what follows `new`.
pub fn parse_setup(text: &str) -> Result<Setup, Refusal> {
    match words(text).map_err(Refusal::bad_input)?.split_first() {
        Some((variant, settings)) => setup(variant, settings),
        None => Err(Refusal::bad_input("write it as `new VARIANT [KEY=VALUE …]`")),
    }
}

/// The line that makes this game again.
pub fn new_line(setup: &Setup) -> String {
    let options = setup.options.iter().map(|(key, value)| format!(" {key}={}", quoted(value)));
    format!("new {}{} seed={}", quoted(&setup.variant), options.collect::<String>(), setup.seed)
}
