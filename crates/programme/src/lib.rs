//! Programmes: scripts that play an official, by move, on events, by lot or by the clock.
//!
//! A programme is a client. It knows only what its seat is told, and all that it does is an action
//! in the journal, so a record replays without it. Its script keeps no state: what it says follows
//! from the seed and the moment, which is why undoing and resuming cannot put it out of step.
//! This crate knows no variant and no seat's name, and has no clock of its own.

mod caller;
mod clock;
mod lint;
mod script;
mod timetable;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use henka_game::{Game, Phase, Reason, Refusal, Seat, View, Viewer};

use caller::{Caller, Word};
pub use lint::{Saying, sayings};
use script::{Cue, Script};
pub use timetable::{Item, goes_by_the_clock, timetable};

/// The format of the option that names a programme.
pub const FORMAT: &str = "programme";

/// The programme of one game, through which that game's actions and undos are to go. For a game
/// that has none, it only passes them on.
#[derive(Clone, Default)]
pub struct Programme {
    player: Option<(Script, Seat)>,
    /// The last second that the script has had its say about.
    second: u64,
    /// Which of the journal's entries are the programme's own.
    own: BTreeSet<usize>,
    /// Those with which it began to act on its clock, and the second of each.
    ticks: BTreeMap<usize, u64>,
    /// What it first had to announce of its own going wrong.
    first_fault: Option<String>,
    /// Its latest lines. A record that is fed in line by line has them too, and they count once.
    latest: VecDeque<String>,
}

impl Programme {
    /// The programme that a game's options name. It opens a game in which nothing has been done.
    /// In a resumed one it repeats nothing, and its clock stands where it last spoke. A script
    /// that does not compile is refused, with its file and line.
    pub fn join(game: &mut Game) -> Result<Self, Refusal> {
        let Some(source) = game.sources().iter().find(|source| source.format == FORMAT) else {
            return Ok(Self::default());
        };
        let roster = game.roster();
        let seat = roster.seats().find(|seat| roster.spec(*seat).official);
        let seat = seat.ok_or_else(|| Refusal::conflict("a programme needs an official's seat"))?;
        let lines = game.journal().iter().map(|entry| entry.line.as_str());
        let is_own = |line: &str| henka_text::first_word(line).0 == roster.name(seat);
        let script = Script::compile(source)?;
        let ticks =
            if script.hears_clock() { clock::past_ticks(game, &script, seat) } else { [].into() };
        let mut programme = Self {
            player: Some((script, seat)),
            second: ticks.values().copied().max().unwrap_or(0),
            own: lines.enumerate().filter(|it| is_own(it.1)).map(|it| it.0).collect(),
            ticks,
            ..Self::default()
        };
        if game.journal().is_empty() {
            programme.prompt(game, [Cue::Start]);
        }
        Ok(programme)
    }

    /// Does what [`Game::act`] does, and then lets the script answer. That can add several entries
    /// to the journal.
    pub fn act(&mut self, game: &mut Game, line: &str) -> Result<(), Refusal> {
        let Some((script, seat)) = &self.player else { return game.act(line) };
        if self.latest.pop_front().is_some_and(|latest| latest == line.trim()) {
            return Ok(());
        }
        self.latest.clear();
        let heard = |game: &Game| match script.hears_events() {
            true => game.heard(Viewer::Seat(*seat)),
            false => Vec::new(),
        };
        let (moves, known) = (game.moves(), heard(game).len());
        game.act(line)?;
        let events = Cue::of_events(&heard(game), known);
        self.prompt(game, events.into_iter().chain((moves + 1..=game.moves()).map(Cue::Move)));
        Ok(())
    }

    /// Takes back the last action that was not the programme's, with all that the programme made
    /// of it, and returns its line. What the clock has brought since then is said again.
    pub fn undo(&mut self, game: &mut Game) -> Result<String, Refusal> {
        let mut entries = game.journal().iter().enumerate();
        let last = entries.rfind(|(index, entry)| entry.accepted && !self.own.contains(index));
        let (index, entry) =
            last.ok_or_else(|| Refusal::new(Reason::Forbidden, "there is nothing to undo"))?;
        let line = entry.line.clone();
        self.rewind(game, index);
        Ok(line)
    }

    /// Goes back to when the journal had so many entries. What the clock has brought since then is
    /// said again.
    pub fn rewind(&mut self, game: &mut Game, index: usize) {
        self.own.split_off(&index);
        let ticks = self.ticks.split_off(&index).into_values().map(Cue::Second);
        game.rewind(index);
        self.prompt(game, (index == 0).then_some(Cue::Start).into_iter().chain(ticks));
        self.latest.clear();
    }

    /// Whether the script goes by the clock at all, and so needs [`Self::tick`].
    pub fn needs_clock(&self) -> bool {
        self.player.as_ref().is_some_and(|(script, _)| script.hears_clock())
    }

    /// What it first announced of a failure of its script, or of a decree that was refused.
    pub fn first_fault(&self) -> Option<&str> {
        self.first_fault.as_deref()
    }

    /// The time on the programme's clock.
    pub fn clock(&self) -> Duration {
        Duration::from_secs(self.second)
    }

    /// Sets the clock, and leaves out whatever would have been due on the way.
    pub fn set_clock(&mut self, time: Duration) {
        self.second = clock::seconds(time);
    }

    /// Runs the clock on to a time, with all that is due on the way, and says whether the game
    /// has changed. A clock that is not run on is paused.
    pub fn tick(&mut self, game: &mut Game, time: Duration) -> bool {
        let (before, now) = (game.journal().len(), clock::seconds(time).max(self.second));
        let passed = std::mem::replace(&mut self.second, now) + 1..=now;
        self.prompt(game, passed.map(Cue::Second));
        game.journal().len() > before
    }

    /// Gives the script its cues, and carries out what it says.
    fn prompt(&mut self, game: &mut Game, cues: impl IntoIterator<Item = Cue>) {
        let Some((script, seat)) = self.player.clone() else { return };
        let mut seen: Option<std::sync::Arc<View>> = None;
        for cue in cues.into_iter().filter(|cue| script.answers(cue)) {
            let view = seen.get_or_insert_with(|| game.view(Viewer::Seat(seat)).into());
            if matches!(view.phase, Phase::Marking | Phase::Over) {
                return;
            }
            let caller = Caller::new(view.clone(), game.setup().seed, &cue, self.second);
            let words = script.run(&cue, caller).unwrap_or_else(|fault| {
                // A hook that fails on every move is reported once.
                let report = Word::failure(&fault);
                self.first_fault.get_or_insert_with(|| report.text.clone());
                let line = report.line(game.roster().name(seat));
                let is_new = game.journal().iter().all(|entry| entry.line != line);
                is_new.then_some(report).into_iter().collect()
            });
            if let (Cue::Second(second), false) = (&cue, words.is_empty()) {
                self.ticks.insert(game.journal().len(), *second);
                self.say(game, seat, &clock::announcement(*second));
            }
            for word in words {
                self.say(game, seat, &word);
                seen = None;
            }
        }
    }

    /// Says a word, or if it is refused, says that.
    fn say(&mut self, game: &mut Game, seat: Seat, word: &Word) {
        let (before, name) = (game.journal().len(), game.roster().name(seat).to_owned());
        if let Err(refusal) = game.act(&word.line(&name)) {
            let report = word.skipped(&gist(&refusal));
            // If this is refused too, the seat has no way left to tell anybody.
            let _ = game.act(&report.line(&name));
            self.first_fault.get_or_insert(report.text);
        }
        self.own.extend(before..game.journal().len());
        self.latest.extend(game.journal()[before..].iter().map(|entry| entry.line.clone()));
    }
}

/// A refusal on one line: of a script's error, the message and the place without the listing.
fn gist(refusal: &Refusal) -> String {
    let mut lines = refusal.message.lines().map(str::trim);
    let message = lines.next().unwrap_or_default();
    match lines.find_map(|line| line.strip_prefix("--> ")) {
        Some(place) => format!("{place}: {message}"),
        None => message.to_owned(),
    }
}
