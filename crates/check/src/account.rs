//! What a check without a fault does and does not show.

use std::sync::Arc;

use henka_game::{ArgKind, Dice, Game, Hook, HookCall, Library, Refusal, Setup, Source};
use henka_text::{counted, listed};

use crate::reading::{fallbacks, idle_scripts};
use crate::suite::{Secret, secrets};
use crate::{Report, small_game, start};

/// How many random games show which hooks run, and how many actions each has at most.
const GAMES: u64 = 8;
const ACTIONS: usize = 150;

/// Sentences for the author of a variant that has passed. Each begins in lower case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// What it has been put through.
    pub checked: Vec<String>,
    /// Who can learn each secret choice, when, and through what.
    pub secrets: Vec<String>,
    /// What the check cannot tell, or did not reach.
    pub unchecked: Vec<String>,
    /// What is no fault, but is unlikely to be meant.
    pub warnings: Vec<String>,
    /// The hooks that are left to the interpreter.
    pub fallbacks: Vec<String>,
}

impl Account {
    /// The account of a check that has given this report.
    pub fn new(
        library: &Arc<dyn Library>,
        setup: &Setup,
        report: &Report,
    ) -> Result<Self, Refusal> {
        let (whole, small) = (start(library, setup)?, small_game(library, setup)?);
        let secrets = secrets(library, &small);
        let exposed = secrets.iter().filter(|secret| secret.is_exposed());
        let exposed =
            exposed.map(|secret| format!("a secret shows without being announced: {secret}"));
        Ok(Self {
            checked: checked(report, &small),
            secrets: secrets.iter().map(Secret::to_string).collect(),
            unchecked: unchecked(library, &small),
            warnings: idle_scripts(&whole).chain(exposed).collect(),
            fallbacks: fallbacks(&whole),
        })
    }
}

fn checked(report: &Report, small: &Game) -> Vec<String> {
    let (games, points) = (counted(report.games as usize, "random game"), small.board().len());
    let settings = counted(report.settings, "setting");
    let mut checked = vec![
        "the text, for unknown names and wrong values".to_owned(),
        format!("{games} under {settings} of the options, most on {points} points"),
        "that no script fails in them, listed actions are legal, and they end and replay"
            .to_owned(),
    ];
    if report.secrets > 0 {
        let pairs = counted(report.secrets, "pair");
        checked.push(format!("{pairs} of games that differ in a secret, for leaks"));
    }
    checked
}

fn unchecked(library: &Arc<dyn Library>, start: &Game) -> Vec<String> {
    let mut unchecked = vec![
        "whether the rule does what you mean; only your own tests can say".to_owned(),
        "whether it is fair, and how it combines with other rules".to_owned(),
    ];
    let free = start.verbs().iter().filter(|verb| verb.args.contains(&ArgKind::Text));
    let free: Vec<String> = free.map(|verb| format!("`{}`", verb.name)).collect();
    if !free.is_empty() {
        unchecked.push(format!("the verbs that take free text: {}", listed(free, "and")));
    }
    let unreached = unreached(library, start);
    if !unreached.is_empty() {
        let unreached = listed(unreached, "and");
        unchecked
            .push(format!("perhaps {unreached}, which never ran in {GAMES} more random games"));
    }
    unchecked
}

/// The hooks and verbs that wait for something which random games do not bring about.
fn unreached(library: &Arc<dyn Library>, start: &Game) -> Vec<String> {
    let calls: Vec<HookCall> = (0..GAMES).flat_map(|seed| random_calls(start, seed)).collect();
    let scripts = start.sources().iter().filter(|source| source.format == Source::RULE);
    let mut unreached = Vec::new();
    for rule in scripts.filter_map(|source| library.compile(source).ok()) {
        let own = || calls.iter().filter(|call| call.rule == rule.about().name);
        let waits = |hook: Hook| hook.follows_move() || matches!(hook, Hook::Unseal | Hook::Stuck);
        let hooks = henka_script::hook_names()
            .filter(|(hook, _)| waits(*hook) && rule.has(*hook) && own().all(|it| it.hook != *hook))
            .map(|(_, name)| format!("`{name}`"));
        let verbs = start.verbs().iter().filter(|verb| {
            let has_run = own().any(|call| call.verb.as_ref() == Some(&verb.name));
            rule.handles(&verb.name) && !has_run && !verb.args.contains(&ArgKind::Text)
        });
        unreached
            .extend(hooks.chain(verbs.map(|verb| format!("`on_{}`", verb.name.replace('-', "_")))));
    }
    unreached
}

fn random_calls(start: &Game, seed: u64) -> Vec<HookCall> {
    let dice = &mut Dice::new(seed);
    let mut act = |game: &mut Game| {
        let (seat, action) = game.simulation().act_randomly(dice).ok()??;
        game.act_as(seat, &action).ok()
    };
    start.clone().with_trace(|game| (0..ACTIONS).try_for_each(|_| act(game))).1
}
