//! What a table has made of one of the room's calls. It is stored on the game's card.

use henka_game::RuleView;
use henka_room::Call;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heard {
    pub number: u32,
    pub effect: Effect,
    /// Why the table could not take it, and how its script last broke down there.
    pub refusal: Option<String>,
    pub failure: Option<String>,
    pub(super) rule: Option<String>,
    /// The word by which the game knows the decree. Without one it goes by its rule's name.
    pub(super) tag: Option<String>,
    /// The moves made by then.
    pub(super) moves: u32,
    /// The length of the journal when the table took it up, and when it saw that it was over.
    pub(super) at: usize,
    pub(super) closed_at: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    #[default]
    InForce,
    /// A later decree overrules it.
    Suspended,
    /// It has been used up, or its moves have been made.
    Over,
    /// It did its work as it was decreed.
    Instant,
    /// It was over as it was decreed, and left the game as it was.
    Nothing,
}

impl Heard {
    /// Whether the table has yet to see the end of it.
    pub fn is_open(&self) -> bool {
        self.closed_at.is_none()
    }

    /// Whether there is anything of it left to end.
    pub fn holds(&self) -> bool {
        let is_there = matches!(self.effect, Effect::InForce | Effect::Suspended);
        self.is_open() && self.refusal.is_none() && is_there
    }

    pub(super) fn was_instant(&self) -> bool {
        matches!(self.effect, Effect::Instant | Effect::Nothing)
    }

    pub(super) fn moves_left(&self, call: &Call, moves: u32) -> Option<u32> {
        call.words.moves.map(|term| (self.moves + term).saturating_sub(moves))
    }

    /// How its decree stands among a game's rules.
    pub(super) fn effect_among(&self, rules: &[RuleView]) -> Effect {
        let is_this = |rule: &&RuleView| match &self.tag {
            Some(_) => rule.call == self.tag,
            None => rule.decreed && self.rule.as_ref() == Some(&rule.name),
        };
        match rules.iter().rfind(is_this) {
            Some(rule) if rule.suspended => Effect::Suspended,
            Some(_) => Effect::InForce,
            None => Effect::Over,
        }
    }

    /// What a table's caller does to end it.
    pub(super) fn repeal(&self) -> Option<String> {
        let name = self.tag.as_ref().map(|tag| format!("call={tag}")).or(self.rule.clone())?;
        Some(format!("repeal {name}"))
    }
}

/// Forgets what went with the entries of the journal from `kept` on, so that it is done again.
pub fn forget_since(heard: &mut Vec<Heard>, kept: usize) {
    heard.retain(|it| it.at <= kept);
    heard.iter_mut().for_each(|it| it.closed_at = it.closed_at.filter(|at| *at <= kept));
}
