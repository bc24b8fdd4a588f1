//! The loop of a game: bots act, the screen is drawn, a line is read and obeyed.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use anstyle::AnsiColor;
use henka_game::{Game, Library, Refusal, Seat, View, Viewer};
use henka_record::Replay;
use henka_session::Session;
use henka_text::capitalised;

use crate::autosave::Autosave;
use crate::bots::Bots;
use crate::completion::Vocabulary;
use crate::console::{Console, Input, MAX_LINE, Prompt};
use crate::news::News;
use crate::secrecy::Secrecy;
use crate::{Plan, PlayError};

/// Why a line was not carried out.
pub enum Stop {
    Refused(Refusal),
    Console(io::Error),
    Quit,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Console(error)
    }
}

pub type Obeyed = Result<(), Stop>;

pub struct Terminal {
    pub library: Arc<dyn Library>,
    pub session: Session,
    pub information: Vec<(String, String)>,
    /// The session's time 0.
    pub started: Instant,
    /// How many entries the programme opened a new game with. Alone, they are not worth a file.
    pub opening: usize,
    /// The spectators' view of the game as it stands.
    pub public: View,
    pub console: Console,
    pub autosave: Autosave,
    pub bots: Bots,
    pub for_referee: bool,
    pub rule_names: Vec<String>,
    /// The seats to act, the one that has waited longest first.
    pub queue: Vec<Seat>,
    /// The seat of the person at the terminal. There is none while it is being passed.
    pub holder: Option<Seat>,
    pub secrecy: Secrecy,
    pub news: News,
    /// What everybody is told under the board, until the next line that changes the game.
    pub notices: Vec<String>,
    /// What has gone wrong, to be said once under the next board.
    pub warnings: Vec<String>,
    /// What scripts have printed, and nobody has been shown.
    pub printed: Vec<String>,
    /// Whether the screen must be drawn again, and cleared before that.
    pub is_stale: bool,
    pub must_clear: bool,
}

impl Terminal {
    pub fn new(
        library: Arc<dyn Library>,
        replay: Replay,
        autosave: Autosave,
        plan: Plan,
    ) -> Result<Self, PlayError> {
        let Replay { mut game, information, warnings } = replay;
        let (entries, news) = (game.journal().len(), News::of(&game));
        if entries > 0 {
            game.take_printed();
        }
        let session = Session::new(game)?;
        let game = session.game();
        Ok(Self {
            started: Instant::now(),
            opening: game.journal().len() - entries,
            bots: Bots::seated(&plan.bots, game.roster())?,
            console: Console::new(plan.style)?,
            public: game.view(Viewer::Spectator),

            for_referee: plan.for_referee,
            rule_names: plan.rule_names,
            queue: Vec::new(),
            holder: None,
            secrecy: Secrecy::Open,
            notices: Vec::new(),
            printed: Vec::new(),
            is_stale: true,
            must_clear: false,
            library,
            session,
            information,
            news,
            autosave,
            warnings,
        })
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn run(mut self) -> Result<(), PlayError> {
        self.review();
        let played = self.greet().and_then(|()| self.play());
        let has_secrets = self.secrecy != Secrecy::Open && self.is_passed_round();
        let cleared = if has_secrets { self.console.clear() } else { Ok(()) };
        let left = self.take_leave();
        played.and(cleared)?;
        left
    }

    fn play(&mut self) -> io::Result<()> {
        loop {
            self.tick();
            self.let_bots_act()?;
            self.present()?;
            if self.people().is_empty() && !self.for_referee && self.queue.is_empty() {
                return Ok(());
            }
            if let Some(next) = self.handover().filter(|_| !self.console.is_interactive()) {
                self.pass_on(next)?;
                continue;
            }
            let obeyed = match self.console.read(self.prompt(), self.patience())? {
                Input::Line(line) => self.answer(line.trim()),
                Input::TooLong => {
                    Err(Refusal::bad_input(format!("a line can have at most {MAX_LINE} bytes"))
                        .into())
                }
                Input::Silence => Ok(()),
                Input::End => Err(Stop::Quit),
            };
            match obeyed {
                Ok(()) => {}
                Err(Stop::Refused(refusal)) => self.refuse(&refusal)?,
                Err(Stop::Console(error)) => return Err(error),
                Err(Stop::Quit) => return Ok(()),
            }
        }
    }

    fn answer(&mut self, line: &str) -> Obeyed {
        if let Some(next) = self.handover().filter(|_| line.is_empty() || self.holder.is_none()) {
            // Whoever quits here may not be the seat that was asked for.
            if ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word)) {
                return Err(Stop::Quit);
            }
            self.pass_on(next)?;
            self.present()?;
        }
        if line.is_empty() || line.starts_with('#') { Ok(()) } else { self.obey(line) }
    }

    fn refuse(&mut self, refusal: &Refusal) -> io::Result<()> {
        self.present()?;
        self.console.stress(&sentence(&refusal.message), AnsiColor::Red.on_default().bold())
    }

    fn prompt(&self) -> Prompt {
        let name = |seat| self.game().roster().name(seat);
        let is_sealed = self.public.sealed && self.is_passed_round() && self.handover().is_none();
        let text = match (self.handover(), self.holder) {
            (Some(next), Some(_)) => {
                format!("Press Enter to hide this and pass to {}> ", name(next))
            }
            (Some(next), None) => format!("{}, press Enter when only you can see> ", name(next)),
            (None, Some(seat)) if is_sealed => format!("{} (sealed, not shown)> ", name(seat)),
            (None, Some(seat)) if self.queue.contains(&seat) => {
                match self.public.holding[seat.index()] {
                    Some(colour) if !name(seat).starts_with(colour.name()) => {
                        format!("{} ({colour})> ", name(seat))
                    }
                    _ => format!("{}> ", name(seat)),
                }
            }
            _ => "> ".to_owned(),
        };
        let vocabulary =
            if self.console.is_interactive() { self.vocabulary() } else { Vocabulary::default() };
        Prompt { text: henka_draw::printable(&text), is_sealed, vocabulary }
    }

    /// The players' seats that have no bot.
    pub fn people(&self) -> Vec<Seat> {
        self.game().roster().players().filter(|seat| !self.has_bot(*seat)).collect()
    }

    pub fn next_person(&self) -> Option<Seat> {
        self.queue.iter().copied().find(|seat| !self.has_bot(*seat))
    }

    /// Lets a seat, or else the referee, do something, and saves whatever that changed.
    pub fn change<T, E>(
        &mut self,
        seat: Option<Seat>,
        work: impl FnOnce(&mut Session) -> Result<T, E>,
    ) -> Result<T, E> {
        let (entries, was_marking) = (self.game().journal().len(), self.session.is_marking());
        let outcome = work(&mut self.session);
        // Marking a chain is not a turn.
        if outcome.is_ok() && !was_marking {
            self.queue.retain(|waiting| Some(*waiting) != seat);
        }
        if self.game().journal().len() > entries {
            self.save();
            self.review();
        }
        self.collect_printed();
        outcome
    }

    pub fn save(&mut self) {
        if self.game().journal().len() > self.opening || !self.autosave.leaves_no_file() {
            self.warnings.extend(self.autosave.save(self.session.game(), &self.information));
        }
    }

    /// Brings all that follows from the game up to date with it.
    pub fn review(&mut self) {
        self.public = self.game().view(Viewer::Spectator);
        let to_act = self.game().view(Viewer::Referee).to_act;
        self.queue.retain(|seat| to_act.contains(seat));
        let come: Vec<Seat> = to_act.into_iter().filter(|it| !self.queue.contains(it)).collect();
        self.queue.extend(come);
        self.review_secrecy();
        self.seat_next_person();
        self.collect_printed();
        self.is_stale = true;
    }

    /// Gives the prompt to the person whose turn it is, unless the terminal must be passed first.
    pub fn seat_next_person(&mut self) {
        if self.handover().is_none() {
            let holder = self.holder.filter(|seat| !self.has_bot(*seat));
            self.holder = self.next_person().or(holder).or(self.people().first().copied());
        }
    }

    fn take_leave(&mut self) -> Result<(), PlayError> {
        if self.autosave.is_behind() {
            self.save();
        }
        self.warnings.iter().for_each(|warning| self.console.warn(warning));
        if self.autosave.is_behind() {
            self.console.say(&henka_record::record_text(self.game(), &self.information))?;
            return Err(PlayError::Unsaved);
        }
        let Some(path) = self.autosave.saved().map(|path| path.display().to_string()) else {
            return Ok(());
        };
        let mut words = vec![path.clone()];
        words.extend(self.bots.settings().flat_map(|setting| ["--seat".to_owned(), setting]));
        words.extend(self.for_referee.then(|| "--referee".to_owned()));
        let words: Vec<String> = words.iter().map(|word| for_a_shell(word)).collect();
        Ok(self.console.say(&match self.game().outcome() {
            Some(_) => format!("Saved in {path}"),
            None => format!("Saved. To go on: henka play {}", words.join(" ")),
        })?)
    }
}

/// A message as a sentence, unless it is a script's error with its own layout.
pub fn sentence(message: &str) -> String {
    let starts_with_name = henka_text::first_word(message).0.contains(['.', '/', ':']);
    match message {
        _ if message.contains('\n') || starts_with_name => message.to_owned(),
        _ if message.ends_with(['.', '?', '!']) => capitalised(message),
        _ => capitalised(message) + ".",
    }
}

fn for_a_shell(word: &str) -> String {
    match word.chars().all(|letter| letter.is_alphanumeric() || "+-./:=_".contains(letter)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
