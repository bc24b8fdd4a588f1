//! Who plays: the bots that a plan names, and their seats.

use std::collections::BTreeMap;

use henka_bot::Bot;
use henka_game::{Roster, Seat};

use crate::error::{Result, cannot};
use crate::manifest::sha256;
use crate::{Plan, Study};

/// In a bot's name, this stands for the number of its arm, from 1.
pub const ARM: &str = "{arm}";
/// How the names of the host's own functions begin.
const FUNCTION: &str = "function:";

/// A bot's name as a plan keeps it.
pub fn bot_name(text: &str) -> Result<String> {
    let is_found_later = text.contains(ARM) || text.starts_with(FUNCTION);
    Ok(if is_found_later { text.trim().to_owned() } else { text.parse::<Bot>()?.to_string() })
}

/// Finds bots by name.
#[derive(Default)]
pub struct Cast {
    known: BTreeMap<String, Bot>,
}

/// Who plays in one setting.
#[derive(Clone)]
pub struct Lineup {
    /// The bot of every seat that has no other.
    pub bot: Bot,
    pub seats: BTreeMap<String, Bot>,
    /// On a ladder, the bot that takes each side in turn.
    pub challenger: Option<Bot>,
    /// The places in the plan of the bot, and of the challenger or else of the bot again.
    pub places: [usize; 2],
}

impl Cast {
    pub fn add(&mut self, bot: Bot) {
        self.known.insert(bot.to_string(), bot);
    }

    fn bot(&mut self, name: &str, arm: usize) -> Result<Bot> {
        let name = name.replace(ARM, &(arm + 1).to_string());
        if !self.known.contains_key(&name) {
            self.known.insert(name.clone(), name.parse()?);
        }
        Ok(self.known[&name].clone())
    }

    /// The lineups of one arm.
    pub fn lineups(&mut self, plan: &Plan, arm: usize) -> Result<Vec<Lineup>> {
        let bots = plan.bots.iter().map(|name| self.bot(name, arm)).collect::<Result<Vec<_>>>()?;
        let seats = plan.seats.iter().map(|(seat, name)| Ok((seat.clone(), self.bot(name, arm)?)));
        let seats = seats.collect::<Result<BTreeMap<_, _>>>()?;
        let gaps = match plan.study {
            Study::Ladder if plan.round_robin => 1..bots.len(),
            Study::Ladder => 1..2,
            _ => 0..1,
        };
        let pairs = gaps.flat_map(|gap| (gap..bots.len()).map(move |high| [high - gap, high]));
        let lineup = |places @ [low, high]: [usize; 2]| Lineup {
            bot: bots[low].clone(),
            seats: seats.clone(),
            challenger: (high > low).then(|| bots[high].clone()),
            places,
        };
        Ok(pairs.map(lineup).collect())
    }

    /// The hash of each learned bot's file.
    pub fn models(&self) -> Result<BTreeMap<String, String>> {
        let paths = self.known.values().filter_map(|bot| match bot {
            Bot::Learned(learned, _) => Some(learned.path()),
            _ => None,
        });
        paths
            .map(|path| {
                let bytes = std::fs::read(path).map_err(cannot("read", path))?;
                Ok((path.display().to_string(), sha256(bytes)))
            })
            .collect()
    }
}

impl Lineup {
    /// The bot of a seat that is playing for some side, in a game where the challenger has some side.
    pub fn bot_of(
        &self,
        roster: &Roster,
        seat: Seat,
        side: Option<usize>,
        challenged: usize,
    ) -> &Bot {
        let own = |name: &str| self.seats.get(&name.to_lowercase());
        let challenger = self.challenger.as_ref().filter(|_| side == Some(challenged));
        let named = own(roster.name(seat)).or_else(|| own(&roster.sides()[side?]));
        challenger.or(named).unwrap_or(&self.bot)
    }

    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        [&self.bot].into_iter().chain(&self.challenger).chain(self.seats.values())
    }

    /// How many simulations its bot makes for a choice. Any that does not search counts for one.
    pub fn simulations(&self) -> u64 {
        self.bot.effort().map_or(1, |effort| effort.simulations().into())
    }

    /// Its bots in a few words, but for those of single seats.
    pub fn name(&self) -> String {
        match &self.challenger {
            Some(challenger) => format!("{challenger} v {}", self.bot),
            None => self.bot.to_string(),
        }
    }
}
