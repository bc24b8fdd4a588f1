//! The rules of a game, in order, and all that follows from them.

mod assembly;
mod conflict;
mod resolution;
mod roster;

use std::sync::Arc;

use henka_board::{Board, Builder};
use henka_score::Method;
use henka_stones::{ByColour, Colour};
use henka_text::unknown;
use smallvec::SmallVec;

use crate::library::Loader;
use crate::options::parse_size;
use crate::state::Ending;
use crate::verb::VerbId;
use crate::{
    Action, Declaration, Hook, Known, OptionKind, Options, Refusal, Roster, Rule, Value, Verb,
};
use assembly::Assembly;

/// The most rules that can be on a stack, decrees and rules built on included.
const MAX_RULES: usize = 64;

/// A rule's number in one game, which it keeps while others come and go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RuleId(u32);

/// One board's counts at the moment of a decree, from which the decreed rule counts.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Since {
    pub moves: u32,
    pub turns: u32,
    pub prisoners: ByColour<u32>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Decree {
    pub settings: Vec<(String, String)>,
    pub expires: Option<u32>,
    pub since: Vec<Since>,
}

/// A rule in its place on the stack.
#[derive(Clone)]
pub(crate) struct Layer {
    pub id: RuleId,
    /// The rule that was asked for by name: this one, or one that builds on it.
    pub family: RuleId,
    /// The name or path by which it was found.
    pub name: String,
    pub rule: Arc<dyn Rule>,
    pub declaration: Declaration,
    pub options: Options,
    pub decree: Option<Decree>,
    pub in_force: bool,
}

impl Layer {
    pub fn short_name(&self) -> &str {
        &self.rule.about().name
    }

    /// A line of its script, as `FILE:LINE`.
    pub fn place(&self, line: usize) -> String {
        let ending = if crate::Source::is_path(&self.name) { "" } else { ".rhai" };
        format!("{}{ending}:{line}", self.name)
    }

    /// Whether it keeps one memory for all boards. Other rules keep one for each.
    pub fn spans_boards(&self) -> bool {
        self.declaration.boards.is_some()
    }

    pub fn is_base(&self) -> bool {
        self.declaration.claims.iter().any(|slot| slot == conflict::BASICS)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ko {
    None,
    Simple,
    Positional,
    Situational,
}

/// The core's own mechanics, as set by the options of the same names.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mechanics {
    pub ko: Ko,
    pub suicide: bool,
    pub scoring: Method,
    pub ending: Ending,
    pub komi: f64,
    pub first: Colour,
}

impl Mechanics {
    fn new(option: impl Fn(&str) -> Option<String>) -> Self {
        let word = |name| option(name).unwrap_or_default();
        let scoring = Method::NAMED.into_iter().find(|(name, _)| *name == word("scoring"));
        Self {
            ko: match word("ko").as_str() {
                "simple" => Ko::Simple,
                "positional" => Ko::Positional,
                "situational" => Ko::Situational,
                _ => Ko::None,
            },
            suicide: word("suicide") == "true",
            scoring: scoring.map_or(Method::Area, |(_, method)| method),
            ending: if word("ending") == "as-is" { Ending::AsIs } else { Ending::Agree },
            komi: word("komi").parse().unwrap_or(0.0),
            first: Colour::named(&word("first")).unwrap_or(Colour::Black),
        }
    }
}

type Indices = SmallVec<[u8; 8]>;

/// A stack never changes: a decree makes a new one.
pub(crate) struct Stack {
    pub layers: Vec<Layer>,
    pub roster: Arc<Roster>,
    pub board: Arc<Board>,
    pub mechanics: Mechanics,
    pub verbs: Vec<Verb>,
    pub linked: Vec<Arc<dyn crate::Hooks>>,
    /// For each verb, the layer that says what it does.
    handlers: Vec<Option<usize>>,
    /// For each hook, the layers in force that have it.
    hooks: [Indices; Hook::ALL.len()],
    /// Whether `play` places and captures as in plain go, so that suicide can be foreseen.
    pub plain_captures: bool,
    /// Whether, besides, a stone that captures nothing is judged as in plain go.
    pub plain_moves: bool,
    /// Whether, besides, nothing runs between moves.
    pub plain_turns: bool,
    pub next_expiry: Option<u32>,
    /// What the rules printed while they were defined and built the board.
    pub printed: Vec<String>,
    next_id: u32,
}

impl Stack {
    /// The stack of `a+b+c` with these options.
    pub fn new(
        loader: &mut Loader,
        variant: &str,
        settings: &[(String, String)],
    ) -> Result<Self, Refusal> {
        if variant.matches('+').count() >= MAX_RULES {
            return Err(assembly::too_many_rules());
        }
        let names = loader.split(variant)?;
        let mut assembly = Assembly::new(loader, settings, None);
        let layers = assembly.assemble(&names)?;
        let next_id = assembly.next_id;
        let roster = Arc::new(roster::draw_up(&layers)?);
        let stack = Self::derive(layers, roster, Verb::basic(), next_id)?;
        for layer in &stack.layers {
            conflict::check_needs(layer, &stack)?;
            for (spec, value) in layer.options.iter().filter(|it| it.0.kind == OptionKind::Points) {
                let fault = |error| Refusal::bad_input(format!("in `{}`: {error}", spec.name));
                stack.board.points_named(&value.to_string()).map_err(fault)?;
            }
        }
        Ok(stack)
    }

    /// The stack with one more rule on top.
    pub fn with(&self, loader: &mut Loader, name: &str, decree: Decree) -> Result<Self, Refusal> {
        let mut assembly = Assembly::new(loader, &decree.settings, Some(self));
        let mut added = assembly.assemble(&[name.to_owned()])?;
        let next_id = assembly.next_id;
        added.iter_mut().for_each(|layer| layer.decree = Some(decree.clone()));
        let stack = self.rearranged([self.layers.clone(), added].concat(), next_id)?;
        conflict::check_decree(self, &stack)?;
        Ok(stack)
    }

    /// The stack without these rules and those that they brought along.
    pub fn without(&self, families: &[RuleId]) -> Result<Self, Refusal> {
        let kept = self.layers.iter().filter(|layer| !families.contains(&layer.family));
        let stack = self.rearranged(kept.cloned().collect(), self.next_id)?;
        if !stack.board.has_same_points(&self.board) {
            return Err(Refusal::conflict("the board's points cannot change in mid-game"));
        }
        Ok(stack)
    }

    /// Suspends each rule that a later one clashes with, and then each whose needs are unmet.
    fn rearranged(&self, mut layers: Vec<Layer>, next_id: u32) -> Result<Self, Refusal> {
        conflict::suspend_clashing(&mut layers);
        let derive =
            |layers| Self::derive(layers, self.roster.clone(), self.verbs.clone(), next_id);
        let stack = derive(layers.clone())?;
        let wanting =
            stack.in_force().filter(|layer| conflict::check_needs(layer, &stack).is_err());
        let wanting: Vec<RuleId> = wanting.map(|layer| layer.family).collect();
        if wanting.is_empty() {
            return Ok(stack);
        }
        layers.iter_mut().for_each(|layer| layer.in_force &= !wanting.contains(&layer.family));
        derive(layers)
    }

    fn derive(
        layers: Vec<Layer>,
        roster: Arc<Roster>,
        mut verbs: Vec<Verb>,
        next_id: u32,
    ) -> Result<Self, Refusal> {
        let in_force = || layers.iter().enumerate().filter(|(_, layer)| layer.in_force);
        for verb in in_force().flat_map(|(_, layer)| &layer.declaration.verbs) {
            match verbs.iter_mut().find(|known| known.name == verb.name) {
                Some(known) => *known = verb.clone(),
                None => verbs.push(verb.clone()),
            }
        }
        let handler = |verb: &Verb| in_force().rfind(|(_, layer)| layer.rule.handles(&verb.name));
        let handlers: Vec<_> = verbs.iter().map(|verb| Some(handler(verb)?.0)).collect();
        let hooks = Hook::ALL.map(|hook| -> Indices {
            in_force().filter(|(_, layer)| layer.rule.has(hook)).map(|it| it.0 as u8).collect()
        });
        let none_of = |all: &[Hook]| all.iter().all(|hook| hooks[*hook as usize].is_empty());
        let plain_captures = handlers[VerbId::PLAY.index()].is_none()
            && none_of(&[Hook::Place, Hook::Effects, Hook::Captures]);
        let plain_moves = plain_captures
            && none_of(&[Hook::Aftermath, Hook::Veto, Hook::AfterMove, Hook::NextColour]);
        let next_expiry = layers.iter().filter_map(|layer| layer.decree.as_ref()?.expires).min();
        let plain_turns = plain_moves
            && none_of(&[Hook::BeforeTurn, Hook::Ready, Hook::Permit, Hook::Offer, Hook::Stuck])
            && roster.boards == 1
            && next_expiry.is_none();

        let common = |name: &str| common_option(&layers, name);
        let mut builder = match common("size").and_then(|size| parse_size(&size)) {
            Some((width, height)) => Builder::grid(width, height)?,
            None => Builder::new(),
        };
        let mut printed: Vec<_> =
            layers.iter().flat_map(|it| it.declaration.printed.clone()).collect();
        for layer in hooks[Hook::Board as usize].iter().map(|index| &layers[usize::from(*index)]) {
            let known = Known { options: layer.options.clone(), colours: roster.colours };
            printed.extend(layer.rule.build_board(&known, &mut builder)?);
        }
        let board = Arc::new(builder.finish()?);
        Ok(Self {
            linked: layers
                .iter()
                .map(|it| it.rule.clone().link(&it.options, &board, &verbs))
                .collect(),
            board,
            mechanics: Mechanics::new(common),
            layers,
            roster,
            verbs,
            handlers,
            hooks,
            plain_captures,
            plain_moves,
            plain_turns,
            next_expiry,
            printed,
            next_id,
        })
    }

    pub fn in_force(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.in_force)
    }

    pub fn index_of(&self, id: RuleId) -> Option<usize> {
        self.layers.iter().position(|layer| layer.id == id)
    }

    /// The layers in force that have a hook, in order.
    #[inline]
    pub fn having(&self, hook: Hook) -> &[u8] {
        &self.hooks[hook as usize]
    }

    /// Whether no rule has a say in anything once the stones are set up.
    pub fn is_plain_go(&self) -> bool {
        let is_early = |hook| matches!(hook, Hook::Board | Hook::Setup | Hook::Start);
        self.plain_turns
            && self.handlers.iter().all(Option::is_none)
            && Hook::ALL.into_iter().all(|hook| is_early(hook) || self.having(hook).is_empty())
    }

    /// The layer that owns a hook of which only one can run.
    #[inline]
    pub fn owner(&self, hook: Hook) -> Option<usize> {
        self.having(hook).last().map(|index| usize::from(*index))
    }

    pub fn handler(&self, verb: VerbId) -> Option<usize> {
        self.handlers[verb.index()]
    }

    pub fn verb(&self, id: VerbId) -> &Verb {
        &self.verbs[id.index()]
    }

    pub fn verb_named(&self, name: &str) -> Result<VerbId, String> {
        let index = self.verbs.iter().position(|verb| verb.name.eq_ignore_ascii_case(name));
        let names = self.verbs.iter().map(|verb| &verb.name);
        index.map(|index| VerbId(index as u16)).ok_or_else(|| unknown("verb", name, names))
    }

    pub fn parse_action(&self, text: &str) -> Result<Action, Refusal> {
        let (word, rest) = henka_text::first_word(text);
        if word.is_empty() {
            return Err(Refusal::bad_input("a verb is missing, such as `play D4` or `pass`"));
        }
        let verb = self.verb_named(word).map_err(Refusal::bad_input)?;
        Ok(Action { verb, args: self.verb(verb).parse_args(rest, &self.board)? })
    }

    pub fn action_text(&self, action: &Action) -> String {
        let name = self.verb(action.verb).name.clone();
        action.args.iter().fold(name, |text, arg| text + " " + &arg.text(&self.board))
    }

    /// Every option of the game as it was made, with its value.
    pub fn options(&self) -> Options {
        let mut all = Options::default();
        for layer in self.layers.iter().filter(|layer| layer.decree.is_none()) {
            let own = |name: &str| layer.declaration.options.iter().any(|spec| spec.name == name);
            let settings = layer.options.0.iter().filter(|setting| own(&setting.spec.name));
            settings.for_each(|setting| all.put(setting.clone()));
        }
        all
    }
}

/// An option of the base rule, unless a decree in force fixes or drops it.
fn common_option(layers: &[Layer], name: &str) -> Option<String> {
    for layer in layers.iter().rev().filter(|layer| layer.in_force) {
        let Declaration { fixed, dropped, .. } = &layer.declaration;
        if dropped.iter().any(|option| option == name) {
            return None;
        }
        if let Some((_, value)) = fixed.iter().find(|(option, _)| option == name) {
            return Some(Value::to_string(value));
        }
    }
    layers.iter().rfind(|layer| layer.in_force && layer.is_base())?.options.text(name)
}
