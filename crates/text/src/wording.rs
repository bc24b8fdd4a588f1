//! Pieces of messages: lists, plurals and the nearest valid spelling.

/// The most characters of a user's word that a message repeats.
const LONGEST_QUOTE: usize = 60;
/// The most names that a message lists when none of them is near.
const LONGEST_LIST: usize = 12;

/// Text on one line, with single spaces, and without the codes that would turn the text around it.
pub fn one_line(text: &str) -> String {
    let is_code = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    text.replace(is_code, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word = clipped(word).to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let name = candidate.as_ref().to_lowercase();
            let distance = strsim::osa_distance(&word, &name);
            let abbreviates = word.len() >= 3 && name.starts_with(&word);
            (distance <= allowed || abbreviates).then_some((distance, candidate))
        })
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Says that there is no `kind` called `word`, and what would be right.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    let names: Vec<S> = candidates.into_iter().collect();
    let complaint = format!("no {kind} `{}`", clipped(word));
    if let Some(near) = nearest(word, &names) {
        format!("{complaint}; did you mean `{}`?", near.as_ref())
    } else if (1..=LONGEST_LIST).contains(&names.len()) {
        let quoted = names.iter().map(|name| format!("`{}`", name.as_ref()));
        format!("{complaint}; use {}", listed(quoted, "or"))
    } else {
        complaint
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// `1 stone`, `2 stones`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A side as a sentence begins with it. A lone `B` would be read as Black.
pub fn side_title(side: &str) -> String {
    if side.chars().count() == 1 { format!("Side {side}") } else { capitalised(side) }
}

/// A user's word made fit to repeat: short, and free of terminal control codes.
pub fn clipped(word: &str) -> String {
    let printable = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let mut short: String = word.chars().take(LONGEST_QUOTE).map(printable).collect();
    if word.chars().nth(LONGEST_QUOTE).is_some() {
        short.push('…');
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_spelling() {
        let message = unknown("seat", "balck", ["black", "white"]);
        assert_eq!(message, "no seat `balck`; did you mean `black`?");
    }

    #[test]
    fn a_word_near_nothing_gets_the_whole_list() {
        let message = unknown("seat", "purple", ["black", "white"]);
        assert_eq!(message, "no seat `purple`; use `black` or `white`");
    }

    #[test]
    fn a_long_or_unprintable_word_is_not_repeated_whole() {
        assert_eq!(clipped(&"x".repeat(999)).chars().count(), LONGEST_QUOTE + 1);
        assert_eq!(clipped("a\x1b[2J"), "a\u{fffd}[2J");
    }
}
