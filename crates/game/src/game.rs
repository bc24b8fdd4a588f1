//! A whole game: its pipeline, what each viewer was told, and the journal that replays it.

pub(crate) mod review;
mod viewing;

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError};

use henka_board::Board;
use henka_text::first_word;

use crate::pipeline::coverage::Seen;
use crate::pipeline::{HookCall, Listener, Pipeline, actions, coverage, referee, telling};
use crate::rules::{HookSet, Loader, Stack};
use crate::visibility::{Told, Visibility};
use crate::{
    About, Action, Audience, Hook, InformationState, Library, Options, Outcome, Reason, Refusal,
    Roster, Seat, Simulation, Source, Verb,
};

/// The most actions that a game can hold, refused tries in hidden games included. A seat can
/// still resign.
pub const MAX_ACTIONS: usize = 100_000;
/// Undo replays from the nearest checkpoint. One is kept for the start, and a few for the end.
const CHECKPOINT_EVERY: usize = 64;
const CHECKPOINTS_KEPT: usize = 6;

/// All that makes a game, apart from its actions and the text of its scripts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    /// Catalogue names or paths, joined by `+`.
    pub variant: String,
    /// Each option that was set, as its key and the text of its value.
    pub options: Vec<(String, String)>,
    /// The number that decides every draw by lot.
    pub seed: i64,
}

impl Setup {
    /// The options that its game would begin with. A game's own lack those of a rule that has retired.
    pub fn resolve(&self, library: Arc<dyn Library>) -> Result<Options, Refusal> {
        let mut loader = Loader::new(library, None);
        Ok(Stack::new(&mut loader, &self.variant, &self.options)?.options())
    }
}

/// An action that was accepted, or a refused try of which somebody was told.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The action: `black play D4`.
    pub line: String,
    /// Whether it was accepted.
    pub accepted: bool,
    /// The scripts and files that it brought in.
    pub sources: Vec<Source>,
    /// The seat and its action, unless the referee spoke.
    pub(crate) action: Option<Arc<(Seat, Action)>>,
}

impl Entry {
    /// Who spoke, unless it was the referee.
    pub fn seat(&self) -> Option<Seat> {
        self.action.as_ref().map(|it| it.0)
    }
}

/// A game of some variant. Every action is a transaction: refused, it has changed nothing but
/// what a sight rule told of the try.
#[derive(Clone)]
pub struct Game {
    setup: Setup,
    sources: Vec<Source>,
    pub(crate) pipeline: Pipeline,
    pub(crate) log: Vec<Told>,
    journal: Vec<Entry>,
    /// The game as it was when the journal had so many entries.
    checkpoints: Vec<(usize, Pipeline)>,
}

impl Game {
    /// Starts a game with rules from a library.
    pub fn new(library: Arc<dyn Library>, setup: Setup) -> Result<Self, Refusal> {
        Self::start(Loader::new(library, None), setup)
    }

    /// Starts a game again from the sources that it used before, and reads no others.
    pub fn restart(
        library: Arc<dyn Library>,
        setup: Setup,
        sources: &[Source],
    ) -> Result<Self, Refusal> {
        Self::start(Loader::new(library, Some(sources.to_vec())), setup)
    }

    fn start(mut loader: Loader, setup: Setup) -> Result<Self, Refusal> {
        let stack = Stack::new(&mut loader, &setup.variant, &setup.options)?;
        let mut pipeline = Pipeline::new(stack, loader, setup.seed as u64)?;
        let (sources, log) = (std::mem::take(&mut pipeline.loader.used), pipeline.take_told());
        (pipeline.loader.given, pipeline.loader.has_begun) = (None, true);
        let mut game =
            Self { setup, sources, pipeline, log, journal: Vec::new(), checkpoints: Vec::new() };
        game.checkpoint();
        Ok(game)
    }

    /// The game as it would have begun with another seed.
    pub fn reseeded(&self, seed: i64) -> Result<Self, Refusal> {
        let setup = Setup { seed, ..self.setup.clone() };
        Self::restart(self.pipeline.loader.library.clone(), setup, &self.sources)
    }

    /// A game of the same rules that begins where a pipeline stands.
    pub(crate) fn beginning_at(&self, mut pipeline: Pipeline) -> Self {
        pipeline.listener.referee().into_iter().for_each(Visibility::forget_log);
        pipeline.loader.used.clear();
        Self {
            setup: Setup { seed: 0, ..self.setup.clone() },
            sources: self.sources.clone(),
            checkpoints: vec![(0, pipeline.clone())],
            pipeline,
            log: Vec::new(),
            journal: Vec::new(),
        }
    }

    /// Carries out a line of the form `SEAT VERB [ARG …]`. The refusal holds nothing that the seat
    /// may not know.
    pub fn act(&mut self, line: &str) -> Result<(), Refusal> {
        let (who, text) = first_word(line);
        if who.eq_ignore_ascii_case("referee") {
            return self.overrule(text);
        }
        let seat = self.roster().seat(who)?;
        self.act_as(seat, &self.pipeline.parse(seat, text)?)
    }

    /// The same for an action that is one of the seat's [choices](Self::choices).
    pub fn act_as(&mut self, seat: Seat, action: &Action) -> Result<(), Refusal> {
        if !action.is_resignation() {
            self.check_room()?;
        }
        let line = self.line(seat, action);
        let (verdict, is_entered) = match actions::act(&mut self.pipeline, seat, action) {
            Ok(()) => (Ok(()), true),
            Err(halt) => {
                let (refusal, is_told) = telling::refuse(&mut self.pipeline, seat, action, halt);
                (Err(refusal), is_told)
            }
        };
        let sources = std::mem::take(&mut self.pipeline.loader.used);
        if is_entered {
            let action = Some(Arc::new((seat, action.clone())));
            self.enter(Entry { line, accepted: verdict.is_ok(), sources, action });
        }
        verdict
    }

    /// An action as a line of a record: `black play D4`.
    pub fn line(&self, seat: Seat, action: &Action) -> String {
        format!("{} {}", self.roster().name(seat), self.pipeline.text(seat, action))
    }

    fn overrule(&mut self, text: &str) -> Result<(), Refusal> {
        self.check_room()?;
        let verdict = referee::overrule(&mut self.pipeline, text);
        let sources = std::mem::take(&mut self.pipeline.loader.used);
        let line = format!("referee {}", text.split_whitespace().collect::<Vec<_>>().join(" "));
        verdict.map(|()| self.enter(Entry { line, accepted: true, sources, action: None }))
    }

    /// Carries out a line again, with only the sources that it used before.
    pub fn replay(&mut self, line: &str, sources: &[Source]) -> Result<(), Refusal> {
        self.pipeline.loader.given = Some(sources.to_vec());
        let outcome = self.act(line);
        self.pipeline.loader.given = None;
        outcome
    }

    fn check_room(&self) -> Result<(), Refusal> {
        if self.journal.len() < MAX_ACTIONS || self.outcome().is_some() {
            return Ok(());
        }
        let message =
            format!("a game can hold at most {MAX_ACTIONS} actions; only `resign` is left");
        Err(Refusal::forbidden(message))
    }

    fn enter(&mut self, entry: Entry) {
        self.journal.push(entry);
        self.log.append(&mut self.pipeline.take_told());
        if self.journal.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoint();
        }
    }

    fn checkpoint(&mut self) {
        if self.checkpoints.len() == CHECKPOINTS_KEPT {
            self.checkpoints.remove(1);
        }
        let mut copy = self.pipeline.clone();
        copy.loader.given = None;
        copy.take_printed();
        self.checkpoints.push((self.journal.len(), copy));
    }

    /// Takes back the last accepted action, with all that followed from it, and returns its line.
    pub fn undo(&mut self) -> Result<String, Refusal> {
        let last = self.journal.iter().rposition(|entry| entry.accepted);
        let last =
            last.ok_or_else(|| Refusal::new(Reason::Forbidden, "there is nothing to undo"))?;
        let line = self.journal[last].line.clone();
        self.rewind(last);
        Ok(line)
    }

    /// Goes back to when the journal had this many entries.
    pub fn rewind(&mut self, entries: usize) {
        self.checkpoints.retain(|(at, _)| *at <= entries);
        let Some((at, pipeline)) = self.checkpoints.last().cloned() else { return };
        self.journal.truncate(entries);
        self.log.truncate(logged(&pipeline));
        self.pipeline = pipeline;
        for entry in self.journal.split_off(at) {
            let accepted = self.replay(&entry.line, &entry.sources).is_ok();
            debug_assert_eq!(accepted, entry.accepted, "a replay differs at `{}`", entry.line);
        }
        self.pipeline.take_printed();
    }

    /// The pipeline as it was before the first action.
    pub(crate) fn first_pipeline(&self) -> &Pipeline {
        &self.checkpoints[0].1
    }

    /// The game as it was before the first action.
    pub(crate) fn beginning(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            sources: self.sources.clone(),
            pipeline: self.first_pipeline().clone(),
            log: self.log[..logged(self.first_pipeline())].to_vec(),
            journal: Vec::new(),
            checkpoints: self.checkpoints[..1].to_vec(),
        }
    }

    /// The seats that the game is waiting for.
    pub fn to_act(&self) -> Audience {
        self.pipeline.state.awaited()
    }

    /// The game as a bot in one seat may use it.
    pub fn information_state(&self, seat: Seat) -> InformationState<'_> {
        InformationState { game: self, seat }
    }

    /// The true game, to play on at speed. It is for the referee: a seat's bot must not get it.
    pub fn simulation(&self) -> Simulation {
        Simulation::new(self.pipeline.heard_by(Listener::Nobody))
    }

    /// Does something with the game, and names the rules that came into play meanwhile: each that
    /// changed the stones, the turn, the score or what is told, or barred a point, verb or move.
    /// Setting up, offering a verb and keeping notes do not count.
    pub fn with_coverage<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, BTreeSet<String>) {
        let (result, seen) = self.watched(Seen::default(), work);
        (result, seen.rules)
    }

    /// Does something with the game, and lists the hooks that its actions ran, with what each did.
    /// That may hold secrets.
    pub fn with_trace<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<HookCall>) {
        let (result, seen) =
            self.watched(Seen { calls: Some(Vec::new()), ..Seen::default() }, work);
        (result, seen.calls.unwrap_or_default())
    }

    fn watched<T>(&mut self, seen: Seen, work: impl FnOnce(&mut Self) -> T) -> (T, Seen) {
        let covered = coverage::Covered::new(seen.into());
        coverage::watch(&mut self.pipeline, Some(&covered));
        let result = work(self);
        coverage::watch(&mut self.pipeline, None);
        let seen = std::mem::take(&mut *covered.lock().unwrap_or_else(PoisonError::into_inner));
        (result, seen)
    }

    /// The rules in force that have a hook by which they could come into play.
    pub fn coverable_rules(&self) -> BTreeSet<String> {
        let hooks = Hook::ALL
            .into_iter()
            .filter(|hook| !HookSet::PREPARING.contains(*hook) && *hook != Hook::Panels);
        let layers = hooks.flat_map(|hook| self.pipeline.plan.having(hook));
        layers.map(|layer| self.pipeline.stack.layers[layer].short_name().to_owned()).collect()
    }

    /// What the scripts have printed since this was last asked. It may hold secrets.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.pipeline.take_printed()
    }

    /// How the game was made.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The scripts and files with which it began.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// What has been done since.
    pub fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// Who takes part.
    pub fn roster(&self) -> &Roster {
        &self.pipeline.state.roster
    }

    /// The graph of the first board.
    pub fn board(&self) -> &Arc<Board> {
        self.pipeline.state.graph(0)
    }

    /// The moves made, passes included.
    pub fn moves(&self) -> u32 {
        self.pipeline.state.course.moves
    }

    /// How the game ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.pipeline.state.outcome()
    }

    /// Every verb that the game has known.
    pub fn verbs(&self) -> &[Verb] {
        &self.pipeline.stack.verbs
    }

    /// Every option, with its value.
    pub fn options(&self) -> Options {
        self.pipeline.stack.options()
    }

    /// The name of every option that a rule declares, even if another has done away with it.
    pub fn declared_options(&self) -> impl Iterator<Item = &str> {
        let layers = self.pipeline.stack.layers.iter();
        layers.flat_map(|layer| &layer.declaration.options).map(|spec| spec.name.as_str())
    }

    /// An option's value as one would write it, which is empty if the game has no such option.
    pub fn option(&self, name: &str) -> String {
        self.options().text(name).unwrap_or_default()
    }

    /// The manual page of each rule that was asked for by name, the base rule first.
    pub fn rules(&self) -> impl Iterator<Item = &About> {
        self.pipeline.stack.named().map(|layer| layer.rule.about())
    }

    /// Those rules that tell this game from others: all but the base rule, unless it is alone.
    pub fn distinctive_rules(&self) -> impl Iterator<Item = &About> {
        self.rules().skip(usize::from(self.rules().count() > 1))
    }

    /// What the game is called: `Atom go + Toroidal go`.
    pub fn title(&self) -> String {
        self.distinctive_rules().map(|about| &*about.title).collect::<Vec<_>>().join(" + ")
    }
}

/// How many events the game's log held when its pipeline was as this.
fn logged(pipeline: &Pipeline) -> usize {
    if let Listener::Referee(visibility) = &pipeline.listener { visibility.logged() } else { 0 }
}
