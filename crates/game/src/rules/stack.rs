//! The rules of a game, in order, and all that follows from them.

use std::sync::Arc;

use henka_board::Board;
use henka_text::unknown;

use super::assembly::{self, Assembly};
use super::successors::Successors;
use super::{HookSet, Layers, Loader, Plan, conflict, graph, roster};
use crate::state::RuleId;
use crate::{
    Action, Declaration, Hooks, OptionKind, Options, Origin, Refusal, Roster, Rule, Source, Value,
    Verb, VerbId,
};

/// The most rules that can be on a stack, decrees and rules built on included.
pub(super) const MAX_RULES: usize = 64;

/// Options as they were set: each key, with the text of its value.
pub(crate) type Settings = Vec<(String, String)>;

/// A rule in its place on the stack.
#[derive(Clone)]
pub(crate) struct Layer {
    pub id: RuleId,
    /// The rule that was asked for by name: this one, or one that builds on it.
    pub family: RuleId,
    /// The name or path by which it was found.
    pub name: String,
    pub rule: Arc<dyn Rule>,
    pub declaration: Arc<Declaration>,
    pub options: Options,
    /// The options that it was decreed with, if it was.
    pub decree: Option<Settings>,
    pub in_force: bool,
}

impl Layer {
    pub fn short_name(&self) -> &str {
        &self.rule.about().name
    }

    /// A line of its script.
    pub fn place(&self, line: usize) -> Origin {
        let ending = if Source::is_path(&self.name) { "" } else { ".rhai" };
        Origin { file: [&self.name, ending].concat(), line, column: None }
    }

    /// Whether it was asked for by name, and not just built on.
    pub fn is_named(&self) -> bool {
        self.id == self.family
    }

    /// Whether it keeps one memory for all boards. Other rules keep one for each.
    #[inline]
    pub fn spans_boards(&self) -> bool {
        self.declaration.boards.is_some()
    }

    pub fn is_base(&self) -> bool {
        self.declaration.claims.iter().any(|slot| slot == conflict::BASICS)
    }
}

/// A stack never changes: a decree makes a new one.
pub(crate) struct Stack {
    pub layers: Vec<Layer>,
    /// Each layer's hooks, bound to its options.
    pub hooks: Vec<Arc<dyn Hooks>>,
    pub plan: Plan,
    pub roster: Arc<Roster>,
    /// The graph that the rules describe. Each board begins with it.
    pub graph: Arc<Board>,
    /// The graph of the game's first stack, whose numbers all later ones keep.
    first_graph: Arc<Board>,
    pub verbs: Vec<Verb>,
    /// For each verb, the layers that say what it does.
    handlers: Vec<Layers>,
    /// What the rules printed while they were defined and built the board.
    pub printed: Vec<String>,
    pub(super) next_id: u32,
    pub(super) successors: Successors,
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
        let roster = Arc::new(roster::draw_up(&layers)?);
        let mut printed: Vec<_> =
            layers.iter().flat_map(|it| it.declaration.printed.clone()).collect();
        let graph = Arc::new(graph::build(&layers, roster.colours(), &mut printed)?);
        let stack = Self {
            printed,
            ..Self::link(layers, roster, graph, Verb::basic(), assembly.next_id, None)
        };

        for layer in &stack.layers {
            conflict::check_needs(layer, &stack)?;
            for (spec, value) in layer.options.iter().filter(|it| it.0.kind == OptionKind::Points) {
                let fault = |error| Refusal::bad_input(format!("in `{}`: {error}", spec.name));
                stack.graph.points_named(&value.to_string()).map_err(fault)?;
            }
        }
        Ok(stack)
    }

    pub(super) fn with(
        &self,
        loader: &mut Loader,
        name: &str,
        settings: &Settings,
    ) -> Result<Self, Refusal> {
        let mut assembly = Assembly::new(loader, settings, Some(self));
        let mut added = assembly.assemble(&[name.to_owned()])?;
        added.iter_mut().for_each(|layer| layer.decree = Some(settings.clone()));
        conflict::check_seats_stay(&added)?;
        let stack = self.rearranged([self.layers.clone(), added].concat(), assembly.next_id)?;
        conflict::check_decree(self, &stack)?;
        Ok(stack)
    }

    pub(super) fn without(&self, families: &[RuleId]) -> Result<Self, Refusal> {
        let kept = self.layers.iter().filter(|layer| !families.contains(&layer.family));
        self.rearranged(kept.cloned().collect(), self.next_id)
    }

    /// Suspends each rule that a later one clashes with, and then each whose needs are unmet.
    fn rearranged(&self, mut layers: Vec<Layer>, next_id: u32) -> Result<Self, Refusal> {
        conflict::suspend_clashing(&mut layers);
        let stack = self.followed_by(layers.clone(), next_id)?;
        let wanting =
            stack.in_force().filter(|layer| conflict::check_needs(layer, &stack).is_err());
        let wanting: Vec<RuleId> = wanting.map(|layer| layer.family).collect();
        if wanting.is_empty() {
            return Ok(stack);
        }
        layers.iter_mut().for_each(|layer| layer.in_force &= !wanting.contains(&layer.family));
        self.followed_by(layers, next_id)
    }

    fn followed_by(&self, layers: Vec<Layer>, next_id: u32) -> Result<Self, Refusal> {
        let graph = if graph::is_same(&layers, &self.layers) {
            self.graph.clone()
        } else {
            let graph = graph::build(&layers, self.roster.colours(), &mut Vec::new())?;
            let graph = graph.numbered_as(&self.first_graph);
            Arc::new(graph.ok_or_else(|| conflict::needs_new_points(&self.layers, &layers))?)
        };
        Ok(Self::link(layers, self.roster.clone(), graph, self.verbs.clone(), next_id, Some(self)))
    }

    /// Plans the layers and binds their hooks. The verbs that the game has known keep their places.
    fn link(
        layers: Vec<Layer>,
        roster: Arc<Roster>,
        graph: Arc<Board>,
        mut verbs: Vec<Verb>,
        next_id: u32,
        earlier: Option<&Self>,
    ) -> Self {
        for verb in layers.iter().filter(|it| it.in_force).flat_map(|it| &it.declaration.verbs) {
            match verbs.iter_mut().find(|known| known.is_called(&verb.name)) {
                Some(known) => *known = verb.clone(),
                None => verbs.push(verb.clone()),
            }
        }
        let alike = earlier.filter(|it| Arc::ptr_eq(&it.graph, &graph) && it.verbs == verbs);
        let link =
            |layer: &Layer| match alike.and_then(|it| Some(&it.hooks[it.index_of(layer.id)?])) {
                Some(hooks) => hooks.clone(),
                None => layer.rule.clone().link(&layer.options, &graph, &verbs),
            };
        let handlers = |verb: &Verb| Layers::of(&layers, |layer| layer.rule.handles(&verb.name));
        Self {
            hooks: layers.iter().map(link).collect(),
            plan: Plan::new(&layers, |name| common_option(&layers, name)),
            handlers: verbs.iter().map(handlers).collect(),
            first_graph: earlier.map_or(&graph, |it| &it.first_graph).clone(),
            successors: earlier.map(|it| it.successors.of_successor()).unwrap_or_default(),
            printed: Vec::new(),
            layers,
            roster,
            graph,
            verbs,
            next_id,
        }
    }

    pub fn in_force(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.in_force)
    }

    /// The rules that were asked for by name, as opposed to those that they build on.
    pub fn named(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.is_named())
    }

    #[inline]
    pub fn index_of(&self, id: RuleId) -> Option<usize> {
        self.layers.iter().position(|layer| layer.id == id)
    }

    /// Whether no rule has a say in anything once the stones are set up.
    pub fn is_plain_go(&self) -> bool {
        self.plan.has_only(HookSet::PREPARING)
            && self.handlers.iter().all(|layers| layers.is_empty())
            && self.roster.boards() == 1
    }

    /// The layers that say what a verb does.
    #[inline]
    pub fn handlers(&self, verb: VerbId) -> Layers {
        self.handlers.get(verb.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn verb(&self, id: VerbId) -> &Verb {
        &self.verbs[id.index()]
    }

    pub fn verb_named(&self, name: &str) -> Result<VerbId, String> {
        let exact = self.verbs.iter().position(|verb| verb.name == name);
        let index = exact.or_else(|| self.verbs.iter().position(|verb| verb.is_called(name)));
        let names = self.verbs.iter().map(|verb| &verb.name);
        index.map(|index| VerbId(index as u16)).ok_or_else(|| unknown("verb", name, names))
    }

    /// Reads `VERB [ARG …]`, with its points on a graph.
    pub fn parse_action(&self, text: &str, graph: &Board) -> Result<Action, Refusal> {
        let (word, rest) = henka_text::first_word(text);
        if word.is_empty() {
            return Err(Refusal::bad_input("a verb is missing, such as `play D4` or `pass`"));
        }
        let verb = self.verb_named(word).map_err(Refusal::bad_input)?;
        Ok(Action { verb, args: self.verb(verb).parse_args(rest, graph)? })
    }

    pub fn action_text(&self, action: &Action, graph: &Board) -> String {
        let name = self.verb(action.verb).name.clone();
        action.args.iter().fold(name, |text, arg| text + " " + &arg.text(graph))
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
pub(super) fn common_option(layers: &[Layer], name: &str) -> Option<String> {
    for layer in layers.iter().rev().filter(|layer| layer.in_force) {
        let Declaration { fixed, dropped, .. } = &*layer.declaration;
        if dropped.iter().any(|option| option == name) {
            return None;
        }
        if let Some((_, value)) = fixed.iter().find(|(option, _)| option == name) {
            return Some(Value::to_string(value));
        }
    }
    layers.iter().rfind(|layer| layer.in_force && layer.is_base())?.options.text(name)
}
