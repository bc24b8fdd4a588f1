//! Players' words for what the rules say in their own: people's names for seats and sides.

use henka_bot::Bot;
use henka_game::Outcome;
use henka_stones::Colour;
use henka_text::capitalised;

use super::card::{Card, Chair};

/// A searching bot may think a second for so many of its simulations.
const SIMULATIONS_A_SECOND: u32 = 600;

/// How long a searching bot may think about a move.
pub fn thinking_seconds(bot: &str) -> Option<u32> {
    match bot.parse() {
        Ok(Bot::Mcts(simulations)) => Some(simulations.div_ceil(SIMULATIONS_A_SECOND)),
        _ => None,
    }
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

    pub fn outcome(self, outcome: &Outcome) -> String {
        let mut outcome = outcome.clone();
        outcome.winners.iter_mut().for_each(|side| *side = self.winner(side));
        outcome.scores.iter_mut().for_each(|(side, _)| *side = self.side(side));
        outcome.to_string()
    }
}
