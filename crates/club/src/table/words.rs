//! Players' words for what the rules say in their own: people's names for seats and sides.

use std::time::Duration;

use henka_board::PointSet;
use henka_bot::Effort;
use henka_game::{EventView, LoggedEvent, Outcome, Value};
use henka_session::{Session, Verdict};
use henka_stones::Colour;
use henka_text::capitalised;

use super::card::{Card, Chair};

/// A searching bot may think a second for so many of its simulations.
const SIMULATIONS_A_SECOND: u32 = 600;

/// How long a search of some effort may think about a move.
pub fn thinking_time(effort: Effort) -> Duration {
    match effort {
        Effort::Simulations(count) => {
            Duration::from_secs(count.div_ceil(SIMULATIONS_A_SECOND).into())
        }
        Effort::Time(time) => time,
    }
}

/// The same in whole seconds, for a bot that is named by its effort.
pub fn thinking_seconds(bot: &str) -> Option<u32> {
    let effort = bot.strip_prefix("mcts:")?.parse().ok()?;
    Some(thinking_time(effort).as_secs_f64().ceil() as u32)
}

/// What a bot is called at a table. An outside engine has the name that the organiser gave it.
pub fn bot_title(bot: &str) -> &str {
    match thinking_seconds(bot) {
        Some(1) => "Quick bot",
        Some(_) => "Thoughtful bot",
        None if bot == "random" => "Random bot",
        None => bot,
    }
}

/// `black2` is "Black 2", and `a` is "Player A".
fn seat_label(seat: &str) -> String {
    let (word, number) = seat.split_at(seat.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    match (word.chars().count(), number) {
        (0 | 1, _) => format!("Player {}", capitalised(seat)),
        (_, "") => capitalised(word),
        _ => format!("{} {number}", capitalised(word)),
    }
}

/// `who=white line=3` is "who: white, line: 3".
fn settings_in_words(settings: &str) -> String {
    let word = |word: &str| match word.split_once('=') {
        Some((key, value)) => format!(", {}: {value}", key.replace('_', " ")),
        None => format!(" {word}"),
    };
    settings.split(' ').map(word).collect::<String>().trim_start_matches([',', ' ']).to_owned()
}

/// Who sits at a table.
#[derive(Clone, Copy, Default)]
pub struct Names<'a>(&'a [Chair]);

impl<'a> Names<'a> {
    pub fn of(card: &'a Card) -> Self {
        Self(&card.chairs)
    }

    fn occupant(chair: &Chair) -> Option<&str> {
        Some(&*chair.name).filter(|name| !name.is_empty()).or(chair.bot.as_deref().map(bot_title))
    }

    fn on_side(self, side: &str) -> Vec<&'a Chair> {
        self.0.iter().filter(|chair| chair.side.as_deref() == Some(side)).collect()
    }

    /// A side in a word or two. A colour speaks for itself, and a lone player has a name.
    fn side(self, side: &str) -> String {
        match self.on_side(side)[..] {
            _ if Colour::named(side).is_some() => side.to_owned(),
            [] => side.to_owned(),
            [chair] => Self::occupant(chair)
                .filter(|name| {
                    self.0.iter().filter(|it| Self::occupant(it) == Some(name)).count() == 1
                })
                .map_or_else(|| format!("player {}", capitalised(side)), str::to_owned),
            _ => format!("team {}", capitalised(side)),
        }
    }

    /// The same, with the members of a team.
    pub fn winner(self, side: &str) -> String {
        let mut members: Vec<_> =
            self.on_side(side).into_iter().filter_map(Self::occupant).collect();
        members.dedup();
        match self.on_side(side).len() {
            2.. if !members.is_empty() && Colour::named(side).is_none() => {
                format!("{}'s team", members.join(" & "))
            }
            _ => self.side(side),
        }
    }

    /// Whether the same events would be worded otherwise. A colour's own seat goes by the colour.
    pub fn differ_from(self, other: Self) -> bool {
        let named = self.0.iter().zip(other.0).filter(|(it, _)| Colour::named(&it.seat).is_none());
        named.into_iter().any(|(one, other)| Self::occupant(one) != Self::occupant(other))
    }

    /// Who has done something: "Black", "Black 2", or "Ada (Black)".
    fn doer(self, seat: &str, colour: Option<Colour>) -> String {
        let chair = self.0.iter().find(|it| it.seat == seat && Colour::named(seat).is_none());
        let label = seat_label(seat);
        match (chair.and_then(Self::occupant), colour) {
            (Some(name), Some(colour)) => format!("{name} ({})", capitalised(colour.name())),
            (None, Some(colour)) if !seat.starts_with(colour.name()) => {
                format!("{label} ({})", capitalised(colour.name()))
            }
            (name, _) => name.map_or(label, str::to_owned),
        }
    }

    fn side_in_braces(self, name: &str) -> Option<String> {
        name.strip_prefix("side:").map(|side| self.side(side))
    }

    fn words_for(self, event: &EventView, name: &str) -> Option<String> {
        match (name, event.seat.as_deref()) {
            ("who", Some(seat)) => Some(self.doer(seat, event.colour)),
            ("seat", Some(seat)) => Some(self.doer(seat, None)),
            ("options", _) if event.kind.changes_rules() => {
                let (_, options) = event.fields.iter().find(|(field, _)| field == name)?;
                let Value::Text(options) = options else { return None };
                Some(settings_in_words(options))
            }
            _ => self.side_in_braces(name),
        }
    }

    pub fn sentence(self, event: LoggedEvent) -> String {
        let view = event.view();
        event.sentence(&|name| self.words_for(&view, name))
    }

    /// The same without a rule's summary, which stands beside the board anyway.
    pub fn brief(self, event: LoggedEvent) -> String {
        let view = event.view();
        let words_for =
            |name: &str| (name == "summary").then(String::new).or(self.words_for(&view, name));
        event.sentence(&words_for).trim_end().to_owned()
    }

    /// In marking, what the count would be with these stones dead.
    pub fn verdict(self, session: &Session, dead: &[PointSet]) -> Option<String> {
        Some(match session.verdict(dead, &|name| self.side_in_braces(name))? {
            Verdict::Over(outcome) => self.outcome(&outcome),
            Verdict::Leg(sentence) => sentence,
        })
    }

    pub fn outcome(self, outcome: &Outcome) -> String {
        let mut outcome = outcome.clone();
        outcome.winners.iter_mut().for_each(|side| *side = self.winner(side));
        outcome.scores.iter_mut().for_each(|(side, _)| *side = self.side(side));
        outcome.to_string()
    }
}
