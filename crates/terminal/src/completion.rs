//! Completing a word from all that could be typed now.

use std::cell::LazyCell;

use henka_game::{Game, Seat, Viewer};
use henka_text::first_word;

use crate::commands::COMMANDS;
use crate::terminal::Terminal;

type Lines = Box<dyn FnOnce() -> Vec<String> + Send>;

/// The lines that make sense at a prompt. They are listed only once Tab is pressed.
pub struct Vocabulary(LazyCell<Vec<String>, Lines>);

impl Default for Vocabulary {
    fn default() -> Self {
        Self::new(Vec::new)
    }
}

impl Vocabulary {
    pub fn new(lines: impl FnOnce() -> Vec<String> + Send + 'static) -> Self {
        Self(LazyCell::new(Box::new(lines)))
    }

    /// Where the last word of `typed` starts, and what it could be.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let start = typed.trim_end_matches(|letter: char| !letter.is_whitespace()).len();
        let stub = typed[start..].to_lowercase();
        let mut found: Vec<String> = Vec::new();
        for line in self.0.iter() {
            let mut words = line.split(' ');
            let mut before = typed[..start].split_whitespace();
            let fits =
                before.all(|it| words.next().is_some_and(|word| word.eq_ignore_ascii_case(it)));
            let Some(word) = words.next().filter(|it| fits && it.to_lowercase().starts_with(&stub))
            else {
                continue;
            };
            // With nothing typed, the verbs and commands would be lost among the points.
            if typed.trim().is_empty() && !word.starts_with(char::is_lowercase) {
                continue;
            }
            if !found.iter().any(|known| known.trim_end() == word) {
                found.push(format!("{word}{}", if words.next().is_some() { " " } else { "" }));
            }
        }
        (start, found)
    }
}

impl Terminal {
    /// Completions come only from the choices of seats whose views may be shown.
    pub fn vocabulary(&self) -> Vocabulary {
        let (game, speaker, rules) = (self.game().clone(), self.holder, self.rule_names.clone());
        let seats: Vec<Seat> = self.game().roster().seats().collect();
        let may_speak = |seat: &Seat| self.may_see(Viewer::Seat(*seat));
        let seats: Vec<Seat> = seats.into_iter().filter(may_speak).collect();
        Vocabulary::new(move || {
            let mut lines = Vec::new();
            for seat in seats {
                let (spec, actions) = (game.roster().spec(seat), actions(&game, seat, &rules));
                lines.extend(actions.iter().map(|action| format!("{} {action}", spec.name)));
                lines.extend(["view", "actions"].map(|it| format!("{it} {}", spec.name)));
                if spec.official || Some(seat) == speaker {
                    let placings = actions.iter().map(|action| first_word(action).1.to_owned());
                    lines.extend(placings.filter(|point| game.board().point(point).is_ok()));
                    lines.extend(actions);
                }
            }
            lines.extend(game.board().points().map(|it| format!("why {}", game.board().name(it))));
            lines.extend(COMMANDS.iter().map(|command| command.name().to_owned()));
            lines
        })
    }
}

fn actions(game: &Game, seat: Seat, rule_names: &[String]) -> Vec<String> {
    let choices = game.choices(seat).unwrap_or_default();
    let mut actions: Vec<String> = choices.list.into_iter().map(|choice| choice.text).collect();
    for verb in choices.open {
        let rules = game.view(Viewer::Seat(seat)).rules.into_iter();
        let names = match verb.as_str() {
            "decree" => rule_names.to_vec(),
            "repeal" => rules.filter(|rule| rule.decreed).map(|rule| rule.name).collect(),
            _ => Vec::new(),
        };
        actions.extend(names.iter().map(|name| format!("{verb} {name}")));
        actions.push(format!("{verb} "));
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complete(typed: &str) -> (usize, Vec<String>) {
        let lines = ["play D4", "play D5", "play E5", "D4", "D5", "E5", "pass", "black pass"];
        Vocabulary::new(move || lines.map(str::to_owned).to_vec()).complete(typed)
    }

    #[test]
    fn a_word_is_completed_from_the_lines_that_begin_as_typed() {
        assert_eq!(complete("p"), (0, vec!["play ".to_owned(), "pass".to_owned()]));
        assert_eq!(complete("PLAY  d"), (6, vec!["D4".to_owned(), "D5".to_owned()]));
        assert_eq!(complete("black p"), (6, vec!["pass".to_owned()]));
        assert_eq!(complete("pass é").1, [""; 0]);
    }

    #[test]
    fn bare_points_are_offered_only_once_one_is_begun() {
        assert_eq!(complete("").1, ["play ", "pass", "black "]);
        assert_eq!(complete("e").1, ["E5"]);
    }
}
