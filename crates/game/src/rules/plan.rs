//! The stages of the pipeline that a stack needs. Plain go is the plan with none.

use henka_score::Method;
use henka_stones::Colour;

use super::Layer;
use crate::Hook;
use crate::state::Ending;

/// Some places in the stack, a bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Layers(u64);

impl Layers {
    /// Those of a stack's layers that are in force and pass a test.
    pub fn of(layers: &[Layer], test: impl Fn(&Layer) -> bool) -> Self {
        Self(
            layers
                .iter()
                .rfold(0, |bits, layer| bits << 1 | u64::from(layer.in_force && test(layer))),
        )
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, layer: usize) -> bool {
        self.0 >> layer & 1 == 1
    }

    /// The highest, which owns what only one rule can.
    #[inline(always)]
    pub fn top(self) -> Option<usize> {
        self.0.checked_ilog2().map(|layer| layer as usize)
    }
}

/// In stack order.
impl Iterator for Layers {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// Some hooks, a bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct HookSet(u32);

impl HookSet {
    /// Those that have a say in where a stone lands and in what it captures.
    pub const LANDING: Self = Self::of(&[Hook::Place, Hook::Effects, Hook::Captures]);
    /// Those that run for every stone that has landed.
    pub const AFTER_STONE: Self =
        Self::of(&[Hook::Aftermath, Hook::Veto, Hook::AfterMove, Hook::NextColour]);
    /// Those that run once the turn has been handed on.
    pub const BETWEEN_MOVES: Self = Self::of(&[Hook::BeforeTurn, Hook::Ready]);
    /// Those that decide what a seat may say.
    pub const OFFERING: Self = Self::of(&[Hook::Permit, Hook::Offer]);
    /// Those that have done their work before the first action.
    pub const PREPARING: Self = Self::of(&[Hook::Board, Hook::Links, Hook::Setup, Hook::Start]);

    /// Those that say what may be done or what is shown, and have no part in a move.
    pub const BESIDE_MOVES: Self = Self::of(&[Hook::Permit, Hook::Offer, Hook::Panels]);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn of(mut hooks: &[Hook]) -> Self {
        let mut bits = 0;
        while let [hook, rest @ ..] = hooks {
            (bits, hooks) = (bits | 1 << *hook as u32, rest);
        }
        Self(bits)
    }

    pub fn contains(self, hook: Hook) -> bool {
        self.0 >> hook as u32 & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ko {
    None,
    Simple,
    Positional,
    Situational,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Plan {
    /// For each hook, the layers in force that have it.
    layers: [Layers; Hook::ALL.len()],
    hooks: HookSet,
    /// Whether `play` puts the stone where it is aimed, and go's own rule finds the captures.
    pub plays_as_go: bool,
    /// Whether a rule runs between one move and the next.
    pub runs_between_moves: bool,
    // The core's own mechanics, as set by the options of the same names.
    pub ko: Ko,
    pub suicide: bool,
    pub scoring: Method,
    pub ending: Ending,
    pub komi: f64,
    pub first: Colour,
}

impl Plan {
    /// The plan for some layers, under the common options that `option` gives.
    pub fn new(layers: &[Layer], option: impl Fn(&str) -> Option<String>) -> Self {
        let having = Hook::ALL.map(|hook| Layers::of(layers, |layer| layer.rule.has(hook)));
        let has = |hook: &Hook| !having[*hook as usize].is_empty();
        let hooks = HookSet::of(&Hook::ALL.into_iter().filter(has).collect::<Vec<_>>());
        let has_any = |wanted: HookSet| hooks.0 & wanted.0 != 0;
        let handles_play = !Layers::of(layers, |layer| layer.rule.handles("play")).is_empty();
        // Unless a rule withdraws the pass or asks a question, no seat is ever stuck.
        let seeks_stuck_seats = has(&Hook::Stuck) && has(&Hook::Offer);

        let word = |name| option(name).unwrap_or_default();
        let scoring = match word("scoring").as_str() {
            "territory" if word("false_eyes") == "fill" => Method::Territory,
            // So too under the base rule in an old record, which has no such option.
            "territory" => Method::LenientTerritory,
            "aga" => Method::Aga,
            "stone" => Method::Stone,
            _ => Method::Area,
        };
        Self {
            layers: having,
            hooks,
            plays_as_go: !handles_play && !has_any(HookSet::LANDING),
            runs_between_moves: has_any(HookSet::BETWEEN_MOVES) || seeks_stuck_seats,
            ko: match word("ko").as_str() {
                "simple" => Ko::Simple,
                "positional" => Ko::Positional,
                "situational" => Ko::Situational,
                _ => Ko::None,
            },
            suicide: word("suicide") == "true",
            scoring,
            ending: if word("ending") == "as-is" { Ending::AsIs } else { Ending::Agree },
            komi: word("komi").parse().unwrap_or(0.0),
            first: Colour::named(&word("first")).unwrap_or(Colour::Black),
        }
    }

    #[inline(always)]
    pub fn having(&self, hook: Hook) -> Layers {
        self.layers[hook as usize]
    }

    #[inline(always)]
    pub fn has(&self, hook: Hook) -> bool {
        !self.having(hook).is_empty()
    }

    #[inline(always)]
    pub fn has_any(&self, hooks: HookSet) -> bool {
        self.hooks.0 & hooks.0 != 0
    }

    /// Whether it has no hook but these.
    pub fn has_only(&self, hooks: HookSet) -> bool {
        self.hooks.0 & !hooks.0 == 0
    }

    /// The layer that owns a hook of which only one can run.
    #[inline(always)]
    pub fn owner(&self, hook: Hook) -> Option<usize> {
        self.having(hook).top()
    }

    /// Leaves some layers out of one stage.
    pub fn skip(&mut self, hook: Hook, layers: Layers) {
        self.layers[hook as usize].0 &= !layers.0;
    }
}
