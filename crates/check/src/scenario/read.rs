//! Cutting a file into scenarios, and those into steps.

use henka_text::first_word;

use crate::picture;

#[derive(Default)]
pub(super) struct Scenario {
    pub name: String,
    pub line: usize,
    pub steps: Vec<Step>,
}

/// A command, and the picture beneath it.
pub(super) struct Step {
    pub line: usize,
    pub text: String,
    pub picture: Vec<String>,
    margin: usize,
}

impl Step {
    fn is_followed_by_row(&self, line: &str) -> bool {
        let (command, rest) = first_word(&self.text);
        let takes_picture = command.eq_ignore_ascii_case("new")
            || command.eq_ignore_ascii_case("expect")
                && first_word(rest).0.eq_ignore_ascii_case("board");
        let (is_deeper, is_row) = (margin(line) > self.margin, picture::is_row(line));
        // `#` is both the neutral stone and the sign of a comment.
        let fits = match line.trim_start().starts_with('#') {
            true => is_deeper && is_row,
            false => is_row || is_deeper && !(self.picture.is_empty() && is_command(line)),
        };
        takes_picture && fits
    }
}

/// Whether a line has a word in it. A picture never begins with one, but its notes have them.
fn is_command(line: &str) -> bool {
    line.split_whitespace().any(|word| word.len() > 3 && word.chars().all(char::is_lowercase))
}

fn margin(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

pub(super) fn scenarios(text: &str) -> Vec<Scenario> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace(['“', '”'], "\"");
    let (mut all, mut current) = (Vec::new(), Scenario::default());
    for (text, line) in text.split(['\n', '\r']).zip(1..).filter(|it| !it.0.trim().is_empty()) {
        let (word, rest) = first_word(text);
        if word.trim_end_matches(':').eq_ignore_ascii_case("scenario") {
            let next = Scenario { name: rest.to_owned(), line, steps: Vec::new() };
            all.push(std::mem::replace(&mut current, next));
        } else if let Some(step) = current.steps.last_mut().filter(|it| it.is_followed_by_row(text))
        {
            step.picture.push(text.to_owned());
        } else if !word.starts_with('#') {
            let (margin, text) = (margin(text), without_comment(text).to_owned());
            current.steps.push(Step { line, text, picture: Vec::new(), margin });
        }
    }
    all.push(current);
    all.retain(|scenario| scenario.line > 0 || !scenario.steps.is_empty());
    all
}

fn without_comment(line: &str) -> &str {
    split_outside_quotes(line, " # ").0
}

/// A line up to a sign that stands outside double quotes, and what follows the sign.
pub(super) fn split_outside_quotes<'a>(line: &'a str, sign: &str) -> (&'a str, Option<&'a str>) {
    let is_outside = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    match line.match_indices(sign).map(|(at, _)| at).find(is_outside) {
        Some(at) => (line[..at].trim(), Some(line[at + sign.len()..].trim())),
        None => (line.trim(), None),
    }
}
