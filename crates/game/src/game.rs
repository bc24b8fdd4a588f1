//! A whole game: its table, what each viewer was told, and the journal that replays it.

pub(crate) mod review;

use std::sync::Arc;

use henka_board::Board;
use henka_text::first_word;

use crate::event::Told;
use crate::library::Loader;
use crate::stack::Stack;
use crate::{
    About, Audience, Choices, InformationState, Library, Options, Outcome, Reason, Refusal, Roster,
    Seat, Simulation, Source, Table, Verb, View, Viewer,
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

/// An action that was accepted, or a refused try of which somebody was told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// The action: `black play D4`.
    pub line: String,
    /// Whether it was accepted.
    pub accepted: bool,
    /// The scripts and files that it brought in.
    pub sources: Vec<Source>,
}

/// A game of some variant. Every action is a transaction: refused, it has changed nothing but
/// what a sight rule told of the try.
#[derive(Clone)]
pub struct Game {
    setup: Setup,
    sources: Vec<Source>,
    pub(crate) table: Table,
    pub(crate) log: Vec<Told>,
    journal: Vec<Entry>,
    /// Tables as they were when the journal had so many entries.
    checkpoints: Vec<(usize, Table)>,
}

impl Game {
    /// Starts a game with rules from a library.
    pub fn new(library: Arc<dyn Library>, setup: Setup) -> Result<Self, Refusal> {
        Self::start(Loader { library, given: None, used: Vec::new() }, setup)
    }

    /// Starts a game again from the sources that it used before, and reads no others.
    pub fn restart(
        library: Arc<dyn Library>,
        setup: Setup,
        sources: &[Source],
    ) -> Result<Self, Refusal> {
        Self::start(Loader { library, given: Some(sources.to_vec()), used: Vec::new() }, setup)
    }

    fn start(mut loader: Loader, setup: Setup) -> Result<Self, Refusal> {
        let stack = Stack::new(&mut loader, &setup.variant, &setup.options)?;
        let mut table = Table::new(stack, loader, setup.seed as u64)?;
        let (sources, log) =
            (std::mem::take(&mut table.loader.used), std::mem::take(&mut table.told));
        (table.loader.given, table.logged) = (None, log.len());
        let mut game =
            Self { setup, sources, table, log, journal: Vec::new(), checkpoints: Vec::new() };
        game.checkpoint();
        Ok(game)
    }

    /// Carries out a line of the form `SEAT VERB [ARG …]`. The refusal holds nothing that the
    /// seat may not know.
    pub fn act(&mut self, line: &str) -> Result<(), Refusal> {
        let (who, text) = first_word(line);
        let outcome = self.attempt(who, text);
        self.table.loader.used.clear();
        outcome
    }

    /// Carries out a line again, with only the sources that it used before.
    pub fn replay(&mut self, line: &str, sources: &[Source]) -> Result<(), Refusal> {
        self.table.loader.given = Some(sources.to_vec());
        let outcome = self.act(line);
        self.table.loader.given = None;
        outcome
    }

    fn attempt(&mut self, who: &str, text: &str) -> Result<(), Refusal> {
        if who.eq_ignore_ascii_case("referee") {
            self.check_room()?;
            self.table.overrule(text)?;
            let words: Vec<&str> = text.split_whitespace().collect();
            self.enter(format!("referee {}", words.join(" ")), true);
            return Ok(());
        }
        let seat = self.roster().seat(who)?;
        let action = self.table.stack.parse_action(text)?;
        let line =
            format!("{} {}", self.roster().name(seat), self.table.stack.action_text(&action));
        if action.verb != crate::verb::VerbId::RESIGN {
            self.check_room()?;
        }
        let Err(halt) = self.table.act(seat, &action) else {
            self.enter(line, true);
            return Ok(());
        };
        let (refusal, told) = self.table.refuse(seat, &action, halt);
        if told {
            self.enter(line, false);
        }
        Err(refusal)
    }

    fn check_room(&self) -> Result<(), Refusal> {
        if self.journal.len() < MAX_ACTIONS || self.outcome().is_some() {
            return Ok(());
        }
        let message =
            format!("a game can hold at most {MAX_ACTIONS} actions; only `resign` is left");
        Err(Refusal::forbidden(message))
    }

    fn enter(&mut self, line: String, accepted: bool) {
        let sources = std::mem::take(&mut self.table.loader.used);
        self.journal.push(Entry { line, accepted, sources });
        self.log.append(&mut self.table.told);
        self.table.logged = self.log.len();
        if self.journal.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoint();
        }
    }

    fn checkpoint(&mut self) {
        if self.checkpoints.len() == CHECKPOINTS_KEPT {
            self.checkpoints.remove(1);
        }
        let mut table = self.table.clone();
        table.loader.given = None;
        table.printed.clear();
        self.checkpoints.push((self.journal.len(), table));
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
        let Some((at, table)) = self.checkpoints.last().cloned() else { return };
        self.journal.truncate(entries);
        self.log.truncate(table.logged);
        self.table = table;
        for entry in self.journal.split_off(at) {
            let accepted = self.replay(&entry.line, &entry.sources).is_ok();
            debug_assert_eq!(accepted, entry.accepted, "a replay differs at `{}`", entry.line);
        }
        self.table.printed.clear();
    }

    /// The table as it was before the first action.
    pub(crate) fn first_table(&self) -> &Table {
        &self.checkpoints[0].1
    }

    /// The game as it was before the first action.
    pub(crate) fn beginning(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            sources: self.sources.clone(),
            table: self.first_table().clone(),
            log: self.log[..self.first_table().logged].to_vec(),
            journal: Vec::new(),
            checkpoints: self.checkpoints[..1].to_vec(),
        }
    }

    /// What a viewer can see now.
    pub fn view(&self, viewer: Viewer) -> View {
        self.table.view(viewer, &self.log, self.setup.seed)
    }

    /// Every event that has reached a viewer, as it did at the time. Unlike a view's events, of
    /// which a sight rule may withhold old ones, these only grow.
    pub fn heard(&self, viewer: Viewer) -> Vec<crate::EventView> {
        let word = |told: &Told| {
            Some(told.event.word(told.reaches(viewer, None)?, self.board(), self.roster()))
        };
        self.log.iter().filter_map(word).collect()
    }

    /// All that a seat can do now, as far as it can know.
    pub fn choices(&self, seat: Seat) -> Result<Choices, Refusal> {
        self.table.choices(seat).map_err(|halt| self.table.explain(halt))
    }

    /// The seats that the game is waiting for.
    pub fn to_act(&self) -> Audience {
        self.table.clone().awaited()
    }

    /// How a seat's verb can go on after some of its arguments, as far as the seat can know.
    pub fn narrow(&self, seat: Seat, verb: &str, given: &[&str]) -> Result<crate::Next, Refusal> {
        self.table.narrow(seat, verb, given).map_err(|halt| self.table.explain(halt))
    }

    /// The game as a bot in one seat may use it.
    pub fn information_state(&self, seat: Seat) -> InformationState<'_> {
        InformationState { game: self, seat }
    }

    /// The true game, to play on at speed. It is for the referee: a seat's bot must not get it.
    pub fn simulation(&self) -> Simulation {
        Simulation::new(self.table.clone())
    }

    /// What the scripts have printed since this was last asked. It may hold secrets.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.table.printed)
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
        self.table.roster()
    }

    /// The graph.
    pub fn board(&self) -> &Arc<Board> {
        self.table.board()
    }

    /// The moves made, passes included.
    pub fn moves(&self) -> u32 {
        self.table.state.moves
    }

    /// How the game ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.table.state.outcome.as_deref()
    }

    /// Every verb that the game has known.
    pub fn verbs(&self) -> &[Verb] {
        &self.table.stack.verbs
    }

    /// Every option, with its value.
    pub fn options(&self) -> Options {
        self.table.stack.options()
    }

    /// An option's value as one would write it, which is empty if the game has no such option.
    pub fn option(&self, name: &str) -> String {
        self.options().text(name).unwrap_or_default()
    }

    /// The manual page of each rule that was asked for by name, the base rule first.
    pub fn rules(&self) -> impl Iterator<Item = &About> {
        let named = self.table.stack.layers.iter().filter(|layer| layer.id == layer.family);
        named.map(|layer| layer.rule.about())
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
